//! Tools for testing agents and clients. Like the core, they use no I/O, thread or clock.

pub mod transcript;
