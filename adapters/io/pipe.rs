//! A bounded one-way byte stream in memory. The reader swaps buffers, so bytes are copied once.

use std::sync::{Arc, Mutex, MutexGuard};
use std::task::{Context, Poll, Waker};
use std::{io, mem};

use super::{READ_SIZE, Sink, Source};
use crate::lock;

pub(crate) fn pipe() -> (Writer, Reader) {
    let state = Arc::new(Mutex::new(State::default()));
    (Writer(End(state.clone())), Reader(End(state)))
}

pub(crate) struct Writer(End);
pub(crate) struct Reader(End);
struct End(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    bytes: Vec<u8>,
    /// The reader has taken bytes and not yet come back for more.
    in_hand: bool,
    closed: bool,
    /// Why one end closed, for the other.
    error: Option<io::Error>,
    reader: Option<Waker>,
    writer: Option<Waker>,
}

impl State {
    fn check_open(&self) -> io::Result<()> {
        match &self.error {
            Some(error) => Err(io::Error::new(error.kind(), error.to_string())),
            None if self.closed => Err(io::ErrorKind::BrokenPipe.into()),
            None => Ok(()),
        }
    }
}

fn wake(waker: Option<Waker>, state: MutexGuard<'_, State>) {
    drop(state);
    if let Some(waker) = waker {
        waker.wake();
    }
}

impl Writer {
    /// Ends the stream with an error, which the reader gets after the bytes.
    pub(crate) fn fail(self, error: io::Error) {
        lock(&self.0.0).error = Some(error);
    }

    /// Ready when the reader has dealt with everything and come back for more.
    pub(crate) fn poll_consumed(&mut self, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        let mut state = lock(&self.0.0);
        if state.bytes.is_empty() && !state.in_hand {
            return Poll::Ready(Ok(()));
        }
        state.check_open()?;
        state.writer = Some(cx.waker().clone());
        Poll::Pending
    }
}

impl Reader {
    /// Makes writes fail with `error`.
    pub(crate) fn fail(self, error: io::Error) {
        lock(&self.0.0).error = Some(error);
    }
}

impl Sink for Writer {
    fn poll_write(&mut self, cx: &mut Context<'_>, bytes: &[u8]) -> Poll<io::Result<usize>> {
        let mut state = lock(&self.0.0);
        state.check_open()?;
        let count = bytes.len().min(READ_SIZE - state.bytes.len());
        if count == 0 {
            state.writer = Some(cx.waker().clone());
            return Poll::Pending;
        }
        state.bytes.extend_from_slice(&bytes[..count]);
        wake(state.reader.take(), state);
        Poll::Ready(Ok(count))
    }
}

impl Source for Reader {
    fn poll_read(&mut self, cx: &mut Context<'_>, buffer: &mut Vec<u8>) -> Poll<io::Result<usize>> {
        let mut state = lock(&self.0.0);
        buffer.clear();
        mem::swap(buffer, &mut state.bytes);
        state.in_hand = !buffer.is_empty();
        let outcome = if state.in_hand {
            Poll::Ready(Ok(buffer.len()))
        } else if state.closed {
            Poll::Ready(state.error.take().map_or(Ok(0), Err))
        } else {
            state.reader = Some(cx.waker().clone());
            Poll::Pending
        };
        wake(state.writer.take(), state);
        outcome
    }
}

impl Drop for End {
    fn drop(&mut self) {
        let mut state = lock(&self.0);
        state.closed = true;
        let wakers = [state.reader.take(), state.writer.take()];
        drop(state);
        wakers.into_iter().flatten().for_each(Waker::wake);
    }
}
