//! Starting a child process, and ending it together with everything it started.
//!
//! | You want | Use |
//! | --- | --- |
//! | an agent as a transport | `spawn` of the `blocking`, `tokio` or `smol` adapter |
//! | an agent's pipes for an event loop of your own, with no thread (Unix) | [`Child`] |
//! | any command, with stdio of your choice | [`Tree`] |
//!
//! On Unix the child leads a new process group, so the terminal's Ctrl-C does not reach it and a
//! signal reaches its descendants, except those that left the group on purpose. On Windows it runs
//! in a job object, and a bare name such as `npx` finds its `.cmd` shim. The tests run on Linux;
//! the code for Windows is only type-checked.
#![cfg_attr(
    not(any(feature = "blocking", feature = "smol", feature = "tokio")),
    allow(dead_code, unused_imports, reason = "only the adapters open stdio or supervise a child")
)]

#[cfg(unix)]
mod child;
mod launch;
pub(crate) mod stderr;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;
mod tree;

#[cfg(unix)]
pub use child::Child;
pub use launch::Launch;
pub(crate) use launch::Started;
pub use tree::{Pipes, Tree};
