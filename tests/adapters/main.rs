//! The adapters against real processes, pipes, sockets, files and terminals.
#![cfg(target_os = "linux")]

#[macro_use]
mod rig;

mod attended;
mod child;
mod connection;
mod leaks;
mod peer;
mod pressure;
mod pump;
mod spawn;
mod stdio;
mod streams;
