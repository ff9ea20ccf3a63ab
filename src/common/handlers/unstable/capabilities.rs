//! The unstable capabilities that every version has. Each step switches the unstable schema on.

use super::schema::*;
use super::{AgentRole, ClientRole};
use crate::handlers::{Builder, capabilities};

impl<H, L> Builder<ClientRole, H, L> {
    /// Shows suggestions for the next prompt: of text and links, and of what `blocks` adds.
    pub fn prompt_suggestions(mut self, blocks: PromptSuggestionsCapabilities) -> Self {
        self.offers().session.get_or_insert_default().prompt_suggestions = Some(blocks);
        self.unstable()
    }
}

capabilities! { AgentRole:
    /// An agent that can start a session from a copy of another.
    trait ForkSession for ForkSessionRequest {
        /// Copies `session`, which need not be active, and answers with the new id. Updates sent
        /// for that id from here go out right after the response. A cursor of a session that was
        /// not made on this connection is yours to check.
        request fork_session(ForkSessionRequest, session) -> ForkSessionResponse;
    }
    switch fork_session() |it| it.switch_on().sessions().fork = Some(Default::default());

    /// An agent that can hide stored sessions from its list. It has to list sessions too, honouring
    /// the request's `archived` and setting that of each entry.
    trait ArchiveSession for ArchiveSessionRequest {
        /// Frees the session as a close does, and hides it. Its turns have been cancelled. A repeat
        /// succeeds; a session that does not exist is -32002.
        request archive_session(ArchiveSessionRequest, session) -> ArchiveSessionResponse;
        /// Shows the session again, without making it active.
        request unarchive_session(UnarchiveSessionRequest, session) -> UnarchiveSessionResponse;
    }
    switch archive_session() |it| it.switch_on().sessions().archive = Some(Default::default());

    /// An agent that tells whether a session is open anywhere.
    trait GetSessionStatus for SessionStatusRequest {
        /// Reports on a session, which need not be active, and changes nothing.
        request session_status(SessionStatusRequest, session) -> SessionStatusResponse;
    }
    switch session_status() |it| it.switch_on().sessions().status = Some(Default::default());

    /// An agent that previews a session's options. It also has to apply the `config_options` of
    /// each request that opens a session, in order, skipping those that do not fit.
    trait SessionOptions for SessionOptionsRequest {
        /// Gives the options that the session would have, and changes nothing.
        request session_options(SessionOptionsRequest, peer) -> SessionOptionsResponse;
    }
    switch session_options() |it| it.switch_on().sessions().options = Some(Default::default());

    /// An agent whose providers of models the client may configure.
    trait Providers for ListProvidersRequest {
        /// Gives every provider, without its secrets.
        request list_providers(ListProvidersRequest, peer) -> ListProvidersResponse;
        /// Replaces a provider's whole configuration.
        request set_provider(SetProviderRequest, peer) -> SetProviderResponse;
        /// Switches a provider off. Refuse one that is required.
        request disable_provider(DisableProviderRequest, peer) -> DisableProviderResponse;
    }
    switch providers() |it| it.switch_on().offers().providers = Some(Default::default());

    /// An agent that tells what is left of the user's allowances. It may also push that, with the
    /// handle's `quota_status_update`.
    trait QuotaStatus for QuotaStatusRequest {
        /// Gives every pool.
        request quota_status(QuotaStatusRequest, peer) -> QuotaStatusResponse;
    }
    switch quota_status() |it| it.switch_on().offers().quota = Some(Default::default());

    /// An agent that uses MCP servers of the client's own, with the handle's `message_mcp`.
    trait McpOverAcp for MessageMcpNotification {
        @
        /// A server tells of an MCP request that is still open, as of its progress.
        notification notify_mcp(MessageMcpNotification, peer);
    }
    switch mcp_acp() |it| it.switch_on().offer_mcp_over_acp();
}

capabilities! { ClientRole:
    /// A client that serves MCP itself. It offers a server to a session as an [`McpServerAcp`], and
    /// only requests for a server that is on offer reach this trait.
    trait McpServers for MessageMcpRequest {
        /// Serves one MCP request. The server's own error is a result; fail only if it could not
        /// be asked. Until then, the handle's `notify_mcp` can tell of progress.
        request message_mcp(MessageMcpRequest, peer) -> MessageMcpResponse;
    }
    switch mcp_servers() |it| it.switch_on();

    /// A client that follows the user's allowances.
    trait QuotaUpdates for QuotaStatusUpdateNotification {
        @
        /// The agent gives every pool, which replaces what it said before.
        notification quota_status_update(QuotaStatusUpdateNotification, peer);
    }
    switch quota_updates() |it| it.switch_on();

    /// The client of a proxy. Its connection opens with `proxy/initialize`, so it is not one to
    /// negotiate a version with. Deliver what the successor says with the handle's
    /// `proxy_successor` and `notify_proxy_successor`.
    trait Conductor for ProxySuccessorRequest {
        /// Passes a request on to the proxy's successor, and its result or error back unchanged.
        /// The first is `initialize`; sends to the proxy wait until that has been answered.
        request call_successor(ProxySuccessorRequest, peer) -> ProxySuccessorResponse;
        @
        /// Passes a notification on to the proxy's successor.
        notification notify_successor(ProxySuccessorNotification, peer);
    }
    switch conductor() |it| {
        it.switch_on().wrap_handshake = Some(|request| {
            (<InitializeProxyRequest as crate::Request>::METHOD, Box::new(InitializeProxyRequest(request)))
        });
    };
}
