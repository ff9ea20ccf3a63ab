//! The two ends, and what each can do beyond sending any request or notification.

use super::schema::{
    CancelNotification, InitializeRequest, InitializeResponse, SessionId, SessionUpdate,
};
use super::{AgentRole, ClientRole};
use crate::Result;
use crate::rpc::{Connection, Event, Reply};

/// The client's end of a connection, as a pure state machine. See [`Connection`] for how to drive
/// it. Its first request has to be `initialize`.
pub type ClientConnection = Connection<ClientRole>;

/// The agent's end of a connection, as a pure state machine. See [`Connection`] for how to drive
/// it. Its first event is the request `initialize`, and what you answer decides which others reach
/// you. The answer always names version 1.
pub type AgentConnection = Connection<AgentRole>;

/// What a [`ClientConnection`] tells the application.
pub type ClientEvent = Event<ClientRole>;

/// What an [`AgentConnection`] tells the application.
pub type AgentEvent = Event<AgentRole>;

impl ClientConnection {
    /// Asks the agent to stop the session's turn. It is never blocked.
    ///
    /// The session's open permission requests and elicitations are answered as cancelled, each
    /// with an [`Event::Withdrawn`], and so are those that come until the turn ends. The turn is
    /// open, and may still send updates, until the response to its prompt.
    pub fn cancel(&mut self, session: &SessionId) -> Result<()> {
        self.notify(&CancelNotification::new(session))
    }

    /// What the agent answered `initialize` with, once it has.
    pub fn agent(&self) -> Option<&InitializeResponse> {
        self.core.rules.book.version.agent()
    }
}

impl AgentConnection {
    /// Sends a `session/update`, encoding it straight from the references.
    ///
    /// While a `session/new` is being served, an update for a session that is not active yet is
    /// held, and goes out after the response that names it.
    #[inline]
    pub fn update(&mut self, session: &SessionId, update: &SessionUpdate) -> Result<()> {
        self.core.send_update(session, update)
    }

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
