//! The peer's messages: refused as the rules say, or delivered.

use super::held::Update;
use super::seat::MethodOf;
use super::{Check, Effect, Method, Note, Outcome, Seat, Version};
use crate::rpc::{
    CallId, Core, Diagnostic, Event, OpenCall, Outgoing, RequestId, RpcError, Ticket,
};
use crate::wire::json::{Decode, Node, Tape};
use crate::{Breach, Closed, Error, Limit, Result, Rule};

impl<S: Seat> Core<S> {
    pub(super) fn receive_request(
        &mut self,
        name: &str,
        params: Node<'_>,
        ticket: Ticket,
        size: usize,
    ) -> Result<(), RpcError> {
        let status = ticket.cancellation();
        let (book, calls) = (&self.rules.book, &self.rpc.calls);
        let is_open = |id: &RequestId| matches!(id, RequestId::Number(id) if calls.get(CallId(*id)).is_some());
        let mut check = Check::new(name, false);
        check.is_open = &is_open;
        let method = book.look_up(name, S::SIDE.peer(), true, &mut check);
        let is_initialize = method == Some(Method::INITIALIZE);
        let mended = match S::screen(
            &self.rules.own,
            status.request_id(),
            is_initialize,
            params,
            &mut check,
        ) {
            Ok(mended) => mended,
            Err(error) => {
                let check = check.detach();
                return self.report(check).or(Err(error));
            }
        };
        let checked = check.fatal().is_none().then(|| {
            let mut tape = mended.as_ref().map(|text| (text, Tape::default()));
            let mended = tape.as_mut().and_then(|(text, tape)| tape.parse(text).ok());
            let params = mended.as_ref().map_or(params, |mended| mended.root());
            let request = S::decode_request(method, name, params, ticket);
            let request = request.map_err(|fault| check.breach(Rule::Shape, fault)).ok()?;
            Some((book.check(method, S::view_request(&request).1, &mut check), request))
        });
        let mut check = check.detach();
        let Some((note, request)) = checked.flatten() else { return self.report(check) };
        if self.would_park(&note.effect) && self.rpc.is_full() {
            check.limit = Some(Limit::Requests);
        }
        self.report(check)?;

        let effect = note.effect.clone();
        self.rules.book.open_request(S::SIDE.peer(), &effect, S::view_request(&request).1);
        let id = self.rpc.served.admit(&status, note, size);
        S::admitted(self, id, &effect);
        self.route_request(id, &effect, request);
        self.after_opening(&effect);
        Ok(())
    }

    #[inline]
    pub(super) fn receive_notification(&mut self, name: &str, params: Node<'_>, size: usize) {
        let mut check = Check::new(name, false);
        let method = self.rules.book.look_up(name, S::SIDE.peer(), false, &mut check);
        if check.fatal().is_none() {
            match S::decode_notification(method, name, params) {
                Ok(notification) => {
                    return self.deliver_notification(method, notification, size, check);
                }
                Err(fault) => check.breach(Rule::Shape, fault),
            }
        }
        // A notification is never answered.
        drop(self.report(check));
    }

    #[inline]
    pub(super) fn deliver_notification(
        &mut self,
        method: Option<MethodOf<S>>,
        notification: S::Notification,
        size: usize,
        mut check: Check<'_>,
    ) {
        let params = S::view_notification(&notification).1;
        let effect = self.rules.book.check(method, params, &mut check).effect;
        if matches!(effect, Effect::None) && check.is_clean() {
            return self.rpc.inbox.push(Event::Notification(notification), size);
        }
        if let Effect::Early(session) = &effect {
            let Err(limit) = self.may_hold(size) else {
                return self.hold_for_session(session, Update::Received(notification), size);
            };
            self.spill(session, limit);
            self.rules.last_spill = Some((self.rpc.inbox.places, limit));
            check.inactive(Rule::SessionUnannounced, session);
        }
        if self.rules.raw_calls > 0 {
            check.breaches.retain(|breach| breach.rule != Rule::SessionUnannounced);
        }
        if self.report(check).is_ok() {
            self.rules.book.open(&effect, params);
            self.rpc.inbox.push(Event::Notification(notification), size);
            self.after_opening(&effect);
        }
    }

    pub(super) fn receive_response(
        &mut self,
        call: OpenCall<Note<MethodOf<S>>>,
        result: Result<Node<'_>>,
        size: usize,
    ) {
        let note = &call.note;
        let mut check = Check::new(note.name(), false);
        let (result, outcome) = match self.read_result(note, result, &mut check) {
            Ok((response, outcome)) => (Ok(response), Some(outcome)),
            Err(error) => (Err(error), None),
        };
        match check.fatal() {
            Some(breach) if breach.rule == Rule::InitVersion => {
                self.rpc.fatal = Some(Closed::Breach(breach.clone()));
            }
            Some(_) => {}
            None => drop(self.report(check)),
        }
        let created = match &outcome {
            Some(Outcome::Created(session, _)) => Some(session.clone()),
            _ => None,
        };
        let response = result.as_ref().ok();
        self.rules.book.settle(&note.effect, outcome.zip(response.map(S::view_response)));
        self.rules.raw_calls -= usize::from(note.method.is_none());
        self.end_question(&note.effect, call.id.into());
        if let (true, Some(response)) = (call.abandoned, response) {
            self.undo(note, response);
        }
        let was_creating = matches!(note.effect, Effect::Create(_));
        self.rpc.settle(call, result, size);
        if was_creating {
            self.release_held(created);
        }
    }

    pub(crate) fn read_result(
        &self,
        note: &Note<MethodOf<S>>,
        result: Result<Node<'_>>,
        check: &mut Check<'_>,
    ) -> Result<(S::Response, Outcome)> {
        let result = match result {
            // Peers write null for an empty result. Only one that can be any value keeps it.
            Ok(result) if result.is_null() && S::decode_response(note.method, result).is_err() => {
                Node::EMPTY
            }
            Ok(result) => result,
            Err(Error::Peer(error)) if note.is_success(&error) => Node::EMPTY,
            Err(Error::Peer(error)) => {
                note.check_error(&error, check);
                return Err(Error::Peer(error));
            }
            Err(error) => return Err(error),
        };
        // Another version's answer has another shape, which is not the fault to report.
        if matches!(note.effect, Effect::Initialize)
            && let Some(Ok(version)) = result.get("protocolVersion").map(Decode::decode)
        {
            check.answered_version(version, S::Version::NUMBER);
            check.fatal().map_or(Ok(()), |breach| Err(Error::Breach(breach.clone())))?;
        }
        let response = S::decode_response(note.method, result)
            .map_err(|fault| Error::Breach(Breach::new(Rule::Shape, note.name(), fault)))?;
        let outcome = self.rules.book.check_result(note, S::view_response(&response), check);
        check.fatal().map_or(Ok((response, outcome)), |breach| Err(Error::Breach(breach.clone())))
    }

    /// Frees what a call made after its caller had given up.
    pub(super) fn undo(&mut self, note: &Note<MethodOf<S>>, response: &S::Response) {
        let undo = self.rules.book.version.undo(&note.effect, S::view_response(response));
        if let Some((method, params)) = undo {
            self.send_unawaited(Outgoing::urgent(method.info().name, &*params));
        }
        // A session that cannot be closed would count for ever, as nobody has its id to forget it.
        let book = &mut self.rules.book;
        let outcome =
            book.check_result(note, S::view_response(response), &mut Check::new("", false));
        if let Outcome::Created(session, _) = outcome
            && book.ledger.sessions.is_idle(&session)
        {
            book.ledger.forget(&session);
        }
    }

    /// Tells the application what was found. An error means that the message goes no further.
    fn report(&mut self, check: Check<'_>) -> Result<(), RpcError> {
        if let Some(breach) = check.fatal() {
            self.rpc.report(Diagnostic::Breach { breach: breach.clone(), delivered: false });
            return Err(check.refusal(breach));
        }
        if let Some(limit) = check.limit {
            self.rpc.report(Diagnostic::Limit(limit));
            return Err(RpcError::internal(limit));
        }
        for breach in check.breaches {
            self.rpc.report(Diagnostic::Breach { breach, delivered: true });
        }
        Ok(())
    }
}
