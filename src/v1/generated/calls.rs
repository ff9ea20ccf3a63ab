// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

/// Every method that the client can send.
impl Peer<ClientRole> {
    /// Calls `auth/status`. Asks whether the user is signed in, and changes nothing.
    pub async fn auth_status(&self, params: AuthStatusRequest) -> Result<AuthStatusResponse> {
        self.call(&params).await
    }

    /// Calls `authenticate`. Signs in by one of the listed methods, other than a terminal one.
    pub async fn authenticate(&self, params: AuthenticateRequest) -> Result<AuthenticateResponse> {
        self.call(&params).await
    }

    /// Calls `initialize`. Opens the connection: agrees on a version and tells what each side can
    /// do.
    pub async fn initialize(&self, params: InitializeRequest) -> Result<InitializeResponse> {
        self.call(&params).await
    }

    /// Calls `logout`. Signs out. Open sessions may go on, end, or start to fail.
    pub async fn logout(&self, params: LogoutRequest) -> Result<LogoutResponse> {
        self.call(&params).await
    }

    /// Calls `providers/disable`. Switches off a provider that is not required.
    #[cfg(feature = "unstable")]
    pub async fn disable_provider(&self, params: DisableProviderRequest) -> Result<DisableProviderResponse> {
        self.call(&params).await
    }

    /// Calls `providers/list`. Asks which providers of models the client can configure.
    #[cfg(feature = "unstable")]
    pub async fn list_providers(&self, params: ListProvidersRequest) -> Result<ListProvidersResponse> {
        self.call(&params).await
    }

    /// Calls `providers/set`. Replaces the whole configuration of a provider.
    #[cfg(feature = "unstable")]
    pub async fn set_provider(&self, params: SetProviderRequest) -> Result<SetProviderResponse> {
        self.call(&params).await
    }

    /// Calls `proxy/initialize`. Stands in for `initialize` to a component that has a successor in
    /// a chain of proxies.
    #[cfg(feature = "unstable")]
    pub async fn initialize_proxy(&self, params: InitializeProxyRequest) -> Result<InitializeProxyResponse> {
        self.call(&params).await
    }

    /// Calls `proxy/successor`. Carries a request to or from the next component in a chain of
    /// proxies.
    #[cfg(feature = "unstable")]
    pub async fn proxy_successor(&self, params: ProxySuccessorRequest) -> Result<ProxySuccessorResponse> {
        self.call(&params).await
    }

    /// Calls `quota/status`. Asks how much of its allowances the user has left.
    #[cfg(feature = "unstable")]
    pub async fn quota_status(&self, params: QuotaStatusRequest) -> Result<QuotaStatusResponse> {
        self.call(&params).await
    }

    /// Calls `session/archive`. Closes a session and hides it from the usual list.
    #[cfg(feature = "unstable")]
    pub async fn archive_session(&self, params: ArchiveSessionRequest) -> Result<ArchiveSessionResponse> {
        self.call(&params).await
    }

    /// Calls `session/close`. Cancels a session's work and frees it. Its history stays.
    pub async fn close_session(&self, params: CloseSessionRequest) -> Result<CloseSessionResponse> {
        self.call(&params).await
    }

    /// Calls `session/delete`. Removes a session from the list of saved ones.
    pub async fn delete_session(&self, params: DeleteSessionRequest) -> Result<DeleteSessionResponse> {
        self.call(&params).await
    }

    /// Calls `session/fork`. Starts a session from a copy of another's history.
    #[cfg(feature = "unstable")]
    pub async fn fork_session(&self, params: ForkSessionRequest) -> Result<ForkSessionResponse> {
        self.call(&params).await
    }

    /// Calls `session/list`. Asks for one page of the saved sessions.
    pub async fn list_sessions(&self, params: ListSessionsRequest) -> Result<ListSessionsResponse> {
        self.call(&params).await
    }

    /// Calls `session/load`. Opens a saved session. Its history arrives as updates, before the
    /// response.
    pub async fn load_session(&self, params: LoadSessionRequest) -> Result<LoadSessionResponse> {
        self.call(&params).await
    }

    /// Calls `session/new`. Starts a conversation.
    pub async fn new_session(&self, params: NewSessionRequest) -> Result<NewSessionResponse> {
        self.call(&params).await
    }

    /// Calls `session/options`. Asks what settings a session would have, without making or opening
    /// one.
    #[cfg(feature = "unstable")]
    pub async fn session_options(&self, params: SessionOptionsRequest) -> Result<SessionOptionsResponse> {
        self.call(&params).await
    }

    /// Calls `session/prompt`. Sends the user's message and runs a turn. The response comes when
    /// the turn ends.
    pub async fn prompt(&self, params: PromptRequest) -> Result<PromptResponse> {
        self.call(&params).await
    }

    /// Calls `session/resume`. Opens a saved session without sending its history.
    pub async fn resume_session(&self, params: ResumeSessionRequest) -> Result<ResumeSessionResponse> {
        self.call(&params).await
    }

    /// Calls `session/set_config_option`. Changes one option of a session, even during a turn.
    pub async fn set_session_config_option(&self, params: SetSessionConfigOptionRequest) -> Result<SetSessionConfigOptionResponse> {
        self.call(&params).await
    }

    /// Calls `session/set_mode`. Switches a session to one of its modes, even during a turn.
    pub async fn set_session_mode(&self, params: SetSessionModeRequest) -> Result<SetSessionModeResponse> {
        self.call(&params).await
    }

    /// Calls `session/set_title`. Renames a session, open or not.
    pub async fn set_session_title(&self, params: SetSessionTitleRequest) -> Result<SetSessionTitleResponse> {
        self.call(&params).await
    }

    /// Calls `session/status`. Asks whether a session is open anywhere, and changes nothing.
    #[cfg(feature = "unstable")]
    pub async fn session_status(&self, params: SessionStatusRequest) -> Result<SessionStatusResponse> {
        self.call(&params).await
    }

    /// Calls `session/unarchive`. Puts an archived session back in the usual list, without opening
    /// it.
    #[cfg(feature = "unstable")]
    pub async fn unarchive_session(&self, params: UnarchiveSessionRequest) -> Result<UnarchiveSessionResponse> {
        self.call(&params).await
    }

    /// Sends `mcp/message`. Carries an MCP notification about a request that is still open.
    #[cfg(feature = "unstable")]
    pub async fn notify_mcp(&self, params: MessageMcpNotification) -> Result<()> {
        self.notify(&params).await
    }

    /// Sends `proxy/successor`. Carries a notification to or from the next component in a chain of
    /// proxies.
    #[cfg(feature = "unstable")]
    pub async fn notify_proxy_successor(&self, params: ProxySuccessorNotification) -> Result<()> {
        self.notify(&params).await
    }

    /// Sends `session/cancel`. Stops a session's turn. The turn is open until its response says
    /// `cancelled`.
    pub async fn cancel(&self, params: CancelNotification) -> Result<()> {
        self.notify(&params).await
    }
}

/// Every method that the agent can send.
impl Peer<AgentRole> {
    /// Calls `elicitation/create`. Asks the user to fill in a form or to visit a URL.
    pub async fn create_elicitation(&self, params: CreateElicitationRequest) -> Result<CreateElicitationResponse> {
        self.call(&params).await
    }

    /// Calls `fs/read_text_file`. Reads a text file as the user sees it, unsaved edits included.
    pub async fn read_text_file(&self, params: ReadTextFileRequest) -> Result<ReadTextFileResponse> {
        self.call(&params).await
    }

    /// Calls `fs/write_text_file`. Replaces the text of a file, and creates the file if need be.
    pub async fn write_text_file(&self, params: WriteTextFileRequest) -> Result<WriteTextFileResponse> {
        self.call(&params).await
    }

    /// Calls `mcp/message`. Carries an MCP request to a server of the client's.
    #[cfg(feature = "unstable")]
    pub async fn message_mcp(&self, params: MessageMcpRequest) -> Result<MessageMcpResponse> {
        self.call(&params).await
    }

    /// Calls `proxy/successor`. Carries a request to or from the next component in a chain of
    /// proxies.
    #[cfg(feature = "unstable")]
    pub async fn call_successor(&self, params: ProxySuccessorRequest) -> Result<ProxySuccessorResponse> {
        self.call(&params).await
    }

    /// Calls `session/request_permission`. Asks the user whether a tool call may go ahead.
    pub async fn request_permission(&self, params: RequestPermissionRequest) -> Result<RequestPermissionResponse> {
        self.call(&params).await
    }

    /// Calls `terminal/create`. Starts a command and returns at once. Every terminal has to be
    /// released.
    pub async fn create_terminal(&self, params: CreateTerminalRequest) -> Result<CreateTerminalResponse> {
        self.call(&params).await
    }

    /// Calls `terminal/kill`. Ends a terminal's command. Its output can still be read.
    pub async fn kill_terminal(&self, params: KillTerminalRequest) -> Result<KillTerminalResponse> {
        self.call(&params).await
    }

    /// Calls `terminal/output`. Asks for a terminal's output so far, without waiting.
    pub async fn terminal_output(&self, params: TerminalOutputRequest) -> Result<TerminalOutputResponse> {
        self.call(&params).await
    }

    /// Calls `terminal/release`. Ends a terminal's command if it still runs, and frees the
    /// terminal.
    pub async fn release_terminal(&self, params: ReleaseTerminalRequest) -> Result<ReleaseTerminalResponse> {
        self.call(&params).await
    }

    /// Calls `terminal/wait_for_exit`. Waits until a terminal's command ends.
    pub async fn wait_for_terminal_exit(&self, params: WaitForTerminalExitRequest) -> Result<WaitForTerminalExitResponse> {
        self.call(&params).await
    }

    /// Sends `auth/status_update`. Tells that the sign-in status changed, and replaces it whole.
    pub async fn auth_status_update(&self, params: AuthStatusUpdateNotification) -> Result<()> {
        self.notify(&params).await
    }

    /// Sends `elicitation/complete`. Tells that the user finished at a URL. Agents need not send
    /// it.
    pub async fn complete_elicitation(&self, params: CompleteElicitationNotification) -> Result<()> {
        self.notify(&params).await
    }

    /// Sends `proxy/successor`. Carries a notification to or from the next component in a chain of
    /// proxies.
    #[cfg(feature = "unstable")]
    pub async fn notify_successor(&self, params: ProxySuccessorNotification) -> Result<()> {
        self.notify(&params).await
    }

    /// Sends `quota/status_update`. Tells that the user's allowances changed.
    #[cfg(feature = "unstable")]
    pub async fn quota_status_update(&self, params: QuotaStatusUpdateNotification) -> Result<()> {
        self.notify(&params).await
    }

    /// Sends `session/update`. Reports something that happened in a session, during a turn or
    /// outside one.
    pub async fn update(&self, params: SessionNotification) -> Result<()> {
        self.notify(&params).await
    }
}
