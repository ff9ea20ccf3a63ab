// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

/// A request from the client, with the token that answers it.
#[derive(Debug)]
#[non_exhaustive]
pub enum ClientRequest {
    /// `auth/login`. Signs in by one of the listed methods, other than a terminal one.
    Login(LoginAuthRequest, Reply<LoginAuthResponse>),
    /// `auth/logout`. Signs out. Open sessions may go on, end, or start to fail.
    Logout(LogoutAuthRequest, Reply<LogoutAuthResponse>),
    /// `auth/status`. Asks whether the user is signed in, and changes nothing.
    AuthStatus(AuthStatusRequest, Reply<AuthStatusResponse>),
    /// `initialize`. Opens the connection: agrees on a version and tells what each side can do.
    Initialize(Box<InitializeRequest>, Reply<InitializeResponse>),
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
    /// `session/new`. Starts a conversation.
    NewSession(NewSessionRequest, Reply<NewSessionResponse>),
    /// `session/options`. Asks what settings a session would have, without making or opening one.
    #[cfg(feature = "unstable")]
    SessionOptions(SessionOptionsRequest, Reply<SessionOptionsResponse>),
    /// `session/prompt`. Sends the user's message. The response only says that it was taken; state
    /// updates report the work.
    Prompt(PromptRequest, Reply<PromptResponse>),
    /// `session/resume`. Opens a saved session, and sends its history if asked to.
    ResumeSession(ResumeSessionRequest, Reply<ResumeSessionResponse>),
    /// `session/set_config_option`. Changes one option of a session, even during a turn.
    SetSessionConfigOption(SetSessionConfigOptionRequest, Reply<SetSessionConfigOptionResponse>),
    /// `session/set_title`. Renames a session, open or not.
    SetSessionTitle(SetSessionTitleRequest, Reply<SetSessionTitleResponse>),
    /// `session/status`. Asks whether a session is open anywhere, and changes nothing.
    #[cfg(feature = "unstable")]
    SessionStatus(SessionStatusRequest, Reply<SessionStatusResponse>),
    /// `session/unarchive`. Puts an archived session back in the usual list, without opening it.
    #[cfg(feature = "unstable")]
    UnarchiveSession(UnarchiveSessionRequest, Reply<UnarchiveSessionResponse>),
    /// `terminal/cancel`. Asks to stop a terminal's command, and leaves other work running.
    CancelTerminal(CancelTerminalRequest, Reply<CancelTerminalResponse>),
    /// `tool_call/cancel`. Asks to stop one tool call, and leaves other work running.
    CancelToolCall(CancelToolCallRequest, Reply<CancelToolCallResponse>),
    /// An extension, or any other method that is not a standard one.
    Raw(RawMessage, Reply<Value>),
}

impl Requests for ClientRequest {
    fn decode(message: Received<'_>, reply: UntypedReply) -> Result<Self, Invalid> {
        Ok(match message.method {
            Some(Method::Login) => Self::Login(Decode::decode(message.params)?, Reply::standard(reply)),
            Some(Method::Logout) => Self::Logout(Decode::decode(message.params)?, Reply::standard(reply)),
            Some(Method::AuthStatus) => Self::AuthStatus(Decode::decode(message.params)?, Reply::standard(reply)),
            Some(Method::Initialize) => Self::Initialize(Decode::decode(message.params)?, Reply::standard(reply)),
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
            Some(Method::NewSession) => Self::NewSession(Decode::decode(message.params)?, Reply::standard(reply)),
            #[cfg(feature = "unstable")]
            Some(Method::SessionOptions) => Self::SessionOptions(Decode::decode(message.params)?, Reply::standard(reply)),
            Some(Method::Prompt) => Self::Prompt(Decode::decode(message.params)?, Reply::standard(reply)),
            Some(Method::ResumeSession) => Self::ResumeSession(Decode::decode(message.params)?, Reply::standard(reply)),
            Some(Method::SetSessionConfigOption) => Self::SetSessionConfigOption(Decode::decode(message.params)?, Reply::standard(reply)),
            Some(Method::SetSessionTitle) => Self::SetSessionTitle(Decode::decode(message.params)?, Reply::standard(reply)),
            #[cfg(feature = "unstable")]
            Some(Method::SessionStatus) => Self::SessionStatus(Decode::decode(message.params)?, Reply::standard(reply)),
            #[cfg(feature = "unstable")]
            Some(Method::UnarchiveSession) => Self::UnarchiveSession(Decode::decode(message.params)?, Reply::standard(reply)),
            Some(Method::CancelTerminal) => Self::CancelTerminal(Decode::decode(message.params)?, Reply::standard(reply)),
            Some(Method::CancelToolCall) => Self::CancelToolCall(Decode::decode(message.params)?, Reply::standard(reply)),
            _ => Self::Raw(RawMessage::new(message), Reply::raw(reply)),
        })
    }

    fn standard(&self) -> Option<Standard<'_>> {
        match self {
            Self::Login(params, _) => params.standard(),
            Self::Logout(params, _) => params.standard(),
            Self::AuthStatus(params, _) => params.standard(),
            Self::Initialize(params, _) => params.standard(),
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
            Self::NewSession(params, _) => params.standard(),
            #[cfg(feature = "unstable")]
            Self::SessionOptions(params, _) => params.standard(),
            Self::Prompt(params, _) => params.standard(),
            Self::ResumeSession(params, _) => params.standard(),
            Self::SetSessionConfigOption(params, _) => params.standard(),
            Self::SetSessionTitle(params, _) => params.standard(),
            #[cfg(feature = "unstable")]
            Self::SessionStatus(params, _) => params.standard(),
            #[cfg(feature = "unstable")]
            Self::UnarchiveSession(params, _) => params.standard(),
            Self::CancelTerminal(params, _) => params.standard(),
            Self::CancelToolCall(params, _) => params.standard(),
            Self::Raw(..) => None,
        }
    }

    fn method(&self) -> Cow<'static, str> {
        match self {
            Self::Login(..) => "auth/login".into(),
            Self::Logout(..) => "auth/logout".into(),
            Self::AuthStatus(..) => "auth/status".into(),
            Self::Initialize(..) => "initialize".into(),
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
            Self::NewSession(..) => "session/new".into(),
            #[cfg(feature = "unstable")]
            Self::SessionOptions(..) => "session/options".into(),
            Self::Prompt(..) => "session/prompt".into(),
            Self::ResumeSession(..) => "session/resume".into(),
            Self::SetSessionConfigOption(..) => "session/set_config_option".into(),
            Self::SetSessionTitle(..) => "session/set_title".into(),
            #[cfg(feature = "unstable")]
            Self::SessionStatus(..) => "session/status".into(),
            #[cfg(feature = "unstable")]
            Self::UnarchiveSession(..) => "session/unarchive".into(),
            Self::CancelTerminal(..) => "terminal/cancel".into(),
            Self::CancelToolCall(..) => "tool_call/cancel".into(),
            Self::Raw(message, _) => message.method.clone().into(),
        }
    }

    fn reply(&self) -> &UntypedReply {
        match self {
            Self::Login(_, reply) => reply.untyped(),
            Self::Logout(_, reply) => reply.untyped(),
            Self::AuthStatus(_, reply) => reply.untyped(),
            Self::Initialize(_, reply) => reply.untyped(),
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
            Self::NewSession(_, reply) => reply.untyped(),
            #[cfg(feature = "unstable")]
            Self::SessionOptions(_, reply) => reply.untyped(),
            Self::Prompt(_, reply) => reply.untyped(),
            Self::ResumeSession(_, reply) => reply.untyped(),
            Self::SetSessionConfigOption(_, reply) => reply.untyped(),
            Self::SetSessionTitle(_, reply) => reply.untyped(),
            #[cfg(feature = "unstable")]
            Self::SessionStatus(_, reply) => reply.untyped(),
            #[cfg(feature = "unstable")]
            Self::UnarchiveSession(_, reply) => reply.untyped(),
            Self::CancelTerminal(_, reply) => reply.untyped(),
            Self::CancelToolCall(_, reply) => reply.untyped(),
            Self::Raw(_, reply) => reply.untyped(),
        }
    }

    fn reply_mut(&mut self) -> &mut UntypedReply {
        match self {
            Self::Login(_, reply) => reply.untyped_mut(),
            Self::Logout(_, reply) => reply.untyped_mut(),
            Self::AuthStatus(_, reply) => reply.untyped_mut(),
            Self::Initialize(_, reply) => reply.untyped_mut(),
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
            Self::NewSession(_, reply) => reply.untyped_mut(),
            #[cfg(feature = "unstable")]
            Self::SessionOptions(_, reply) => reply.untyped_mut(),
            Self::Prompt(_, reply) => reply.untyped_mut(),
            Self::ResumeSession(_, reply) => reply.untyped_mut(),
            Self::SetSessionConfigOption(_, reply) => reply.untyped_mut(),
            Self::SetSessionTitle(_, reply) => reply.untyped_mut(),
            #[cfg(feature = "unstable")]
            Self::SessionStatus(_, reply) => reply.untyped_mut(),
            #[cfg(feature = "unstable")]
            Self::UnarchiveSession(_, reply) => reply.untyped_mut(),
            Self::CancelTerminal(_, reply) => reply.untyped_mut(),
            Self::CancelToolCall(_, reply) => reply.untyped_mut(),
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
    /// `session/cancel`. Stops a session's foreground work. An idle state update confirms it.
    Cancel(CancelSessionNotification),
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
    /// The result of `mcp/message`.
    #[cfg(feature = "unstable")]
    MessageMcp(MessageMcpResponse),
    /// The result of `proxy/successor`.
    #[cfg(feature = "unstable")]
    CallSuccessor(ProxySuccessorResponse),
    /// The result of `session/request_permission`.
    RequestPermission(RequestPermissionResponse),
    /// The result of an extension, or of any other method that is not a standard one.
    Raw(Value),
}

impl Results for ClientResponse {
    fn decode(method: Option<Method>, result: Node<'_>) -> Result<Self, Invalid> {
        match method {
            Some(Method::CreateElicitation) => Decode::decode(result).map(Self::CreateElicitation),
            #[cfg(feature = "unstable")]
            Some(Method::MessageMcp) => Decode::decode(result).map(Self::MessageMcp),
            #[cfg(feature = "unstable")]
            Some(Method::CallSuccessor) => Decode::decode(result).map(Self::CallSuccessor),
            Some(Method::RequestPermission) => Decode::decode(result).map(Self::RequestPermission),
            _ => Ok(Self::Raw(result.to_value())),
        }
    }

    fn standard(&self) -> Option<&dyn CheckResult> {
        match self {
            Self::CreateElicitation(result) => Some(result),
            #[cfg(feature = "unstable")]
            Self::MessageMcp(result) => Some(result),
            #[cfg(feature = "unstable")]
            Self::CallSuccessor(result) => Some(result),
            Self::RequestPermission(result) => Some(result),
            Self::Raw(_) => None,
        }
    }
}

impl Sealed for ClientResponse {}

impl Response for ClientResponse {
    fn put(self, slot: &mut ResultSlot<'_>) -> Option<Value> {
        match self {
            Self::CreateElicitation(result) => slot.fill(result).and(None),
            #[cfg(feature = "unstable")]
            Self::MessageMcp(result) => slot.fill(result).and(None),
            #[cfg(feature = "unstable")]
            Self::CallSuccessor(result) => slot.fill(result).and(None),
            Self::RequestPermission(result) => slot.fill(result).and(None),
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
    /// `mcp/message`. Carries an MCP request to a server of the client's.
    #[cfg(feature = "unstable")]
    MessageMcp(MessageMcpRequest, Reply<MessageMcpResponse>),
    /// `proxy/successor`. Carries a request to or from the next component in a chain of proxies.
    #[cfg(feature = "unstable")]
    CallSuccessor(ProxySuccessorRequest, Reply<ProxySuccessorResponse>),
    /// `session/request_permission`. Asks the user whether something may go ahead.
    RequestPermission(RequestPermissionRequest, Reply<RequestPermissionResponse>),
    /// An extension, or any other method that is not a standard one.
    Raw(RawMessage, Reply<Value>),
}

impl Requests for AgentRequest {
    fn decode(message: Received<'_>, reply: UntypedReply) -> Result<Self, Invalid> {
        Ok(match message.method {
            Some(Method::CreateElicitation) => Self::CreateElicitation(Decode::decode(message.params)?, Reply::standard(reply)),
            #[cfg(feature = "unstable")]
            Some(Method::MessageMcp) => Self::MessageMcp(Decode::decode(message.params)?, Reply::standard(reply)),
            #[cfg(feature = "unstable")]
            Some(Method::CallSuccessor) => Self::CallSuccessor(Decode::decode(message.params)?, Reply::standard(reply)),
            Some(Method::RequestPermission) => Self::RequestPermission(Decode::decode(message.params)?, Reply::standard(reply)),
            _ => Self::Raw(RawMessage::new(message), Reply::raw(reply)),
        })
    }

    fn standard(&self) -> Option<Standard<'_>> {
        match self {
            Self::CreateElicitation(params, _) => params.standard(),
            #[cfg(feature = "unstable")]
            Self::MessageMcp(params, _) => params.standard(),
            #[cfg(feature = "unstable")]
            Self::CallSuccessor(params, _) => params.standard(),
            Self::RequestPermission(params, _) => params.standard(),
            Self::Raw(..) => None,
        }
    }

    fn method(&self) -> Cow<'static, str> {
        match self {
            Self::CreateElicitation(..) => "elicitation/create".into(),
            #[cfg(feature = "unstable")]
            Self::MessageMcp(..) => "mcp/message".into(),
            #[cfg(feature = "unstable")]
            Self::CallSuccessor(..) => "proxy/successor".into(),
            Self::RequestPermission(..) => "session/request_permission".into(),
            Self::Raw(message, _) => message.method.clone().into(),
        }
    }

    fn reply(&self) -> &UntypedReply {
        match self {
            Self::CreateElicitation(_, reply) => reply.untyped(),
            #[cfg(feature = "unstable")]
            Self::MessageMcp(_, reply) => reply.untyped(),
            #[cfg(feature = "unstable")]
            Self::CallSuccessor(_, reply) => reply.untyped(),
            Self::RequestPermission(_, reply) => reply.untyped(),
            Self::Raw(_, reply) => reply.untyped(),
        }
    }

    fn reply_mut(&mut self) -> &mut UntypedReply {
        match self {
            Self::CreateElicitation(_, reply) => reply.untyped_mut(),
            #[cfg(feature = "unstable")]
            Self::MessageMcp(_, reply) => reply.untyped_mut(),
            #[cfg(feature = "unstable")]
            Self::CallSuccessor(_, reply) => reply.untyped_mut(),
            Self::RequestPermission(_, reply) => reply.untyped_mut(),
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
    /// `session/update`. Reports something that happened in a session.
    Update(UpdateSessionNotification),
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
    /// The result of `auth/login`.
    Login(LoginAuthResponse),
    /// The result of `auth/logout`.
    Logout(LogoutAuthResponse),
    /// The result of `auth/status`.
    AuthStatus(AuthStatusResponse),
    /// The result of `initialize`.
    Initialize(Box<InitializeResponse>),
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
    /// The result of `session/set_title`.
    SetSessionTitle(SetSessionTitleResponse),
    /// The result of `session/status`.
    #[cfg(feature = "unstable")]
    SessionStatus(SessionStatusResponse),
    /// The result of `session/unarchive`.
    #[cfg(feature = "unstable")]
    UnarchiveSession(UnarchiveSessionResponse),
    /// The result of `terminal/cancel`.
    CancelTerminal(CancelTerminalResponse),
    /// The result of `tool_call/cancel`.
    CancelToolCall(CancelToolCallResponse),
    /// The end of a [`PromptAndWait`].
    TurnEnd(TurnEnd),
    /// The result of an extension, or of any other method that is not a standard one.
    Raw(Value),
}

impl Results for AgentResponse {
    fn decode(method: Option<Method>, result: Node<'_>) -> Result<Self, Invalid> {
        match method {
            Some(Method::Login) => Decode::decode(result).map(Self::Login),
            Some(Method::Logout) => Decode::decode(result).map(Self::Logout),
            Some(Method::AuthStatus) => Decode::decode(result).map(Self::AuthStatus),
            Some(Method::Initialize) => Decode::decode(result).map(Self::Initialize),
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
            Some(Method::NewSession) => Decode::decode(result).map(Self::NewSession),
            #[cfg(feature = "unstable")]
            Some(Method::SessionOptions) => Decode::decode(result).map(Self::SessionOptions),
            Some(Method::Prompt) => Decode::decode(result).map(Self::Prompt),
            Some(Method::ResumeSession) => Decode::decode(result).map(Self::ResumeSession),
            Some(Method::SetSessionConfigOption) => Decode::decode(result).map(Self::SetSessionConfigOption),
            Some(Method::SetSessionTitle) => Decode::decode(result).map(Self::SetSessionTitle),
            #[cfg(feature = "unstable")]
            Some(Method::SessionStatus) => Decode::decode(result).map(Self::SessionStatus),
            #[cfg(feature = "unstable")]
            Some(Method::UnarchiveSession) => Decode::decode(result).map(Self::UnarchiveSession),
            Some(Method::CancelTerminal) => Decode::decode(result).map(Self::CancelTerminal),
            Some(Method::CancelToolCall) => Decode::decode(result).map(Self::CancelToolCall),
            _ => Ok(Self::Raw(result.to_value())),
        }
    }

    fn standard(&self) -> Option<&dyn CheckResult> {
        match self {
            Self::Login(result) => Some(result),
            Self::Logout(result) => Some(result),
            Self::AuthStatus(result) => Some(result),
            Self::Initialize(result) => Some(&**result),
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
            Self::NewSession(result) => Some(result),
            #[cfg(feature = "unstable")]
            Self::SessionOptions(result) => Some(result),
            Self::Prompt(result) => Some(result),
            Self::ResumeSession(result) => Some(result),
            Self::SetSessionConfigOption(result) => Some(result),
            Self::SetSessionTitle(result) => Some(result),
            #[cfg(feature = "unstable")]
            Self::SessionStatus(result) => Some(result),
            #[cfg(feature = "unstable")]
            Self::UnarchiveSession(result) => Some(result),
            Self::CancelTerminal(result) => Some(result),
            Self::CancelToolCall(result) => Some(result),
            Self::TurnEnd(_) => None,
            Self::Raw(_) => None,
        }
    }
}

impl Sealed for AgentResponse {}

impl Response for AgentResponse {
    fn put(self, slot: &mut ResultSlot<'_>) -> Option<Value> {
        match self {
            Self::Login(result) => slot.fill(result).and(None),
            Self::Logout(result) => slot.fill(result).and(None),
            Self::AuthStatus(result) => slot.fill(result).and(None),
            Self::Initialize(result) => slot.fill(*result).and(None),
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
            Self::NewSession(result) => slot.fill(result).and(None),
            #[cfg(feature = "unstable")]
            Self::SessionOptions(result) => slot.fill(result).and(None),
            Self::Prompt(result) => slot.fill(result).and(None),
            Self::ResumeSession(result) => slot.fill(result).and(None),
            Self::SetSessionConfigOption(result) => slot.fill(result).and(None),
            Self::SetSessionTitle(result) => slot.fill(result).and(None),
            #[cfg(feature = "unstable")]
            Self::SessionStatus(result) => slot.fill(result).and(None),
            #[cfg(feature = "unstable")]
            Self::UnarchiveSession(result) => slot.fill(result).and(None),
            Self::CancelTerminal(result) => slot.fill(result).and(None),
            Self::CancelToolCall(result) => slot.fill(result).and(None),
            Self::TurnEnd(result) => slot.fill(result).and(None),
            Self::Raw(result) => slot.fill(result),
        }
    }
}
