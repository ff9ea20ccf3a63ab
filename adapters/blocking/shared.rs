//! A connection and its transport, shared by the threads that use them.
//!
//! Whichever thread has to wait does the I/O meanwhile. A thread that has changed anything wakes
//! the others that wait, or else arms the helper, so somebody is always watching the transport.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard};
use std::task::{Context, Waker};
use std::thread::{self, ThreadId};
use std::time::Instant;

use super::helper::{Helper, Unstarted, background_io};
use super::park::Parker;
use crate::jsonrpc::{EXCHANGES_PER_WRITE, Take, Taken, WRITE_BATCH};
use crate::rpc::{self, CallId, Event, Role};
use crate::transport::{Transport, TransportDriver};
use crate::{Closed, Error, Result, lock};

pub(super) struct SharedDriver<R: Role> {
    state: Mutex<Driver<R>>,
    pub helper: Helper,
    /// The helper does the I/O all the time, and must hear of every change.
    pub pumped: bool,
}

pub(super) struct Driver<R: Role> {
    pub core: rpc::Connection<R>,
    /// Gone once it is closed.
    driver: Option<TransportDriver<Box<dyn Transport + Send>>>,
    pub stage: Lifetime,
    /// The calls that a thread is waiting for, and their results if another thread came by them.
    pub awaited: BTreeMap<CallId, Option<Result<R::Response>>>,
    /// How many threads wait for something that lies behind events which nobody takes.
    pub reading_ahead: usize,
    /// The thread that last came for events.
    pub taker: Option<ThreadId>,
    /// The size of all the events that have been taken. It wraps around.
    pub taken_bytes: usize,
    /// [`Event::Closed`] has been taken.
    pub ended: bool,
    waiters: Vec<Waker>,
    spare_parkers: Vec<Parker>,
    /// What the last write left unsent.
    stuck: usize,
    /// Events taken since then.
    taken: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Lifetime {
    Open,
    /// When the input has ended, answer and write what is owed, then close the transport.
    Finishing,
    Closing,
}

impl<R: Role> SharedDriver<R> {
    pub(super) fn new(
        mut core: rpc::Connection<R>,
        transport: Box<dyn Transport + Send>,
        pumped: bool,
    ) -> (Arc<Self>, Unstarted) {
        core.use_clock();
        if pumped {
            core.set_large_lines_aside();
        }
        let state = Mutex::new(Driver {
            core,
            driver: Some(TransportDriver::new(transport)),
            stage: if pumped { Lifetime::Finishing } else { Lifetime::Open },
            awaited: BTreeMap::new(),
            reading_ahead: 0,
            taker: None,
            taken_bytes: 0,
            ended: false,
            waiters: Vec::new(),
            spare_parkers: Vec::new(),
            stuck: 0,
            taken: 0,
        });
        let (helper, thread) = Helper::new();
        (Arc::new(Self { state, helper, pumped }), thread)
    }

    pub(super) fn lock(&self) -> MutexGuard<'_, Driver<R>> {
        lock(&self.state)
    }

    /// Runs `work`, and sees to it that what it sent goes out.
    #[inline]
    pub(super) fn with<T>(&self, work: impl FnOnce(&mut Driver<R>) -> T) -> T {
        let mut state = self.lock();
        let value = work(&mut state);
        self.leave(&mut state);
        value
    }

    /// Does I/O until `attempt` succeeds, or fails with [`Error::Timeout`] at the deadline.
    #[inline]
    pub(super) fn wait<T>(
        &self,
        deadline: Option<Instant>,
        mut attempt: impl FnMut(&mut Driver<R>) -> Option<T>,
    ) -> Result<T> {
        let mut state = self.lock();
        let mut value = attempt(&mut state);
        if value.is_none() {
            state = self.drive(state, deadline, &mut |state| {
                value = attempt(state);
                value.is_some()
            });
        }
        self.leave(&mut state);
        value.ok_or(Error::Timeout)
    }

    fn drive<'a>(
        &'a self,
        mut state: MutexGuard<'a, Driver<R>>,
        deadline: Option<Instant>,
        attempt: &mut dyn FnMut(&mut Driver<R>) -> bool,
    ) -> MutexGuard<'a, Driver<R>> {
        let mut parker = state.spare_parkers.pop().unwrap_or_else(Parker::new);
        let mut late = false;
        loop {
            if state.stuck > 0 {
                parker.poll_now();
            }
            let moved = self.visit(&mut state, &mut parker, true);
            if attempt(&mut state) || late {
                state.spare_parkers.push(parker);
                return state;
            }
            // One more round follows the deadline, so that a zero timeout still looks for input.
            late = deadline.is_some_and(|deadline| Instant::now() >= deadline);
            // An attempt can itself make output, by refusing a request.
            let again = moved || state.core.outbound().len() > state.stuck;
            if again && !late {
                drop(state);
                state = self.lock();
                continue;
            }
            state.waiters.push(parker.waker().clone());
            drop(state);
            parker.park(deadline);
            state = self.lock();
            state.waiters.retain(|waiter| !waiter.will_wake(parker.waker()));
        }
    }

    fn visit(&self, state: &mut Driver<R>, parker: &mut Parker, read: bool) -> bool {
        self.helper.note_visit();
        state.taken = 0;
        let moved = parker.enter(|cx| state.exchange(cx, read));
        if moved && self.pumped {
            self.helper.summon();
        }
        moved
    }

    /// Writes for a caller that is not about to wait. One that only sends must also look for input,
    /// or it would never see a cancel.
    fn write_early(&self, state: &mut Driver<R>, read: bool) {
        let mut parker = state.spare_parkers.pop().unwrap_or_else(Parker::new);
        if read {
            parker.poll_now();
        }
        self.visit(state, &mut parker, read);
        state.spare_parkers.push(parker);
    }

    #[inline]
    fn leave(&self, state: &mut Driver<R>) {
        let gathered = state.core.outbound().len().saturating_sub(state.stuck);
        if !self.pumped
            && (gathered >= WRITE_BATCH || (gathered > 0 && state.taken >= EXCHANGES_PER_WRITE))
        {
            self.write_early(state, gathered >= WRITE_BATCH);
        }
        if self.pumped {
            state.wake_waiters();
            self.helper.summon();
        } else if !state.waiters.is_empty() {
            state.wake_waiters();
        } else if !self.helper.is_armed() && state.needs_attending() {
            self.helper.arm();
        }
    }
}

impl<R: Role> Driver<R> {
    /// Writes, reads once, and takes the next step of ending. Returns whether anything changed.
    pub(super) fn exchange(&mut self, cx: &mut Context<'_>, read: bool) -> bool {
        let Self { core, driver: Some(driver), .. } = self else { return false };
        let mut moved = false;
        if self.stage != Lifetime::Closing {
            core.set_waker(cx.waker());
            moved = driver.poll_send(cx, core);
            self.stuck = core.outbound().len();
            moved |= read && driver.poll_receive(cx, core);
            moved |= driver.poll_clock(cx, core, false);
            if self.stage == Lifetime::Finishing
                && core.closed().is_some()
                && !core.has_undecoded_lines()
                && !core.is_serving()
                && core.outbound().is_empty()
                && driver.is_flushed()
            {
                core.close();
                if let Some(time) = core.time_owed_to_peer() {
                    driver.transport.allow_time_to_exit(time);
                }
                self.stage = Lifetime::Closing;
            }
        }
        if self.stage == Lifetime::Closing && driver.transport.poll_close(cx).is_ready() {
            self.driver = None;
            moved = true;
        }
        if moved {
            self.wake_waiters();
        }
        moved
    }

    /// The helper's round, for a caller that is away.
    pub(super) fn attend(&mut self, cx: &mut Context<'_>) {
        if let (Some(driver), [], Lifetime::Open) = (&mut self.driver, &*self.waiters, self.stage) {
            self.core.set_waker(cx.waker());
            background_io(driver, cx, &mut self.core);
            self.stuck = self.core.outbound().len();
        }
    }

    /// The next event, passing the responses that threads wait for on to them. Stops at that of
    /// the call `until`.
    #[inline]
    pub(super) fn take_event(&mut self, until: Option<CallId>) -> Option<Box<Event<R>>> {
        loop {
            let Taken { event, size, .. } = self.core.take_event(Take::All)?;
            self.taken_bytes = self.taken_bytes.wrapping_add(size.max(1));
            if !matches!(&*event, Event::Response(id, _) if self.awaited.contains_key(id)) {
                self.taken = self.taken.saturating_add(1);
                self.ended |= matches!(*event, Event::Closed(_));
                return Some(event);
            }
            if let Event::Response(id, result) = *event {
                self.awaited.insert(id, Some(result));
                self.wake_waiters();
                if until == Some(id) {
                    return None;
                }
            }
        }
    }

    /// Notes that this thread takes events.
    pub(super) fn note_taker(&mut self) {
        self.taker = Some(thread::current().id());
    }

    pub(super) fn is_stopped(&self) -> bool {
        self.driver.is_none()
    }

    /// Ends the connection without another byte, and hands over the transport to be dropped.
    pub(super) fn cut_off(&mut self) -> Option<impl Sized + use<R>> {
        self.core.close();
        self.core.send_end(Closed::Local);
        self.driver.take()
    }

    fn needs_attending(&self) -> bool {
        self.core.unsent() > 0
            || self.core.is_serving()
            || self.driver.as_ref().is_some_and(|driver| !driver.is_flushed())
    }

    fn wake_waiters(&mut self) {
        self.waiters.drain(..).for_each(Waker::wake);
    }
}
