//! Shorter ways to build and read common values.

use super::*;
use crate::schema::conveniences::{common_conveniences, from_text};

common_conveniences!();

impl SessionUpdate {
    /// The next piece of the agent's message `id`.
    pub fn agent_message(id: impl Into<MessageId>, content: impl Into<ContentBlock>) -> Self {
        Self::AgentMessageChunk(ContentChunk::new(id, content))
    }

    /// The next piece of the agent's thought `id`.
    pub fn agent_thought(id: impl Into<MessageId>, content: impl Into<ContentBlock>) -> Self {
        Self::AgentThoughtChunk(ContentChunk::new(id, content))
    }

    /// The next piece of the user's message `id`.
    pub fn user_message(id: impl Into<MessageId>, content: impl Into<ContentBlock>) -> Self {
        Self::UserMessageChunk(ContentChunk::new(id, content))
    }
}

impl RequestPermissionResponse {
    /// The answer when the work was cancelled before the user chose.
    pub fn cancelled() -> Self {
        Self::new(CancelledPermissionOutcome::new())
    }
}

impl AuthMethod {
    /// What `auth/login` calls this method. `None` only for an unknown kind that lacks its id.
    pub fn id(&self) -> Option<AuthMethodId> {
        match self {
            Self::Terminal(method) => Some(method.method_id.clone()),
            Self::Agent(method) => Some(method.method_id.clone()),
            Self::Unknown(method) => method.payload().get("methodId")?.as_str().map(Into::into),
        }
    }
}

impl From<StopReason> for IdleStateUpdate {
    fn from(reason: StopReason) -> Self {
        Self::new().reason(reason)
    }
}

impl StateUpdate {
    /// The work that goes on whatever the state, if the agent reports that.
    pub fn background(&self) -> Option<&[BackgroundWork]> {
        match self {
            Self::Running(RunningStateUpdate { background, .. })
            | Self::Idle(IdleStateUpdate { background, .. })
            | Self::RequiresAction(RequiresActionStateUpdate { background, .. })
            | Self::Unknown(UnknownStateUpdate { background, .. }) => background.as_deref(),
            Self::Other(_) => None,
        }
    }
}
