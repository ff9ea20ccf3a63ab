//! An agent's turns, in a version where it reports its work.
//!
//! A prompt that starts a turn gets its response and stays open, as the turn. So it is queued,
//! cancelled and seen out like any request, and its answer goes out as the idle state.

use super::end::End;
use super::message::SESSION_UPDATE;
use super::reply::OwnAnswer;
use super::turns::Stage;
use super::{Effect, Method, RequestState, Role, Update, WorkReport};
use crate::jsonrpc::{OpenRequest, Payload, ReplyId, UntypedReply, Urgency};
use crate::schema::{ErrorStopReason, IdleReason, MessageId, SessionId};
use crate::wire::{Body, Encoded, RpcError};
use crate::{Breach, Closed, Error, Limit, Result, Rule};

impl<R: Role> End<R> {
    /// Answers a prompt that is cancelled or is a retry. Returns whether it has its answer.
    pub(super) fn answer_if_already_decided(&mut self, id: ReplyId) -> bool {
        let Some(request) = self.rpc.request(id) else { return true };
        if let Some(first) = self.state.idempotency_keys.first_message(&request.state.effect) {
            self.answer_unasked(id, OwnAnswer::plain(Payload::Body(&acknowledgement(first))));
        } else if request.is_cancelled() {
            self.answer_unasked(id, OwnAnswer::Dropped);
        }
        self.rpc.request(id).is_none()
    }

    /// Makes an open prompt a turn: sends `echo`, reports `running` and acknowledges it. Returns
    /// false if it is no longer open.
    pub(super) fn insert_prompt(
        &mut self,
        id: ReplyId,
        message: &MessageId,
        echo: R::SessionUpdate,
    ) -> Result<bool> {
        let Some(Effect::Prompt { session, key }) =
            self.rpc.request(id).map(|it| it.state.effect.clone())
        else {
            return Ok(false);
        };
        // With `running` ahead of the response, a client that has cancelled knows to wait for idle.
        let started =
            self.send_live(&session, echo, true).and_then(|()| self.begin(&session, Some(message)));
        if let Err(error) = started {
            self.answer_unasked(id, OwnAnswer::Error(error.clone().into()));
            return Err(error);
        }
        self.state.turns.set_stage(&session, id.into(), Stage::Running);
        if let Some(key) = key.filter(|_| self.state.sessions.has(&session)) {
            self.state.idempotency_keys.keep(&session, key, message, self.state.config.limits.ids);
        }
        self.rpc.acknowledge(id, Payload::Body(&acknowledgement(message)))?;
        Ok(true)
    }

    /// Starts a turn that no prompt asked for.
    pub(super) fn start_work(&mut self, session: &SessionId) -> Result<UntypedReply> {
        self.rpc.check_open()?;
        let mut check = self.check_ours(SESSION_UPDATE);
        let effect = check.prompt(session, None);
        if let Some(breach) = check.finish().fatal() {
            return Err(Error::Refused(breach.clone()));
        } else if let Some(cause) = self.rpc.input_end() {
            return Err(cause.clone().into());
        } else if self.ending.is_shutting_down() {
            return Err(Closed::Local.into());
        } else if self.rpc.is_full() {
            return Err(Limit::Requests.into());
        } else if !self.rpc.has_room_to_admit() {
            return Err(Limit::Retained.into());
        }
        let method = self.state.method_name(Some(Method::Prompt));
        let turn = self.rpc.admit_own(method, RequestState::new(Some(Method::Prompt), effect));
        self.state.turns.open(session, turn.id().into());
        self.state.turns.set_stage(session, turn.id().into(), Stage::Running);
        self.begin(session, None)?;
        Ok(turn)
    }

    fn begin(&mut self, session: &SessionId, prompt: Option<&MessageId>) -> Result<()> {
        if self.state.sessions.has(session) {
            self.state.message_ids.start_turn(session, prompt);
        }
        self.report_work(session, WorkReport::Running)
    }

    /// Ends a turn that is running. The session is idle once its last one has ended.
    pub(super) fn finish_turn(
        &mut self,
        session: &SessionId,
        turn: &OpenRequest<RequestState>,
        answer: OwnAnswer<'_>,
    ) -> Result<()> {
        let (id, succeeded) = (turn.id(), matches!(answer, OwnAnswer::Result { .. }));
        let mut sent = Ok(());
        if self.state.turns.is_last_running(session, id.into()) {
            sent = self.report_end(session, answer, turn.is_cancelled());
            if let Err(error @ (Error::Refused(_) | Error::Limit(_))) = &sent {
                // The client waits for some idle state, and the caller is told of the first failure.
                drop(self.report_end(session, OwnAnswer::Error(error.clone().into()), false));
            }
        }
        self.state.settle(id.into(), &turn.state.effect, None);
        self.release_followers(id, succeeded);
        // The next prompt's response must not overtake an idle state that waits for a replay.
        if self.running_replay(session).is_none() {
            self.start_next_prompt(session, id);
        }
        sent
    }

    fn report_end(
        &mut self,
        session: &SessionId,
        answer: OwnAnswer<'_>,
        cancelled: bool,
    ) -> Result<()> {
        let failed = |error: RpcError| Some(ErrorStopReason::new().error(error).into());
        let (given, reason) = match answer {
            OwnAnswer::Result { payload: Payload::Body(idle), .. } => {
                (Some(encode_state(idle)?), None)
            }
            OwnAnswer::Result { .. } => (None, None),
            OwnAnswer::Error(error) => (None, failed(error)),
            OwnAnswer::Dropped => {
                (None, failed(RpcError::internal("The turn was dropped before its end")))
            }
        };
        let reason = if cancelled { Some(IdleReason::Cancelled) } else { reason };
        self.report_work(session, WorkReport::Idle { given: given.as_ref(), reason })
    }

    /// Reports that work which no turn stands for has ended, as its session is closing.
    pub(super) fn report_closed(&mut self, session: &SessionId) {
        if self.state.activities.is_busy(session) {
            self.report_now(
                session,
                WorkReport::Idle { given: None, reason: Some(IdleReason::Cancelled) },
            );
        }
    }

    /// Reports on the work, after any replay that is open.
    pub(super) fn report_work(
        &mut self,
        session: &SessionId,
        report: WorkReport<'_>,
    ) -> Result<()> {
        let update = R::SessionUpdate::of_work(report, self.state.activities.last_state(session));
        update.map_or(Ok(()), |update| self.send_live(session, update, false))
    }

    /// Reports on the work at once, where only a diagnostic can tell of a failure.
    pub(super) fn report_now(&mut self, session: &SessionId, report: WorkReport<'_>) {
        if let Some(update) =
            R::SessionUpdate::of_work(report, self.state.activities.last_state(session))
        {
            let sent = self.send_update(session, &update, Urgency::Now);
            self.report_unsent(sent);
        }
    }

    /// Sends an update that marks a turn's start or end, and so waits for nothing but a replay.
    fn send_live(
        &mut self,
        session: &SessionId,
        update: R::SessionUpdate,
        bounded: bool,
    ) -> Result<()> {
        match self.running_replay(session) {
            Some(replay) => self.hold_live(replay, session, update, bounded),
            None => self.send_update(session, &update, Urgency::Now),
        }
    }
}

/// The result that says that a prompt is in the conversation, as `message`.
fn acknowledgement(message: &MessageId) -> serde_json::Value {
    serde_json::json!({ "messageId": message.as_str() })
}

fn encode_state(idle: &dyn Body) -> Result<Encoded> {
    let unfit = |fault| Error::Refused(Breach::new(Rule::Shape, SESSION_UPDATE, fault));
    let encoded = Encoded::new(idle).map_err(unfit)?;
    // It is read again to be completed, and the peer could not read it either.
    encoded.read(|_| Some(())).ok_or(Limit::Nesting)?;
    Ok(encoded)
}
