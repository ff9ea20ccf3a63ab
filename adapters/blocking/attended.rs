//! Keeping bytes moving while a handler blocks the thread that runs the connection.

use std::sync::{Arc, Mutex};
use std::task::{Context, Poll, Waker};
use std::time::{Duration, Instant};
use std::{fmt, io};

use super::helper::{Helper, TICK, background_io};
use crate::io::Channel;
use crate::lock;
use crate::rpc::{Frames, RequestId};
use crate::transport::{Exit, Input, SharedConnection, Transport, TransportDriver};

/// The longest that a send waits when it follows a long silence of a blocked handler.
const SLOWEST_TICK: Duration = Duration::from_millis(10);

/// A transport for handlers that block. While one computes or sleeps, a helper thread writes what
/// it has sent and reads on, so that it sees a cancel. The thread starts with the first handler.
pub struct Attended<T = Channel> {
    /// Here, or else in `slot`.
    driver: Option<Box<TransportDriver<T>>>,
    slot: Arc<Slot<T>>,
    helper: Option<Helper>,
    /// That of the task which runs the connection.
    waker: Waker,
}

/// Where the transport and its connection are left while handlers run.
type Slot<T> = Mutex<Option<Loan<T>>>;

struct Loan<T> {
    driver: Box<TransportDriver<T>>,
    connection: SharedConnection,
    /// The helper has polled the transport, which will now wake it in place of the task.
    used: bool,
}

impl<T: Transport + Send + 'static> Attended<T> {
    /// Wraps any transport. This module's own come wrapped.
    pub fn new(transport: T) -> Self {
        let driver = Some(Box::new(TransportDriver::new(transport)));
        Self { driver, slot: Arc::default(), helper: None, waker: Waker::noop().clone() }
    }

    /// The transport inside.
    pub fn get_mut(&mut self) -> &mut T {
        &mut self.driver.get_or_insert_with(|| take_back(&self.slot, &self.waker)).transport
    }

    /// Unwraps the transport.
    pub fn into_inner(mut self) -> T {
        self.driver.take().unwrap_or_else(|| take_back(&self.slot, &self.waker)).transport
    }

    fn polled_by(&mut self, cx: &Context<'_>) -> &mut T {
        self.waker.clone_from(cx.waker());
        self.get_mut()
    }
}

fn take_back<T>(slot: &Slot<T>, task: &Waker) -> Box<TransportDriver<T>> {
    let loan = lock(slot).take().expect("a transport that is not at hand is in the slot");
    if loan.used {
        task.wake_by_ref();
    }
    loan.driver
}

fn start_helper<T: Transport + Send + 'static>(slot: Arc<Slot<T>>) -> Helper {
    let (helper, thread) = Helper::new();
    let mut last_moved = Instant::now();
    // Without the thread everything still arrives, once the handler returns or awaits.
    _ = thread.start(move |cx| {
        // The connection's lock is always taken before the slot's.
        let connection = lock(&slot).as_ref()?.connection.clone();
        connection.with(|side| {
            if let Some(loan) = &mut *lock(&slot) {
                loan.used = true;
                if background_io(&mut loan.driver, cx, side) {
                    last_moved = Instant::now();
                }
            }
        });
        // A handler's sends wake its own thread and not this one, so they have to be looked for.
        Some((last_moved.elapsed() / 16).clamp(TICK, SLOWEST_TICK))
    });
    helper
}

impl<T: Transport + Send + 'static> Transport for Attended<T> {
    fn poll_receive(&mut self, cx: &mut Context<'_>) -> Poll<io::Result<Input<'_>>> {
        self.polled_by(cx);
        // The task does not know of a flush that the helper began. A failure recurs in its next send.
        if let Some(driver) = self.driver.as_mut().filter(|driver| !driver.is_flushed()) {
            _ = driver.transport.poll_flush(cx);
        }
        self.get_mut().poll_receive(cx)
    }

    fn poll_send(&mut self, cx: &mut Context<'_>, bytes: &[u8]) -> Poll<io::Result<usize>> {
        self.polled_by(cx).poll_send(cx, bytes)
    }

    fn poll_send_frames(
        &mut self,
        cx: &mut Context<'_>,
        frames: Frames<'_>,
    ) -> Poll<io::Result<usize>> {
        self.polled_by(cx).poll_send_frames(cx, frames)
    }

    fn poll_failed_call(&mut self, cx: &mut Context<'_>) -> Poll<(RequestId, io::Error)> {
        self.polled_by(cx).poll_failed_call(cx)
    }

    fn poll_flush(&mut self, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        self.polled_by(cx).poll_flush(cx)
    }

    fn poll_close(&mut self, cx: &mut Context<'_>) -> Poll<()> {
        self.polled_by(cx).poll_close(cx)
    }

    fn poll_grace(&mut self, cx: &mut Context<'_>) -> Poll<()> {
        self.polled_by(cx).poll_grace(cx)
    }

    fn allow_time_to_exit(&mut self, time: Duration) {
        self.get_mut().allow_time_to_exit(time);
    }

    fn id_seed(&mut self) -> u64 {
        self.get_mut().id_seed()
    }

    fn exit(&mut self) -> Option<Exit> {
        self.get_mut().exit()
    }

    fn lend(&mut self, connection: Option<&SharedConnection>) {
        self.get_mut();
        if let Some(connection) = connection {
            let loan = |driver| Loan { driver, connection: connection.clone(), used: false };
            *lock(&self.slot) = self.driver.take().map(loan);
            let helper = self.helper.get_or_insert_with(|| start_helper(self.slot.clone()));
            helper.note_visit();
            helper.arm();
        }
    }
}

/// A handler's panic can leave the transport in the slot, which the helper keeps alive.
impl<T> Drop for Attended<T> {
    fn drop(&mut self) {
        let lent = lock(&self.slot).take();
        drop(lent);
    }
}

impl<T> fmt::Debug for Attended<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Attended").finish_non_exhaustive()
    }
}
