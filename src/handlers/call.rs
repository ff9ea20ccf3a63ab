//! Our calls, from the send until the caller has the result.

use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, Waker};

use super::active_handler::Wait;
use super::shared::DriverState;
use super::streams::{AFTER_ALL, StreamQueue};
use super::{HandlerRole, Peer};
use crate::Result;
use crate::jsonrpc::CallId;
use crate::protocol::{CallEnd, Outgoing, WhenDropped};

/// Where a call's result waits for its caller.
pub(super) struct CallSlot<R: HandlerRole> {
    when_dropped: WhenDropped,
    /// The stream to attach to the session that this call makes, or that ends with this call.
    pub(super) stream: Option<Arc<StreamQueue<R::StreamItem>>>,
    result: Option<(Result<R::Response>, CallEnd)>,
    /// The notifications before the response have been handled.
    released: bool,
    pub(super) waker: Option<Waker>,
    /// The caller has gone.
    detached: bool,
}

impl<R: HandlerRole> DriverState<R> {
    /// Sends a request, and makes the slot that its result will be put in.
    pub(super) fn start_call(&mut self, request: &Outgoing<'_>) -> Result<CallId> {
        self.connection.start_call(request).inspect(|id| self.add_slot(*id))
    }

    pub(super) fn add_slot(&mut self, id: CallId) {
        let when_dropped = self.connection.when_dropped(id);
        let slot = CallSlot {
            when_dropped,
            stream: None,
            result: None,
            released: false,
            waker: None,
            detached: false,
        };
        self.slots.insert(id, slot);
    }

    /// Puts a result in its slot, and in its session's streams.
    pub(super) fn settle(
        &mut self,
        id: CallId,
        result: Result<R::Response>,
        end: CallEnd,
        released: bool,
    ) {
        let Some(stream) = self.slots.get_mut(&id).map(|slot| slot.stream.take()) else { return };
        match (&end, stream) {
            (CallEnd::Created { session, .. }, Some(stream)) => {
                self.streams.attach(session, &stream)
            }
            (CallEnd::Turn { start, .. }, Some(stream)) => stream.finish(*start, &mut self.to_wake),
            (_, Some(stream)) => stream.end(None, &mut self.to_wake),
            (_, None) => {}
        }
        match (&end, &result) {
            (CallEnd::Turn { session, .. } | CallEnd::Attach(session), _) => {
                self.push_to_streams(session, AFTER_ALL, || R::item_for_call(&end, &result));
            }
            (CallEnd::Closed(sessions), _) => self.streams.end(sessions, &mut self.to_wake),
            (CallEnd::Initialize, Err(error)) if !self.connection.is_initialized() => {
                self.failure = Some(error.clone());
                self.connection.close();
            }
            _ => {}
        }
        let ends_handshake = matches!(end, CallEnd::Initialize);
        let Some(slot) = self.slots.get_mut(&id) else { return };
        if slot.detached {
            self.slots.remove(&id);
        } else {
            (slot.result, slot.released) = (Some((result, end)), released);
            self.to_wake.extend(slot.waker.take());
        }
        if ends_handshake {
            self.send_due_prompts();
        }
    }

    /// The notifications that came before this call's response have been handled.
    pub(super) fn release(&mut self, id: CallId) {
        if let Some(slot) = self.slots.get_mut(&id) {
            slot.released = true;
            self.to_wake.extend(slot.waker.take());
        }
    }

    pub(super) fn give_up(&mut self, id: CallId) {
        let Some(slot) = self.slots.remove(&id) else { return };
        match (&slot.result, slot.when_dropped) {
            (Some((_, end)), _) => self.connection.discard(end),
            (None, WhenDropped::Abandon) => self.connection.abandon(id),
            (None, when_dropped) => {
                self.slots.insert(id, CallSlot { detached: true, ..slot });
                if when_dropped == WhenDropped::Withdraw {
                    // With the output gone there is nobody to tell.
                    drop(self.connection.cancel_call(id));
                }
            }
        }
    }
}

/// The result of a call that has been sent. Dropping it gives the call up.
pub(super) struct Waiter<P: AsRef<Peer<R>>, R: HandlerRole> {
    peer: P,
    id: Option<CallId>,
    wait: Wait,
    role: std::marker::PhantomData<fn() -> R>,
}

impl<P: AsRef<Peer<R>>, R: HandlerRole> Waiter<P, R> {
    pub(super) fn new(peer: P, id: CallId) -> Self {
        Self {
            wait: Wait::new(peer.as_ref().handler),
            peer,
            id: Some(id),
            role: std::marker::PhantomData,
        }
    }
}

impl<P: AsRef<Peer<R>> + Unpin, R: HandlerRole> Future for Waiter<P, R> {
    type Output = (Result<R::Response>, CallEnd);

    fn poll(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Self::Output> {
        let Self { peer, id: open, wait, .. } = self.get_mut();
        let (Peer { shared, request, .. }, Some(id)) = (peer.as_ref(), *open) else {
            return Poll::Pending;
        };
        shared.with(|state| {
            let Some(slot) = state.slots.get_mut(&id) else { return Poll::Pending };
            let is_due = |_: &mut _| {
                slot.released || request.is_some() || shared.active.is_a_handlers(wait, cx)
            };
            if let Some(result) = slot.result.take_if(is_due) {
                state.slots.remove(&id);
                *open = None;
                return Poll::Ready(result);
            }
            if slot.result.is_none()
                && let Err(error) = shared.active.note_wait(wait, cx)
            {
                return Poll::Ready((Err(error), CallEnd::Other));
            }
            match &mut slot.waker {
                Some(waker) => waker.clone_from(cx.waker()),
                none => *none = Some(cx.waker().clone()),
            }
            Poll::Pending
        })
    }
}

impl<P: AsRef<Peer<R>>, R: HandlerRole> Drop for Waiter<P, R> {
    fn drop(&mut self) {
        if let Some(id) = self.id {
            self.peer.as_ref().shared.change(|state| state.give_up(id));
        }
    }
}
