//! Flow control: when an end sends, when it reads, and when it refuses.
//!
//! # The rule
//!
//! 1. An end is *blocked* while more than `Limits::output` is unsent. Its own requests and
//!    notifications then wait. So do the peer's new requests, since serving them makes more output;
//!    they are *held back*, and so are the events behind them. Answers and cancels still go out.
//! 2. Reading pauses while more than `Limits::input` of events waits to be taken. A blocked end
//!    allows four times that, so that it can take in what blocks its peer.
//! 3. A blocked end whose peer *may be stuck* reads on, up to `Limits::retained`. There it refuses
//!    the requests that it holds back, to get at what lies behind them.
//! 4. A peer that does not read, and has more requests held back than any peer may have calls, is
//!    flooding. It is no longer read.
//!
//! # Why two ends cannot wait for each other
//!
//! They would have to be both blocked and both not reading. An end whose application takes events
//! stops reading only behind a request that it holds back. That request is a call of the other end,
//! and an end with a call open follows step 3: it keeps reading, which unblocks the first.
//!
//! An end can also hold a request that the other does not count as an open call:
//!
//! - The other has failed the call without its response, over a damaged line or on its transport's
//!   word. Such a call goes on counting, as a *lost call*.
//! - The request is *stray*: something else wrote it into the stream, such as a wrapper script or a
//!   child that shares the pipe. So an end that holds back only a few small requests does not rely
//!   on its peer, and follows step 3 itself.

use super::{Endpoint, Inbound, Urgency};
use crate::{Error, Limit, Limits, Result};

/// What a kept message counts for beyond its length: about the size of its decoded form.
pub(crate) const OVERHEAD: usize = 256;

/// A driver writes once this much output has gathered, and then looks for a cancel.
pub(crate) const WRITE_BATCH: usize = 32 << 10;

/// A driver also writes after this many requests and responses. A peer with many calls in flight
/// can then work on the first answers while we make the rest.
pub(crate) const EXCHANGES_PER_WRITE: usize = 16;

/// Up to this many held-back requests, of this size together, may all be stray.
const STRAY_REQUESTS: usize = 64;
const STRAY_BYTES: usize = 1 << 20;

#[derive(Debug, Default)]
pub(super) struct Flow {
    /// A send was turned away, and its caller waits for `Event::Writable`.
    owes_writable: bool,
    /// Somebody who cannot take events is waiting on the peer.
    read_ahead: bool,
    /// The size of the messages that the layer above is keeping.
    kept_bytes: usize,
    /// Calls that failed here while the peer may still be holding them.
    lost_calls: usize,
    /// How many requests step 3 has refused since output was last not blocked.
    refused_while_blocked: usize,
}

/// Sending.
impl<I: Inbound, S, E> Endpoint<I, S, E> {
    #[inline]
    pub(crate) fn is_blocked(&self) -> bool {
        self.output.unsent().len() > self.limits.output
    }

    /// Fails if a request or notification has to wait.
    #[inline]
    pub(super) fn check_room_to_send(&mut self, urgency: Urgency) -> Result<()> {
        if self.is_blocked() && urgency == Urgency::Waits && self.output.end().is_none() {
            self.flow.owes_writable = true;
            return Err(Error::Blocked);
        }
        Ok(())
    }

    /// Fails if too many calls are open. An abandoned one makes way, as some peers never answer.
    pub(super) fn check_room_to_call(&self, urgency: Urgency) -> Result<()> {
        let full = self.calls.len() >= self.limits.calls && self.calls.oldest_abandoned().is_none();
        if full && urgency != Urgency::Frees { Err(Limit::Calls.into()) } else { Ok(()) }
    }

    /// Whether to answer a line that has no id. Nobody waits for that, so it never adds to a backlog.
    pub(super) fn has_room_to_complain(&self) -> bool {
        self.output.unsent().len() <= self.limits.output / 16
    }

    /// `count` bytes have been written. Returns whether that ended a block.
    pub(crate) fn advance(&mut self, count: usize) -> bool {
        let was_blocked = self.is_blocked();
        self.output.advance(count);
        let unblocked = was_blocked && !self.is_blocked();
        if unblocked {
            self.flow.refused_while_blocked = 0;
        }
        unblocked
    }

    pub(super) fn owes_writable(&self) -> bool {
        self.flow.owes_writable && !self.is_blocked()
    }

    /// Returns whether `Event::Writable` is due, which it then no longer is.
    pub(super) fn take_writable(&mut self) -> bool {
        self.owes_writable() && std::mem::take(&mut self.flow.owes_writable)
    }
}

/// Reading.
impl<I: Inbound, S, E> Endpoint<I, S, E> {
    /// Whether another message may be decoded.
    #[inline]
    pub(crate) fn has_room_to_read(&self) -> bool {
        let (waiting, budget) = (self.inbox.bytes(), self.limits.input);
        if !self.is_blocked() {
            return waiting <= budget || (self.flow.read_ahead && self.has_room_to_read_ahead());
        }
        let reads_on = self.flow.read_ahead || self.peer_may_be_stuck();
        !self.is_flooded()
            && (waiting <= budget.saturating_mul(4) || (reads_on && self.has_room_to_read_ahead()))
    }

    pub(crate) fn set_read_ahead(&mut self, waiting: bool) {
        self.flow.read_ahead = waiting;
    }

    /// Whether reading ahead has come to its limit.
    pub(crate) fn cannot_read_further_ahead(&self) -> bool {
        self.flow.read_ahead && !self.has_room_to_read()
    }

    /// Whether a diagnostic about our own output may be queued. No budget of the peer's bounds those.
    pub(super) fn has_room_to_report(&self) -> bool {
        self.inbox.bytes() <= self.limits.input
    }

    fn has_room_to_read_ahead(&self) -> bool {
        let requests = self.requests.bytes().max(self.inbox.request_bytes());
        requests + self.flow.kept_bytes + self.inbox.event_bytes() <= self.limits.retained
    }

    fn peer_may_be_stuck(&self) -> bool {
        let may_all_be_stray = (1..=STRAY_REQUESTS).contains(&self.inbox.request_count())
            && self.inbox.request_bytes() <= STRAY_BYTES;
        self.calls.len() + self.flow.lost_calls > 0 || may_all_be_stray
    }

    /// This many calls are about to fail, though the peer may still be holding them.
    pub(crate) fn lose_calls(&mut self, count: usize) {
        self.flow.lost_calls += count;
    }

    /// A response has come for no open call, so the peer holds one lost call fewer.
    pub(super) fn find_lost_call(&mut self) {
        self.flow.lost_calls = self.flow.lost_calls.saturating_sub(1);
    }

    fn is_flooded(&self) -> bool {
        self.inbox.request_count() > self.flood_size()
    }

    /// A peer cannot know that our limit on requests is low, so a low one does not count here.
    fn flood_size(&self) -> usize {
        self.limits.requests.max(Limits::default().calls)
    }
}

/// Serving.
impl<I: Inbound, S, E> Endpoint<I, S, E> {
    /// Whether the request at the head of the inbox has to stay there.
    #[inline]
    pub(super) fn holds_requests_back(&self) -> bool {
        self.is_blocked() && !self.must_refuse()
    }

    /// Step 3 of the rule. Refusals are output too, so their number is bounded.
    fn must_refuse(&self) -> bool {
        self.peer_may_be_stuck()
            && self.flow.refused_while_blocked <= self.flood_size()
            && !self.is_flooded()
            && !self.has_room_to_read()
    }

    /// Counts a request that is turned down, whose id takes `id_length` bytes in the answer.
    pub(super) fn count_refusal(&mut self, id_length: usize) {
        if self.is_blocked() {
            self.flow.refused_while_blocked += 1 + id_length / OVERHEAD;
        }
    }

    /// The limit over which the next request from the inbox is refused, if any.
    pub(super) fn overload(&self) -> Option<Limit> {
        if self.is_blocked() {
            return Some(Limit::Retained);
        }
        self.is_full().then_some(Limit::Requests)
    }

    /// Whether as many requests are being served as may be.
    pub(crate) fn is_full(&self) -> bool {
        self.requests.active() >= self.limits.requests
    }

    /// The size of the peer's open requests and of the messages that the layer above keeps.
    pub(super) fn retained(&self) -> usize {
        self.requests.bytes() + self.flow.kept_bytes
    }

    /// Whether `size` more bytes may be kept. A lone message always may.
    pub(crate) fn may_retain(&self, size: usize) -> bool {
        self.retained() == 0 || self.retained() + size <= self.limits.retained
    }

    /// Counts a message that the layer above keeps, until it calls [`release`](Self::release).
    pub(crate) fn retain(&mut self, size: usize) {
        self.flow.kept_bytes += size;
    }

    pub(crate) fn release(&mut self, size: usize) {
        self.flow.kept_bytes -= size;
    }
}
