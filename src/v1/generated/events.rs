// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

/// A request from the client, with the token that answers it.
#[derive(Debug)]
#[non_exhaustive]
pub enum ClientRequest {
    /// `auth/status`. Asks whether the user is signed in, and changes nothing.
    AuthStatus(AuthStatusRequest, Reply<AuthStatusResponse>),
    /// `authenticate`. Signs in by one of the listed methods, other than a terminal one.
    Authenticate(AuthenticateRequest, Reply<AuthenticateResponse>),
    /// `initialize`. Opens the connection: agrees on a version and tells what each side can do.
    Initialize(Box<InitializeRequest>, Reply<InitializeResponse>),
    /// `logout`. Signs out. Open sessions may go on, end, or start to fail.
    Logout(LogoutRequest, Reply<LogoutResponse>),
    /// `providers/disable`. Switches off a provider that is not required.
    #[cfg(feature = "unstable")]
    DisableProvider(DisableProviderRequest, Reply<DisableProviderResponse>),
    /// `providers/list`. Asks which providers of models the client can configure.
    #[cfg(feature = "unstable")]
    ListProviders(ListProvidersRequest, Reply<ListProvidersResponse>),
    /// `providers/set`. Replaces the whole configuration of a provider.
    #[cfg(feature = "unstable")]
    SetProvider(SetProviderRequest, Reply<SetProviderResponse>),
    /// `proxy/initialize`. Stands in for `initialize` to a component that has a successor in a
    /// chain of proxies.
    #[cfg(feature = "unstable")]
    InitializeProxy(Box<InitializeProxyRequest>, Reply<InitializeProxyResponse>),
    /// `proxy/successor`. Carries a request to or from the next component in a chain of proxies.
    #[cfg(feature = "unstable")]
    ProxySuccessor(ProxySuccessorRequest, Reply<ProxySuccessorResponse>),
    /// `quota/status`. Asks how much of its allowances the user has left.
    #[cfg(feature = "unstable")]
    QuotaStatus(QuotaStatusRequest, Reply<QuotaStatusResponse>),
    /// `session/archive`. Closes a session and hides it from the usual list.
    #[cfg(feature = "unstable")]
    ArchiveSession(ArchiveSessionRequest, Reply<ArchiveSessionResponse>),
    /// `session/close`. Cancels a session's work and frees it. Its history stays.
    CloseSession(CloseSessionRequest, Reply<CloseSessionResponse>),
    /// `session/delete`. Removes a session from the list of saved ones.
    DeleteSession(DeleteSessionRequest, Reply<DeleteSessionResponse>),
    /// `session/fork`. Starts a session from a copy of another's history.
    #[cfg(feature = "unstable")]
    ForkSession(ForkSessionRequest, Reply<ForkSessionResponse>),
    /// `session/list`. Asks for one page of the saved sessions.
    ListSessions(ListSessionsRequest, Reply<ListSessionsResponse>),
    /// `session/load`. Opens a saved session. Its history arrives as updates, before the response.
    LoadSession(LoadSessionRequest, Reply<LoadSessionResponse>),
    /// `session/new`. Starts a conversation.
    NewSession(NewSessionRequest, Reply<NewSessionResponse>),
    /// `session/options`. Asks what settings a session would have, without making or opening one.
    #[cfg(feature = "unstable")]
    SessionOptions(SessionOptionsRequest, Reply<SessionOptionsResponse>),
    /// `session/prompt`. Sends the user's message and runs a turn. The response comes when the turn
    /// ends.
    Prompt(PromptRequest, Reply<PromptResponse>),
    /// `session/resume`. Opens a saved session without sending its history.
    ResumeSession(ResumeSessionRequest, Reply<ResumeSessionResponse>),
    /// `session/set_config_option`. Changes one option of a session, even during a turn.
    SetSessionConfigOption(SetSessionConfigOptionRequest, Reply<SetSessionConfigOptionResponse>),
    /// `session/set_mode`. Switches a session to one of its modes, even during a turn.
    SetSessionMode(SetSessionModeRequest, Reply<SetSessionModeResponse>),
    /// `session/set_title`. Renames a session, open or not.
    SetSessionTitle(SetSessionTitleRequest, Reply<SetSessionTitleResponse>),
    /// `session/status`. Asks whether a session is open anywhere, and changes nothing.
    #[cfg(feature = "unstable")]
    SessionStatus(SessionStatusRequest, Reply<SessionStatusResponse>),
    /// `session/unarchive`. Puts an archived session back in the usual list, without opening it.
    #[cfg(feature = "unstable")]
    UnarchiveSession(UnarchiveSessionRequest, Reply<UnarchiveSessionResponse>),
    /// An extension, or any other method that is not a standard one.
    Raw(RawMessage, Reply<Value>),
}

impl Requests for ClientRequest {
    fn decode(message: Received<'_>, reply: UntypedReply) -> Result<Self, Invalid> {
        Ok(match message.method {
            Some(Method::AuthStatus) => Self::AuthStatus(Decode::decode(message.params)?, Reply::standard(reply)),
            Some(Method::Authenticate) => Self::Authenticate(Decode::decode(message.params)?, Reply::standard(reply)),
            Some(Method::Initialize) => Self::Initialize(Decode::decode(message.params)?, Reply::standard(reply)),
            Some(Method::Logout) => Self::Logout(Decode::decode(message.params)?, Reply::standard(reply)),
            #[cfg(feature = "unstable")]
            Some(Method::DisableProvider) => Self::DisableProvider(Decode::decode(message.params)?, Reply::standard(reply)),
            #[cfg(feature = "unstable")]
            Some(Method::ListProviders) => Self::ListProviders(Decode::decode(message.params)?, Reply::standard(reply)),
            #[cfg(feature = "unstable")]
            Some(Method::SetProvider) => Self::SetProvider(Decode::decode(message.params)?, Reply::standard(reply)),
            #[cfg(feature = "unstable")]
            Some(Method::InitializeProxy) => Self::InitializeProxy(Decode::decode(message.params)?, Reply::standard(reply)),
            #[cfg(feature = "unstable")]
            Some(Method::ProxySuccessor) => Self::ProxySuccessor(Decode::decode(message.params)?, Reply::standard(reply)),
            #[cfg(feature = "unstable")]
            Some(Method::QuotaStatus) => Self::QuotaStatus(Decode::decode(message.params)?, Reply::standard(reply)),
            #[cfg(feature = "unstable")]
            Some(Method::ArchiveSession) => Self::ArchiveSession(Decode::decode(message.params)?, Reply::standard(reply)),
            Some(Method::CloseSession) => Self::CloseSession(Decode::decode(message.params)?, Reply::standard(reply)),
            Some(Method::DeleteSession) => Self::DeleteSession(Decode::decode(message.params)?, Reply::standard(reply)),
            #[cfg(feature = "unstable")]
            Some(Method::ForkSession) => Self::ForkSession(Decode::decode(message.params)?, Reply::standard(reply)),
            Some(Method::ListSessions) => Self::ListSessions(Decode::decode(message.params)?, Reply::standard(reply)),
            Some(Method::LoadSession) => Self::LoadSession(Decode::decode(message.params)?, Reply::standard(reply)),
            Some(Method::NewSession) => Self::NewSession(Decode::decode(message.params)?, Reply::standard(reply)),
            #[cfg(feature = "unstable")]
            Some(Method::SessionOptions) => Self::SessionOptions(Decode::decode(message.params)?, Reply::standard(reply)),
            Some(Method::Prompt) => Self::Prompt(Decode::decode(message.params)?, Reply::standard(reply)),
            Some(Method::ResumeSession) => Self::ResumeSession(Decode::decode(message.params)?, Reply::standard(reply)),
            Some(Method::SetSessionConfigOption) => Self::SetSessionConfigOption(Decode::decode(message.params)?, Reply::standard(reply)),
            Some(Method::SetSessionMode) => Self::SetSessionMode(Decode::decode(message.params)?, Reply::standard(reply)),
            Some(Method::SetSessionTitle) => Self::SetSessionTitle(Decode::decode(message.params)?, Reply::standard(reply)),
            #[cfg(feature = "unstable")]
            Some(Method::SessionStatus) => Self::SessionStatus(Decode::decode(message.params)?, Reply::standard(reply)),
            #[cfg(feature = "unstable")]
            Some(Method::UnarchiveSession) => Self::UnarchiveSession(Decode::decode(message.params)?, Reply::standard(reply)),
            _ => Self::Raw(RawMessage::new(message), Reply::raw(reply)),
        })
    }

    fn standard(&self) -> Option<Standard<'_>> {
        match self {
            Self::AuthStatus(params, _) => params.standard(),
            Self::Authenticate(params, _) => params.standard(),
            Self::Initialize(params, _) => params.standard(),
            Self::Logout(params, _) => params.standard(),
            #[cfg(feature = "unstable")]
            Self::DisableProvider(params, _) => params.standard(),
            #[cfg(feature = "unstable")]
            Self::ListProviders(params, _) => params.standard(),
            #[cfg(feature = "unstable")]
            Self::SetProvider(params, _) => params.standard(),
            #[cfg(feature = "unstable")]
            Self::InitializeProxy(params, _) => params.standard(),
            #[cfg(feature = "unstable")]
            Self::ProxySuccessor(params, _) => params.standard(),
            #[cfg(feature = "unstable")]
            Self::QuotaStatus(params, _) => params.standard(),
            #[cfg(feature = "unstable")]
            Self::ArchiveSession(params, _) => params.standard(),
            Self::CloseSession(params, _) => params.standard(),
            Self::DeleteSession(params, _) => params.standard(),
            #[cfg(feature = "unstable")]
            Self::ForkSession(params, _) => params.standard(),
            Self::ListSessions(params, _) => params.standard(),
            Self::LoadSession(params, _) => params.standard(),
            Self::NewSession(params, _) => params.standard(),
            #[cfg(feature = "unstable")]
            Self::SessionOptions(params, _) => params.standard(),
            Self::Prompt(params, _) => params.standard(),
            Self::ResumeSession(params, _) => params.standard(),
            Self::SetSessionConfigOption(params, _) => params.standard(),
            Self::SetSessionMode(params, _) => params.standard(),
            Self::SetSessionTitle(params, _) => params.standard(),
            #[cfg(feature = "unstable")]
            Self::SessionStatus(params, _) => params.standard(),
            #[cfg(feature = "unstable")]
            Self::UnarchiveSession(params, _) => params.standard(),
            Self::Raw(..) => None,
        }
    }

    fn method(&self) -> Cow<'static, str> {
        match self {
            Self::AuthStatus(..) => "auth/status".into(),
            Self::Authenticate(..) => "authenticate".into(),
            Self::Initialize(..) => "initialize".into(),
            Self::Logout(..) => "logout".into(),
            #[cfg(feature = "unstable")]
            Self::DisableProvider(..) => "providers/disable".into(),
            #[cfg(feature = "unstable")]
            Self::ListProviders(..) => "providers/list".into(),
            #[cfg(feature = "unstable")]
            Self::SetProvider(..) => "providers/set".into(),
            #[cfg(feature = "unstable")]
            Self::InitializeProxy(..) => "proxy/initialize".into(),
            #[cfg(feature = "unstable")]
            Self::ProxySuccessor(..) => "proxy/successor".into(),
            #[cfg(feature = "unstable")]
            Self::QuotaStatus(..) => "quota/status".into(),
            #[cfg(feature = "unstable")]
            Self::ArchiveSession(..) => "session/archive".into(),
            Self::CloseSession(..) => "session/close".into(),
            Self::DeleteSession(..) => "session/delete".into(),
            #[cfg(feature = "unstable")]
            Self::ForkSession(..) => "session/fork".into(),
            Self::ListSessions(..) => "session/list".into(),
            Self::LoadSession(..) => "session/load".into(),
            Self::NewSession(..) => "session/new".into(),
            #[cfg(feature = "unstable")]
            Self::SessionOptions(..) => "session/options".into(),
            Self::Prompt(..) => "session/prompt".into(),
            Self::ResumeSession(..) => "session/resume".into(),
            Self::SetSessionConfigOption(..) => "session/set_config_option".into(),
            Self::SetSessionMode(..) => "session/set_mode".into(),
            Self::SetSessionTitle(..) => "session/set_title".into(),
            #[cfg(feature = "unstable")]
            Self::SessionStatus(..) => "session/status".into(),
            #[cfg(feature = "unstable")]
            Self::UnarchiveSession(..) => "session/unarchive".into(),
            Self::Raw(message, _) => message.method.clone().into(),
        }
    }

    fn reply(&self) -> &UntypedReply {
        match self {
            Self::AuthStatus(_, reply) => reply.untyped(),
            Self::Authenticate(_, reply) => reply.untyped(),
            Self::Initialize(_, reply) => reply.untyped(),
            Self::Logout(_, reply) => reply.untyped(),
            #[cfg(feature = "unstable")]
            Self::DisableProvider(_, reply) => reply.untyped(),
            #[cfg(feature = "unstable")]
            Self::ListProviders(_, reply) => reply.untyped(),
            #[cfg(feature = "unstable")]
            Self::SetProvider(_, reply) => reply.untyped(),
            #[cfg(feature = "unstable")]
            Self::InitializeProxy(_, reply) => reply.untyped(),
            #[cfg(feature = "unstable")]
            Self::ProxySuccessor(_, reply) => reply.untyped(),
            #[cfg(feature = "unstable")]
            Self::QuotaStatus(_, reply) => reply.untyped(),
            #[cfg(feature = "unstable")]
            Self::ArchiveSession(_, reply) => reply.untyped(),
            Self::CloseSession(_, reply) => reply.untyped(),
            Self::DeleteSession(_, reply) => reply.untyped(),
            #[cfg(feature = "unstable")]
            Self::ForkSession(_, reply) => reply.untyped(),
            Self::ListSessions(_, reply) => reply.untyped(),
            Self::LoadSession(_, reply) => reply.untyped(),
            Self::NewSession(_, reply) => reply.untyped(),
            #[cfg(feature = "unstable")]
            Self::SessionOptions(_, reply) => reply.untyped(),
            Self::Prompt(_, reply) => reply.untyped(),
            Self::ResumeSession(_, reply) => reply.untyped(),
            Self::SetSessionConfigOption(_, reply) => reply.untyped(),
            Self::SetSessionMode(_, reply) => reply.untyped(),
            Self::SetSessionTitle(_, reply) => reply.untyped(),
            #[cfg(feature = "unstable")]
            Self::SessionStatus(_, reply) => reply.untyped(),
            #[cfg(feature = "unstable")]
            Self::UnarchiveSession(_, reply) => reply.untyped(),
            Self::Raw(_, reply) => reply.untyped(),
        }
    }

    fn reply_mut(&mut self) -> &mut UntypedReply {
        match self {
            Self::AuthStatus(_, reply) => reply.untyped_mut(),
            Self::Authenticate(_, reply) => reply.untyped_mut(),
            Self::Initialize(_, reply) => reply.untyped_mut(),
            Self::Logout(_, reply) => reply.untyped_mut(),
            #[cfg(feature = "unstable")]
            Self::DisableProvider(_, reply) => reply.untyped_mut(),
            #[cfg(feature = "unstable")]
            Self::ListProviders(_, reply) => reply.untyped_mut(),
            #[cfg(feature = "unstable")]
            Self::SetProvider(_, reply) => reply.untyped_mut(),
            #[cfg(feature = "unstable")]
            Self::InitializeProxy(_, reply) => reply.untyped_mut(),
            #[cfg(feature = "unstable")]
            Self::ProxySuccessor(_, reply) => reply.untyped_mut(),
            #[cfg(feature = "unstable")]
            Self::QuotaStatus(_, reply) => reply.untyped_mut(),
            #[cfg(feature = "unstable")]
            Self::ArchiveSession(_, reply) => reply.untyped_mut(),
            Self::CloseSession(_, reply) => reply.untyped_mut(),
            Self::DeleteSession(_, reply) => reply.untyped_mut(),
            #[cfg(feature = "unstable")]
            Self::ForkSession(_, reply) => reply.untyped_mut(),
            Self::ListSessions(_, reply) => reply.untyped_mut(),
            Self::LoadSession(_, reply) => reply.untyped_mut(),
            Self::NewSession(_, reply) => reply.untyped_mut(),
            #[cfg(feature = "unstable")]
            Self::SessionOptions(_, reply) => reply.untyped_mut(),
            Self::Prompt(_, reply) => reply.untyped_mut(),
            Self::ResumeSession(_, reply) => reply.untyped_mut(),
            Self::SetSessionConfigOption(_, reply) => reply.untyped_mut(),
            Self::SetSessionMode(_, reply) => reply.untyped_mut(),
            Self::SetSessionTitle(_, reply) => reply.untyped_mut(),
            #[cfg(feature = "unstable")]
            Self::SessionStatus(_, reply) => reply.untyped_mut(),
            #[cfg(feature = "unstable")]
            Self::UnarchiveSession(_, reply) => reply.untyped_mut(),
            Self::Raw(_, reply) => reply.untyped_mut(),
        }
    }

    fn as_raw(&self) -> Option<&RawMessage> {
        if let Self::Raw(message, _) = self { Some(message) } else { None }
    }

    fn into_raw(self) -> Option<(RawMessage, Reply<Value>)> {
        if let Self::Raw(message, reply) = self { Some((message, reply)) } else { None }
    }
}

/// A notification from the client.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
#[allow(clippy::large_enum_variant, reason = "the largest is by far the most common")]
pub enum ClientNotification {
    /// `mcp/message`. Carries an MCP notification about a request that is still open.
    #[cfg(feature = "unstable")]
    NotifyMcp(MessageMcpNotification),
    /// `proxy/successor`. Carries a notification to or from the next component in a chain of
    /// proxies.
    #[cfg(feature = "unstable")]
    NotifyProxySuccessor(ProxySuccessorNotification),
    /// `session/cancel`. Stops a session's turn. The turn is open until its response says
    /// `cancelled`.
    Cancel(CancelNotification),
    /// An extension, or any other method that is not a standard one.
    Raw(RawMessage),
}

impl Notifications for ClientNotification {
    #[inline]
    fn decode(message: Received<'_>) -> Result<Self, Invalid> {
        match message.method {
            #[cfg(feature = "unstable")]
            Some(Method::NotifyMcp) => Decode::decode(message.params).map(Self::NotifyMcp),
            #[cfg(feature = "unstable")]
            Some(Method::NotifyProxySuccessor) => Decode::decode(message.params).map(Self::NotifyProxySuccessor),
            Some(Method::Cancel) => Decode::decode(message.params).map(Self::Cancel),
            _ => Ok(Self::Raw(RawMessage::new(message))),
        }
    }

    #[inline]
    fn standard(&self) -> Option<Standard<'_>> {
        match self {
            #[cfg(feature = "unstable")]
            Self::NotifyMcp(params) => params.standard(),
            #[cfg(feature = "unstable")]
            Self::NotifyProxySuccessor(params) => params.standard(),
            Self::Cancel(params) => params.standard(),
            Self::Raw(_) => None,
        }
    }

    #[inline]
    fn method(&self) -> Cow<'static, str> {
        match self {
            #[cfg(feature = "unstable")]
            Self::NotifyMcp(_) => "mcp/message".into(),
            #[cfg(feature = "unstable")]
            Self::NotifyProxySuccessor(_) => "proxy/successor".into(),
            Self::Cancel(_) => "session/cancel".into(),
            Self::Raw(message) => message.method.clone().into(),
        }
    }

    #[inline]
    fn as_raw(&self) -> Option<&RawMessage> {
        if let Self::Raw(message) = self { Some(message) } else { None }
    }

    fn into_raw(self) -> Option<RawMessage> {
        if let Self::Raw(message) = self { Some(message) } else { None }
    }
}

/// The result with which the client answered a call.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum ClientResponse {
    /// The result of `elicitation/create`.
    CreateElicitation(CreateElicitationResponse),
    /// The result of `fs/read_text_file`.
    ReadTextFile(ReadTextFileResponse),
    /// The result of `fs/write_text_file`.
    WriteTextFile(WriteTextFileResponse),
    /// The result of `mcp/message`.
    #[cfg(feature = "unstable")]
    MessageMcp(MessageMcpResponse),
    /// The result of `proxy/successor`.
    #[cfg(feature = "unstable")]
    CallSuccessor(ProxySuccessorResponse),
    /// The result of `session/request_permission`.
    RequestPermission(RequestPermissionResponse),
    /// The result of `terminal/create`.
    CreateTerminal(CreateTerminalResponse),
    /// The result of `terminal/kill`.
    KillTerminal(KillTerminalResponse),
    /// The result of `terminal/output`.
    TerminalOutput(TerminalOutputResponse),
    /// The result of `terminal/release`.
    ReleaseTerminal(ReleaseTerminalResponse),
    /// The result of `terminal/wait_for_exit`.
    WaitForTerminalExit(WaitForTerminalExitResponse),
    /// The result of an extension, or of any other method that is not a standard one.
    Raw(Value),
}

impl Results for ClientResponse {
    fn decode(method: Option<Method>, result: Node<'_>) -> Result<Self, Invalid> {
        match method {
            Some(Method::CreateElicitation) => Decode::decode(result).map(Self::CreateElicitation),
            Some(Method::ReadTextFile) => Decode::decode(result).map(Self::ReadTextFile),
            Some(Method::WriteTextFile) => Decode::decode(result).map(Self::WriteTextFile),
            #[cfg(feature = "unstable")]
            Some(Method::MessageMcp) => Decode::decode(result).map(Self::MessageMcp),
            #[cfg(feature = "unstable")]
            Some(Method::CallSuccessor) => Decode::decode(result).map(Self::CallSuccessor),
            Some(Method::RequestPermission) => Decode::decode(result).map(Self::RequestPermission),
            Some(Method::CreateTerminal) => Decode::decode(result).map(Self::CreateTerminal),
            Some(Method::KillTerminal) => Decode::decode(result).map(Self::KillTerminal),
            Some(Method::TerminalOutput) => Decode::decode(result).map(Self::TerminalOutput),
            Some(Method::ReleaseTerminal) => Decode::decode(result).map(Self::ReleaseTerminal),
            Some(Method::WaitForTerminalExit) => Decode::decode(result).map(Self::WaitForTerminalExit),
            _ => Ok(Self::Raw(result.to_value())),
        }
    }

    fn standard(&self) -> Option<&dyn CheckResult> {
        match self {
            Self::CreateElicitation(result) => Some(result),
            Self::ReadTextFile(result) => Some(result),
            Self::WriteTextFile(result) => Some(result),
            #[cfg(feature = "unstable")]
            Self::MessageMcp(result) => Some(result),
            #[cfg(feature = "unstable")]
            Self::CallSuccessor(result) => Some(result),
            Self::RequestPermission(result) => Some(result),
            Self::CreateTerminal(result) => Some(result),
            Self::KillTerminal(result) => Some(result),
            Self::TerminalOutput(result) => Some(result),
            Self::ReleaseTerminal(result) => Some(result),
            Self::WaitForTerminalExit(result) => Some(result),
            Self::Raw(_) => None,
        }
    }
}

impl Sealed for ClientResponse {}

impl Response for ClientResponse {
    fn put(self, slot: &mut ResultSlot<'_>) -> Option<Value> {
        match self {
            Self::CreateElicitation(result) => slot.fill(result).and(None),
            Self::ReadTextFile(result) => slot.fill(result).and(None),
            Self::WriteTextFile(result) => slot.fill(result).and(None),
            #[cfg(feature = "unstable")]
            Self::MessageMcp(result) => slot.fill(result).and(None),
            #[cfg(feature = "unstable")]
            Self::CallSuccessor(result) => slot.fill(result).and(None),
            Self::RequestPermission(result) => slot.fill(result).and(None),
            Self::CreateTerminal(result) => slot.fill(result).and(None),
            Self::KillTerminal(result) => slot.fill(result).and(None),
            Self::TerminalOutput(result) => slot.fill(result).and(None),
            Self::ReleaseTerminal(result) => slot.fill(result).and(None),
            Self::WaitForTerminalExit(result) => slot.fill(result).and(None),
            Self::Raw(result) => slot.fill(result),
        }
    }
}

/// A request from the agent, with the token that answers it.
#[derive(Debug)]
#[non_exhaustive]
pub enum AgentRequest {
    /// `elicitation/create`. Asks the user to fill in a form or to visit a URL.
    CreateElicitation(CreateElicitationRequest, Reply<CreateElicitationResponse>),
    /// `fs/read_text_file`. Reads a text file as the user sees it, unsaved edits included.
    ReadTextFile(ReadTextFileRequest, Reply<ReadTextFileResponse>),
    /// `fs/write_text_file`. Replaces the text of a file, and creates the file if need be.
    WriteTextFile(WriteTextFileRequest, Reply<WriteTextFileResponse>),
    /// `mcp/message`. Carries an MCP request to a server of the client's.
    #[cfg(feature = "unstable")]
    MessageMcp(MessageMcpRequest, Reply<MessageMcpResponse>),
    /// `proxy/successor`. Carries a request to or from the next component in a chain of proxies.
    #[cfg(feature = "unstable")]
    CallSuccessor(ProxySuccessorRequest, Reply<ProxySuccessorResponse>),
    /// `session/request_permission`. Asks the user whether a tool call may go ahead.
    RequestPermission(RequestPermissionRequest, Reply<RequestPermissionResponse>),
    /// `terminal/create`. Starts a command and returns at once. Every terminal has to be released.
    CreateTerminal(CreateTerminalRequest, Reply<CreateTerminalResponse>),
    /// `terminal/kill`. Ends a terminal's command. Its output can still be read.
    KillTerminal(KillTerminalRequest, Reply<KillTerminalResponse>),
    /// `terminal/output`. Asks for a terminal's output so far, without waiting.
    TerminalOutput(TerminalOutputRequest, Reply<TerminalOutputResponse>),
    /// `terminal/release`. Ends a terminal's command if it still runs, and frees the terminal.
    ReleaseTerminal(ReleaseTerminalRequest, Reply<ReleaseTerminalResponse>),
    /// `terminal/wait_for_exit`. Waits until a terminal's command ends.
    WaitForTerminalExit(WaitForTerminalExitRequest, Reply<WaitForTerminalExitResponse>),
    /// An extension, or any other method that is not a standard one.
    Raw(RawMessage, Reply<Value>),
}

impl Requests for AgentRequest {
    fn decode(message: Received<'_>, reply: UntypedReply) -> Result<Self, Invalid> {
        Ok(match message.method {
            Some(Method::CreateElicitation) => Self::CreateElicitation(Decode::decode(message.params)?, Reply::standard(reply)),
            Some(Method::ReadTextFile) => Self::ReadTextFile(Decode::decode(message.params)?, Reply::standard(reply)),
            Some(Method::WriteTextFile) => Self::WriteTextFile(Decode::decode(message.params)?, Reply::standard(reply)),
            #[cfg(feature = "unstable")]
            Some(Method::MessageMcp) => Self::MessageMcp(Decode::decode(message.params)?, Reply::standard(reply)),
            #[cfg(feature = "unstable")]
            Some(Method::CallSuccessor) => Self::CallSuccessor(Decode::decode(message.params)?, Reply::standard(reply)),
            Some(Method::RequestPermission) => Self::RequestPermission(Decode::decode(message.params)?, Reply::standard(reply)),
            Some(Method::CreateTerminal) => Self::CreateTerminal(Decode::decode(message.params)?, Reply::standard(reply)),
            Some(Method::KillTerminal) => Self::KillTerminal(Decode::decode(message.params)?, Reply::standard(reply)),
            Some(Method::TerminalOutput) => Self::TerminalOutput(Decode::decode(message.params)?, Reply::standard(reply)),
            Some(Method::ReleaseTerminal) => Self::ReleaseTerminal(Decode::decode(message.params)?, Reply::standard(reply)),
            Some(Method::WaitForTerminalExit) => Self::WaitForTerminalExit(Decode::decode(message.params)?, Reply::standard(reply)),
            _ => Self::Raw(RawMessage::new(message), Reply::raw(reply)),
        })
    }

    fn standard(&self) -> Option<Standard<'_>> {
        match self {
            Self::CreateElicitation(params, _) => params.standard(),
            Self::ReadTextFile(params, _) => params.standard(),
            Self::WriteTextFile(params, _) => params.standard(),
            #[cfg(feature = "unstable")]
            Self::MessageMcp(params, _) => params.standard(),
            #[cfg(feature = "unstable")]
            Self::CallSuccessor(params, _) => params.standard(),
            Self::RequestPermission(params, _) => params.standard(),
            Self::CreateTerminal(params, _) => params.standard(),
            Self::KillTerminal(params, _) => params.standard(),
            Self::TerminalOutput(params, _) => params.standard(),
            Self::ReleaseTerminal(params, _) => params.standard(),
            Self::WaitForTerminalExit(params, _) => params.standard(),
            Self::Raw(..) => None,
        }
    }

    fn method(&self) -> Cow<'static, str> {
        match self {
            Self::CreateElicitation(..) => "elicitation/create".into(),
            Self::ReadTextFile(..) => "fs/read_text_file".into(),
            Self::WriteTextFile(..) => "fs/write_text_file".into(),
            #[cfg(feature = "unstable")]
            Self::MessageMcp(..) => "mcp/message".into(),
            #[cfg(feature = "unstable")]
            Self::CallSuccessor(..) => "proxy/successor".into(),
            Self::RequestPermission(..) => "session/request_permission".into(),
            Self::CreateTerminal(..) => "terminal/create".into(),
            Self::KillTerminal(..) => "terminal/kill".into(),
            Self::TerminalOutput(..) => "terminal/output".into(),
            Self::ReleaseTerminal(..) => "terminal/release".into(),
            Self::WaitForTerminalExit(..) => "terminal/wait_for_exit".into(),
            Self::Raw(message, _) => message.method.clone().into(),
        }
    }

    fn reply(&self) -> &UntypedReply {
        match self {
            Self::CreateElicitation(_, reply) => reply.untyped(),
            Self::ReadTextFile(_, reply) => reply.untyped(),
            Self::WriteTextFile(_, reply) => reply.untyped(),
            #[cfg(feature = "unstable")]
            Self::MessageMcp(_, reply) => reply.untyped(),
            #[cfg(feature = "unstable")]
            Self::CallSuccessor(_, reply) => reply.untyped(),
            Self::RequestPermission(_, reply) => reply.untyped(),
            Self::CreateTerminal(_, reply) => reply.untyped(),
            Self::KillTerminal(_, reply) => reply.untyped(),
            Self::TerminalOutput(_, reply) => reply.untyped(),
            Self::ReleaseTerminal(_, reply) => reply.untyped(),
            Self::WaitForTerminalExit(_, reply) => reply.untyped(),
            Self::Raw(_, reply) => reply.untyped(),
        }
    }

    fn reply_mut(&mut self) -> &mut UntypedReply {
        match self {
            Self::CreateElicitation(_, reply) => reply.untyped_mut(),
            Self::ReadTextFile(_, reply) => reply.untyped_mut(),
            Self::WriteTextFile(_, reply) => reply.untyped_mut(),
            #[cfg(feature = "unstable")]
            Self::MessageMcp(_, reply) => reply.untyped_mut(),
            #[cfg(feature = "unstable")]
            Self::CallSuccessor(_, reply) => reply.untyped_mut(),
            Self::RequestPermission(_, reply) => reply.untyped_mut(),
            Self::CreateTerminal(_, reply) => reply.untyped_mut(),
            Self::KillTerminal(_, reply) => reply.untyped_mut(),
            Self::TerminalOutput(_, reply) => reply.untyped_mut(),
            Self::ReleaseTerminal(_, reply) => reply.untyped_mut(),
            Self::WaitForTerminalExit(_, reply) => reply.untyped_mut(),
            Self::Raw(_, reply) => reply.untyped_mut(),
        }
    }

    fn as_raw(&self) -> Option<&RawMessage> {
        if let Self::Raw(message, _) = self { Some(message) } else { None }
    }

    fn into_raw(self) -> Option<(RawMessage, Reply<Value>)> {
        if let Self::Raw(message, reply) = self { Some((message, reply)) } else { None }
    }
}

/// A notification from the agent.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
#[allow(clippy::large_enum_variant, reason = "the largest is by far the most common")]
pub enum AgentNotification {
    /// `auth/status_update`. Tells that the sign-in status changed, and replaces it whole.
    AuthStatusUpdate(AuthStatusUpdateNotification),
    /// `elicitation/complete`. Tells that the user finished at a URL. Agents need not send it.
    CompleteElicitation(CompleteElicitationNotification),
    /// `proxy/successor`. Carries a notification to or from the next component in a chain of
    /// proxies.
    #[cfg(feature = "unstable")]
    NotifySuccessor(ProxySuccessorNotification),
    /// `quota/status_update`. Tells that the user's allowances changed.
    #[cfg(feature = "unstable")]
    QuotaStatusUpdate(QuotaStatusUpdateNotification),
    /// `session/update`. Reports something that happened in a session, during a turn or outside
    /// one.
    Update(SessionNotification),
    /// An extension, or any other method that is not a standard one.
    Raw(RawMessage),
}

impl Notifications for AgentNotification {
    #[inline]
    fn decode(message: Received<'_>) -> Result<Self, Invalid> {
        match message.method {
            Some(Method::AuthStatusUpdate) => Decode::decode(message.params).map(Self::AuthStatusUpdate),
            Some(Method::CompleteElicitation) => Decode::decode(message.params).map(Self::CompleteElicitation),
            #[cfg(feature = "unstable")]
            Some(Method::NotifySuccessor) => Decode::decode(message.params).map(Self::NotifySuccessor),
            #[cfg(feature = "unstable")]
            Some(Method::QuotaStatusUpdate) => Decode::decode(message.params).map(Self::QuotaStatusUpdate),
            Some(Method::Update) => Decode::decode(message.params).map(Self::Update),
            _ => Ok(Self::Raw(RawMessage::new(message))),
        }
    }

    #[inline]
    fn standard(&self) -> Option<Standard<'_>> {
        match self {
            Self::AuthStatusUpdate(params) => params.standard(),
            Self::CompleteElicitation(params) => params.standard(),
            #[cfg(feature = "unstable")]
            Self::NotifySuccessor(params) => params.standard(),
            #[cfg(feature = "unstable")]
            Self::QuotaStatusUpdate(params) => params.standard(),
            Self::Update(params) => params.standard(),
            Self::Raw(_) => None,
        }
    }

    #[inline]
    fn method(&self) -> Cow<'static, str> {
        match self {
            Self::AuthStatusUpdate(_) => "auth/status_update".into(),
            Self::CompleteElicitation(_) => "elicitation/complete".into(),
            #[cfg(feature = "unstable")]
            Self::NotifySuccessor(_) => "proxy/successor".into(),
            #[cfg(feature = "unstable")]
            Self::QuotaStatusUpdate(_) => "quota/status_update".into(),
            Self::Update(_) => "session/update".into(),
            Self::Raw(message) => message.method.clone().into(),
        }
    }

    #[inline]
    fn as_raw(&self) -> Option<&RawMessage> {
        if let Self::Raw(message) = self { Some(message) } else { None }
    }

    fn into_raw(self) -> Option<RawMessage> {
        if let Self::Raw(message) = self { Some(message) } else { None }
    }
}

/// The result with which the agent answered a call.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum AgentResponse {
    /// The result of `auth/status`.
    AuthStatus(AuthStatusResponse),
    /// The result of `authenticate`.
    Authenticate(AuthenticateResponse),
    /// The result of `initialize`.
    Initialize(Box<InitializeResponse>),
    /// The result of `logout`.
    Logout(LogoutResponse),
    /// The result of `providers/disable`.
    #[cfg(feature = "unstable")]
    DisableProvider(DisableProviderResponse),
    /// The result of `providers/list`.
    #[cfg(feature = "unstable")]
    ListProviders(ListProvidersResponse),
    /// The result of `providers/set`.
    #[cfg(feature = "unstable")]
    SetProvider(SetProviderResponse),
    /// The result of `proxy/initialize`.
    #[cfg(feature = "unstable")]
    InitializeProxy(Box<InitializeProxyResponse>),
    /// The result of `proxy/successor`.
    #[cfg(feature = "unstable")]
    ProxySuccessor(ProxySuccessorResponse),
    /// The result of `quota/status`.
    #[cfg(feature = "unstable")]
    QuotaStatus(QuotaStatusResponse),
    /// The result of `session/archive`.
    #[cfg(feature = "unstable")]
    ArchiveSession(ArchiveSessionResponse),
    /// The result of `session/close`.
    CloseSession(CloseSessionResponse),
    /// The result of `session/delete`.
    DeleteSession(DeleteSessionResponse),
    /// The result of `session/fork`.
    #[cfg(feature = "unstable")]
    ForkSession(ForkSessionResponse),
    /// The result of `session/list`.
    ListSessions(ListSessionsResponse),
    /// The result of `session/load`.
    LoadSession(LoadSessionResponse),
    /// The result of `session/new`.
    NewSession(NewSessionResponse),
    /// The result of `session/options`.
    #[cfg(feature = "unstable")]
    SessionOptions(SessionOptionsResponse),
    /// The result of `session/prompt`.
    Prompt(PromptResponse),
    /// The result of `session/resume`.
    ResumeSession(ResumeSessionResponse),
    /// The result of `session/set_config_option`.
    SetSessionConfigOption(SetSessionConfigOptionResponse),
    /// The result of `session/set_mode`.
    SetSessionMode(SetSessionModeResponse),
    /// The result of `session/set_title`.
    SetSessionTitle(SetSessionTitleResponse),
    /// The result of `session/status`.
    #[cfg(feature = "unstable")]
    SessionStatus(SessionStatusResponse),
    /// The result of `session/unarchive`.
    #[cfg(feature = "unstable")]
    UnarchiveSession(UnarchiveSessionResponse),
    /// The result of an extension, or of any other method that is not a standard one.
    Raw(Value),
}

impl Results for AgentResponse {
    fn decode(method: Option<Method>, result: Node<'_>) -> Result<Self, Invalid> {
        match method {
            Some(Method::AuthStatus) => Decode::decode(result).map(Self::AuthStatus),
            Some(Method::Authenticate) => Decode::decode(result).map(Self::Authenticate),
            Some(Method::Initialize) => Decode::decode(result).map(Self::Initialize),
            Some(Method::Logout) => Decode::decode(result).map(Self::Logout),
            #[cfg(feature = "unstable")]
            Some(Method::DisableProvider) => Decode::decode(result).map(Self::DisableProvider),
            #[cfg(feature = "unstable")]
            Some(Method::ListProviders) => Decode::decode(result).map(Self::ListProviders),
            #[cfg(feature = "unstable")]
            Some(Method::SetProvider) => Decode::decode(result).map(Self::SetProvider),
            #[cfg(feature = "unstable")]
            Some(Method::InitializeProxy) => Decode::decode(result).map(Self::InitializeProxy),
            #[cfg(feature = "unstable")]
            Some(Method::ProxySuccessor) => Decode::decode(result).map(Self::ProxySuccessor),
            #[cfg(feature = "unstable")]
            Some(Method::QuotaStatus) => Decode::decode(result).map(Self::QuotaStatus),
            #[cfg(feature = "unstable")]
            Some(Method::ArchiveSession) => Decode::decode(result).map(Self::ArchiveSession),
            Some(Method::CloseSession) => Decode::decode(result).map(Self::CloseSession),
            Some(Method::DeleteSession) => Decode::decode(result).map(Self::DeleteSession),
            #[cfg(feature = "unstable")]
            Some(Method::ForkSession) => Decode::decode(result).map(Self::ForkSession),
            Some(Method::ListSessions) => Decode::decode(result).map(Self::ListSessions),
            Some(Method::LoadSession) => Decode::decode(result).map(Self::LoadSession),
            Some(Method::NewSession) => Decode::decode(result).map(Self::NewSession),
            #[cfg(feature = "unstable")]
            Some(Method::SessionOptions) => Decode::decode(result).map(Self::SessionOptions),
            Some(Method::Prompt) => Decode::decode(result).map(Self::Prompt),
            Some(Method::ResumeSession) => Decode::decode(result).map(Self::ResumeSession),
            Some(Method::SetSessionConfigOption) => Decode::decode(result).map(Self::SetSessionConfigOption),
            Some(Method::SetSessionMode) => Decode::decode(result).map(Self::SetSessionMode),
            Some(Method::SetSessionTitle) => Decode::decode(result).map(Self::SetSessionTitle),
            #[cfg(feature = "unstable")]
            Some(Method::SessionStatus) => Decode::decode(result).map(Self::SessionStatus),
            #[cfg(feature = "unstable")]
            Some(Method::UnarchiveSession) => Decode::decode(result).map(Self::UnarchiveSession),
            _ => Ok(Self::Raw(result.to_value())),
        }
    }

    fn standard(&self) -> Option<&dyn CheckResult> {
        match self {
            Self::AuthStatus(result) => Some(result),
            Self::Authenticate(result) => Some(result),
            Self::Initialize(result) => Some(&**result),
            Self::Logout(result) => Some(result),
            #[cfg(feature = "unstable")]
            Self::DisableProvider(result) => Some(result),
            #[cfg(feature = "unstable")]
            Self::ListProviders(result) => Some(result),
            #[cfg(feature = "unstable")]
            Self::SetProvider(result) => Some(result),
            #[cfg(feature = "unstable")]
            Self::InitializeProxy(result) => Some(&**result),
            #[cfg(feature = "unstable")]
            Self::ProxySuccessor(result) => Some(result),
            #[cfg(feature = "unstable")]
            Self::QuotaStatus(result) => Some(result),
            #[cfg(feature = "unstable")]
            Self::ArchiveSession(result) => Some(result),
            Self::CloseSession(result) => Some(result),
            Self::DeleteSession(result) => Some(result),
            #[cfg(feature = "unstable")]
            Self::ForkSession(result) => Some(result),
            Self::ListSessions(result) => Some(result),
            Self::LoadSession(result) => Some(result),
            Self::NewSession(result) => Some(result),
            #[cfg(feature = "unstable")]
            Self::SessionOptions(result) => Some(result),
            Self::Prompt(result) => Some(result),
            Self::ResumeSession(result) => Some(result),
            Self::SetSessionConfigOption(result) => Some(result),
            Self::SetSessionMode(result) => Some(result),
            Self::SetSessionTitle(result) => Some(result),
            #[cfg(feature = "unstable")]
            Self::SessionStatus(result) => Some(result),
            #[cfg(feature = "unstable")]
            Self::UnarchiveSession(result) => Some(result),
            Self::Raw(_) => None,
        }
    }
}

impl Sealed for AgentResponse {}

impl Response for AgentResponse {
    fn put(self, slot: &mut ResultSlot<'_>) -> Option<Value> {
        match self {
            Self::AuthStatus(result) => slot.fill(result).and(None),
            Self::Authenticate(result) => slot.fill(result).and(None),
            Self::Initialize(result) => slot.fill(*result).and(None),
            Self::Logout(result) => slot.fill(result).and(None),
            #[cfg(feature = "unstable")]
            Self::DisableProvider(result) => slot.fill(result).and(None),
            #[cfg(feature = "unstable")]
            Self::ListProviders(result) => slot.fill(result).and(None),
            #[cfg(feature = "unstable")]
            Self::SetProvider(result) => slot.fill(result).and(None),
            #[cfg(feature = "unstable")]
            Self::InitializeProxy(result) => slot.fill(*result).and(None),
            #[cfg(feature = "unstable")]
            Self::ProxySuccessor(result) => slot.fill(result).and(None),
            #[cfg(feature = "unstable")]
            Self::QuotaStatus(result) => slot.fill(result).and(None),
            #[cfg(feature = "unstable")]
            Self::ArchiveSession(result) => slot.fill(result).and(None),
            Self::CloseSession(result) => slot.fill(result).and(None),
            Self::DeleteSession(result) => slot.fill(result).and(None),
            #[cfg(feature = "unstable")]
            Self::ForkSession(result) => slot.fill(result).and(None),
            Self::ListSessions(result) => slot.fill(result).and(None),
            Self::LoadSession(result) => slot.fill(result).and(None),
            Self::NewSession(result) => slot.fill(result).and(None),
            #[cfg(feature = "unstable")]
            Self::SessionOptions(result) => slot.fill(result).and(None),
            Self::Prompt(result) => slot.fill(result).and(None),
            Self::ResumeSession(result) => slot.fill(result).and(None),
            Self::SetSessionConfigOption(result) => slot.fill(result).and(None),
            Self::SetSessionMode(result) => slot.fill(result).and(None),
            Self::SetSessionTitle(result) => slot.fill(result).and(None),
            #[cfg(feature = "unstable")]
            Self::SessionStatus(result) => slot.fill(result).and(None),
            #[cfg(feature = "unstable")]
            Self::UnarchiveSession(result) => slot.fill(result).and(None),
            Self::Raw(result) => slot.fill(result),
        }
    }
}
