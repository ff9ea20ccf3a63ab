//! Keeping bytes moving while a handler blocks the thread that runs the connection.

use std::sync::{Arc, Mutex};
use std::task::{Context, Poll};
use std::time::{Duration, Instant};
use std::{fmt, io};

use super::helper::{Helper, TICK, stand_in};
use crate::io::Channel;
use crate::lock;
use crate::transport::{Exit, Input, Lease, Link, Transport};

/// The longest that a send waits when it follows a long silence of a blocked handler.
const SLOWEST_TICK: Duration = Duration::from_millis(10);

/// A transport for handlers that block. While one computes or sleeps, a helper thread writes what
/// it has sent and reads on, so that it sees a cancel. The thread starts with the first handler.
pub struct Attended<T = Channel> {
    /// Here, or else in `desk`.
    link: Option<Box<Link<T>>>,
    desk: Arc<Desk<T>>,
    helper: Option<Helper>,
}

/// Where the transport and its connection are left while handlers run.
type Desk<T> = Mutex<Option<(Box<Link<T>>, Lease)>>;

impl<T: Transport + Send + 'static> Attended<T> {
    /// Wraps any transport. This module's own come wrapped.
    pub fn new(transport: T) -> Self {
        Self { link: Some(Box::new(Link::new(transport))), desk: Arc::default(), helper: None }
    }

    /// The transport inside.
    pub fn get_mut(&mut self) -> &mut T {
        &mut self.link.get_or_insert_with(|| take_back(&self.desk)).transport
    }

    /// Unwraps the transport.
    pub fn into_inner(mut self) -> T {
        self.link.take().unwrap_or_else(|| take_back(&self.desk)).transport
    }
}

fn take_back<T>(desk: &Desk<T>) -> Box<Link<T>> {
    lock(desk).take().expect("a transport that is not at hand is on the desk").0
}

fn start_helper<T: Transport + Send + 'static>(desk: Arc<Desk<T>>) -> Helper {
    let (helper, thread) = Helper::new();
    let mut last_moved = Instant::now();
    // Without the thread everything still arrives, once the handler returns or awaits.
    _ = thread.start(move |cx| {
        // The connection's lock is always taken before the desk's.
        let lease = lock(&desk).as_ref()?.1.clone();
        lease.0.with(&mut |wire| {
            if lock(&desk).as_mut().is_some_and(|(link, _)| stand_in(link, cx, wire)) {
                last_moved = Instant::now();
            }
        });
        // A handler's sends wake its own thread and not this one, so they have to be looked for.
        Some((last_moved.elapsed() / 16).clamp(TICK, SLOWEST_TICK))
    });
    helper
}

impl<T: Transport + Send + 'static> Transport for Attended<T> {
    fn poll_receive(&mut self, cx: &mut Context<'_>) -> Poll<io::Result<Input<'_>>> {
        self.get_mut().poll_receive(cx)
    }

    fn poll_send(&mut self, cx: &mut Context<'_>, bytes: &[u8]) -> Poll<io::Result<usize>> {
        self.get_mut().poll_send(cx, bytes)
    }

    fn poll_flush(&mut self, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        self.get_mut().poll_flush(cx)
    }

    fn poll_close(&mut self, cx: &mut Context<'_>) -> Poll<()> {
        self.get_mut().poll_close(cx)
    }

    fn poll_grace(&mut self, cx: &mut Context<'_>) -> Poll<()> {
        self.get_mut().poll_grace(cx)
    }

    fn exit(&mut self) -> Option<Exit> {
        self.get_mut().exit()
    }

    fn lend(&mut self, connection: Option<&Lease>) {
        self.get_mut();
        if let Some(lease) = connection {
            *lock(&self.desk) = self.link.take().map(|link| (link, lease.clone()));
            let helper = self.helper.get_or_insert_with(|| start_helper(self.desk.clone()));
            helper.note_visit();
            helper.arm();
        }
    }
}

/// A handler's panic can leave the transport on the desk, which the helper keeps alive.
impl<T> Drop for Attended<T> {
    fn drop(&mut self) {
        let lent = lock(&self.desk).take();
        drop(lent);
    }
}

impl<T> fmt::Debug for Attended<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Attended").finish_non_exhaustive()
    }
}
