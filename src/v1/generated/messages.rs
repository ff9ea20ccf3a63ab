// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

impl Request for AuthenticateRequest {
    const METHOD: &'static str = "authenticate";
    type Response = AuthenticateResponse;

    #[inline]
    fn standard(&self) -> Option<Standard<'_>> {
        Some(Standard::new(self, &[1], None))
    }
}

impl CheckParams for AuthenticateRequest {
    fn check(&self, check: &mut Check<'_>) -> Effect {
        check.sign_in(&self.method_id)
    }
}

impl CheckResult for AuthenticateResponse {}

impl Request for CreateElicitationRequest {
    const METHOD: &'static str = "elicitation/create";
    type Response = CreateElicitationResponse;

    #[inline]
    fn standard(&self) -> Option<Standard<'_>> {
        Some(Standard::new(self, &[1], None))
    }
}

impl Request for ReadTextFileRequest {
    const METHOD: &'static str = "fs/read_text_file";
    type Response = ReadTextFileResponse;

    #[inline]
    fn standard(&self) -> Option<Standard<'_>> {
        Some(Standard::new(self, &[1], Some(&self.session_id)))
    }
}

impl CheckParams for ReadTextFileRequest {
    fn check(&self, check: &mut Check<'_>) -> Effect {
        check.read_file(&self.session_id, &self.path, &self.line)
    }
}

impl CheckResult for ReadTextFileResponse {}

impl Request for WriteTextFileRequest {
    const METHOD: &'static str = "fs/write_text_file";
    type Response = WriteTextFileResponse;

    #[inline]
    fn standard(&self) -> Option<Standard<'_>> {
        Some(Standard::new(self, &[1], Some(&self.session_id)))
    }
}

impl CheckParams for WriteTextFileRequest {
    fn check(&self, check: &mut Check<'_>) -> Effect {
        check.file(&self.session_id, &self.path)
    }
}

impl CheckResult for WriteTextFileResponse {}

impl Request for InitializeRequest {
    const METHOD: &'static str = "initialize";
    type Response = InitializeResponse;

    #[inline]
    fn standard(&self) -> Option<Standard<'_>> {
        Some(Standard::new(self, &[1], None))
    }
}

impl Request for LogoutRequest {
    const METHOD: &'static str = "logout";
    type Response = LogoutResponse;

    #[inline]
    fn standard(&self) -> Option<Standard<'_>> {
        Some(Standard::new(self, &[1], None))
    }
}

impl CheckParams for LogoutRequest {}

impl CheckResult for LogoutResponse {}

#[cfg(feature = "unstable")]
impl Request for InitializeProxyRequest {
    const METHOD: &'static str = "proxy/initialize";
    type Response = InitializeProxyResponse;

    #[inline]
    fn standard(&self) -> Option<Standard<'_>> {
        Some(Standard::new(self, &[1], None))
    }
}

impl Notification for CancelNotification {
    const METHOD: &'static str = "session/cancel";

    #[inline]
    fn standard(&self) -> Option<Standard<'_>> {
        Some(Standard::new(self, &[1], Some(&self.session_id)))
    }
}

impl CheckParams for CancelNotification {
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
        Some(Standard::new(self, &[1], Some(&self.session_id)))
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
        Some(Standard::new(self, &[1], None))
    }
}

impl CheckParams for ListSessionsRequest {
    #[cfg(feature = "unstable")]
    fn check(&self, check: &mut Check<'_>) -> Effect {
        check.archive_filter(&self.archived)
    }
}

impl Request for LoadSessionRequest {
    const METHOD: &'static str = "session/load";
    type Response = LoadSessionResponse;

    #[inline]
    fn standard(&self) -> Option<Standard<'_>> {
        Some(Standard::new(self, &[1], Some(&self.session_id)))
    }
}

impl CheckParams for LoadSessionRequest {
    fn check(&self, check: &mut Check<'_>) -> Effect {
        check.load_session(self, &self.session_id)
    }
}

impl Sealed for LoadSessionRequest {}

impl Opening for LoadSessionRequest {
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

impl Request for NewSessionRequest {
    const METHOD: &'static str = "session/new";
    type Response = NewSessionResponse;

    #[inline]
    fn standard(&self) -> Option<Standard<'_>> {
        Some(Standard::new(self, &[1], None))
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
        Some(Standard::new(self, &[1], self.session_id.as_ref()))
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
        Some(Standard::new(self, &[1], Some(&self.session_id)))
    }
}

impl Request for RequestPermissionRequest {
    const METHOD: &'static str = "session/request_permission";
    type Response = RequestPermissionResponse;

    #[inline]
    fn standard(&self) -> Option<Standard<'_>> {
        Some(Standard::new(self, &[1], Some(&self.session_id)))
    }
}

impl Request for ResumeSessionRequest {
    const METHOD: &'static str = "session/resume";
    type Response = ResumeSessionResponse;

    #[inline]
    fn standard(&self) -> Option<Standard<'_>> {
        Some(Standard::new(self, &[1], Some(&self.session_id)))
    }
}

impl CheckParams for ResumeSessionRequest {
    fn check(&self, check: &mut Check<'_>) -> Effect {
        check.resume_session(self, &self.session_id)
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
        Some(Standard::new(self, &[1], Some(&self.session_id)))
    }
}

impl CheckParams for SetSessionConfigOptionRequest {
    fn check(&self, check: &mut Check<'_>) -> Effect {
        check.set_option(&self.session_id, self.value.kind())
    }
}

impl Request for SetSessionModeRequest {
    const METHOD: &'static str = "session/set_mode";
    type Response = SetSessionModeResponse;

    #[inline]
    fn standard(&self) -> Option<Standard<'_>> {
        Some(Standard::new(self, &[1], Some(&self.session_id)))
    }
}

impl CheckParams for SetSessionModeRequest {
    fn check(&self, check: &mut Check<'_>) -> Effect {
        check.set_mode(&self.session_id, self.mode_id.as_str())
    }
}

impl CheckResult for SetSessionModeResponse {}

#[cfg(feature = "unstable")]
impl Request for SessionStatusRequest {
    const METHOD: &'static str = "session/status";
    type Response = SessionStatusResponse;

    #[inline]
    fn standard(&self) -> Option<Standard<'_>> {
        Some(Standard::new(self, &[1], Some(&self.session_id)))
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

impl Notification for SessionNotification {
    const METHOD: &'static str = "session/update";

    #[inline]
    fn standard(&self) -> Option<Standard<'_>> {
        Some(Standard::new(self, &[1], Some(&self.session_id)))
    }
}

impl Request for CreateTerminalRequest {
    const METHOD: &'static str = "terminal/create";
    type Response = CreateTerminalResponse;

    #[inline]
    fn standard(&self) -> Option<Standard<'_>> {
        Some(Standard::new(self, &[1], Some(&self.session_id)))
    }
}

impl CheckParams for CreateTerminalRequest {
    fn check(&self, check: &mut Check<'_>) -> Effect {
        check.create_terminal(&self.session_id, &self.cwd)
    }
}

impl Request for KillTerminalRequest {
    const METHOD: &'static str = "terminal/kill";
    type Response = KillTerminalResponse;

    #[inline]
    fn standard(&self) -> Option<Standard<'_>> {
        Some(Standard::new(self, &[1], Some(&self.session_id)))
    }
}

impl CheckParams for KillTerminalRequest {
    fn check(&self, check: &mut Check<'_>) -> Effect {
        check.live_terminal(&self.session_id, &self.terminal_id)
    }
}

impl CheckResult for KillTerminalResponse {}

impl Request for TerminalOutputRequest {
    const METHOD: &'static str = "terminal/output";
    type Response = TerminalOutputResponse;

    #[inline]
    fn standard(&self) -> Option<Standard<'_>> {
        Some(Standard::new(self, &[1], Some(&self.session_id)))
    }
}

impl CheckParams for TerminalOutputRequest {
    fn check(&self, check: &mut Check<'_>) -> Effect {
        check.live_terminal(&self.session_id, &self.terminal_id)
    }
}

impl CheckResult for TerminalOutputResponse {}

impl Request for ReleaseTerminalRequest {
    const METHOD: &'static str = "terminal/release";
    type Response = ReleaseTerminalResponse;

    #[inline]
    fn standard(&self) -> Option<Standard<'_>> {
        Some(Standard::new(self, &[1], Some(&self.session_id)))
    }
}

impl CheckParams for ReleaseTerminalRequest {
    fn check(&self, check: &mut Check<'_>) -> Effect {
        check.release_terminal(&self.session_id, &self.terminal_id)
    }
}

impl CheckResult for ReleaseTerminalResponse {}

impl Request for WaitForTerminalExitRequest {
    const METHOD: &'static str = "terminal/wait_for_exit";
    type Response = WaitForTerminalExitResponse;

    #[inline]
    fn standard(&self) -> Option<Standard<'_>> {
        Some(Standard::new(self, &[1], Some(&self.session_id)))
    }
}

impl CheckParams for WaitForTerminalExitRequest {
    fn check(&self, check: &mut Check<'_>) -> Effect {
        check.live_terminal(&self.session_id, &self.terminal_id)
    }
}

impl CheckResult for WaitForTerminalExitResponse {}
