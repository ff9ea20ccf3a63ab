//! Sending what the client cannot take in a form that it can.
//!
//! A message of the agent's that fails a gate is asked for its lesser form, and that is sent in its
//! place. Each version says what those forms are. Two of them last beyond their message:
//!
//! - A boolean option goes out as a select, so the client's choice is turned back into a boolean.
//! - A subagent that the client cannot be told of is *hidden*. Its updates are left out, and its
//!   requests go under the session at the top of its tree.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::end::End;
use super::{
    Capability, Check, CheckResult, Effect, Method, Outgoing, ProtocolState, Received, Role,
};
use crate::jsonrpc::{Diagnostic, Payload};
use crate::schema::{SessionConfigId, SessionId};
use crate::wire::Encoded;
use crate::wire::json::Node;
use crate::{Breach, Error, Result, Rule};

/// The ids of the two choices that stand for a boolean: false, and true.
pub(crate) const BOOLEAN_CHOICES: [&str; 2] = ["false", "true"];

/// What goes out in place of a message.
pub(crate) enum Lesser<T> {
    Form(T),
    /// Nothing, though it has this effect on our own state.
    Omitted(Effect),
}

impl<T> Lesser<T> {
    pub(crate) fn map<U>(self, change: impl FnOnce(T) -> U) -> Lesser<U> {
        match self {
            Self::Form(form) => Lesser::Form(change(form)),
            Self::Omitted(effect) => Lesser::Omitted(effect),
        }
    }
}

/// One message's lesser form being made.
pub(crate) struct Lessening<'a> {
    pub(crate) check: Check<'a>,
    /// The boolean options that it has turned into selects.
    pub(crate) booleans: Vec<SessionConfigId>,
}

/// The boolean options that have gone out as selects.
#[derive(Debug, Default)]
pub(super) struct SelectBooleans(BTreeSet<SessionConfigId>);

impl SelectBooleans {
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The boolean that a setting such as `{"configId":"fast","value":"true"}` stands for.
    fn read(&self, setting: Node<'_>) -> Option<bool> {
        let value = setting.get("value")?.as_str()?;
        let choice = BOOLEAN_CHOICES.iter().position(|it| *it == value)?;
        self.0.contains(setting.get("configId")?.as_str()?).then_some(choice == 1)
    }
}

impl ProtocolState {
    /// The session that the client knows `id` by, if that is a hidden subagent's.
    pub(super) fn stand_in_for(&self, id: &SessionId) -> Option<&SessionId> {
        self.sessions.root_above(id).filter(|_| !self.supports(Capability::Subagents))
    }
}

impl Check<'_> {
    pub(crate) fn is_hidden(&self, session: &SessionId) -> bool {
        self.state.stand_in_for(session).is_some()
    }

    /// The params of a request that sets such options, with booleans again, as JSON text.
    pub(super) fn restore_booleans(&self, request: Received<'_>) -> Option<String> {
        let booleans = Some(&self.state.select_booleans).filter(|it| !it.is_empty())?;
        let found: Vec<_> = match request.method? {
            Method::SetSessionConfigOption => vec![(String::new(), booleans.read(request.params)?)],
            _ => (request.params.get("configOptions")?.items()?.enumerate())
                .filter_map(|(at, it)| Some((format!("/configOptions/{at}"), booleans.read(it)?)))
                .collect(),
        };
        let mut params = (!found.is_empty()).then(|| request.params.to_value())?;
        for (pointer, value) in found {
            let setting = params.pointer_mut(&pointer)?;
            (setting["type"], setting["value"]) = (json!("boolean"), json!(value));
        }
        Some(params.to_string())
    }
}

impl<R: Role> End<R> {
    /// Sends the lesser form of a request or notification that was refused over `breach`, or fails
    /// with that. `None` if nothing had to be sent.
    #[cold]
    pub(super) fn send_lesser<T>(
        &mut self,
        original: &Outgoing<'_>,
        breach: Breach,
        send: impl FnOnce(&mut Self, Outgoing<'_>) -> Result<T>,
    ) -> Result<Option<T>> {
        let params = original.standard.map(|it| it.params).filter(|_| !original.is_lesser);
        let lessen = |it: &mut Lessening<'_>| params.and_then(|params| params.lessen(it));
        let sent = match self.lessen(&breach, lessen)? {
            Lesser::Form(params) => Some(send(self, original.lesser(&*params))?),
            // Its parent is still being made. It is lessened again when it is released.
            Lesser::Omitted(Effect::Subagent(child)) if !self.state.sessions.has(&child.parent) => {
                let held = params.and_then(|it| it.to_held());
                return held
                    .map_or(Ok(()), |it| self.hold_until_created(&child.parent, it))
                    .map(|()| None);
            }
            Lesser::Omitted(effect) => {
                self.state.open(&effect);
                self.react(&effect);
                None
            }
        };
        self.report_lesser(breach);
        Ok(sent)
    }

    /// The lesser form of a result that was refused over `breach`.
    pub(super) fn lesser_result(
        &mut self,
        result: &dyn CheckResult,
        breach: &Breach,
    ) -> Option<Box<dyn CheckResult>> {
        self.lessen(breach, |it| result.lessen(it)).ok()
    }

    pub(super) fn report_lesser(&mut self, breach: Breach) {
        if self.told.is_news(&breach) {
            self.rpc.report_own(Diagnostic::Lessened(breach));
        }
    }

    fn lessen<T>(
        &mut self,
        breach: &Breach,
        make: impl FnOnce(&mut Lessening<'_>) -> Option<T>,
    ) -> Result<T> {
        let mut lessening = Lessening { check: self.check_ours(&breach.method), booleans: vec![] };
        let is_gate = matches!(breach.rule, Rule::GateOutput | Rule::SuggestList);
        let made = is_gate.then(|| make(&mut lessening)).flatten();
        let Lessening { check, booleans } = lessening;
        check.finish().into_own_result()?;
        let (known, most) = (&mut self.state.select_booleans.0, self.state.config.limits.ids);
        for id in booleans {
            if known.len() >= most && !known.contains(&id) {
                known.pop_first();
            }
            known.insert(id);
        }
        made.ok_or_else(|| Error::Refused(breach.clone()))
    }

    /// The params to send for a request, if it is a hidden subagent's, and the session in them.
    pub(super) fn under_known_session(
        &self,
        request: &Outgoing<'_>,
        effect: &Effect,
    ) -> Option<(Value, SessionId)> {
        let session = match effect {
            Effect::Ask { session, .. } => session.as_ref(),
            _ => request.standard?.session,
        };
        let root = self.state.stand_in_for(session?)?;
        let Payload::Body(params) = request.message.payload else { return None };
        let mut params = Encoded::new(params).ok()?.decode::<Value>()?;
        params["sessionId"] = root.as_str().into();
        Some((params, root.clone()))
    }
}
