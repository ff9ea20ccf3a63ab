//! The handle on a whole connection.

use std::fmt;
use std::future::{pending, poll_fn};
use std::sync::Arc;
use std::task::{Poll, ready};

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::active_handler::{HandlerId, NO_HANDLER, Wait};
use super::call::Waiter;
use super::sender::Sender;
use super::shared::{DriverState, Shared};
use super::{HandlerRole, Session, Updates};
use crate::Result;
use crate::jsonrpc::{Cancellation, Urgency, Usage};
use crate::protocol::{Call, Capability, Connection, Notification, Outgoing, Request};
use crate::schema::SessionId;
use crate::wire::RequestId;

/// A handle on the other end of a connection. It is cheap to clone, `Send` and `Sync`.
///
/// `R` is our own role, so name it as [`v1::AgentHandle`](crate::v1::AgentHandle) in a client and
/// [`v1::ClientHandle`](crate::v1::ClientHandle) in an agent.
///
/// Sends wait for the handshake and while output is blocked, and fail once the connection has
/// ended. A notification or update is cancel-safe: its future sends it in the poll that ends it, so one
/// that `select!` or a timeout drops has sent nothing. Dropping a call's future sends
/// `$/cancel_request`, except for a prompt, which goes on and keeps its session busy. The handle
/// that a request's handler is given also knows that request.
pub struct Peer<R: HandlerRole> {
    pub(super) shared: Arc<Shared<R>>,
    /// The request whose handler was given this handle.
    pub(super) request: Option<Cancellation>,
    pub(super) owner: Option<Arc<Owner<R>>>,
    /// The notification handler that was given this handle.
    pub(super) handler: HandlerId,
}

/// Closes the connection when the last handle that stems from `connect` is dropped.
pub(super) struct Owner<R: HandlerRole>(pub(super) Arc<Shared<R>>);

impl<R: HandlerRole> Drop for Owner<R> {
    fn drop(&mut self) {
        self.0.change(|state| state.connection.close_after_answers());
    }
}

impl<R: HandlerRole> Peer<R> {
    #[inline]
    pub(super) fn new(shared: &Arc<Shared<R>>) -> Self {
        Self { shared: shared.clone(), request: None, owner: None, handler: NO_HANDLER }
    }

    /// The handle on one session, which need not be active yet.
    pub fn session(&self, id: impl Into<SessionId>) -> Session<R> {
        Session::new(self.clone(), id.into())
    }

    #[inline]
    pub(crate) fn into_session(self, id: &SessionId) -> Session<R> {
        Session::new(self, id.clone())
    }

    /// Makes a call, standard or extension, and waits for its result.
    pub async fn call<Q: Request>(&self, params: &Q) -> Result<Q::Response> {
        self.call_with(|| Outgoing::request(params)).await
    }

    /// Calls any method that is not a standard one.
    pub async fn call_raw(&self, method: &str, params: &Value) -> Result<Value> {
        self.call_with(|| Outgoing::raw(method, params)).await
    }

    /// Sends a notification, standard or extension.
    pub async fn notify<N: Notification>(&self, params: &N) -> Result<()> {
        self.stream(|connection| connection.notify(params)).await
    }

    /// Sends a notification of any method that is not a standard one.
    pub async fn notify_raw(&self, method: &str, params: &Value) -> Result<()> {
        self.stream(|connection| connection.notify_raw(method, params)).await
    }

    /// The id of the request whose handler was given this handle.
    pub fn request_id(&self) -> Option<&RequestId> {
        self.request.as_ref().map(Cancellation::request_id)
    }

    /// Whether the request whose handler was given this handle, or its turn, has been cancelled.
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.request.as_ref().is_some_and(Cancellation::is_cancelled)
    }

    /// Ends when [`is_cancelled`](Self::is_cancelled) becomes true, which may be never.
    pub fn cancelled(&self) -> impl Future<Output = ()> + Send + Sync + use<R> {
        let request = self.request.clone();
        async move {
            match request {
                Some(request) => request.await,
                None => pending().await,
            }
        }
    }

    /// Runs `work` until it ends or the request is cancelled, which drops it and gives `None`.
    pub async fn until_cancelled<T>(&self, work: impl IntoFuture<Output = T>) -> Option<T> {
        let (mut cancelled, mut work) =
            (std::pin::pin!(self.cancelled()), std::pin::pin!(work.into_future()));
        poll_fn(|cx| match cancelled.as_mut().poll(cx) {
            Poll::Ready(()) => Poll::Ready(None),
            Poll::Pending => work.as_mut().poll(cx).map(Some),
        })
        .await
    }

    /// Ends the connection. Open calls fail at once, and running handlers are cancelled and get
    /// [`Limits::grace`](crate::Limits::grace) to finish. The connection's future ends once their
    /// answers are written and the transport is closed.
    pub fn close(&self) {
        self.change(Connection::close_after_answers);
    }

    /// Ends the connection more gently, as on `SIGTERM`. Every turn is cancelled and no new one
    /// starts, while calls and updates go on. Once the turns have ended, or the grace period has,
    /// it [closes](Self::close). The connection's future tells when that is done, and how it went.
    pub fn shutdown(&self) {
        self.change(Connection::shutdown);
    }

    /// What the connection holds now.
    pub fn usage(&self) -> Usage {
        self.look(Connection::usage)
    }

    /// Whether the side that advertises `capability` has it, as [`Connection::supports`] tells.
    /// Before the handshake has ended, nothing has been advertised.
    pub fn supports(&self, capability: Capability) -> bool {
        self.look(|connection| connection.supports(capability))
    }

    /// Treats the peer as if it had advertised `capability`, from here on.
    pub fn assume(&self, capability: Capability) {
        self.change(|connection| connection.assume(capability));
    }

    pub(crate) fn look<T>(&self, look: impl FnOnce(&Connection<R>) -> T) -> T {
        self.shared.with(|state| look(&state.connection))
    }

    /// For what is never blocked.
    pub(crate) fn change<T>(&self, change: impl FnOnce(&mut Connection<R>) -> T) -> T {
        self.shared.change(|state| change(&mut state.connection))
    }

    /// Makes the call that `request` describes, once it may be sent.
    #[inline]
    pub(crate) async fn call_with<'a, T: DeserializeOwned + 'static>(
        &self,
        request: impl Fn() -> Outgoing<'a>,
    ) -> Result<T> {
        let id = self.send(|state| state.start_call(&request())).await?;
        Call::new(id).output(Waiter::new(self, id).await.0)
    }

    /// Makes a call that waits neither for the handshake nor for room.
    pub(crate) async fn call_at_once<Q: Request>(&self, params: &Q) -> Result<Q::Response> {
        let id = self
            .shared
            .change(|state| state.start_call(&Outgoing::request(params).urgency(Urgency::Frees)))?;
        Call::new(id).output(Waiter::new(self, id).await.0)
    }

    /// The handle for whoever does the work that `request` stands for.
    pub(crate) fn serving(&self, request: Cancellation) -> Self {
        Self { request: Some(request), ..self.clone() }
    }

    pub(super) async fn initialized(&self) -> Result<()> {
        self.agreed(|connection| connection.is_initialized().then_some(())).await
    }

    /// Waits for the handshake, and then looks.
    pub(super) async fn agreed<T>(&self, look: impl Fn(&Connection<R>) -> Option<T>) -> Result<T> {
        if let Some(value) = self.look(&look) {
            return Ok(value);
        }
        self.send(|state| {
            let connection = &state.connection;
            look(connection)
                .ok_or_else(|| connection.closed().cloned().unwrap_or(crate::Closed::Remote).into())
        })
        .await
    }

    #[inline]
    pub(super) fn send<T>(
        &self,
        mut send: impl FnMut(&mut DriverState<R>) -> Result<T>,
    ) -> impl Future<Output = Result<T>> {
        let mut sender = Sender::new(&self.shared, self.handler, false);
        poll_fn(move |cx| sender.poll(cx, &mut send))
    }

    /// Sends something that has no answer to wait for. A loop of these, even one that ignores
    /// their errors, yields often enough to let a cancel in.
    #[inline]
    pub(crate) fn stream(
        &self,
        mut send: impl FnMut(&mut Connection<R>) -> Result<()>,
    ) -> impl Future<Output = Result<()>> {
        let (mut sender, mut failed) = (Sender::new(&self.shared, self.handler, true), None);
        poll_fn(move |cx| {
            if let Some(error) = failed.take() {
                return Poll::Ready(Err(error));
            }
            match ready!(sender.poll(cx, |state| send(&mut state.connection))) {
                Ok(()) => return Poll::Ready(Ok(())),
                Err(error) => failed = Some(error),
            }
            cx.waker().wake_by_ref();
            Poll::Pending
        })
    }

    /// A stream for the updates after that place in the input, which has yet to be attached.
    pub(super) fn new_stream(&self, state: &DriverState<R>, after: u64) -> Updates<R::StreamItem> {
        Updates::new(
            state.streams.create(after),
            self.shared.active.clone(),
            Wait::new(self.handler),
        )
    }
}

impl<R: HandlerRole> AsRef<Self> for Peer<R> {
    fn as_ref(&self) -> &Self {
        self
    }
}

impl<R: HandlerRole> Clone for Peer<R> {
    fn clone(&self) -> Self {
        Self {
            shared: self.shared.clone(),
            request: self.request.clone(),
            owner: self.owner.clone(),
            handler: self.handler,
        }
    }
}

impl<R: HandlerRole> fmt::Debug for Peer<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Peer").field("request_id", &self.request_id()).finish_non_exhaustive()
    }
}
