//! What an agent can do through its handles in version 1 alone.

use super::{AgentSession, TerminalHandle};
use crate::Result;
use crate::v1::schema::*;

pub(super) fn ask_about(
    session: &SessionId,
    tool_call: ToolCallUpdate,
    options: impl IntoIterator<Item = PermissionOption>,
) -> RequestPermissionRequest {
    RequestPermissionRequest::new(session, tool_call, options)
}

impl AgentSession {
    /// As [`update`](Self::update), for one that you keep.
    #[inline]
    pub fn update_ref(&self, update: &SessionUpdate) -> impl Future<Output = Result<()>> {
        self.peer().stream(|connection| connection.update(self.id(), update))
    }

    /// Sends the next piece of the reply.
    pub async fn say(&self, content: impl Into<ContentBlock>) -> Result<()> {
        self.update_ref(&SessionUpdate::agent_message(content)).await
    }

    /// Sends the next piece of reasoning.
    pub async fn think(&self, content: impl Into<ContentBlock>) -> Result<()> {
        self.update_ref(&SessionUpdate::agent_thought(content)).await
    }

    /// Reads a whole file as the editor has it, unsaved changes included.
    pub async fn read_text_file(&self, path: impl Into<AbsolutePath>) -> Result<String> {
        Ok(self.peer().call(&ReadTextFileRequest::new(self.id(), path)).await?.content)
    }

    /// Writes a whole file through the editor.
    pub async fn write_text_file(
        &self,
        path: impl Into<AbsolutePath>,
        content: impl Into<String>,
    ) -> Result<()> {
        self.peer().call(&WriteTextFileRequest::new(self.id(), path, content)).await.map(drop)
    }

    /// Starts a program in a terminal of the client's. To set its directory, environment or output
    /// limit, use [`TerminalHandle::create`].
    pub async fn create_terminal(
        &self,
        command: impl Into<String>,
        args: impl IntoIterator<Item = impl Into<String>>,
    ) -> Result<TerminalHandle> {
        TerminalHandle::create(
            self.peer(),
            CreateTerminalRequest::new(self.id(), command).args(args),
        )
        .await
    }
}
