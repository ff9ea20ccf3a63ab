// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

impl UnstableTypes for ThisVersion {
    type ForkSessionRequest = ForkSessionRequest;
    type SessionStatusRequest = SessionStatusRequest;

    fn fork_session(source: &SessionId, cwd: AbsolutePath) -> ForkSessionRequest {
        ForkSessionRequest::new(source, cwd)
    }

    fn session_status(session: &SessionId) -> SessionStatusRequest {
        SessionStatusRequest::new(session)
    }

    fn as_fork(response: &AgentResponse) -> Option<&ForkSessionResponse> {
        let AgentResponse::ForkSession(result) = response else { return None };
        Some(result)
    }
}

impl SessionBuilder<ForkSessionRequest> {
    /// Copies the history only up to a cursor that allows a fork.
    pub fn at(self, cursor: impl Into<CursorId>) -> Self {
        self.with(|request| request.cursor_id = Some(cursor.into()))
    }
}

impl CheckParams for InitializeProxyRequest {
    fn check(&self, check: &mut Check<'_>) -> Effect {
        check.initialize(self.0.protocol_version, client_capabilities(&self.0), true)
    }
}

impl CheckResult for InitializeProxyResponse {
    fn check(&self, request: &Effect, check: &mut Check<'_>) -> Outcome {
        self.0.check(request, check)
    }
}

pub(super) async fn serve_initialize_proxy(handler: &impl Proxy, request: Box<InitializeProxyRequest>, responder: Responder<AgentRole, InitializeProxyResponse>) {
    let (mut request, peer) = (request.0, responder.peer());
    // Boxed, or every request's future would be as large as this one.
    let response = Box::pin(async {
        let mut response = peer.answer_initialize(&request, |response| handler.initialize(&request, response))?;
        let asked = request.protocol_version;
        handler.initialize_successor(&mut request);
        request.protocol_version = asked;
        handler.successor_initialized(peer.initialize_successor(&request).await?, &mut response)?;
        Ok(response.into())
    });
    responder.finish(response.await);
}
