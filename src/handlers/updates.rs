//! A session as a stream.

use std::fmt;
use std::future::poll_fn;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, ready};

use futures_core::Stream;

use super::active_handler::{ActiveHandler, Wait};
use super::streams::StreamQueue;
use crate::Result;

/// What happened in a session, in wire order. `U` is an update, and `T` how a turn ended.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum SessionEvent<U, T> {
    /// The agent sent an update.
    Update(U),
    /// A turn has ended, whether or not anybody still awaits its prompt. A prompt that could not
    /// be sent ends here too, unless another turn is open.
    TurnEnded(Result<T>),
    /// A load or resume has been answered, so any replay is complete.
    Attached(Result<()>),
}

/// A session's events from the moment the stream was made, as a `Stream` and through
/// [`next`](Self::next). The handler gets the updates too.
///
/// It ends when the session is closed or the connection ends; if that was a failure, the last item
/// is the error. It never holds the connection up. So one that has more than
/// [`Limits::retained`](crate::Limits::retained) unread takes no more: it gives what it holds, and
/// then that limit as its error. A callback, as in `prompt_with`, slows the agent instead.
#[must_use = "it takes events only until it is dropped"]
pub struct Updates<E> {
    pub(super) queue: Arc<StreamQueue<E>>,
    active: Arc<ActiveHandler>,
    wait: Wait,
    /// Keeps the connection open, and takes the queue off its list when dropped.
    pub(super) subscription: Option<Box<dyn Send + Sync>>,
}

impl<E> Updates<E> {
    pub(super) fn new(queue: StreamQueue<E>, active: Arc<ActiveHandler>, wait: Wait) -> Self {
        Self { queue: Arc::new(queue), active, wait, subscription: None }
    }

    /// The next event, or `None` after the last. Dropping the future loses nothing.
    pub async fn next(&mut self) -> Option<Result<E>> {
        poll_fn(|cx| self.poll_event(cx)).await
    }

    /// Shows `visit` every event up to the stream's end. The connection waits for a slow one.
    pub(super) async fn visit_all(&mut self, mut visit: impl FnMut(E)) -> Result<()> {
        poll_fn(|cx| {
            // Another thread may refill the queue for ever, and the caller has other things to poll.
            for _ in 0..=self.queue.len() {
                match ready!(self.poll_event(cx)) {
                    Some(event) => visit(event?),
                    None => return Poll::Ready(Ok(())),
                }
            }
            cx.waker().wake_by_ref();
            Poll::Pending
        })
        .await
    }

    fn poll_event(&mut self, cx: &mut Context<'_>) -> Poll<Option<Result<E>>> {
        let polled = self.queue.poll(cx);
        if polled.is_pending() {
            self.active.note_wait(&mut self.wait, cx)?;
        }
        polled
    }
}

impl<E> Stream for Updates<E> {
    type Item = Result<E>;

    fn poll_next(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Option<Result<E>>> {
        self.get_mut().poll_event(cx)
    }
}

impl<E> Drop for Updates<E> {
    fn drop(&mut self) {
        self.queue.abandon();
    }
}

impl<E> fmt::Debug for Updates<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Updates").finish_non_exhaustive()
    }
}
