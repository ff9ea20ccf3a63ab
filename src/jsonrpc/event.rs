//! What a connection tells the application.

use std::fmt::{self, Debug};

use super::{CallId, ReplyId};
use crate::wire::{RequestId, RpcError};
use crate::{Breach, Closed, Error, Limit, Printable, Sealed};

/// The types of what one end of a connection takes in. Only this crate implements it.
#[expect(private_bounds, reason = "the bound seals the trait")]
pub trait Inbound: Sealed + Debug + Sized + Send + Sync + 'static {
    /// The peer's requests, each with its reply token.
    type Request: Debug + Send;
    /// The peer's notifications.
    type Notification: Debug + Send;
    /// The results of our calls.
    type Response: Debug + Send + Sync;
}

/// What a connection tells the application, in wire order.
#[derive(Debug)]
#[non_exhaustive]
pub enum Event<R: Inbound> {
    /// The peer wants an answer. Each variant holds the params and a [`Reply`](crate::Reply);
    /// dropping it answers with an error.
    Request(R::Request),
    /// The peer wants no answer.
    Notification(R::Notification),
    /// One of our calls has ended. Each ends exactly once, unless it was abandoned.
    Response(CallId, Result<R::Response, Error>),
    /// A request was cancelled: the peer withdrew it, its turn was cancelled, or its session or
    /// the connection is ending. Stop the work or close the dialog, then answer or drop the token.
    /// This may name a request that you have answered meanwhile.
    Withdrawn(ReplyId),
    /// Something was amiss. The connection goes on.
    Diagnostic(Diagnostic),
    /// A send that failed with [`Error::Blocked`] can be tried again.
    Writable,
    /// Nothing more comes from the peer. Requests already delivered can still be answered, and the
    /// output should still be written; only events about those can follow.
    Closed(Closed),
}

/// Something amiss that did not end the connection. `Display` never shows a payload.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Diagnostic {
    /// A line that is no JSON-RPC message, such as a log line on stdout, was skipped.
    Noise {
        /// Up to its first 1,024 bytes.
        start: Vec<u8>,
    },
    /// A line parsed only without its terminal escapes, or with U+FFFD for what was not Unicode.
    Repaired,
    /// The peer broke a rule.
    Breach {
        /// The rule and the message.
        breach: Breach,
        /// Whether the message was delivered all the same. If so, it comes next.
        delivered: bool,
    },
    /// We broke a rule that is the application's to keep. The message was sent.
    Sent(Breach),
    /// The client lacks a capability, so our message went out in a lesser form, or was left out. It
    /// is told once for each capability.
    Lessened(Breach),
    /// A handler's result, or an update that was waiting for a response, could not be sent.
    Unsent(Breach),
    /// The peer's message was refused or skipped because of a limit.
    Limit(Limit),
    /// A response came for no open call.
    StrayResponse {
        /// The id it gave.
        id: RequestId,
        /// Its error, which with a null id means that the peer could not read a line of ours.
        error: Option<RpcError>,
    },
    /// A handler panicked, or failed where there is nobody to answer.
    HandlerFailed {
        /// The method it was handling.
        method: String,
        /// What it failed with.
        error: RpcError,
    },
}

impl Diagnostic {
    /// For a send that failed after its caller had moved on.
    pub(crate) fn unsent(method: &str, error: Error) -> Self {
        Self::Unsent(match error {
            Error::Refused(breach) => breach,
            other => Breach::new(crate::Rule::Shape, method, other),
        })
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Noise { .. } => f.write_str("the peer sent a line that is not JSON-RPC"),
            Self::Repaired => f.write_str("the peer sent terminal escapes or invalid Unicode"),
            Self::Breach { breach, delivered: true } => write!(f, "the peer sent {breach}"),
            Self::Breach { breach, .. } => write!(f, "turned down the peer's message: {breach}"),
            Self::Sent(breach) => write!(f, "we sent {breach}"),
            Self::Lessened(breach) => write!(f, "we sent a lesser form of {breach}"),
            Self::Unsent(breach) => write!(f, "could not send {breach}"),
            Self::Limit(limit) => write!(f, "turned down the peer's message: {limit}"),
            Self::StrayResponse { id, error } => {
                write!(f, "the peer answered id {id}, which is not open")?;
                error.iter().try_for_each(|error| write!(f, ", with code {}", error.code))
            }
            Self::HandlerFailed { method, error } => {
                write!(f, "the handler of `{}` failed: {error}", Printable(method))
            }
        }
    }
}
