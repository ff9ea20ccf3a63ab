//! Bytes to lines and lines to bytes. Nothing here knows JSON-RPC.

mod lines;
mod outbox;
mod repair;

pub(crate) use lines::{LineSink, Lines};
pub(crate) use outbox::Outbox;
pub(crate) use repair::repair;

/// Empties a buffer's memory if it holds nothing and has grown past `keep` bytes.
fn release_over(buffer: &mut Vec<u8>, keep: usize) {
    if buffer.is_empty() && buffer.capacity() > keep {
        *buffer = Vec::new();
    }
}
