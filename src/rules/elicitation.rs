//! Questions to the user: their scope, their answers, and the ids of URL elicitations.

use std::collections::{BTreeMap, BTreeSet};

use super::{Ask, Check, Effect, Ledger};
use crate::schema::{ElicitationId, ElicitationScope, PermissionOptionId, SessionId};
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

    pub(super) fn close_all(&mut self, session: &SessionId) {
        for id in self.by_session.remove(session).unwrap_or_default() {
            self.outstanding.remove(&id);
        }
    }
}

impl Ledger {
    pub(crate) fn check_permission(
        &self,
        session: &SessionId,
        offered: Vec<PermissionOptionId>,
        check: &mut Check<'_>,
    ) -> Effect {
        self.check_agent_request(session, check);
        Effect::Ask { session: Some(session.clone()), ask: Ask::Permission(offered) }
    }

    pub(crate) fn check_elicitation(
        &self,
        scope: &ElicitationScope,
        ask: Ask,
        check: &mut Check<'_>,
    ) -> Effect {
        let session = match scope {
            ElicitationScope::Session(scope) => {
                self.check_agent_request(&scope.session_id, check);
                Some(scope.session_id.clone())
            }
            ElicitationScope::Request(scope) => {
                if !(check.is_open)(&scope.request_id) {
                    let detail = format!("the client has no request {} open", scope.request_id);
                    check.breach(Rule::ElicitationScope, detail);
                }
                None
            }
        };
        if let Ask::Url(id) = &ask {
            check.keeps("the elicitation's id", id.as_str());
            check.within(self.elicitations.len(), self.config.limits.ids, Limit::Ids);
            if self.elicitations.outstanding.contains_key(id) {
                check
                    .breach(Rule::ElicitationId, format_args!("elicitation `{id}` is outstanding"));
            }
        }
        Effect::Ask { session, ask }
    }

    pub(crate) fn check_complete(&self, id: &ElicitationId, check: &mut Check<'_>) -> Effect {
        if !self.elicitations.outstanding.contains_key(id) {
            let detail = format!("elicitation `{id}` is not outstanding");
            check.breach(Rule::ElicitationComplete, detail);
        }
        Effect::CompleteElicitation(id.clone())
    }
}

impl Check<'_> {
    /// An option that was never offered must not pass for approval.
    pub(crate) fn selected(&mut self, request: &Effect, option: &PermissionOptionId) {
        if let Effect::Ask { ask: Ask::Permission(offered), .. } = request
            && !offered.contains(option)
        {
            self.breach(Rule::PermissionAnswer, format_args!("option `{option}` was not offered"));
        }
    }
}
