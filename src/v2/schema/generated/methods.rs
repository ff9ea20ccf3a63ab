// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

/// Hands every method of this version to the macro `$with`, in sections named for the sender.
#[rustfmt::skip]
macro_rules! methods { ($($with:ident)::+) => { $($with)::+! {
    client_requests {
        Login login "auth/login" LoginAuthRequest -> LoginAuthResponse
            "Part of the protocol.";
        Logout logout "auth/logout" LogoutAuthRequest -> LogoutAuthResponse
            "Part of the protocol.";
        AuthStatus auth_status "auth/status" AuthStatusRequest -> AuthStatusResponse
            "Part of the protocol.";
        Initialize initialize "initialize" InitializeRequest -> InitializeResponse
            "Part of the protocol.";
        #[cfg(feature = "unstable")]
        DisableProvider disable_provider "providers/disable" DisableProviderRequest -> DisableProviderResponse
            "Part of the protocol.";
        #[cfg(feature = "unstable")]
        ListProviders list_providers "providers/list" ListProvidersRequest -> ListProvidersResponse
            "Part of the protocol.";
        #[cfg(feature = "unstable")]
        SetProvider set_provider "providers/set" SetProviderRequest -> SetProviderResponse
            "Part of the protocol.";
        #[cfg(feature = "unstable")]
        InitializeProxy initialize_proxy "proxy/initialize" InitializeProxyRequest -> InitializeProxyResponse
            "Part of the protocol.";
        #[cfg(feature = "unstable")]
        ProxySuccessor proxy_successor "proxy/successor" ProxySuccessorRequest -> ProxySuccessorResponse
            "Part of the protocol.";
        #[cfg(feature = "unstable")]
        QuotaStatus quota_status "quota/status" QuotaStatusRequest -> QuotaStatusResponse
            "Part of the protocol.";
        #[cfg(feature = "unstable")]
        ArchiveSession archive_session "session/archive" ArchiveSessionRequest -> ArchiveSessionResponse
            "Part of the protocol.";
        CloseSession close_session "session/close" CloseSessionRequest -> CloseSessionResponse
            "Part of the protocol.";
        DeleteSession delete_session "session/delete" DeleteSessionRequest -> DeleteSessionResponse
            "Part of the protocol.";
        #[cfg(feature = "unstable")]
        ForkSession fork_session "session/fork" ForkSessionRequest -> ForkSessionResponse
            "Part of the protocol.";
        ListSessions list_sessions "session/list" ListSessionsRequest -> ListSessionsResponse
            "Part of the protocol.";
        NewSession new_session "session/new" NewSessionRequest -> NewSessionResponse
            "Part of the protocol.";
        #[cfg(feature = "unstable")]
        SessionOptions session_options "session/options" SessionOptionsRequest -> SessionOptionsResponse
            "Part of the protocol.";
        Prompt prompt "session/prompt" PromptRequest -> PromptResponse
            "Part of the protocol.";
        ResumeSession resume_session "session/resume" ResumeSessionRequest -> ResumeSessionResponse
            "Part of the protocol.";
        SetSessionConfigOption set_session_config_option "session/set_config_option" SetSessionConfigOptionRequest -> SetSessionConfigOptionResponse
            "Part of the protocol.";
        SetSessionTitle set_session_title "session/set_title" SetSessionTitleRequest -> SetSessionTitleResponse
            "Part of the protocol.";
        #[cfg(feature = "unstable")]
        SessionStatus session_status "session/status" SessionStatusRequest -> SessionStatusResponse
            "Part of the protocol.";
        #[cfg(feature = "unstable")]
        UnarchiveSession unarchive_session "session/unarchive" UnarchiveSessionRequest -> UnarchiveSessionResponse
            "Part of the protocol.";
        CancelTerminal cancel_terminal "terminal/cancel" CancelTerminalRequest -> CancelTerminalResponse
            "Part of the protocol.";
        CancelToolCall cancel_tool_call "tool_call/cancel" CancelToolCallRequest -> CancelToolCallResponse
            "Part of the protocol.";
    }
    client_notifications {
        #[cfg(feature = "unstable")]
        NotifyMcp notify_mcp "mcp/message" MessageMcpNotification
            "Part of the protocol.";
        #[cfg(feature = "unstable")]
        NotifyProxySuccessor notify_proxy_successor "proxy/successor" ProxySuccessorNotification
            "Part of the protocol.";
        Cancel cancel "session/cancel" CancelSessionNotification
            "Part of the protocol.";
    }
    agent_requests {
        CreateElicitation create_elicitation "elicitation/create" CreateElicitationRequest -> CreateElicitationResponse
            "Part of the protocol.";
        #[cfg(feature = "unstable")]
        MessageMcp message_mcp "mcp/message" MessageMcpRequest -> MessageMcpResponse
            "Part of the protocol.";
        RequestPermission request_permission "session/request_permission" RequestPermissionRequest -> RequestPermissionResponse
            "Part of the protocol.";
    }
    agent_notifications {
        AuthStatusUpdate auth_status_update "auth/status_update" AuthStatusUpdateNotification
            "Part of the protocol.";
        CompleteElicitation complete_elicitation "elicitation/complete" CompleteElicitationNotification
            "Part of the protocol.";
        #[cfg(feature = "unstable")]
        QuotaStatusUpdate quota_status_update "quota/status_update" QuotaStatusUpdateNotification
            "Part of the protocol.";
        Update update "session/update" UpdateSessionNotification
            "Part of the protocol.";
    }
} } }
pub(crate) use methods;
