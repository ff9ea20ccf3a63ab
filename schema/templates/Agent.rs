/// Makes a session. Updates sent for it from here go out right after the response. The default
/// gives it [a fresh id](ClientHandle::fresh_session_id) and keeps nothing.
async fn new_session(&self, request: NewSessionRequest, peer: ClientHandle) -> Result<NewSessionResponse, RpcError> {
    Ok(NewSessionResponse::new(peer.fresh_session_id()))
}

/// The client has sent `session/cancel`. The session's turns have been marked already, so this
/// is for work outside a turn, such as a subagent's.
async fn cancel(&self, notification: CancelNotification, session: AgentSession) -> Result<(), RpcError> {
    Ok(())
}

/// Fits the answer to `initialize`, which holds what the builder was told, to this client.
fn initialize(&self, request: &InitializeRequest, response: &mut InitializeResponse) -> Result<(), RpcError> {
    Ok(())
}

/// Answers a request that is neither standard nor a routed extension. The default is -32601.
async fn raw_request(&self, request: RawMessage, peer: ClientHandle) -> Result<Value, RpcError> {
    Err(RpcError::method_not_found())
}

/// Handles a notification that is neither standard nor a routed extension.
async fn raw_notification(&self, notification: RawMessage, peer: ClientHandle) -> Result<(), RpcError> {
    Ok(())
}

/// Hears of whatever was amiss, panics and failed notification handlers included.
fn diagnostic(&self, diagnostic: Diagnostic) {}
