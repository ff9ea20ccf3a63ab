//! How a protocol plugs its types and rules into a [`Connection`](super::Connection).

use std::any::Any;
use std::fmt::Debug;

use serde_json::Value;

use super::{Body, CallId, Endpoint, OpenCall, Outgoing, RpcError, Served, Ticket};
use crate::wire::json::Node;
use crate::{Limits, Result};

/// The types of what one end of a connection takes in.
pub trait Inbound: Debug + Sized + Send + Sync + 'static {
    /// The settings that a connection is made with.
    type Config: Debug + Clone + Default + AsRef<Limits> + Send;
    /// The peer's requests, each with its reply token.
    type Request: Debug + Send;
    /// The peer's notifications.
    type Notification: Debug + Send;
    /// The results of our calls.
    type Response: Response;
}

/// One end of one protocol, such as [`v1::ClientRole`](crate::v1::ClientRole). Only this crate
/// implements it.
#[expect(private_bounds, reason = "the rules are not public API")]
pub trait Role: Inbound + Rules {}

impl<R: Rules> Role for R {}

/// The result of any call of a [`Role`]. [`Call::output`](super::Call::output) gives it its type.
pub trait Response: Debug + Send + Sync {
    /// Moves a typed result into `slot`, if that is an `Option` of its type, or returns a raw one.
    #[doc(hidden)]
    fn put(self, slot: &mut dyn Any) -> Option<Value>;
}

impl Response for Value {
    fn put(self, _: &mut dyn Any) -> Option<Value> {
        Some(self)
    }
}

/// How one of the peer's requests ends.
pub(crate) enum Answer<'a> {
    Result(&'a dyn Body),
    Error(RpcError),
    /// The token was dropped, or the request was dismissed.
    Dropped,
}

/// The JSON-RPC state, and the protocol's on top of it.
pub(crate) struct Core<R: Rules> {
    pub(crate) rpc: Endpoint<R>,
    pub(crate) rules: R::State,
}

/// Every message passes through one of these, which decides what the [`Endpoint`] does with it.
pub(crate) trait Rules: Inbound {
    type State: Send;
    /// What is remembered of an open request, in either direction.
    type Note: Send;

    /// Whether a message may be delivered before those read with it are decoded.
    const PACED: bool = false;

    fn new(config: Self::Config) -> Self::State;

    /// Whether the next message cannot be judged until the application has answered.
    fn is_paused(_state: &Self::State) -> bool {
        false
    }

    /// Whether the unstable schema's fields and variants are decoded.
    #[cfg(feature = "unstable")]
    fn reads_unstable(_state: &Self::State) -> bool {
        false
    }

    /// Whether nobody can be waiting for an answer to `method`.
    fn is_notification(_method: &str) -> bool {
        false
    }

    /// Admits the request, or returns the error to refuse it with.
    fn on_request(
        core: &mut Core<Self>,
        method: &str,
        params: Node<'_>,
        ticket: Ticket,
        size: usize,
    ) -> Result<(), RpcError>;

    fn on_notification(core: &mut Core<Self>, method: &str, params: Node<'_>, size: usize);

    fn on_response(
        core: &mut Core<Self>,
        call: OpenCall<Self::Note>,
        result: Result<Node<'_>>,
        size: usize,
    );

    /// The peer has withdrawn a request, which has been marked.
    fn on_withdrawn(_core: &mut Core<Self>, _id: super::ReplyId) {}

    /// No more input will come, and our calls have failed.
    fn on_end(_core: &mut Core<Self>) {}

    fn call(core: &mut Core<Self>, request: Outgoing<'_>) -> Result<CallId>;

    fn notify(core: &mut Core<Self>, notification: Outgoing<'_>) -> Result<()>;

    /// Writes exactly one response, whatever it returns.
    fn answer(core: &mut Core<Self>, served: Served<Self::Note>, answer: Answer<'_>) -> Result<()>;

    /// The caller has given up. Returns whether to tell the peer.
    fn abandon(_note: &Self::Note) -> bool {
        true
    }

    /// The caller has given up on a call that had already succeeded.
    fn discard(_core: &mut Core<Self>, _note: &Self::Note, _response: &Self::Response) {}

    /// How many sessions, ids and held messages the state keeps.
    fn entries(_state: &Self::State) -> usize {
        0
    }
}
