/// Runs one turn. A session's turns come one at a time. By now the prompt has been echoed and
/// acknowledged and `running` reported, and what this returns goes out as the idle state.
///
/// Watch `session.is_cancelled()`, await `session.cancelled()`, or wrap the work in
/// `session.until_cancelled(..)`. A turn that was cancelled ends with `cancelled`, whatever
/// this returns. An error or a panic ends it with `error`.
async fn prompt(&self, request: PromptRequest, session: AgentSession) -> Result<IdleStateUpdate, RpcError>;

/// Names the prompt's message before its turn starts, or rejects it. The default gives it
/// [a fresh id](ClientHandle::fresh_message_id).
///
/// Idempotency keys are remembered for you while the session is active. An agent that stores
/// sessions stores the keys too, looks them up here, and makes ids that stay unique.
async fn accept(&self, request: &PromptRequest, session: &AgentSession) -> Result<Accepted, RpcError> {
    Ok(Accepted::New(session.peer().fresh_message_id()))
}

/// Gives one page of the sessions. The default lists those that are active.
async fn list_sessions(&self, request: ListSessionsRequest, peer: ClientHandle) -> Result<ListSessionsResponse, RpcError> {
    Ok(list_active_sessions(&request, &peer))
}

/// Brings back a stored session. If `replay_from` is set, send its history through `session`;
/// updates sent through any other handle wait until the replay is over. The marker and the
/// current state are sent for you.
///
/// The default knows only the sessions that are active, and has kept no history.
async fn resume_session(&self, request: ResumeSessionRequest, session: AgentSession) -> Result<ResumeSessionResponse, RpcError> {
    resume_active_session(&session)
}

/// Frees the session, which may be unknown, and stops its background work. Its turns have been
/// cancelled, and any that is still running when this returns is ended for you.
async fn close_session(&self, request: CloseSessionRequest, session: AgentSession) -> Result<CloseSessionResponse, RpcError> {
    Ok(CloseSessionResponse::new())
}
