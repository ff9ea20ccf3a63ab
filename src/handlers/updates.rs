//! A session as a stream.

use std::collections::{BTreeMap, VecDeque};
use std::fmt;
use std::future::poll_fn;
use std::pin::Pin;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::task::{Context, Poll, Waker};

use futures_core::Stream;

use super::active_handler::{ActiveHandler, HandlerId, Wait};
use crate::jsonrpc::OVERHEAD;
use crate::schema::SessionId;
use crate::{Closed, Error, Limit, Result, lock};

/// The place and size of an event that no stream leaves out, such as the end of a turn.
pub(super) const AFTER_ALL: (u64, usize) = (u64::MAX, 0);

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
/// is the error. It never holds the connection up: if the connection's streams together have more
/// than [`Limits::retained`](crate::Limits::retained) unread, the fullest loses what it holds and
/// ends with that limit as its error.
#[must_use = "it takes events only until it is dropped"]
pub struct Updates<E> {
    pub(super) queue: Arc<StreamQueue<E>>,
    active: Arc<ActiveHandler>,
    wait: Wait,
    /// Keeps the connection open, and takes the queue off its list when dropped.
    pub(super) subscription: Option<Box<dyn Send + Sync>>,
}

pub(super) struct StreamQueue<E> {
    inner: Mutex<Inner<E>>,
    /// What all the connection's streams hold.
    total: Arc<AtomicUsize>,
    /// It takes no update from this place in the input, or from before.
    after: u64,
}

struct Inner<E> {
    events: VecDeque<(E, usize)>,
    bytes: usize,
    ended: bool,
    error: Option<Error>,
    waker: Option<Waker>,
}

impl<E> StreamQueue<E> {
    pub(super) fn end(&self, error: Option<Error>, to_wake: &mut Vec<Waker>) {
        let mut inner = lock(&self.inner);
        if !inner.ended {
            (inner.ended, inner.error) = (true, error);
            to_wake.extend(inner.waker.take());
        }
    }

    fn clear(&self) {
        let mut inner = lock(&self.inner);
        self.total.fetch_sub(inner.bytes, Relaxed);
        (inner.events, inner.bytes) = (VecDeque::new(), 0);
    }
}

impl<E> Updates<E> {
    /// The next event, or `None` after the last. Dropping the future loses nothing.
    pub async fn next(&mut self) -> Option<Result<E>> {
        poll_fn(|cx| self.poll_event(cx)).await
    }

    /// Awaits `call`, and meanwhile shows `visit` the events until it returns false. The call's
    /// own end is in the stream by the time it returns, unless it failed before it was sent.
    pub(super) async fn beside<T>(
        &mut self,
        mut call: Pin<&mut impl Future<Output = Result<T>>>,
        mut visit: impl FnMut(E) -> bool,
    ) -> Result<T> {
        let mut wanted = true;
        poll_fn(|cx| {
            let result = call.as_mut().poll(cx)?;
            while wanted && let Poll::Ready(event) = self.poll_event(cx) {
                wanted = event.transpose()?.is_some_and(&mut visit);
            }
            result.map(Ok)
        })
        .await
    }

    fn poll_event(&mut self, cx: &mut Context<'_>) -> Poll<Option<Result<E>>> {
        let mut inner = lock(&self.queue.inner);
        if let Some((event, size)) = inner.events.pop_front() {
            inner.bytes -= size;
            self.queue.total.fetch_sub(size, Relaxed);
            return Poll::Ready(Some(Ok(event)));
        }
        if inner.ended {
            return Poll::Ready(inner.error.take().map(Err));
        }
        self.active.note_wait(&mut self.wait, cx)?;
        inner.events.shrink_to(1024);
        inner.waker = Some(cx.waker().clone());
        Poll::Pending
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
        self.queue.end(None, &mut Vec::new());
        self.queue.clear();
    }
}

impl<E> fmt::Debug for Updates<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Updates").finish_non_exhaustive()
    }
}

/// The streams of one connection.
pub(super) struct Streams<E> {
    attached: BTreeMap<SessionId, Vec<Arc<StreamQueue<E>>>>,
    total: Arc<AtomicUsize>,
    limit: usize,
    closed: Option<Closed>,
}

impl<E> Streams<E> {
    pub(super) fn new(limit: usize) -> Self {
        let (attached, total) = Default::default();
        Self { attached, total, limit, closed: None }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.attached.is_empty()
    }

    pub(super) fn create(
        &self,
        active: Arc<ActiveHandler>,
        handler: HandlerId,
        after: u64,
    ) -> Updates<E> {
        let inner =
            Inner { events: VecDeque::new(), bytes: 0, ended: false, error: None, waker: None };
        let queue =
            Arc::new(StreamQueue { inner: Mutex::new(inner), total: self.total.clone(), after });
        Updates { queue, active, wait: Wait::new(handler), subscription: None }
    }

    pub(super) fn attach(&mut self, session: &SessionId, queue: &Arc<StreamQueue<E>>) {
        match &self.closed {
            Some(cause) => queue.end(failure(cause), &mut Vec::new()),
            None => self.attached.entry(session.clone()).or_default().push(queue.clone()),
        }
    }

    /// Takes the session's dropped and failed streams off the list.
    pub(super) fn prune(&mut self, session: &SessionId) {
        if let Some(queues) = self.attached.get_mut(session) {
            queues.retain(|queue| !lock(&queue.inner).ended);
            if queues.is_empty() {
                self.attached.remove(session);
            }
        }
    }

    pub(super) fn push(
        &mut self,
        session: &SessionId,
        (place, size): (u64, usize),
        event: impl Fn() -> Option<E>,
        to_wake: &mut Vec<Waker>,
    ) {
        let size = size.max(OVERHEAD);
        for queue in self.attached.get(session).into_iter().flatten() {
            let mut inner = lock(&queue.inner);
            if let Some(event) = (!inner.ended && place > queue.after).then(&event).flatten() {
                inner.events.push_back((event, size));
                inner.bytes += size;
                self.total.fetch_add(size, Relaxed);
                to_wake.extend(inner.waker.take());
            }
        }
        if self.total.load(Relaxed) > self.limit {
            let backlog = |queue: &&Arc<StreamQueue<E>>| {
                let inner = lock(&queue.inner);
                // A lone event is never too much.
                if inner.events.len() > 1 { inner.bytes } else { 0 }
            };
            if let Some(fullest) = self.attached.values().flatten().max_by_key(backlog)
                && backlog(&fullest) > 0
            {
                fullest.end(Some(Limit::Retained.into()), to_wake);
                fullest.clear();
            }
        }
    }

    pub(super) fn end(&mut self, sessions: &[SessionId], to_wake: &mut Vec<Waker>) {
        for session in sessions {
            for queue in self.attached.remove(session).unwrap_or_default() {
                queue.end(None, to_wake);
            }
        }
    }

    pub(super) fn end_all(&mut self, cause: &Closed, to_wake: &mut Vec<Waker>) {
        self.closed = Some(cause.clone());
        for queue in std::mem::take(&mut self.attached).into_values().flatten() {
            queue.end(failure(cause), to_wake);
        }
    }

    pub(super) fn wake_all(&self, to_wake: &mut Vec<Waker>) {
        to_wake.extend(
            self.attached.values().flatten().filter_map(|queue| lock(&queue.inner).waker.take()),
        );
    }
}

fn failure(cause: &Closed) -> Option<Error> {
    (!cause.is_clean()).then(|| cause.clone().into())
}
