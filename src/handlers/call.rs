//! Our calls, from the send until the caller has the result.

use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, Waker};

use super::shared::State;
use super::updates::Queue;
use super::{HandlerRole, Peer};
use crate::rpc::{CallId, Outgoing, Rules};
use crate::rules::{Effect, MethodOf, Note};
use crate::schema::SessionId;
use crate::{Error, Result};

pub(super) struct Slot<R: HandlerRole> {
    /// Kept for the calls whose end matters to more than their caller.
    note: Option<Box<Note<MethodOf<R>>>>,
    /// The stream to attach to the session that this call makes.
    pub(super) stream: Option<Arc<Queue<R::SessionEvent>>>,
    /// The sessions that this call closes, which the rules have forgotten by the time it ends.
    closes: Vec<SessionId>,
    result: Option<Result<R::Response>>,
    /// The notifications before the response have been handled.
    released: bool,
    pub(super) waker: Option<Waker>,
    /// The caller has gone.
    detached: bool,
}

impl<R: HandlerRole> State<R> {
    /// Sends a request, and makes the slot that its result will be put in.
    pub(super) fn start_call(&mut self, request: Outgoing<'_>) -> Result<CallId> {
        let id = self.connection.start_call(request)?;
        let note = self.connection.core.rpc.calls.get(id).filter(|note| {
            use Effect::*;
            matches!(
                note.effect,
                Initialize | Create(_) | Attach { .. } | Close(_) | Prompt(_) | CreateTerminal(_)
            )
        });
        let note = note.map(|note| Box::new(Note { effect: note.effect.clone(), ..*note }));
        if let Some(Effect::Prompt(session)) = note.as_ref().map(|note| &note.effect) {
            *self.turns.entry(session.clone()).or_default() += 1;
        }
        let closes = match note.as_ref().map(|note| &note.effect) {
            Some(Effect::Close(session)) => {
                self.connection.core.rules.book.ledger.sessions.tree(session)
            }
            _ => Vec::new(),
        };
        let slot = Slot {
            note,
            stream: None,
            closes,
            result: None,
            released: false,
            waker: None,
            detached: false,
        };
        self.slots.insert(id, slot);
        Ok(id)
    }

    /// Tells the session's streams of a prompt that was not sent, or their readers would wait for
    /// its end for ever. If another turn is open, they would take this for the end of that one.
    pub(super) fn refuse_turn(&mut self, session: &SessionId, error: &Error) {
        if !self.turns.contains_key(session) {
            let event = || R::call_event(&Effect::Prompt(session.clone()), &Err(error.clone()));
            self.streams.push(session, (u64::MAX, 0), event, &mut self.to_wake);
        }
    }

    /// Puts a result in its slot, and in its session's streams.
    pub(super) fn settle(&mut self, id: CallId, result: Result<R::Response>, released: bool) {
        let Some(slot) = self.slots.get_mut(&id) else { return };
        let (streams, to_wake) = (&mut self.streams, &mut self.to_wake);
        if let Some(note) = &slot.note {
            match (&note.effect, &result) {
                (Effect::Prompt(session) | Effect::Attach { session, .. }, _) => {
                    streams.push(
                        session,
                        (u64::MAX, 0),
                        || R::call_event(&note.effect, &result),
                        to_wake,
                    );
                    if let (Effect::Prompt(_), Some(turns)) =
                        (&note.effect, self.turns.get_mut(session))
                    {
                        *turns -= 1;
                        if *turns == 0 {
                            self.turns.remove(session);
                        }
                    }
                }
                (Effect::Create(_), Ok(response)) => {
                    if let Some((session, stream)) = R::created(response).zip(slot.stream.take()) {
                        streams.attach(session, &stream);
                    }
                }
                (Effect::Close(_), Ok(_)) => streams.end(&slot.closes, to_wake),
                (Effect::Initialize, Err(error))
                    if !self.connection.core.rules.book.ledger.handshake.done =>
                {
                    self.failure = Some(error.clone());
                    self.connection.close();
                }
                _ => {}
            }
        }
        if slot.detached {
            self.slots.remove(&id);
        } else {
            (slot.result, slot.released) = (Some(result), released);
            to_wake.extend(slot.waker.take());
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
        let Some(mut slot) = self.slots.remove(&id) else { return };
        match (&slot.result, slot.note.as_deref()) {
            (Some(Ok(response)), Some(note)) => {
                R::discard(&mut self.connection.core, note, response)
            }
            (Some(_), _) => {}
            // These go on without their caller, and their end still has to be seen.
            (None, Some(Note { effect: Effect::Prompt(_) | Effect::Initialize, .. })) => {
                slot.detached = true;
                self.slots.insert(id, slot);
            }
            (None, Some(Note { effect: Effect::Attach { .. } | Effect::Close(_), .. })) => {
                slot.detached = true;
                self.slots.insert(id, slot);
                // With the output gone there is nobody to tell.
                drop(self.connection.cancel_call(id));
            }
            (None, _) => self.connection.abandon(id),
        }
    }
}

/// The result of a call that has been sent. Dropping it gives the call up.
pub(super) struct Waiter<P: AsRef<Peer<R>>, R: HandlerRole> {
    peer: P,
    id: Option<CallId>,
    role: std::marker::PhantomData<fn() -> R>,
}

impl<P: AsRef<Peer<R>>, R: HandlerRole> Waiter<P, R> {
    pub(super) fn new(peer: P, id: CallId) -> Self {
        Self { peer, id: Some(id), role: std::marker::PhantomData }
    }
}

impl<P: AsRef<Peer<R>> + Unpin, R: HandlerRole> Future for Waiter<P, R> {
    type Output = Result<R::Response>;

    fn poll(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Self::Output> {
        let Self { peer, id: open, .. } = self.get_mut();
        let (Peer { shared, origin, request, .. }, Some(id)) = (peer.as_ref(), *open) else {
            return Poll::Pending;
        };
        shared.with(|state| {
            let Some(slot) = state.slots.get_mut(&id) else { return Poll::Pending };
            let due = slot.released
                || shared.scope.is_serving()
                || request.is_some()
                || shared.scope.behind(*origin).is_some();
            if let Some(result) = slot.result.take_if(|_| due) {
                state.slots.remove(&id);
                *open = None;
                return Poll::Ready(result);
            }
            shared.scope.wait(*origin)?;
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
