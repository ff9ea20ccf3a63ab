//! The layer under the `async` traits, for every version and every runtime.
//!
//! A [`Builder`] pairs a handler with the capabilities that it serves, and becomes one future that
//! drives the connection and all of its handlers. Nothing is spawned, so handlers need not be
//! `Send`; the future is `Send` when they are. [`Peer`] and [`Session`] are the handles.
//! Start from [`v1::agent`](crate::v1::agent) or [`v1::client`](crate::v1::client).
//!
//! # Order
//!
//! - Requests run concurrently. Each starts in wire order, once earlier notifications have started.
//! - Notifications are handled one at a time in wire order. A call returns only after the
//!   notifications that came before its response have been handled.
//! - Any handler may await the peer, through any handle. Code that has a waker of its own, such as a
//!   task or thread that the handler waits for, may do so through the handle that the handler was given.
//! - While a notification handler awaits the peer, later notifications still wait for it, and so do
//!   ordinary calls. Whatever its answer may depend on does not wait: its own calls, the peer's
//!   requests, the calls that their handlers make, and session streams.
//! - A notification handler must not wait for other code that is waiting on a call, as for a lock
//!   that is held across one: that call waits for the handler.
//!
//! # Failure and the end
//!
//! A handler's error or panic fails its own request and nothing else. The handler of a permission
//! request, elicitation or wait for a terminal that is withdrawn is polled once more and then dropped.
//!
//! When a session or the connection ends, from either side, its work is cancelled and gets
//! [`Limits::grace`](crate::Limits::grace) to finish. A handler that takes longer is dropped, and the
//! connection's future then ends with [`Error::Lost`](crate::Error::Lost), as it does if output was never
//! written. A client handles every update that came before the agent's end, however long that takes.
//! Dropping the future closes at once, without writing what is unsent.

mod active_handler;
mod agent;
mod builder;
mod call;
mod client;
mod dispatcher;
mod extensions;
mod jobs;
mod notifications;
mod peer;
mod prompt;
mod role;
mod routes;
mod sender;
mod session;
mod session_builder;
mod shared;
mod signal;
mod streams;
mod tasks;
#[cfg(feature = "unstable")]
mod unstable;
mod updates;

pub(crate) use agent::answer_initialize;
pub use builder::Builder;
pub use client::{Answer, Elicitation};
pub use extensions::{HandleNotification, HandleRequest};
pub(crate) use jobs::{NotificationJob, RequestJob, Responder};
pub use peer::Peer;
pub use role::HandlerRole;
pub use routes::{Baseline, Routes};
pub(crate) use routes::{Required, Step};
pub use session::Session;
pub use session_builder::SessionBuilder;
pub(crate) use tasks::panic_text;
#[cfg(feature = "unstable")]
pub use unstable::UnstableTypes;
pub use updates::{SessionEvent, Updates};

pub use crate::protocol::{NewSession, Opening, StoredSession};
