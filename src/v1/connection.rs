//! What the two ends can do in version 1 alone.

use super::schema::*;
use super::{AgentConnection, ClientConnection};
use crate::Result;

pub(super) use super::schema::{AuthenticateRequest as SignInRequest, PromptResponse as TurnEnd};

/// The request whose call lasts as long as the turn.
pub(super) fn whole_turn(prompt: PromptRequest) -> PromptRequest {
    prompt
}

pub(super) fn agent_info(hello: &InitializeResponse) -> Option<&Implementation> {
    hello.agent_info.as_ref()
}

impl ClientConnection {
    /// Asks the agent to stop the session's turn. It is never blocked.
    ///
    /// The session's open permission requests and elicitations are answered as cancelled, each
    /// with an [`Event::Withdrawn`](crate::Event::Withdrawn), and so are those that come until the
    /// turn ends. The turn is open, and may still send updates, until the response to its prompt.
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
