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
//! - Notifications are handled one at a time in wire order, and a call returns only after those
//!   that came before its response.
//! - Any handler may await the peer. Once a notification handler has done so, and until it returns,
//!   its own calls, the peer's requests and session streams no longer wait for notifications. Its
//!   own include those that another task or thread makes through the handle that it was given.
//!   Nor do the calls of request handlers, whose answers the peer may need before it gives its own.
//! - A notification handler must not wait for other code that is waiting on a call, as for a lock
//!   that is held across one: that call waits for the handler.
//!
//! # Failure and the end
//!
//! A handler's error or panic fails its own request and nothing else. The handler of a permission
//! request or elicitation that is withdrawn is polled once more and then dropped. When the peer's
//! output ends, turns are cancelled and handlers have a second to finish. Closing from our side
//! answers open requests and drops their handlers at once. Dropping the future closes too, without
//! writing what is unsent.

mod builder;
mod call;
mod dispatcher;
mod notifications;
mod peer;
mod routes;
mod scope;
mod session;
mod shared;
mod signal;
mod tasks;
mod updates;

pub use builder::Builder;
pub use peer::Peer;
pub(crate) use peer::typed_calls;
pub use routes::{Baseline, Extension, HandleNotification, HandleRequest, Routes, With};
#[doc(hidden)]
pub use routes::{NotificationJob, RequestJob};
pub(crate) use routes::{capabilities, flags};
pub use session::Session;
#[cfg(feature = "testing")]
pub(crate) use tasks::panic_text;
pub use updates::{SessionEvent, Updates};

use crate::Result;
use crate::rules::{Effect, Seat};
use crate::schema::SessionId;

/// One end of one version of ACP, such as [`v1::AgentRole`](crate::v1::AgentRole). Only this crate
/// implements it.
#[expect(private_bounds, reason = "how a role is driven is not public API")]
pub trait HandlerRole: Driven {}

impl<R: Driven> HandlerRole for R {}

/// What the dispatcher needs to know of a role's types. The defaults are an agent's.
pub(crate) trait Driven: Seat {
    /// Our half of `initialize`.
    type Handshake: Send;
    /// What a session's stream yields.
    type SessionEvent: Send;

    /// The session that a notification updates.
    fn updated(_notification: &Self::Notification) -> Option<&SessionId> {
        None
    }

    fn update_event(_notification: &Self::Notification) -> Option<Self::SessionEvent> {
        None
    }

    /// How the end of a call shows in its session's stream.
    fn call_event(_call: &Effect, _result: &Result<Self::Response>) -> Option<Self::SessionEvent> {
        None
    }

    /// The session that a call made.
    fn created(_response: &Self::Response) -> Option<&SessionId> {
        None
    }
}
