//! Telling whether a wait on the peer is a handler's own.
//!
//! A notification handler's wait must not queue behind later notifications, which wait for that
//! handler. The same goes for the waits of request handlers, whose answers the peer may need before
//! it gives the one that the notification handler is waiting for.
//!
//! A wait is a handler's if it uses the handle that the handler was given, on whichever thread. A
//! handler may also await any other handle. So the dispatcher *traces* each wait that is polled at
//! the same time as a handler: it wakes that wait's waker, and sees whether the wake arrives at the
//! handler. A traced wait counts as the handler's only while the handler is being polled.

use std::mem;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Release};
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, Mutex};
use std::task::{Context, Wake, Waker};

use super::signal::{Signal, TaskWaker};
use crate::{Limit, Result, lock};

/// Names a notification's handler. They count up from 1.
pub(super) type HandlerId = u64;

pub(super) const NO_HANDLER: HandlerId = 0;
/// Stands for the handler of any request.
pub(super) const REQUEST_HANDLER: HandlerId = u64::MAX;

/// What a connection's handles know of the handlers that are running.
pub(super) struct ActiveHandler {
    /// The notification handler that has started and not finished.
    running: AtomicU64,
    /// The handler that is being polled at this moment.
    polled: AtomicU64,
    /// The latest notification handler that has waited on the peer.
    waited: AtomicU64,
    /// No more can be read ahead for that handler's sake.
    starved: AtomicBool,
    /// The waits that have asked to be traced since a handler was last polled.
    untraced: Mutex<Untraced>,
    has_untraced: AtomicBool,
    signal: Arc<Signal>,
}

/// The wakers of some waits, each with the place for the handler that it leads to.
pub(super) type Untraced = Vec<(Arc<AtomicU64>, Waker)>;

/// One wait on the peer: for a call's result, for room to send, or for a stream's next event.
pub(super) struct Wait {
    /// The handler that was given the handle which it uses.
    given_to: HandlerId,
    /// The handler that it has been traced to.
    traced_to: Option<Arc<AtomicU64>>,
}

impl Wait {
    #[inline]
    pub(super) fn new(given_to: HandlerId) -> Self {
        Self { given_to, traced_to: None }
    }
}

/// The dispatcher's side.
impl ActiveHandler {
    pub(super) fn new(signal: Arc<Signal>) -> Self {
        let (running, polled, waited, starved, untraced, has_untraced) = Default::default();
        Self { running, polled, waited, starved, untraced, has_untraced, signal }
    }

    #[inline]
    pub(super) fn set_running(&self, handler: HandlerId) {
        self.running.store(handler, Release);
    }

    pub(super) fn set_starved(&self, starved: bool) {
        self.starved.store(starved, Release);
    }

    #[inline]
    pub(super) fn has_waited(&self, handler: HandlerId) -> bool {
        self.waited.load(Acquire) == handler
    }

    /// Runs `poll`, which must not unwind, as the handler that `waker` wakes.
    #[inline]
    pub(super) fn poll_as<T>(
        &self,
        handler: HandlerId,
        waker: &TaskWaker,
        poll: impl FnOnce() -> T,
    ) -> T {
        self.polled.store(handler, Release);
        let polled = poll();
        self.polled.store(NO_HANDLER, Release);
        if self.has_untraced.load(Acquire) || waker.has_untraced.load(Acquire) {
            self.trace(handler, waker);
        }
        polled
    }

    #[cold]
    fn trace(&self, handler: HandlerId, handler_waker: &TaskWaker) {
        self.has_untraced.store(false, Release);
        let mut untraced = mem::take(&mut *lock(&handler_waker.untraced));
        untraced.append(&mut lock(&self.untraced));
        let mut any_arrived = false;
        while let Some((traced_to, waker)) = untraced.pop() {
            let is_dropped = Arc::strong_count(&traced_to) == 1;
            if is_dropped || traced_to.load(Acquire) == handler {
                continue;
            } else if handler_waker.is_woken_by(waker) {
                traced_to.store(handler, Release);
                any_arrived = true;
            } else if any_arrived {
                // `FuturesUnordered` passes on one wake for each poll, so the rest would all fail.
                // The handler has been woken, and they are tried after its next poll.
                break;
            }
        }
        handler_waker.has_untraced.store(!untraced.is_empty(), Release);
        *lock(&handler_waker.untraced) = untraced;
    }
}

/// The handles' side.
impl ActiveHandler {
    /// Notes that `wait` is about to sleep, or gives the error that it has to end with.
    pub(super) fn note_wait(&self, wait: &mut Wait, cx: &Context<'_>) -> Result<()> {
        let running = self.running.load(Acquire);
        let changes_nothing = self.has_waited(running) && !self.starved.load(Acquire);
        if running == NO_HANDLER
            || changes_nothing
            || !(wait.given_to == running || self.is_polled_in(running, wait, cx))
        {
            return Ok(());
        }
        if self.waited.fetch_max(running, AcqRel) < running {
            self.signal.wake_by_ref();
        }
        if self.starved.load(Acquire) { Err(Limit::Retained.into()) } else { Ok(()) }
    }

    /// Whether `wait` is a handler's, and so may have its result ahead of earlier notifications.
    pub(super) fn is_a_handlers(&self, wait: &mut Wait, cx: &Context<'_>) -> bool {
        (wait.given_to != NO_HANDLER && wait.given_to == self.running.load(Acquire))
            || self.is_polled_in(self.polled.load(Acquire), wait, cx)
    }

    /// Whether `handler` is being polled and `wait` has been traced to it. If only the tracing is
    /// missing, it is asked for, and the wait is then woken.
    fn is_polled_in(&self, handler: HandlerId, wait: &mut Wait, cx: &Context<'_>) -> bool {
        if handler == NO_HANDLER || self.polled.load(Acquire) != handler {
            // A handler's wait is polled only inside the handler's own poll. If this one was traced,
            // another thread happened to wake the handler at that moment.
            wait.traced_to = None;
            return false;
        }
        let traced_to = wait.traced_to.get_or_insert_default();
        let is_traced = traced_to.load(Acquire) == handler;
        if !is_traced {
            lock(&self.untraced).push((traced_to.clone(), cx.waker().clone()));
            self.has_untraced.store(true, Release);
        }
        is_traced
    }
}
