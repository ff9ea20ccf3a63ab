//! Waiting on the peer, for a thread that takes no events meanwhile.
//!
//! If another thread takes them, it sets the pace and this one simply waits. If none does, what is
//! awaited may lie behind events that nobody will take. This one then reads ahead, and fails rather
//! than wait for ever.

use std::thread;
use std::time::{Duration, Instant};

use super::shared::{Driver, SharedDriver};
use crate::jsonrpc::PATIENCE;
use crate::rpc::{CallId, Role};
use crate::{Error, Limit, Result};

const SECOND: Duration = Duration::from_secs(1);

/// The seconds that a thread gets to start taking events.
const TIME_TO_START: u32 = 2;

impl<R: Role> SharedDriver<R> {
    /// Does I/O until `attempt` succeeds, which is a send or the end of `call`.
    #[inline]
    pub(super) fn wait_on_peer<T>(
        &self,
        (deadline, call): (Option<Instant>, Option<CallId>),
        mut attempt: impl FnMut(&mut Driver<R>) -> Option<T>,
    ) -> Result<T> {
        let in_doubt = |state: &Driver<R>| {
            !state.core.wants_more_input() || (call.is_some() && state.core.keeps_agent_waiting())
        };
        let done_or_in_doubt = |state: &mut Driver<R>| match attempt(state) {
            None => in_doubt(state).then_some(None),
            done => Some(done),
        };
        match self.wait(deadline, done_or_in_doubt)? {
            Some(value) => Ok(value),
            None => self.wait_and_watch((deadline, call), &mut attempt),
        }
    }

    /// Waits a second at a time, and sees whether anybody takes events.
    #[cold]
    fn wait_and_watch<T>(
        &self,
        (deadline, call): (Option<Instant>, Option<CallId>),
        attempt: &mut dyn FnMut(&mut Driver<R>) -> Option<T>,
    ) -> Result<T> {
        let mut reading = ReadingAhead { shared: self, is_on: false };
        let (mut untaken, mut unanswered) = (0, 0);
        loop {
            let (is_alone, taken) =
                self.with(|state| (self.has_no_other_taker(state), state.taken_bytes));
            reading.switch(is_alone || untaken > 0);
            let until = Instant::now() + SECOND;
            match self.wait(Some(deadline.map_or(until, |it| it.min(until))), &mut *attempt) {
                Err(Error::Timeout) if deadline.is_none_or(|it| it > until) => {}
                outcome => return outcome,
            }

            let state = self.lock();
            let (core, is_alone) = (&state.core, self.has_no_other_taker(&state));
            untaken = if state.taken_bytes == taken { untaken + 1 } else { 0 };
            // A thread that took events once may have stopped for good, unless it owes an answer.
            let is_left = is_alone || (untaken > 0 && !self.pumped && !core.is_being_answered());
            unanswered = if is_left && core.keeps_agent_waiting() { unanswered + 1 } else { 0 };
            // A turn cannot end without its answers. Another call may just be slow.
            let patience = |is_sure| if is_sure { TIME_TO_START } else { PATIENCE };
            if call.is_some_and(|call| unanswered >= patience(is_alone && core.is_prompt(call))) {
                return Err(Error::Unattended);
            } else if core.cannot_read_further_ahead() && untaken >= patience(is_alone) {
                return Err(Limit::Retained.into());
            }
        }
    }

    fn has_no_other_taker(&self, state: &Driver<R>) -> bool {
        state.taker.map_or(!self.pumped, |taker| taker == thread::current().id())
    }
}

/// One thread's wish that the connection read ahead.
struct ReadingAhead<'a, R: Role> {
    shared: &'a SharedDriver<R>,
    is_on: bool,
}

impl<R: Role> ReadingAhead<'_, R> {
    fn switch(&mut self, on: bool) {
        if on != self.is_on {
            self.shared.with(|state| {
                state.reading_ahead =
                    state.reading_ahead + usize::from(on) - usize::from(self.is_on);
                state.core.set_read_ahead(state.reading_ahead > 0);
            });
            self.is_on = on;
        }
    }
}

impl<R: Role> Drop for ReadingAhead<'_, R> {
    fn drop(&mut self) {
        self.switch(false);
    }
}
