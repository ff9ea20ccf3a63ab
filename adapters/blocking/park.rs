//! Putting a thread to sleep until it is woken, a descriptor is ready, or time is up.

use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::task::{Context, Wake, Waker};
use std::time::Instant;

#[cfg(unix)]
use super::reactor::{Reactor, WakePipe};
use crate::lock;

pub(super) struct Parker {
    unparker: Arc<Unparker>,
    waker: Waker,
    #[cfg(unix)]
    reactor: Reactor,
}

#[derive(Default)]
struct Unparker {
    state: Mutex<Sleep>,
    changed: Condvar,
}

/// Waking costs a system call only when the thread is asleep.
#[derive(Default)]
enum Sleep {
    #[default]
    Awake,
    Woken,
    Sleeping,
    #[cfg(unix)]
    Polling(Arc<WakePipe>),
}

impl Wake for Unparker {
    fn wake(self: Arc<Self>) {
        self.wake_by_ref();
    }

    fn wake_by_ref(self: &Arc<Self>) {
        let before = std::mem::replace(&mut *lock(&self.state), Sleep::Woken);
        match before {
            Sleep::Awake | Sleep::Woken => {}
            Sleep::Sleeping => self.changed.notify_one(),
            #[cfg(unix)]
            Sleep::Polling(wake_pipe) => wake_pipe.wake(),
        }
    }
}

impl Parker {
    pub(super) fn new() -> Self {
        let unparker = Arc::new(Unparker::default());
        Self {
            waker: unparker.clone().into(),
            unparker,
            #[cfg(unix)]
            reactor: Reactor::default(),
        }
    }

    pub(super) fn waker(&self) -> &Waker {
        &self.waker
    }

    /// Notes which descriptors are ready, for a thread that is too busy to park.
    pub(super) fn poll_now(&mut self) {
        #[cfg(unix)]
        self.reactor.poll_now();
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
        let mut state = lock(&self.unparker.state);
        #[cfg(unix)]
        if let Some(wake_pipe) = self.reactor.wake_pipe() {
            if matches!(*state, Sleep::Woken) {
                drop(state);
                self.reactor.poll_now();
            } else {
                *state = Sleep::Polling(wake_pipe);
                drop(state);
                self.reactor.wait(timeout, || *lock(&self.unparker.state) = Sleep::Awake);
            }
            *lock(&self.unparker.state) = Sleep::Awake;
            return;
        }
        if !matches!(*state, Sleep::Woken) {
            *state = Sleep::Sleeping;
            let changed = &self.unparker.changed;
            state = match timeout {
                None => changed.wait(state).unwrap_or_else(PoisonError::into_inner),
                Some(timeout) => {
                    changed.wait_timeout(state, timeout).unwrap_or_else(PoisonError::into_inner).0
                }
            };
        }
        *state = Sleep::Awake;
    }
}
