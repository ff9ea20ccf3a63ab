//! What version 1 does in its own way.

use super::AgentResponse;
use super::schema::*;
use crate::protocol::{Answered, Version};

/// Version 1, as the parameter of the types that serve every version.
#[derive(Debug)]
pub enum Version1 {}

impl Version for Version1 {
    type WholeTurn = PromptRequest;
    type TurnEnd = PromptResponse;
    type SignInRequest = AuthenticateRequest;
    type Answered = String;

    fn whole_turn(session: &SessionId, prompt: Vec<ContentBlock>) -> PromptRequest {
        PromptRequest::new(session, prompt)
    }

    fn as_turn_end(response: &AgentResponse) -> Option<&PromptResponse> {
        if let AgentResponse::Prompt(end) = response { Some(end) } else { None }
    }

    fn stop_reason(end: PromptResponse) -> StopReason {
        end.stop_reason
    }

    fn sign_in(method: AuthMethodId) -> AuthenticateRequest {
        AuthenticateRequest::new(method)
    }

    fn agent_info(hello: &InitializeResponse) -> Option<&Implementation> {
        hello.agent_info.as_ref()
    }

    fn ask_permission(
        session: &SessionId,
        tool_call: ToolCallUpdate,
        options: Vec<PermissionOption>,
    ) -> RequestPermissionRequest {
        RequestPermissionRequest::new(session, tool_call, options)
    }
}

impl Version1 {
    pub(super) fn sign_in_id(method: &AuthMethod) -> Option<AuthMethodId> {
        Some(method.id().clone())
    }
}

impl Answered<SessionUpdate> for String {
    fn add(&mut self, update: SessionUpdate) {
        self.extend(update.agent_text());
    }

    fn into_text(self) -> String {
        self
    }
}
