//! The application's calls, notifications and answers.

use serde::Serialize;
use serde_json::Value;

use super::Connection;
#[cfg(doc)]
use crate::Event;
use crate::Result;
use crate::jsonrpc::{CallId, ReplyId, UntypedReply};
use crate::protocol::reply::OwnAnswer;
use crate::protocol::{
    Call, CallEnd, Effect, Notification, Outgoing, Reply, Request, Role, WhenDropped,
};
use crate::wire::RpcError;

/// Sending. A send that fails has written nothing and changed nothing.
impl<R: Role> Connection<R> {
    /// Whether requests and notifications would fail with [`Error::Blocked`](crate::Error::Blocked) now.
    #[inline]
    pub fn is_blocked(&self) -> bool {
        self.end.rpc.is_blocked()
    }

    /// Starts a call, standard or extension. Its end comes as an [`Event::Response`].
    pub fn request<Q: Request>(&mut self, params: &Q) -> Result<Call<Q::Response>> {
        self.start_call(&Outgoing::request(params)).map(Call::new)
    }

    /// Starts a call of any method that is not a standard one.
    pub fn request_raw(&mut self, method: &str, params: &Value) -> Result<Call<Value>> {
        self.start_call(&Outgoing::raw(method, params)).map(Call::new)
    }

    /// Sends a notification, standard or extension.
    pub fn notify<N: Notification>(&mut self, params: &N) -> Result<()> {
        self.end.send_notification(Outgoing::notification(params))
    }

    /// Sends a notification of any method that is not a standard one.
    pub fn notify_raw(&mut self, method: &str, params: &Value) -> Result<()> {
        self.end.send_notification(Outgoing::raw(method, params))
    }

    /// Answers a request. This is never blocked. If the result cannot be sent, the peer gets an
    /// error in its place and you get the reason. If the connection has answered already, as it
    /// does for a permission request whose turn is cancelled, the result is dropped.
    pub fn respond<T: Serialize + 'static>(&mut self, reply: Reply<T>, result: &T) -> Result<()> {
        let answer = reply.answer(result);
        self.spend(reply.into_untyped(), answer)
    }

    /// Answers a request with an error. A cancelled turn still ends with `cancelled`, and the code
    /// for a request that was withdrawn is -32800.
    pub fn reject<T>(&mut self, reply: Reply<T>, error: RpcError) -> Result<()> {
        self.spend(reply.into_untyped(), OwnAnswer::Error(error))
    }

    /// Asks the peer to stop working on a call, with `$/cancel_request`. The call stays open and
    /// ends with a result or -32800. This is not how to cancel a turn.
    pub fn cancel_call(&mut self, call: impl Into<CallId>) -> Result<()> {
        self.end.rpc.cancel_call(call.into())
    }

    /// Gives up on a call: no [`Event::Response`] will come, and the peer is sent
    /// `$/cancel_request`. A prompt is not cancelled, and keeps its session busy until the agent
    /// answers. A terminal that gets created all the same is released.
    pub fn abandon(&mut self, call: impl Into<CallId>) {
        let id = call.into();
        if let Some((_, end)) = self.end.rpc.take_response(id) {
            self.end.note_taken(id, &end);
            self.end.discard(&end);
        }
        // Some agents would end the turn, and giving up on a call is not cancelling a turn.
        if self.end.rpc.abandon(id) && !self.is_prompt(id) {
            // With the output gone there is nobody to tell.
            drop(self.cancel_call(id));
        }
    }

    pub(crate) fn start_call(&mut self, request: &Outgoing<'_>) -> Result<CallId> {
        match self.closed() {
            Some(cause) => Err(cause.clone().into()),
            None => self.end.send_awaited(request),
        }
    }

    pub(crate) fn when_dropped(&self, call: CallId) -> WhenDropped {
        match self.call_effect(call) {
            Some(Effect::Prompt { .. } | Effect::Initialize { .. }) => WhenDropped::GoOn,
            Some(Effect::Attach { .. } | Effect::Close(_)) => WhenDropped::Withdraw,
            _ => WhenDropped::Abandon,
        }
    }

    /// Frees the session or terminal that a call made, for a caller that has gone.
    pub(crate) fn discard(&mut self, end: &CallEnd) {
        self.end.discard(end);
    }

    /// As [`reject`](Self::reject), for a request whose token is still to be dropped.
    pub(crate) fn reject_by_id(&mut self, id: ReplyId, error: RpcError) {
        self.end.answer_unasked(id, OwnAnswer::Error(error));
    }

    /// Answers at once, as dropping the token would at the next chance.
    pub(crate) fn drop_reply<T>(&mut self, reply: Reply<T>) -> Result<()> {
        self.spend(reply.into_untyped(), OwnAnswer::Dropped)
    }

    /// Whether the peer's request has yet to be answered.
    pub(crate) fn is_open(&self, request: ReplyId) -> bool {
        self.end.rpc.request(request).is_some()
    }

    /// Whether the peer's request is open, and has no work that could be lost by dropping it.
    pub(crate) fn only_waits(&self, request: ReplyId) -> bool {
        self.end.only_waits(request)
    }

    /// Whether the call is a prompt that is still open.
    pub(crate) fn is_prompt(&self, call: CallId) -> bool {
        matches!(self.call_effect(call), Some(Effect::Prompt { .. }))
    }

    pub(super) fn spend(&mut self, reply: UntypedReply, answer: OwnAnswer<'_>) -> Result<()> {
        self.end.rpc.check_token(&reply)?;
        self.end.answer(reply.spend(), answer)
    }

    fn call_effect(&self, call: CallId) -> Option<&Effect> {
        self.end.rpc.call_state(call).map(|call| &call.effect)
    }
}
