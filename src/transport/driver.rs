//! Moving bytes between a [`Transport`] and a connection, and seeing the two out.

use std::io::{self, ErrorKind};
use std::sync::Arc;
use std::task::{Context, Poll};

use super::{Input, Transport};
use crate::Closed;
use crate::protocol::{Connection, Role};
use crate::wire::{Frames, RequestId};

/// For how many seconds a peer that has only ended its own output may leave ours unread. It may be
/// the slow end of a shell pipeline, and is owed its answers.
const PIPELINE_PATIENCE: u32 = 30;

/// A [`Connection`] of any role, as far as bytes go.
pub(crate) trait ByteSide {
    /// Decodes the input that is waiting. Returns whether there was any.
    fn catch_up(&mut self) -> bool {
        false
    }
    fn wants_read(&self) -> bool;
    fn take(&mut self, input: Input<'_>, end: Closed);
    fn fail_call(&mut self, id: &RequestId, error: io::Error);
    fn outbound(&mut self) -> Frames<'_>;
    fn advance(&mut self, count: usize);
    fn send_end(&mut self, cause: Closed);
    /// Whether the unsent output has something that would be missed.
    fn owes_output(&self) -> bool {
        false
    }
    /// Such output was lost inside the transport.
    fn lose_output(&mut self, _cause: Closed) {}
    /// The grace period, in seconds.
    fn grace(&self) -> u32 {
        1
    }
    fn wants_clock(&self) -> bool {
        false
    }
    fn pass_second(&mut self) {}
    /// Why the input has ended, and why the output has.
    fn ends(&self) -> (Option<&Closed>, Option<&Closed>);
    /// Whether a request of the peer's is open, which a cancel could be about.
    fn is_serving(&self) -> bool;
}

impl<R: Role> ByteSide for Connection<R> {
    fn catch_up(&mut self) -> bool {
        self.catch_up()
    }

    fn wants_read(&self) -> bool {
        self.wants_more_input()
    }

    fn take(&mut self, input: Input<'_>, end: Closed) {
        match input {
            Input::Bytes(bytes) => self.receive_paced(bytes),
            Input::Message(message) => self.receive_message(message),
            Input::End => self.receive_end_with(end),
        }
    }

    fn fail_call(&mut self, id: &RequestId, error: io::Error) {
        self.fail_call(id, error.into());
    }

    fn outbound(&mut self) -> Frames<'_> {
        self.outbound_frames()
    }

    fn advance(&mut self, count: usize) {
        self.advance(count);
    }

    fn send_end(&mut self, cause: Closed) {
        self.send_end(cause);
    }

    fn owes_output(&self) -> bool {
        self.owes_output()
    }

    fn lose_output(&mut self, cause: Closed) {
        self.lose_output(cause);
    }

    fn grace(&self) -> u32 {
        self.limits().grace_seconds()
    }

    fn wants_clock(&self) -> bool {
        self.wants_clock()
    }

    fn pass_second(&mut self) {
        self.pass_second();
    }

    fn ends(&self) -> (Option<&Closed>, Option<&Closed>) {
        (self.closed(), self.send_ended())
    }

    fn is_serving(&self) -> bool {
        self.is_serving()
    }
}

/// A connection that a dispatcher is driving, for a transport's own thread to move bytes for.
#[derive(Clone)]
pub struct SharedConnection(Arc<WithLock>);

type WithLock = dyn Fn(&mut dyn FnMut(&mut dyn ByteSide)) + Send + Sync;

impl SharedConnection {
    pub(crate) fn new(
        with: impl Fn(&mut dyn FnMut(&mut dyn ByteSide)) + Send + Sync + 'static,
    ) -> Self {
        Self(Arc::new(with))
    }

    /// Runs `work` under the lock that the dispatcher holds around each call of its transport, then
    /// wakes whoever that concerns.
    pub(crate) fn with(&self, mut work: impl FnMut(&mut dyn ByteSide)) {
        self.0(&mut work);
    }
}

impl std::fmt::Debug for SharedConnection {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("SharedConnection").finish_non_exhaustive()
    }
}

/// A transport, with what a driver has to remember between its calls.
pub(crate) struct TransportDriver<T> {
    pub(crate) transport: T,
    unflushed: bool,
    /// What it has not flushed would be missed.
    owes_flush: bool,
    /// The last read found nothing, so the transport will wake us.
    listening: bool,
    /// For how many seconds since the input ended nothing has been written.
    silent: u32,
    clock: Clock,
}

/// What the transport's clock is doing.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Clock {
    Stopped,
    Running,
    /// It began a second for a wait that is over, so its next tick comes too early to count.
    Abandoned,
}

impl<T: Transport> TransportDriver<T> {
    pub(crate) fn new(transport: T) -> Self {
        let clock = Clock::Stopped;
        Self { transport, unflushed: false, owes_flush: false, listening: false, silent: 0, clock }
    }

    /// Reads once, if the connection wants it. Returns whether anything came.
    pub(crate) fn poll_receive(&mut self, cx: &mut Context<'_>, side: &mut dyn ByteSide) -> bool {
        self.listening = false;
        if side.catch_up() {
            return true;
        }
        if let Poll::Ready((id, error)) = self.transport.poll_failed_call(cx) {
            side.fail_call(&id, error);
            return true;
        }
        if !side.wants_read() {
            return false;
        }
        let failure = match self.transport.poll_receive(cx) {
            Poll::Pending => {
                self.listening = true;
                return false;
            }
            Poll::Ready(Ok(Input::End)) => Closed::Remote,
            Poll::Ready(Ok(input)) => {
                side.take(input, Closed::Remote);
                return true;
            }
            Poll::Ready(Err(error)) => cause(error),
        };
        side.take(
            Input::End,
            self.transport.exit().map_or(failure, |exit| Closed::Exited(exit.into())),
        );
        true
    }

    /// Writes what the transport will take. Returns whether anything went.
    pub(crate) fn poll_send(&mut self, cx: &mut Context<'_>, side: &mut dyn ByteSide) -> bool {
        let mut moved = false;
        let error = loop {
            let frames = side.outbound();
            let step = match (frames.as_bytes().is_empty(), self.unflushed) {
                (true, false) => return moved,
                (true, true) => self.transport.poll_flush(cx).map_ok(|()| None),
                (false, _) => self.transport.poll_send_frames(cx, frames).map_ok(Some),
            };
            match step {
                Poll::Pending => return moved,
                Poll::Ready(Err(error)) => break error,
                Poll::Ready(Ok(Some(0))) => break ErrorKind::WriteZero.into(),
                Poll::Ready(Ok(None)) => (self.unflushed, self.owes_flush) = (false, false),
                Poll::Ready(Ok(Some(count))) => {
                    (moved, self.unflushed, self.silent) = (true, true, 0);
                    self.owes_flush |= side.owes_output();
                    side.advance(count);
                }
            }
        };
        self.give_up_writing(side, cause(error));
        true
    }

    fn give_up_writing(&mut self, side: &mut dyn ByteSide, cause: Closed) {
        if self.owes_flush {
            side.lose_output(cause.clone());
        }
        (self.unflushed, self.owes_flush) = (false, false);
        side.send_end(cause);
    }

    /// Whether the transport will wake us when there is input.
    pub(crate) fn is_listening(&self) -> bool {
        self.listening
    }

    /// We have been woken. If that was for input, no other wake comes until we read again.
    pub(crate) fn note_wake(&mut self) {
        self.listening = false;
    }

    /// Whether the transport has pushed out all that it took.
    pub(crate) fn is_flushed(&self) -> bool {
        !self.unflushed
    }

    /// Tells the connection of each second that passes while it, or the caller, wants to know. Returns
    /// whether one has. When one direction has ended, this also ends the other in good time.
    #[inline]
    pub(crate) fn poll_clock(
        &mut self,
        cx: &mut Context<'_>,
        side: &mut dyn ByteSide,
        wanted: bool,
    ) -> bool {
        let lingers = match side.ends() {
            (None, None) => false,
            // Input that the application has not caught up with may say what went wrong.
            (None, Some(_)) => self.listening,
            (Some(_), _) => self.unflushed || !side.outbound().as_bytes().is_empty(),
        };
        if !(wanted || lingers || side.wants_clock()) {
            if self.clock == Clock::Running {
                self.clock = Clock::Abandoned;
            }
            return false;
        }
        if !self.poll_second(cx) {
            return false;
        }
        side.pass_second();
        if lingers {
            self.linger(cx, side);
        }
        true
    }

    fn poll_second(&mut self, cx: &mut Context<'_>) -> bool {
        if self.clock == Clock::Abandoned && self.transport.poll_grace(cx).is_pending() {
            return false;
        }
        let has_passed = self.transport.poll_grace(cx).is_ready();
        self.clock = if has_passed { Clock::Stopped } else { Clock::Running };
        has_passed
    }

    /// A second has passed with one direction open and the other not.
    fn linger(&mut self, cx: &mut Context<'_>, side: &mut dyn ByteSide) {
        match side.ends() {
            (Some(cause), _) => {
                let patience = match cause {
                    Closed::Remote => PIPELINE_PATIENCE.max(side.grace()),
                    _ if self.owes_flush || side.owes_output() => side.grace(),
                    _ => 1,
                };
                self.silent += 1;
                if self.silent >= patience {
                    let cause = cause.clone();
                    self.poll_send(cx, side);
                    self.give_up_writing(side, cause);
                }
            }
            (None, cause) => {
                if let Some(cause) = cause.cloned()
                    && !self.poll_receive(cx, side)
                    && self.listening
                {
                    side.take(Input::End, cause);
                }
            }
        }
    }
}

/// A peer that has gone shows up as one of these, depending on the channel and the timing.
fn cause(error: io::Error) -> Closed {
    error.downcast().unwrap_or_else(|error| match error.kind() {
        ErrorKind::BrokenPipe | ErrorKind::ConnectionReset => Closed::Remote,
        _ => error.into(),
    })
}

#[cfg(test)]
mod tests {
    use std::task::Waker;

    use super::*;
    use crate::jsonrpc::Event;
    use crate::protocol::Untyped;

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
        let (mut link, mut end) = (TransportDriver::new(Deaf(5)), Connection::<Untyped>::default());
        let cx = &mut Context::from_waker(Waker::noop());
        end.notify_raw("hello", &serde_json::json!({})).unwrap();
        link.poll_send(cx, &mut end);
        for _ in 0..6 {
            link.poll_receive(cx, &mut end);
            link.poll_clock(cx, &mut end, false);
        }
        let events: Vec<_> = std::iter::from_fn(|| end.poll_event()).collect();
        assert!(matches!(events[..], [_, _, _, _, Event::Notification(_), Event::Closed(_)]));
    }
}
