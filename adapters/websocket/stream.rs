//! The stream that tungstenite reads, with the one buffer that all output goes through.
//!
//! tungstenite's own buffer moves what is left after each partial write, which takes quadratic time
//! for a large message, so it is always emptied into this one.

use std::io::{self, ErrorKind, Read, Write};
use std::task::{Context, Poll, Waker, ready};

use super::raw::{Raw, polled};
use super::tail::Tail;
use crate::io::READ_SIZE;

/// Reads in a row, after which a peer that never pauses must let the thread do something else.
const READS: u32 = 64;
/// How much tungstenite may queue while the peer is not reading. Past it, pongs are merged.
const REPLIES: usize = 4096;

pub(super) struct Stream {
    raw: Box<dyn Raw>,
    /// That of the last task to use the stream. It is `None` during a visit of the keepalive.
    pub waker: Option<Waker>,
    /// Output, of which `written` bytes have gone.
    pub unsent: Vec<u8>,
    written: usize,
    /// The bytes of that which came from tungstenite, and which nobody else will flush.
    replies: usize,
    /// Why nothing more can be written.
    pub broken: Option<ErrorKind>,
    /// The last write found no room.
    pub blocked: bool,
    /// Since the keepalive last looked, the peer has sent something or made room for more.
    pub heard: bool,
    pub tail: Tail,
    reads: u32,
    shut: bool,
}

impl Stream {
    pub(super) fn new(raw: Box<dyn Raw>) -> Self {
        Self {
            raw,
            waker: None,
            unsent: Vec::new(),
            written: 0,
            replies: 0,
            broken: None,
            blocked: false,
            heard: false,
            tail: Tail::default(),
            reads: 0,
            shut: false,
        }
    }

    /// Has `cx` woken after any `WouldBlock` that follows.
    pub(super) fn attach(&mut self, cx: &Context<'_>) -> &mut Self {
        self.waker.get_or_insert_with(|| cx.waker().clone()).clone_from(cx.waker());
        self
    }

    /// Whether enough has gathered for one write.
    pub(super) fn is_full(&self) -> bool {
        self.unsent.len() >= READ_SIZE
    }

    /// Writes everything. A failure is reported again by every later call.
    pub(super) fn poll_push(&mut self) -> Poll<io::Result<()>> {
        if let Some(kind) = self.broken {
            return Poll::Ready(Err(kind.into()));
        }
        let outcome = polled(self.write_unsent());
        self.blocked = outcome.is_pending();
        let outcome = ready!(outcome);
        self.broken = outcome.as_ref().err().map(io::Error::kind);
        self.unsent.clear();
        (self.written, self.replies) = (0, 0);
        Poll::Ready(outcome)
    }

    fn write_unsent(&mut self) -> io::Result<()> {
        while self.written < self.unsent.len() {
            match self.raw.write(self.waker.as_ref(), &self.unsent[self.written..])? {
                0 => return Err(ErrorKind::WriteZero.into()),
                count => self.written += count,
            }
            self.heard |= self.blocked;
        }
        self.raw.flush(self.waker.as_ref())
    }

    /// Writes what can be written. A failure is left for the next sender, as input may remain.
    pub(super) fn nudge(&mut self) {
        _ = self.poll_push();
    }

    /// Writes everything and ends our direction.
    pub(super) fn poll_shut(&mut self) -> Poll<io::Result<()>> {
        if !self.shut {
            ready!(self.poll_push())?;
            ready!(polled(self.raw.shutdown(self.waker.as_ref())))?;
            (self.shut, self.broken) = (true, Some(ErrorKind::BrokenPipe));
        }
        Poll::Ready(Ok(()))
    }

    /// Also discards input until the peer ends it. Closing a socket with input unread would reset
    /// it, and could take our last words with it.
    pub(super) fn poll_part(&mut self) -> Poll<()> {
        let shut = self.poll_shut();
        if let Poll::Ready(Err(_)) = shut {
            return Poll::Ready(());
        }
        let mut discarded = [0; 8192];
        while let Ok(1..) = ready!(polled(self.read(&mut discarded))) {}
        shut.map(drop)
    }
}

impl Read for Stream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.replies > 0 {
            self.nudge();
        }
        let outcome = if self.reads < READS {
            self.raw.read(self.waker.as_ref(), buffer)
        } else {
            self.waker.iter().for_each(Waker::wake_by_ref);
            Err(ErrorKind::WouldBlock.into())
        };
        self.reads = if outcome.is_ok() { self.reads + 1 } else { 0 };
        self.heard |= outcome.is_ok();
        outcome.inspect(|count| self.tail.extend(&buffer[..*count]))
    }
}

impl Write for Stream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.replies > REPLIES {
            return Err(ErrorKind::WouldBlock.into());
        }
        if self.broken.is_none() {
            self.unsent.extend_from_slice(bytes);
            self.replies += bytes.len();
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.nudge();
        Ok(())
    }
}
