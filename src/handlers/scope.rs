//! Telling that a wait on the peer is made by a notification handler, or for one.
//!
//! Such a wait must not queue behind later notifications, which wait for this one. The handler may
//! use any clone of any handle, under any combinator, which only the call stack can tell. It may
//! also pass its own handle to a task or thread and wait for that, which only the handle can tell.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Release};
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::task::Wake;

use super::signal::Signal;
use crate::{Limit, Result};

/// The notification whose handler was given a handle. They count up from 1; 0 is none.
pub(super) type Origin = u64;

/// What a connection's handles know of its notification handler.
pub(super) struct Scope {
    running: AtomicU64,
    /// The latest that has waited on the peer.
    waited: AtomicU64,
    /// No more can be read ahead for the handler's sake.
    starved: AtomicBool,
    signal: Arc<Signal>,
}

thread_local! {
    /// The address of the scope whose handler is being polled.
    static POLLING: Cell<usize> = const { Cell::new(0) };
    /// The same, for a request's handler.
    static SERVING: Cell<usize> = const { Cell::new(0) };
}

impl Scope {
    pub(super) fn new(signal: Arc<Signal>) -> Self {
        Self { running: 0.into(), waited: 0.into(), starved: false.into(), signal }
    }

    fn address(&self) -> usize {
        std::ptr::from_ref(self).addr()
    }

    #[inline]
    pub(super) fn set_running(&self, origin: Origin) {
        self.running.store(origin, Release);
    }

    pub(super) fn set_starved(&self, starved: bool) {
        self.starved.store(starved, Release);
    }

    #[inline]
    pub(super) fn has_waited(&self, origin: Origin) -> bool {
        self.waited.load(Acquire) == origin
    }

    /// Runs `poll`, which must not unwind, as the running handler.
    #[inline]
    pub(super) fn enter<T>(&self, poll: impl FnOnce() -> T) -> T {
        let outer = POLLING.replace(self.address());
        let polled = poll();
        POLLING.set(outer);
        polled
    }

    /// Runs `poll`, which must not unwind, as the handler of a request.
    #[inline]
    pub(super) fn serve<T>(&self, poll: impl FnOnce() -> T) -> T {
        let outer = SERVING.replace(self.address());
        let polled = poll();
        SERVING.set(outer);
        polled
    }

    /// Whether the caller is the handler of a request. The peer may need its answer before it gives
    /// the one that a notification handler is waiting for.
    pub(super) fn is_serving(&self) -> bool {
        SERVING.get() == self.address()
    }

    /// The running handler, if it is the caller or the caller has its handle.
    pub(super) fn behind(&self, origin: Origin) -> Option<Origin> {
        let running = self.running.load(Acquire);
        (running != 0 && (running == origin || POLLING.get() == self.address())).then_some(running)
    }

    /// Notes a wait on the peer, or gives the error that it has to end with.
    pub(super) fn wait(&self, origin: Origin) -> Result<()> {
        let Some(running) = self.behind(origin) else { return Ok(()) };
        if self.waited.fetch_max(running, AcqRel) < running {
            self.signal.wake_by_ref();
        }
        if self.starved.load(Acquire) { Err(Limit::Retained.into()) } else { Ok(()) }
    }
}
