//! Sends that have to wait. One that is still waiting has sent nothing.

use std::collections::BTreeMap;
use std::mem;
use std::task::{Context, Poll, Waker};

use super::HandlerRole;
use super::active_handler::{HandlerId, Wait};
use super::shared::{DriverState, Shared};
use crate::jsonrpc::WRITE_BATCH;
use crate::{Error, Result};

/// What a send waits for.
#[derive(Clone, Copy)]
enum Until {
    /// The handshake is over, and output is not blocked.
    MaySend,
    /// The peer has caught up with a stream of notifications.
    CaughtUp,
    /// The connection gives `Event::Writable`.
    Writable,
}

/// The sends that wait.
pub(super) struct Senders {
    /// A line for each thing to wait for, by their places in it.
    lines: [BTreeMap<u64, Waker>; 3],
    last_place: u64,
    /// The amount of unsent output at which a sender yields.
    yield_at: usize,
}

impl Default for Senders {
    fn default() -> Self {
        Self { lines: Default::default(), last_place: 0, yield_at: WRITE_BATCH }
    }
}

/// One send, which leaves the line of those that wait when it is dropped.
pub(super) struct Sender<'a, R: HandlerRole> {
    shared: &'a Shared<R>,
    wait: Wait,
    place: Option<(Until, u64)>,
    /// Its first place, if it has waited for the handshake.
    early_place: Option<u64>,
    /// It may be one of a tight loop, and has not yet let others go first.
    gives_way: bool,
}

impl<'a, R: HandlerRole> Sender<'a, R> {
    #[inline]
    pub(super) fn new(shared: &'a Shared<R>, handler: HandlerId, gives_way: bool) -> Self {
        Self { shared, wait: Wait::new(handler), place: None, early_place: None, gives_way }
    }

    /// Tries `send` until it is neither blocked nor ahead of the handshake.
    #[inline]
    pub(super) fn poll<T>(
        &mut self,
        cx: &mut Context<'_>,
        send: impl FnOnce(&mut DriverState<R>) -> Result<T>,
    ) -> Poll<Result<T>> {
        let shared = self.shared;
        shared.change(|state| {
            if let Some(error) = &state.failure {
                return Poll::Ready(Err(error.clone()));
            }
            let gives_way = mem::take(&mut self.gives_way);
            let until = if !state.may_send() {
                Until::MaySend
            } else if (gives_way || self.is_in_line(state)) && state.is_ahead_of_peer() {
                Until::CaughtUp
            } else if gives_way && state.has_had_its_share() {
                state.to_wake.push(cx.waker().clone());
                return Poll::Pending;
            } else {
                match send(state) {
                    Err(Error::Blocked) => Until::Writable,
                    sent => return Poll::Ready(sent),
                }
            };
            self.wait_until(until, state, cx)?;
            Poll::Pending
        })
    }

    /// Whether it waits for the peer to catch up, and has not been woken for that. Once it has it
    /// goes, however many others have gone first, so that no wake is wasted.
    #[inline]
    fn is_in_line(&self, state: &DriverState<R>) -> bool {
        let line = &state.senders.lines[Until::CaughtUp as usize];
        self.place.is_some_and(|(_, place)| line.contains_key(&place))
    }

    fn wait_until(
        &mut self,
        until: Until,
        state: &mut DriverState<R>,
        cx: &Context<'_>,
    ) -> Result<()> {
        self.shared.active.note_wait(&mut self.wait, cx)?;
        let kept = self
            .place
            .filter(|(until, place)| state.senders.lines[*until as usize].remove(place).is_some());
        let place = kept.map_or_else(|| state.next_place(), |(_, place)| place);
        self.place = Some((until, place));
        state.senders.lines[until as usize].insert(place, cx.waker().clone());
        if state.awaits_handshake() {
            state.early_prompts.other_sends.insert(*self.early_place.get_or_insert(place));
        }
        Ok(())
    }
}

impl<R: HandlerRole> Drop for Sender<'_, R> {
    #[inline]
    fn drop(&mut self) {
        if let Some((until, place)) = self.place {
            self.shared.with(|state| state.senders.lines[until as usize].remove(&place));
        }
        if let Some(place) = self.early_place {
            self.shared.change(|state| {
                state.early_prompts.other_sends.remove(&place);
                state.send_due_prompts();
            });
        }
    }
}

impl<R: HandlerRole> DriverState<R> {
    /// The next place in the line of sends that wait.
    pub(super) fn next_place(&mut self) -> u64 {
        self.senders.last_place += 1;
        self.senders.last_place
    }

    /// Bytes have moved.
    pub(super) fn moved(&mut self) {
        self.senders.yield_at = self.connection.unsent() + WRITE_BATCH;
        if self.may_send() {
            self.wake_line(Until::MaySend);
            if !self.is_ahead_of_peer() {
                self.wake_line(Until::CaughtUp);
            }
        }
    }

    /// The connection has given `Event::Writable`.
    pub(super) fn writable(&mut self) {
        self.wake_line(Until::Writable);
    }

    pub(super) fn wake_senders(&mut self) {
        for until in [Until::MaySend, Until::CaughtUp, Until::Writable] {
            self.wake_line(until);
        }
    }

    /// Whether a send would go or fail now, rather than wait.
    #[inline]
    fn may_send(&self) -> bool {
        let connection = &self.connection;
        (connection.is_initialized() && !connection.is_blocked())
            || connection.send_ended().is_some()
            || (connection.closed().is_some() && !connection.is_blocked())
    }

    #[inline]
    fn is_ahead_of_peer(&self) -> bool {
        self.connection.has_enough_unsent() && self.connection.send_ended().is_none()
    }

    /// Whether the sender should yield. Its next share starts here.
    #[inline]
    fn has_had_its_share(&mut self) -> bool {
        let unsent = self.connection.unsent();
        let spent = unsent >= self.senders.yield_at;
        if spent {
            self.senders.yield_at = unsent + WRITE_BATCH;
        }
        spent
    }

    #[inline]
    fn wake_line(&mut self, until: Until) {
        let line = &mut self.senders.lines[until as usize];
        if !line.is_empty() {
            self.to_wake.extend(mem::take(line).into_values());
        }
    }
}
