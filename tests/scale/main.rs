//! Memory stays flat, and work stays linear, far past the usual sizes.
//!
//! What is asserted is counted: bytes allocated, bytes live, and `usage()`. The tests that are
//! ignored do the same at full size, and print how long they took.

mod bare;
mod dispatched;

use std::time::Instant;

use allocation_counter::{AllocationInfo, measure};

const MIB: usize = 1 << 20;

/// A client and an agent that have been initialized.
trait Rig {
    fn new() -> Self;
    /// Opens `sessions`, has `prompts` of `text` open at once in each, ends them with `updates` in
    /// all, and closes the sessions. Bytes arrive in pieces of at most 1 KiB.
    fn turns(&mut self, sessions: usize, prompts: usize, text: &str, updates: usize);
    /// Whether both ends hold nothing.
    fn is_empty(&self) -> bool;
}

fn measured<R: Rig>(rig: &mut R, what: &str, work: impl FnOnce(&mut R)) -> AllocationInfo {
    let start = Instant::now();
    let used = measure(|| work(rig));
    println!("{} {what}: {:.3?}, {used:?}", std::any::type_name::<R>(), start.elapsed());
    assert!(rig.is_empty(), "{what} left something behind");
    used
}

/// Once a first round has let the buffers grow, `rounds` more leave no more memory live.
fn flat<R: Rig>(what: &str, rounds: usize, round: impl Fn(&mut R)) {
    let mut rig = R::new();
    round(&mut rig);
    let used = measured(&mut rig, what, |rig| (0..rounds).for_each(|_| round(rig)));
    assert!(used.bytes_current < 16 << 10 && used.bytes_max < MIB as u64, "{used:?}");
}

/// Ten times the size allocates little over ten times as often, and as much but for the doubling
/// of buffers. Anything quadratic would take a hundred times.
fn linear<R: Rig>(what: &str, size: usize, work: impl Fn(&mut R, usize)) {
    let [usual, large] = [size / 10, size]
        .map(|size| measured(&mut R::new(), &format!("{size} {what}"), |rig| work(rig, size)));
    assert!(large.count_total <= 11 * usual.count_total, "{usual:?} {large:?}");
    assert!(large.bytes_total <= 20 * usual.bytes_total, "{usual:?} {large:?}");
}

/// Each size is the full one over `shrink`.
fn all<R: Rig>(shrink: usize) {
    flat::<R>("messages", 10_000 / shrink.pow(2), |rig| rig.turns(1, 1, "go", 1000));
    flat::<R>("sessions opened and closed", 10_000 / shrink.pow(2), |rig| {
        rig.turns(10, 1, "go", 0)
    });
    linear::<R>("bytes in one message", 50 * MIB / shrink, |rig, size| {
        rig.turns(1, 1, &"x".repeat(size), 0)
    });
    linear::<R>("open calls", 10_000 / shrink, |rig, size| rig.turns(1, size, "go", 0));
    linear::<R>("open sessions", 10_000 / shrink, |rig, size| rig.turns(size, 1, "go", 0));
}

#[test]
fn the_core_scales() {
    all::<bare::Pair>(20);
}

#[test]
fn the_dispatcher_scales() {
    all::<dispatched::Pair>(20);
}

#[test]
#[ignore = "slow unless optimised: cargo test --profile quick --features testing --test scale -- --ignored"]
fn both_scale_to_ten_million_messages_and_100_000_sessions() {
    all::<bare::Pair>(1);
    all::<dispatched::Pair>(1);
}
