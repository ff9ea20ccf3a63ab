//! Shorter ways to build and read common values.

use super::*;
use crate::schema::conveniences::{common_conveniences, from_text};

common_conveniences!();

impl SessionUpdate {
    /// The next piece of the agent's reply.
    pub fn agent_message(content: impl Into<ContentBlock>) -> Self {
        Self::AgentMessageChunk(ContentChunk::new(content))
    }

    /// The next piece of the agent's reasoning.
    pub fn agent_thought(content: impl Into<ContentBlock>) -> Self {
        Self::AgentThoughtChunk(ContentChunk::new(content))
    }

    /// The next piece of what the user said, as when a session is replayed.
    pub fn user_message(content: impl Into<ContentBlock>) -> Self {
        Self::UserMessageChunk(ContentChunk::new(content))
    }
}

impl RequestPermissionResponse {
    /// The answer when the turn was cancelled before the user chose.
    pub fn cancelled() -> Self {
        Self::new(RequestPermissionOutcome::Cancelled)
    }
}

impl From<StopReason> for PromptResponse {
    fn from(reason: StopReason) -> Self {
        Self::new(reason)
    }
}

impl AuthMethod {
    /// What `authenticate` calls this method.
    pub fn id(&self) -> &AuthMethodId {
        match self {
            Self::Terminal(method) => &method.id,
            Self::Agent(method) => &method.id,
        }
    }
}
