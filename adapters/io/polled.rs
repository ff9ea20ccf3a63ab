//! Reading and writing a descriptor on the task's own thread, with as few system calls as it takes.

use std::io;
use std::task::{Context, Poll, ready};

use rustix::io::{Errno, ioctl_fionread};

use super::descriptor::Descriptor;
use super::{READ_SIZE, Sink, Source};

/// A descriptor registered with a runtime's reactor: all that differs between the adapters.
pub(crate) trait Watch: Sized + Send + 'static {
    fn new(descriptor: Descriptor) -> io::Result<Self>;

    fn descriptor(&self) -> &Descriptor;

    /// Ready when the descriptor may have become usable since this was last ready.
    fn poll_ready(&mut self, cx: &mut Context<'_>) -> Poll<io::Result<()>>;
}

pub(super) struct Polled<W> {
    watch: W,
    /// The next attempt would only be refused.
    exhausted: bool,
    /// An attempt has been refused, which shows that the other end was open. A named pipe that was
    /// opened after its writer left never reports the hang-up, and must be read to find it.
    peer_seen: bool,
    grown: bool,
    /// The bytes left before the stream counts as ended.
    left: Option<usize>,
}

impl<W: Watch> Polled<W> {
    pub(super) fn new(descriptor: Descriptor) -> io::Result<Box<Self>> {
        let watch = W::new(descriptor)?;
        Ok(Box::new(Self { watch, exhausted: false, peer_seen: false, grown: false, left: None }))
    }

    fn poll_transfer(
        &mut self,
        cx: &mut Context<'_>,
        wanted: usize,
        mut transfer: impl FnMut(&Descriptor) -> Result<usize, Errno>,
    ) -> Poll<io::Result<usize>> {
        loop {
            if self.exhausted {
                ready!(self.watch.poll_ready(cx))?;
                self.exhausted = false;
            }
            match transfer(self.watch.descriptor()) {
                Err(Errno::AGAIN) => (self.exhausted, self.peer_seen) = (true, true),
                Err(Errno::INTR) => {}
                Err(error) => return Poll::Ready(Err(error.into())),
                Ok(count) => {
                    // A short transfer emptied or filled the stream.
                    self.exhausted = self.peer_seen && (1..wanted).contains(&count);
                    return Poll::Ready(Ok(count));
                }
            }
        }
    }

    fn grow(&mut self) {
        self.grown = true;
        self.watch.descriptor().grow();
    }
}

impl<W: Watch> Source for Polled<W> {
    fn poll_read(&mut self, cx: &mut Context<'_>, buffer: &mut Vec<u8>) -> Poll<io::Result<usize>> {
        buffer.resize(READ_SIZE, 0);
        if let Some(left) = &mut self.left {
            let count = match (*left).min(READ_SIZE) {
                0 => 0,
                most => self.watch.descriptor().read(&mut buffer[..most])?,
            };
            *left -= count;
            return Poll::Ready(Ok(count));
        }
        let count = ready!(self.poll_transfer(cx, READ_SIZE, |stream| stream.read(buffer)))?;
        if count == READ_SIZE && !self.grown && memchr::memchr(b'\n', buffer).is_none() {
            self.grow();
        }
        Poll::Ready(Ok(count))
    }

    fn end_after_pending(&mut self) -> bool {
        let pending = ioctl_fionread(self.watch.descriptor());
        self.left = pending.ok().and_then(|count| count.try_into().ok());
        self.left.is_some()
    }
}

impl<W: Watch> Sink for Polled<W> {
    fn poll_write(&mut self, cx: &mut Context<'_>, bytes: &[u8]) -> Poll<io::Result<usize>> {
        if bytes.len() > 2 * READ_SIZE && !self.grown {
            self.grow();
        }
        self.poll_transfer(cx, bytes.len(), |stream| stream.write(bytes))
    }
}
