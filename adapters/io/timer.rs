//! A timer for the rare waits at the end of a connection. It needs no runtime, and costs nothing
//! until it is first polled.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::task::{Context, Poll, Waker};
use std::time::{Duration, Instant};

use super::thread;
use crate::lock;

#[derive(Default)]
pub(crate) struct Timer(Option<Alarm>);

struct Alarm {
    due: Instant,
    waker: Arc<Mutex<Waker>>,
    /// Dropping this ends the thread.
    _armed: Sender<()>,
}

impl Timer {
    /// Ready from `delay` after the first call.
    pub(crate) fn poll_after(&mut self, cx: &mut Context<'_>, delay: Duration) -> Poll<()> {
        let due = self.0.as_ref().map_or_else(|| Instant::now() + delay, |alarm| alarm.due);
        self.poll_at(cx, due)
    }

    /// Ready from `due`, which replaces any earlier setting. If no thread can be started it is
    /// ready at once, since cutting a wait short is better than never ending it.
    pub(crate) fn poll_at(&mut self, cx: &mut Context<'_>, due: Instant) -> Poll<()> {
        match &self.0 {
            Some(alarm) if alarm.due == due => lock(&alarm.waker).clone_from(cx.waker()),
            _ => {
                let waker = Arc::new(Mutex::new(cx.waker().clone()));
                let (armed, disarmed) = mpsc::channel();
                let shared = waker.clone();
                let started = thread::spawn("acp-timer", move || {
                    let delay = due.saturating_duration_since(Instant::now());
                    if disarmed.recv_timeout(delay) == Err(RecvTimeoutError::Timeout) {
                        let waker = lock(&shared).clone();
                        waker.wake();
                    }
                });
                if started.is_err() {
                    return Poll::Ready(());
                }
                self.0 = Some(Alarm { due, waker, _armed: armed });
            }
        }
        if Instant::now() < due { Poll::Pending } else { Poll::Ready(()) }
    }
}
