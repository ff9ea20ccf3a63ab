/// Runs one turn. A session's turns come one at a time.
///
/// Watch `session.is_cancelled()`, await `session.cancelled()`, or wrap the work in
/// `session.until_cancelled(..)`. A turn that was cancelled ends with `cancelled`, whatever
/// this returns.
async fn prompt(&self, request: PromptRequest, session: AgentSession) -> Result<PromptResponse, RpcError>;
