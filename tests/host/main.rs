//! The file and terminal services, asked by a real agent connection. Every test runs once with a
//! client that takes events and once with one made of handlers.
#![cfg(target_os = "linux")]

mod confinement;
mod events;
mod files;
mod rig;
mod terminals;
