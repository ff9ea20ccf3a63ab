//! Waiting for descriptors with one `poll` on the thread that wants them.
//!
//! A transport that finds its descriptor not ready notes that with the reactor its thread has
//! entered. There is no registration with the kernel, so a round trip is a write, a poll and a read.

use std::cell::RefCell;
use std::io::{self, PipeReader, PipeWriter};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Weak};
use std::task::{Context, Poll, Waker};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::{Errno, retry_on_intr};

use crate::io::descriptor::Descriptor;
use crate::io::polled::Watch;
use crate::io::readiness::Way;
use crate::io::timer::Timer;

/// How often a thread that always has work looks at its descriptors.
const POLL_INTERVAL: Duration = Duration::from_micros(100);

/// How often a stream is tried while the process has no descriptors left for a wake pipe.
const RETRY_INTERVAL: Duration = Duration::from_millis(10);

/// Apple's `poll` refuses a timeout of more than 24 days.
const LONGEST_WAIT: Duration = Duration::from_secs(24 * 60 * 60);

thread_local! {
    static ENTERED: RefCell<Option<Reactor>> = const { RefCell::new(None) };
}

#[derive(Default)]
pub(super) struct Reactor {
    /// Weak, so that dropping a stream closes it.
    waiting: Vec<(Weak<Watched>, Waker)>,
    wake_pipe: Option<Arc<WakePipe>>,
    last_polled: Option<Instant>,
}

/// A pipe through which another thread ends the `poll`.
pub(super) struct WakePipe(PipeReader, PipeWriter);

impl WakePipe {
    pub(super) fn wake(&self) {
        // It cannot fail or fill: both ends are ours, and it is written once for each wait.
        _ = retry_on_intr(|| rustix::io::write(&self.1, &[0]));
    }
}

/// Puts the thread's earlier reactor back when dropped.
pub(super) struct Entered<'a> {
    home: &'a mut Reactor,
    outer: Option<Reactor>,
}

impl Drop for Entered<'_> {
    fn drop(&mut self) {
        *self.home = ENTERED.replace(self.outer.take()).unwrap_or_default();
    }
}

impl Reactor {
    pub(super) fn enter(&mut self) -> Entered<'_> {
        Entered { outer: ENTERED.replace(Some(std::mem::take(self))), home: self }
    }

    /// What ends a [`wait`](Self::wait), if there is any descriptor to wait for.
    pub(super) fn wake_pipe(&self) -> Option<Arc<WakePipe>> {
        self.wake_pipe.clone().filter(|_| !self.waiting.is_empty())
    }

    /// Wakes those whose descriptors are ready now, unless that was done a moment ago.
    pub(super) fn poll_now(&mut self) {
        let now = Instant::now();
        if self.last_polled.is_none_or(|then| now - then >= POLL_INTERVAL) {
            self.last_polled = Some(now);
            self.wait(Some(Duration::ZERO), || {});
        }
    }

    /// Waits, calls `awake`, and then wakes those whose descriptors are ready.
    pub(super) fn wait(&mut self, timeout: Option<Duration>, awake: impl FnOnce()) {
        let Some(wake_pipe) = &self.wake_pipe else { return awake() };
        let mut streams = Vec::with_capacity(self.waiting.len());
        self.waiting
            .retain(|(stream, _)| stream.upgrade().map(|stream| streams.push(stream)).is_some());
        let mut watched = Vec::with_capacity(streams.len() + 1);
        watched.extend(streams.iter().map(|stream| match stream.descriptor.way {
            Way::In => PollFd::new(&stream.descriptor, PollFlags::IN),
            Way::Out => PollFd::new(&stream.descriptor, PollFlags::OUT),
        }));
        watched.push(PollFd::new(&wake_pipe.0, PollFlags::IN));

        let timeout = timeout.and_then(|timeout| timeout.min(LONGEST_WAIT).try_into().ok());
        // If the wait itself fails, every stream tries again and meets its own error, if any.
        let failed = poll(&mut watched, timeout.as_ref()).is_err_and(|error| error != Errno::INTR);
        awake();
        if watched.pop().is_some_and(|wake_pipe| !wake_pipe.revents().is_empty()) {
            // A byte that is left unread only ends the next wait early.
            _ = rustix::io::read(&wake_pipe.0, &mut [0; 16]);
        }
        let mut outcomes = streams.iter().zip(&watched);
        self.waiting.retain(|(_, waker)| match outcomes.next() {
            Some((stream, outcome)) if failed || !outcome.revents().is_empty() => {
                stream.ready.store(true, Ordering::Release);
                waker.wake_by_ref();
                false
            }
            _ => true,
        });
    }

    fn watch(&mut self, stream: &Arc<Watched>, waker: &Waker) -> io::Result<()> {
        if self.wake_pipe.is_none() {
            let (reader, writer) = io::pipe()?;
            self.wake_pipe = Some(Arc::new(WakePipe(reader, writer)));
        }
        match self.waiting.iter_mut().find(|(known, _)| known.as_ptr() == Arc::as_ptr(stream)) {
            Some((_, known)) => known.clone_from(waker),
            None => self.waiting.push((Arc::downgrade(stream), waker.clone())),
        }
        Ok(())
    }
}

struct Watched {
    descriptor: Descriptor,
    ready: AtomicBool,
}

pub(super) struct Registered(Arc<Watched>, Timer);

impl Watch for Registered {
    fn new(descriptor: Descriptor) -> io::Result<Self> {
        Ok(Self(Arc::new(Watched { descriptor, ready: AtomicBool::new(false) }), Timer::default()))
    }

    fn descriptor(&self) -> &Descriptor {
        &self.0.descriptor
    }

    fn poll_ready(&mut self, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        if self.0.ready.swap(false, Ordering::Acquire) {
            return Poll::Ready(Ok(()));
        }
        ENTERED.with_borrow_mut(|reactor| match reactor {
            Some(reactor) => reactor.watch(&self.0, cx.waker()).or_else(|_| {
                self.0.ready.store(true, Ordering::Release);
                self.1.set(Instant::now() + RETRY_INTERVAL, cx.waker().clone())
            }),
            None => Err(io::Error::other(
                "a `blocking` transport was polled outside `blocking::block_on`; \
                 the `smol` transports run under any executor",
            )),
        })?;
        Poll::Pending
    }
}
