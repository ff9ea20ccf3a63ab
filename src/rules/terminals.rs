//! The ids of the terminals that a client runs for its agent.

use std::collections::{BTreeMap, BTreeSet};

use super::{Check, Effect, Ledger};
use crate::schema::{SessionId, TerminalId};
use crate::{Limit, Rule};

#[derive(Debug, Default)]
pub(super) struct Terminals {
    live: BTreeMap<SessionId, BTreeSet<TerminalId>>,
    count: usize,
    pub(super) creating: usize,
}

impl Terminals {
    pub(super) fn len(&self) -> usize {
        self.count
    }

    fn has(&self, session: &SessionId, id: &TerminalId) -> bool {
        self.live.get(session).is_some_and(|live| live.contains(id))
    }

    pub(super) fn add(&mut self, session: &SessionId, id: TerminalId) {
        self.count += usize::from(self.live.entry(session.clone()).or_default().insert(id));
    }

    pub(super) fn release(&mut self, session: &SessionId, id: &TerminalId) {
        self.count -= usize::from(self.live.get_mut(session).is_some_and(|live| live.remove(id)));
    }

    pub(super) fn release_all(&mut self, session: &SessionId) {
        self.count -= self.live.remove(session).map_or(0, |live| live.len());
    }
}

impl Ledger {
    pub(crate) fn check_create_terminal(
        &self,
        session: &SessionId,
        check: &mut Check<'_>,
    ) -> Effect {
        if !self.sessions.has(session) {
            check.inactive(Rule::SessionUnknown, session);
        }
        let count = self.terminals.count + self.terminals.creating;
        check.within(count, self.config.limits.ids, Limit::Ids);
        Effect::CreateTerminal(session.clone())
    }

    pub(super) fn check_new_terminal_id(
        &self,
        session: &SessionId,
        id: &TerminalId,
        check: &mut Check<'_>,
    ) {
        check.keeps("the terminal's id", id.as_str());
        if self.terminals.has(session, id) {
            check.breach(Rule::TerminalUniqueId, format_args!("terminal id `{id}` is in use"));
        }
    }

    pub(crate) fn check_terminal(
        &self,
        session: &SessionId,
        id: &TerminalId,
        check: &mut Check<'_>,
    ) -> Effect {
        self.check_agent_request(session, check);
        if !self.terminals.has(session, id) {
            let detail = format!("the session has no terminal `{id}`, or has released it");
            check.breach(Rule::TerminalUnknown, detail);
        }
        Effect::None
    }
}
