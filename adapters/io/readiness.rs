//! Reading and writing what a reactor watches, with as few system calls as it takes.

use std::io::{self, ErrorKind};
use std::task::{Poll, ready};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Way {
    In,
    Out,
}

/// What is known of one way of a non-blocking stream.
#[derive(Default)]
pub(crate) struct Readiness {
    /// The next attempt would only be refused.
    exhausted: bool,
    /// An attempt has been refused, which shows that the other end was open. A named pipe that was
    /// opened after its writer left never reports the hang-up, and must be read to find it.
    peer_seen: bool,
}

impl Readiness {
    /// Tries to move `wanted` bytes of `stream`. `poll_ready` is ready when the stream may have
    /// become usable since it was last ready.
    #[inline]
    pub(crate) fn poll_transfer<S>(
        &mut self,
        stream: &mut S,
        wanted: usize,
        mut poll_ready: impl FnMut(&mut S) -> Poll<io::Result<()>>,
        mut transfer: impl FnMut(&S) -> io::Result<usize>,
    ) -> Poll<io::Result<usize>> {
        loop {
            if self.exhausted {
                ready!(poll_ready(stream))?;
                self.exhausted = false;
            }
            match transfer(stream) {
                Ok(count) => {
                    // A short transfer emptied or filled the stream. But Windows reports readiness
                    // again only after an attempt has been refused.
                    self.exhausted = cfg!(unix) && self.peer_seen && (1..wanted).contains(&count);
                    return Poll::Ready(Ok(count));
                }
                Err(error) => match error.kind() {
                    ErrorKind::WouldBlock => (self.exhausted, self.peer_seen) = (true, true),
                    ErrorKind::Interrupted => {}
                    _ => return Poll::Ready(Err(error)),
                },
            }
        }
    }
}
