//! The fuzz targets on their own seeds, and on damaged copies, with no fuzzer.

use acp_sansio::testing::{Dice, Sim};

use crate::harness::{Options, TARGETS, simulate};

#[test]
fn each_target_holds_on_its_seeds_and_most_seeds_reach_its_check() {
    let dice = Dice::new(0);
    for target in &TARGETS {
        let seeds = (target.seeds)();
        let sample: Vec<_> = seeds.iter().step_by(seeds.len() / 100 + 2).collect();
        let reached = sample.iter().filter(|seed| (target.run)(seed)).count();
        assert!(reached * 2 > sample.len(), "{}: {reached} of {}", target.name, sample.len());
        for seed in sample {
            let mut damaged = seed.clone();
            damaged[dice.below(seed.len())] = *dice.pick(b"\"{}[],:0x\n\\\xff");
            (target.run)(&damaged);
        }
    }
}

#[test]
fn a_fuzzed_run_is_about_as_long_as_its_input() {
    let dice = Dice::new(0);
    let lines_in_20_runs = |length: usize| -> usize {
        let lines = |_| {
            let input: Vec<_> = (0..length).map(|_| dice.below(256) as u8).collect();
            let mut sim = Sim::with_dice(Dice::from_bytes(&input));
            let report = simulate(&mut sim, Options { record: true, ..Options::default() });
            report.unwrap().input.concat().iter().filter(|&&byte| byte == b'\n').count()
        };
        (0..20).map(lines).sum()
    };
    let [short, long] = [64, 4096].map(lines_in_20_runs);
    assert!(3 * short < long, "{short} and {long} lines");
}
