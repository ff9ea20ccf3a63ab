//! Flow control: when an end sends, when it reads, and when it refuses.
//!
//! # The rule
//!
//! 1. An end is *blocked* while more than `Limits::output` is unsent. Its own requests and
//!    notifications then wait. So do the peer's new requests, since serving them makes more output;
//!    they are *held back*, and so are the events behind them. Answers and cancels still go out.
//! 2. Reading pauses while more than `Limits::input` of events waits to be taken. A blocked end
//!    allows four times that, so that it can take in what blocks its peer.
//! 3. A blocked end whose peer *may be stuck* reads on, up to `Limits::retained`. If its output does
//!    not move even then, it refuses the requests that it holds back, to get at what lies behind.
//! 4. A peer that does not read, and has more requests held back than any peer may have calls, is
//!    flooding. It is no longer read.
//! 5. Reading also pauses after a request that takes the peer's open ones past `Limits::retained`,
//!    and a request past `Limits::requests` is held back. Either lasts until one is answered.
//! 6. If the handlers *may need input* before they can answer, step 5 could last for ever. The end
//!    then reads on, up to four times `Limits::retained`, and refuses the requests that are over.
//!
//! Only time can tell a slow peer or handler from a stuck one. Under a driver, which has a clock, a
//! request is refused in steps 3 and 6 once nothing has moved for [`PATIENCE`]. The bare core has
//! none, and refuses as soon as waiting might not end.
//!
//! # Why two ends cannot wait for each other
//!
//! They would have to be both blocked and both not reading. An end whose application takes events
//! stops reading only behind a request that it holds back, or in step 5, which step 6 ends. A request
//! that is held back is a call of the other end, and an end with a call open follows step 3: it
//! keeps reading, which unblocks the first.
//!
//! An end can also hold a request that the other does not count as an open call:
//!
//! - The other has failed the call without its response, over a damaged line or on its transport's
//!   word. Such a call goes on counting, as a *lost call*.
//! - The request is *stray*: something else wrote it into the stream, such as a wrapper script or a
//!   child that shares the pipe. So an end that holds back only a few small requests does not rely
//!   on its peer, and follows step 3 itself.
//!
//! # Keeping little in flight
//!
//! A cancelled turn ends only after all that the agent had sent by then. So the drivers stay far below
//! the limits when they can: a stream of notifications waits at twice [`IN_FLIGHT`], and a client
//! reads no more while `IN_FLIGHT` waits for its application.

use super::{Endpoint, Inbound, Urgency};
use crate::{Error, Limit, Limits, Result};

/// What a kept message counts for beyond its length: about the size of its decoded form.
pub(crate) const OVERHEAD: usize = 256;

/// A driver writes once this much output has gathered, and then looks for a cancel.
pub(crate) const WRITE_BATCH: usize = 32 << 10;

/// How much of a stream a driver lets wait in any one place: enough to refill a pipe.
pub(crate) const IN_FLIGHT: usize = 64 << 10;

/// A driver also writes after this many requests and responses. A peer with many calls in flight
/// can then work on the first answers while we make the rest.
pub(crate) const EXCHANGES_PER_WRITE: usize = 16;

/// The seconds after which what has not moved is taken to be stuck.
pub(crate) const PATIENCE: u32 = 10;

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
    /// In step 5: the size that the open requests have to come back down to.
    pause_above: Option<usize>,
    /// Something is being served that may go on until it is cancelled.
    awaits_cancel: bool,
    /// `None` if there is no clock.
    stalled: Option<Stalled>,
}

/// For how many seconds this end has waited in vain.
#[derive(Debug, Default, Clone, Copy)]
struct Stalled {
    for_a_write: u32,
    for_an_answer: u32,
}

/// Sending.
impl<I: Inbound, S, E> Endpoint<I, S, E> {
    #[inline]
    pub(crate) fn is_blocked(&self) -> bool {
        self.output.unsent().len() > self.limits.output
    }

    /// Whether a sender that can wait should let the peer catch up first. With only one pipe's worth to
    /// get ahead by, it sleeps so often that Linux tends to put it on the reader's core.
    #[inline]
    pub(crate) fn has_enough_unsent(&self) -> bool {
        self.output.unsent().len() > 2 * IN_FLIGHT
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
        if let Some(stalled) = &mut self.flow.stalled {
            stalled.for_a_write = 0;
        }
        let unblocked = was_blocked && !self.is_blocked();
        if unblocked {
            self.flow.refused_while_blocked = 0;
        }
        unblocked
    }

    /// Has `Event::Writable` come, for a send that the layer above turned away.
    pub(crate) fn owe_writable(&mut self) {
        self.flow.owes_writable = true;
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
        self.has_room_for_events() && !self.pauses_for_an_answer()
    }

    /// Whether more than `window` waits for the application, and nothing depends on reading on.
    pub(crate) fn has_enough_waiting(&self, window: usize) -> bool {
        self.inbox.bytes() > window && !self.flow.read_ahead && !self.is_blocked()
    }

    pub(crate) fn set_read_ahead(&mut self, waiting: bool) {
        self.flow.read_ahead = waiting;
    }

    /// Whether reading ahead has come to its limit.
    pub(crate) fn cannot_read_further_ahead(&self) -> bool {
        self.flow.read_ahead && !self.has_room_for_events()
    }

    /// Whether a diagnostic about our own output may be queued. No budget of the peer's bounds those.
    pub(super) fn has_room_to_report(&self) -> bool {
        self.inbox.bytes() <= self.limits.input
    }

    #[inline]
    fn has_room_for_events(&self) -> bool {
        let (waiting, budget) = (self.inbox.bytes(), self.limits.input);
        let may_read_ahead = || waiting <= self.limits.retained;
        if !self.is_blocked() {
            return waiting <= budget || (self.flow.read_ahead && may_read_ahead());
        }
        let reads_on = self.flow.read_ahead || self.peer_may_be_stuck();
        !self.is_flooded()
            && (waiting <= budget.saturating_mul(4) || (reads_on && may_read_ahead()))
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
        match self.is_blocked() {
            true => !self.must_refuse(),
            false => self.holds_back_for_an_answer(),
        }
    }

    /// Step 3 of the rule. Refusals are output too, so their number is bounded.
    fn must_refuse(&self) -> bool {
        self.has_read_on_in_vain()
            && self.flow.stalled.is_none_or(|it| it.for_a_write >= PATIENCE)
            && self.flow.refused_while_blocked <= self.flood_size()
            && !self.is_flooded()
    }

    fn has_read_on_in_vain(&self) -> bool {
        self.is_blocked() && self.peer_may_be_stuck() && !self.has_room_for_events()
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
    #[inline]
    pub(crate) fn is_full(&self) -> bool {
        self.requests.active() >= self.limits.requests
    }

    /// Whether the peer's open requests leave room for another, of any size.
    pub(crate) fn has_room_to_admit(&self) -> bool {
        self.requests.bytes() <= self.limits.retained.saturating_mul(4)
    }

    /// Step 5: a request of `size` bytes has been admitted.
    pub(super) fn weigh_admitted(&mut self, size: usize) {
        let open = self.requests.bytes();
        if open > self.limits.retained {
            self.flow.pause_above = Some(self.limits.retained.max(open - size));
        }
    }

    /// A request has been closed. `was_served` says that the application had it.
    pub(super) fn weigh_closed(&mut self, was_served: bool) {
        self.flow.pause_above.take_if(|level| self.requests.bytes() <= *level);
        if let Some(stalled) = self.flow.stalled.as_mut().filter(|_| was_served) {
            stalled.for_an_answer = 0;
        }
    }

    /// Says whether something is being served that may go on until it is cancelled.
    pub(crate) fn set_awaits_cancel(&mut self, awaits: bool) {
        self.flow.awaits_cancel = awaits;
    }

    /// Steps 5 and 6, for the size of the open requests.
    #[inline]
    fn pauses_for_an_answer(&self) -> bool {
        self.flow.pause_above.is_some()
            && match self.flow.stalled {
                None => !self.handlers_may_need_input() && !self.flow.awaits_cancel,
                // Reading on costs only memory, so a second is long enough to wait.
                Some(stalled) if self.has_room_to_admit() => {
                    !self.handlers_may_need_input() && stalled.for_an_answer == 0
                }
                Some(stalled) => stalled.for_an_answer < PATIENCE,
            }
    }

    /// Steps 5 and 6, for their number.
    #[inline]
    fn holds_back_for_an_answer(&self) -> bool {
        self.is_full()
            && self.inbox.next_is_to_be_delivered()
            && self.flow.stalled.is_some_and(|it| it.for_an_answer < PATIENCE)
            && !self.handlers_may_need_input()
    }

    fn handlers_may_need_input(&self) -> bool {
        self.flow.read_ahead
            || self.calls.any_made_while_serving()
            || (self.is_blocked() && self.peer_may_be_stuck())
    }
}

/// What the layer above keeps.
impl<I: Inbound, S, E> Endpoint<I, S, E> {
    pub(crate) fn kept_bytes(&self) -> usize {
        self.flow.kept_bytes
    }

    /// Whether `size` more bytes may be kept. A lone message always may.
    pub(crate) fn may_retain(&self, size: usize) -> bool {
        self.flow.kept_bytes == 0 || self.flow.kept_bytes + size <= self.limits.retained
    }

    /// Counts a message that the layer above keeps, until it calls [`release`](Self::release).
    pub(crate) fn retain(&mut self, size: usize) {
        self.flow.kept_bytes += size;
    }

    pub(crate) fn release(&mut self, size: usize) {
        self.flow.kept_bytes -= size;
    }
}

/// Time.
impl<I: Inbound, S, E> Endpoint<I, S, E> {
    /// Says that a driver will tell of each second that passes while that is wanted.
    pub(crate) fn use_clock(&mut self) {
        self.flow.stalled.get_or_insert_default();
    }

    pub(crate) fn has_clock(&self) -> bool {
        self.flow.stalled.is_some()
    }

    /// Whether this end is in a wait that only time may end.
    #[inline]
    pub(crate) fn wants_clock(&self) -> bool {
        self.waits_for_a_write() || self.waits_for_an_answer()
    }

    pub(crate) fn pass_second(&mut self) {
        let (for_a_write, for_an_answer) = (self.waits_for_a_write(), self.waits_for_an_answer());
        if let Some(stalled) = &mut self.flow.stalled {
            stalled.for_a_write += u32::from(for_a_write);
            stalled.for_an_answer += u32::from(for_an_answer);
        }
    }

    #[inline]
    fn waits_for_a_write(&self) -> bool {
        self.has_read_on_in_vain() && self.flow.stalled.is_some_and(|it| it.for_a_write < PATIENCE)
    }

    #[inline]
    fn waits_for_an_answer(&self) -> bool {
        self.pauses_for_an_answer() || (!self.is_blocked() && self.holds_back_for_an_answer())
    }
}
