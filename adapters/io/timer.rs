//! Waking at a time, with no runtime. One thread serves the whole process, and only while something
//! is due: the timer crates keep theirs for good, and a closed connection must leave none behind.

use std::collections::BTreeMap;
use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Condvar, Mutex, PoisonError};
use std::task::{Context, Poll, Waker};
use std::time::{Duration, Instant};

use super::thread;
use crate::lock;

/// When an alarm is due, and a serial number.
type Key = (Instant, u64);

struct Alarms {
    due: BTreeMap<Key, Waker>,
    serial: u64,
    has_thread: bool,
}

static ALARMS: Mutex<Alarms> =
    Mutex::new(Alarms { due: BTreeMap::new(), serial: 0, has_thread: false });
static CHANGED: Condvar = Condvar::new();

/// It costs nothing until it is first set, and dropping it takes its alarm back.
#[derive(Default)]
pub(crate) struct Timer(Option<Key>);

impl Timer {
    /// Has `waker` woken at `due`, in place of any earlier setting.
    pub(crate) fn set(&mut self, due: Instant, waker: Waker) -> io::Result<()> {
        let mut alarms = lock(&ALARMS);
        if !alarms.has_thread {
            thread::spawn("acp-timer", run)?;
            alarms.has_thread = true;
        }
        alarms.serial += 1;
        let key = (due, alarms.serial);
        alarms.due.insert(key, waker);
        drop(alarms);
        CHANGED.notify_one();
        *self = Self(Some(key));
        Ok(())
    }

    /// Ready from `delay` after the first call.
    pub(crate) fn poll_after(&mut self, cx: &mut Context<'_>, delay: Duration) -> Poll<()> {
        self.poll_at(cx, self.0.map_or_else(|| Instant::now() + delay, |(due, _)| due))
    }

    /// Ready from `due`. If no thread can be started it is ready at once, since cutting a wait short
    /// is better than never ending it.
    pub(crate) fn poll_at(&mut self, cx: &mut Context<'_>, due: Instant) -> Poll<()> {
        let is_over = due <= Instant::now() || self.set(due, cx.waker().clone()).is_err();
        if is_over { Poll::Ready(()) } else { Poll::Pending }
    }
}

impl Drop for Timer {
    fn drop(&mut self) {
        let Some(key) = self.0 else { return };
        // A waker may own a timer, so it is dropped after the lock.
        let _waker = lock(&ALARMS).due.remove(&key);
        CHANGED.notify_one();
    }
}

fn run() {
    let mut alarms = lock(&ALARMS);
    while let Some(next) = alarms.due.first_entry() {
        if let Some(wait) = next.key().0.checked_duration_since(Instant::now()) {
            alarms = CHANGED.wait_timeout(alarms, wait).unwrap_or_else(PoisonError::into_inner).0;
            continue;
        }
        let waker = next.remove();
        drop(alarms);
        // A wake may run the user's code, whose panic must not cost the other timers.
        _ = catch_unwind(AssertUnwindSafe(|| waker.wake()));
        alarms = lock(&ALARMS);
    }
    alarms.has_thread = false;
}
