//! The simulation, over a fixed set of seeds or those that `ACP_SEEDS` names: `7` or `0..1000000`.

use std::collections::BTreeSet;
use std::ops::Range;

use acp_sansio::testing::{Sim, check};

use crate::harness::{Layer, Options, Report, simulate};

const FIXED: Range<u64> = 0..240;

/// What has to happen in each version for the invariants to mean something.
const REACHED: [&str; 20] = [
    "core",
    "dispatcher",
    "session/prompt",
    "session/cancel",
    "session/request_permission",
    "session/resume",
    "elicitation/create",
    "child.restricted",
    "gate.method",
    "chosen",
    "peer perm.answer",
    "dropped token",
    "abandoned",
    "panicked",
    "blocked",
    "held update",
    "Message",
    "Retained",
    "Requests",
    "closed all",
];

fn chosen() -> Option<Range<u64>> {
    let seeds = std::env::var("ACP_SEEDS").ok()?;
    let number = |text: &str| text.parse::<u64>().expect("ACP_SEEDS is `N` or `FROM..TO`");
    Some(match seeds.split_once("..") {
        Some((from, to)) => number(from)..number(to),
        None => number(&seeds)..number(&seeds) + 1,
    })
}

fn run(sim: &mut Sim, seed: u64, verbose: bool) -> Result<Report, String> {
    let layer = [Layer::Core, Layer::Dispatcher, Layer::Any][seed as usize % 3];
    simulate(sim, Options { layer, verbose, record: false })
}

#[test]
fn every_invariant_holds() {
    let seeds = chosen().unwrap_or(FIXED);
    let (mut seen, alone) = (BTreeSet::new(), seeds.end - seeds.start == 1);
    for seed in seeds {
        check([seed], |sim| {
            let hint = |fault| format!("{fault}\nACP_SEEDS={seed} prints all that led to it");
            let report = run(sim, seed, alone).map_err(hint)?;
            if seed % 16 == 0 {
                assert_eq!(run(&mut Sim::new(seed), seed, false)?, report, "a second run differs");
            }
            seen.extend(report.seen.iter().map(|what| format!("v{} {what}", report.version)));
            Ok(())
        });
    }
    if chosen().is_none() {
        let versions = [Some("v1"), cfg!(feature = "v2").then_some("v2")].into_iter().flatten();
        let wanted = versions.flat_map(|version| REACHED.map(|what| format!("{version} {what}")));
        let missed: Vec<_> = wanted.filter(|what| !seen.contains(what)).collect();
        assert!(missed.is_empty(), "the fixed seeds never reach {missed:?}");
    }
}
