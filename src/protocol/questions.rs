//! Questions to the user, which are permission requests and elicitations, and how a cancel ends
//! them.
//!
//! In version 1 the client answers a cancelled turn's questions as cancelled, and the agent does
//! not wait for that. Where work is reported only the agent knows which questions a cancel covers,
//! so it withdraws those, and the client answers each that is withdrawn.

use std::collections::{BTreeMap, BTreeSet};

use super::end::End;
use super::{
    ActivityChange, CallEnd, Check, Effect, Outcome, RequestKey, RequestState, Results, Role, Side,
};
use crate::Rule;
use crate::jsonrpc::{CallId, OVERHEAD, ReplyId};
use crate::schema::{ElicitationId, PermissionOption, PermissionOptionId, SessionId};
use crate::wire::Encoded;

/// What is being asked.
#[derive(Debug, Clone)]
pub(crate) enum Question {
    /// A permission request, with the options that it offers.
    Permission(Vec<PermissionOptionId>),
    Form,
    Url(ElicitationId),
}

/// The result that says that the question in `effect` was cancelled, as every version spells it.
fn cancelled_result(effect: &Effect) -> Option<&'static str> {
    match effect {
        Effect::Ask { question: Question::Permission(_), .. } => {
            Some(r#"{"outcome":{"outcome":"cancelled"}}"#)
        }
        Effect::Ask { .. } => Some(r#"{"action":"cancel"}"#),
        _ => None,
    }
}

#[derive(Debug, Default)]
pub(super) struct Questions {
    /// The open ones by session, each with whether it belongs to background work.
    open: BTreeMap<Option<SessionId>, BTreeMap<RequestKey, bool>>,
    /// The peer's that have to be answered as cancelled, whatever the application says.
    cancelled: BTreeSet<ReplyId>,
}

impl Questions {
    pub(super) fn len(&self) -> usize {
        self.open.len() + self.cancelled.len()
    }

    pub(super) fn start(
        &mut self,
        session: &Option<SessionId>,
        key: RequestKey,
        in_background: bool,
    ) {
        self.open.entry(session.clone()).or_default().insert(key, in_background);
    }

    /// A request has ended, which may be a question.
    pub(super) fn end(&mut self, effect: &Effect, key: RequestKey) {
        let Effect::Ask { session, .. } = effect else { return };
        if let RequestKey::Theirs(id) = key {
            self.cancelled.remove(&id);
        }
        if self
            .open
            .get_mut(session)
            .is_some_and(|open| open.remove(&key).is_some() && open.is_empty())
        {
            self.open.remove(session);
        }
    }

    /// The result to send for the peer's request, if that is a question which was cancelled.
    pub(super) fn cancelled_answer(&self, id: ReplyId, effect: &Effect) -> Option<&'static str> {
        cancelled_result(effect).filter(|_| self.cancelled.contains(&id))
    }

    /// Takes a session's open questions off the list, but for those of background work if `spare`.
    fn take(&mut self, session: &SessionId, spare: bool) -> Vec<RequestKey> {
        let scope = Some(session.clone());
        let open = self.open.remove(&scope).unwrap_or_default().into_iter();
        let (spared, taken): (BTreeMap<_, _>, _) =
            open.partition(|(_, in_background)| spare && *in_background);
        if !spared.is_empty() {
            self.open.insert(scope, spared);
        }
        taken.into_keys().collect()
    }
}

impl Check<'_> {
    /// Checks a permission request. `change` is what the tool call in it says of the work.
    pub(crate) fn permission(
        &mut self,
        session: &SessionId,
        options: &[PermissionOption],
        change: Option<ActivityChange>,
    ) -> Effect {
        self.session_for_agent(session);
        let question =
            Question::Permission(options.iter().map(|it| it.option_id.clone()).collect());
        Effect::Ask { session: Some(session.clone()), question, change: change.map(Box::new) }
    }

    /// An option that was never offered must not pass for approval.
    pub(crate) fn permission_answer(
        &mut self,
        request: &Effect,
        selected: Option<&PermissionOptionId>,
    ) -> Outcome {
        if let (Effect::Ask { question: Question::Permission(offered), .. }, Some(option)) =
            (request, selected)
            && !offered.contains(option)
        {
            self.breach(Rule::PermissionAnswer, format_args!("option `{option}` was not offered"));
        }
        Outcome::None
    }
}

impl<R: Role> End<R> {
    /// A `session/cancel` has gone or come. This is where the questions that are open in a cancelled
    /// turn are answered; [`admit_question`](Self::admit_question) answers those that come later.
    pub(super) fn cancel_questions_of_turn(&mut self, session: &SessionId) {
        if !self.awaits_withdrawals() {
            for key in self.questions.take(session, true) {
                self.cancel_question(key);
            }
            self.cancel_unannounced_questions();
        }
    }

    /// The session is being closed.
    pub(super) fn cancel_every_question(&mut self, session: &SessionId) {
        for key in self.questions.take(session, false) {
            self.cancel_question(key);
        }
    }

    /// Some agents ask for their subagents under ids that they never announce. There is no telling
    /// which turn such a question belongs to, so it ends once every turn has been cancelled.
    pub(super) fn cancel_unannounced_questions(&mut self) {
        if R::OWN_SIDE == Side::Client && self.state.turns.are_all_stopping() {
            let open = self.questions.open.keys().flatten();
            let unannounced: Vec<_> =
                open.filter(|id| !self.state.sessions.has(id)).cloned().collect();
            unannounced.iter().for_each(|session| self.cancel_every_question(session));
        }
    }

    /// The agent reports that a subagent was cancelled. That takes effect at its place in the stream.
    pub(super) fn cancel_questions_of_subagent(&mut self, session: &SessionId) {
        for key in self.questions.take(session, false) {
            match key {
                RequestKey::Theirs(id) => self.cancel_question_in_order(id),
                RequestKey::Ours(_) => self.cancel_question(key),
            }
        }
    }

    /// The peer has sent `$/cancel_request` for a request, which may be a question.
    pub(super) fn answer_withdrawn_question(&mut self, id: ReplyId) {
        if self.awaits_withdrawals()
            && self.is_question(id)
            && !self.questions.cancelled.contains(&id)
        {
            self.cancel_question_in_order(id);
        }
    }

    /// The input has ended, so nobody wants the answers.
    pub(super) fn withdraw_all_questions(&mut self) {
        for key in self.questions.open.values().flat_map(BTreeMap::keys) {
            if let RequestKey::Theirs(id) = *key {
                self.questions.cancelled.insert(id);
                self.rpc.withdraw(id);
            }
        }
    }

    /// Delivers the peer's question, or answers it as cancelled if its turn has been cancelled.
    pub(super) fn admit_question(
        &mut self,
        session: &Option<SessionId>,
        id: ReplyId,
        request: R::Request,
    ) {
        if self.is_already_cancelled(session, false) {
            self.rpc.park(id, request);
            return self.cancel_question_in_order(id);
        }
        self.questions.start(session, id.into(), false);
        self.rpc.deliver(id, request);
    }

    /// A question of ours that the client would have to answer with `cancelled` is not sent at all.
    /// Returns the id of its call, which has ended.
    pub(super) fn skip_cancelled_question(
        &mut self,
        call: &RequestState,
        in_background: bool,
    ) -> Option<CallId> {
        let Effect::Ask { session, .. } = &call.effect else { return None };
        let response = self
            .is_already_cancelled(session, in_background)
            .then(|| cancelled_response::<R>(call))??;
        let id = self.rpc.unsent_call();
        self.rpc.deliver_response(id, Ok(response), CallEnd::Other, OVERHEAD);
        Some(id)
    }

    /// Whether the peer's request is open, and is a question.
    pub(super) fn is_question(&self, id: ReplyId) -> bool {
        self.rpc
            .request(id)
            .is_some_and(|request| matches!(request.state.effect, Effect::Ask { .. }))
    }

    /// Whether this is a client that leaves it to the agent which questions a cancel covers.
    fn awaits_withdrawals(&self) -> bool {
        R::OWN_SIDE == Side::Client && self.state.reports_work()
    }

    /// Whether a question that is put in the session now belongs to work that was told to stop.
    fn is_already_cancelled(&self, session: &Option<SessionId>, in_background: bool) -> bool {
        let (Some(session), state) = (session, &self.state) else { return false };
        let is_unannounced = R::OWN_SIDE == Side::Client && !state.sessions.has(session);
        let is_stopping = state.turns.is_stopping(session)
            || state.activities.is_stopping(session)
            || (is_unannounced && state.turns.are_all_stopping());
        state.sessions.is_closing(session)
            || (is_stopping && !in_background && !self.awaits_withdrawals())
    }

    fn cancel_question(&mut self, key: RequestKey) {
        match key {
            RequestKey::Theirs(id) => {
                self.questions.cancelled.insert(id);
                self.dismiss(id);
            }
            RequestKey::Ours(id) => {
                if self.state.reports_work() {
                    // With the output gone there is nobody to tell.
                    drop(self.rpc.cancel_call(id));
                }
                if let Some(response) = self.rpc.call_state(id).and_then(cancelled_response::<R>)
                    && self.rpc.abandon(id)
                {
                    self.rpc.deliver_response(id, Ok(response), CallEnd::Other, OVERHEAD);
                }
            }
        }
    }

    fn cancel_question_in_order(&mut self, id: ReplyId) {
        self.questions.cancelled.insert(id);
        self.rpc.dismiss_in_order(id);
    }
}

/// The answer that the client owes to a cancelled question, as we would receive it.
fn cancelled_response<R: Role>(call: &RequestState) -> Option<R::Response> {
    Encoded::from_text(cancelled_result(&call.effect)?)
        .read(|result| R::Response::decode(call.method, result).ok())
}
