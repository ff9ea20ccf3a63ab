//! The ids of the terminals that a client runs for its agent.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Serialize, Serializer};

use super::end::End;
use super::{Check, CheckParams, Effect, Method, Outcome, Outgoing, ProtocolState, Role};
use crate::schema::{AbsolutePath, SessionId, TerminalId};
use crate::{Limit, Rule};

#[derive(Debug, Default)]
pub(super) struct Terminals {
    live: BTreeMap<SessionId, BTreeSet<TerminalId>>,
    count: usize,
    /// Open requests that will each make one.
    creating: usize,
}

impl Terminals {
    pub(super) fn len(&self) -> usize {
        self.count
    }

    fn has(&self, session: &SessionId, id: &TerminalId) -> bool {
        self.live.get(session).is_some_and(|live| live.contains(id))
    }

    pub(super) fn start_creating(&mut self) {
        self.creating += 1;
    }

    pub(super) fn release(&mut self, session: &SessionId, id: &TerminalId) {
        self.count -= usize::from(self.live.get_mut(session).is_some_and(|live| live.remove(id)));
        // A session that was never announced has no close to clear its entry.
        if self.live.get(session).is_some_and(BTreeSet::is_empty) {
            self.live.remove(session);
        }
    }

    pub(super) fn forget_every_session(&mut self) {
        (self.live, self.count) = Default::default();
    }

    pub(super) fn forget(&mut self, session: &SessionId) {
        self.count -= self.live.remove(session).map_or(0, |live| live.len());
    }
}

impl ProtocolState {
    pub(super) fn end_creating_terminal(
        &mut self,
        session: &SessionId,
        was_active: bool,
        outcome: Option<Outcome>,
    ) {
        let Terminals { live, count, creating } = &mut self.terminals;
        *creating -= 1;
        let has_ended = was_active && !self.sessions.has(session);
        if let (Some(Outcome::Terminal(id)), false) = (outcome, has_ended) {
            *count += usize::from(live.entry(session.clone()).or_default().insert(id));
        }
    }
}

impl Check<'_> {
    pub(crate) fn create_terminal(
        &mut self,
        session: &SessionId,
        cwd: &Option<AbsolutePath>,
    ) -> Effect {
        let ProtocolState { sessions, terminals, config, .. } = self.state;
        self.absolute(cwd);
        self.session_for_agent(session);
        self.room_for_one(terminals.count + terminals.creating, config.limits.ids, Limit::Ids);
        Effect::CreateTerminal(session.clone(), sessions.has(session))
    }

    pub(super) fn new_terminal_id(&mut self, session: &SessionId, id: &TerminalId) {
        self.keeps("the terminal's id", id.as_str());
        if self.state.terminals.has(session, id) {
            self.breach(Rule::TerminalUniqueId, format_args!("terminal id `{id}` is in use"));
        }
    }

    pub(crate) fn live_terminal(&mut self, session: &SessionId, id: &TerminalId) -> Effect {
        self.session_for_agent(session);
        if !self.state.terminals.has(session, id) {
            let detail = format!("the session has no terminal `{id}`, or has released it");
            self.breach(Rule::TerminalUnknown, detail);
        }
        Effect::None
    }

    pub(crate) fn release_terminal(&mut self, session: &SessionId, id: &TerminalId) -> Effect {
        self.live_terminal(session, id);
        Effect::ReleaseTerminal(session.clone(), id.clone())
    }
}

impl<R: Role> End<R> {
    /// Releases a terminal that nobody has a use for, without waiting for the answer.
    pub(super) fn release_terminal(&mut self, session: &SessionId, id: &TerminalId) {
        let method = self.state.method_name(Some(Method::ReleaseTerminal));
        self.send_unawaited(Outgoing::own(method, session, &Release(session, id)));
    }
}

/// The params of `terminal/release`.
struct Release<'a>(&'a SessionId, &'a TerminalId);

impl Serialize for Release<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map([("sessionId", self.0.as_str()), ("terminalId", self.1.as_str())])
    }
}

impl CheckParams for Release<'_> {
    fn check(&self, check: &mut Check<'_>) -> Effect {
        check.release_terminal(self.0, self.1)
    }
}
