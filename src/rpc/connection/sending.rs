//! The application's calls, notifications and answers.

use serde::Serialize;
use serde_json::Value;

use super::Connection;
#[cfg(doc)]
use crate::Event;
use crate::rpc::{
    Answer, Call, CallId, Notification, OVERHEAD, Outgoing, Reply, Request, Role, RpcError, Ticket,
};
use crate::{Breach, Error, Limit, Result, Rule};

/// Sending. A send that fails has written nothing and changed nothing.
impl<R: Role> Connection<R> {
    /// Whether requests and notifications would fail with [`Error::Blocked`] now.
    #[inline]
    pub fn is_blocked(&self) -> bool {
        self.core.rpc.output.is_blocked()
    }

    /// Starts a call, standard or extension. Its end comes as an [`Event::Response`].
    pub fn request<Q: Request>(&mut self, params: &Q) -> Result<Call<Q::Response>> {
        self.start_call(Outgoing::new(Q::METHOD, params)).map(Call::new)
    }

    /// Starts a call of any method that is not a standard one.
    pub fn request_raw(&mut self, method: &str, params: &Value) -> Result<Call<Value>> {
        self.start_call(Outgoing::new(method, params)).map(Call::new)
    }

    /// Sends a notification, standard or extension.
    pub fn notify<N: Notification>(&mut self, params: &N) -> Result<()> {
        R::notify(&mut self.core, Outgoing::new(N::METHOD, params))
    }

    /// Sends a notification of any method that is not a standard one.
    pub fn notify_raw(&mut self, method: &str, params: &Value) -> Result<()> {
        R::notify(&mut self.core, Outgoing::new(method, params))
    }

    /// Answers a request. This is never blocked. If the result cannot be sent, the peer gets an
    /// error in its place and you get the reason. If the connection has answered already, as it
    /// does for a permission request whose turn is cancelled, the result is dropped.
    pub fn respond<T: Serialize + 'static>(&mut self, reply: Reply<T>, result: &T) -> Result<()> {
        self.spend(reply.ticket, Answer::Result(result))
    }

    /// Answers a request with an error. A cancelled turn still ends with `cancelled`, and the code
    /// for a request that was withdrawn is -32800.
    pub fn reject<T>(&mut self, reply: Reply<T>, error: RpcError) -> Result<()> {
        self.spend(reply.ticket, Answer::Error(error))
    }

    /// Asks the peer to stop working on a call, with `$/cancel_request`. The call stays open and
    /// ends with a result or -32800. This is not how to cancel a turn.
    pub fn cancel_call(&mut self, call: impl Into<CallId>) -> Result<()> {
        self.core.rpc.cancel_call(call.into())
    }

    /// Gives up on a call: no [`Event::Response`] will come, and the peer is sent
    /// `$/cancel_request`. A prompt is not cancelled, and keeps its session busy until the agent
    /// answers. A terminal that gets created all the same is released.
    pub fn abandon(&mut self, call: impl Into<CallId>) {
        let id = call.into();
        if let Some((Some(note), Ok(response))) = self.core.rpc.inbox.take_response(id) {
            R::discard(&mut self.core, &note, &response);
        }
        let calls = &mut self.core.rpc.calls;
        if calls.abandon(id) && calls.get(id).is_some_and(R::abandon) {
            // With the output gone there is nobody to tell.
            drop(self.cancel_call(id));
        }
    }

    pub(crate) fn start_call(&mut self, request: Outgoing<'_>) -> Result<CallId> {
        if let Some(cause) = self.closed() {
            return Err(cause.clone().into());
        }
        let call = R::call(&mut self.core, request)?;
        // Some peers never answer what they do not know, and that must not use up the limit. It
        // goes only now, as an open call is what keeps us reading while both outputs are blocked.
        if self.core.rpc.calls.len() > self.limits().calls
            && let Some(stale) = self.core.rpc.calls.take_oldest_abandoned()
        {
            R::on_response(&mut self.core, stale, Err(Limit::Calls.into()), OVERHEAD);
        }
        Ok(call)
    }

    pub(crate) fn spend(&mut self, ticket: Ticket, answer: Answer<'_>) -> Result<()> {
        let foreign = || Breach::new(Rule::OneResponse, "", "the token is another connection's");
        let id = ticket.spend(&self.core.rpc.mailbox).ok_or_else(|| Error::Refused(foreign()))?;
        self.core.answer(id, answer)
    }
}
