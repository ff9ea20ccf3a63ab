//! What a client can do through its handles in version 1 alone.

use std::path::Path;

use super::{ClientSession, SessionBuilder};
use crate::Result;
use crate::v1::AgentResponse;
use crate::v1::schema::*;

pub(super) use crate::v1::connection::{TurnEnd, whole_turn};

pub(super) fn turn_end(response: &AgentResponse) -> Option<&TurnEnd> {
    if let AgentResponse::Prompt(end) = response { Some(end) } else { None }
}

/// The text of the agent's messages.
#[derive(Default)]
pub(super) struct Said(String);

impl Said {
    pub(super) fn add(&mut self, update: SessionUpdate) {
        self.0.extend(update.agent_text());
    }

    pub(super) fn into_text(self) -> String {
        self.0
    }
}

impl ClientSession {
    /// Loads this stored session, whose history is replayed as updates. Await the builder.
    pub fn load(&self, cwd: impl AsRef<Path>) -> SessionBuilder<LoadSessionRequest> {
        SessionBuilder::new(self.peer(), cwd.as_ref(), |cwd| {
            LoadSessionRequest::new(cwd, self.id())
        })
    }

    /// Switches to one of the modes that the session lists.
    pub async fn set_mode(&self, mode: impl Into<SessionModeId>) -> Result<()> {
        self.peer().set_session_mode(SetSessionModeRequest::new(self.id(), mode)).await.map(drop)
    }
}
