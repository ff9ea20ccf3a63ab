//! Tools for testing agents and clients. Like the core, they use no I/O, thread or clock.

mod checker;
mod finding;
mod observer;
pub mod transcript;

pub use checker::Checker;
pub use finding::Finding;
