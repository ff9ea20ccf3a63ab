impl Sealed for ThisVersion {}

impl Types for ThisVersion {
    const NUMBER: ProtocolVersion = NUMBER;

    type ClientRequest = ClientRequest;
    type ClientNotification = ClientNotification;
    type ClientResponse = ClientResponse;
    type AgentRequest = AgentRequest;
    type AgentNotification = AgentNotification;
    type AgentResponse = AgentResponse;

    type InitializeRequest = InitializeRequest;
    type InitializeResponse = InitializeResponse;
    type AuthMethodAgent = AuthMethodAgent;
    type AuthMethodTerminal = AuthMethodTerminal;
    type NewSessionRequest = NewSessionRequest;
    type NewSessionResponse = NewSessionResponse;
    type ResumeSessionRequest = ResumeSessionRequest;
    type SetSessionConfigOptionRequest = SetSessionConfigOptionRequest;
    type CancelNotification = CancelNotification;
    type RequestPermissionRequest = RequestPermissionRequest;
    type RequestPermissionResponse = RequestPermissionResponse;
    type CreateElicitationRequest = CreateElicitationRequest;
    type CreateElicitationResponse = CreateElicitationResponse;

    type SessionUpdate = SessionUpdate;
    type ContentBlock = ContentBlock;
    type StopReason = StopReason;
    type ToolCallUpdate = ToolCallUpdate;
    type McpServer = McpServer;
    type SessionConfigOption = SessionConfigOption;
    type SessionConfigValue = SessionConfigValue;
    type ElicitationSchema = ElicitationSchema;

    fn new_session(cwd: AbsolutePath) -> NewSessionRequest {
        NewSessionRequest::new(cwd)
    }

    fn resume_session(session: &SessionId, cwd: AbsolutePath) -> ResumeSessionRequest {
        ResumeSessionRequest::new(session, cwd)
    }

    fn cancel(session: &SessionId) -> CancelNotification {
        CancelNotification::new(session)
    }

    fn set_option(session: &SessionId, option: SessionConfigId, value: SessionConfigValue) -> SetSessionConfigOptionRequest {
        SetSessionConfigOptionRequest::new(session, option, value)
    }

    fn form_elicitation(message: String, form: ElicitationSchema, scope: ElicitationScope) -> CreateElicitationRequest {
        CreateElicitationRequest::new(message, ElicitationFormMode::new(form, scope))
    }

    fn url_elicitation(message: String, mode: ElicitationUrlMode) -> CreateElicitationRequest {
        CreateElicitationRequest::new(message, mode)
    }

    fn select(option: PermissionOptionId) -> RequestPermissionResponse {
        RequestPermissionResponse::selected(option)
    }

    #[inline]
    fn as_update(notification: &AgentNotification) -> Option<(&SessionId, &SessionUpdate)> {
        let AgentNotification::Update(params) = notification else { return None };
        Some((&params.session_id, &params.update))
    }

    #[inline]
    fn into_update(notification: AgentNotification) -> Option<SessionUpdate> {
        let AgentNotification::Update(params) = notification else { return None };
        Some(params.update)
    }

    fn as_permission(request: &AgentRequest) -> Option<&SessionId> {
        let AgentRequest::RequestPermission(params, _) = request else { return None };
        Some(&params.session_id)
    }

    fn into_permission(request: AgentRequest) -> Option<(RequestPermissionRequest, Reply<RequestPermissionResponse>)> {
        let AgentRequest::RequestPermission(params, reply) = request else { return None };
        Some((params, reply))
    }

    fn as_new_session(response: &AgentResponse) -> Option<(&SessionId, &NewSessionResponse)> {
        let AgentResponse::NewSession(result) = response else { return None };
        Some((&result.session_id, result))
    }

    fn options(response: SetSessionConfigOptionResponse) -> Vec<SessionConfigOption> {
        response.config_options
    }

    fn chosen(request: RequestPermissionRequest, response: RequestPermissionResponse) -> Option<PermissionOption> {
        let selected = selected_option(&response)?;
        request.options.into_iter().find(|option| option.option_id == *selected)
    }

    fn sign_in_methods(hello: &InitializeResponse) -> Vec<AuthMethodAgent> {
        let by_agent = |method: &AuthMethod| match method {
            AuthMethod::Agent(method) => Some(method.clone()),
            _ => None,
        };
        hello.auth_methods.iter().filter_map(by_agent).collect()
    }

    fn add_terminal_sign_in(hello: &mut InitializeResponse, method: AuthMethodTerminal) {
        hello.auth_methods.push(method.into());
    }

    fn fit_sign_in_methods(hello: &mut InitializeResponse, client: &InitializeRequest) {
        if !client_capabilities(client).has(Capability::TerminalAuth) {
            hello.auth_methods.retain(|method| !is_terminal(method));
        }
    }

    fn server(server: &McpServer) -> (Kind<'_>, Option<&Arc<str>>) {
        match server {
            #[cfg(feature = "unstable")]
            McpServer::Acp(offered) => (server.kind(), Some(offered.server_id.shared())),
            _ => (server.kind(), None),
        }
    }
}

fn selected_option(response: &RequestPermissionResponse) -> Option<&PermissionOptionId> {
    let RequestPermissionOutcome::Selected(choice) = &response.outcome else { return None };
    Some(&choice.option_id)
}

fn is_terminal(method: &AuthMethod) -> bool {
    matches!(method, AuthMethod::Terminal(_))
}

impl CheckParams for InitializeRequest {
    fn check(&self, check: &mut Check<'_>) -> Effect {
        check.initialize(self.protocol_version, client_capabilities(self), false)
    }
}

impl CheckResult for InitializeResponse {
    fn check(&self, request: &Effect, check: &mut Check<'_>) -> Outcome {
        let (terminal, others): (Vec<_>, Vec<_>) = self.auth_methods.iter().partition(|it| is_terminal(it));
        let methods = others.into_iter().filter_map(ThisVersion::sign_in_id).collect();
        check.initialized(request, (self.protocol_version, agent_capabilities(self)), (methods, !terminal.is_empty()))
    }

    fn lessen(&self, _: &mut Lessening<'_>) -> Option<Box<dyn CheckResult>> {
        let mut lesser = self.clone();
        lesser.auth_methods.retain(|method| !is_terminal(method));
        Some(Box::new(lesser))
    }

    /// An application that echoes the client's number would claim a version it does not speak.
    fn amended(&self, _: bool) -> Option<Box<dyn CheckResult>> {
        Some(Box::new(Self { protocol_version: NUMBER, ..self.clone() }))
    }
}

impl CheckParams for SessionNotification {
    #[inline]
    fn check(&self, check: &mut Check<'_>) -> Effect {
        self.update.check(&self.session_id, check)
    }

    fn lessen(&self, lessening: &mut Lessening<'_>) -> Option<Lesser<Box<dyn CheckParams>>> {
        let lesser = self.update.lessen(&self.session_id, lessening)?;
        Some(lesser.map(|update| Box::new(Self { update, ..self.clone() }) as _))
    }

    fn to_held(&self) -> Option<Box<dyn CheckParams + Send>> {
        Some(Box::new(self.clone()))
    }
}

impl CheckResult for ListSessionsResponse {
    #[cfg(feature = "unstable")]
    fn check(&self, _: &Effect, check: &mut Check<'_>) -> Outcome {
        check.archive_states(self.sessions.iter().map(|session| session.archived));
        Outcome::None
    }
}

impl CheckResult for RequestPermissionResponse {
    fn check(&self, request: &Effect, check: &mut Check<'_>) -> Outcome {
        check.permission_answer(request, selected_option(self))
    }
}

impl CheckParams for CreateElicitationRequest {
    fn check(&self, check: &mut Check<'_>) -> Effect {
        match &self.mode {
            ElicitationMode::Form(form) => check.form_elicitation(&form.scope),
            ElicitationMode::Url(url) => check.url_elicitation(url),
            other => check.unknown_elicitation(other.tag()),
        }
    }
}

impl CheckResult for CreateElicitationResponse {
    fn check(&self, _: &Effect, _: &mut Check<'_>) -> Outcome {
        if self.is_accepted() { Outcome::Accepted } else { Outcome::None }
    }
}

impl Client for () {}

pub(super) async fn serve_initialize(handler: &impl Agent, request: Box<InitializeRequest>, responder: Responder<AgentRole, InitializeResponse>) {
    let response = responder.peer().answer_initialize(&request, |response| handler.initialize(&request, response));
    responder.finish(response);
}
