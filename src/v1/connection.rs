//! What the two ends can do in version 1 alone.

use super::schema::{CancelNotification, SessionId, SessionUpdate};
use super::{AgentConnection, ClientConnection};
use crate::Result;

impl ClientConnection {
    /// Asks the agent to stop the session's turn. It is never blocked.
    ///
    /// The session's open permission requests and elicitations are answered as cancelled, each
    /// with an [`Event::Withdrawn`], and so are those that come until the turn ends. The turn is
    /// open, and may still send updates, until the response to its prompt.
    pub fn cancel(&mut self, session: &SessionId) -> Result<()> {
        self.notify(&CancelNotification::new(session))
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
}
