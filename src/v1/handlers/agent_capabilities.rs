//! What an agent may handle besides the baseline, and how each is advertised.

use crate::handlers::{Builder, capabilities, flags};
use crate::v1::AgentRole;
use crate::v1::schema::*;

impl<H, L> Builder<AgentRole, H, L> {
    pub(super) fn offers(&mut self) -> &mut AgentCapabilities {
        &mut self.handshake.agent_capabilities
    }

    pub(super) fn auth(&mut self) -> &mut AgentAuthCapabilities {
        &mut self.offers().auth
    }

    pub(super) fn sessions(&mut self) -> &mut SessionCapabilities {
        &mut self.offers().session_capabilities
    }
}

capabilities! { AgentRole:
    /// An agent that the user can sign in to. Until then, fail `new_session` or `prompt` with
    /// [`RpcError::auth_required`](crate::RpcError::auth_required).
    trait Authenticate for AuthenticateRequest {
        /// Signs in with one of the methods that were advertised.
        request authenticate(AuthenticateRequest, peer) -> AuthenticateResponse;
    }
    switch authenticate(methods: impl IntoIterator<Item = AuthMethodAgent>)
        |it| it.handshake.auth_methods.extend(methods.into_iter().map(AuthMethod::from));

    /// An agent that the user can sign out of.
    trait Logout for LogoutRequest {
        /// Signs out. Live sessions may go on.
        request logout(LogoutRequest, peer) -> LogoutResponse;
    }
    switch logout() |it| it.offers().auth.logout = Some(Default::default());

    /// An agent that can bring back a stored session with its history.
    trait LoadSession for LoadSessionRequest {
        /// Sends the whole history through `session`, and then answers.
        request load_session(LoadSessionRequest, session) -> LoadSessionResponse;
    }
    switch load_session() |it| it.offers().load_session = true;

    /// An agent that can bring back a stored session without its history.
    trait ResumeSession for ResumeSessionRequest {
        /// Makes the session ready for a prompt, replaying nothing.
        request resume_session(ResumeSessionRequest, session) -> ResumeSessionResponse;
    }
    switch resume_session() |it| it.sessions().resume = Some(Default::default());

    /// An agent that lists its stored sessions.
    trait ListSessions for ListSessionsRequest {
        /// Gives one page of the list.
        request list_sessions(ListSessionsRequest, peer) -> ListSessionsResponse;
    }
    switch list_sessions() |it| it.sessions().list = Some(Default::default());

    /// An agent that frees a session when the client is done with it.
    trait CloseSession for CloseSessionRequest {
        /// Frees the session, which may be unknown. Its turns have been cancelled, and any that is
        /// still running when this returns is answered for.
        request close_session(CloseSessionRequest, session) -> CloseSessionResponse;
    }
    switch close_session() |it| it.sessions().close = Some(Default::default());

    /// An agent whose sessions have modes. A session offers them in the response that opens it.
    trait SetSessionMode for SetSessionModeRequest {
        /// Switches the mode, perhaps in the middle of a turn.
        request set_session_mode(SetSessionModeRequest, session) -> SetSessionModeResponse;
    }
    switch set_session_mode() |it| {};
}

flags! { AgentRole:
    /// Takes images in prompts.
    images |it| it.offers().prompt_capabilities.image = true;
    /// Takes audio in prompts.
    audio |it| it.offers().prompt_capabilities.audio = true;
    /// Takes embedded resources in prompts.
    embedded_context |it| it.offers().prompt_capabilities.embedded_context = true;
    /// Connects to MCP servers over HTTP.
    mcp_http |it| it.offers().mcp_capabilities.http = true;
    /// Connects to MCP servers over SSE.
    mcp_sse |it| it.offers().mcp_capabilities.sse = true;
}
