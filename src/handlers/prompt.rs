//! Sending a prompt whether or not its future is ever polled.
//!
//! So a cancel cannot overtake it, and reading the session's stream first cannot hang. It does not
//! wait for room in the output; the limit on open calls bounds how many can pile up there. One that
//! is made before the handshake has ended goes out after that, in its turn among the other sends
//! that waited for it.

use std::collections::{BTreeMap, BTreeSet};

use super::call::Waiter;
use super::shared::DriverState;
use super::streams::AFTER_ALL;
use super::{HandlerRole, Peer, Session};
use crate::jsonrpc::{CallId, Urgency};
use crate::protocol::{Call, CallEnd, Outgoing, Request};
use crate::schema::SessionId;
use crate::{Closed, Error, Limit, Result};

type SendPrompt<R> = Box<dyn FnOnce(&mut DriverState<R>) -> Result<CallId> + Send>;

/// The prompts that were made before the handshake had ended, by their places in the line of sends.
pub(super) struct EarlyPrompts<R: HandlerRole> {
    unsent: BTreeMap<u64, SendPrompt<R>>,
    /// For each whose future still exists: how sending it went, once it has been tried.
    awaited: BTreeMap<u64, Option<Result<CallId>>>,
    /// The places of the other sends that have waited since before the handshake ended.
    pub(super) other_sends: BTreeSet<u64>,
}

impl<R: HandlerRole> Default for EarlyPrompts<R> {
    fn default() -> Self {
        Self { unsent: BTreeMap::new(), awaited: BTreeMap::new(), other_sends: BTreeSet::new() }
    }
}

impl<R: HandlerRole> DriverState<R> {
    pub(super) fn awaits_handshake(&self) -> bool {
        !self.connection.is_initialized() && self.connection.closed().is_none()
    }

    /// Sends the early prompts that no other send is ahead of.
    pub(super) fn send_due_prompts(&mut self) {
        self.send_prompts_up_to(self.early_prompts.other_sends.first().map_or(u64::MAX, |it| *it));
    }

    /// Sends all early prompts, for something that must not overtake one.
    pub(super) fn send_early_prompts(&mut self) {
        self.send_prompts_up_to(u64::MAX);
    }

    fn send_prompts_up_to(&mut self, last: u64) {
        while !self.awaits_handshake()
            && let Some(next) =
                self.early_prompts.unsent.first_entry().filter(|it| *it.key() <= last)
        {
            let (place, send) = next.remove_entry();
            match (send(self), self.early_prompts.awaited.get_mut(&place)) {
                (sent, Some(outcome)) => *outcome = Some(sent),
                (Ok(id), None) => self.give_up(id),
                (Err(_), None) => {}
            }
        }
    }

    pub(super) fn send_prompt(
        &mut self,
        session: &SessionId,
        prompt: &impl Request,
    ) -> Result<CallId> {
        let sent = match &self.failure {
            Some(failure) => Err(failure.clone()),
            None => self.start_call(&Outgoing::request(prompt).urgency(Urgency::Now)),
        };
        sent.inspect_err(|error| self.tell_streams_of_unsent(session, error))
    }

    /// The readers of the session's streams would wait for the end of this prompt for ever. If
    /// another turn is open they are not told, as they would take this for the end of that one.
    fn tell_streams_of_unsent(&mut self, session: &SessionId, error: &Error) {
        if self.connection.turns_to_come(session) == 0 {
            let end = CallEnd::Turn { session: session.clone(), start: 0 };
            self.push_to_streams(session, AFTER_ALL, || {
                R::item_for_call(&end, &Err(error.clone()))
            });
        }
    }
}

enum Prompt<R: HandlerRole> {
    Sent(CallId, Waiter<Peer<R>, R>),
    Early(EarlyPrompt<R>),
}

/// The claim on a prompt that waits for the handshake. Dropping it leaves the prompt to be sent.
struct EarlyPrompt<R: HandlerRole> {
    peer: Peer<R>,
    place: u64,
}

impl<R: HandlerRole> EarlyPrompt<R> {
    async fn sent(self) -> Result<(CallId, Waiter<Peer<R>, R>)> {
        let outcome = |state: &mut DriverState<R>| {
            state.send_prompts_up_to(self.place);
            state
                .early_prompts
                .awaited
                .remove(&self.place)
                .flatten()
                .unwrap_or(Err(Closed::Local.into()))
        };
        let id = self.peer.send(outcome).await?;
        Ok((id, Waiter::new(self.peer.clone(), id)))
    }
}

impl<R: HandlerRole> Drop for EarlyPrompt<R> {
    fn drop(&mut self) {
        self.peer.shared.change(|state| {
            if let Some(Some(Ok(id))) = state.early_prompts.awaited.remove(&self.place) {
                state.give_up(id);
            }
        });
    }
}

impl<R: HandlerRole> Session<R> {
    pub(super) fn start_turn<Q: Request + Send>(
        &self,
        params: Q,
    ) -> impl Future<Output = Result<Q::Response>> + use<R, Q> {
        let (peer, session) = (self.peer().clone(), self.id());
        let prompt = self.peer().shared.change(|state| {
            if !state.awaits_handshake() {
                state.send_early_prompts();
                return state.send_prompt(session, &params).map(Ok);
            } else if state.early_prompts.unsent.len() >= state.connection.limits().calls {
                state.tell_streams_of_unsent(session, &Limit::Calls.into());
                return Err(Limit::Calls.into());
            }
            let (place, session) = (state.next_place(), session.clone());
            let send = move |state: &mut DriverState<R>| state.send_prompt(&session, &params);
            state.early_prompts.unsent.insert(place, Box::new(send));
            state.early_prompts.awaited.insert(place, None);
            Ok(Err(place))
        });
        let prompt = prompt.map(|sent| match sent {
            Ok(id) => Prompt::Sent(id, Waiter::new(peer, id)),
            Err(place) => Prompt::Early(EarlyPrompt { peer, place }),
        });
        async move {
            let (id, waiter) = match prompt? {
                Prompt::Sent(id, waiter) => (id, waiter),
                Prompt::Early(early) => Box::pin(early.sent()).await?,
            };
            Call::new(id).output(waiter.await.0)
        }
    }
}
