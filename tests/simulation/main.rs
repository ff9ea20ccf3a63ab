//! Both peers under a seeded scheduler, and the kit that makes that possible.

mod answers;
mod cycles;
mod ending;
mod fuzzing;
mod harness;
mod kit;
mod peers;
mod pressure;
mod seeds;
mod wakes;
