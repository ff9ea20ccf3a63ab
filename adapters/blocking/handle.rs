//! Sending, answering and calling, from any thread.

use std::fmt;
use std::sync::Arc;
use std::time::{Duration, Instant};

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::shared::{Driver, SharedDriver};
use crate::rpc::{self, AgentRole, Call, CallId, ClientRole, Role, Version};
use crate::schema::SessionId;
use crate::{Error, Notification, Reply, Request, Result, RpcError};

/// Sends on a [`Connection`](super::Connection) or [`Pump`](super::Pump) from any thread. It is
/// cheap to clone, does not keep the connection open, and fails with [`Error::Closed`] after it.
///
/// What is sent reaches the wire within about a millisecond, whatever the thread does next, and
/// sends in a burst share a write. While too much is unsent, a send waits and reading goes on.
pub struct Handle<R: Role> {
    pub(super) shared: Arc<SharedDriver<R>>,
    pub(super) timeout: Option<Duration>,
}

impl<R: Role> Handle<R> {
    /// A handle whose calls and sends fail with [`Error::Timeout`] after `timeout`. A call that
    /// times out is [abandoned](rpc::Connection::abandon).
    #[must_use]
    pub fn with_timeout(&self, timeout: Duration) -> Self {
        Self { shared: self.shared.clone(), timeout: Some(timeout) }
    }

    /// Makes a call and waits for its result.
    ///
    /// Events that come meanwhile are kept for whoever takes them. An agent may need an answer
    /// before it gives its own, as during a prompt. So either another thread has to be taking events,
    /// or you want [`Connection::call_with`](super::Connection::call_with). If a request of the agent's
    /// waits and no thread takes it, the call fails with [`Error::Unattended`] within seconds.
    pub fn call<Q: Request>(&self, params: &Q) -> Result<Q::Response> {
        self.call_by(|core| core.request(params))
    }

    /// As [`call`](Self::call), for a method that has no type.
    pub fn call_raw(&self, method: &str, params: &Value) -> Result<Value> {
        self.call_by(|core| core.request_raw(method, params))
    }

    /// Starts a call. Its end comes as an [`Event::Response`](crate::Event::Response).
    pub fn request<Q: Request>(&self, params: &Q) -> Result<Call<Q::Response>> {
        self.send(|core| core.request(params))
    }

    /// Sends a notification.
    pub fn notify<N: Notification>(&self, params: &N) -> Result<()> {
        self.send(|core| core.notify(params))
    }

    /// Sends a notification that has no type.
    pub fn notify_raw(&self, method: &str, params: &Value) -> Result<()> {
        self.send(|core| core.notify_raw(method, params))
    }

    /// Answers a request, as [`rpc::Connection::respond`] does. It never waits.
    pub fn respond<T: Serialize + 'static>(&self, reply: Reply<T>, result: &T) -> Result<()> {
        self.with(|core| core.respond(reply, result))
    }

    /// Answers a request with an error. It never waits.
    pub fn reject<T>(&self, reply: Reply<T>, error: RpcError) -> Result<()> {
        self.with(|core| core.reject(reply, error))
    }

    /// Starts ending the connection gently, as [`rpc::Connection::shutdown`] does. It never waits.
    pub fn shutdown(&self) {
        self.with(rpc::Connection::shutdown);
    }

    /// Makes any send of the core, trying it again for as long as it gives [`Error::Blocked`]. The
    /// rules of [`with`](Self::with) apply.
    #[inline]
    pub fn send<T>(&self, mut send: impl FnMut(&mut rpc::Connection<R>) -> Result<T>) -> Result<T> {
        let attempt = |state: &mut Driver<R>| unless_blocked(send(&mut state.core));
        self.shared.wait_on_peer((self.deadline(), None), attempt)?
    }

    /// Lends the core, for whatever has no method here. The connection is locked meanwhile, so
    /// `work` must not use a handle. Leave bytes and events to the connection.
    pub fn with<T>(&self, work: impl FnOnce(&mut rpc::Connection<R>) -> T) -> T {
        self.shared.with(|state| work(&mut state.core))
    }

    #[inline]
    pub(super) fn deadline(&self) -> Option<Instant> {
        self.timeout.and_then(|timeout| Instant::now().checked_add(timeout))
    }

    fn call_by<T: DeserializeOwned + 'static>(
        &self,
        start: impl Fn(&mut rpc::Connection<R>) -> Result<Call<T>>,
    ) -> Result<T> {
        let deadline = self.deadline();
        let (call, _awaiting) = self.start_awaited(deadline, start)?;
        call.output(self.shared.wait_on_peer((deadline, Some(call.id())), |state| {
            state.passed_on(call.id()).or_else(|| state.core.take_response_if_read(call.id()))
        })?)
    }

    /// Starts a call whose response no other thread will be given.
    pub(super) fn start_awaited<T>(
        &self,
        deadline: Option<Instant>,
        start: impl Fn(&mut rpc::Connection<R>) -> Result<Call<T>>,
    ) -> Result<(Call<T>, Awaiting<'_, R>)> {
        let call = self.shared.wait_on_peer((deadline, None), |state| {
            unless_blocked(start(&mut state.core).inspect(|call| {
                state.awaited.insert(call.id(), None);
            }))
        })??;
        Ok((call, Awaiting { shared: &self.shared, id: call.id() }))
    }
}

impl<V: Version> Handle<ClientRole<V>> {
    /// Asks the agent to stop the session's turn, as [`rpc::Connection::cancel`] does. It never waits.
    pub fn cancel(&self, session: &SessionId) -> Result<()> {
        self.with(|core| core.cancel(session))
    }
}

impl<V: Version> Handle<AgentRole<V>> {
    /// Sends a `session/update`, as [`rpc::Connection::update`] does. It waits while the client is
    /// behind, so that a cancelled turn has little left to deliver.
    #[inline]
    pub fn update(&self, session: &SessionId, update: &V::SessionUpdate) -> Result<()> {
        self.send(|core| match core.has_enough_unsent() {
            true => Err(Error::Blocked),
            false => core.update(session, update),
        })
    }
}

#[inline]
fn unless_blocked<T>(outcome: Result<T>) -> Option<Result<T>> {
    (!matches!(outcome, Err(Error::Blocked))).then_some(outcome)
}

/// A thread's wait for one call. Dropping it abandons the call, unless that has ended.
pub(super) struct Awaiting<'a, R: Role> {
    shared: &'a SharedDriver<R>,
    id: CallId,
}

impl<R: Role> Drop for Awaiting<'_, R> {
    fn drop(&mut self) {
        self.shared.with(|state| {
            state.awaited.remove(&self.id);
            state.core.abandon(self.id);
        });
    }
}

impl<R: Role> Driver<R> {
    /// The result of an awaited call, if a thread that takes events has come to it.
    pub(super) fn passed_on(&mut self, id: CallId) -> Option<Result<R::Response>> {
        self.awaited.get_mut(&id)?.take()
    }
}

impl<R: Role> Clone for Handle<R> {
    fn clone(&self) -> Self {
        Self { shared: self.shared.clone(), timeout: self.timeout }
    }
}

impl<R: Role> fmt::Debug for Handle<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Handle").field("timeout", &self.timeout).finish_non_exhaustive()
    }
}
