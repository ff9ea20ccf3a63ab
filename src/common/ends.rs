//! The two ends, and what each can do in every version.

use super::schema::{InitializeRequest, InitializeResponse, SessionId, SessionUpdate};
use super::{AgentRole, ClientRole};
use crate::Result;
use crate::rpc::{Connection, Event, Reply};

/// The client's end of a connection, as a pure state machine. See [`Connection`] for how to drive
/// it. Its first request has to be `initialize`.
pub type ClientConnection = Connection<ClientRole>;

/// The agent's end of a connection, as a pure state machine. See [`Connection`] for how to drive
/// it. Its first event is the request `initialize`, and what you answer decides which others reach
/// you. The answer always names this version.
pub type AgentConnection = Connection<AgentRole>;

/// What a [`ClientConnection`] tells the application.
pub type ClientEvent = Event<ClientRole>;

/// What an [`AgentConnection`] tells the application.
pub type AgentEvent = Event<AgentRole>;

impl ClientConnection {
    /// What the agent answered `initialize` with, once it has.
    pub fn agent(&self) -> Option<&InitializeResponse> {
        self.core.rules.book.version.agent()
    }
}

impl AgentConnection {
    /// Sends a `session/update` right after `reply` is answered with a result, and not at all if it
    /// is answered with an error. One that then breaks a rule becomes a diagnostic.
    pub fn update_after<T>(
        &mut self,
        reply: &Reply<T>,
        session: &SessionId,
        update: SessionUpdate,
    ) -> Result<()> {
        self.core.send_update_after(reply.id(), session, update)
    }

    /// What the client sent in the `initialize` that succeeded, once one has.
    pub fn client(&self) -> Option<&InitializeRequest> {
        self.core.rules.book.version.client()
    }
}

crate::rules::session_methods!(ClientRole, AgentRole);
