//! A third party that keeps the [`Book`] for both ends of one version.

use std::any::Any;
use std::collections::BTreeMap;
use std::mem;

use serde_json::Value;

use super::finding::Findings;
use crate::rpc::{RequestId, Ticket};
use crate::rules::{Book, Check, Effect, Method, MethodOf, Note, Seat};
use crate::schema::SessionId;
use crate::wire::json::{Decode, Invalid, Node};
use crate::{Config, Error, Limits, Result, Rule, Side};

/// A request or a notification.
pub(super) struct Message<'a> {
    pub(super) from: Side,
    /// What its response will be called; `None` for a notification.
    pub(super) key: Option<u64>,
    pub(super) method: &'a str,
    pub(super) params: Node<'a>,
    /// Whether the client has a request open under an id.
    pub(super) is_open: &'a dyn Fn(&RequestId) -> bool,
}

/// An [`Observer`] of any version.
pub(super) trait Observe: Send {
    fn message(&mut self, message: Message<'_>, findings: &mut Findings);
    fn response(&mut self, key: u64, result: Result<Node<'_>>, findings: &mut Findings);
    fn finish(&mut self, findings: &mut Findings);
}

/// `C` and `A` are the client's and the agent's role.
pub(super) struct Observer<C: Seat, A> {
    version: u16,
    book: Book<C::Version>,
    open: BTreeMap<u64, (Side, Note<MethodOf<C>>)>,
    /// The client's open requests that may each make a session.
    makers: usize,
    /// Updates, with their lines, for sessions that those may turn out to have made.
    early: Vec<(usize, C::Notification)>,
    /// `initialize` succeeded but could not be read, so the state is unknown.
    lost: bool,
    agent: std::marker::PhantomData<A>,
}

impl<C: Seat, A: Seat<Version = C::Version>> Observe for Observer<C, A> {
    fn message(&mut self, message: Message<'_>, findings: &mut Findings) {
        let Message { from, key, method: name, params, is_open } = message;
        let mut check = observing(name);
        check.is_open = is_open;
        let method = self.book.look_up(name, from, key.is_some(), &mut check);
        if method.is_none() && check.is_clean() {
            findings.note(format_args!("`{name}` is not a stable method"));
        }
        let mut note = Note { method, effect: Effect::Raw, cancelled: false };
        // An offer of another version is written in that version's words.
        let is_foreign_offer =
            method == Some(Method::INITIALIZE) && version_in(params) != Some(self.version);
        let mut early = None;
        let mut judge = |decoded: &dyn Any| {
            if !is_foreign_offer {
                note_extras(method, name, params, decoded, findings);
            }
            note = self.judge(from, key.is_some(), method, decoded, &mut check);
            matches!(note.effect, Effect::Early(_))
        };
        let decoded = match (from, key) {
            (Side::Client, Some(_)) => request::<A>(method, name, params, judge),
            (Side::Agent, Some(_)) => request::<C>(method, name, params, judge),
            (Side::Client, None) => A::decode_notification(method, name, params)
                .map(|it| _ = judge(A::view_notification(&it).1)),
            (Side::Agent, None) => C::decode_notification(method, name, params)
                .map(|it| early = judge(C::view_notification(&it).1).then_some(it)),
        };
        if let Err(fault) = decoded {
            check.breach(Rule::Shape, fault);
        }
        if let Some(update) = early {
            return self.early.push((findings.at.0, update));
        }
        self.report(name, check, findings);
        if let Some(key) = key {
            self.makers += usize::from(may_make_session(from, &note.effect));
            self.open.insert(key, (from, note));
        }
    }

    fn response(&mut self, key: u64, result: Result<Node<'_>>, findings: &mut Findings) {
        let Some((asker, note)) = self.open.remove(&key) else { return };
        let mut check = observing(note.name());
        let is_initialize = note.method == Some(Method::INITIALIZE);
        let result = match result {
            Ok(result) if result.is_null() && note.method.is_some() => {
                findings.note(format_args!("`{}`: the result is `null`, not `{{}}`", note.name()));
                Ok(Node::EMPTY)
            }
            Err(Error::Peer(error)) if note.is_success(&error) => Ok(Node::EMPTY),
            result => result,
        };
        let settled = match (&result, asker) {
            (Ok(result), Side::Client) => self.succeed::<C>(&note, *result, &mut check, findings),
            (Ok(result), Side::Agent) => self.succeed::<A>(&note, *result, &mut check, findings),
            (Err(Error::Peer(error)), _) => {
                note.check_error(error, &mut check);
                false
            }
            (Err(_), _) => false,
        };
        if !settled {
            self.book.settle(&note.effect, None);
        }
        self.report(note.name(), check, findings);
        if is_initialize && result.is_ok() && !self.book.ledger.handshake.done {
            self.lost = true;
            findings.note("`initialize` cannot be read, so only shapes are checked from here on");
        }
        if may_make_session(asker, &note.effect) {
            let session = result.ok().and_then(|result| result.get("sessionId"));
            if let Some(Ok(session)) = session.map(SessionId::decode) {
                self.book.ledger.sessions.adopt(&session);
            }
            self.makers -= 1;
            if self.makers == 0 || session.is_some() {
                self.judge_early(findings);
            }
        }
    }

    fn finish(&mut self, findings: &mut Findings) {
        if let Some((line, _)) = self.early.first() {
            findings.at = (*line, Side::Agent);
            findings.note("updates name a session that an unanswered request may have made");
        }
    }
}

impl<C: Seat, A: Seat<Version = C::Version>> Observer<C, A> {
    pub(super) fn new(version: u16) -> Self {
        // Our limits are no rules of the protocol.
        let limits = Limits { sessions: usize::MAX, ids: usize::MAX, ..Limits::default() };
        let (open, early, agent) = Default::default();
        let book = Book::new(Config::default().limits(limits));
        Self { version, book, open, makers: 0, early, lost: false, agent }
    }

    /// Checks a message and applies it, even if it is a breach, as its receiver may well have.
    fn judge(
        &mut self,
        from: Side,
        is_request: bool,
        method: Option<MethodOf<C>>,
        params: &dyn Any,
        check: &mut Check<'_>,
    ) -> Note<MethodOf<C>> {
        let mut note = self.book.check(method, params, check);
        if from == Side::Agent
            && self.makers > 0
            && let Some(session) = check.excuse_missing_session()
            && !is_request
        {
            note.effect = Effect::Early(session);
        }
        // These would undo what the rightful owner of the id has.
        let spoils = [Rule::ChildRestricted, Rule::ElicitationId];
        if check.breaches.iter().any(|breach| spoils.contains(&breach.rule)) {
            note.effect = Effect::None;
        }
        if is_request {
            self.book.open_request(from, &note.effect, params);
        } else {
            self.book.open(&note.effect, params);
        }
        note
    }

    fn judge_early(&mut self, findings: &mut Findings) {
        for (line, update) in mem::take(&mut self.early) {
            let (name, params) = C::view_notification(&update);
            let name = name.unwrap_or_default();
            let mut check = observing(name);
            let method = self.book.look_up(name, Side::Agent, false, &mut check);
            if let Effect::Early(_) =
                self.judge(Side::Agent, false, method, params, &mut check).effect
            {
                self.early.push((line, update));
            } else {
                findings.at = (line, Side::Agent);
                self.report(name, check, findings);
            }
        }
    }

    /// Settles a request that `S` made. Returns false if the result cannot be read.
    fn succeed<S: Seat<Version = C::Version>>(
        &mut self,
        note: &Note<MethodOf<C>>,
        result: Node<'_>,
        check: &mut Check<'_>,
        findings: &mut Findings,
    ) -> bool {
        let response = S::decode_response(note.method, result);
        let Ok(response) = response.map_err(|fault| check.breach(Rule::Shape, fault)) else {
            return false;
        };
        let decoded = S::view_response(&response);
        note_extras(note.method, note.name(), result, decoded, findings);
        // What a request that could not be read was granted is not known.
        if !matches!(note.effect, Effect::Raw) {
            let outcome = self.book.check_result(note, decoded, check);
            self.book.settle(&note.effect, Some((outcome, decoded)));
        }
        true
    }

    fn report(&self, method: &str, mut check: Check<'_>, findings: &mut Findings) {
        for kind in check.unknown_kinds.take().unwrap_or_default() {
            findings.note(format_args!("`{method}`: `{kind}` is not a stable kind"));
        }
        // Until the handshake is known, nothing has been advertised and no session made.
        let too_soon = check.breaches.iter().any(|breach| breach.rule == Rule::InitFirst);
        for breach in check.breaches {
            match breach.rule {
                Rule::Shape | Rule::Direction | Rule::PathAbsolute => findings.add(breach),
                _ if self.lost => {}
                Rule::InitFirst => findings.add(breach),
                _ if too_soon => {}
                // It may have crossed the client's answer, and clients have to ignore it.
                Rule::ElicitationComplete => findings.note(breach),
                // It may have crossed the update that ended the item.
                #[cfg(feature = "v2")]
                Rule::ItemCancel => findings.note(breach),
                _ => findings.add(breach),
            }
        }
    }
}

/// The version that the params or the result of `initialize` name.
pub(super) fn version_in(handshake: Node<'_>) -> Option<u16> {
    u16::decode(handshake.get("protocolVersion")?).ok()
}

fn observing(method: &str) -> Check<'_> {
    let mut check = Check::new(method, false);
    check.unknown_kinds = Some(Vec::new());
    check
}

fn may_make_session(asker: Side, effect: &Effect) -> bool {
    asker == Side::Client && matches!(effect, Effect::Create(_) | Effect::Raw)
}

/// Decodes a request as `S` would, and shows its params to `judge`.
fn request<S: Seat>(
    method: Option<MethodOf<S>>,
    name: &str,
    params: Node<'_>,
    judge: impl FnOnce(&dyn Any) -> bool,
) -> Result<(), Invalid> {
    let request = S::decode_request(method, name, params, Ticket::detached())?;
    judge(S::view_request(&request).1);
    Ok(())
}

/// Notes the fields that decoding left out, which shows when the typed value is encoded again.
fn note_extras(
    method: Option<impl Method>,
    name: &str,
    sent: Node<'_>,
    decoded: &dyn Any,
    findings: &mut Findings,
) {
    if let Some(kept) = method.and_then(|method| method.to_value(decoded)) {
        each_lost(sent, &kept, "", &mut |path| {
            findings.note(format_args!("`{name}`: `{path}` is unknown, unstable or invalid"));
        });
    }
}

fn each_lost(sent: Node<'_>, kept: &Value, path: &str, lost: &mut dyn FnMut(&str)) {
    for (key, value) in sent.members().into_iter().flatten() {
        let path = if path.is_empty() { key.to_owned() } else { format!("{path}.{key}") };
        let is_empty = value.is_null() || value.items().is_some_and(|mut it| it.next().is_none());
        match kept.get(key) {
            Some(kept) => each_lost(value, kept, &path, lost),
            None if is_empty => {}
            None => lost(&path),
        }
    }
    if let (Some(items), Some(kept)) = (sent.items(), kept.as_array()) {
        let path = format!("{path}[]");
        if items.clone().count() == kept.len() {
            items.zip(kept).for_each(|(item, kept)| each_lost(item, kept, &path, lost));
        } else {
            lost(&path);
        }
    }
}
