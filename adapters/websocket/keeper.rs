//! The one thread that keeps every socket of the process alive.
//!
//! A task cannot do this: its handler may be computing, or its user may not have called for hours.
//! The thread ends when it finds no socket left.

use std::collections::BTreeMap;
use std::io;
use std::panic::catch_unwind;
use std::sync::{Arc, Condvar, Mutex, PoisonError, Weak};
use std::task::Waker;
use std::time::{Duration, Instant};

use super::frames::{Frames, PINGS};
use crate::io::thread;
use crate::lock;

type Socket = Weak<Mutex<Frames>>;

struct Rounds {
    /// By the time of the next visit, and a serial number.
    due: BTreeMap<(Instant, u64), (Socket, Duration)>,
    serial: u64,
    running: bool,
}

static ROUNDS: Mutex<Rounds> =
    Mutex::new(Rounds { due: BTreeMap::new(), serial: 0, running: false });
static ADDED: Condvar = Condvar::new();

impl Rounds {
    fn add(&mut self, frames: Socket, interval: Duration) {
        if let Some(time) = Instant::now().checked_add(interval) {
            self.serial += 1;
            self.due.insert((time, self.serial), (frames, interval));
        }
    }
}

/// Visits `frames` until it is dropped, often enough to give up on a peer after `patience`.
pub(super) fn keep(frames: &Arc<Mutex<Frames>>, patience: Duration) -> io::Result<()> {
    let mut rounds = lock(&ROUNDS);
    if !rounds.running {
        thread::spawn("acp-keep-alive", run)?;
        rounds.running = true;
    }
    rounds.add(Arc::downgrade(frames), (patience / PINGS).max(Duration::from_millis(1)));
    ADDED.notify_one();
    Ok(())
}

/// Returns whether the socket is still there.
fn visit(socket: &Socket) -> bool {
    let Some(frames) = socket.upgrade() else { return false };
    let wakers = lock(&frames).visit();
    wakers.into_iter().flatten().for_each(Waker::wake);
    true
}

fn run() {
    let mut rounds = lock(&ROUNDS);
    while let Some(next) = rounds.due.first_entry() {
        if let Some(wait) = next.key().0.checked_duration_since(Instant::now()) {
            rounds = ADDED.wait_timeout(rounds, wait).unwrap_or_else(PoisonError::into_inner).0;
            continue;
        }
        let (weak, interval) = next.remove();
        drop(rounds);
        // An upgraded stream is the user's code, and its panic must not cost the other sockets.
        let alive = catch_unwind(|| visit(&weak)).unwrap_or(false);
        rounds = lock(&ROUNDS);
        if alive {
            rounds.add(weak, interval);
        }
    }
    rounds.running = false;
}
