//! Putting a thread to sleep until it is woken, a descriptor is ready, or time is up.

use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::task::{Context, Wake, Waker};
use std::time::Instant;

#[cfg(unix)]
use super::reactor::{Bell, Reactor};
use crate::lock;

pub(super) struct Parker {
    signal: Arc<Signal>,
    waker: Waker,
    #[cfg(unix)]
    reactor: Reactor,
}

#[derive(Default)]
struct Signal {
    state: Mutex<State>,
    changed: Condvar,
}

/// Waking costs a system call only when the thread is asleep.
#[derive(Default)]
enum State {
    #[default]
    Awake,
    Woken,
    Sleeping,
    #[cfg(unix)]
    Polling(Arc<Bell>),
}

impl Wake for Signal {
    fn wake(self: Arc<Self>) {
        self.wake_by_ref();
    }

    fn wake_by_ref(self: &Arc<Self>) {
        let before = std::mem::replace(&mut *lock(&self.state), State::Woken);
        match before {
            State::Awake | State::Woken => {}
            State::Sleeping => self.changed.notify_one(),
            #[cfg(unix)]
            State::Polling(bell) => bell.ring(),
        }
    }
}

impl Parker {
    pub(super) fn new() -> Self {
        let signal = Arc::new(Signal::default());
        Self {
            waker: signal.clone().into(),
            signal,
            #[cfg(unix)]
            reactor: Reactor::default(),
        }
    }

    pub(super) fn waker(&self) -> &Waker {
        &self.waker
    }

    /// Notes which descriptors are ready, for a thread that is too busy to park.
    pub(super) fn glance(&mut self) {
        #[cfg(unix)]
        self.reactor.glance();
    }

    /// Runs `poll` so that whatever it leaves pending ends the next [`park`](Self::park).
    pub(super) fn enter<T>(&mut self, poll: impl FnOnce(&mut Context<'_>) -> T) -> T {
        #[cfg(unix)]
        let _entered = self.reactor.enter();
        poll(&mut Context::from_waker(&self.waker))
    }

    /// Sleeps, unless a wake has come since the last call. It may return early.
    pub(super) fn park(&mut self, deadline: Option<Instant>) {
        let timeout = deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
        let mut state = lock(&self.signal.state);
        #[cfg(unix)]
        if let Some(bell) = self.reactor.bell() {
            if matches!(*state, State::Woken) {
                drop(state);
                self.reactor.glance();
            } else {
                *state = State::Polling(bell);
                drop(state);
                self.reactor.wait(timeout, || *lock(&self.signal.state) = State::Awake);
            }
            *lock(&self.signal.state) = State::Awake;
            return;
        }
        if !matches!(*state, State::Woken) {
            *state = State::Sleeping;
            let changed = &self.signal.changed;
            state = match timeout {
                None => changed.wait(state).unwrap_or_else(PoisonError::into_inner),
                Some(timeout) => {
                    changed.wait_timeout(state, timeout).unwrap_or_else(PoisonError::into_inner).0
                }
            };
        }
        *state = State::Awake;
    }
}
