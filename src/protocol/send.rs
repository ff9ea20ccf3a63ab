//! Our own messages: refused with nothing written, or sent.

use super::end::End;
use super::message::{SESSION_UPDATE, UpdateParams};
use super::prompts::CANCELLED_TURN;
use super::reply::OwnAnswer;
use super::{Check, Effect, Findings, Method, Outcome, Outgoing, RequestState, Role, Viewpoint};
use crate::jsonrpc::{CallId, Diagnostic, Message, OpenRequest, Payload, ReplyId, Urgency};
use crate::schema::SessionId;
use crate::wire::{Encoded, ErrorCode, RequestId, RpcError};
use crate::{Closed, Error, Limit, Result};

/// Requests and notifications.
impl<R: Role> End<R> {
    pub(super) fn send_request(&mut self, request: &Outgoing<'_>) -> Result<CallId> {
        let (state, findings) = match self.check_own(request, true) {
            Err(Error::Refused(breach)) => {
                let sent =
                    self.send_lesser(request, breach.clone(), |end, it| end.send_request(&it))?;
                return sent.ok_or(Error::Refused(breach));
            }
            checked => checked?,
        };
        if self.ending.is_shutting_down() && state.method == Some(Method::Prompt) {
            return Err(Closed::Local.into());
        }
        if let Some(id) = self.skip_cancelled_question(&state, request.in_background) {
            return Ok(id);
        }
        let (effect, is_raw) = (state.effect.clone(), state.method.is_none());
        let id = match self.under_known_session(request, &effect) {
            None => self.rpc.call(&request.message, state)?,
            Some((params, session)) => {
                let (payload, session) = (Payload::Body(&params), Some(session.shared()));
                self.rpc.call(&Message { payload, session, ..request.message.clone() }, state)?
            }
        };
        self.report_sent(findings);
        self.state.open_request(R::OWN_SIDE, id.into(), &effect);
        self.raw_calls += usize::from(is_raw);
        match &effect {
            Effect::Ask { session, .. } => {
                self.questions.start(session, id.into(), request.in_background)
            }
            Effect::Prompt { session, .. } => {
                self.start_if_alone(session, id);
                self.await_turn(session);
            }
            _ => {}
        }
        self.react(&effect);
        Ok(id)
    }

    /// As `send_request`, for the application. At the limit on calls, the oldest abandoned one makes
    /// way. It is removed only after the send has succeeded: were it our last open call, we could stop
    /// reading while the peer waits for us (see `flow`).
    pub(super) fn send_awaited(&mut self, request: &Outgoing<'_>) -> Result<CallId> {
        let id = self.send_request(request)?;
        if let Some(stale) = self.rpc.surplus_call() {
            let effect = self.rpc.call_state(stale).map(|call| call.effect.clone());
            self.fail_call(stale, Limit::Calls.into());
            effect.inspect(|effect| self.state.keep_if_perhaps_accepted(effect));
        }
        Ok(id)
    }

    /// Sends a request that frees something, and whose answer nobody waits for. It fails only if
    /// the thing has gone already, with its session or the connection.
    pub(super) fn send_unawaited(&mut self, request: Outgoing<'_>) {
        if self.rpc.input_end().is_none()
            && let Ok(id) = self.send_request(&request.urgency(Urgency::Frees))
        {
            self.rpc.abandon(id);
        }
    }

    #[inline]
    pub(super) fn send_notification(&mut self, mut notification: Outgoing<'_>) -> Result<()> {
        let (RequestState { effect, .. }, findings) = match self.check_own(&notification, false) {
            Err(Error::Refused(breach)) => {
                return self.send_lesser(&notification, breach, Self::send_notification).map(drop);
            }
            checked => checked?,
        };
        match &effect {
            Effect::None if findings.is_clean() => return self.rpc.notify(&notification.message),
            Effect::Early(session) => {
                if let Some(copy) = notification.standard.and_then(|it| it.params.to_held()) {
                    return self.hold_until_created(session, copy);
                }
            }
            Effect::Cancel(_) => notification = notification.urgency(Urgency::Now),
            _ => {}
        }
        self.rpc.notify(&notification.message)?;
        self.report_sent(findings);
        self.state.open(&effect);
        self.react(&effect);
        Ok(())
    }

    #[inline]
    pub(super) fn send_update(
        &mut self,
        session: &SessionId,
        update: &R::SessionUpdate,
        urgency: Urgency,
    ) -> Result<()> {
        let params = UpdateParams::new(session, update);
        self.send_notification(Outgoing::own(SESSION_UPDATE, session, &params).urgency(urgency))
    }

    /// Tells of an update that failed after its caller had moved on.
    pub(super) fn report_unsent(&mut self, sent: Result<()>) {
        match sent {
            Ok(()) | Err(Error::Closed(_)) => {}
            Err(error) => self.rpc.report_own(Diagnostic::unsent(SESSION_UPDATE, error)),
        }
    }

    #[inline]
    pub(super) fn check_ours<'a>(&'a self, method: &'a str) -> Check<'a> {
        Check::new(&self.state, method, R::OWN_SIDE, Viewpoint::Sender)
    }

    #[inline]
    fn check_own(
        &self,
        outgoing: &Outgoing<'_>,
        is_request: bool,
    ) -> Result<(RequestState, Findings)> {
        self.rpc.check_open()?;
        let is_open = |id: &RequestId| self.rpc.has_request_named(id);
        let mut check = self.check_ours(&outgoing.message.method).with_open_requests(&is_open);
        let method = check.look_up(is_request);
        let effect = check.params(method, outgoing.standard);
        Ok((RequestState::new(method, effect), check.finish().into_own_result()?))
    }

    fn report_sent(&mut self, findings: Findings) {
        for breach in findings.breaches {
            self.rpc.report_own(Diagnostic::Sent(breach));
        }
    }
}

/// Answers.
impl<R: Role> End<R> {
    /// Answers a request, unless the connection has done so already.
    pub(super) fn answer(&mut self, id: ReplyId, answer: OwnAnswer<'_>) -> Result<()> {
        let Some(request) = self.rpc.close_request(id) else { return Ok(()) };
        let succeeds = match &answer {
            OwnAnswer::Result { .. } => true,
            OwnAnswer::Error(error) => request.state.counts_as_success(error),
            OwnAnswer::Dropped => false,
        };
        let sent = match &request.state.effect {
            Effect::Prompt { session, .. } if self.state.turns.is_running(session, id.into()) => {
                self.finish_turn(session, &request, answer)
            }
            Effect::Attach { session, replay, .. } => {
                self.finish_resume(session, id, *replay, succeeds);
                self.amend_and_send(&request, answer)
            }
            Effect::Close(session) if succeeds => {
                self.dismiss_prompts(session);
                self.report_closed(session);
                self.amend_and_send(&request, answer)
            }
            _ => self.amend_and_send(&request, answer),
        };
        if let Some(session) = &request.state.tries {
            self.end_trial(session, succeeds);
        }
        if let Effect::Prompt { session, .. } = &request.state.effect {
            self.release_close(session);
        }
        sent
    }

    /// Answers on the application's behalf. That fails only when the output has ended, which the
    /// application learns from `Event::Closed`.
    pub(super) fn answer_unasked(&mut self, id: ReplyId, answer: OwnAnswer<'_>) {
        drop(self.answer(id, answer));
    }

    /// Cancels a request and answers it at once.
    pub(super) fn dismiss(&mut self, id: ReplyId) {
        self.rpc.withdraw_for_good(id);
        self.answer_unasked(id, OwnAnswer::Dropped);
    }

    #[inline]
    pub(super) fn answer_dropped(&mut self) {
        if let Some(dropped) = self.rpc.take_dropped() {
            self.answer_each_dropped(dropped);
        }
    }

    #[cold]
    fn answer_each_dropped(&mut self, dropped: Vec<ReplyId>) {
        dropped.into_iter().for_each(|id| self.answer_unasked(id, OwnAnswer::Dropped));
    }

    /// Puts what the rules demand in the place of the application's answer.
    fn amend_and_send(
        &mut self,
        request: &OpenRequest<RequestState>,
        answer: OwnAnswer<'_>,
    ) -> Result<()> {
        let (id, state) = (request.id(), &request.state);
        let turn_cancelled = self.ends_cancelled_turn(id, &state.effect);
        let amended = match &answer {
            OwnAnswer::Result { standard: Some(result), .. } => result.amended(turn_cancelled),
            _ => None,
        };
        let fixed = match &answer {
            OwnAnswer::Error(error) if state.counts_as_success(error) => Some("{}"),
            _ if turn_cancelled && amended.is_none() => Some(CANCELLED_TURN),
            _ => self.questions.cancelled_answer(id, &state.effect),
        };
        let fixed = fixed.map(Encoded::from_text);
        let answer = match (&fixed, amended.as_deref()) {
            (Some(fixed), _) => OwnAnswer::plain(Payload::Body(fixed)),
            (None, Some(result)) => {
                OwnAnswer::Result { payload: Payload::Body(result), standard: Some(result) }
            }
            (None, None) => answer,
        };
        self.send_answer(request, answer, true)
    }

    /// Writes exactly one response, whatever it returns.
    fn send_answer(
        &mut self,
        request: &OpenRequest<RequestState>,
        answer: OwnAnswer<'_>,
        may_lessen: bool,
    ) -> Result<()> {
        let (id, state) = (request.id(), &request.state);
        let mut check = self.check_ours(self.state.method_name(state.method));
        let mut outcome = None;
        match &answer {
            OwnAnswer::Result { standard, .. } => outcome = Some(check.result(state, *standard)),
            OwnAnswer::Error(error) => check.error(state, error),
            OwnAnswer::Dropped => {}
        }
        let findings = check.finish();
        if let (Some(breach), OwnAnswer::Result { standard: Some(result), .. }, true) =
            (findings.fatal(), &answer, may_lessen)
            && let Some(lesser) = self.lesser_result(*result, breach)
        {
            let answer =
                OwnAnswer::Result { payload: Payload::Body(&*lesser), standard: Some(&*lesser) };
            return self
                .send_answer(request, answer, false)
                .map(|()| self.report_lesser(breach.clone()));
        }
        let sent = match (findings.fatal().cloned().map(Error::Refused), answer) {
            (Some(refusal), _) => {
                self.rpc.write_error(request, refusal.clone().into()).and(Err(refusal))
            }
            (None, OwnAnswer::Result { payload, .. }) => self.rpc.write_result(request, payload),
            (None, OwnAnswer::Error(error)) => self.rpc.write_error(request, coded(error, state)),
            (None, OwnAnswer::Dropped) => self.rpc.write_error(request, error_for_dropped(request)),
        };

        let outcome = outcome.filter(|_| sent.is_ok());
        let succeeded = outcome.is_some();
        let created = match &outcome {
            Some(Outcome::Created(session, _)) => Some(session.clone()),
            _ => None,
        };
        if sent.is_ok() {
            self.report_sent(findings);
        }
        self.state.settle(id.into(), &state.effect, outcome);
        match &state.effect {
            Effect::Initialize { .. } if succeeded => {
                self.peer_handshake = self.offered_handshake.take()
            }
            Effect::Create(_) => self.release_held(created),
            _ => {}
        }
        self.release_followers(id, succeeded);
        self.questions.end(&state.effect, id.into());
        if let Effect::Prompt { session, .. } = &state.effect {
            self.start_next_prompt(session, id);
        }
        sent
    }
}

/// A missing file is what was not found only where the request is about a file.
fn coded(mut error: RpcError, request: &RequestState) -> RpcError {
    let is_about_a_file =
        matches!(request.method, Some(Method::ReadTextFile | Method::WriteTextFile));
    if error.is_missing_file && is_about_a_file && error.code == ErrorCode::INTERNAL_ERROR {
        error.code = ErrorCode::RESOURCE_NOT_FOUND;
    }
    error
}

fn error_for_dropped(request: &OpenRequest<RequestState>) -> RpcError {
    match request.state.method {
        _ if request.is_cancelled() => RpcError::cancelled(),
        Some(_) => RpcError::internal("The request was dropped without an answer"),
        None => RpcError::method_not_found(),
    }
}
