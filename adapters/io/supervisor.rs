//! An agent that looks after itself: one thread drains its stderr and one waits for its exit.
//! Neither is on the path of a message.

use std::io::{self, Read};
use std::process::{ChildStdin, ChildStdout};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex};
use std::task::{Context, Poll, Waker, ready};
use std::time::Duration;

use super::interrupt::{Interrupt, interruptible};
use super::thread;
use super::timer::Timer;
use crate::lock;
use crate::process::stderr::{KEPT, Lines, Tail};
use crate::process::{Launch, Started, Tree};
use crate::transport::Exit;

/// How long after the exit stderr may take to be read, when a descendant keeps it from ending.
const LAST_WORDS: Duration = Duration::from_millis(200);

/// Dropping it kills the tree without blocking; the waiting thread then reaps the child.
pub(super) struct Supervisor {
    state: Arc<Mutex<Supervised>>,
    next_step: Timer,
    _stop_draining: Interrupt,
}

struct Supervised {
    tree: Tree,
    tail: Tail,
    stderr_open: bool,
    /// The child has exited and its last words are in `tail`.
    exited: bool,
    waker: Waker,
}

impl Supervisor {
    pub(super) fn spawn(launch: Launch) -> io::Result<(Self, ChildStdin, ChildStdout)> {
        let Started { tree, stdin, stdout, stderr, lines } = launch.start()?;
        let (stderr, stop_draining) = interruptible(stderr)?;
        let wait = tree.waiter()?;
        let (tail, waker) = (Tail::default(), Waker::noop().clone());
        let state = Supervised { tree, tail, stderr_open: true, exited: false, waker };
        let state = Arc::new(Mutex::new(state));
        let supervisor = Self {
            state: state.clone(),
            next_step: Timer::default(),
            _stop_draining: stop_draining,
        };

        let (draining, drained) = mpsc::channel();
        let shared = state.clone();
        thread::spawn("acp-stderr", move || drain(stderr, lines, &shared, draining))?;
        thread::spawn("acp-wait", move || {
            wait();
            // Either outcome ends the wait: the sender's drop or the timeout.
            _ = drained.recv_timeout(LAST_WORDS);
            announce(&state, |state| state.exited = true);
        })?;
        Ok((supervisor, stdin, stdout))
    }

    pub(super) fn id(&self) -> u32 {
        lock(&self.state).tree.id()
    }

    pub(super) fn poll_exit(&mut self, cx: &mut Context<'_>) -> Poll<()> {
        let mut state = lock(&self.state);
        if state.exited {
            return Poll::Ready(());
        }
        state.waker.clone_from(cx.waker());
        Poll::Pending
    }

    pub(super) fn report(&self) -> Exit {
        let state = &mut *lock(&self.state);
        state.tree.report(state.tail.text())
    }

    pub(super) fn allow_time_to_exit(&self, time: Duration) {
        lock(&self.state).tree.allow_time_to_exit(time);
    }

    /// Ends the tree, whose stdin has been closed.
    pub(super) fn poll_stop(&mut self, cx: &mut Context<'_>) -> Poll<()> {
        loop {
            let due = {
                let state = &mut *lock(&self.state);
                state.waker.clone_from(cx.waker());
                state.tree.stop(state.stderr_open)
            };
            let Some(due) = due else { return Poll::Ready(()) };
            ready!(self.next_step.poll_at(cx, due));
        }
    }
}

impl Drop for Supervisor {
    fn drop(&mut self) {
        lock(&self.state).tree.kill();
    }
}

fn drain(
    mut stderr: impl Read,
    mut lines: Lines,
    state: &Mutex<Supervised>,
    _draining: Sender<()>,
) {
    let mut buffer = [0; KEPT];
    while let Ok(count @ 1..) = stderr.read(&mut buffer) {
        lock(state).tail.push(&buffer[..count]);
        lines.push(&buffer[..count]);
    }
    lines.finish();
    announce(state, |state| state.stderr_open = false);
}

fn announce(state: &Mutex<Supervised>, change: impl FnOnce(&mut Supervised)) {
    let mut state = lock(state);
    change(&mut state);
    let waker = state.waker.clone();
    drop(state);
    waker.wake();
}
