//! Reading and writing a descriptor on the task's own thread.

use std::io;
use std::task::{Context, Poll, ready};

use rustix::io::{Errno, ioctl_fionread};

use super::descriptor::Descriptor;
use super::readiness::Readiness;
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
    readiness: Readiness,
    grown: bool,
    /// The bytes left before the stream counts as ended.
    left: Option<usize>,
}

impl<W: Watch> Polled<W> {
    pub(super) fn new(descriptor: Descriptor) -> io::Result<Box<Self>> {
        let watch = W::new(descriptor)?;
        Ok(Box::new(Self { watch, readiness: Readiness::default(), grown: false, left: None }))
    }

    fn poll_transfer(
        &mut self,
        cx: &mut Context<'_>,
        wanted: usize,
        mut transfer: impl FnMut(&Descriptor) -> Result<usize, Errno>,
    ) -> Poll<io::Result<usize>> {
        let transfer = |watch: &W| Ok(transfer(watch.descriptor())?);
        self.readiness.poll_transfer(&mut self.watch, wanted, |it| it.poll_ready(cx), transfer)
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
