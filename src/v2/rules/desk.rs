//! What an agent keeps about its sessions beyond the ledger.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use crate::rpc::{CallId, ReplyId};
use crate::v2::schema::*;

#[derive(Default)]
pub(crate) struct Desk {
    pub(super) sessions: BTreeMap<SessionId, Session>,
    /// The open resumes that asked for a replay.
    pub(super) replays: BTreeMap<SessionId, BTreeSet<ReplyId>>,
    /// Turns that ended during one, and keep their places in the queue until it is over.
    pub(super) ended: BTreeMap<SessionId, Vec<ReplyId>>,
    /// The open questions that a cancel spares.
    pub(super) spared: BTreeSet<CallId>,
    /// The request being sent is one of those.
    pub(crate) in_background: bool,
    /// Another connection would serve a client that asked for version 1.
    pub(crate) beside_v1: bool,
    /// How many idempotency keys the sessions hold.
    pub(super) keys: usize,
    message_ids: u64,
}

#[derive(Default)]
pub(super) struct Session {
    /// The turns that have started and not ended.
    pub(super) running: BTreeSet<ReplyId>,
    /// The state last reported.
    pub(super) state: Option<StateUpdate>,
    keys: BTreeMap<IdempotencyKey, MessageId>,
    oldest_keys: VecDeque<IdempotencyKey>,
    /// The id of the latest prompt, which the ids of the agent's own messages are made from.
    pub(super) prompt: Option<MessageId>,
    /// The message or thought that the next chunk of its kind goes on with.
    pub(super) speaking: Option<(Speech, MessageId)>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Speech {
    Message,
    Thought,
}

impl Desk {
    /// The resume that live updates of the session have to wait for.
    #[inline]
    pub(crate) fn replay_of(&self, session: &SessionId) -> Option<ReplyId> {
        self.replays.get(session)?.last().copied()
    }

    /// A client places a message where it starts, so what follows a tool call is a new one.
    #[inline]
    pub(crate) fn note_update(&mut self, session: &SessionId, update: &SessionUpdate) {
        use SessionUpdate as U;
        if matches!(update, U::ToolCallUpdate(_) | U::UserMessage(_) | U::UserMessageChunk(_))
            && let Some(session) = self.sessions.get_mut(session)
        {
            session.speaking = None;
        }
    }

    pub(super) fn known_key(&self, request: &PromptRequest) -> Option<&MessageId> {
        self.sessions.get(&request.session_id)?.keys.get(request.idempotency_key.as_ref()?)
    }

    /// With `most` keys in all, a session's new one takes the place of its oldest.
    pub(super) fn keep_key(&mut self, request: &PromptRequest, message: &MessageId, most: usize) {
        let (Some(session), Some(key)) =
            (self.sessions.get_mut(&request.session_id), &request.idempotency_key)
        else {
            return;
        };
        if self.keys >= most
            && let Some(oldest) = session.oldest_keys.pop_front()
        {
            self.keys -= usize::from(session.keys.remove(&oldest).is_some());
        }
        if session.keys.insert(key.clone(), message.clone()).is_none() {
            session.oldest_keys.push_back(key.clone());
            self.keys += 1;
        }
    }

    pub(super) fn forget(&mut self, session: &SessionId) {
        self.keys -= self.sessions.remove(session).map_or(0, |session| session.keys.len());
    }

    pub(crate) fn fresh_message_id(&mut self) -> MessageId {
        self.message_ids += 1;
        format!("message-{}", self.message_ids).into()
    }

    pub(crate) fn is_replay(&self, session: &SessionId, request: Option<ReplyId>) -> bool {
        self.replays.get(session).zip(request).is_some_and(|(open, id)| open.contains(&id))
    }

    /// The id for the next chunk of a message or thought. `keep` says that the session is active.
    #[inline]
    pub(crate) fn speak(
        &mut self,
        id: &SessionId,
        speech: Speech,
        keep: impl FnOnce() -> bool,
    ) -> MessageId {
        let session = self.sessions.get(id);
        if let Some((_, message)) =
            session.and_then(|it| it.speaking.as_ref()).filter(|it| it.0 == speech)
        {
            return message.clone();
        }
        let (prompt, fresh) = (session.and_then(|it| it.prompt.clone()), self.fresh_message_id());
        let message = prompt.map_or(fresh.clone(), |prompt| format!("{prompt}.{fresh}").into());
        if keep() {
            self.sessions.entry(id.clone()).or_default().speaking = Some((speech, message.clone()));
        }
        message
    }
}
