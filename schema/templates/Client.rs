/// Handles an update, which may come at any time. The next waits until this returns.
async fn update(&self, notification: SessionNotification, session: ClientSession) -> Result<(), RpcError> {
    Ok(())
}

/// Asks the user about a tool call. The default rejects it.
///
/// If the turn is cancelled or the agent withdraws the question, the answer is given for you,
/// `session.cancelled()` ends, and this future is dropped.
async fn request_permission(&self, request: RequestPermissionRequest, session: ClientSession) -> Result<RequestPermissionResponse, RpcError> {
    Ok(request.select(PermissionOptionKind::RejectOnce))
}

/// The agent says whether the user is signed in, which replaces what it said before.
async fn auth_status_update(&self, notification: AuthStatusUpdateNotification, peer: AgentHandle) -> Result<(), RpcError> {
    Ok(())
}

/// Answers a request that is neither standard nor a routed extension. The default is -32601.
async fn raw_request(&self, request: RawMessage, peer: AgentHandle) -> Result<Value, RpcError> {
    Err(RpcError::method_not_found())
}

/// Handles a notification that is neither standard nor a routed extension.
async fn raw_notification(&self, notification: RawMessage, peer: AgentHandle) -> Result<(), RpcError> {
    Ok(())
}

/// Hears of whatever was amiss, panics and failed notification handlers included.
fn diagnostic(&self, diagnostic: Diagnostic) {}
