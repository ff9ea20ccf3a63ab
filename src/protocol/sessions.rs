//! Which sessions are active, and what may be asked of each.

use std::collections::{BTreeMap, BTreeSet};

use super::check::LONGEST_ID;
use super::directories::Directories;
use super::effect::SessionSetup;
use super::end::End;
use super::subagents::Lineage;
use super::{
    Capability, Check, Effect, Findings, Opening, Outgoing, ProtocolState, Role, Settings, Types,
    Version,
};
use crate::schema::{AbsolutePath, CloseSessionRequest, SessionId};
use crate::{Limit, Result, Rule};

#[derive(Debug, Default)]
pub(super) struct ActiveSession {
    /// It was created, loaded, resumed or adopted, and not just asked for.
    established: bool,
    /// It was adopted for a request that named it, and none has succeeded yet.
    pub(super) on_trial: bool,
    /// How many requests are open that load it with a replay, resume it without one, and close it.
    loading: usize,
    resuming: usize,
    closing: usize,
    pub(super) settings: Settings,
    /// Set for a subagent.
    pub(super) lineage: Option<Lineage>,
    pub(super) children: BTreeSet<SessionId>,
    pub(super) directories: Directories,
}

impl ActiveSession {
    pub(super) fn open_replays(&self) -> usize {
        self.loading
    }

    pub(super) fn is_attaching(&self) -> bool {
        self.loading + self.resuming > 0
    }

    fn attaches(&mut self, replay: bool) -> &mut usize {
        if replay { &mut self.loading } else { &mut self.resuming }
    }
}

#[derive(Debug, Default)]
pub(super) struct Sessions {
    pub(super) active: BTreeMap<SessionId, ActiveSession>,
    /// Open requests that will each make one.
    creating: usize,
}

impl Sessions {
    pub(super) fn len(&self) -> usize {
        self.active.len()
    }

    pub(super) fn has(&self, id: &SessionId) -> bool {
        self.active.contains_key(id)
    }

    pub(super) fn is_creating(&self) -> bool {
        self.creating > 0
    }

    /// Whether the session, or the one at the top of its tree, is being closed.
    pub(super) fn is_closing(&self, id: &SessionId) -> bool {
        self.active.get(id).is_some_and(|session| self.root_of(session).closing > 0)
    }

    /// Whether the session is active by more than an open request to load or resume it.
    pub(super) fn is_established(&self, id: &SessionId) -> bool {
        self.active.get(id).is_some_and(|session| session.established)
    }

    /// The established sessions, with their working directories.
    pub(super) fn list(&self) -> Vec<(SessionId, AbsolutePath)> {
        let ids = self.active.keys().filter(|id| self.is_established(id));
        ids.filter_map(|id| Some((id.clone(), self.cwd(id)?.clone()))).collect()
    }

    pub(super) fn change(&mut self, id: &SessionId, change: impl FnOnce(&mut ActiveSession)) {
        self.active.get_mut(id).map(change);
    }

    pub(super) fn start_creating(&mut self) {
        self.creating += 1;
    }

    pub(super) fn end_creating(&mut self) {
        self.creating -= 1;
    }

    pub(super) fn establish(
        &mut self,
        id: &SessionId,
        settings: Settings,
        directories: Option<&Directories>,
    ) {
        let session = self.active.entry(id.clone()).or_default();
        (session.established, session.on_trial) = (true, false);
        session.settings.replace_with(settings);
        if let Some(directories) = directories {
            session.directories = directories.clone();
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

    pub(super) fn start_close(&mut self, id: &SessionId) {
        self.change(id, |session| session.closing += 1);
    }

    pub(super) fn end_close(&mut self, id: &SessionId) {
        self.change(id, |session| session.closing = session.closing.saturating_sub(1));
    }

    /// Returns the ids removed. A load or resume that is still open keeps its place.
    pub(super) fn remove_tree(&mut self, id: &SessionId) -> Vec<SessionId> {
        self.leave_parent(id);
        let tree = self.tree(id);
        for id in &tree {
            if let Some(ActiveSession { loading, resuming, .. }) = self.active.remove(id)
                && loading + resuming > 0
            {
                self.active
                    .insert(id.clone(), ActiveSession { loading, resuming, ..Default::default() });
            }
        }
        tree
    }
}

impl ProtocolState {
    /// Makes a session active that was not seen being made.
    pub(crate) fn adopt(&mut self, id: &SessionId) {
        if !self.sessions.has(id) {
            self.sessions.establish(id, Settings::unknown(), None);
        }
    }
}

impl<R: Role> End<R> {
    pub(super) fn adopt(&mut self, session: &SessionId) -> Result<()> {
        if !self.state.sessions.has(session) {
            let mut check = self.check_ours("");
            check.room_for_session();
            check.finish().limit.map_or(Ok(()), Err)?;
            self.state.adopt(session);
            self.release_held(Some(session.clone()));
        }
        Ok(())
    }

    /// Makes active the session that a client's request names, if that is all that is wrong with the
    /// request and the application has asked for this. It is on trial until a request in it succeeds.
    pub(super) fn adopt_named(&mut self, findings: &mut Findings) {
        let wanted = self.state.config.adopt_sessions && findings.has(Rule::SessionUnknown);
        let is_new =
            |id: &SessionId| !self.state.sessions.has(id) && id.as_str().len() <= LONGEST_ID;
        if wanted
            && findings.missing_session.as_ref().is_some_and(is_new)
            && let Some(session) = findings.excuse_missing_session()
            && findings.fatal().is_none()
            && findings.limit.is_none()
        {
            findings.limit = self.adopt(&session).err().map(|_| Limit::Sessions);
            self.state.sessions.change(&session, |it| it.on_trial = true);
        }
    }

    /// The application has answered a request that names `session`, which may be on trial.
    pub(super) fn end_trial(&mut self, session: &SessionId, succeeded: bool) {
        let Some(tried) = self.state.sessions.active.get_mut(session).filter(|it| it.on_trial)
        else {
            return;
        };
        if succeeded {
            tried.on_trial = false;
        } else if !tried.is_attaching() && !self.state.turns.is_busy(session) {
            self.state.forget(session);
        }
    }

    /// Closes a session that was made for a caller who has given up.
    pub(super) fn discard_session(&mut self, id: &SessionId) {
        self.send_unawaited(Outgoing::request(&CloseSessionRequest::new(id)));
        // One that cannot be closed would count for ever, as nobody has its id to forget it.
        if !self.state.sessions.is_closing(id) && !self.state.turns.is_busy(id) {
            self.state.forget(id);
        }
    }
}

/// The client's requests.
impl<'a> Check<'a> {
    pub(crate) fn new_session(&mut self, request: &impl Opening) -> Effect {
        let setup = self.session_setup(request);
        self.room_for_session();
        Effect::Create(setup)
    }

    pub(crate) fn load_session(&mut self, request: &impl Opening, id: &SessionId) -> Effect {
        self.attach(request, id, true)
    }

    pub(crate) fn resume_session(&mut self, request: &impl Opening, id: &SessionId) -> Effect {
        self.attach(request, id, false)
    }

    fn attach(&mut self, request: &impl Opening, id: &SessionId, replay: bool) -> Effect {
        let setup = self.session_setup(request);
        self.keeps("the session's id", id.as_str());
        self.not_a_subagent(id);
        if !self.state.sessions.has(id) {
            self.room_for_session();
        }
        Effect::Attach { session: id.clone(), replay, setup }
    }

    /// Checks what every request that opens a session has.
    fn session_setup<Q: Opening>(&mut self, request: &Q) -> SessionSetup {
        let (cwd, additional) = request.directories();
        let directories = self.directories(cwd, additional);
        let servers = request.servers().iter().map(Q::Version::server);
        servers.clone().for_each(|(kind, _)| self.gate_server(kind));
        Q::Version::check_servers(request.servers(), self);
        if let Some((mode, blocks)) = request.system_prompt_kinds() {
            self.gate_system_prompt(mode, &blocks);
        }
        self.initial_options(&request.initial_options());
        let servers = self.offer_servers(servers.filter_map(|(_, id)| id.cloned()).collect());
        SessionSetup { directories, servers }
    }

    pub(crate) fn close_session(&mut self, id: &SessionId) -> Effect {
        self.not_a_subagent(id);
        Effect::Close(id.clone())
    }

    pub(crate) fn delete_session(&mut self, id: &SessionId) -> Effect {
        self.not_a_subagent(id);
        Effect::Delete
    }

    /// Checks a request about a session that need not be active.
    pub(crate) fn stored_session(&mut self, id: &SessionId) -> Effect {
        self.not_a_subagent(id);
        Effect::None
    }

    /// The session that a request of the client's works in.
    pub(super) fn session_for_client(&mut self, id: &SessionId) -> Option<&'a ActiveSession> {
        self.not_a_subagent(id);
        let session = self.state.sessions.active.get(id).filter(|session| session.closing == 0);
        if session.is_none() {
            self.inactive(Rule::SessionUnknown, id);
        }
        session
    }

    pub(super) fn room_for_session(&mut self) {
        let ProtocolState { sessions, config, .. } = self.state;
        self.room_for_one(
            sessions.len() + sessions.creating,
            config.limits.sessions,
            Limit::Sessions,
        );
    }

    pub(super) fn inactive(&mut self, rule: Rule, session: &SessionId) {
        self.breach(rule, format_args!("session `{session}` is not active on this connection"));
        self.findings.missing_session = Some(session.clone());
    }
}

/// The agent's messages.
impl Check<'_> {
    pub(super) fn new_session_id(&mut self, id: &SessionId) {
        self.keeps("the session's id", id.as_str());
        if id.as_str().is_empty() || self.state.sessions.has(id) {
            self.breach(
                Rule::SessionUniqueId,
                format_args!("session id `{id}` is empty or in use"),
            );
        }
    }

    /// Checks the session that a request of the agent's names.
    pub(super) fn session_for_agent(&mut self, id: &SessionId) {
        if !self.state.sessions.has(id) {
            // Its id is kept while the request is open, and with a terminal or an elicitation.
            self.keeps("the session's id", id.as_str());
            self.inactive(Rule::SessionUnannounced, id);
        }
    }

    /// Checks the session that an update names. `Some` if the update has to wait for it.
    /// `may_be_history` says that it is of a kind that a replay has.
    #[inline]
    pub(crate) fn session_for_update(
        &mut self,
        id: &SessionId,
        may_be_history: bool,
    ) -> Option<Effect> {
        match self.state.sessions.active.get(id) {
            Some(session) if may_be_history && session.resuming > 0 => {
                if session.loading == 0 && !self.state.is_busy(id) {
                    self.breach(Rule::ResumeNoReplay, "history was sent while resuming");
                }
            }
            Some(session) if session.lineage.is_some() => {
                self.gate(Rule::GateOutput, Capability::Subagents)
            }
            Some(_) => {}
            None if self.state.sessions.is_creating() => return Some(Effect::Early(id.clone())),
            None => self.inactive(Rule::SessionUnannounced, id),
        }
        None
    }
}
