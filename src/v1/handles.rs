//! Starting an agent or a client, and what the handles can do in version 1 alone.

use std::path::Path;

use super::schema::*;
use super::{
    Agent, AgentRole, AgentSession, Client, ClientRole, ClientSession, SessionBuilder,
    TerminalHandle,
};
use crate::Result;
use crate::handlers::Builder;

/// Starts building an agent that calls itself `info`.
///
/// ```no_run
/// # use acp_sansio::{RpcError, transport::Transport, v1::{self, schema::*}};
/// struct Polite;
///
/// impl v1::Agent for Polite {
///     async fn prompt(&self, _: PromptRequest, session: v1::AgentSession) -> Result<PromptResponse, RpcError> {
///         session.say("Good day.").await?;
///         Ok(StopReason::EndTurn.into())
///     }
/// }
///
/// # async fn serve(transport: impl Transport) -> acp_sansio::Result<()> {
/// v1::agent(Implementation::new("polite", "1.0"), Polite).images().serve(transport).await
/// # }
/// ```
pub fn agent<H: Agent>(info: Implementation, handler: H) -> Builder<AgentRole, H> {
    Builder::new(handler, InitializeResponse::new(ProtocolVersion::V1).agent_info(info))
}

/// Starts building a client that calls itself `info`.
///
/// ```no_run
/// # use acp_sansio::{transport::Transport, v1::{self, schema::*}};
/// # async fn ask(transport: impl Transport) -> acp_sansio::Result<()> {
/// let client = v1::client(Implementation::new("asker", "1.0"), ());
/// let answer = client.run(transport, async |agent| {
///     agent.start_session("/home").await?.ask("What is in this folder?").await
/// });
/// println!("{}", answer.await?.text);
/// # Ok(()) }
/// ```
pub fn client<H: Client>(info: Implementation, handler: H) -> Builder<ClientRole, H> {
    Builder::new(handler, InitializeRequest::new(ProtocolVersion::V1).client_info(info))
}

/// What an agent can do with a session in version 1.
impl AgentSession {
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

/// What a client can do with a session in version 1.
impl ClientSession {
    /// Loads this stored session, whose history is replayed as updates. Await the builder.
    pub fn load(&self, cwd: impl AsRef<Path>) -> SessionBuilder<LoadSessionRequest> {
        SessionBuilder::new(self.peer(), cwd.as_ref(), |cwd| {
            LoadSessionRequest::new(cwd, self.id())
        })
    }

    /// Switches to one of the modes that the session lists.
    pub async fn set_mode(&self, mode: impl Into<SessionModeId>) -> Result<()> {
        self.peer().set_session_mode(SetSessionModeRequest::new(self.id(), mode)).await.map(drop)
    }
}
