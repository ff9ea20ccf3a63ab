//! Bytes to JSON-RPC messages and back. Nothing here remembers a message once it has passed.

mod envelope;
mod error_object;
mod id;
pub(crate) mod json;
mod lines;
mod outbox;
mod repair;

pub(crate) use envelope::{Envelope, Failure, Head};
pub use error_object::{ErrorCode, RpcError};
pub use id::RequestId;
pub(crate) use lines::{LineSink, Lines};
pub(crate) use outbox::Outbox;
pub(crate) use repair::repair;

/// Frees a buffer's memory if it holds nothing and has grown past `keep` bytes.
fn release_over(buffer: &mut Vec<u8>, keep: usize) {
    if buffer.is_empty() && buffer.capacity() > keep {
        *buffer = Vec::new();
    }
}
