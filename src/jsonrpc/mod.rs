//! The JSON-RPC state of one end: open requests in both directions, `$/cancel_request`, the events
//! that wait for the application, and flow control. It knows no method of ACP.
//!
//! An [`Endpoint`] never calls upward. The layer above gives it each line and is told what that is
//! (`intake`), decides what becomes of it (`endpoint`), and asks what is due next (`delivery`).

mod calls;
mod delivery;
mod endpoint;
mod event;
mod flow;
mod id_map;
mod inbox;
mod intake;
mod latch;
mod output;
mod reply;
mod requests;

pub use calls::CallId;
pub(crate) use delivery::{Due, Take};
pub(crate) use endpoint::Endpoint;
pub use endpoint::Usage;
pub use event::{Diagnostic, Event, Inbound};
pub(crate) use flow::{EXCHANGES_PER_WRITE, IN_FLIGHT, OVERHEAD, PATIENCE, WRITE_BATCH};
pub(crate) use id_map::IdMap;
pub(crate) use inbox::Taken;
pub(crate) use intake::Incoming;
pub(crate) use latch::Latch;
pub use output::Direction;
pub(crate) use output::{Message, Payload, Tap, Urgency};
pub(crate) use reply::UntypedReply;
pub use reply::{Cancellation, ReplyId};
pub(crate) use requests::OpenRequest;

pub(crate) const CANCEL_REQUEST: &str = "$/cancel_request";
