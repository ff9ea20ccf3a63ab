//! Prompts: a session runs one at a time, and a cancel marks those that came before it.

use std::sync::Arc;

use super::end::End;
use super::turns::Stage;
use super::{Check, Effect, ProtocolState, RequestKey, Role, Side};
use crate::Rule;
use crate::jsonrpc::ReplyId;
use crate::schema::SessionId;

/// The result of a cancelled turn, in a version where a turn ends with its response.
pub(super) const CANCELLED_TURN: &str = r#"{"stopReason":"cancelled"}"#;

impl Check<'_> {
    /// Checks a prompt's session. `key` is its idempotency key.
    pub(crate) fn prompt(&mut self, session: &SessionId, key: Option<&Arc<str>>) -> Effect {
        let state = self.state;
        let is_busy = self.session_for_client(session).is_some() && state.turns.is_busy(session);
        // Where work is reported, a busy session takes prompts.
        if is_busy && self.is_ours() && !state.config.overlapping_prompts && !state.reports_work() {
            let detail = "a turn is running; wait for it, cancel it, or set `overlapping_prompts`";
            self.breach(Rule::PromptInProgress, detail);
        }
        Effect::Prompt { session: session.clone(), key: key.cloned() }
    }
}

impl ProtocolState {
    /// Whether a turn is open in the session, or the agent has reported work in it.
    pub(super) fn is_busy(&self, session: &SessionId) -> bool {
        self.turns.is_busy(session) || self.activities.is_busy(session)
    }

    /// An observer has seen the response to a request, so no turn has to be kept for it.
    pub(crate) fn drop_turn(&mut self, key: RequestKey, effect: &Effect) {
        if let Effect::Prompt { session, .. } = effect {
            self.turns.remove(session, key);
        }
    }
}

impl<R: Role> End<R> {
    /// Whether this is a prompt with another turn ahead of it.
    pub(super) fn would_queue(&self, effect: &Effect) -> bool {
        matches!(effect, Effect::Prompt { session, .. } if self.state.turns.count(session) > 0)
            && !self.state.config.overlapping_prompts
    }

    /// As `would_queue`, except that a retry never queues: it would wait for the turn that it started.
    pub(super) fn must_queue(&self, effect: &Effect) -> bool {
        self.would_queue(effect) && self.state.idempotency_keys.first_message(effect).is_none()
    }

    pub(super) fn queue_prompt(&mut self, session: &SessionId, id: ReplyId, request: R::Request) {
        self.state.turns.set_stage(session, id.into(), Stage::Queued);
        self.rpc.park(id, request);
    }

    /// The turn `ended` leaves the agent's queue, which lets the next one start.
    pub(super) fn start_next_prompt(&mut self, session: &SessionId, ended: impl Into<RequestKey>) {
        self.state.turns.remove(session, ended.into());
        if let Some(next @ RequestKey::Theirs(id)) = self.state.turns.next_to_start(session) {
            self.state.turns.set_stage(session, next, Stage::Open);
            self.rpc.unpark(id);
        }
    }

    /// A cancel or a close has gone or come.
    pub(super) fn cancel_turns(&mut self, session: &SessionId) {
        for key in self.state.turns.cancel(session) {
            if let RequestKey::Theirs(id) = key {
                self.rpc.withdraw(id);
                self.drop_if_queued(session, id);
            }
        }
        self.retry_live_updates();
        if R::OWN_SIDE == Side::Client {
            self.end_awaited_turns_if_idle(session);
        }
    }

    /// Ends our turns in the session as cancelled, without the agent's word.
    pub(super) fn give_up_turns(&mut self, session: &SessionId) {
        for key in self.state.turns.keys(session) {
            let RequestKey::Ours(id) = key else { continue };
            let stage = self.state.turns.stage(session, key).cloned();
            self.rpc.lose_calls(usize::from(stage == Some(Stage::Open)));
            match stage {
                Some(Stage::Inserted(message)) => {
                    self.end_awaited_turn(session, id, Some(message), None)
                }
                Some(Stage::Open) if self.state.reports_work() => {
                    self.end_awaited_turn(session, id, None, None)
                }
                Some(Stage::Open) => self.end_call_with(id, CANCELLED_TURN),
                _ => {}
            }
        }
    }

    /// The peer has sent `$/cancel_request` for a request, which may be a prompt.
    pub(super) fn drop_withdrawn_prompt(&mut self, id: ReplyId) {
        if let Some(Effect::Prompt { session, .. }) =
            self.rpc.request(id).map(|it| &it.state.effect)
        {
            self.drop_if_queued(&session.clone(), id);
        }
    }

    /// Where work is reported, a cancelled prompt that has not started is never delivered. In
    /// version 1 it is, already marked.
    fn drop_if_queued(&mut self, session: &SessionId, id: ReplyId) {
        if self.state.reports_work()
            && self.state.turns.stage(session, id.into()) == Some(&Stage::Queued)
        {
            self.state.turns.set_stage(session, id.into(), Stage::Open);
            self.rpc.dismiss_in_order(id);
        }
    }

    /// Whether the answer to this request ends a cancelled turn, and so has to say `cancelled`.
    /// Where work is reported, the answer only says whether the message was inserted.
    pub(super) fn ends_cancelled_turn(&self, id: ReplyId, effect: &Effect) -> bool {
        matches!(effect, Effect::Prompt { session, .. } if self.state.turns.is_cancelled(session, id.into()))
            && !self.state.reports_work()
    }

    /// Answers the prompts that are still open as their session closes, so they end before it does.
    pub(super) fn dismiss_prompts(&mut self, session: &SessionId) {
        self.state.turns.cancel(session);
        for key in self.state.turns.keys(session) {
            if let RequestKey::Theirs(id) = key {
                self.dismiss(id);
            }
        }
    }

    /// The input has ended. A prompt still queued would start after the last event, so it ends here.
    pub(super) fn cancel_all_prompts(&mut self) {
        if R::OWN_SIDE == Side::Client {
            return;
        }
        for session in self.state.turns.sessions() {
            self.state.turns.cancel(&session);
            for key in self.state.turns.keys(&session) {
                match (key, self.state.turns.stage(&session, key)) {
                    (RequestKey::Theirs(id), Some(Stage::Queued)) => self.dismiss(id),
                    (RequestKey::Theirs(id), _) => self.rpc.withdraw(id),
                    (RequestKey::Ours(_), _) => {}
                }
            }
        }
    }
}
