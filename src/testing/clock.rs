//! Time that passes only as a simulation runs.

use std::collections::BTreeMap;
use std::pin::Pin;
use std::sync::{Arc, Mutex};
use std::task::{Context, Poll, Waker};
use std::time::Duration;

use crate::lock;

/// A [`Sim`](super::Sim)'s virtual time. Each step takes a microsecond, and when every task waits,
/// time jumps to the end of the shortest sleep. It is cheap to clone.
#[derive(Debug, Clone)]
pub struct Clock(Arc<Mutex<Timers>>);

/// When a sleep ends, and a number that tells it from others that end then.
type Deadline = (Duration, u64);

#[derive(Debug, Default)]
struct Timers {
    now: Duration,
    made: u64,
    waiting: BTreeMap<Deadline, Waker>,
}

impl Clock {
    pub(super) fn new() -> Self {
        Self(Arc::default())
    }

    /// The time since the simulation began.
    pub fn now(&self) -> Duration {
        lock(&self.0).now
    }

    /// Ends when `duration` has passed from now, which takes no real time.
    pub fn sleep(&self, duration: Duration) -> Sleep {
        let mut timers = lock(&self.0);
        timers.made += 1;
        Sleep { clock: self.clone(), deadline: (timers.now.saturating_add(duration), timers.made) }
    }

    /// Lets one step's time pass or, if `idle`, all of it until a sleep ends. Returns whether
    /// anybody was asleep.
    pub(super) fn tick(&self, idle: bool) -> bool {
        let mut timers = lock(&self.0);
        let next = timers.waiting.first_key_value().map(|((end, _), _)| *end);
        let step = timers.now.saturating_add(Duration::from_micros(1));
        let now = next.filter(|_| idle).map_or(step, |end| end.max(step));
        timers.now = now;
        let mut due = Vec::new();
        while let Some(timer) = timers.waiting.first_entry().filter(|timer| timer.key().0 <= now) {
            due.push(timer.remove());
        }
        drop(timers);
        due.into_iter().for_each(Waker::wake);
        next.is_some()
    }
}

/// The future of [`Clock::sleep`].
#[derive(Debug)]
#[must_use = "a sleep does nothing unless it is awaited"]
pub struct Sleep {
    clock: Clock,
    deadline: Deadline,
}

impl Future for Sleep {
    type Output = ();

    fn poll(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<()> {
        let mut timers = lock(&self.clock.0);
        if timers.now >= self.deadline.0 {
            return Poll::Ready(());
        }
        timers.waiting.insert(self.deadline, cx.waker().clone());
        Poll::Pending
    }
}

impl Drop for Sleep {
    fn drop(&mut self) {
        let waker = lock(&self.clock.0).waiting.remove(&self.deadline);
        drop(waker);
    }
}
