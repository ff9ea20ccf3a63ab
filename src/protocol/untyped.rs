//! The two roles that know no methods, and so keep only the rules of JSON-RPC.

use std::borrow::Cow;

use serde_json::Value;

use super::state::NO_VERSION;
use super::{
    Check, CheckResult, Effect, Method, Notifications, RawMessage, Received, Reply, Requests,
    Response, ResultSlot, Results, Role, RoleRules, Side, Standard, Update,
};
use crate::jsonrpc::{Inbound, UntypedReply};
use crate::schema::{ProtocolVersion, SessionId};
use crate::wire::json::{Invalid, Node};
use crate::wire::{Encoded, Frame, FrameKind, RequestId, Subject};
use crate::{Error, Limits, Sealed};

/// The role of a [`Connection`](super::Connection) that knows no methods, and gives every message
/// as JSON values.
#[derive(Debug)]
pub enum Untyped {}

/// The role of a [`Connection`](super::Connection) that knows no methods, and gives every message
/// as the [`Frame`] that came, to be passed on: for proxies, bridges and recorders.
///
/// The event at a call's end has the peer's response, be that a result or an error. It has an
/// [`Error`] only if no response came that could be read.
#[derive(Debug)]
pub enum Verbatim {}

/// How a role without methods presents a request or notification.
pub(crate) trait Presented: Sized {
    fn new(message: Received<'_>, id: Option<&RequestId>) -> Self;
    fn name(&self) -> &str;
}

impl Presented for RawMessage {
    fn new(message: Received<'_>, _: Option<&RequestId>) -> Self {
        Self::new(message)
    }

    fn name(&self) -> &str {
        &self.method
    }
}

impl Presented for Frame<'static> {
    fn new(message: Received<'_>, id: Option<&RequestId>) -> Self {
        let kind = if id.is_some() { FrameKind::Request } else { FrameKind::Notification };
        Self::received(kind, id.cloned(), Subject::read(message.name, message.params), message.text)
    }

    fn name(&self) -> &str {
        self.method().unwrap_or_default()
    }
}

impl<M: Presented> Requests for (M, Reply<Value>) {
    fn decode(message: Received<'_>, reply: UntypedReply) -> Result<Self, Invalid> {
        Ok((M::new(message, Some(reply.request_id())), Reply::raw(reply)))
    }

    fn standard(&self) -> Option<Standard<'_>> {
        None
    }

    fn method(&self) -> Cow<'static, str> {
        self.0.name().to_owned().into()
    }

    fn reply(&self) -> &UntypedReply {
        self.1.untyped()
    }

    fn reply_mut(&mut self) -> &mut UntypedReply {
        self.1.untyped_mut()
    }
}

impl<M: Presented> Notifications for M {
    fn decode(message: Received<'_>) -> Result<Self, Invalid> {
        Ok(M::new(message, None))
    }

    fn standard(&self) -> Option<Standard<'_>> {
        None
    }

    fn method(&self) -> Cow<'static, str> {
        self.name().to_owned().into()
    }
}

impl Response for Value {
    fn put(self, slot: &mut ResultSlot<'_>) -> Option<Value> {
        slot.fill(self)
    }
}

impl Results for Value {
    fn decode(_: Option<Method>, result: Node<'_>) -> Result<Self, Invalid> {
        Ok(result.to_value())
    }

    fn standard(&self) -> Option<&dyn CheckResult> {
        None
    }
}

impl Sealed for Frame<'static> {}

/// As a call's output, a frame is its result or its error.
impl Response for Frame<'static> {
    fn unless_error(self) -> crate::Result<Self> {
        let error = self.body().filter(|_| self.kind() == FrameKind::Error);
        let error = error.and_then(|it| Encoded::from_text(it).decode());
        error.map_or(Ok(self), |error| Err(Error::Peer(error)))
    }

    fn put(self, slot: &mut ResultSlot<'_>) -> Option<Value> {
        slot.fill(Encoded::from_text(self.body()?).read(|result| Some(result.to_value()))?)
    }
}

impl Results for Frame<'static> {
    fn decode(_: Option<Method>, _: Node<'_>) -> Result<Self, Invalid> {
        Err(Invalid::expected("a whole response"))
    }

    fn standard(&self) -> Option<&dyn CheckResult> {
        None
    }

    fn verbatim(kind: FrameKind, id: RequestId, text: &str) -> Option<Self> {
        Some(Self::received(kind, Some(id), Subject::default(), text))
    }
}

/// These roles have no sessions to update.
impl Update for () {
    fn check(&self, _: &SessionId, _: &mut Check<'_>) -> Effect {
        Effect::None
    }
}

impl Sealed for Untyped {}

impl Inbound for Untyped {
    type Request = (RawMessage, Reply<Value>);
    type Notification = RawMessage;
    type Response = Value;
}

impl Role for Untyped {
    type Config = Limits;
}

impl RoleRules for Untyped {
    const OWN_SIDE: Side = Side::Agent;
    const PROTOCOL: ProtocolVersion = NO_VERSION;
    type PeerHandshake = Value;
    type SessionUpdate = ();
}

impl Sealed for Verbatim {}

impl Inbound for Verbatim {
    type Request = (Frame<'static>, Reply<Value>);
    type Notification = Frame<'static>;
    type Response = Frame<'static>;
}

impl Role for Verbatim {
    type Config = Limits;
}

impl RoleRules for Verbatim {
    const OWN_SIDE: Side = Side::Agent;
    const PROTOCOL: ProtocolVersion = NO_VERSION;
    type PeerHandshake = Value;
    type SessionUpdate = ();
}
