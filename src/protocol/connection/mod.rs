//! The state machine that every driver drives: its settings, and the bytes that go in and out.
//!
//! The other files here have the rest of its methods. Those that are `pub(crate)` are for this
//! crate's own drivers, which never see a field.

mod ending;
mod events;
mod frames;
mod input;
mod large;
mod sending;
mod sessions;

use std::fmt;
use std::task::Waker;

use self::large::Aside;
use super::end::End;
use super::{Config, Role};
use crate::jsonrpc::{Direction, IN_FLIGHT, Usage};
use crate::schema::ProtocolVersion;
use crate::wire::Lines;
use crate::wire::json::Reader;
use crate::{Closed, Limits};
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
    end: End<R>,
    lines: Lines,
    reader: Reader,
    aside: Aside,
    /// The input has ended, behind whatever is still in `lines`.
    pending_end: Option<Closed>,
    /// A client under a driver reads no more while this much waits to be taken.
    window: usize,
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

/// Setting up, and looking.
impl<R: Role> Connection<R> {
    /// A connection on which nothing has been said.
    pub fn new(config: R::Config) -> Self {
        Self::with_config(config.into())
    }

    fn with_config(config: Config) -> Self {
        let lines = Lines::new(config.limits.message);
        Self {
            end: End::new(config),
            lines,
            reader: Reader::default(),
            aside: Aside::Off,
            pending_end: None,
            window: IN_FLIGHT,
        }
    }

    /// Registers the waker to wake when a [`Reply`] is dropped, on whichever thread that happens,
    /// and when [`advance`](Self::advance) frees events that were held back. It may be woken from
    /// inside a call on this connection.
    pub fn set_waker(&mut self, waker: &Waker) {
        self.end.rpc.set_waker(waker);
    }

    /// Shows `tap` every frame in both directions, without its newline. Frames can hold secrets.
    pub fn set_tap(&mut self, tap: impl FnMut(Direction, &[u8]) + Send + 'static) {
        self.end.rpc.replace_tap(Some(Box::new(tap)));
    }

    /// The limits in force.
    pub fn limits(&self) -> &Limits {
        &self.end.state.config.limits
    }

    /// What the connection holds now.
    pub fn usage(&self) -> Usage {
        Usage {
            undecoded: self.lines.buffered(),
            entries: self.end.entries(),
            ..self.end.rpc.usage()
        }
    }

    pub(crate) fn config(&self) -> Config {
        self.end.state.config
    }

    /// Changes the settings from here on.
    pub(crate) fn set_config(&mut self, config: Config) {
        self.end.state.config = config;
        self.end.rpc.set_limits(config.limits);
        self.lines.set_limit(config.limits.message);
    }

    /// Starts again as if nothing had been said, with the same settings and tap.
    pub(crate) fn renew(&mut self) {
        let tap = self.end.rpc.replace_tap(None);
        *self = Self::with_config(self.config());
        self.end.rpc.replace_tap(tap);
    }

    /// Says that another connection would serve a client that asked for `version`.
    pub(crate) fn serve_beside(&mut self, version: ProtocolVersion) {
        self.end.state.handshake.set_lowest_version(version);
    }

    #[inline]
    pub(crate) fn is_initialized(&self) -> bool {
        self.end.state.is_initialized()
    }

    /// Whether a request of the peer's is open, which a cancel could be about.
    #[inline]
    pub(crate) fn is_serving(&self) -> bool {
        self.end.rpc.usage().requests > 0
    }
}

/// Writing.
impl<R: Role> Connection<R> {
    /// The bytes to write next: messages, each ended by a newline and holding no other.
    pub fn outbound(&mut self) -> &[u8] {
        self.outbound_frames().as_bytes()
    }

    /// The first `count` bytes of [`outbound`](Self::outbound) have been written.
    pub fn advance(&mut self, count: usize) {
        if self.end.rpc.advance(count) && self.has_event() {
            self.end.rpc.wake();
        }
        self.release_memory();
    }

    #[inline]
    pub(crate) fn unsent(&self) -> usize {
        self.end.rpc.usage().unsent
    }

    /// Whether a sender that can wait should let the peer catch up first.
    #[inline]
    pub(crate) fn has_enough_unsent(&self) -> bool {
        self.end.rpc.has_enough_unsent()
    }

    fn release_memory(&mut self) {
        let Usage { calls, requests, .. } = self.end.rpc.usage();
        let keep = if calls + requests == 0 { KEEP_IDLE } else { KEEP_BUSY };
        self.lines.release_over(keep);
        self.reader.release_over(keep);
        self.end.rpc.release_over(keep);
    }
}
