//! The fuzz targets on their own seeds, and on damaged copies, with no fuzzer.

use acp_sansio::testing::Dice;

use crate::harness::TARGETS;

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
