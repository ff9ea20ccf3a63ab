//! The idempotency keys of the prompts that an agent has inserted.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use super::Effect;
use crate::schema::{MessageId, SessionId};

#[derive(Debug, Default)]
pub(super) struct IdempotencyKeys {
    sessions: BTreeMap<SessionId, SessionKeys>,
    count: usize,
}

#[derive(Debug, Default)]
struct SessionKeys {
    messages: BTreeMap<Arc<str>, MessageId>,
    oldest_first: VecDeque<Arc<str>>,
}

impl IdempotencyKeys {
    pub(super) fn len(&self) -> usize {
        self.count
    }

    /// The message that was inserted for this prompt's key, if the prompt is a retry.
    pub(super) fn first_message(&self, prompt: &Effect) -> Option<&MessageId> {
        let Effect::Prompt { session, key: Some(key) } = prompt else { return None };
        self.sessions.get(session)?.messages.get(key)
    }

    /// With `most` keys in all, a session's new one takes the place of its oldest.
    pub(super) fn keep(
        &mut self,
        session: &SessionId,
        key: Arc<str>,
        message: &MessageId,
        most: usize,
    ) {
        let keys = self.sessions.entry(session.clone()).or_default();
        if self.count >= most
            && let Some(oldest) = keys.oldest_first.pop_front()
        {
            self.count -= usize::from(keys.messages.remove(&oldest).is_some());
        }
        if keys.messages.insert(key.clone(), message.clone()).is_none() {
            keys.oldest_first.push_back(key);
            self.count += 1;
        }
    }

    pub(super) fn forget(&mut self, session: &SessionId) {
        self.count -= self.sessions.remove(session).map_or(0, |keys| keys.messages.len());
    }
}
