//! Our own messages: refused with nothing written, or sent.

use std::any::Any;

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::held::Update;
use super::seat::MethodOf;
use super::{Check, Effect, Method, Note, Outcome, Seat, Version};
use crate::rpc::{Answer, Body, CallId, Core, Diagnostic, Outgoing, RequestId, RpcError, Served};
use crate::schema::SessionId;
use crate::{Error, Result, wire::json};

impl<S: Seat> Core<S> {
    pub(super) fn send_request(&mut self, request: Outgoing<'_>) -> Result<CallId> {
        let (note, check) = self.check_own(request, true)?;
        if let Some(id) = self.answer_stopped_question(&note) {
            return Ok(id);
        }
        let id = self.rpc.write_request(request)?;
        let effect = note.effect.clone();
        self.report_sent(check);
        self.rules.book.open_request(S::SIDE, &effect, request.body.value());
        self.rules.raw_calls += usize::from(note.method.is_none());
        self.rpc.calls.open(id, note);
        self.start_question(&effect, id.into());
        S::called(self, id, &effect);
        self.after_opening(&effect);
        Ok(id)
    }

    /// Sends a request that frees something, and whose answer nobody waits for. It fails only if
    /// the thing has gone already, with its session or the connection.
    pub(crate) fn send_unawaited(&mut self, request: Outgoing<'_>) {
        if self.rpc.ended.is_none()
            && let Ok(id) = self.send_request(request)
        {
            self.rpc.calls.abandon(id);
        }
    }

    pub(crate) fn send_notification(&mut self, mut notification: Outgoing<'_>) -> Result<()> {
        let (Note { effect, .. }, check) = self.check_own(notification, false)?;
        let params = notification.body.value();
        if let (Effect::Early(session), Some(copy)) = (&effect, self.copy_if_early(&effect, params))
        {
            let size = self.size_to_hold(&*copy)?;
            self.hold_for_session(session, Update::Ours(copy), size);
            return Ok(());
        }
        notification.urgent |= matches!(effect, Effect::Cancel(_));
        self.rpc.output.notify(notification)?;
        self.report_sent(check);
        self.rules.book.open(&effect, params);
        self.after_opening(&effect);
        Ok(())
    }

    fn copy_if_early(&self, effect: &Effect, params: &dyn Any) -> Option<Box<dyn Body + Send>> {
        matches!(effect, Effect::Early(_)).then(|| S::Version::copy_update_params(params))?
    }

    /// Sends an update straight from the caller's references, unless the rules have more to do.
    #[inline]
    pub(crate) fn send_update(
        &mut self,
        session: &SessionId,
        update: &<S::Version as Version>::Update,
    ) -> Result<()> {
        let (name, book) = (MethodOf::<S>::UPDATE.info().name, &self.rules.book);
        let mut check = Check::new(name, true);
        let effect = book.version.check_update(&book.ledger, session, update, &mut check);
        if matches!(effect, Effect::None) && check.is_clean() && book.ledger.handshake.done {
            return self
                .rpc
                .output
                .notify(Outgoing::new(name, &Borrowed(Params { session, update })));
        }
        let params = S::Version::update_params(session.clone(), update.clone());
        self.send_notification(Outgoing::new(name, &*params))
    }

    pub(super) fn send_answer(
        &mut self,
        served: Served<Note<MethodOf<S>>>,
        answer: Answer<'_>,
    ) -> Result<()> {
        let note = &served.note;
        let given = match &answer {
            Answer::Result(result) => Some(result.value()),
            _ => None,
        };
        let amended = S::Version::amend(&note.effect, note.cancelled, given);
        let nothing = serde_json::Map::new();
        let answer = match (&amended, answer) {
            (Some(amended), _) => Answer::Result(&**amended),
            (None, Answer::Error(error)) if note.is_success(&error) => Answer::Result(&nothing),
            (None, answer) => answer,
        };

        let mut check = Check::new(note.name(), true);
        let mut success = None;
        match &answer {
            Answer::Result(result) => {
                let outcome = self.rules.book.check_result(note, result.value(), &mut check);
                success = Some((outcome, result.value()));
            }
            Answer::Error(error) => note.check_error(error, &mut check),
            Answer::Dropped => {}
        }
        if let (Effect::Close(session), Some(_)) = (&note.effect, &success) {
            self.end_turns_of(session);
        }
        let refusal = check.fatal().cloned().map(Error::Refused);
        let answer = refusal.clone().map_or(answer, |error| Answer::Error(error.into()));
        let unanswered = match note.method {
            Some(_) => || RpcError::internal("The request was dropped without an answer"),
            None => RpcError::method_not_found,
        };
        let sent =
            self.rpc.write_answer(&served, answer, unanswered).and(refusal.map_or(Ok(()), Err));

        let success = success.filter(|_| sent.is_ok());
        let (succeeded, id) = (success.is_some(), served.status.reply_id());
        let created = match &success {
            Some((Outcome::Created(session, _), _)) => Some(session.clone()),
            _ => None,
        };
        if sent.is_ok() {
            self.report_sent(check);
        }
        self.rules.book.settle(&note.effect, success);
        S::swept(self);
        if matches!(note.effect, Effect::Create(_)) {
            self.release_held(created);
        }
        self.release_followers(id, succeeded);
        self.end_question(&note.effect, id.into());
        self.end_turn(&note.effect, id);
        sent
    }

    fn check_own<'a>(
        &self,
        message: Outgoing<'a>,
        is_request: bool,
    ) -> Result<(Note<MethodOf<S>>, Check<'a>)> {
        self.rpc.output.check_open()?;
        let book = &self.rules.book;
        let is_open = |id: &RequestId| self.rpc.served.named(id).next().is_some();
        let mut check = Check::new(message.method, true);
        check.is_open = &is_open;
        let method = book.look_up(message.method, S::SIDE, is_request, &mut check);
        let note = book.check(method, message.body.value(), &mut check);
        #[cfg(feature = "unstable")]
        if method.is_none() {
            book.check_raw((message.method, S::SIDE, is_request), message.body.value(), &mut check);
        }
        match (check.fatal(), check.limit) {
            (Some(breach), _) => Err(Error::Refused(breach.clone())),
            (None, Some(limit)) => Err(limit.into()),
            (None, None) => Ok((note, check.detach())),
        }
    }

    fn report_sent(&mut self, check: Check<'_>) {
        for breach in check.breaches {
            self.rpc.report_own(Diagnostic::Sent(breach));
        }
    }
}

/// The params of `session/update`, which the rules have already seen.
struct Borrowed<'a, U>(Params<'a, U>);

struct Params<'a, U> {
    session: &'a SessionId,
    update: &'a U,
}

impl<U: Serialize> Serialize for Params<'_, U> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(2))?;
        map.serialize_entry("sessionId", self.session)?;
        map.serialize_entry("update", self.update)?;
        map.end()
    }
}

impl<U: Serialize> Body for Borrowed<'_, U> {
    fn write(&self, out: &mut Vec<u8>) -> serde_json::Result<()> {
        json::write(out, &self.0)
    }

    fn value(&self) -> &dyn Any {
        &()
    }
}
