//! What an agent may handle besides the baseline, and how each is advertised.

use crate::handlers::{Builder, capabilities, flags};
use crate::v1::AgentRole;
use crate::v1::schema::*;

impl<H, L> Builder<AgentRole, H, L> {
    pub(super) fn offers(&mut self) -> &mut AgentCapabilities {
        &mut self.handshake.agent_capabilities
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

    /// An agent that tells whether the user is signed in. It may also push that, with the handle's
    /// `auth_status_update`.
    trait AuthStatus for AuthStatusRequest {
        /// Reports the status, changing nothing.
        request auth_status(AuthStatusRequest, peer) -> AuthStatusResponse;
    }
    switch auth_status() |it| it.offers().auth.status = Some(Default::default());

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

    /// An agent that deletes stored sessions.
    trait DeleteSession for DeleteSessionRequest {
        /// Takes the session, which need not be active, off the list.
        request delete_session(DeleteSessionRequest, session) -> DeleteSessionResponse;
    }
    switch delete_session() |it| it.sessions().delete = Some(Default::default());

    /// An agent that lets the user name a session.
    trait SetSessionTitle for SetSessionTitleRequest {
        /// Stores the title of a session, which need not be active, and answers with it as stored.
        request set_session_title(SetSessionTitleRequest, session) -> SetSessionTitleResponse;
    }
    switch set_session_title() |it| it.sessions().title = Some(Default::default());

    /// An agent whose sessions have modes. A session offers them in the response that opens it.
    trait SetSessionMode for SetSessionModeRequest {
        /// Switches the mode, perhaps in the middle of a turn.
        request set_session_mode(SetSessionModeRequest, session) -> SetSessionModeResponse;
    }
    switch set_session_mode() |it| {};

    /// An agent whose sessions have config options. A session offers them in the response that
    /// opens it, or in an update.
    trait SetSessionConfigOption for SetSessionConfigOptionRequest {
        /// Sets one option, perhaps in the middle of a turn, and answers with all of them.
        request set_session_config_option(SetSessionConfigOptionRequest, session) -> SetSessionConfigOptionResponse;
    }
    switch set_session_config_option() |it| {};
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
    /// Works in directories besides a session's own.
    additional_directories |it| it.sessions().additional_directories = Some(Default::default());
    /// Takes a system prompt to add to its own.
    system_prompts |it| it.sessions().system_prompt.get_or_insert_default();
    /// Takes a system prompt to add to its own, or to use in its place.
    system_prompt_override |it| {
        let prompts = it.sessions().system_prompt.get_or_insert_default();
        prompts.mode.get_or_insert_default().r#override = Some(Default::default());
    };
}
