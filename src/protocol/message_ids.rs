//! The ids that an agent's sessions and messages get when its application names none.

use std::collections::BTreeMap;

use super::ProtocolState;
use crate::schema::{MessageId, SessionId};

/// What an agent's chunk is a part of.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Speech {
    Message,
    Thought,
}

#[derive(Debug, Default)]
pub(super) struct MessageIds {
    sessions: BTreeMap<SessionId, SessionMessages>,
    /// Sets this connection's ids apart from those of any other.
    seed: u64,
    given: u64,
}

#[derive(Debug, Default)]
struct SessionMessages {
    /// The id of the latest prompt, which the ids of the agent's own messages are made from.
    prompt: Option<MessageId>,
    /// The message or thought that the next chunk of its kind goes on with.
    current: Option<(Speech, MessageId)>,
}

impl MessageIds {
    pub(super) fn len(&self) -> usize {
        self.sessions.len()
    }

    pub(super) fn set_seed(&mut self, seed: u64) {
        self.seed = seed;
    }

    pub(super) fn fresh(&mut self) -> String {
        self.given += 1;
        format!("{:x}-{}", self.seed, self.given)
    }

    pub(super) fn start_turn(&mut self, session: &SessionId, prompt: Option<&MessageId>) {
        let messages = self.sessions.entry(session.clone()).or_default();
        (messages.prompt, messages.current) = (prompt.cloned().or(messages.prompt.take()), None);
    }

    /// A client places a message where it starts, so what follows a tool call is a new one.
    pub(super) fn end_message(&mut self, session: &SessionId) {
        self.sessions.get_mut(session).map(|messages| messages.current.take());
    }

    pub(super) fn forget(&mut self, session: &SessionId) {
        self.sessions.remove(session);
    }
}

impl ProtocolState {
    /// The id for the session's next chunk of a message or thought.
    #[inline]
    pub(super) fn next_chunk_id(&mut self, session: &SessionId, speech: Speech) -> MessageId {
        let ids = &mut self.message_ids;
        let messages = ids.sessions.get(session);
        if let Some((_, id)) =
            messages.and_then(|it| it.current.as_ref()).filter(|it| it.0 == speech)
        {
            return id.clone();
        }
        let (prompt, fresh) = (messages.and_then(|it| it.prompt.clone()), ids.fresh());
        let id = MessageId::from(prompt.map_or(fresh, |prompt| format!("{prompt}.{}", ids.given)));
        if self.sessions.has(session) {
            ids.sessions.entry(session.clone()).or_default().current = Some((speech, id.clone()));
        }
        id
    }
}
