//! A third party that keeps the [`ProtocolState`] for both ends of one version.

use std::collections::BTreeMap;
use std::mem;

use super::finding::FindingLog;
use crate::jsonrpc::UntypedReply;
use crate::protocol::{
    Check, Config, Effect, Findings, Method, Notifications, ProtocolState, Received, RequestKey,
    RequestState, Requests, Results, Side, Standard, Version, Viewpoint,
};
use crate::schema::SessionId;
use crate::wire::RequestId;
use crate::wire::json::{Decode, Invalid, Node, Remark};
use crate::{Error, Limits, Result, Rule};

/// A request or a notification.
pub(super) struct Observed<'a> {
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
    fn message(&mut self, message: Observed<'_>, log: &mut FindingLog);
    fn response(&mut self, key: u64, result: Result<Node<'_>>, log: &mut FindingLog);
    fn finish(&mut self, log: &mut FindingLog);
}

pub(super) struct Observer<V: Version> {
    state: ProtocolState,
    open: BTreeMap<u64, (Side, RequestState)>,
    /// The client's open requests that may each make a session.
    makers: usize,
    /// Updates, with their lines, for sessions that those may turn out to have made.
    early: Vec<(usize, V::AgentNotification)>,
    /// `initialize` succeeded but could not be read, so the state is unknown.
    lost: bool,
}

impl<V: Version> Observe for Observer<V> {
    fn message(&mut self, message: Observed<'_>, log: &mut FindingLog) {
        let Observed { from, key, method: name, params, is_open } = message;
        let mut check =
            Check::new(&self.state, name, from, Viewpoint::Observer).with_open_requests(is_open);
        let method = check.look_up(key.is_some());
        if method.is_none()
            && !check.has_found(Rule::Direction)
            && !check.has_found(Rule::InitFirst)
        {
            log.note(format_args!("`{name}` is not a stable method"));
        }
        // An offer of another version is written in that version's words.
        let is_foreign_offer =
            method == Some(Method::Initialize) && version_in(params) != Some(V::NUMBER.0);
        let mut describe = |standard: Option<Standard<'_>>| {
            if !is_foreign_offer {
                report_remarks(name, params, log);
            }
            check.params(method, standard)
        };
        let (received, mut notification) = (Received { method, name, params, text: "" }, None);
        let reply = || UntypedReply::detached(0);
        let effect = match (from, key) {
            (Side::Client, Some(_)) => {
                V::ClientRequest::decode(received, reply()).map(|it| describe(it.standard()))
            }
            (Side::Agent, Some(_)) => {
                V::AgentRequest::decode(received, reply()).map(|it| describe(it.standard()))
            }
            (Side::Client, None) => {
                V::ClientNotification::decode(received).map(|it| describe(it.standard()))
            }
            (Side::Agent, None) => V::AgentNotification::decode(received)
                .map(|it| describe(notification.insert(it).standard())),
        };
        let effect = effect.map_err(|fault| check.breach(Rule::Shape, fault)).ok();
        let mut findings = check.finish();
        let effect =
            effect.map_or(Effect::Raw, |effect| self.apply(from, key, effect, &mut findings));
        if let (Effect::Early(_), Some(update)) = (&effect, notification) {
            return self.early.push((log.at.0, update));
        }
        self.report(name, findings, log);
        if let Some(key) = key {
            self.makers += usize::from(may_make_session(from, &effect));
            self.open.insert(key, (from, RequestState::new(method, effect)));
        }
    }

    fn response(&mut self, key: u64, result: Result<Node<'_>>, log: &mut FindingLog) {
        let Some((asker, request)) = self.open.remove(&key) else { return };
        let name = self.state.method_name(request.method);
        let mut check = Check::new(&self.state, name, asker.peer(), Viewpoint::Observer);
        let result = match result {
            Ok(result) if result.is_null() && request.method.is_some() => {
                log.note(format_args!("`{name}`: the result is `null`, not `{{}}`"));
                Ok(Node::EMPTY)
            }
            Err(Error::Peer(error)) if request.counts_as_success(&error) => Ok(Node::EMPTY),
            result => result,
        };
        let outcome = match (&result, asker) {
            (Ok(result), Side::Client) => {
                read::<V::AgentResponse>(&request, name, *result, &mut check, log)
            }
            (Ok(result), Side::Agent) => {
                read::<V::ClientResponse>(&request, name, *result, &mut check, log)
            }
            (Err(Error::Peer(error)), _) => {
                check.error(&request, error);
                Ok(None)
            }
            (Err(_), _) => Ok(None),
        };
        let outcome = outcome.map_err(|fault| check.breach(Rule::Shape, fault)).unwrap_or_default();
        let findings = check.finish();
        self.state.settle(request_key(key), &request.effect, outcome);
        self.state.drop_turn(request_key(key), &request.effect);
        self.report(name, findings, log);
        if request.method == Some(Method::Initialize)
            && result.is_ok()
            && !self.state.is_initialized()
        {
            self.lost = true;
            log.note("`initialize` cannot be read, so only shapes are checked from here on");
        }
        if may_make_session(asker, &request.effect) {
            let session = result.ok().and_then(|result| result.get("sessionId"));
            if let Some(Ok(session)) = session.map(SessionId::decode) {
                self.state.adopt(&session);
            }
            self.makers -= 1;
            if self.makers == 0 || session.is_some() {
                self.judge_early(log);
            }
        }
    }

    fn finish(&mut self, log: &mut FindingLog) {
        if let Some((line, _)) = self.early.first() {
            log.at = (*line, Side::Agent);
            log.note("updates name a session that an unanswered request may have made");
        }
    }
}

impl<V: Version> Observer<V> {
    pub(super) fn new() -> Self {
        // Our limits are no rules of the protocol.
        let limits = Limits { sessions: usize::MAX, ids: usize::MAX, ..Limits::default() };
        let state = ProtocolState::new(V::NUMBER, None, Config::default().limits(limits));
        Self { state, open: BTreeMap::new(), makers: 0, early: Vec::new(), lost: false }
    }

    /// Applies a message even if it is a breach, as its receiver may well have. Returns the effect
    /// that it had.
    fn apply(
        &mut self,
        from: Side,
        key: Option<u64>,
        mut effect: Effect,
        findings: &mut Findings,
    ) -> Effect {
        if from == Side::Agent
            && self.makers > 0
            && let Some(session) = findings.excuse_missing_session()
            && key.is_none()
        {
            effect = Effect::Early(session);
        }
        // This would undo what the rightful owner of the id has.
        if findings.has(Rule::ChildRestricted) {
            effect = Effect::None;
        }
        match key {
            Some(key) => self.state.open_request(from, request_key(key), &effect),
            None => self.state.open(&effect),
        }
        effect
    }

    fn judge_early(&mut self, log: &mut FindingLog) {
        for (line, update) in mem::take(&mut self.early) {
            let name = update.method();
            let mut check = Check::new(&self.state, &name, Side::Agent, Viewpoint::Observer);
            let method = check.look_up(false);
            let effect = check.params(method, update.standard());
            let mut findings = check.finish();
            if let Effect::Early(_) = self.apply(Side::Agent, None, effect, &mut findings) {
                self.early.push((line, update));
            } else {
                log.at = (line, Side::Agent);
                self.report(&name, findings, log);
            }
        }
    }

    fn report(&self, method: &str, findings: Findings, log: &mut FindingLog) {
        for kind in &findings.unknown_kinds {
            log.note(format_args!("`{method}`: `{kind}` is not a stable kind"));
        }
        // Until the handshake is known, nothing has been advertised and no session made.
        let too_soon = findings.has(Rule::InitFirst);
        for breach in findings.breaches {
            match breach.rule {
                Rule::Shape | Rule::Direction | Rule::PathAbsolute => log.add(breach),
                _ if self.lost => {}
                Rule::InitFirst => log.add(breach),
                _ if too_soon => {}
                // It may have crossed the client's answer, and clients have to ignore it.
                Rule::ElicitationComplete => log.note(breach),
                // It may have crossed the update that ended the item.
                Rule::ItemCancel => log.note(breach),
                _ => log.add(breach),
            }
        }
    }
}

/// The version that the params or the result of `initialize` name.
pub(super) fn version_in(handshake: Node<'_>) -> Option<u16> {
    u16::decode(handshake.get("protocolVersion")?).ok()
}

fn request_key(key: u64) -> RequestKey {
    UntypedReply::detached(key).id().into()
}

fn may_make_session(asker: Side, effect: &Effect) -> bool {
    asker == Side::Client && matches!(effect, Effect::Create(_) | Effect::Raw)
}

/// Decodes and checks the result of `request`.
fn read<T: Results>(
    request: &RequestState,
    name: &str,
    result: Node<'_>,
    check: &mut Check<'_>,
    log: &mut FindingLog,
) -> Result<Option<crate::protocol::Outcome>, Invalid> {
    let response = T::decode(request.method, result)?;
    report_remarks(name, result, log);
    // What a request that could not be read was granted is not known.
    Ok((!matches!(request.effect, Effect::Raw)).then(|| check.result(request, response.standard())))
}

/// Reports what decoding `body` passed over.
fn report_remarks(name: &str, body: Node<'_>, log: &mut FindingLog) {
    for (path, value, remark) in body.take_remarks() {
        match remark {
            Remark::UnknownField => {
                log.note(format_args!("`{name}`: `{path}` is unknown or unstable"))
            }
            // Many libraries write an absent field in this way.
            Remark::Forgiven(_) if value.is_null() => {
                log.note(format_args!("`{name}`: `{path}` is null"))
            }
            Remark::Forgiven(fault) => log.breach(Rule::Shape, name, fault.at(&path)),
        }
    }
}
