//! Channels that carry whole messages, such as a WebSocket or a queue, as transports.

use std::task::{Context, Poll, ready};
use std::{fmt, io};

use super::{Grace, READ_SIZE};
use crate::transport::{Input, Transport};

/// A two-way channel with one message in each frame. Wrap it in [`Messages`] to run a connection.
///
/// It is polled like a future: a method that returns `Pending` wakes `cx` when it is worth calling
/// again, and none may block. An error of kind `BrokenPipe` or `ConnectionReset` is a hang-up.
pub trait MessageTransport {
    /// A frame that was received, such as a `String` or a `Vec<u8>`.
    type Message: AsRef<[u8]>;

    /// The next message, or `None` at the end. It is not called again after that or an error, nor
    /// while the connection has enough input, which is what pushes back on the peer.
    fn poll_receive(&mut self, cx: &mut Context<'_>) -> Poll<io::Result<Option<Self::Message>>>;

    /// Ready when there is room for one [`send`](Self::send).
    fn poll_ready(&mut self, cx: &mut Context<'_>) -> Poll<io::Result<()>>;

    /// Takes one message, which holds no newline. It may be kept until the next flush.
    fn send(&mut self, message: &str) -> io::Result<()>;

    /// Pushes out whatever [`send`](Self::send) kept. It is called after each burst.
    fn poll_flush(&mut self, _cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }

    /// Ends the channel. It is given up on after a second.
    fn poll_close(&mut self, _cx: &mut Context<'_>) -> Poll<()> {
        Poll::Ready(())
    }
}

/// A [`MessageTransport`] as a [`Transport`], with the same clock as the adapters' own.
pub struct Messages<T: MessageTransport> {
    channel: T,
    /// Small messages that were ready together, as lines, so that they are handled in one round.
    batch: Vec<u8>,
    /// What came after the batch and could not join it.
    next: Option<io::Result<Option<T::Message>>>,
    /// The message that was last handed out by itself.
    lent: Option<T::Message>,
    grace: Grace,
    closing: Grace,
}

impl<T: MessageTransport> Messages<T> {
    /// Wraps `channel`.
    pub fn new(channel: T) -> Self {
        let (grace, closing) = Default::default();
        Self { channel, batch: Vec::new(), next: None, lent: None, grace, closing }
    }
}

fn joins_batch(message: &[u8]) -> bool {
    message.len() <= READ_SIZE / 4 && memchr::memchr(b'\n', message).is_none()
}

impl<T: MessageTransport> Transport for Messages<T> {
    fn poll_receive(&mut self, cx: &mut Context<'_>) -> Poll<io::Result<Input<'_>>> {
        self.lent = None;
        self.batch.clear();
        while self.next.is_none() && self.batch.len() < READ_SIZE {
            match self.channel.poll_receive(cx) {
                Poll::Pending => break,
                Poll::Ready(Ok(Some(message))) if joins_batch(message.as_ref()) => {
                    self.batch.extend_from_slice(message.as_ref());
                    self.batch.push(b'\n');
                }
                Poll::Ready(other) => self.next = Some(other),
            }
        }
        if !self.batch.is_empty() {
            return Poll::Ready(Ok(Input::Bytes(&self.batch)));
        }
        let Some(next) = self.next.take() else { return Poll::Pending };
        self.lent = next?;
        Poll::Ready(Ok(self.lent.as_ref().map_or(Input::End, |lent| Input::Message(lent.as_ref()))))
    }

    fn poll_send(&mut self, cx: &mut Context<'_>, bytes: &[u8]) -> Poll<io::Result<usize>> {
        let mut taken = 0;
        while taken < bytes.len() {
            match self.channel.poll_ready(cx)? {
                Poll::Pending if taken == 0 => return Poll::Pending,
                Poll::Pending => break,
                Poll::Ready(()) => {}
            }
            let rest = &bytes[taken..];
            let message = memchr::memchr(b'\n', rest)
                .and_then(|end| simdutf8::basic::from_utf8(&rest[..end]).ok())
                .ok_or_else(|| io::Error::other("a message to send must be a line of UTF-8"))?;
            self.channel.send(message)?;
            taken += message.len() + 1;
        }
        Poll::Ready(Ok(taken))
    }

    fn poll_flush(&mut self, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        self.channel.poll_flush(cx)
    }

    fn poll_close(&mut self, cx: &mut Context<'_>) -> Poll<()> {
        if self.channel.poll_close(cx).is_pending() {
            ready!(self.closing.poll(cx));
        }
        Poll::Ready(())
    }

    fn poll_grace(&mut self, cx: &mut Context<'_>) -> Poll<()> {
        self.grace.poll(cx)
    }
}

impl<T: MessageTransport> fmt::Debug for Messages<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Messages").finish_non_exhaustive()
    }
}
