//! The peer's requests, from the answering side.

use std::fmt;
use std::marker::PhantomData;
use std::mem;
use std::pin::Pin;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::task::{Context, Poll, Waker};

use serde_json::Value;
use slab::Slab;

use super::{Request, RequestId};
use crate::lock;

/// Names one of the peer's requests. Unlike its id on the wire, it is never reused on a connection.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ReplyId(pub(super) u64);

/// The right, and the duty, to answer one request with a `T`.
///
/// Keep it as long as you like, on any thread, and spend it with
/// [`Connection::respond`](super::Connection::respond) or [`reject`](super::Connection::reject).
/// **Dropping it answers**: with `cancelled` for a cancelled turn, -32800 for a request that was
/// withdrawn, -32601 for a method that is not a standard one, and otherwise -32603.
pub struct Reply<T> {
    pub(crate) ticket: Ticket,
    result: PhantomData<fn(T)>,
}

impl<T> Reply<T> {
    pub(crate) fn new(ticket: Ticket) -> Self {
        Self { ticket, result: PhantomData }
    }

    /// The name by which [`Event::Withdrawn`](super::Event::Withdrawn) refers to the request.
    pub fn id(&self) -> ReplyId {
        self.ticket.id()
    }

    /// The request's id on the wire.
    pub fn request_id(&self) -> &RequestId {
        &self.ticket.status.request_id
    }

    /// Whether the request, or the turn it started, has been cancelled.
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.ticket.status.is_cancelled()
    }

    /// A watch on [`is_cancelled`](Self::is_cancelled) that can be cloned, sent and awaited.
    pub fn cancellation(&self) -> Cancellation {
        self.ticket.cancellation()
    }
}

impl Reply<Value> {
    /// The token of a raw request, as that of the extension `Q`.
    pub fn typed<Q: Request>(self) -> Reply<Q::Response> {
        Reply::new(self.ticket)
    }
}

impl<T> fmt::Debug for Reply<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reply").field("request_id", self.request_id()).finish_non_exhaustive()
    }
}

/// A [`Reply`] without its type.
#[derive(Debug)]
pub(crate) struct Ticket {
    pub(super) status: Arc<Status>,
    /// Gone once the ticket is spent.
    pub(super) mailbox: Option<Arc<Mailbox>>,
}

impl Ticket {
    pub(super) fn new(id: ReplyId, request_id: RequestId, mailbox: &Arc<Mailbox>) -> Self {
        let status = Status { id, request_id, cancelled: false.into(), wakers: Mutex::default() };
        Self { status: Arc::new(status), mailbox: Some(mailbox.clone()) }
    }

    /// One that answers nothing, for decoding a request that somebody else serves.
    #[cfg(feature = "testing")]
    pub(crate) fn detached() -> Self {
        Self::new(ReplyId(0), RequestId::Null, &Arc::default())
    }

    pub(crate) fn id(&self) -> ReplyId {
        self.status.id
    }

    pub(crate) fn cancellation(&self) -> Cancellation {
        Cancellation { status: self.status.clone(), slot: None }
    }

    /// `None` if it is another connection's, which then sees it dropped.
    pub(super) fn spend(mut self, mailbox: &Arc<Mailbox>) -> Option<ReplyId> {
        self.mailbox.take_if(|own| Arc::ptr_eq(own, mailbox)).map(|_| self.id())
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        if let Some(mailbox) = &self.mailbox {
            lock(&mailbox.dropped).push(self.id());
            mailbox.has_mail.store(true, Ordering::Release);
            mailbox.wake();
        }
    }
}

/// Where dropped tokens report to their connection.
#[derive(Debug, Default)]
pub(super) struct Mailbox {
    has_mail: AtomicBool,
    dropped: Mutex<Vec<ReplyId>>,
    pub(super) waker: Mutex<Option<Waker>>,
}

impl Mailbox {
    #[inline]
    pub(super) fn has_mail(&self) -> bool {
        self.has_mail.load(Ordering::Acquire)
    }

    pub(super) fn take(&self) -> Vec<ReplyId> {
        self.has_mail.store(false, Ordering::Release);
        mem::take(&mut lock(&self.dropped))
    }

    pub(super) fn wake(&self) {
        let waker = lock(&self.waker).clone();
        waker.into_iter().for_each(Waker::wake);
    }
}

/// What a token and its connection both know of a request.
#[derive(Debug)]
pub(super) struct Status {
    pub(super) id: ReplyId,
    pub(super) request_id: RequestId,
    cancelled: AtomicBool,
    wakers: Mutex<Slab<Option<Waker>>>,
}

impl Status {
    #[inline]
    pub(super) fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Acquire)
    }

    /// Returns whether this is news.
    pub(super) fn cancel(&self) -> bool {
        let news = !self.cancelled.swap(true, Ordering::AcqRel);
        let wakers: Vec<_> = lock(&self.wakers).iter_mut().flat_map(|slot| slot.1.take()).collect();
        wakers.into_iter().for_each(Waker::wake);
        news
    }
}

/// Whether a request has been cancelled: as a check, and as a future that ends when it is.
#[derive(Debug)]
pub struct Cancellation {
    status: Arc<Status>,
    slot: Option<usize>,
}

impl Cancellation {
    /// Whether it has been cancelled by now.
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.status.is_cancelled()
    }

    /// Returns whether this is news.
    pub(crate) fn cancel(&self) -> bool {
        self.status.cancel()
    }

    pub(crate) fn reply_id(&self) -> ReplyId {
        self.status.id
    }

    pub(crate) fn request_id(&self) -> &RequestId {
        &self.status.request_id
    }
}

impl Clone for Cancellation {
    fn clone(&self) -> Self {
        Self { status: self.status.clone(), slot: None }
    }
}

impl Future for Cancellation {
    type Output = ();

    fn poll(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<()> {
        let Self { status, slot } = self.get_mut();
        let mut wakers = lock(&status.wakers);
        if status.is_cancelled() {
            return Poll::Ready(());
        }
        let slot = *slot.get_or_insert_with(|| wakers.insert(None));
        wakers[slot] = Some(cx.waker().clone());
        Poll::Pending
    }
}

impl Drop for Cancellation {
    fn drop(&mut self) {
        if let Some(slot) = self.slot {
            lock(&self.status.wakers).remove(slot);
        }
    }
}
