//! How handlers, handles and dropped tokens get the dispatcher polled.

use std::mem;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::task::{Context, Wake, Waker};

use super::active_handler::Untraced;
use crate::lock;

/// Wakes the executor only while the dispatcher is parked, so that work which stays inside the
/// connection costs the executor nothing.
#[derive(Default)]
pub(super) struct Signal {
    raised: AtomicBool,
    inner: Mutex<Inner>,
}

#[derive(Default)]
struct Inner {
    tasks: Vec<usize>,
    parked: Option<Waker>,
}

impl Signal {
    fn raise(&self, task: Option<usize>) {
        let mut inner = lock(&self.inner);
        inner.tasks.extend(task);
        self.raised.store(true, Ordering::Release);
        let parked = inner.parked.take();
        drop(inner);
        parked.into_iter().for_each(Waker::wake);
    }

    pub(super) fn unpark(&self) {
        let parked = lock(&self.inner).parked.take();
        drop(parked);
    }

    /// Moves the woken tasks into `tasks`, which must be empty.
    #[inline]
    pub(super) fn take(&self, tasks: &mut Vec<usize>) {
        if self.raised.load(Ordering::Acquire) {
            let mut inner = lock(&self.inner);
            self.raised.store(false, Ordering::Release);
            mem::swap(&mut inner.tasks, tasks);
        }
    }

    /// Returns false, without parking, if there has been a wake since the last `take`.
    pub(super) fn park(&self, waker: &Waker) -> bool {
        let mut inner = lock(&self.inner);
        let quiet = !self.raised.load(Ordering::Acquire);
        inner.parked = quiet.then(|| waker.clone());
        quiet
    }
}

impl Wake for Signal {
    fn wake(self: Arc<Self>) {
        self.raise(None);
    }

    fn wake_by_ref(self: &Arc<Self>) {
        self.raise(None);
    }
}

/// The waker of one task, which is queued once however often it is woken.
pub(super) struct TaskWaker {
    flag: Arc<Flag>,
    waker: Waker,
    /// The waits that have yet to be traced to this task. See [`active_handler`](super::active_handler).
    pub(super) untraced: Mutex<Untraced>,
    pub(super) has_untraced: AtomicBool,
}

struct Flag {
    task: usize,
    queued: AtomicBool,
    signal: Arc<Signal>,
}

impl TaskWaker {
    pub(super) fn new(task: usize, signal: &Arc<Signal>) -> Self {
        let flag = Arc::new(Flag { task, queued: false.into(), signal: signal.clone() });
        let (untraced, has_untraced) = Default::default();
        Self { waker: flag.clone().into(), flag, untraced, has_untraced }
    }

    /// The task has been taken off the queue, and is about to be polled.
    pub(super) fn dequeued(&self) {
        self.flag.queued.swap(false, Ordering::AcqRel);
    }

    pub(super) fn wake(&self) {
        self.waker.wake_by_ref();
    }

    /// Wakes `waker`, and tells whether that woke this task.
    pub(super) fn is_woken_by(&self, waker: Waker) -> bool {
        // Clearing the flag shows the next wake. At worst the task is polled once too often.
        self.dequeued();
        waker.wake();
        self.flag.queued.load(Ordering::Acquire)
    }

    pub(super) fn context(&self) -> Context<'_> {
        Context::from_waker(&self.waker)
    }
}

impl Wake for Flag {
    fn wake(self: Arc<Self>) {
        self.wake_by_ref();
    }

    fn wake_by_ref(self: &Arc<Self>) {
        if !self.queued.swap(true, Ordering::AcqRel) {
            self.signal.raise(Some(self.task));
        }
    }
}
