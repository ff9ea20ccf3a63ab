//! The transport that every adapter's `stdio`, `spawn` and `streams` return, and parts for your own.
#![cfg_attr(
    not(any(feature = "blocking", feature = "smol", feature = "tokio")),
    allow(dead_code, unused_imports, reason = "only the adapters open stdio or supervise a child")
)]

mod channel;
mod child_pipes;
#[cfg(unix)]
pub(crate) mod descriptor;
mod grace;
pub(crate) mod interrupt;
mod messages;
pub(crate) mod open;
pub(crate) mod pipe;
#[cfg(unix)]
pub(crate) mod polled;
pub(crate) mod readiness;
mod stdio;
#[cfg(any(feature = "smol", feature = "tokio"))]
pub(crate) mod streams;
mod supervisor;
pub(crate) mod thread;
pub(crate) mod threaded;
pub(crate) mod timer;

pub use channel::Channel;
pub(crate) use channel::{READ_SIZE, Sink, Source};
pub use grace::Grace;
pub use messages::{MessageTransport, Messages};
