//! An agent's turns.
//!
//! A prompt that starts a turn gets its response and stays open, as the turn. So it is queued,
//! cancelled and seen out like any request, and its answer goes out as the idle state.

use super::Method;
use crate::rpc::{Answer, Core, Outgoing, ReplyId, RpcError, Served, Ticket};
use crate::rules::{Check, Effect, Note};
use crate::v2::AgentRole;
use crate::v2::schema::*;
use crate::{Error, Limit, Notification, Result};

impl Core<AgentRole> {
    /// Answers a prompt that is cancelled or is a retry. Returns whether it has its answer.
    pub(crate) fn answer_if_moot(&mut self, id: ReplyId, request: &PromptRequest) -> bool {
        if let Some(first) = self.rules.own.known_key(request).cloned() {
            self.answer_unasked(id, Answer::Result(&PromptResponse::new(first)));
        } else if self.rpc.served.get(id).is_some_and(|served| served.status.is_cancelled()) {
            self.answer_unasked(id, Answer::Dropped);
        }
        self.rpc.served.get(id).is_none()
    }

    /// Makes an open prompt a turn. Returns false if it is no longer open.
    pub(crate) fn insert(
        &mut self,
        id: ReplyId,
        request: &PromptRequest,
        message: MessageId,
    ) -> Result<bool> {
        let Some(Served { status, note: Note { effect: Effect::Prompt(session), .. }, .. }) =
            self.rpc.served.get(id)
        else {
            return Ok(false);
        };
        let (status, session) = (status.clone(), session.clone());
        let echo = UserMessage::new(message.clone()).content(request.prompt.iter().cloned());
        if let Err(error) = self.send_live(&session, echo.into()) {
            self.answer_unasked(id, Answer::Error(error.clone().into()));
            return Err(error);
        }
        // With `running` ahead of the response, a client that has cancelled knows to wait for idle.
        if let Err(error) = self.begin(&session, id, Some(message.clone())) {
            // As a turn it would end in a state update, and its prompt would never be answered.
            self.rules.own.sessions.get_mut(&session).map(|session| session.running.remove(&id));
            self.answer_unasked(id, Answer::Error(error.clone().into()));
            return Err(error);
        }
        self.rpc.served.unname(&status);
        self.rules.own.keep_key(request, &message, self.rpc.limits.ids);
        self.rpc.output.result(status.request_id(), &PromptResponse::new(message))?;
        Ok(true)
    }

    pub(crate) fn start_work(&mut self, session: &SessionId) -> Result<Ticket> {
        self.rpc.output.check_open()?;
        let mut check = Check::new(SessionNotification::METHOD, true);
        self.rules.book.ledger.check_promptable(session, &mut check);
        if let Some(breach) = check.fatal() {
            return Err(Error::Refused(breach.clone()));
        } else if let Some(cause) = &self.rpc.ended {
            return Err(cause.clone().into());
        } else if self.rpc.is_full() {
            return Err(Limit::Requests.into());
        } else if !self.rpc.may_retain(crate::rpc::OVERHEAD) {
            return Err(Limit::Retained.into());
        }
        let effect = Effect::Prompt(session.clone());
        self.rules.book.ledger.open(&effect);
        let ticket =
            self.rpc.admit_own(Note { method: Some(Method::Prompt), effect, cancelled: false });
        self.rules
            .turns
            .prompts
            .entry(session.clone())
            .or_default()
            .push_front((ticket.id(), None));
        self.begin(session, ticket.id(), None)?;
        Ok(ticket)
    }

    fn begin(&mut self, id: &SessionId, turn: ReplyId, prompt: Option<MessageId>) -> Result<()> {
        let session = self.rules.own.sessions.entry(id.clone()).or_default();
        session.running.insert(turn);
        (session.prompt, session.speaking) = (prompt.or(session.prompt.take()), None);
        self.report_state(id, RunningStateUpdate::new().into())
    }

    /// Ends a turn. `None` if the prompt never became one.
    pub(super) fn finish_turn(
        &mut self,
        session: &SessionId,
        served: &Served<Note<Method>>,
        answer: &Answer<'_>,
    ) -> Option<Result<()>> {
        let id = served.status.reply_id();
        if !served.responded {
            return None;
        }
        let failed = |error: RpcError| StopReason::from(ErrorStopReason::new().error(error)).into();
        let mut idle: IdleStateUpdate = match answer {
            Answer::Result(result) => result.value().downcast_ref().cloned().unwrap_or_default(),
            Answer::Error(error) => failed(error.clone()),
            Answer::Dropped => failed(RpcError::internal("The turn was dropped before its end")),
        };
        if served.status.is_cancelled() {
            idle.reason = Some(StopReason::Cancelled);
        }
        let succeeded = matches!(answer, Answer::Result(_));
        let kept = self.rules.own.sessions.get_mut(session);
        let was_last = kept.is_some_and(|it| it.running.remove(&id) && it.running.is_empty());
        let mut sent = Ok(());
        if was_last {
            sent = self.report_state(session, idle.into());
            if let Err(error @ (Error::Refused(_) | Error::Limit(_))) = &sent {
                // The client waits for some idle state, and the caller is told of the first failure.
                drop(self.report_state(session, failed(error.clone().into()).into()));
            }
        }
        self.rules.book.settle(&served.note.effect, None);
        self.release_followers(id, succeeded);
        // The next prompt's response must not overtake an idle state that waits for a replay.
        match self.rules.own.replay_of(session) {
            Some(_) => self.rules.own.ended.entry(session.clone()).or_default().push(id),
            None => self.end_turn(&served.note.effect, id),
        }
        Some(sent)
    }

    /// Reports a state, with the background work last reported unless it lists its own.
    pub(crate) fn report_state(
        &mut self,
        session: &SessionId,
        mut state: StateUpdate,
    ) -> Result<()> {
        if let StateUpdate::Running(RunningStateUpdate { background: list @ None, .. })
        | StateUpdate::RequiresAction(RequiresActionStateUpdate {
            background: list @ None,
            ..
        })
        | StateUpdate::Idle(IdleStateUpdate { background: list @ None, .. }) = &mut state
        {
            *list = self.background(session);
        }
        self.send_live(session, state.into())
    }

    pub(super) fn background(&self, session: &SessionId) -> Option<Vec<BackgroundWork>> {
        Some(self.rules.own.sessions.get(session)?.state.as_ref()?.background()?.to_vec())
    }

    /// Sends an update that marks a turn's start or end, and so waits for nothing but a replay.
    fn send_live(&mut self, session: &SessionId, update: SessionUpdate) -> Result<()> {
        let bounded = !matches!(update, SessionUpdate::StateUpdate(_));
        let params = SessionNotification::new(session, update);
        match self.rules.own.replay_of(session) {
            Some(replay) => self.hold_live(replay, Box::new(params), bounded),
            None => self.send_notification(Outgoing::urgent(SessionNotification::METHOD, &params)),
        }
    }
}
