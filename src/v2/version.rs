//! What version 2 does in its own way.

use std::collections::BTreeMap;

use super::schema::*;
use super::{AgentResponse, PromptAndWait, TurnEnd, checks};
use crate::protocol::{Answered, Check, Version};
use crate::wire::{Encoded, RpcError};
use crate::{Error, Result};

/// Version 2, as the parameter of the types that serve every version.
#[derive(Debug)]
pub enum Version2 {}

#[expect(private_interfaces, reason = "the functions are not public API")]
impl Version for Version2 {
    type WholeTurn = PromptAndWait;
    type TurnEnd = TurnEnd;
    type SignInRequest = LoginAuthRequest;
    type Answered = MessageTexts;

    fn whole_turn(session: &SessionId, prompt: Vec<ContentBlock>) -> PromptAndWait {
        PromptAndWait(PromptRequest::new(session, prompt))
    }

    fn as_turn_end(response: &AgentResponse) -> Option<&TurnEnd> {
        if let AgentResponse::TurnEnd(end) = response { Some(end) } else { None }
    }

    fn stop_reason(end: TurnEnd) -> StopReason {
        end.stop_reason
    }

    fn turn_end(
        message: Option<MessageId>,
        idle: Option<&Encoded>,
    ) -> Option<Result<AgentResponse>> {
        let end = match idle.map(Encoded::decode) {
            None => TurnEnd::cancelled(message),
            Some(Some(StateUpdate::Idle(idle))) => TurnEnd::new(message, idle),
            Some(_) => TurnEnd::new(message, IdleStateUpdate::new()),
        };
        let unexplained = || RpcError::internal("The agent's work failed");
        Some(match end.stop_reason {
            StopReason::Error(failure) => {
                Err(Error::Peer(failure.error.unwrap_or_else(unexplained)))
            }
            _ => Ok(AgentResponse::TurnEnd(end)),
        })
    }

    fn sign_in(method: AuthMethodId) -> LoginAuthRequest {
        LoginAuthRequest::new(method)
    }

    fn agent_info(hello: &InitializeResponse) -> Option<&Implementation> {
        Some(&hello.info)
    }

    /// The question takes its title from the call.
    fn ask_permission(
        session: &SessionId,
        tool_call: ToolCallUpdate,
        options: Vec<PermissionOption>,
    ) -> RequestPermissionRequest {
        let title = tool_call.title.as_set().or(tool_call.name.as_set());
        let title = title.map_or("Allow this tool call?", String::as_str);
        RequestPermissionRequest::new(session, title, options)
            .subject(ToolCallPermissionSubject::new(tool_call))
    }

    fn check_servers(servers: &[McpServer], check: &mut Check<'_>) {
        checks::servers(servers, check);
    }
}

impl Version2 {
    pub(super) fn sign_in_id(method: &AuthMethod) -> Option<AuthMethodId> {
        method.id()
    }
}

/// The text of the agent's messages, each of which may grow or be replaced at any time.
#[derive(Debug, Default)]
pub struct MessageTexts {
    texts: Vec<String>,
    places: BTreeMap<MessageId, usize>,
}

impl MessageTexts {
    fn text(&mut self, id: MessageId) -> &mut String {
        let place = *self.places.entry(id).or_insert(self.texts.len());
        self.texts.resize(self.texts.len().max(place + 1), String::new());
        &mut self.texts[place]
    }
}

impl Answered<SessionUpdate> for MessageTexts {
    fn add(&mut self, update: SessionUpdate) {
        match update {
            SessionUpdate::AgentMessageChunk(chunk) => {
                self.text(chunk.message_id).push_str(chunk.content.as_text().unwrap_or_default());
            }
            SessionUpdate::AgentMessage(message) if !message.content.is_keep() => {
                let blocks = message.content.as_set().into_iter().flatten();
                *self.text(message.message_id) = blocks.filter_map(ContentBlock::as_text).collect();
            }
            _ => {}
        }
    }

    fn into_text(self) -> String {
        self.texts.concat()
    }
}
