//! Bytes to JSON-RPC messages and back. Nothing here remembers a message once it has passed.

mod body;
mod envelope;
mod error_object;
mod frame;
mod id;
pub(crate) mod json;
mod lines;
mod outbox;
mod repair;

pub(crate) use body::{Body, Encoded};
pub(crate) use envelope::{Envelope, Failure, Head};
pub use error_object::{ErrorCode, RpcError};
pub use frame::{Frame, FrameKind};
pub(crate) use frame::{Subject, session_in};
pub use id::RequestId;
pub(crate) use lines::{LineSink, Lines};
pub use outbox::Frames;
pub(crate) use outbox::{Label, Outbox};
pub(crate) use repair::repair;

/// Frees a buffer's memory if it holds nothing and has grown past `keep` bytes.
fn release_over(buffer: &mut Vec<u8>, keep: usize) {
    if buffer.is_empty() && buffer.capacity() > keep {
        *buffer = Vec::new();
    }
}
