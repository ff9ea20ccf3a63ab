//! The bytes of a handshake, which belong to no version yet.

use std::future::poll_fn;
use std::task::Poll;
use std::{fmt, io, mem};

use crate::rpc::{Connection, Diagnostic, Event, Role};
use crate::transport::{ByteSide, Input, Transport, TransportDriver};
use crate::wire::{Frames, LineSink, Lines, Outbox, RequestId};
use crate::{Closed, Limit};

/// How many diagnostics are kept for the connection that is agreed on.
const DIAGNOSTICS: usize = 64;

/// A handshake in progress, as a pure state machine. It takes and gives bytes as a
/// [`Connection`] does: feed it, `poll` it, write what it has, and repeat until `poll` gives
/// something, which it does only once all its output has been written.
pub struct Handshake<S> {
    pub(super) side: S,
    pub(super) buffers: Buffers,
}

pub(super) struct Buffers {
    lines: Lines,
    next: NextLine,
    limit: usize,
    output: Outbox,
    pub(super) ended: Option<Closed>,
    unwritable: Option<Closed>,
    diagnostics: Vec<Diagnostic>,
}

/// Takes one line, and no other until that has been dealt with.
#[derive(Default)]
struct NextLine {
    /// With its newline.
    line: Option<Vec<u8>>,
    oversized: bool,
}

impl LineSink for NextLine {
    fn has_room(&self) -> bool {
        self.line.is_none() && !self.oversized
    }

    fn line(&mut self, line: &[u8]) {
        // To JSON, the two are alike both between tokens and inside a string.
        let joined = line.iter().map(|&byte| if byte == b'\n' { b'\r' } else { byte });
        self.line = Some(joined.chain(*b"\n").collect());
    }

    fn oversized(&mut self, _: &[u8]) {
        self.oversized = true;
    }
}

impl<S> Handshake<S> {
    pub(super) fn with(side: S, limit: usize) -> Self {
        Self { side, buffers: Buffers::new(limit) }
    }

    /// Whether to read more.
    pub fn wants_read(&self) -> bool {
        self.buffers.ended.is_none() && self.buffers.is_written()
    }

    /// Takes the next bytes of the peer's output, cut anywhere.
    pub fn receive(&mut self, bytes: &[u8]) {
        if let Buffers { lines, next, ended: None, .. } = &mut self.buffers {
            lines.feed(bytes, next);
        }
    }

    /// Takes one whole message, from a transport that has frames of its own.
    pub fn receive_message(&mut self, message: &[u8]) {
        if let Buffers { lines, next, ended: None, .. } = &mut self.buffers {
            lines.feed_message(message, next);
        }
    }

    /// The peer's output has ended.
    pub fn receive_end(&mut self, cause: Closed) {
        self.receive(b"\n");
        self.buffers.ended.get_or_insert(cause);
    }

    /// The bytes to write next.
    pub fn outbound(&self) -> &[u8] {
        self.buffers.output.unsent()
    }

    /// The first `count` bytes of [`outbound`](Self::outbound) have been written.
    pub fn advance(&mut self, count: usize) {
        self.buffers.output.advance(count);
    }

    /// Moves bytes until `poll` gives something.
    pub(super) async fn drive<T: Transport, O>(
        &mut self,
        transport: T,
        mut poll: impl FnMut(&mut Self) -> Option<O>,
    ) -> (O, T) {
        let mut driver = TransportDriver::new(transport);
        let outcome = poll_fn(|cx| {
            let sent = driver.poll_send(cx, self);
            // What is in the output after an outcome is for the next transport.
            if let Some(outcome) = driver.is_flushed().then(|| poll(self)).flatten() {
                return Poll::Ready(outcome);
            }
            if sent | driver.poll_send(cx, self)
                || driver.poll_receive(cx, self)
                || driver.poll_clock(cx, self, false)
            {
                cx.waker().wake_by_ref();
            }
            Poll::Pending
        });
        (outcome.await, driver.transport)
    }
}

impl Buffers {
    fn new(limit: usize) -> Self {
        let (next, output, ended, unwritable, diagnostics) = Default::default();
        Self { lines: Lines::new(limit), next, limit, output, ended, unwritable, diagnostics }
    }

    pub(super) fn is_written(&self) -> bool {
        self.output.unsent().is_empty()
    }

    /// The next whole line, which stays until it is [skipped](Self::skip). One that is over the
    /// limit ends the input, as there is no telling which version would have to refuse it.
    pub(super) fn line(&mut self) -> Option<&[u8]> {
        self.lines.resume(&mut self.next);
        if self.next.oversized {
            self.lines.clear();
            self.ended = Some(Closed::Limit(Limit::Message));
        }
        self.next.line.as_deref()
    }

    pub(super) fn skip(&mut self) {
        self.next.line = None;
    }

    /// Takes the connection's events and output, and returns its first request.
    pub(super) fn drain<R: Role>(&mut self, connection: &mut Connection<R>) -> Option<R::Request> {
        while let Some(event) = connection.poll_event() {
            match event {
                Event::Request(request) => return Some(request),
                Event::Diagnostic(it) if self.diagnostics.len() < DIAGNOSTICS => {
                    self.diagnostics.push(it)
                }
                _ => {}
            }
        }
        self.collect(connection);
        None
    }

    pub(super) fn collect<R: Role>(&mut self, connection: &mut Connection<R>) {
        connection.outbound_frames().for_each(|frame| self.output.push_frame(&frame));
        connection.advance(usize::MAX);
    }

    /// Forgets all that came over the transport.
    pub(super) fn restart(&mut self) {
        *self = Self::new(self.limit);
    }

    /// Gives the connection all that is left.
    pub(super) fn hand_over<R: Role>(&mut self, connection: &mut Connection<R>) -> Connection<R> {
        let (mut connection, buffers) =
            (mem::take(connection), mem::replace(self, Self::new(self.limit)));
        buffers.diagnostics.into_iter().for_each(|it| connection.report(it));
        connection
            .receive(&[buffers.next.line.unwrap_or_default(), buffers.lines.into_rest()].concat());
        buffers.ended.into_iter().for_each(|cause| connection.receive_end_with(cause));
        self.ended = Some(Closed::Local);
        connection
    }
}

impl<S> ByteSide for Handshake<S> {
    fn wants_read(&self) -> bool {
        self.wants_read()
    }

    fn take(&mut self, input: Input<'_>, end: Closed) {
        match input {
            Input::Bytes(bytes) => self.receive(bytes),
            Input::Message(message) => self.receive_message(message),
            Input::End => self.receive_end(end),
        }
    }

    /// The only call is `initialize`, so nothing can go on without it.
    fn fail_call(&mut self, _: &RequestId, error: io::Error) {
        self.receive_end(error.into());
    }

    fn outbound(&mut self) -> Frames<'_> {
        self.buffers.output.frames()
    }

    fn advance(&mut self, count: usize) {
        self.advance(count);
    }

    /// Input is still read, as its end tells how a child process died.
    fn send_end(&mut self, cause: Closed) {
        self.buffers.output.advance(usize::MAX);
        self.buffers.unwritable = Some(cause);
    }

    fn ends(&self) -> (Option<&Closed>, Option<&Closed>) {
        (self.buffers.ended.as_ref(), self.buffers.unwritable.as_ref())
    }

    fn is_serving(&self) -> bool {
        false
    }
}

impl<S> fmt::Debug for Handshake<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Handshake").finish_non_exhaustive()
    }
}
