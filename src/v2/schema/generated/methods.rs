// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

/// Hands every method of this version to the macro `$with`, in sections named for the sender.
#[rustfmt::skip]
macro_rules! methods { ($($with:ident)::+) => { $($with)::+! {
    client_requests {
        Login login "auth/login" LoginAuthRequest -> LoginAuthResponse
            "Signs in by one of the listed methods, other than a terminal one.";
        Logout logout "auth/logout" LogoutAuthRequest -> LogoutAuthResponse
            "Signs out. Open sessions may go on, end, or start to fail.";
        AuthStatus auth_status "auth/status" AuthStatusRequest -> AuthStatusResponse
            "Asks whether the user is signed in, and changes nothing.";
        Initialize initialize "initialize" InitializeRequest -> InitializeResponse
            "Opens the connection: agrees on a version and tells what each side can do.";
        #[cfg(feature = "unstable")]
        DisableProvider disable_provider "providers/disable" DisableProviderRequest -> DisableProviderResponse
            "Switches off a provider that is not required.";
        #[cfg(feature = "unstable")]
        ListProviders list_providers "providers/list" ListProvidersRequest -> ListProvidersResponse
            "Asks which providers of models the client can configure.";
        #[cfg(feature = "unstable")]
        SetProvider set_provider "providers/set" SetProviderRequest -> SetProviderResponse
            "Replaces the whole configuration of a provider.";
        #[cfg(feature = "unstable")]
        InitializeProxy initialize_proxy "proxy/initialize" InitializeProxyRequest -> InitializeProxyResponse
            "Stands in for `initialize` to a component that has a successor in a chain of proxies.";
        #[cfg(feature = "unstable")]
        ProxySuccessor proxy_successor "proxy/successor" ProxySuccessorRequest -> ProxySuccessorResponse
            "Carries a request to or from the next component in a chain of proxies.";
        #[cfg(feature = "unstable")]
        QuotaStatus quota_status "quota/status" QuotaStatusRequest -> QuotaStatusResponse
            "Asks how much of its allowances the user has left.";
        #[cfg(feature = "unstable")]
        ArchiveSession archive_session "session/archive" ArchiveSessionRequest -> ArchiveSessionResponse
            "Closes a session and hides it from the usual list.";
        CloseSession close_session "session/close" CloseSessionRequest -> CloseSessionResponse
            "Cancels a session's work and frees it. Its history stays.";
        DeleteSession delete_session "session/delete" DeleteSessionRequest -> DeleteSessionResponse
            "Removes a session from the list of saved ones.";
        #[cfg(feature = "unstable")]
        ForkSession fork_session "session/fork" ForkSessionRequest -> ForkSessionResponse
            "Starts a session from a copy of another's history.";
        ListSessions list_sessions "session/list" ListSessionsRequest -> ListSessionsResponse
            "Asks for one page of the saved sessions.";
        NewSession new_session "session/new" NewSessionRequest -> NewSessionResponse
            "Starts a conversation.";
        #[cfg(feature = "unstable")]
        SessionOptions session_options "session/options" SessionOptionsRequest -> SessionOptionsResponse
            "Asks what settings a session would have, without making or opening one.";
        Prompt prompt "session/prompt" PromptRequest -> PromptResponse
            "Sends the user's message. The response only says that it was taken; state updates report the work.";
        ResumeSession resume_session "session/resume" ResumeSessionRequest -> ResumeSessionResponse
            "Opens a saved session, and sends its history if asked to.";
        SetSessionConfigOption set_session_config_option "session/set_config_option" SetSessionConfigOptionRequest -> SetSessionConfigOptionResponse
            "Changes one option of a session, even during a turn.";
        SetSessionTitle set_session_title "session/set_title" SetSessionTitleRequest -> SetSessionTitleResponse
            "Renames a session, open or not.";
        #[cfg(feature = "unstable")]
        SessionStatus session_status "session/status" SessionStatusRequest -> SessionStatusResponse
            "Asks whether a session is open anywhere, and changes nothing.";
        #[cfg(feature = "unstable")]
        UnarchiveSession unarchive_session "session/unarchive" UnarchiveSessionRequest -> UnarchiveSessionResponse
            "Puts an archived session back in the usual list, without opening it.";
        CancelTerminal cancel_terminal "terminal/cancel" CancelTerminalRequest -> CancelTerminalResponse
            "Asks to stop a terminal's command, and leaves other work running.";
        CancelToolCall cancel_tool_call "tool_call/cancel" CancelToolCallRequest -> CancelToolCallResponse
            "Asks to stop one tool call, and leaves other work running.";
    }
    client_notifications {
        #[cfg(feature = "unstable")]
        NotifyMcp notify_mcp "mcp/message" MessageMcpNotification
            "Carries an MCP notification about a request that is still open.";
        #[cfg(feature = "unstable")]
        NotifyProxySuccessor notify_proxy_successor "proxy/successor" ProxySuccessorNotification
            "Carries a notification to or from the next component in a chain of proxies.";
        Cancel cancel "session/cancel" CancelSessionNotification
            "Stops a session's foreground work. An idle state update confirms it.";
    }
    agent_requests {
        CreateElicitation create_elicitation "elicitation/create" CreateElicitationRequest -> CreateElicitationResponse
            "Asks the user to fill in a form or to visit a URL.";
        #[cfg(feature = "unstable")]
        MessageMcp message_mcp "mcp/message" MessageMcpRequest -> MessageMcpResponse
            "Carries an MCP request to a server of the client's.";
        #[cfg(feature = "unstable")]
        CallSuccessor call_successor "proxy/successor" ProxySuccessorRequest -> ProxySuccessorResponse
            "Carries a request to or from the next component in a chain of proxies.";
        RequestPermission request_permission "session/request_permission" RequestPermissionRequest -> RequestPermissionResponse
            "Asks the user whether something may go ahead.";
    }
    agent_notifications {
        AuthStatusUpdate auth_status_update "auth/status_update" AuthStatusUpdateNotification
            "Tells that the sign-in status changed, and replaces it whole.";
        CompleteElicitation complete_elicitation "elicitation/complete" CompleteElicitationNotification
            "Tells that the user finished at a URL. Agents need not send it.";
        #[cfg(feature = "unstable")]
        NotifySuccessor notify_successor "proxy/successor" ProxySuccessorNotification
            "Carries a notification to or from the next component in a chain of proxies.";
        #[cfg(feature = "unstable")]
        QuotaStatusUpdate quota_status_update "quota/status_update" QuotaStatusUpdateNotification
            "Tells that the user's allowances changed.";
        Update update "session/update" UpdateSessionNotification
            "Reports something that happened in a session.";
    }
} } }
pub(crate) use methods;

crate::schema::messages! {
    "auth/login" LoginAuthRequest -> LoginAuthResponse;
    "auth/logout" LogoutAuthRequest -> LogoutAuthResponse;
    "elicitation/create" CreateElicitationRequest -> CreateElicitationResponse;
    "initialize" InitializeRequest -> InitializeResponse;
    #[cfg(feature = "unstable")] "proxy/initialize" InitializeProxyRequest -> InitializeProxyResponse;
    "session/cancel" CancelSessionNotification;
    #[cfg(feature = "unstable")] "session/fork" ForkSessionRequest -> ForkSessionResponse;
    "session/list" ListSessionsRequest -> ListSessionsResponse;
    "session/new" NewSessionRequest -> NewSessionResponse;
    #[cfg(feature = "unstable")] "session/options" SessionOptionsRequest -> SessionOptionsResponse;
    "session/prompt" PromptRequest -> PromptResponse;
    "session/request_permission" RequestPermissionRequest -> RequestPermissionResponse;
    "session/resume" ResumeSessionRequest -> ResumeSessionResponse;
    "session/set_config_option" SetSessionConfigOptionRequest -> SetSessionConfigOptionResponse;
    #[cfg(feature = "unstable")] "session/status" SessionStatusRequest -> SessionStatusResponse;
    "session/update" UpdateSessionNotification;
    "terminal/cancel" CancelTerminalRequest -> CancelTerminalResponse;
    "tool_call/cancel" CancelToolCallRequest -> CancelToolCallResponse;
}
