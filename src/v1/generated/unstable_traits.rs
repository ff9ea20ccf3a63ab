// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

/// An agent that can start a session from a copy of another.
///
/// Switch it on with the builder's `fork_session`.
#[expect(async_fn_in_trait, reason = "whether a future is `Send` is left to each handler")]
#[allow(unused_variables, reason = "the names are documentation")]
pub trait ForkSession {
    /// Copies `session`, which need not be active, and answers with the new id. Updates sent for
    /// that id from here go out right after the response. A cursor of a session that was not made
    /// on this connection is yours to check.
    async fn fork_session(&self, request: ForkSessionRequest, session: AgentSession) -> Result<ForkSessionResponse, RpcError>;
}

/// An agent that can hide stored sessions from its list. It has to list sessions too, honouring the
/// request's `archived` and setting that of each entry.
///
/// Switch it on with the builder's `archive_session`.
#[expect(async_fn_in_trait, reason = "whether a future is `Send` is left to each handler")]
#[allow(unused_variables, reason = "the names are documentation")]
pub trait ArchiveSession {
    /// Frees the session as a close does, and hides it. Its turns have been cancelled. A repeat
    /// succeeds; a session that does not exist is -32002.
    async fn archive_session(&self, request: ArchiveSessionRequest, session: AgentSession) -> Result<ArchiveSessionResponse, RpcError>;

    /// Shows the session again, without making it active.
    async fn unarchive_session(&self, request: UnarchiveSessionRequest, session: AgentSession) -> Result<UnarchiveSessionResponse, RpcError>;
}

/// An agent that tells whether a session is open anywhere.
///
/// Switch it on with the builder's `session_status`.
#[expect(async_fn_in_trait, reason = "whether a future is `Send` is left to each handler")]
#[allow(unused_variables, reason = "the names are documentation")]
pub trait GetSessionStatus {
    /// Reports on a session, which need not be active, and changes nothing.
    async fn session_status(&self, request: SessionStatusRequest, session: AgentSession) -> Result<SessionStatusResponse, RpcError>;
}

/// An agent that previews a session's options. It also has to apply the `config_options` of each
/// request that opens a session, in order, skipping those that do not fit.
///
/// Switch it on with the builder's `session_options`.
#[expect(async_fn_in_trait, reason = "whether a future is `Send` is left to each handler")]
#[allow(unused_variables, reason = "the names are documentation")]
pub trait SessionOptions {
    /// Gives the options that the session would have, and changes nothing.
    async fn session_options(&self, request: SessionOptionsRequest, peer: ClientHandle) -> Result<SessionOptionsResponse, RpcError>;
}

/// An agent whose providers of models the client may configure.
///
/// Switch it on with the builder's `providers`.
#[expect(async_fn_in_trait, reason = "whether a future is `Send` is left to each handler")]
#[allow(unused_variables, reason = "the names are documentation")]
pub trait Providers {
    /// Gives every provider, without its secrets.
    async fn list_providers(&self, request: ListProvidersRequest, peer: ClientHandle) -> Result<ListProvidersResponse, RpcError>;

    /// Replaces a provider's whole configuration.
    async fn set_provider(&self, request: SetProviderRequest, peer: ClientHandle) -> Result<SetProviderResponse, RpcError>;

    /// Switches a provider off. Refuse one that is required.
    async fn disable_provider(&self, request: DisableProviderRequest, peer: ClientHandle) -> Result<DisableProviderResponse, RpcError>;
}

/// An agent that tells what is left of the user's allowances. It may also push that, with the
/// handle's `quota_status_update`.
///
/// Switch it on with the builder's `quota_status`.
#[expect(async_fn_in_trait, reason = "whether a future is `Send` is left to each handler")]
#[allow(unused_variables, reason = "the names are documentation")]
pub trait QuotaStatus {
    /// Gives every pool.
    async fn quota_status(&self, request: QuotaStatusRequest, peer: ClientHandle) -> Result<QuotaStatusResponse, RpcError>;
}

/// A client that follows the user's allowances.
///
/// Switch it on with the builder's `quota_updates`.
#[expect(async_fn_in_trait, reason = "whether a future is `Send` is left to each handler")]
#[allow(unused_variables, reason = "the names are documentation")]
pub trait QuotaUpdates {
    /// The agent gives every pool, which replaces what it said before.
    async fn quota_status_update(&self, notification: QuotaStatusUpdateNotification, peer: AgentHandle) -> Result<(), RpcError> {
        Ok(())
    }
}

/// A client that serves MCP itself. It offers a server to a session as an [`McpServerAcp`], and
/// only requests for a server that is on offer reach this trait.
///
/// Switch it on with the builder's `mcp_servers`.
#[expect(async_fn_in_trait, reason = "whether a future is `Send` is left to each handler")]
#[allow(unused_variables, reason = "the names are documentation")]
pub trait McpServers {
    /// Serves one MCP request. The server's own error is a result; fail only if it could not be
    /// asked. Until then, the handle's `notify_mcp` can tell of progress.
    async fn message_mcp(&self, request: MessageMcpRequest, peer: AgentHandle) -> Result<MessageMcpResponse, RpcError>;
}

/// An agent that uses MCP servers of the client's own, with the handle's `message_mcp`.
///
/// Switch it on with the builder's `mcp_acp`.
#[expect(async_fn_in_trait, reason = "whether a future is `Send` is left to each handler")]
#[allow(unused_variables, reason = "the names are documentation")]
pub trait McpOverAcp {
    /// A server tells of an MCP request that is still open, as of its progress.
    async fn notify_mcp(&self, notification: MessageMcpNotification, peer: ClientHandle) -> Result<(), RpcError> {
        Ok(())
    }
}

/// An agent that can stand between a conductor and a successor, which it reaches with the handle's
/// `call_successor` and `notify_successor`. A `proxy/initialize` is passed on to the successor for
/// you, and then answered as `initialize` would be, or with the successor's error.
///
/// Switch it on with the builder's `proxy`.
#[expect(async_fn_in_trait, reason = "whether a future is `Send` is left to each handler")]
#[allow(unused_variables, reason = "the names are documentation")]
pub trait Proxy: Agent {
    /// Changes what the successor is initialized with, which starts as what we were. The version
    /// stays as it is.
    fn initialize_successor(&self, request: &mut InitializeRequest) {}

    /// Fits our answer to that of the successor.
    fn successor_initialized(&self, successor: InitializeResponse, response: &mut InitializeResponse) -> Result<(), RpcError> {
        Ok(())
    }

    /// Answers a request of the successor's.
    async fn proxy_successor(&self, request: ProxySuccessorRequest, peer: ClientHandle) -> Result<ProxySuccessorResponse, RpcError>;

    /// Handles a notification of the successor's.
    async fn notify_proxy_successor(&self, notification: ProxySuccessorNotification, peer: ClientHandle) -> Result<(), RpcError> {
        Ok(())
    }
}

/// The client of a proxy. Its connection opens with `proxy/initialize`, so it is not one to
/// negotiate a version with. Deliver what the successor says with the handle's `proxy_successor`
/// and `notify_proxy_successor`.
///
/// Switch it on with the builder's `conductor`.
#[expect(async_fn_in_trait, reason = "whether a future is `Send` is left to each handler")]
#[allow(unused_variables, reason = "the names are documentation")]
pub trait Conductor {
    /// Passes a request on to the proxy's successor, and its result or error back unchanged. The
    /// first is `initialize`; sends to the proxy wait until that has been answered.
    async fn call_successor(&self, request: ProxySuccessorRequest, peer: AgentHandle) -> Result<ProxySuccessorResponse, RpcError>;

    /// Passes a notification on to the proxy's successor.
    async fn notify_successor(&self, notification: ProxySuccessorNotification, peer: AgentHandle) -> Result<(), RpcError> {
        Ok(())
    }
}
