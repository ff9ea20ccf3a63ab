//! Visiting a socket from the timer's thread, to send pings and answer the peer's.
//!
//! A task cannot do this: its handler may be computing, or its user may not have called for hours.

use std::io;
use std::sync::{Arc, Mutex, Weak};
use std::task::{Wake, Waker};
use std::time::{Duration, Instant};

use super::frames::{FrameCodec, PINGS};
use crate::io::timer::Timer;
use crate::lock;

/// The visits end when this is dropped.
pub(super) struct Keepalive {
    frames: Weak<Mutex<FrameCodec>>,
    interval: Duration,
    timer: Mutex<Timer>,
}

/// The waker that the timer is given.
struct Visit(Weak<Keepalive>);

impl Keepalive {
    /// Visits `frames` often enough to give up on a peer after `patience`.
    pub(super) fn start(
        frames: &Arc<Mutex<FrameCodec>>,
        patience: Duration,
    ) -> io::Result<Arc<Self>> {
        let interval = (patience / PINGS).max(Duration::from_millis(1));
        let this =
            Arc::new(Self { frames: Arc::downgrade(frames), interval, timer: Mutex::default() });
        this.plan_visit()?;
        Ok(this)
    }

    fn plan_visit(self: &Arc<Self>) -> io::Result<()> {
        let Some(due) = Instant::now().checked_add(self.interval) else { return Ok(()) };
        lock(&self.timer).set(due, Arc::new(Visit(Arc::downgrade(self))).into())
    }
}

impl Wake for Visit {
    fn wake(self: Arc<Self>) {
        let Some(keepalive) = self.0.upgrade() else { return };
        let Some(frames) = keepalive.frames.upgrade() else { return };
        let wakers = lock(&frames).visit();
        wakers.into_iter().flatten().for_each(Waker::wake);
        // It fails only to start the timer's thread, which is the one that we are on.
        _ = keepalive.plan_visit();
    }
}
