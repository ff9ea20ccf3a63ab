//! What only version 2 lets either side switch on, and how each is advertised.

use super::Client;
use crate::handlers::{Builder, capabilities, flags};
use crate::v2::schema::*;
use crate::v2::{AgentRole, ClientRole};

impl<H, L> Builder<AgentRole, H, L> {
    pub(super) fn offers(&mut self) -> &mut AgentCapabilities {
        &mut self.handshake.capabilities
    }

    pub(super) fn auth(&mut self) -> &mut AgentAuthCapabilities {
        self.offers().auth.get_or_insert_default()
    }

    pub(super) fn sessions(&mut self) -> &mut SessionCapabilities {
        self.offers().session.get_or_insert_default()
    }
}

impl<H, L> Builder<ClientRole, H, L> {
    pub(super) fn offers(&mut self) -> &mut ClientCapabilities {
        &mut self.handshake.capabilities
    }
}

capabilities! { AgentRole:
    /// An agent that the user can sign in to and out of. Until then, fail `new_session` or `accept`
    /// with [`RpcError::auth_required`](crate::RpcError::auth_required).
    trait Authenticate for LoginAuthRequest {
        /// Signs in with one of the methods that were advertised. Fail with `auth_required`.
        request login(LoginAuthRequest, peer) -> LoginAuthResponse;
        /// Signs out. Live sessions may go on.
        request logout(LogoutAuthRequest, peer) -> LogoutAuthResponse;
    }
    switch authenticate(methods: impl IntoIterator<Item = AuthMethodAgent>)
        |it| it.handshake.auth_methods.extend(methods.into_iter().map(AuthMethod::from));

    /// An agent that can stop one tool call. Each call offers that in its `capabilities`.
    trait CancelToolCall for CancelToolCallRequest {
        /// Accepts the cancellation of a call that offers it now. Report its final status later.
        request cancel_tool_call(CancelToolCallRequest, session) -> CancelToolCallResponse;
    }
    switch cancel_tool_call() |it| {};

    /// An agent that can stop one terminal. Each terminal offers that in its `capabilities`.
    trait CancelTerminal for CancelTerminalRequest {
        /// Accepts the cancellation of a terminal that offers it now. Report its exit later.
        request cancel_terminal(CancelTerminalRequest, session) -> CancelTerminalResponse;
    }
    switch cancel_terminal() |it| {};
}

flags! { AgentRole:
    /// Takes images in prompts.
    images |it| it.sessions().prompt.get_or_insert_default().image = Some(Default::default());
    /// Takes audio in prompts.
    audio |it| it.sessions().prompt.get_or_insert_default().audio = Some(Default::default());
    /// Takes embedded resources in prompts.
    embedded_context |it| it.sessions().prompt.get_or_insert_default().embedded_context = Some(Default::default());
    /// Starts MCP servers as programs.
    mcp_stdio |it| it.sessions().mcp.get_or_insert_default().stdio = Some(Default::default());
    /// Connects to MCP servers over HTTP.
    mcp_http |it| it.sessions().mcp.get_or_insert_default().http = Some(Default::default());
}

flags! { ClientRole:
    /// Can run the agent again in a terminal for the user to sign in.
    terminal_auth |it| it.offers().auth.get_or_insert_default().terminal = Some(Default::default());
}

/// Starts building a client that calls itself `info`. It is used like
/// [version 1's](crate::v1::client).
pub fn client<H: Client>(info: Implementation, handler: H) -> Builder<ClientRole, H> {
    Builder::new(handler, InitializeRequest::new(ProtocolVersion::V2, info))
}
