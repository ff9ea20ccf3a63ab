//! The thread that moves bytes while the caller is busy with something else.
//!
//! It is never on the path of a round trip. While the caller keeps coming back to do its own I/O,
//! the helper only looks at a counter; with nothing to look after, it sleeps until it is armed.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::task::{Context, Waker};
use std::time::{Duration, Instant};

use super::park::Parker;
use crate::io::thread;
use crate::transport::{ByteSide, Transport, TransportDriver};

/// How long the caller may stay away. Sends within it share a write.
pub(super) const TICK: Duration = Duration::from_micros(500);

/// Dropping it ends the thread.
pub(super) struct Helper {
    flags: Arc<Flags>,
    waker: Waker,
}

/// The thread of a [`Helper`], before it starts.
pub(super) struct Unstarted(Arc<Flags>, Parker);

#[derive(Default)]
struct Flags {
    armed: AtomicBool,
    visits: AtomicU32,
    dismissed: AtomicBool,
}

impl Helper {
    pub(super) fn new() -> (Self, Unstarted) {
        let (flags, parker) = (Arc::<Flags>::default(), Parker::new());
        (Self { flags: flags.clone(), waker: parker.waker().clone() }, Unstarted(flags, parker))
    }

    #[inline]
    pub(super) fn is_armed(&self) -> bool {
        self.flags.armed.load(Ordering::SeqCst)
    }

    /// Has the helper attend once the caller has stayed away for a tick.
    #[inline]
    pub(super) fn arm(&self) {
        if !self.is_armed() {
            self.flags.armed.store(true, Ordering::SeqCst);
            self.summon();
        }
    }

    /// Has the helper attend now, or after the tick that it is in.
    pub(super) fn summon(&self) {
        self.waker.wake_by_ref();
    }

    /// The caller has just moved the bytes itself.
    #[inline]
    pub(super) fn note_visit(&self) {
        self.flags.visits.fetch_add(1, Ordering::Relaxed);
    }

    pub(super) fn dismiss(&self) {
        self.flags.dismissed.store(true, Ordering::SeqCst);
        self.summon();
    }
}

impl Drop for Helper {
    fn drop(&mut self) {
        self.dismiss();
    }
}

impl Unstarted {
    /// `attend` is called again when it is woken, and after the time it returns, if any.
    pub(super) fn start(
        self,
        mut attend: impl FnMut(&mut Context<'_>) -> Option<Duration> + Send + 'static,
    ) -> io::Result<()> {
        let Self(flags, mut parker) = self;
        thread::spawn("acp-helper", move || {
            while !flags.dismissed.load(Ordering::SeqCst) {
                if flags.armed.load(Ordering::SeqCst) {
                    let visits = flags.visits.load(Ordering::Relaxed);
                    std::thread::sleep(TICK);
                    if flags.visits.load(Ordering::Relaxed) != visits {
                        continue;
                    }
                    flags.armed.store(false, Ordering::SeqCst);
                }
                let within = parker.enter(&mut attend);
                parker.park(within.map(|within| Instant::now() + within));
            }
        })
    }
}

/// What cannot wait for a busy caller: writing, and reading for a cancel or for a peer that is
/// itself stuck writing. Other input is left to push back. Returns whether anything moved.
pub(super) fn background_io(
    driver: &mut TransportDriver<impl Transport>,
    cx: &mut Context<'_>,
    side: &mut dyn ByteSide,
) -> bool {
    let sent = driver.poll_send(cx, side);
    let received = (side.is_serving() || !side.outbound().as_bytes().is_empty())
        && driver.poll_receive(cx, side);
    if received {
        cx.waker().wake_by_ref();
    }
    sent || received
}
