//! What a client can do through its handles in version 2 alone.

use std::collections::BTreeMap;
use std::path::Path;

use super::{ClientSession, SessionBuilder};
use crate::v2::AgentResponse;
pub(super) use crate::v2::connection::{TurnEnd, whole_turn};
use crate::v2::schema::*;
use crate::{Closed, Result};

pub(super) fn turn_end(response: &AgentResponse) -> Option<&TurnEnd> {
    if let AgentResponse::TurnEnd(end) = response { Some(end) } else { None }
}

/// The text of the agent's messages, each of which may grow or be replaced at any time.
#[derive(Default)]
pub(super) struct Said {
    texts: Vec<String>,
    places: BTreeMap<MessageId, usize>,
}

impl Said {
    pub(super) fn add(&mut self, update: SessionUpdate) {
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

    fn text(&mut self, id: MessageId) -> &mut String {
        let place = *self.places.entry(id).or_insert(self.texts.len());
        self.texts.resize(self.texts.len().max(place + 1), String::new());
        &mut self.texts[place]
    }

    pub(super) fn into_text(self) -> String {
        self.texts.concat()
    }
}

impl ClientSession {
    /// Sends a prompt and gives the id of its message as soon as the agent has inserted it, without
    /// waiting for the work. Dropping the future withdraws a prompt that the agent still holds.
    pub async fn submit(&self, content: impl Into<ContentBlock>) -> Result<MessageId> {
        Ok(self.peer().prompt(PromptRequest::new(self.id(), [content.into()])).await?.message_id)
    }

    /// Waits until no turn of ours is open and the agent reports no work, whoever started it.
    pub async fn idle(&self) -> Result<()> {
        let mut updates = self.updates();
        while self.peer().look(|connection| connection.is_busy(self.id())) {
            if updates.next().await.transpose()?.is_none() {
                let closed = self.peer().look(|connection| connection.closed().cloned());
                return closed.map_or(Ok(()), |cause: Closed| Err(cause.into()));
            }
        }
        Ok(())
    }

    /// Resumes this stored session, whose history is replayed as updates. Await the builder.
    pub fn load(&self, cwd: impl AsRef<Path>) -> SessionBuilder<ResumeSessionRequest> {
        self.resume(cwd).replay()
    }

    /// Asks to stop one tool call that offers it. Its final status confirms that later.
    pub async fn cancel_tool_call(&self, id: impl Into<ToolCallId>) -> Result<()> {
        self.peer().cancel_tool_call(CancelToolCallRequest::new(self.id(), id)).await.map(drop)
    }

    /// Asks to stop one terminal that offers it. Its exit status confirms that later.
    pub async fn cancel_terminal(&self, id: impl Into<TerminalId>) -> Result<()> {
        self.peer().cancel_terminal(CancelTerminalRequest::new(self.id(), id)).await.map(drop)
    }
}
