//! The two sides, and what a connection asks of the types that its end takes in.

use std::borrow::Cow;
use std::fmt::{self, Debug};
use std::marker::PhantomData;

use serde::Serialize;
use serde_json::Value;

use super::{
    Check, CheckResult, Config, Effect, Lessening, Lesser, Method, RawMessage, Reply, Response,
    Standard, Version, WorkReport,
};
use crate::jsonrpc::{Inbound, UntypedReply};
use crate::schema::{MessageId, ProtocolVersion, SessionId};
use crate::wire::json::{Decode, Invalid, Node};
use crate::wire::{Encoded, FrameKind, RequestId};
use crate::{Limits, Result, Sealed};

/// One of the two peers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Side {
    /// The editor.
    Client,
    /// The coding agent.
    Agent,
}

impl Side {
    /// The other one.
    #[must_use]
    pub const fn peer(self) -> Self {
        match self {
            Self::Client => Self::Agent,
            Self::Agent => Self::Client,
        }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Client => "client",
            Self::Agent => "agent",
        })
    }
}

/// One end of one protocol, such as [`v1::ClientRole`](crate::v1::ClientRole). Only this crate
/// implements it.
#[expect(private_bounds, reason = "how messages are decoded and checked is not public API")]
pub trait Role: Inbound<Response: Response> + RoleRules {
    /// The settings that a connection is made with.
    type Config: Debug + Clone + Default + AsRef<Limits> + Into<Config> + Send;
}

pub(crate) trait RoleRules:
    Inbound<Request: Requests, Notification: Notifications, Response: Results>
{
    const OWN_SIDE: Side;
    const PROTOCOL: ProtocolVersion;
    /// The peer's half of `initialize`.
    type PeerHandshake: Decode + Send;
    type SessionUpdate: Update;

    /// See [`Version::turn_end`].
    fn turn_end(
        _message: Option<MessageId>,
        _idle: Option<&Encoded>,
    ) -> Option<Result<Self::Response>> {
        None
    }
}

/// A request or notification, before its params are decoded.
#[derive(Clone, Copy)]
pub(crate) struct Received<'a> {
    /// `None` if it is not a standard one.
    pub(crate) method: Option<Method>,
    pub(crate) name: &'a str,
    pub(crate) params: Node<'a>,
    /// The whole message.
    pub(crate) text: &'a str,
}

/// The requests that one end takes in.
pub(crate) trait Requests: Sized {
    fn decode(message: Received<'_>, reply: UntypedReply) -> Result<Self, Invalid>;
    /// `None` if the method is not a standard one.
    fn standard(&self) -> Option<Standard<'_>>;
    fn method(&self) -> Cow<'static, str>;
    fn reply(&self) -> &UntypedReply;
    fn reply_mut(&mut self) -> &mut UntypedReply;

    /// The message, if the method is an extension of a version's.
    fn as_raw(&self) -> Option<&RawMessage> {
        None
    }

    fn into_raw(self) -> Option<(RawMessage, Reply<Value>)> {
        None
    }
}

/// The notifications that one end takes in.
pub(crate) trait Notifications: Sized {
    fn decode(message: Received<'_>) -> Result<Self, Invalid>;
    /// `None` if the method is not a standard one.
    fn standard(&self) -> Option<Standard<'_>>;
    fn method(&self) -> Cow<'static, str>;

    /// The message, if the method is an extension of a version's.
    fn as_raw(&self) -> Option<&RawMessage> {
        None
    }

    fn into_raw(self) -> Option<RawMessage> {
        None
    }
}

/// The results of one end's calls.
pub(crate) trait Results: Sized {
    fn decode(method: Option<Method>, result: Node<'_>) -> Result<Self, Invalid>;
    /// `None` if the method is not a standard one.
    fn standard(&self) -> Option<&dyn CheckResult>;

    /// The response as it came, for a role that decodes none.
    fn verbatim(_kind: FrameKind, _id: RequestId, _text: &str) -> Option<Self> {
        None
    }
}

/// A version's `SessionUpdate`.
pub(crate) trait Update: Serialize + Clone + Send + Sync + 'static {
    fn check(&self, session: &SessionId, check: &mut Check<'_>) -> Effect;

    /// What to send to a client that cannot take this, if anything will do.
    fn lessen(&self, _session: &SessionId, _lessening: &mut Lessening<'_>) -> Option<Lesser<Self>> {
        None
    }

    /// Whether the agent's next chunk belongs to a new message.
    fn ends_message(&self) -> bool {
        false
    }

    /// The update that gives this report, in a version that has one. `last` is the state that was
    /// reported before.
    fn of_work(_report: WorkReport<'_>, _last: Option<&Encoded>) -> Option<Self> {
        None
    }
}

/// The client's end of a connection in the version `V`.
#[derive(Debug)]
pub struct ClientRole<V>(PhantomData<V>);

/// The agent's end of a connection in the version `V`.
#[derive(Debug)]
pub struct AgentRole<V>(PhantomData<V>);

impl<V> Sealed for ClientRole<V> {}

impl<V: Version> Inbound for ClientRole<V> {
    type Request = V::AgentRequest;
    type Notification = V::AgentNotification;
    type Response = V::AgentResponse;
}

impl<V: Version> Role for ClientRole<V> {
    type Config = Config;
}

impl<V: Version> RoleRules for ClientRole<V> {
    const OWN_SIDE: Side = Side::Client;
    const PROTOCOL: ProtocolVersion = V::NUMBER;
    type PeerHandshake = V::InitializeResponse;
    type SessionUpdate = V::SessionUpdate;

    fn turn_end(
        message: Option<MessageId>,
        idle: Option<&Encoded>,
    ) -> Option<Result<Self::Response>> {
        V::turn_end(message, idle)
    }
}

impl<V> Sealed for AgentRole<V> {}

impl<V: Version> Inbound for AgentRole<V> {
    type Request = V::ClientRequest;
    type Notification = V::ClientNotification;
    type Response = V::ClientResponse;
}

impl<V: Version> Role for AgentRole<V> {
    type Config = Config;
}

impl<V: Version> RoleRules for AgentRole<V> {
    const OWN_SIDE: Side = Side::Agent;
    const PROTOCOL: ProtocolVersion = V::NUMBER;
    type PeerHandshake = V::InitializeRequest;
    type SessionUpdate = V::SessionUpdate;
}
