//! Starting a client, and what its handles can do in version 2 alone.

use std::path::Path;

use super::schema::*;
use super::{Client, ClientRole, ClientSession, SessionBuilder};
use crate::Result;
use crate::handlers::Builder;

/// Starts building a client that calls itself `info`. It is used like
/// [version 1's](crate::v1::client).
pub fn client<H: Client>(info: Implementation, handler: H) -> Builder<ClientRole, H> {
    Builder::new(handler, InitializeRequest::new(ProtocolVersion::V2, info))
}

/// What a client can do with a session in version 2.
impl ClientSession {
    /// Sends a prompt and gives the id of its message as soon as the agent has inserted it, without
    /// waiting for the work. Dropping the future withdraws a prompt that the agent still holds.
    pub async fn submit(&self, content: impl Into<ContentBlock>) -> Result<MessageId> {
        Ok(self.peer().prompt(PromptRequest::new(self.id(), [content.into()])).await?.message_id)
    }

    /// Waits until no turn of ours is open and the agent reports no work, whoever started it.
    pub async fn idle(&self) -> Result<()> {
        let mut updates = self.updates();
        while self.peer().look(|connection| connection.is_busy(self.id())) {
            if updates.next().await.transpose()?.is_none() {
                return self.check_connection();
            }
        }
        Ok(())
    }

    /// Resumes this stored session, whose history is replayed as updates. Await the builder.
    pub fn load(&self, cwd: impl AsRef<Path>) -> SessionBuilder<ResumeSessionRequest> {
        self.resume(cwd).replay()
    }

    /// Asks to stop one tool call that offers it. Its final status confirms that later.
    pub async fn cancel_tool_call(&self, id: impl Into<ToolCallId>) -> Result<()> {
        self.peer().cancel_tool_call(CancelToolCallRequest::new(self.id(), id)).await.map(drop)
    }

    /// Asks to stop one terminal that offers it. Its exit status confirms that later.
    pub async fn cancel_terminal(&self, id: impl Into<TerminalId>) -> Result<()> {
        self.peer().cancel_terminal(CancelTerminalRequest::new(self.id(), id)).await.map(drop)
    }
}

impl SessionBuilder<ResumeSessionRequest> {
    /// Asks for the session's whole history, as updates ahead of the response.
    pub fn replay(self) -> Self {
        self.with(|request| request.replay_from = Some(ReplayFromStart::new().into()))
    }
}
