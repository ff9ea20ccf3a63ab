//! Two byte streams, and perhaps the process behind them, as a transport.

use std::task::{Context, Poll, ready};
use std::time::Duration;
use std::{fmt, io};

use super::Grace;
use super::child_pipes::ChildPipes;
use super::supervisor::Supervisor;
use crate::transport::{Exit, Input, Transport};

/// The most that one read takes in: the size of a pipe on Linux, and small enough to stay in cache.
pub(crate) const READ_SIZE: usize = 64 * 1024;

/// The incoming half.
pub(crate) trait Source: Send {
    /// Puts the next bytes at the start of `buffer`, which it may resize or swap, and returns their
    /// number: zero at the end.
    fn poll_read(&mut self, cx: &mut Context<'_>, buffer: &mut Vec<u8>) -> Poll<io::Result<usize>>;

    /// Called when the writer has exited. Returns `true` if the stream will now end after the bytes
    /// that are already in it, whoever else holds it open.
    fn end_after_pending(&mut self) -> bool {
        false
    }
}

/// The outgoing half. Dropping it ends the stream.
pub(crate) trait Sink: Send {
    fn poll_write(&mut self, cx: &mut Context<'_>, bytes: &[u8]) -> Poll<io::Result<usize>>;

    fn poll_flush(&mut self, _cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }

    fn poll_shutdown(&mut self, _cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }
}

/// A [`Transport`] over stdio, a child process, a pair of streams or memory.
///
/// With a child, input ends when the child has exited and its output has been read, even if a
/// descendant holds the pipe; [`Transport::exit`] then has its status and the end of its stderr.
/// Closing takes the steps of [`Tree::stop`](crate::process::Tree::stop). Dropping never blocks,
/// and kills the whole tree at once.
pub struct Channel {
    // First, so that a dropped child is killed before it sees its pipes end.
    child: Option<ChildPipes>,
    source: Option<Box<dyn Source>>,
    sink: Option<Box<dyn Sink>>,
    buffer: Vec<u8>,
    grace: Grace,
    shutdown: Grace,
}

impl Channel {
    pub(crate) fn new(source: Box<dyn Source>, sink: Box<dyn Sink>) -> Self {
        Self {
            child: None,
            source: Some(source),
            sink: Some(sink),
            buffer: Vec::new(),
            grace: Grace::default(),
            shutdown: Grace::default(),
        }
    }

    pub(super) fn supervised(mut self, supervisor: Supervisor) -> Self {
        self.child = Some(ChildPipes::new(supervisor));
        self
    }

    /// The process id of the peer, if it is our child.
    pub fn child_id(&self) -> Option<u32> {
        self.child.as_ref().map(|child| child.supervisor.id())
    }

    /// Runs an operation on the sink. It fails once our child has exited, whoever holds the pipe.
    fn poll_sink<T>(
        &mut self,
        cx: &mut Context<'_>,
        operation: impl FnOnce(&mut dyn Sink, &mut Context<'_>) -> Poll<io::Result<T>>,
    ) -> Poll<io::Result<T>> {
        let sink = self.sink.as_deref_mut().ok_or(io::ErrorKind::NotConnected)?;
        match (operation(sink, cx), &mut self.child) {
            (Poll::Ready(Err(error)), Some(child)) => child.poll_write_error(cx, error).map(Err),
            (Poll::Pending, Some(child)) => {
                child.supervisor.poll_exit(cx).map(|()| Err(child.exit_as_error()))
            }
            (outcome, _) => outcome,
        }
    }
}

impl Transport for Channel {
    fn poll_receive(&mut self, cx: &mut Context<'_>) -> Poll<io::Result<Input<'_>>> {
        let Some(source) = self.source.as_deref_mut() else { return Poll::Ready(Ok(Input::End)) };
        let count = ready!(match &mut self.child {
            Some(child) => child.poll_read(cx, source, &mut self.buffer),
            None => source.poll_read(cx, &mut self.buffer),
        })?;
        Poll::Ready(Ok(if count == 0 { Input::End } else { Input::Bytes(&self.buffer[..count]) }))
    }

    fn poll_send(&mut self, cx: &mut Context<'_>, bytes: &[u8]) -> Poll<io::Result<usize>> {
        self.poll_sink(cx, |sink, cx| match ready!(sink.poll_write(cx, bytes)) {
            Ok(0) => Poll::Ready(Err(io::ErrorKind::WriteZero.into())),
            outcome => Poll::Ready(outcome),
        })
    }

    fn poll_flush(&mut self, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        self.poll_sink(cx, |sink, cx| sink.poll_flush(cx))
    }

    fn poll_close(&mut self, cx: &mut Context<'_>) -> Poll<()> {
        if let Some(sink) = &mut self.sink {
            // A stream that fails to shut down is as closed as it will get.
            if sink.poll_shutdown(cx).is_pending() {
                ready!(self.shutdown.poll(cx));
            }
            self.sink = None;
        }
        if let Some(child) = &mut self.child {
            // A child that is winding down should meet neither a full pipe nor a broken one.
            match self.source.as_mut().map(|source| source.poll_read(cx, &mut self.buffer)) {
                Some(Poll::Ready(Ok(1..))) => cx.waker().wake_by_ref(),
                Some(Poll::Ready(_)) => self.source = None,
                Some(Poll::Pending) | None => {}
            }
            ready!(child.supervisor.poll_stop(cx));
        }
        self.source = None;
        Poll::Ready(())
    }

    fn poll_grace(&mut self, cx: &mut Context<'_>) -> Poll<()> {
        self.grace.poll(cx)
    }

    fn allow_time_to_exit(&mut self, time: Duration) {
        self.child.iter().for_each(|child| child.supervisor.allow_time_to_exit(time));
    }

    fn exit(&mut self) -> Option<Exit> {
        self.child.as_ref().map(|child| child.supervisor.report())
    }
}

impl fmt::Debug for Channel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Channel").field("child_id", &self.child_id()).finish_non_exhaustive()
    }
}
