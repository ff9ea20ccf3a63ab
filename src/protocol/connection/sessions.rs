//! What a connection can tell of its sessions, and what each side can do in them.

use super::Connection;
#[cfg(doc)]
use crate::Event;
use crate::Result;
use crate::jsonrpc::{CallId, ReplyId, UntypedReply};
use crate::protocol::{
    AgentRole, Capability, ClientRole, Reply, Role, SessionEnd, Speech, Version, WorkReport,
};
use crate::schema::{AbsolutePath, MessageId, SessionId};

/// Capabilities.
impl<R: Role> Connection<R> {
    /// Whether the side that advertises `capability` has done so, or is assumed to have it, or has
    /// it in every case in this version. It is one lookup in a set of bits.
    #[inline]
    pub fn supports(&self, capability: Capability) -> bool {
        self.end.state.supports(capability)
    }

    /// As [`Config::assume`](crate::Config::assume), from here on: once the peer's name is known, say.
    pub fn assume(&mut self, capability: Capability) {
        self.end.state.config = self.end.state.config.assume(capability);
    }
}

/// Sessions. A role that knows no methods has none but those that it adopts.
impl<R: Role> Connection<R> {
    /// Makes a session active that a raw call made, where the rules could not see it.
    pub fn adopt(&mut self, session: &SessionId) -> Result<()> {
        self.end.adopt(session)
    }

    /// Drops what is kept about a session and its subagents, and tells the peer nothing.
    /// This is for a session that ended by a raw call, or that the agent cannot close.
    pub fn forget(&mut self, session: &SessionId) {
        self.end.state.forget(session);
    }

    /// Whether the session is active: made, loaded or resumed here, and not closed.
    pub fn is_active(&self, session: &SessionId) -> bool {
        self.end.state.sessions.has(session)
    }

    /// The directories that bound the session's file access: the `cwd` and then the
    /// `additionalDirectories` that the client gave. A subagent has those of the session at
    /// the top, whatever it reports. One that is not active, or was adopted, has none.
    pub fn roots(&self, session: &SessionId) -> &[AbsolutePath] {
        self.end.state.sessions.roots(session)
    }

    /// The session's working directory. For a subagent it is what the agent reported, which
    /// may lie outside the [`roots`](Self::roots), or else its parent's.
    pub fn cwd<'a>(&'a self, session: &'a SessionId) -> Option<&'a AbsolutePath> {
        self.end.state.sessions.cwd(session)
    }

    /// Whether the session has a turn that has not ended.
    pub fn is_busy(&self, session: &SessionId) -> bool {
        self.end.state.is_busy(session)
    }

    /// The session and its descendants.
    pub(crate) fn session_tree(&self, session: &SessionId) -> Vec<SessionId> {
        self.end.state.sessions.tree(session)
    }

    /// How many of our prompts in the session have an end that is still to be taken as an event.
    pub(crate) fn turns_to_come(&self, session: &SessionId) -> usize {
        self.end.state.turns.count(session)
    }

    /// The place in the input after which updates belong to one of our turns, once that is known.
    pub(crate) fn turn_start(&self, session: &SessionId, turn: CallId) -> Option<u64> {
        self.end.state.turns.start(session, turn.into())
    }

    /// Tells when a session ends. `None` if it is not active, or the connection has ended.
    pub(crate) fn session_end(&mut self, session: &SessionId) -> Option<SessionEnd> {
        (self.is_active(session) && self.closed().is_none())
            .then(|| self.end.state.session_ends.watch(session))
    }
}

/// What only a client can do.
impl<V: Version> Connection<ClientRole<V>> {
    /// What the agent answered `initialize` with, once it has.
    pub fn agent(&self) -> Option<&V::InitializeResponse> {
        self.end.peer_handshake.as_deref()
    }

    /// Asks the agent to stop the session's turn. It is never blocked. The turn is open, and may
    /// still send updates, until its call ends.
    ///
    /// The turn's permission requests and elicitations are answered as cancelled for you, each with
    /// an [`Event::Withdrawn`]. In version 1 that is every one of the session's, until the turn ends.
    /// In version 2 it is those that the agent withdraws, and the agent also drops the prompts that
    /// it has not inserted.
    pub fn cancel(&mut self, session: &SessionId) -> Result<()> {
        self.notify(&V::cancel(session))
    }

    /// Cancels, and ends the session's turns here and now as cancelled, for an agent that does not
    /// answer. The session stays as it is, and can be prompted again. A response that comes after
    /// all gives only a [`Diagnostic::StrayResponse`](crate::Diagnostic::StrayResponse).
    pub fn give_up(&mut self, session: &SessionId) -> Result<()> {
        // The response may have been read already.
        self.catch_up();
        self.cancel(session)?;
        self.end.give_up_turns(session);
        Ok(())
    }
}

/// What only an agent can do.
impl<V: Version> Connection<AgentRole<V>> {
    /// What the client sent in the `initialize` that succeeded, once one has.
    pub fn client(&self) -> Option<&V::InitializeRequest> {
        self.end.peer_handshake.as_deref()
    }

    /// Sends a `session/update`, encoding it straight from the references.
    ///
    /// While a `session/new` is being served, an update for a session that is not active yet is
    /// held, and goes out after the response that names it. While a session of version 2 is being
    /// replayed, this is for the history: send anything else with `update_live`.
    #[inline]
    pub fn update(&mut self, session: &SessionId, update: &V::SessionUpdate) -> Result<()> {
        self.end.update(session, update, false)
    }

    /// Sends a `session/update` right after `reply` is answered with a result, and not at all if it
    /// is answered with an error. One that then breaks a rule becomes a diagnostic.
    pub fn update_after<T>(
        &mut self,
        reply: &Reply<T>,
        session: &SessionId,
        update: V::SessionUpdate,
    ) -> Result<()> {
        self.update_after_id(reply.id(), session, update)
    }

    pub(crate) fn update_after_id(
        &mut self,
        reply: ReplyId,
        session: &SessionId,
        update: V::SessionUpdate,
    ) -> Result<()> {
        self.end.send_update_after(reply, session, update)
    }

    /// Sends an update for whoever serves `request`. It is history if that request asked for a
    /// replay of the session, and otherwise waits for any replay.
    #[inline]
    pub(crate) fn update_for(
        &mut self,
        request: Option<ReplyId>,
        session: &SessionId,
        update: &V::SessionUpdate,
    ) -> Result<()> {
        self.end.update(session, update, !self.end.replays.has(session, request))
    }
}

/// The steps of an agent that reports its work. Version 2 builds its methods from these.
impl<V: Version> Connection<AgentRole<V>> {
    /// Answers a prompt that is cancelled or is a retry. Returns whether it has its answer.
    pub(crate) fn answer_if_already_decided(&mut self, prompt: &UntypedReply) -> Result<bool> {
        self.end.rpc.check_token(prompt)?;
        Ok(self.end.answer_if_already_decided(prompt.id()))
    }

    /// Makes a prompt a turn, under the id `message`. Returns false if it is no longer open.
    pub(crate) fn insert_prompt(
        &mut self,
        prompt: ReplyId,
        message: &MessageId,
        echo: V::SessionUpdate,
    ) -> Result<bool> {
        self.end.insert_prompt(prompt, message, echo)
    }

    pub(crate) fn start_unprompted_turn(&mut self, session: &SessionId) -> Result<UntypedReply> {
        self.end.start_work(session)
    }

    pub(crate) fn report_work(
        &mut self,
        session: &SessionId,
        report: WorkReport<'_>,
    ) -> Result<()> {
        self.end.report_work(session, report)
    }

    /// Sets what the ids that this end makes up have in common.
    pub(crate) fn set_id_seed(&mut self, seed: u64) {
        self.end.state.message_ids.set_seed(seed);
    }

    pub(crate) fn fresh_session_id(&mut self) -> SessionId {
        loop {
            let id = SessionId::from(self.end.state.message_ids.fresh());
            if !self.is_active(&id) {
                return id;
            }
        }
    }

    pub(crate) fn fresh_message_id(&mut self) -> MessageId {
        self.end.state.message_ids.fresh().into()
    }

    #[inline]
    pub(crate) fn next_chunk_id(&mut self, session: &SessionId, speech: Speech) -> MessageId {
        self.end.state.next_chunk_id(session, speech)
    }

    /// Whether the session is active by more than an open request to resume it.
    pub(crate) fn is_established(&self, session: &SessionId) -> bool {
        self.end.state.sessions.is_established(session)
    }

    /// The established sessions, with their working directories.
    pub(crate) fn established_sessions(&self) -> Vec<(SessionId, AbsolutePath)> {
        self.end.state.sessions.list()
    }
}
