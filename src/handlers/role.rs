//! What the dispatcher needs to know of a role.

use super::SessionEvent;
use crate::Result;
use crate::protocol::{AgentRole, CallEnd, ClientRole, Config, Role, Version};
use crate::schema::SessionId;

/// One end of one version of ACP, such as [`v1::AgentRole`](crate::v1::AgentRole). Only this crate
/// implements it.
#[expect(private_bounds, reason = "how a role is driven is not public API")]
pub trait HandlerRole: Role<Config = Config> + Dispatched {}

impl<V: Version> HandlerRole for ClientRole<V> {}

impl<V: Version> HandlerRole for AgentRole<V> {}

/// The defaults are an agent's, whose sessions have no streams.
pub(crate) trait Dispatched: Role {
    /// Our half of `initialize`.
    type OwnHandshake: Send;
    /// What a session's stream yields.
    type StreamItem: Send;

    /// The session that a notification updates.
    fn updated_session(_notification: &Self::Notification) -> Option<&SessionId> {
        None
    }

    fn item_for_update(_notification: &Self::Notification) -> Option<Self::StreamItem> {
        None
    }

    /// How the end of a turn, a load or a resume shows in its session's stream.
    fn item_for_call(_end: &CallEnd, _result: &Result<Self::Response>) -> Option<Self::StreamItem> {
        None
    }
}

impl<V: Version> Dispatched for AgentRole<V> {
    type OwnHandshake = V::InitializeResponse;
    type StreamItem = ();
}

impl<V: Version> Dispatched for ClientRole<V> {
    type OwnHandshake = V::InitializeRequest;
    type StreamItem = SessionEvent<V::SessionUpdate, V::TurnEnd>;

    #[inline]
    fn updated_session(notification: &V::AgentNotification) -> Option<&SessionId> {
        Some(V::as_update(notification)?.0)
    }

    fn item_for_update(notification: &V::AgentNotification) -> Option<Self::StreamItem> {
        Some(SessionEvent::Update(V::as_update(notification)?.1.clone()))
    }

    fn item_for_call(end: &CallEnd, result: &Result<V::AgentResponse>) -> Option<Self::StreamItem> {
        Some(match (end, result) {
            (CallEnd::Turn { .. }, Ok(response)) => {
                SessionEvent::TurnEnded(Ok(V::as_turn_end(response)?.clone()))
            }
            (CallEnd::Turn { .. }, Err(error)) => SessionEvent::TurnEnded(Err(error.clone())),
            (_, result) => SessionEvent::Attached(result.as_ref().map(drop).map_err(Clone::clone)),
        })
    }
}
