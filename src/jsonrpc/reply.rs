//! The tokens that the application holds for the peer's requests.

use std::mem;
use std::pin::Pin;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::task::{Context, Poll, Waker};

use super::Latch;
use crate::lock;
use crate::wire::RequestId;

/// Names one of the peer's requests. Unlike its id on the wire, it is never reused on a connection.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ReplyId(pub(super) u64);

/// The duty to answer one request. If it is dropped unspent, it tells its connection to answer.
#[derive(Debug)]
pub(crate) struct UntypedReply {
    status: Arc<RequestStatus>,
    /// Gone once the token is spent.
    mailbox: Option<Arc<Mailbox>>,
}

impl UntypedReply {
    pub(super) fn new(id: ReplyId, request_id: RequestId, mailbox: &Arc<Mailbox>) -> Self {
        let status = RequestStatus { id, request_id, cancelled: Latch::default() };
        Self { status: Arc::new(status), mailbox: Some(mailbox.clone()) }
    }

    /// One that answers nothing, for the request `number` of a connection that is only watched.
    pub(crate) fn detached(number: u64) -> Self {
        Self::new(ReplyId(number), RequestId::Null, &Arc::default())
    }

    /// One that answers nothing, for a request that its connection has not seen yet.
    pub(crate) fn stand_in(request_id: RequestId) -> Self {
        Self::new(ReplyId(0), request_id, &Arc::default())
    }

    pub(crate) fn id(&self) -> ReplyId {
        self.status.id
    }

    pub(crate) fn request_id(&self) -> &RequestId {
        &self.status.request_id
    }

    #[inline]
    pub(crate) fn is_cancelled(&self) -> bool {
        self.status.cancelled.is_set()
    }

    pub(crate) fn cancellation(&self) -> Cancellation {
        Cancellation { status: self.status.clone(), slot: None }
    }

    pub(super) fn reports_to(&self, mailbox: &Arc<Mailbox>) -> bool {
        self.mailbox.as_ref().is_some_and(|own| Arc::ptr_eq(own, mailbox))
    }

    pub(crate) fn spend(mut self) -> ReplyId {
        self.mailbox = None;
        self.id()
    }
}

impl Drop for UntypedReply {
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
    waker: Mutex<Option<Waker>>,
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

    pub(super) fn set_waker(&self, waker: &Waker) {
        let mut slot = lock(&self.waker);
        if !slot.as_ref().is_some_and(|known| known.will_wake(waker)) {
            *slot = Some(waker.clone());
        }
    }

    pub(super) fn wake(&self) {
        let waker = lock(&self.waker).clone();
        waker.into_iter().for_each(Waker::wake);
    }
}

/// What a token and its connection both know of a request.
#[derive(Debug)]
struct RequestStatus {
    id: ReplyId,
    request_id: RequestId,
    cancelled: Latch,
}

/// Whether a request has been cancelled: as a check, and as a future that ends when it is.
#[derive(Debug)]
pub struct Cancellation {
    status: Arc<RequestStatus>,
    slot: Option<usize>,
}

impl Cancellation {
    /// Whether it has been cancelled by now.
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.status.cancelled.is_set()
    }

    /// Returns whether it was not cancelled before.
    pub(super) fn cancel(&self) -> bool {
        self.status.cancelled.set()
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
        status.cancelled.poll(slot, cx)
    }
}

impl Drop for Cancellation {
    #[inline]
    fn drop(&mut self) {
        self.status.cancelled.leave(self.slot);
    }
}
