//! The state that both ends agree on. It grows with sessions and ids, never with traffic.
//!
//! A message is checked against it, and then *opened*. A request is *settled* when it ends.

use super::activity::Activities;
use super::cursors::Cursors;
use super::elicitations::Elicitations;
use super::handshake::HandshakeState;
use super::idempotency::IdempotencyKeys;
use super::lesser::SelectBooleans;
use super::mcp::McpServers;
use super::message_ids::MessageIds;
use super::questions::Question;
use super::session_end::SessionEnds;
use super::sessions::Sessions;
use super::terminals::Terminals;
use super::turns::{Stage, Turns};
use super::{Check, CheckResult, Config, Effect, Method, Outcome, RequestKey, RequestState, Side};
use crate::schema::{ProtocolVersion, SessionId};

/// The version of a connection that knows no methods, and so needs no handshake.
pub(super) const NO_VERSION: ProtocolVersion = ProtocolVersion(0);

/// The standard method of that name. An unstable one counts only once those are switched on.
#[inline]
pub(super) fn find_method(
    version: ProtocolVersion,
    unstable: bool,
    name: &str,
    sender: Side,
    is_request: bool,
) -> Option<Method> {
    Method::find(version, sender, is_request, name)
        .filter(|method| unstable || !method.is_unstable())
}

#[derive(Debug)]
pub(crate) struct ProtocolState {
    pub(super) version: ProtocolVersion,
    /// The other side. An observer has none.
    pub(super) peer: Option<Side>,
    pub(super) config: Config,
    pub(super) handshake: HandshakeState,
    pub(super) sessions: Sessions,
    pub(super) session_ends: SessionEnds,
    pub(super) select_booleans: SelectBooleans,
    pub(super) turns: Turns,
    pub(super) terminals: Terminals,
    pub(super) elicitations: Elicitations,
    pub(super) activities: Activities,
    pub(super) idempotency_keys: IdempotencyKeys,
    pub(super) message_ids: MessageIds,
    pub(super) cursors: Cursors,
    pub(super) mcp_servers: McpServers,
}

impl ProtocolState {
    pub(crate) fn new(version: ProtocolVersion, peer: Option<Side>, config: Config) -> Self {
        Self {
            version,
            peer,
            config,
            handshake: HandshakeState::new(version),
            sessions: Sessions::default(),
            session_ends: SessionEnds::default(),
            select_booleans: SelectBooleans::default(),
            turns: Turns::default(),
            terminals: Terminals::default(),
            elicitations: Elicitations::default(),
            activities: Activities::default(),
            idempotency_keys: IdempotencyKeys::default(),
            message_ids: MessageIds::default(),
            cursors: Cursors::default(),
            mcp_servers: McpServers::default(),
        }
    }

    /// Whether the agent reports its work in updates, so that a turn outlives the response to its
    /// prompt. That is so from version 2 on.
    #[inline]
    pub(super) fn reports_work(&self) -> bool {
        self.version >= ProtocolVersion::V2
    }

    #[inline]
    pub(super) fn find_method(&self, name: &str, sender: Side, is_request: bool) -> Option<Method> {
        find_method(self.version, self.config.unstable, name, sender, is_request)
    }

    pub(crate) fn method_name(&self, method: Option<Method>) -> &'static str {
        method.map_or("", |method| method.name(self.version))
    }

    /// A request has gone, or has come and been admitted.
    pub(crate) fn open_request(&mut self, sender: Side, key: RequestKey, effect: &Effect) {
        if sender == Side::Client && !matches!(effect, Effect::Initialize { .. }) {
            self.handshake.rely_on();
        }
        if let Effect::Prompt { session, .. } = effect {
            self.turns.open(session, key);
        }
        self.open(effect);
    }

    /// A notification or request has gone, or has come and been admitted.
    pub(crate) fn open(&mut self, effect: &Effect) {
        match effect {
            Effect::Initialize { proxied, .. } => self.handshake.start(*proxied),
            Effect::Create(setup) => {
                self.sessions.start_creating();
                self.mcp_servers.offer(&setup.servers);
            }
            Effect::Attach { session, replay, setup } => {
                self.sessions.start_attach(session, *replay, &setup.directories);
                self.mcp_servers.offer(&setup.servers);
                self.expect_resume(session, *replay);
            }
            Effect::Close(session) => self.sessions.start_close(session),
            Effect::Cancel(session) => self.cancel_activity(session),
            Effect::Options(session) => self.sessions.note_options(session),
            Effect::Subagent(child) => self.sessions.announce(child),
            Effect::Ask { session, question, change } => {
                if let Question::Url(id) = question {
                    self.elicitations.open(id, session);
                }
                if let (Some(session), Some(change)) = (session, change) {
                    self.change_activity(session, change);
                }
            }
            Effect::CompleteElicitation(id) => self.elicitations.close(id),
            Effect::CreateTerminal(..) => self.terminals.start_creating(),
            Effect::ReleaseTerminal(session, id) => self.terminals.release(session, id),
            Effect::Activity(session, change) => self.change_activity(session, change),
            Effect::Cursor(change) => self.announce_cursor(change),
            Effect::McpRequest(request) => self.mcp_servers.open(request),
            Effect::None
            | Effect::Raw
            | Effect::InitializeSuccessor
            | Effect::AuthStatus
            | Effect::Delete
            | Effect::Prompt { .. }
            | Effect::Early(_) => {}
        }
    }

    /// A request has ended, with an outcome if it succeeded.
    pub(crate) fn settle(&mut self, key: RequestKey, effect: &Effect, outcome: Option<Outcome>) {
        match (effect, outcome) {
            (Effect::Initialize { offer, .. }, outcome) => self.handshake.settle(*offer, outcome),
            (Effect::InitializeSuccessor, Some(_)) => self.handshake.note_successor(),
            (Effect::Create(setup), Some(Outcome::Created(session, settings))) => {
                self.sessions.end_creating();
                self.sessions.establish(&session, settings, Some(&setup.directories));
                self.mcp_servers.settle(&setup.servers, Some(&session));
                self.start_cursors(&session);
            }
            (Effect::Create(setup), _) => {
                self.sessions.end_creating();
                self.mcp_servers.settle(&setup.servers, None);
            }
            (Effect::Attach { session, replay, setup }, outcome) => {
                let succeeded = matches!(outcome, Some(Outcome::Attached(_)));
                self.mcp_servers.settle(&setup.servers, succeeded.then_some(session));
                if let Some(Outcome::Attached(settings)) = outcome {
                    self.sessions.establish(session, settings, Some(&setup.directories));
                }
                if !self.sessions.end_attach(session, *replay) {
                    self.forget(session);
                }
                self.end_resume(session);
            }
            (Effect::Close(session), outcome) => {
                self.sessions.end_close(session);
                if outcome.is_some() {
                    self.forget(session);
                }
            }
            (Effect::Prompt { session, .. }, _) => self.turns.set_stage(session, key, Stage::Ended),
            (Effect::Ask { .. }, Some(Outcome::Accepted)) => {}
            (Effect::Ask { question: Question::Url(id), .. }, _) => self.elicitations.close(id),
            (Effect::CreateTerminal(session, was_active), outcome) => {
                self.end_creating_terminal(session, *was_active, outcome)
            }
            (Effect::McpRequest(request), _) => self.mcp_servers.close(request),
            _ => {}
        }
    }

    /// Drops a session with its subagents, and all that each topic keeps for them.
    pub(super) fn forget(&mut self, session: &SessionId) {
        for id in self.sessions.remove_tree(session) {
            self.turns.forget(&id);
            self.terminals.forget(&id);
            self.elicitations.forget(&id);
            self.activities.forget(&id);
            self.idempotency_keys.forget(&id);
            self.message_ids.forget(&id);
            self.cursors.forget(&id);
            self.mcp_servers.forget(&id);
            self.session_ends.end(&id);
        }
        // What is left was asked for under sessions that were never announced. Those worked for some
        // active one, and so have ended with the last.
        if self.sessions.len() == 0 && !self.sessions.is_creating() {
            self.terminals.forget_every_session();
            self.elicitations.forget_every_session();
        }
    }

    pub(super) fn entries(&self) -> usize {
        self.sessions.len()
            + self.turns.len()
            + self.terminals.len()
            + self.elicitations.len()
            + self.activities.len()
            + self.idempotency_keys.len()
            + self.message_ids.len()
            + self.cursors.len()
            + self.mcp_servers.len()
    }
}

impl Check<'_> {
    /// Checks the result of `request`, and what that hands out.
    pub(crate) fn result(
        &mut self,
        request: &RequestState,
        result: Option<&dyn CheckResult>,
    ) -> Outcome {
        let Some(result) = result else { return Outcome::None };
        let outcome = result.check(&request.effect, self);
        match (&request.effect, &outcome) {
            (Effect::Attach { session, replay, .. }, _) => self.resumed(session, *replay),
            (_, Outcome::Created(id, _)) => self.new_session_id(id),
            (Effect::CreateTerminal(session, _), Outcome::Terminal(id)) => {
                self.new_terminal_id(session, id)
            }
            _ => {}
        }
        outcome
    }
}
