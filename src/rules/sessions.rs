//! Which sessions are active, and what may be asked of each.

use std::collections::{BTreeMap, BTreeSet};

use super::directories::{Directories, Tenant};
use super::subagents::Lineage;
use super::{Check, Effect, Ledger, Setup};
use crate::schema::SessionId;
use crate::{Limit, Rule};

#[derive(Debug, Default)]
pub(super) struct Session {
    /// It was created, loaded, resumed or adopted, and not just asked for.
    established: bool,
    pub(super) loading: usize,
    resuming: usize,
    pub(super) closing: usize,
    /// Open prompts, and how many of them a cancel covers.
    pub(super) turns: usize,
    pub(super) cancelled_turns: usize,
    pub(super) setup: Setup,
    /// Set for a subagent.
    pub(super) lineage: Option<Lineage>,
    pub(super) children: BTreeSet<SessionId>,
    pub(super) directories: Directories,
    pub(super) tenant: Tenant,
}

impl Session {
    fn is_attaching(&self) -> bool {
        self.loading + self.resuming > 0
    }

    fn attaches(&mut self, replay: bool) -> &mut usize {
        if replay { &mut self.loading } else { &mut self.resuming }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Sessions {
    pub(super) active: BTreeMap<SessionId, Session>,
    /// Open requests that will each make one.
    pub(super) creating: usize,
}

impl Sessions {
    pub(super) fn len(&self) -> usize {
        self.active.len()
    }

    pub(crate) fn has(&self, id: &SessionId) -> bool {
        self.active.contains_key(id)
    }

    /// Whether a prompt is open in the session.
    pub(crate) fn is_busy(&self, id: &SessionId) -> bool {
        self.active.get(id).is_some_and(|session| session.turns > 0)
    }

    /// Whether the session is active, with no prompt or close open.
    pub(super) fn is_idle(&self, id: &SessionId) -> bool {
        self.active.get(id).is_some_and(|session| session.turns + session.closing == 0)
    }

    /// Whether the session's work has been told to stop and has not yet.
    pub(crate) fn is_stopping(&self, id: &SessionId) -> bool {
        self.active
            .get(id)
            .is_some_and(|session| session.cancelled_turns > 0 || self.root_of(session).closing > 0)
    }

    /// Whether the session, or the one above it, is being closed.
    #[cfg(feature = "v2")]
    pub(crate) fn is_closing(&self, id: &SessionId) -> bool {
        self.active.get(id).is_some_and(|session| self.root_of(session).closing > 0)
    }

    /// Whether the session is active by more than an open request to resume it.
    #[cfg(feature = "v2")]
    pub(crate) fn is_established(&self, id: &SessionId) -> bool {
        self.active.get(id).is_some_and(|session| session.established)
    }

    /// Those sessions, with their working directories.
    #[cfg(feature = "v2")]
    pub(crate) fn list(&self) -> Vec<(SessionId, crate::schema::AbsolutePath)> {
        let ids = self.active.keys().filter(|id| self.is_established(id));
        ids.filter_map(|id| Some((id.clone(), self.cwd(id)?.clone()))).collect()
    }

    pub(super) fn change(&mut self, id: &SessionId, change: impl FnOnce(&mut Session)) {
        self.active.get_mut(id).map(change);
    }

    pub(super) fn establish(&mut self, id: &SessionId, setup: Setup) {
        let session = self.active.entry(id.clone()).or_default();
        session.established = true;
        // Options may have been reported by an update during the replay.
        session.setup = Setup { options: setup.options || session.setup.options, ..setup };
    }

    /// Makes a session active that was not seen being made.
    pub(crate) fn adopt(&mut self, id: &SessionId) {
        if !self.has(id) {
            self.establish(id, Setup { unknown: true, ..Setup::default() });
        }
    }

    /// The replay comes before the response, so the session is active from the request on.
    pub(super) fn start_attach(&mut self, id: &SessionId, replay: bool, directories: &Directories) {
        let session = self.active.entry(id.clone()).or_default();
        *session.attaches(replay) += 1;
        // One that is active keeps its directories until the request has succeeded.
        if session.directories.is_empty() {
            session.directories = directories.clone();
        }
        self.forget_capabilities_below(id);
    }

    /// Returns whether the session stays active.
    pub(super) fn end_attach(&mut self, id: &SessionId, replay: bool) -> bool {
        self.active.get_mut(id).is_some_and(|session| {
            *session.attaches(replay) = session.attaches(replay).saturating_sub(1);
            session.established || session.is_attaching()
        })
    }

    /// Returns the ids removed. A load or resume that is still open keeps its place.
    pub(super) fn remove_tree(&mut self, id: &SessionId) -> Vec<SessionId> {
        self.leave_parent(id);
        let tree = self.tree(id);
        for id in &tree {
            if let Some(Session { loading, resuming, .. }) = self.active.remove(id)
                && loading + resuming > 0
            {
                self.active.insert(id.clone(), Session { loading, resuming, ..Session::default() });
            }
        }
        tree
    }
}

impl Ledger {
    pub(super) fn check_room(&self, check: &mut Check<'_>) {
        let count = self.sessions.len() + self.sessions.creating;
        check.within(count, self.config.limits.sessions, Limit::Sessions);
    }

    pub(crate) fn check_create(&self, directories: Directories, check: &mut Check<'_>) -> Effect {
        directories.check_size(check);
        self.check_room(check);
        Effect::Create(directories)
    }

    pub(super) fn check_new_session_id(&self, id: &SessionId, check: &mut Check<'_>) {
        check.keeps("the session's id", id.as_str());
        if id.as_str().is_empty() || self.sessions.has(id) {
            check.breach(
                Rule::SessionUniqueId,
                format_args!("session id `{id}` is empty or in use"),
            );
        }
    }

    pub(crate) fn check_attach(
        &self,
        id: &SessionId,
        replay: bool,
        directories: Directories,
        check: &mut Check<'_>,
    ) -> Effect {
        check.keeps("the session's id", id.as_str());
        directories.check_size(check);
        self.check_not_child(id, check);
        if !self.sessions.has(id) {
            self.check_room(check);
        }
        Effect::Attach { session: id.clone(), replay, directories }
    }

    pub(crate) fn check_close(&self, id: &SessionId, check: &mut Check<'_>) -> Effect {
        self.check_not_child(id, check);
        Effect::Close(id.clone())
    }

    /// The session that a request of the client's works in.
    pub(super) fn session_for_client(
        &self,
        id: &SessionId,
        check: &mut Check<'_>,
    ) -> Option<&Session> {
        self.check_not_child(id, check);
        let session = self.sessions.active.get(id).filter(|session| session.closing == 0);
        if session.is_none() {
            check.inactive(Rule::SessionUnknown, id);
        }
        session
    }

    pub(crate) fn check_prompt(&self, id: &SessionId, check: &mut Check<'_>) -> Effect {
        let busy = self.session_for_client(id, check).is_some_and(|session| session.turns > 0);
        if busy && check.ours && !self.config.overlapping_prompts {
            let detail = "a turn is running; wait for it, cancel it, or set `overlapping_prompts`";
            check.breach(Rule::PromptInProgress, detail);
        }
        Effect::Prompt(id.clone())
    }

    /// What the session reported, unless that cannot be known yet.
    fn setup(&self, id: &SessionId, check: &mut Check<'_>) -> Option<&Setup> {
        let session = self.session_for_client(id, check)?;
        (!session.setup.unknown && !session.is_attaching()).then_some(&session.setup)
    }

    pub(crate) fn check_set_mode(
        &self,
        id: &SessionId,
        mode: &str,
        check: &mut Check<'_>,
    ) -> Effect {
        match self.setup(id, check).map(|setup| &setup.modes) {
            Some(None) => check.breach(Rule::GateMethod, "the session has reported no modes"),
            Some(Some(modes)) if modes.iter().all(|listed| **listed != *mode) => {
                check.breach(Rule::ModeListed, format_args!("the session lists no mode `{mode}`"));
            }
            _ => {}
        }
        Effect::None
    }

    pub(crate) fn check_set_option(&self, id: &SessionId, check: &mut Check<'_>) -> Effect {
        if self.setup(id, check).is_some_and(|setup| !setup.options) {
            check.breach(Rule::GateMethod, "the session has reported no config options");
        }
        Effect::None
    }

    /// Checks the session that a request of the agent's names.
    pub(crate) fn check_agent_request(&self, id: &SessionId, check: &mut Check<'_>) {
        if !self.sessions.has(id) {
            // An agent may need a file to set up the very session it is about to name.
            let early = self.sessions.creating > 0;
            check.inactive(if early { Rule::SessionUnannounced } else { Rule::SessionUnknown }, id);
        }
    }

    /// Checks the session that an update names. `Some` if the update has to wait for it.
    #[inline]
    pub(crate) fn check_update(
        &self,
        id: &SessionId,
        is_history: bool,
        check: &mut Check<'_>,
    ) -> Option<Effect> {
        match self.sessions.active.get(id) {
            Some(session)
                if is_history && session.resuming > 0 && session.loading + session.turns == 0 =>
            {
                check.breach(Rule::ResumeNoReplay, "history was sent while resuming");
            }
            Some(_) => {}
            None if self.sessions.creating > 0 => return Some(Effect::Early(id.clone())),
            None => check.inactive(Rule::SessionUnannounced, id),
        }
        None
    }
}
