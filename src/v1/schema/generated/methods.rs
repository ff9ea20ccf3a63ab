// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

/// Hands every method of this version to the macro `$with`, in sections named for the sender.
#[rustfmt::skip]
macro_rules! methods { ($($with:ident)::+) => { $($with)::+! {
    client_requests {
        AuthStatus auth_status "auth/status" AuthStatusRequest -> AuthStatusResponse
            "Part of the protocol.";
        Authenticate authenticate "authenticate" AuthenticateRequest -> AuthenticateResponse
            "Part of the protocol.";
        Initialize initialize "initialize" InitializeRequest -> InitializeResponse
            "Part of the protocol.";
        Logout logout "logout" LogoutRequest -> LogoutResponse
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
        LoadSession load_session "session/load" LoadSessionRequest -> LoadSessionResponse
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
        SetSessionMode set_session_mode "session/set_mode" SetSessionModeRequest -> SetSessionModeResponse
            "Part of the protocol.";
        SetSessionTitle set_session_title "session/set_title" SetSessionTitleRequest -> SetSessionTitleResponse
            "Part of the protocol.";
        #[cfg(feature = "unstable")]
        SessionStatus session_status "session/status" SessionStatusRequest -> SessionStatusResponse
            "Part of the protocol.";
        #[cfg(feature = "unstable")]
        UnarchiveSession unarchive_session "session/unarchive" UnarchiveSessionRequest -> UnarchiveSessionResponse
            "Part of the protocol.";
    }
    client_notifications {
        #[cfg(feature = "unstable")]
        NotifyMcp notify_mcp "mcp/message" MessageMcpNotification
            "Part of the protocol.";
        #[cfg(feature = "unstable")]
        NotifyProxySuccessor notify_proxy_successor "proxy/successor" ProxySuccessorNotification
            "Part of the protocol.";
        Cancel cancel "session/cancel" CancelNotification
            "Part of the protocol.";
    }
    agent_requests {
        CreateElicitation create_elicitation "elicitation/create" CreateElicitationRequest -> CreateElicitationResponse
            "Part of the protocol.";
        ReadTextFile read_text_file "fs/read_text_file" ReadTextFileRequest -> ReadTextFileResponse
            "Part of the protocol.";
        WriteTextFile write_text_file "fs/write_text_file" WriteTextFileRequest -> WriteTextFileResponse
            "Part of the protocol.";
        #[cfg(feature = "unstable")]
        MessageMcp message_mcp "mcp/message" MessageMcpRequest -> MessageMcpResponse
            "Part of the protocol.";
        RequestPermission request_permission "session/request_permission" RequestPermissionRequest -> RequestPermissionResponse
            "Part of the protocol.";
        CreateTerminal create_terminal "terminal/create" CreateTerminalRequest -> CreateTerminalResponse
            "Part of the protocol.";
        KillTerminal kill_terminal "terminal/kill" KillTerminalRequest -> KillTerminalResponse
            "Part of the protocol.";
        TerminalOutput terminal_output "terminal/output" TerminalOutputRequest -> TerminalOutputResponse
            "Part of the protocol.";
        ReleaseTerminal release_terminal "terminal/release" ReleaseTerminalRequest -> ReleaseTerminalResponse
            "Part of the protocol.";
        WaitForTerminalExit wait_for_terminal_exit "terminal/wait_for_exit" WaitForTerminalExitRequest -> WaitForTerminalExitResponse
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
        Update update "session/update" SessionNotification
            "Part of the protocol.";
    }
} } }
pub(crate) use methods;
