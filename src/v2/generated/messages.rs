// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

impl Request for LoginAuthRequest {
    const METHOD: &'static str = "auth/login";
    type Response = LoginAuthResponse;

    #[inline]
    fn standard(&self) -> Option<Standard<'_>> {
        Some(Standard::new(self, &[2], None))
    }
}

impl CheckParams for LoginAuthRequest {
    fn check(&self, check: &mut Check<'_>) -> Effect {
        check.sign_in(&self.method_id)
    }
}

impl CheckResult for LoginAuthResponse {}

impl Request for LogoutAuthRequest {
    const METHOD: &'static str = "auth/logout";
    type Response = LogoutAuthResponse;

    #[inline]
    fn standard(&self) -> Option<Standard<'_>> {
        Some(Standard::new(self, &[2], None))
    }
}

impl CheckParams for LogoutAuthRequest {}

impl CheckResult for LogoutAuthResponse {}

impl Request for CreateElicitationRequest {
    const METHOD: &'static str = "elicitation/create";
    type Response = CreateElicitationResponse;

    #[inline]
    fn standard(&self) -> Option<Standard<'_>> {
        Some(Standard::new(self, &[2], None))
    }
}

impl Request for InitializeRequest {
    const METHOD: &'static str = "initialize";
    type Response = InitializeResponse;

    #[inline]
    fn standard(&self) -> Option<Standard<'_>> {
        Some(Standard::new(self, &[2], None))
    }
}

#[cfg(feature = "unstable")]
impl Request for InitializeProxyRequest {
    const METHOD: &'static str = "proxy/initialize";
    type Response = InitializeProxyResponse;

    #[inline]
    fn standard(&self) -> Option<Standard<'_>> {
        Some(Standard::new(self, &[2], None))
    }
}

impl Notification for CancelSessionNotification {
    const METHOD: &'static str = "session/cancel";

    #[inline]
    fn standard(&self) -> Option<Standard<'_>> {
        Some(Standard::new(self, &[2], Some(&self.session_id)))
    }
}

impl CheckParams for CancelSessionNotification {
    fn check(&self, check: &mut Check<'_>) -> Effect {
        check.cancel(&self.session_id)
    }
}

#[cfg(feature = "unstable")]
impl Request for ForkSessionRequest {
    const METHOD: &'static str = "session/fork";
    type Response = ForkSessionResponse;

    #[inline]
    fn standard(&self) -> Option<Standard<'_>> {
        Some(Standard::new(self, &[2], Some(&self.session_id)))
    }
}

#[cfg(feature = "unstable")]
impl CheckParams for ForkSessionRequest {
    fn check(&self, check: &mut Check<'_>) -> Effect {
        check.fork_session(self, &self.session_id, &self.cursor_id)
    }
}

#[cfg(feature = "unstable")]
impl Sealed for ForkSessionRequest {}

#[cfg(feature = "unstable")]
impl Opening for ForkSessionRequest {
    type Version = ThisVersion;
    type Makes = NewSession;

    fn directories(&self) -> (&AbsolutePath, &[AbsolutePath]) {
        (&self.cwd, &self.additional_directories)
    }

    fn servers(&self) -> &[McpServer] {
        &self.mcp_servers
    }

    fn system_prompt_kinds(&self) -> Option<(&SystemPromptMode, Vec<Kind<'_>>)> {
        self.system_prompt.as_ref().map(|it| (&it.mode, it.content.iter().map(ContentBlock::kind).collect()))
    }

    fn initial_options(&self) -> Vec<(&SessionConfigId, Kind<'_>)> {
        self.config_options.iter().map(|it| (&it.config_id, it.value.kind())).collect()
    }

    fn add_directory(&mut self, path: AbsolutePath) {
        self.additional_directories.push(path);
    }

    fn add_server(&mut self, server: McpServer) {
        self.mcp_servers.push(server);
    }

    fn set_system_prompt(&mut self, mode: SystemPromptMode, text: String) {
        self.system_prompt = Some(SystemPrompt::new(mode, [text]));
    }

    fn add_option(&mut self, option: SessionConfigId, value: SessionConfigValue) {
        self.config_options.push(InitialSessionConfigOption::new(option, value));
    }
}

impl Request for ListSessionsRequest {
    const METHOD: &'static str = "session/list";
    type Response = ListSessionsResponse;

    #[inline]
    fn standard(&self) -> Option<Standard<'_>> {
        Some(Standard::new(self, &[2], None))
    }
}

impl CheckParams for ListSessionsRequest {
    #[cfg(feature = "unstable")]
    fn check(&self, check: &mut Check<'_>) -> Effect {
        check.archive_filter(&self.archived)
    }
}

impl Request for NewSessionRequest {
    const METHOD: &'static str = "session/new";
    type Response = NewSessionResponse;

    #[inline]
    fn standard(&self) -> Option<Standard<'_>> {
        Some(Standard::new(self, &[2], None))
    }
}

impl CheckParams for NewSessionRequest {
    fn check(&self, check: &mut Check<'_>) -> Effect {
        check.new_session(self)
    }
}

impl Sealed for NewSessionRequest {}

impl Opening for NewSessionRequest {
    type Version = ThisVersion;
    type Makes = NewSession;

    fn directories(&self) -> (&AbsolutePath, &[AbsolutePath]) {
        (&self.cwd, &self.additional_directories)
    }

    fn servers(&self) -> &[McpServer] {
        &self.mcp_servers
    }

    fn system_prompt_kinds(&self) -> Option<(&SystemPromptMode, Vec<Kind<'_>>)> {
        self.system_prompt.as_ref().map(|it| (&it.mode, it.content.iter().map(ContentBlock::kind).collect()))
    }

    #[cfg(feature = "unstable")]
    fn initial_options(&self) -> Vec<(&SessionConfigId, Kind<'_>)> {
        self.config_options.iter().map(|it| (&it.config_id, it.value.kind())).collect()
    }

    fn add_directory(&mut self, path: AbsolutePath) {
        self.additional_directories.push(path);
    }

    fn add_server(&mut self, server: McpServer) {
        self.mcp_servers.push(server);
    }

    fn set_system_prompt(&mut self, mode: SystemPromptMode, text: String) {
        self.system_prompt = Some(SystemPrompt::new(mode, [text]));
    }

    #[cfg(feature = "unstable")]
    fn add_option(&mut self, option: SessionConfigId, value: SessionConfigValue) {
        self.config_options.push(InitialSessionConfigOption::new(option, value));
    }
}

#[cfg(feature = "unstable")]
impl Request for SessionOptionsRequest {
    const METHOD: &'static str = "session/options";
    type Response = SessionOptionsResponse;

    #[inline]
    fn standard(&self) -> Option<Standard<'_>> {
        Some(Standard::new(self, &[2], self.session_id.as_ref()))
    }
}

#[cfg(feature = "unstable")]
impl CheckParams for SessionOptionsRequest {
    fn check(&self, check: &mut Check<'_>) -> Effect {
        check.preview_options(&self.session_id, &self.cwd, &self.additional_directories)
    }
}

impl Request for PromptRequest {
    const METHOD: &'static str = "session/prompt";
    type Response = PromptResponse;

    #[inline]
    fn standard(&self) -> Option<Standard<'_>> {
        Some(Standard::new(self, &[2], Some(&self.session_id)))
    }
}

impl CheckResult for PromptResponse {}

impl Request for RequestPermissionRequest {
    const METHOD: &'static str = "session/request_permission";
    type Response = RequestPermissionResponse;

    #[inline]
    fn standard(&self) -> Option<Standard<'_>> {
        Some(Standard::new(self, &[2], Some(&self.session_id)))
    }
}

impl Request for ResumeSessionRequest {
    const METHOD: &'static str = "session/resume";
    type Response = ResumeSessionResponse;

    #[inline]
    fn standard(&self) -> Option<Standard<'_>> {
        Some(Standard::new(self, &[2], Some(&self.session_id)))
    }
}

impl Sealed for ResumeSessionRequest {}

impl Opening for ResumeSessionRequest {
    type Version = ThisVersion;
    type Makes = StoredSession;

    fn directories(&self) -> (&AbsolutePath, &[AbsolutePath]) {
        (&self.cwd, &self.additional_directories)
    }

    fn servers(&self) -> &[McpServer] {
        &self.mcp_servers
    }

    fn system_prompt_kinds(&self) -> Option<(&SystemPromptMode, Vec<Kind<'_>>)> {
        self.system_prompt.as_ref().map(|it| (&it.mode, it.content.iter().map(ContentBlock::kind).collect()))
    }

    #[cfg(feature = "unstable")]
    fn initial_options(&self) -> Vec<(&SessionConfigId, Kind<'_>)> {
        self.config_options.iter().map(|it| (&it.config_id, it.value.kind())).collect()
    }

    fn add_directory(&mut self, path: AbsolutePath) {
        self.additional_directories.push(path);
    }

    fn add_server(&mut self, server: McpServer) {
        self.mcp_servers.push(server);
    }

    fn set_system_prompt(&mut self, mode: SystemPromptMode, text: String) {
        self.system_prompt = Some(SystemPrompt::new(mode, [text]));
    }

    #[cfg(feature = "unstable")]
    fn add_option(&mut self, option: SessionConfigId, value: SessionConfigValue) {
        self.config_options.push(InitialSessionConfigOption::new(option, value));
    }
}

impl Request for SetSessionConfigOptionRequest {
    const METHOD: &'static str = "session/set_config_option";
    type Response = SetSessionConfigOptionResponse;

    #[inline]
    fn standard(&self) -> Option<Standard<'_>> {
        Some(Standard::new(self, &[2], Some(&self.session_id)))
    }
}

impl CheckParams for SetSessionConfigOptionRequest {
    fn check(&self, check: &mut Check<'_>) -> Effect {
        check.set_option(&self.session_id, self.value.kind())
    }
}

#[cfg(feature = "unstable")]
impl Request for SessionStatusRequest {
    const METHOD: &'static str = "session/status";
    type Response = SessionStatusResponse;

    #[inline]
    fn standard(&self) -> Option<Standard<'_>> {
        Some(Standard::new(self, &[2], Some(&self.session_id)))
    }
}

#[cfg(feature = "unstable")]
impl CheckParams for SessionStatusRequest {
    fn check(&self, check: &mut Check<'_>) -> Effect {
        check.stored_session(&self.session_id)
    }
}

#[cfg(feature = "unstable")]
impl CheckResult for SessionStatusResponse {}

impl Notification for UpdateSessionNotification {
    const METHOD: &'static str = "session/update";

    #[inline]
    fn standard(&self) -> Option<Standard<'_>> {
        Some(Standard::new(self, &[2], Some(&self.session_id)))
    }
}

impl Request for CancelTerminalRequest {
    const METHOD: &'static str = "terminal/cancel";
    type Response = CancelTerminalResponse;

    #[inline]
    fn standard(&self) -> Option<Standard<'_>> {
        Some(Standard::new(self, &[2], Some(&self.session_id)))
    }
}

impl CheckParams for CancelTerminalRequest {
    fn check(&self, check: &mut Check<'_>) -> Effect {
        check.cancel_terminal(&self.session_id, &self.terminal_id)
    }
}

impl CheckResult for CancelTerminalResponse {}

impl Request for CancelToolCallRequest {
    const METHOD: &'static str = "tool_call/cancel";
    type Response = CancelToolCallResponse;

    #[inline]
    fn standard(&self) -> Option<Standard<'_>> {
        Some(Standard::new(self, &[2], Some(&self.session_id)))
    }
}

impl CheckParams for CancelToolCallRequest {
    fn check(&self, check: &mut Check<'_>) -> Effect {
        check.cancel_tool_call(&self.session_id, &self.tool_call_id)
    }
}

impl CheckResult for CancelToolCallResponse {}
