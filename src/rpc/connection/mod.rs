//! The state machine that every driver drives.

mod events;
mod sending;

use std::fmt;
use std::task::Waker;

use super::intake::Intake;
use super::{Core, Endpoint, Role};
use crate::wire::Lines;
use crate::wire::json::Reader;
use crate::{Closed, Limits, lock};
#[cfg(doc)]
use crate::{Event, Reply};

/// A buffer this large is given back as soon as it is empty. Smaller ones are kept while messages
/// flow, since growing one again costs more than filling it.
const KEEP_BUSY: usize = 8 << 20;
/// A buffer this large is given back once no request is open in either direction.
const KEEP_IDLE: usize = 256 << 10;

/// One end of a connection, as a pure state machine: bytes in, bytes and [`Event`]s out.
///
/// [`v1::ClientConnection`](crate::v1::ClientConnection) and
/// [`v1::AgentConnection`](crate::v1::AgentConnection) are this type. Its methods are safe to call
/// in any order. A driver repeats these steps:
///
/// 1. If [`wants_read`](Self::wants_read), pass what can be read to [`receive`](Self::receive), or
///    call [`receive_end`](Self::receive_end).
/// 2. Take events from [`poll_event`](Self::poll_event) until there are none; send and answer.
/// 3. Write [`outbound`](Self::outbound), and tell [`advance`](Self::advance) how much went.
/// 4. Unless [`has_event`](Self::has_event), sleep until it can read or write, or is woken through
///    [`set_waker`](Self::set_waker).
pub struct Connection<R: Role> {
    pub(crate) core: Core<R>,
    lines: Lines,
    reader: Reader,
    /// The input has ended, behind whatever is still in `lines`.
    ending: Option<Closed>,
    told_closed: bool,
}

/// Which way a frame went.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    /// From us to the peer.
    Sent,
    /// From the peer to us.
    Received,
}

/// What a connection holds at one moment, to set against its [`Limits`].
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Usage {
    /// Bytes of output not yet written.
    pub unsent: usize,
    /// Bytes of input not yet decoded.
    pub undecoded: usize,
    /// The size of the events not yet taken.
    pub undelivered: usize,
    /// The size of the peer's open requests and of held updates.
    pub retained: usize,
    /// The peer's open requests.
    pub requests: usize,
    /// Our open calls, abandoned ones included.
    pub calls: usize,
    /// Sessions, terminals, elicitation ids and held updates.
    pub entries: usize,
}

impl<R: Role> Default for Connection<R> {
    fn default() -> Self {
        Self::new(R::Config::default())
    }
}

impl<R: Role> fmt::Debug for Connection<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Connection").field("usage", &self.usage()).finish_non_exhaustive()
    }
}

/// Moving bytes.
impl<R: Role> Connection<R> {
    /// A connection on which nothing has been said.
    pub fn new(config: R::Config) -> Self {
        let limits = *config.as_ref();
        Self {
            core: Core { rpc: Endpoint::new(limits), rules: R::new(config) },
            lines: Lines::new(limits.message),
            reader: Reader::default(),
            ending: None,
            told_closed: false,
        }
    }

    /// Whether to read more. It is false while too much input waits to be taken, and for good once
    /// the input has ended. Bytes given anyway are kept, without bound.
    pub fn wants_read(&self) -> bool {
        self.is_receiving() && !self.lines.has_backlog() && self.core.rpc.has_room()
    }

    /// Takes the next bytes of the peer's output, cut anywhere. A cancel among them marks its
    /// token at once, before any event is taken.
    pub fn receive(&mut self, bytes: &[u8]) {
        if self.is_receiving() {
            self.decode(false, |lines, intake| lines.feed(bytes, intake));
        }
    }

    /// Takes one whole message, from a transport that has frames of its own.
    pub fn receive_message(&mut self, message: &[u8]) {
        if self.is_receiving() {
            self.decode(false, |lines, intake| lines.feed_message(message, intake));
        }
    }

    /// The peer's output has ended. All that was read is delivered, a last line without its newline
    /// too; then our open calls fail, turns are marked cancelled, and [`Event::Closed`] comes.
    pub fn receive_end(&mut self) {
        self.receive_end_with(Closed::Remote);
    }

    /// As [`receive_end`](Self::receive_end), with the cause to report.
    pub fn receive_end_with(&mut self, cause: Closed) {
        if self.is_receiving() {
            self.ending = Some(cause);
            self.decode(false, |lines, intake| lines.resume(intake));
        }
    }

    /// The bytes to write next: messages, each ended by a newline and holding no other.
    pub fn outbound(&mut self) -> &[u8] {
        self.core.collect_dropped();
        self.core.rpc.output.outbox.unsent()
    }

    /// The first `count` bytes of [`outbound`](Self::outbound) have been written.
    pub fn advance(&mut self, count: usize) {
        let was_blocked = self.is_blocked();
        self.core.rpc.output.outbox.advance(count);
        if was_blocked && !self.is_blocked() {
            self.core.rpc.forced = 0;
            if self.has_event() {
                self.core.rpc.mailbox.wake();
            }
        }
        self.release_memory();
    }

    /// Writing has failed for good. Unsent output is thrown away, sends fail from now on, and the
    /// peer's requests are cancelled. Input is still taken, as it may say what went wrong.
    pub fn send_end(&mut self, cause: Closed) {
        self.core.rpc.output.ended.get_or_insert(cause);
        for id in self.core.rpc.served.ids() {
            self.core.rpc.withdraw(id);
        }
        self.advance(usize::MAX);
    }

    /// Ends the connection from our side. Our calls fail, the peer's open requests are cancelled
    /// and answered, and [`Event::Closed`] comes. What is in [`outbound`](Self::outbound) can
    /// still be written.
    pub fn close(&mut self) {
        self.close_with(Closed::Local);
    }

    pub(crate) fn close_with(&mut self, cause: Closed) {
        self.lines.clear();
        self.core.shut(self.ending.take().unwrap_or(cause));
    }

    /// Why the input has ended, once it has, even if events are still to be taken.
    pub fn closed(&self) -> Option<&Closed> {
        self.core.rpc.ended.as_ref().or(self.ending.as_ref())
    }

    /// Whether [`Event::Closed`] has been taken, every request answered and all output written.
    pub fn is_finished(&mut self) -> bool {
        self.outbound().is_empty() && self.told_closed && self.core.rpc.served.len() == 0
    }

    /// Registers the waker to wake when a [`Reply`] is dropped, on whichever thread that happens,
    /// and when [`advance`](Self::advance) frees events that were held back. It may be woken from
    /// inside a call on this connection.
    pub fn set_waker(&mut self, waker: &Waker) {
        let mut slot = lock(&self.core.rpc.mailbox.waker);
        if !slot.as_ref().is_some_and(|known| known.will_wake(waker)) {
            *slot = Some(waker.clone());
        }
    }

    /// Shows `tap` every frame in both directions, without its newline. Frames can hold secrets.
    pub fn set_tap(&mut self, tap: impl FnMut(Direction, &[u8]) + Send + 'static) {
        self.core.rpc.output.tap = Some(Box::new(tap));
    }

    /// Starts again as if nothing had been said, with the same tap.
    #[cfg(feature = "v2")]
    pub(crate) fn renew(&mut self, config: R::Config) {
        let tap = self.core.rpc.output.tap.take();
        *self = Self::new(config);
        self.core.rpc.output.tap = tap;
    }

    /// The limits in force.
    pub fn limits(&self) -> &Limits {
        &self.core.rpc.limits
    }

    /// What the connection holds now.
    pub fn usage(&self) -> Usage {
        let rpc = &self.core.rpc;
        Usage {
            unsent: rpc.output.outbox.unsent().len(),
            undecoded: self.lines.buffered(),
            undelivered: rpc.inbox.bytes(),
            retained: rpc.served.bytes + rpc.held_bytes,
            requests: rpc.served.len(),
            calls: rpc.calls.len(),
            entries: R::entries(&self.core.rules),
        }
    }

    #[inline]
    pub(crate) fn unsent(&self) -> usize {
        self.core.rpc.output.outbox.unsent().len()
    }

    /// Why nothing more can be sent, once that is so.
    pub(crate) fn send_ended(&self) -> Option<&Closed> {
        self.core.rpc.output.ended.as_ref()
    }

    fn is_receiving(&self) -> bool {
        self.closed().is_none()
    }

    #[inline]
    fn decode(&mut self, paced: bool, feed: impl FnOnce(&mut Lines, &mut Intake<'_, R>)) {
        let mut intake =
            Intake { core: &mut self.core, reader: &mut self.reader, paced, last: false };
        feed(&mut self.lines, &mut intake);
        if self.ending.is_some() && !self.lines.has_backlog() {
            self.lines.end(&mut Intake { last: true, ..intake });
        }
        if let Some(cause) = self.core.rpc.fatal.take() {
            self.ending = None;
            self.lines.clear();
            self.core.end_input(cause);
        } else if let Some(cause) = self.ending.take_if(|_| !self.lines.has_backlog()) {
            self.core.end_input(cause);
        }
        if !self.lines.has_backlog() {
            self.release_memory();
        }
    }

    /// Decodes what is waiting: all that there is room for or, if `paced`, up to the next event.
    /// Returns whether there was anything to decode.
    #[inline]
    pub(crate) fn decode_backlog(&mut self, paced: bool) -> bool {
        let due = self.lines.has_backlog() && self.core.takes_input();
        if due {
            self.decode(paced, |lines, intake| lines.resume(intake));
        }
        due
    }

    /// As [`receive`](Self::receive), for a driver that is about to take the events. A client then
    /// decodes each message just before it is taken, which keeps the caches and the allocator warm.
    pub(crate) fn receive_paced(&mut self, bytes: &[u8]) {
        if self.is_receiving() {
            self.decode(R::PACED, |lines, intake| lines.feed(bytes, intake));
        }
    }

    fn release_memory(&mut self) {
        let rpc = &mut self.core.rpc;
        let idle = rpc.calls.len() == 0 && rpc.served.len() == 0;
        let keep = if idle { KEEP_IDLE } else { KEEP_BUSY };
        self.lines.release_over(keep);
        self.reader.release_over(keep);
        rpc.output.outbox.release_over(keep);
        if rpc.inbox.bytes() == 0 {
            rpc.inbox.release_over(keep);
        }
    }
}
