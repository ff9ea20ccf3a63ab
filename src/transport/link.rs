//! Moving bytes between a [`Transport`] and a connection, and seeing the two out.

use std::io::{self, ErrorKind};
use std::sync::Arc;
use std::task::{Context, Poll};

use super::{Input, Transport};
use crate::Closed;
use crate::rpc::{Connection, Role};

/// For how many grace periods a peer that has only ended its own output may leave ours unread. It
/// may be the slow end of a shell pipeline, and is owed its answers.
const PATIENCE: u32 = 30;

/// A [`Connection`] of any role, as far as bytes go.
pub(crate) trait Wire {
    /// Decodes the input that is waiting. Returns whether there was any.
    fn catch_up(&mut self) -> bool {
        false
    }
    fn wants_read(&self) -> bool;
    fn take(&mut self, input: Input<'_>, end: Closed);
    fn outbound(&mut self) -> &[u8];
    fn advance(&mut self, count: usize);
    fn send_end(&mut self, cause: Closed);
    fn close_with(&mut self, cause: Closed);
    /// Why the input has ended, and why the output has.
    fn ends(&self) -> (Option<&Closed>, Option<&Closed>);
    /// Whether a request of the peer's is open, which a cancel could be about.
    #[cfg_attr(not(feature = "blocking"), allow(dead_code, reason = "only its helper asks"))]
    fn is_serving(&self) -> bool;
}

impl<R: Role> Wire for Connection<R> {
    fn catch_up(&mut self) -> bool {
        self.decode_backlog(false)
    }

    fn wants_read(&self) -> bool {
        self.wants_read()
    }

    fn take(&mut self, input: Input<'_>, end: Closed) {
        match input {
            Input::Bytes(bytes) => self.receive_paced(bytes),
            Input::Message(message) => self.receive_message(message),
            Input::End => self.receive_end_with(end),
        }
    }

    fn outbound(&mut self) -> &[u8] {
        self.outbound()
    }

    fn advance(&mut self, count: usize) {
        self.advance(count);
    }

    fn send_end(&mut self, cause: Closed) {
        self.send_end(cause);
    }

    fn close_with(&mut self, cause: Closed) {
        self.close_with(cause);
    }

    fn ends(&self) -> (Option<&Closed>, Option<&Closed>) {
        (self.closed(), self.send_ended())
    }

    fn is_serving(&self) -> bool {
        self.usage().requests > 0
    }
}

/// A connection that a dispatcher is driving, for a transport's own thread to move bytes for.
#[derive(Clone)]
#[cfg_attr(not(feature = "blocking"), allow(dead_code, reason = "only its helper borrows"))]
pub struct Lease(pub(crate) Arc<dyn Lend>);

#[cfg_attr(not(feature = "blocking"), allow(dead_code, reason = "only its helper borrows"))]
pub(crate) trait Lend: Send + Sync {
    /// Runs `work` under the lock that the dispatcher holds around each call of its transport, then
    /// wakes whoever that concerns.
    fn with(&self, work: &mut dyn FnMut(&mut dyn Wire));
}

impl std::fmt::Debug for Lease {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Lease").finish_non_exhaustive()
    }
}

pub(crate) struct Link<T> {
    pub(crate) transport: T,
    unflushed: bool,
    /// The last read found nothing, so the transport will wake us.
    listening: bool,
    /// Grace periods since anything was written.
    silent: u32,
}

impl<T: Transport> Link<T> {
    pub(crate) fn new(transport: T) -> Self {
        Self { transport, unflushed: false, listening: false, silent: 0 }
    }

    /// Reads once, if the connection wants it. Returns whether anything came.
    pub(crate) fn poll_receive(&mut self, cx: &mut Context<'_>, wire: &mut dyn Wire) -> bool {
        self.listening = false;
        if wire.catch_up() {
            return true;
        }
        if !wire.wants_read() {
            return false;
        }
        let failure = match self.transport.poll_receive(cx) {
            Poll::Pending => {
                self.listening = true;
                return false;
            }
            Poll::Ready(Ok(Input::End)) => Closed::Remote,
            Poll::Ready(Ok(input)) => {
                wire.take(input, Closed::Remote);
                return true;
            }
            Poll::Ready(Err(error)) => cause(error),
        };
        wire.take(
            Input::End,
            self.transport.exit().map_or(failure, |exit| Closed::Exited(exit.into())),
        );
        true
    }

    /// Writes what the transport will take. Returns whether anything went.
    pub(crate) fn poll_send(&mut self, cx: &mut Context<'_>, wire: &mut dyn Wire) -> bool {
        let mut moved = false;
        let error = loop {
            let bytes = wire.outbound();
            let step = match (bytes.is_empty(), self.unflushed) {
                (true, false) => return moved,
                (true, true) => self.transport.poll_flush(cx).map_ok(|()| None),
                (false, _) => self.transport.poll_send(cx, bytes).map_ok(Some),
            };
            match step {
                Poll::Pending => return moved,
                Poll::Ready(Err(error)) => break error,
                Poll::Ready(Ok(Some(0))) => break ErrorKind::WriteZero.into(),
                Poll::Ready(Ok(None)) => self.unflushed = false,
                Poll::Ready(Ok(Some(count))) => {
                    (moved, self.unflushed, self.silent) = (true, true, 0);
                    wire.advance(count);
                }
            }
        };
        self.unflushed = false;
        wire.send_end(cause(error));
        true
    }

    /// Whether the transport will wake us when there is input.
    pub(crate) fn is_listening(&self) -> bool {
        self.listening
    }

    /// Whether the transport has pushed out all that it took.
    pub(crate) fn is_flushed(&self) -> bool {
        !self.unflushed
    }

    /// Returns true each time a grace period passes after either direction has ended. When there is
    /// no point in waiting longer, it closes the connection and throws unsent output away.
    pub(crate) fn poll_period(&mut self, cx: &mut Context<'_>, wire: &mut dyn Wire) -> bool {
        let (cause, patience) = match wire.ends() {
            (None, None) => return false,
            (Some(cause @ Closed::Remote), None) => (cause.clone(), PATIENCE),
            // Input that the application has not caught up with may say what went wrong.
            (None, Some(cause)) if !self.listening => (cause.clone(), PATIENCE),
            (Some(cause), _) | (None, Some(cause)) => (cause.clone(), 0),
        };
        if self.transport.poll_grace(cx).is_pending() {
            return false;
        }
        self.silent += 1;
        if self.silent > patience {
            wire.close_with(cause.clone());
            self.poll_send(cx, wire);
            self.unflushed = false;
            wire.send_end(cause);
        }
        true
    }
}

/// A peer that has gone shows up as one of these, depending on the channel and the timing.
fn cause(error: io::Error) -> Closed {
    match error.kind() {
        ErrorKind::BrokenPipe | ErrorKind::ConnectionReset => Closed::Remote,
        _ => error.into(),
    }
}

#[cfg(test)]
mod tests {
    use std::task::Waker;

    use super::*;
    use crate::rpc::{Event, Untyped};

    /// Takes nothing, has this many notifications left to give, and lets time fly.
    struct Deaf(usize);

    impl Transport for Deaf {
        fn poll_receive(&mut self, _: &mut Context<'_>) -> Poll<io::Result<Input<'_>>> {
            let Some(left) = self.0.checked_sub(1) else { return Poll::Pending };
            self.0 = left;
            Poll::Ready(Ok(Input::Message(br#"{"method":"last words"}"#)))
        }

        fn poll_send(&mut self, _: &mut Context<'_>, _: &[u8]) -> Poll<io::Result<usize>> {
            Poll::Ready(Err(ErrorKind::BrokenPipe.into()))
        }

        fn poll_grace(&mut self, _: &mut Context<'_>) -> Poll<()> {
            Poll::Ready(())
        }
    }

    #[test]
    fn input_is_read_to_its_end_after_the_output_has_failed() {
        let (mut link, mut end) = (Link::new(Deaf(5)), Connection::<Untyped>::default());
        let cx = &mut Context::from_waker(Waker::noop());
        end.notify_raw("hello", &serde_json::json!({})).unwrap();
        link.poll_send(cx, &mut end);
        for _ in 0..6 {
            link.poll_receive(cx, &mut end);
            link.poll_period(cx, &mut end);
        }
        let events: Vec<_> = std::iter::from_fn(|| end.poll_event()).collect();
        assert!(matches!(events[..], [_, _, _, _, Event::Notification(_), Event::Closed(_)]));
    }
}
