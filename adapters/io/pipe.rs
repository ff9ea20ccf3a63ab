//! A bounded one-way byte stream in memory.
//!
//! These use `piper`'s methods that never yield. The others return `Pending` at random, which would
//! make a connection in memory behave differently from run to run.

use std::io;
use std::task::{Context, Poll, ready};

pub(crate) use piper::{Reader, Writer};

use super::{READ_SIZE, Sink, Source};

pub(crate) fn pipe() -> (Reader, Writer) {
    piper::pipe(READ_SIZE)
}

impl Sink for Writer {
    fn poll_write(&mut self, cx: &mut Context<'_>, bytes: &[u8]) -> Poll<io::Result<usize>> {
        let is_open = ready!(self.poll(cx));
        let count = if is_open { self.try_fill(bytes) } else { 0 };
        Poll::Ready(if count == 0 { Err(io::ErrorKind::BrokenPipe.into()) } else { Ok(count) })
    }
}

impl Source for Reader {
    fn poll_read(&mut self, cx: &mut Context<'_>, buffer: &mut Vec<u8>) -> Poll<io::Result<usize>> {
        ready!(self.poll(cx));
        buffer.resize(buffer.len().max(self.len()), 0);
        Poll::Ready(Ok(self.try_drain(buffer)))
    }
}
