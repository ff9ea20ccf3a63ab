//! The fuzz targets, each with the inputs that it starts from.

use acp_sansio::testing::{Dice, Sim};

use super::protocol::{Method, Version};
use super::{Options, codec, simulate, versions};

pub(crate) struct Target {
    pub(crate) name: &'static str,
    /// Panics if a property does not hold. Returns whether the input got far enough to show it.
    pub(crate) run: fn(&[u8]) -> bool,
    pub(crate) seeds: fn() -> Vec<Vec<u8>>,
}

pub(crate) static TARGETS: [Target; 4] = [
    Target { name: "bytes", run: bytes, seeds: traffic },
    Target { name: "fixed_point", run: fixed_point, seeds: bodies },
    Target { name: "operations", run: operations, seeds: choices },
    Target { name: "two_paths", run: two_paths, seeds: bodies },
];

/// A byte for the version and the role, three for the setup, and what the peer sends.
fn bytes(input: &[u8]) -> bool {
    let Some((&[role, setup, limits, pieces], bytes)) = input.split_first_chunk() else {
        return false;
    };
    let (versions, role) = (versions(), usize::from(role));
    let version = versions[role / 2 % versions.len()];
    (version.roles[role % 2].split)(version, [setup, limits, pieces], bytes);
    true
}

/// What each side read in some simulations, a few lines at a time.
fn traffic() -> Vec<Vec<u8>> {
    let mut seeds = Vec::new();
    for seed in 0..32 {
        let options = Options { record: true, ..Options::default() };
        let report = simulate(&mut Sim::new(seed), options).unwrap();
        for (role, input) in (2 * (report.version as u8 - 1)..).zip(report.input) {
            for lines in input.split_inclusive(|&byte| byte == b'\n').collect::<Vec<_>>().chunks(8)
            {
                let setup = seeds.len() as u8;
                seeds.push([&[role, setup, setup, setup][..], &lines.concat()].concat());
            }
        }
    }
    seeds
}

/// The params of every method, and every result.
fn subjects() -> Vec<(&'static Version, &'static Method, bool)> {
    let methods =
        versions().into_iter().flat_map(|it| it.methods.iter().map(move |method| (it, method)));
    let both =
        methods.flat_map(|(version, method)| [(version, method, false), (version, method, true)]);
    both.filter(|(_, method, is_result)| !is_result || method.result.is_some()).collect()
}

/// A byte for the subject, one for the order of keys, and JSON.
fn with_subject(input: &[u8], check: impl Fn(&Version, &Method, bool, &str, u8) -> bool) -> bool {
    let (Some((&[subject, order], text)), subjects) = (input.split_first_chunk(), subjects())
    else {
        return false;
    };
    let (version, method, is_result) = subjects[usize::from(subject) % subjects.len()];
    str::from_utf8(text).is_ok_and(|text| check(version, method, is_result, text, order))
}

fn fixed_point(input: &[u8]) -> bool {
    with_subject(input, |_, method, is_result, text, _| {
        codec::fixed_point(method.body(is_result), text)
    })
}

fn two_paths(input: &[u8]) -> bool {
    with_subject(input, codec::agree)
}

fn bodies() -> Vec<Vec<u8>> {
    let (dice, mut seeds) = (Dice::new(0), Vec::new());
    for (index, (_, method, is_result)) in (0..=u8::MAX).zip(subjects()) {
        for order in 0..if method.name == "session/update" { 120 } else { 6 } {
            let mut body = (method.body(is_result).make_up)(&dice);
            if let Some(id) = body.get_mut("sessionId") {
                *id = super::actor::SESSIONS[0].into();
            }
            seeds.push([&[index, order], body.to_string().as_bytes()].concat());
        }
    }
    seeds
}

/// Every byte is one of the simulation's choices. When they run out, both sides wind down.
fn operations(input: &[u8]) -> bool {
    let run = |verbose| {
        simulate(
            &mut Sim::with_dice(Dice::from_bytes(input)),
            Options { verbose, ..Options::default() },
        )
    };
    run(false).or_else(|_| run(true)).unwrap().seen.len() > 4
}

/// Each is as long as `fuzz/run.sh` lets an input be.
fn choices() -> Vec<Vec<u8>> {
    let bytes = |dice: Dice| (0..512).map(|_| dice.below(256) as u8).collect();
    (0..128).map(Dice::new).map(bytes).collect()
}
