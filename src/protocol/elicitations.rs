//! Elicitations: their modes, their scopes, and the ids of those that send the user to a URL.

use std::collections::{BTreeMap, BTreeSet};

use super::questions::Question;
use super::{Capability, Check, Effect, ProtocolState};
use crate::schema::{ElicitationId, ElicitationScope, ElicitationUrlMode, SessionId};
use crate::{Limit, Rule};

/// URL elicitations that are outstanding: asked or accepted, and not yet completed.
#[derive(Debug, Default)]
pub(super) struct Elicitations {
    outstanding: BTreeMap<ElicitationId, Option<SessionId>>,
    by_session: BTreeMap<SessionId, BTreeSet<ElicitationId>>,
}

impl Elicitations {
    pub(super) fn len(&self) -> usize {
        self.outstanding.len()
    }

    pub(super) fn open(&mut self, id: &ElicitationId, session: &Option<SessionId>) {
        self.outstanding.insert(id.clone(), session.clone());
        if let Some(session) = session {
            self.by_session.entry(session.clone()).or_default().insert(id.clone());
        }
    }

    pub(super) fn close(&mut self, id: &ElicitationId) {
        if let Some(Some(session)) = self.outstanding.remove(id)
            && let Some(ids) = self.by_session.get_mut(&session)
            && ids.remove(id)
            && ids.is_empty()
        {
            self.by_session.remove(&session);
        }
    }

    pub(super) fn forget_every_session(&mut self) {
        for id in std::mem::take(&mut self.by_session).into_values().flatten() {
            self.outstanding.remove(&id);
        }
    }

    pub(super) fn forget(&mut self, session: &SessionId) {
        for id in self.by_session.remove(session).unwrap_or_default() {
            self.outstanding.remove(&id);
        }
    }
}

impl ProtocolState {
    /// A call of ours was dropped without its answer. If it is a URL elicitation the user may have
    /// accepted it, so its id stays outstanding and can still be completed.
    pub(super) fn keep_if_perhaps_accepted(&mut self, effect: &Effect) {
        if let Effect::Ask { question: Question::Url(id), session, .. } = effect
            && session.as_ref().is_none_or(|session| self.sessions.has(session))
        {
            self.elicitations.open(id, session);
        }
    }
}

impl Check<'_> {
    pub(crate) fn form_elicitation(&mut self, scope: &ElicitationScope) -> Effect {
        self.gate(Rule::ElicitationMode, Capability::FormElicitation);
        self.elicitation(scope, Question::Form)
    }

    pub(crate) fn url_elicitation(&mut self, url: &ElicitationUrlMode) -> Effect {
        let (id, state) = (&url.elicitation_id, self.state);
        self.gate(Rule::ElicitationMode, Capability::UrlElicitation);
        self.keeps("the elicitation's id", id.as_str());
        self.room_for_one(state.elicitations.len(), state.config.limits.ids, Limit::Ids);
        if state.elicitations.outstanding.contains_key(id) {
            self.breach(Rule::ElicitationId, format_args!("elicitation `{id}` is outstanding"));
            // The id stays with the first to ask, however this one ends.
            return self.elicitation(&url.scope, Question::Form);
        }
        self.elicitation(&url.scope, Question::Url(id.clone()))
    }

    pub(crate) fn unknown_elicitation(&mut self, mode: &str) -> Effect {
        self.not_in_handshake(Rule::ElicitationMode, mode);
        Effect::None
    }

    pub(crate) fn complete_elicitation(&mut self, id: &ElicitationId) -> Effect {
        if !self.state.elicitations.outstanding.contains_key(id) {
            self.breach(
                Rule::ElicitationComplete,
                format_args!("elicitation `{id}` is not outstanding"),
            );
        }
        Effect::CompleteElicitation(id.clone())
    }

    fn elicitation(&mut self, scope: &ElicitationScope, question: Question) -> Effect {
        let session = match scope {
            ElicitationScope::Session(scope) => {
                self.session_for_agent(&scope.session_id);
                Some(scope.session_id.clone())
            }
            ElicitationScope::Request(scope) => {
                if !(self.is_open)(&scope.request_id) {
                    let detail = format!("the client has no request {} open", scope.request_id);
                    self.breach(Rule::ElicitationScope, detail);
                }
                None
            }
        };
        Effect::Ask { session, question, change: None }
    }
}
