//! `cargo bench --manifest-path benches/Cargo.toml`. With `ACP_TRANSCRIPTS` naming a folder of
//! recorded transcripts, their updates are timed too.

mod bare;
mod drivers;
mod inputs;

use std::time::Duration;

use criterion::{Criterion, criterion_group, criterion_main};

criterion_group! {
    name = benches;
    config = Criterion::default()
        .sample_size(20)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(1));
    targets = bare::decode, bare::encode, bare::calls, bare::conversation,
        drivers::handlers, drivers::services, drivers::pump, drivers::latency
}
criterion_main!(benches);
