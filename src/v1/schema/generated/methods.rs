// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

/// Hands every method of this version to the macro `$with`, in sections named for the sender.
#[rustfmt::skip]
macro_rules! methods { ($($with:ident)::+) => { $($with)::+! {
    client_requests {
        AuthStatus auth_status "auth/status" AuthStatusRequest -> AuthStatusResponse
            "Asks whether the user is signed in, and changes nothing.";
        Authenticate authenticate "authenticate" AuthenticateRequest -> AuthenticateResponse
            "Signs in by one of the listed methods, other than a terminal one.";
        Initialize initialize "initialize" InitializeRequest -> InitializeResponse
            "Opens the connection: agrees on a version and tells what each side can do.";
        Logout logout "logout" LogoutRequest -> LogoutResponse
            "Signs out. Open sessions may go on, end, or start to fail.";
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
        LoadSession load_session "session/load" LoadSessionRequest -> LoadSessionResponse
            "Opens a saved session. Its history arrives as updates, before the response.";
        NewSession new_session "session/new" NewSessionRequest -> NewSessionResponse
            "Starts a conversation.";
        #[cfg(feature = "unstable")]
        SessionOptions session_options "session/options" SessionOptionsRequest -> SessionOptionsResponse
            "Asks what settings a session would have, without making or opening one.";
        Prompt prompt "session/prompt" PromptRequest -> PromptResponse
            "Sends the user's message and runs a turn. The response comes when the turn ends.";
        ResumeSession resume_session "session/resume" ResumeSessionRequest -> ResumeSessionResponse
            "Opens a saved session without sending its history.";
        SetSessionConfigOption set_session_config_option "session/set_config_option" SetSessionConfigOptionRequest -> SetSessionConfigOptionResponse
            "Changes one option of a session, even during a turn.";
        SetSessionMode set_session_mode "session/set_mode" SetSessionModeRequest -> SetSessionModeResponse
            "Switches a session to one of its modes, even during a turn.";
        SetSessionTitle set_session_title "session/set_title" SetSessionTitleRequest -> SetSessionTitleResponse
            "Renames a session, open or not.";
        #[cfg(feature = "unstable")]
        SessionStatus session_status "session/status" SessionStatusRequest -> SessionStatusResponse
            "Asks whether a session is open anywhere, and changes nothing.";
        #[cfg(feature = "unstable")]
        UnarchiveSession unarchive_session "session/unarchive" UnarchiveSessionRequest -> UnarchiveSessionResponse
            "Puts an archived session back in the usual list, without opening it.";
    }
    client_notifications {
        #[cfg(feature = "unstable")]
        NotifyMcp notify_mcp "mcp/message" MessageMcpNotification
            "Carries an MCP notification about a request that is still open.";
        #[cfg(feature = "unstable")]
        NotifyProxySuccessor notify_proxy_successor "proxy/successor" ProxySuccessorNotification
            "Carries a notification to or from the next component in a chain of proxies.";
        Cancel cancel "session/cancel" CancelNotification
            "Stops a session's turn. The turn is open until its response says `cancelled`.";
    }
    agent_requests {
        CreateElicitation create_elicitation "elicitation/create" CreateElicitationRequest -> CreateElicitationResponse
            "Asks the user to fill in a form or to visit a URL.";
        ReadTextFile read_text_file "fs/read_text_file" ReadTextFileRequest -> ReadTextFileResponse
            "Reads a text file as the user sees it, unsaved edits included.";
        WriteTextFile write_text_file "fs/write_text_file" WriteTextFileRequest -> WriteTextFileResponse
            "Replaces the text of a file, and creates the file if need be.";
        #[cfg(feature = "unstable")]
        MessageMcp message_mcp "mcp/message" MessageMcpRequest -> MessageMcpResponse
            "Carries an MCP request to a server of the client's.";
        #[cfg(feature = "unstable")]
        CallSuccessor call_successor "proxy/successor" ProxySuccessorRequest -> ProxySuccessorResponse
            "Carries a request to or from the next component in a chain of proxies.";
        RequestPermission request_permission "session/request_permission" RequestPermissionRequest -> RequestPermissionResponse
            "Asks the user whether a tool call may go ahead.";
        CreateTerminal create_terminal "terminal/create" CreateTerminalRequest -> CreateTerminalResponse
            "Starts a command and returns at once. Every terminal has to be released.";
        KillTerminal kill_terminal "terminal/kill" KillTerminalRequest -> KillTerminalResponse
            "Ends a terminal's command. Its output can still be read.";
        TerminalOutput terminal_output "terminal/output" TerminalOutputRequest -> TerminalOutputResponse
            "Asks for a terminal's output so far, without waiting.";
        ReleaseTerminal release_terminal "terminal/release" ReleaseTerminalRequest -> ReleaseTerminalResponse
            "Ends a terminal's command if it still runs, and frees the terminal.";
        WaitForTerminalExit wait_for_terminal_exit "terminal/wait_for_exit" WaitForTerminalExitRequest -> WaitForTerminalExitResponse
            "Waits until a terminal's command ends.";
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
        Update update "session/update" SessionNotification
            "Reports something that happened in a session, during a turn or outside one.";
    }
} } }
pub(crate) use methods;

crate::schema::messages! {
    "auth/status" AuthStatusRequest -> AuthStatusResponse;
    "auth/status_update" AuthStatusUpdateNotification;
    "authenticate" AuthenticateRequest -> AuthenticateResponse;
    "elicitation/complete" CompleteElicitationNotification;
    "elicitation/create" CreateElicitationRequest -> CreateElicitationResponse;
    "fs/read_text_file" ReadTextFileRequest -> ReadTextFileResponse;
    "fs/write_text_file" WriteTextFileRequest -> WriteTextFileResponse;
    "initialize" InitializeRequest -> InitializeResponse;
    "logout" LogoutRequest -> LogoutResponse;
    #[cfg(feature = "unstable")] "mcp/message" MessageMcpNotification;
    #[cfg(feature = "unstable")] "mcp/message" MessageMcpRequest -> MessageMcpResponse;
    #[cfg(feature = "unstable")] "providers/disable" DisableProviderRequest -> DisableProviderResponse;
    #[cfg(feature = "unstable")] "providers/list" ListProvidersRequest -> ListProvidersResponse;
    #[cfg(feature = "unstable")] "providers/set" SetProviderRequest -> SetProviderResponse;
    #[cfg(feature = "unstable")] "proxy/initialize" InitializeProxyRequest -> InitializeProxyResponse;
    #[cfg(feature = "unstable")] "proxy/successor" ProxySuccessorNotification;
    #[cfg(feature = "unstable")] "proxy/successor" ProxySuccessorRequest -> ProxySuccessorResponse;
    #[cfg(feature = "unstable")] "quota/status" QuotaStatusRequest -> QuotaStatusResponse;
    #[cfg(feature = "unstable")] "quota/status_update" QuotaStatusUpdateNotification;
    #[cfg(feature = "unstable")] "session/archive" ArchiveSessionRequest -> ArchiveSessionResponse;
    "session/cancel" CancelNotification;
    "session/close" CloseSessionRequest -> CloseSessionResponse;
    "session/delete" DeleteSessionRequest -> DeleteSessionResponse;
    #[cfg(feature = "unstable")] "session/fork" ForkSessionRequest -> ForkSessionResponse;
    "session/list" ListSessionsRequest -> ListSessionsResponse;
    "session/load" LoadSessionRequest -> LoadSessionResponse;
    "session/new" NewSessionRequest -> NewSessionResponse;
    #[cfg(feature = "unstable")] "session/options" SessionOptionsRequest -> SessionOptionsResponse;
    "session/prompt" PromptRequest -> PromptResponse;
    "session/request_permission" RequestPermissionRequest -> RequestPermissionResponse;
    "session/resume" ResumeSessionRequest -> ResumeSessionResponse;
    "session/set_config_option" SetSessionConfigOptionRequest -> SetSessionConfigOptionResponse;
    "session/set_mode" SetSessionModeRequest -> SetSessionModeResponse;
    "session/set_title" SetSessionTitleRequest -> SetSessionTitleResponse;
    #[cfg(feature = "unstable")] "session/status" SessionStatusRequest -> SessionStatusResponse;
    #[cfg(feature = "unstable")] "session/unarchive" UnarchiveSessionRequest -> UnarchiveSessionResponse;
    "session/update" SessionNotification;
    "terminal/create" CreateTerminalRequest -> CreateTerminalResponse;
    "terminal/kill" KillTerminalRequest -> KillTerminalResponse;
    "terminal/output" TerminalOutputRequest -> TerminalOutputResponse;
    "terminal/release" ReleaseTerminalRequest -> ReleaseTerminalResponse;
    "terminal/wait_for_exit" WaitForTerminalExitRequest -> WaitForTerminalExitResponse;
}
