//! A prompt together with the work that it starts.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::schema::{IdleStateUpdate, MessageId, PromptRequest, StopReason};
use crate::protocol::{Reply, Request, Standard};

/// An agent's right, and duty, to end a turn. It is a reply token whose answer goes out as the
/// session's idle state, once no other turn runs there.
///
/// Spend it with `respond`, or with `reject` for the stop reason `error`, which is also what
/// dropping it gives. A turn that was cancelled ends with `cancelled` whatever you say.
pub type Turn = Reply<IdleStateUpdate>;

/// `session/prompt`, as a call that ends when the work does: at the first change to idle after the
/// agent has inserted the message, in whichever order the response and the updates come.
///
/// It fails with [`Error::Peer`](crate::Error::Peer) if the agent rejects the prompt or the work
/// ends with `error`. To tell those apart, or to use an idempotency key, send the plain request.
#[derive(Debug, Clone, PartialEq)]
pub struct PromptAndWait(pub PromptRequest);

impl Request for PromptAndWait {
    const METHOD: &'static str = PromptRequest::METHOD;
    type Response = TurnEnd;

    fn standard(&self) -> Option<Standard<'_>> {
        Some(Standard::new(self, &[2], Some(&self.0.session_id)))
    }
}

/// How a [`PromptAndWait`] ended.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct TurnEnd {
    /// The id of the user's message. `None` if it was cancelled before it was inserted.
    pub message_id: Option<MessageId>,
    /// Why the work ended; `EndTurn` if the agent did not say.
    pub stop_reason: StopReason,
    /// The state that ended it. It is empty if the turn was cancelled with nothing running.
    pub idle: IdleStateUpdate,
}

impl TurnEnd {
    pub(super) fn new(message_id: Option<MessageId>, idle: IdleStateUpdate) -> Self {
        Self { message_id, stop_reason: idle.reason.clone().unwrap_or(StopReason::EndTurn), idle }
    }

    pub(super) fn cancelled(message_id: Option<MessageId>) -> Self {
        Self { message_id, stop_reason: StopReason::Cancelled, idle: IdleStateUpdate::new() }
    }
}

impl Serialize for PromptAndWait {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for PromptAndWait {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        PromptRequest::deserialize(deserializer).map(Self)
    }
}

/// This is never on the wire, and is stored as a triple.
impl Serialize for TurnEnd {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (&self.message_id, &self.stop_reason, &self.idle).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for TurnEnd {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (message_id, stop_reason, idle) = Deserialize::deserialize(deserializer)?;
        Ok(Self { message_id, stop_reason, idle })
    }
}
