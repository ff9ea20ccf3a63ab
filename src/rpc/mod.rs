//! JSON-RPC 2.0 over lines: envelopes, ids, open requests in both directions, `$/cancel_request`
//! and the limits. It knows no version of ACP, and [`Untyped`] uses it bare.
//!
//! ```
//! use acp_sansio::rpc::{Connection, Event, Untyped};
//!
//! let mut end = Connection::<Untyped>::default();
//! end.receive(b"{\"jsonrpc\":\"2.0\",\"id\":7,\"method\":\"ping\"}\n");
//! while let Some(Event::Request((request, reply))) = end.poll_event() {
//!     end.respond(reply, &request.method.into())?;
//! }
//! assert_eq!(end.outbound(), b"{\"jsonrpc\":\"2.0\",\"id\":7,\"result\":\"ping\"}\n");
//! # Ok::<(), acp_sansio::Error>(())
//! ```

mod call;
mod calls;
mod connection;
mod delivery;
mod endpoint;
mod event;
mod inbox;
mod intake;
mod message;
mod output;
mod reply;
mod role;
mod served;
mod untyped;

pub(crate) use crate::wire::{Envelope, Head};
pub use crate::wire::{ErrorCode, RequestId, RpcError};
pub use call::{Call, CallId};
pub(crate) use calls::OpenCall;
pub use connection::{Connection, Direction, Usage};
pub(crate) use delivery::Take;
pub(crate) use endpoint::Endpoint;
pub use event::{Diagnostic, Event};
pub(crate) use inbox::{OVERHEAD, Work};
pub(crate) use message::{Body, Outgoing};
pub use message::{Notification, RawMessage, Request};
pub(crate) use reply::Ticket;
pub use reply::{Cancellation, Reply, ReplyId};
pub(crate) use role::{Answer, Core, Rules};
pub use role::{Inbound, Response, Role};
pub(crate) use served::{Served, Stage};
pub use untyped::Untyped;

pub(crate) const CANCEL_REQUEST: &str = "$/cancel_request";
