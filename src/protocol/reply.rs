//! The peer's requests, from the answering side.

use std::fmt;

use serde_json::Value;

use super::{CheckResult, Request};
use crate::jsonrpc::{Cancellation, Payload, ReplyId, UntypedReply};
use crate::wire::{RequestId, RpcError};

/// The right, and the duty, to answer one request with a `T`.
///
/// Keep it as long as you like, on any thread, and spend it with
/// [`Connection::respond`](super::Connection::respond) or [`reject`](super::Connection::reject).
/// **Dropping it answers**: with `cancelled` for a cancelled turn, -32800 for a request that was
/// withdrawn, -32601 for a method that is not a standard one, and otherwise -32603.
pub struct Reply<T> {
    untyped: UntypedReply,
    /// Shows a result to the rules, if the method is a standard one.
    standard: fn(&T) -> Option<&dyn CheckResult>,
}

impl<T> Reply<T> {
    pub(crate) fn standard(untyped: UntypedReply) -> Self
    where
        T: CheckResult,
    {
        Self { untyped, standard: |result| Some(result) }
    }

    pub(crate) fn raw(untyped: UntypedReply) -> Self {
        Self { untyped, standard: |_| None }
    }

    pub(crate) fn untyped(&self) -> &UntypedReply {
        &self.untyped
    }

    pub(crate) fn untyped_mut(&mut self) -> &mut UntypedReply {
        &mut self.untyped
    }

    pub(crate) fn into_untyped(self) -> UntypedReply {
        self.untyped
    }

    pub(super) fn answer<'a>(&self, result: &'a T) -> OwnAnswer<'a>
    where
        T: serde::Serialize,
    {
        OwnAnswer::Result { payload: Payload::Body(result), standard: (self.standard)(result) }
    }

    /// The name by which [`Event::Withdrawn`](crate::Event::Withdrawn) refers to the request.
    pub fn id(&self) -> ReplyId {
        self.untyped.id()
    }

    /// The request's id on the wire.
    pub fn request_id(&self) -> &RequestId {
        self.untyped.request_id()
    }

    /// Whether the request, or the turn it started, has been cancelled.
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.untyped.is_cancelled()
    }

    /// A watch on [`is_cancelled`](Self::is_cancelled) that can be cloned, sent and awaited.
    pub fn cancellation(&self) -> Cancellation {
        self.untyped.cancellation()
    }
}

impl Reply<Value> {
    /// The token of a raw request, as that of the extension `Q`.
    pub fn typed<Q: Request>(self) -> Reply<Q::Response> {
        Reply::raw(self.untyped)
    }
}

impl<T> fmt::Debug for Reply<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reply").field("request_id", self.request_id()).finish_non_exhaustive()
    }
}

/// How one of the peer's requests ends.
pub(super) enum OwnAnswer<'a> {
    Result {
        payload: Payload<'a>,
        /// The same value, if the rules know its type.
        standard: Option<&'a dyn CheckResult>,
    },
    Error(RpcError),
    /// The token was dropped, or the request was dismissed.
    Dropped,
}

impl<'a> OwnAnswer<'a> {
    /// A result in which the rules have nothing to check.
    pub(super) fn plain(payload: Payload<'a>) -> Self {
        Self::Result { payload, standard: None }
    }
}
