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

/// Drops the spent start of a buffer once it is the larger part, so no byte moves more than once
/// on average.
fn compact(buffer: &mut Vec<u8>, spent: &mut usize) {
    if *spent * 2 >= buffer.len() {
        buffer.drain(..*spent);
        *spent = 0;
    }
}
