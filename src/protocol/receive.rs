//! The peer's messages: refused as the rules say, or delivered.

use super::end::End;
use super::{
    CallEnd, Check, Effect, Findings, Method, Notifications, Outcome, Received, RequestState,
    Requests, Results, Role, Side, Viewpoint,
};
use crate::jsonrpc::{CallId, Diagnostic, Incoming, OVERHEAD, UntypedReply};
use crate::schema::SessionId;
use crate::wire::json::{Decode, Invalid, Node, Tape};
use crate::wire::{Encoded, ErrorCode, FrameKind, RequestId, RpcError, Subject, session_in};
use crate::{Breach, Closed, Error, Event, Limit, Result, Rule};

impl<R: Role> End<R> {
    /// Whether the next message can be judged now.
    #[inline]
    pub(super) fn takes_input(&self) -> bool {
        let awaits_answer = R::OWN_SIDE == Side::Agent && self.state.handshake.holds_input();
        self.rpc.has_room_to_read() && self.fatal.is_none() && !awaits_answer
    }

    /// Deals with one message, which came as `text` and counts for `size`.
    #[inline]
    pub(super) fn receive(&mut self, incoming: Incoming<'_>, text: &str, size: usize) {
        match incoming {
            Incoming::Notification { method: name, params } => {
                let decode =
                    |method| R::Notification::decode(Received { method, name, params, text });
                self.receive_notification(name, size, decode)
            }
            Incoming::Request { method, params, reply } => {
                let message = Received { method: None, name: method, params, text };
                self.receive_request(message, None, reply, size);
            }
            Incoming::Response { call, result } => self.receive_response(call, result, text, size),
            Incoming::Withdrawn(id) => {
                self.drop_withdrawn_prompt(id);
                self.answer_withdrawn_question(id);
            }
            Incoming::LostResponse(error) => self.fail_open_calls(&error),
            Incoming::Fatal(cause) => self.fatal = Some(cause),
            Incoming::Nothing => {}
        }
    }

    #[inline]
    fn check_peers<'a>(&'a self, method: &'a str) -> Check<'a> {
        Check::new(&self.state, method, R::OWN_SIDE.peer(), Viewpoint::Receiver)
    }

    /// `decoded` is the request as it came, if that work has been done already.
    pub(super) fn receive_request(
        &mut self,
        message: Received<'_>,
        decoded: Option<R::Request>,
        reply: UntypedReply,
        size: usize,
    ) {
        let id = reply.request_id().clone();
        if let Err(error) = self.admit_request(message, decoded, reply, size) {
            self.rpc.refuse(id, Subject::read(message.name, message.params), error);
        }
    }

    /// Admits the request, or returns the error to refuse it with.
    #[inline]
    fn admit_request(
        &mut self,
        mut message: Received<'_>,
        decoded: Option<R::Request>,
        reply: UntypedReply,
        size: usize,
    ) -> Result<(), RpcError> {
        if R::OWN_SIDE == Side::Agent && self.ending.is_shutting_down() {
            return Err(RpcError::new(ErrorCode::REQUEST_CANCELLED, "The agent is shutting down"));
        }
        let cancellation = reply.cancellation();
        let is_open = |id: &RequestId| self.rpc.call_named(id).is_some();
        let mut check = self.check_peers(message.name).with_open_requests(&is_open);
        message.method = check.look_up(true);
        let patched = match check.precheck(reply.request_id(), message) {
            Ok(patched) => patched,
            Err(error) => {
                let findings = check.finish();
                return self.report(findings).or(Err(error));
            }
        };
        let mut tape = Tape::default();
        let patched = patched.as_ref().and_then(|text| tape.parse(text).ok());
        let message =
            Received { params: patched.as_ref().map_or(message.params, |it| it.root()), ..message };
        let decoded = check.findings.fatal().is_none().then(|| match decoded {
            Some(mut request) if patched.is_none() => {
                *request.reply_mut() = reply;
                Ok(request)
            }
            _ => R::Request::decode(message, reply),
        });
        let Some(request) =
            decoded.and_then(|it| it.map_err(|fault| check.breach(Rule::Shape, fault)).ok())
        else {
            let findings = check.finish();
            return self.report(findings);
        };
        let effect = check.params(message.method, request.standard());
        let mut findings = check.finish();
        let named = request.standard().and_then(|it| it.session);
        if self.rpc.is_full()
            && (self.would_queue(&effect) || named.is_some_and(|it| self.closes.has(it)))
        {
            findings.limit = Some(Limit::Requests);
        }
        self.adopt_named(&mut findings);
        self.report(findings)?;

        let id = cancellation.reply_id();
        let session = named.map(|it| it.shared().clone());
        let subject = Subject {
            method: Some(request.method()),
            session: session.or_else(|| session_in(message.params)),
        };
        let is_on_trial =
            |id: &&SessionId| self.state.sessions.active.get(*id).is_some_and(|it| it.on_trial);
        let closing = named.filter(|it| self.waits_for_turns(&effect, it)).cloned();
        let tries = named.filter(|_| self.state.config.adopt_sessions).filter(is_on_trial).cloned();
        let state = RequestState { method: message.method, effect: effect.clone(), tries };
        let queues = self.must_queue(&effect);
        self.state.open_request(R::OWN_SIDE.peer(), id.into(), &effect);
        self.rpc.admit(cancellation, subject, state, size);
        self.rpc.set_awaits_cancel(R::OWN_SIDE == Side::Agent && self.state.turns.len() > 0);
        match (&effect, closing) {
            (Effect::Prompt { session, .. }, _) if queues => {
                self.queue_prompt(session, id, request)
            }
            (Effect::Ask { session, .. }, _) => self.admit_question(session, id, request),
            (Effect::Prompt { .. }, _) | (_, None) => self.rpc.deliver(id, request),
            (_, Some(session)) => self.park_until_turns_end(session, id, request),
        }
        match &effect {
            Effect::Initialize { .. } => {
                self.offered_handshake = Decode::decode(message.params).ok()
            }
            Effect::Attach { session, replay: true, .. } => self.start_replay(session, id),
            _ => {}
        }
        self.react(&effect);
        Ok(())
    }

    #[inline]
    pub(super) fn receive_notification(
        &mut self,
        name: &str,
        size: usize,
        decode: impl FnOnce(Option<Method>) -> Result<R::Notification, Invalid>,
    ) {
        let mut check = self.check_peers(name);
        let method = check.look_up(false);
        if check.findings.fatal().is_none() {
            // It is large, so it is decoded into the box that it is delivered in.
            let place = Box::new_uninit();
            match decode(method) {
                Ok(notification) => {
                    let event = Box::write(place, Event::<R>::Notification(notification));
                    let Event::Notification(notification) = &*event else { return };
                    let effect = check.params(method, notification.standard());
                    let findings = check.finish();
                    if matches!(effect, Effect::None) && findings.is_clean() {
                        self.rpc.deliver_event(event, size);
                    } else if let Event::Notification(notification) = *event {
                        self.admit_notification(notification, size, &effect, findings);
                    }
                    return;
                }
                Err(fault) => check.breach(Rule::Shape, fault),
            }
        }
        let findings = check.finish();
        // A notification is never answered.
        drop(self.report(findings));
    }

    /// Checks an update that was held, against the state as it is now.
    pub(super) fn receive_held_update(&mut self, update: R::Notification, size: usize) {
        let mut check = self.check_peers(self.state.method_name(Some(Method::Update)));
        let effect = check.params(Some(Method::Update), update.standard());
        let findings = check.finish();
        self.admit_notification(update, size, &effect, findings);
    }

    fn admit_notification(
        &mut self,
        notification: R::Notification,
        size: usize,
        effect: &Effect,
        mut findings: Findings,
    ) {
        if let Effect::Early(session) = effect {
            let Err(limit) = self.may_hold(size) else {
                return self.hold_received(session, notification, size);
            };
            self.flush_early(session, limit);
            let mut check = Check {
                findings,
                ..self.check_peers(self.state.method_name(Some(Method::Update)))
            };
            check.inactive(Rule::SessionUnannounced, session);
            findings = check.finish();
        }
        // A raw call may be making the session. Otherwise once is enough for each.
        let mut is_told = |it: &Breach| self.raw_calls == 0 && self.told.is_news(it);
        findings.breaches.retain(|it| it.rule != Rule::SessionUnannounced || is_told(it));
        if self.report(findings).is_ok() {
            self.state.open(effect);
            self.rpc.deliver_event(Box::new(Event::Notification(notification)), size);
            self.react(effect);
        }
    }

    /// Fails a call that will get no response.
    pub(super) fn fail_call(&mut self, id: CallId, error: Error) {
        self.receive_response(id, Err(error), "", OVERHEAD);
    }

    /// Ends a call as if the peer had answered with `result`.
    pub(super) fn end_call_with(&mut self, id: CallId, result: &str) {
        Encoded::from_text(result).read(|it| {
            self.receive_response(id, Ok(it), "", OVERHEAD);
            Some(())
        });
    }

    pub(super) fn fail_open_calls(&mut self, error: &Error) {
        for id in self.rpc.open_calls() {
            self.fail_call(id, error.clone());
        }
    }

    /// `text` is empty for a call that fails without a response.
    fn receive_response(&mut self, id: CallId, result: Result<Node<'_>>, text: &str, size: usize) {
        match self.rpc.call_state(id).map(|call| &call.effect) {
            Some(Effect::Prompt { session, .. }) if self.state.reports_work() => {
                return self.receive_acknowledgement(&session.clone(), id, result);
            }
            Some(Effect::Close(session)) if self.state.reports_work() => {
                self.end_awaited_turns_if_closed(&session.clone(), id, &result);
            }
            _ => {}
        }
        let Some(call) = self.rpc.call_state(id) else { return };
        let kind = match result {
            Ok(_) => Some(FrameKind::Result),
            Err(Error::Peer(_)) if !text.is_empty() => Some(FrameKind::Error),
            Err(_) => None,
        };
        if let Some(response) = kind.and_then(|kind| R::Response::verbatim(kind, id.into(), text)) {
            return self.end_call(id, Ok((response, Outcome::None)), size);
        }
        let handshake = result
            .as_ref()
            .ok()
            .copied()
            .filter(|_| matches!(call.effect, Effect::Initialize { .. }));
        let (result, findings) = self.read_result(call, result);
        match findings.fatal() {
            Some(breach) if breach.rule == Rule::InitVersion => {
                self.fatal = Some(Closed::Breach(breach.clone()));
            }
            Some(_) => {}
            None => drop(self.report(findings)),
        }
        if let (Some(handshake), Ok(_)) = (handshake, &result) {
            self.peer_handshake = Decode::decode(handshake).ok();
        }
        self.end_call(id, result, size);
    }

    /// Decodes and checks what the peer answered `call` with.
    pub(super) fn read_result(
        &self,
        call: &RequestState,
        result: Result<Node<'_>>,
    ) -> (Result<(R::Response, Outcome)>, Findings) {
        let mut check = self.check_peers(self.state.method_name(call.method));
        let result = Self::decode_result(call, result, &mut check).map(|response| {
            let outcome = check.result(call, response.standard());
            (response, outcome)
        });
        let findings = check.finish();
        (findings.fatal().map_or(result, |breach| Err(Error::Breach(breach.clone()))), findings)
    }

    fn decode_result(
        call: &RequestState,
        result: Result<Node<'_>>,
        check: &mut Check<'_>,
    ) -> Result<R::Response> {
        let result = match result {
            // Peers write null for an empty result. Only one that can be any value keeps it.
            Ok(result) if result.is_null() && R::Response::decode(call.method, result).is_err() => {
                Node::EMPTY
            }
            Ok(result) => result,
            Err(Error::Peer(error)) if call.counts_as_success(&error) => Node::EMPTY,
            Err(Error::Peer(error)) => {
                check.error(call, &error);
                return Err(Error::Peer(error));
            }
            Err(error) => return Err(error),
        };
        // Another version's answer has another shape, which is not the fault to report.
        if matches!(call.effect, Effect::Initialize { .. })
            && let Some(Ok(version)) = result.get("protocolVersion").map(Decode::decode)
        {
            check.answered_version(version);
        }
        R::Response::decode(call.method, result)
            .map_err(|fault| Error::Breach(Breach::new(Rule::Shape, check.method, fault)))
    }

    /// Settles a call, and delivers its result unless it was abandoned.
    pub(super) fn end_call(
        &mut self,
        id: CallId,
        result: Result<(R::Response, Outcome)>,
        size: usize,
    ) {
        let Some((call, awaited)) = self.rpc.close_call(id) else { return };
        let (result, outcome) = match result {
            Ok((response, outcome)) => (Ok(response), Some(outcome)),
            Err(error) => (Err(error), None),
        };
        let end = match (&call.effect, &outcome) {
            (Effect::Initialize { .. }, _) => CallEnd::Initialize,
            (Effect::Prompt { session, .. }, _) => CallEnd::Turn {
                session: session.clone(),
                start: self.end_turn_updates(session, id),
            },
            (Effect::Attach { session, .. }, _) => CallEnd::Attach(session.clone()),
            (Effect::Close(session), Some(_)) => CallEnd::Closed(self.state.sessions.tree(session)),
            (Effect::CreateTerminal(session, _), Some(Outcome::Terminal(terminal))) => {
                CallEnd::Terminal(session.clone(), terminal.clone())
            }
            (_, Some(Outcome::Created(session, _))) => CallEnd::Created {
                session: session.clone(),
                flushed_early: self.held.flushed_early(session),
            },
            _ => CallEnd::Other,
        };
        let created = match &end {
            CallEnd::Created { session, .. } => Some(session.clone()),
            _ => None,
        };
        self.state.settle(id.into(), &call.effect, outcome);
        self.raw_calls -= usize::from(call.method.is_none());
        self.questions.end(&call.effect, id.into());
        if awaited {
            self.rpc.deliver_response(id, result, end, size);
        } else {
            self.note_taken(id, &end);
            self.discard(&end);
        }
        if matches!(call.effect, Effect::Create(_)) {
            self.release_held(created);
        }
    }

    /// The application has been given the end of a call, or will never be.
    #[inline]
    pub(super) fn note_taken(&mut self, id: CallId, end: &CallEnd) {
        if let CallEnd::Turn { session, .. } = end {
            self.state.turns.remove(session, id.into());
        }
    }

    /// Frees what a call made for a caller that has given up.
    pub(super) fn discard(&mut self, end: &CallEnd) {
        match end {
            CallEnd::Created { session, .. } => self.discard_session(session),
            CallEnd::Terminal(session, terminal) => self.release_terminal(session, terminal),
            _ => {}
        }
    }

    /// Tells the application what was found. An error means that the message goes no further.
    fn report(&mut self, findings: Findings) -> Result<(), RpcError> {
        if let Some(breach) = findings.fatal() {
            self.rpc.report(Diagnostic::Breach { breach: breach.clone(), delivered: false });
            return Err(findings.refusal(breach));
        }
        if let Some(limit) = findings.limit {
            self.rpc.report(Diagnostic::Limit(limit));
            return Err(RpcError::internal(limit));
        }
        for breach in findings.breaches {
            self.rpc.report(Diagnostic::Breach { breach, delivered: true });
        }
        Ok(())
    }
}
