// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

methods! {
    client_requests {
        Login "auth/login" LoginAuthRequest -> LoginAuthResponse;
        Logout "auth/logout" LogoutAuthRequest -> LogoutAuthResponse;
        AuthStatus "auth/status" AuthStatusRequest -> AuthStatusResponse;
        Initialize "initialize" InitializeRequest -> InitializeResponse;
        #[cfg(feature = "unstable")]
        DisableProvider "providers/disable" DisableProviderRequest -> DisableProviderResponse;
        #[cfg(feature = "unstable")]
        ListProviders "providers/list" ListProvidersRequest -> ListProvidersResponse;
        #[cfg(feature = "unstable")]
        SetProvider "providers/set" SetProviderRequest -> SetProviderResponse;
        #[cfg(feature = "unstable")]
        InitializeProxy "proxy/initialize" InitializeProxyRequest -> InitializeProxyResponse;
        #[cfg(feature = "unstable")]
        ProxySuccessor "proxy/successor" ProxySuccessorRequest -> ProxySuccessorResponse;
        #[cfg(feature = "unstable")]
        QuotaStatus "quota/status" QuotaStatusRequest -> QuotaStatusResponse;
        #[cfg(feature = "unstable")]
        ArchiveSession "session/archive" ArchiveSessionRequest -> ArchiveSessionResponse;
        CloseSession "session/close" CloseSessionRequest -> CloseSessionResponse;
        DeleteSession "session/delete" DeleteSessionRequest -> DeleteSessionResponse;
        #[cfg(feature = "unstable")]
        ForkSession "session/fork" ForkSessionRequest -> ForkSessionResponse;
        ListSessions "session/list" ListSessionsRequest -> ListSessionsResponse;
        NewSession "session/new" NewSessionRequest -> NewSessionResponse;
        #[cfg(feature = "unstable")]
        SessionOptions "session/options" SessionOptionsRequest -> SessionOptionsResponse;
        Prompt "session/prompt" PromptRequest -> PromptResponse;
        ResumeSession "session/resume" ResumeSessionRequest -> ResumeSessionResponse;
        SetSessionConfigOption "session/set_config_option" SetSessionConfigOptionRequest -> SetSessionConfigOptionResponse;
        SetSessionTitle "session/set_title" SetSessionTitleRequest -> SetSessionTitleResponse;
        #[cfg(feature = "unstable")]
        SessionStatus "session/status" SessionStatusRequest -> SessionStatusResponse;
        #[cfg(feature = "unstable")]
        UnarchiveSession "session/unarchive" UnarchiveSessionRequest -> UnarchiveSessionResponse;
        CancelTerminal "terminal/cancel" CancelTerminalRequest -> CancelTerminalResponse;
        CancelToolCall "tool_call/cancel" CancelToolCallRequest -> CancelToolCallResponse;
    }
    client_notifications {
        #[cfg(feature = "unstable")]
        NotifyMcp "mcp/message" MessageMcpNotification;
        #[cfg(feature = "unstable")]
        NotifyProxySuccessor "proxy/successor" ProxySuccessorNotification;
        Cancel "session/cancel" CancelSessionNotification;
    }
    agent_requests {
        CreateElicitation "elicitation/create" CreateElicitationRequest -> CreateElicitationResponse;
        #[cfg(feature = "unstable")]
        MessageMcp "mcp/message" MessageMcpRequest -> MessageMcpResponse;
        #[cfg(feature = "unstable")]
        CallSuccessor "proxy/successor" ProxySuccessorRequest -> ProxySuccessorResponse;
        RequestPermission "session/request_permission" RequestPermissionRequest -> RequestPermissionResponse;
    }
    agent_notifications {
        AuthStatusUpdate "auth/status_update" AuthStatusUpdateNotification;
        CompleteElicitation "elicitation/complete" CompleteElicitationNotification;
        #[cfg(feature = "unstable")]
        NotifySuccessor "proxy/successor" ProxySuccessorNotification;
        #[cfg(feature = "unstable")]
        QuotaStatusUpdate "quota/status_update" QuotaStatusUpdateNotification;
        Update "session/update" UpdateSessionNotification;
    }
}
