//! The state machine under every driver, [`Connection`], and the types of JSON-RPC that it takes
//! and gives. With the role [`Untyped`] it keeps only the rules of JSON-RPC:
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
//!
//! With the role [`Verbatim`] it gives each message as a [`Frame`], to be passed on as it came.

pub use crate::jsonrpc::{
    CallId, Cancellation, Diagnostic, Direction, Event, Inbound, ReplyId, Usage,
};
pub use crate::protocol::{
    AgentRole, Call, ClientRole, Connection, Notification, RawMessage, Reply, Request, Response,
    Role, Types, Untyped, Verbatim, Version,
};
pub use crate::wire::{ErrorCode, Frame, FrameKind, Frames, RequestId, RpcError};
