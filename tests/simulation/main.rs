//! Both peers under a seeded scheduler, and the kit that makes that possible.

mod cycles;
mod fuzzing;
mod harness;
mod kit;
mod seeds;
