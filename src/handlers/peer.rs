//! The handle on a whole connection.

use std::fmt;
use std::future::{pending, poll_fn};
use std::sync::Arc;
use std::task::Poll;

use serde_json::Value;

use super::call::Waiter;
use super::scope::Origin;
use super::shared::{Sender, Shared, State};
use super::{HandlerRole, Session};
use crate::Result;
use crate::rpc::{
    Call, Cancellation, Connection, Notification, Outgoing, Request, RequestId, Usage,
};
use crate::schema::SessionId;

/// A handle on the other end of a connection. It is cheap to clone, `Send` and `Sync`.
///
/// `R` is our own role, so name it as [`v1::AgentHandle`](crate::v1::AgentHandle) in a client and
/// [`v1::ClientHandle`](crate::v1::ClientHandle) in an agent.
///
/// Sends wait for the handshake and while output is blocked, and fail once the connection has
/// ended. Dropping a call's future sends `$/cancel_request`, except for a prompt, which goes on and
/// keeps its session busy. The handle that a request's handler is given also knows that request.
pub struct Peer<R: HandlerRole> {
    pub(super) shared: Arc<Shared<R>>,
    pub(super) request: Option<Cancellation>,
    pub(super) owner: Option<Arc<Owner<R>>>,
    pub(super) origin: Origin,
}

/// Closes the connection when the last handle that stems from `connect` is dropped.
pub(super) struct Owner<R: HandlerRole>(pub(super) Arc<Shared<R>>);

impl<R: HandlerRole> Drop for Owner<R> {
    fn drop(&mut self) {
        self.0.change(|state| state.connection.close());
    }
}

impl<R: HandlerRole> Peer<R> {
    #[inline]
    pub(super) fn new(shared: &Arc<Shared<R>>) -> Self {
        Self { shared: shared.clone(), request: None, owner: None, origin: 0 }
    }

    /// The handle on one session, which need not be active yet.
    pub fn session(&self, id: impl Into<SessionId>) -> Session<R> {
        Session::new(self.clone(), id.into())
    }

    /// Makes a call, standard or extension, and waits for its result.
    pub async fn call<Q: Request>(&self, params: &Q) -> Result<Q::Response> {
        let id = self.send(|state| state.start_call(Outgoing::new(Q::METHOD, params))).await?;
        Call::new(id).output(Waiter::new(self, id).await)
    }

    /// Calls any method that is not a standard one.
    pub async fn call_raw(&self, method: &str, params: &Value) -> Result<Value> {
        let id = self.send(|state| state.start_call(Outgoing::new(method, params))).await?;
        Call::new(id).output(Waiter::new(self, id).await)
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

    /// Ends the connection. Open calls fail, and the peer's open requests are answered as
    /// cancelled. The connection's future ends once that is written and the transport is closed.
    pub fn close(&self) {
        self.change(Connection::close);
    }

    /// What the connection holds now.
    pub fn usage(&self) -> Usage {
        self.look(Connection::usage)
    }

    pub(crate) fn look<T>(&self, look: impl FnOnce(&Connection<R>) -> T) -> T {
        self.shared.with(|state| look(&state.connection))
    }

    /// For what is never blocked.
    pub(crate) fn change<T>(&self, change: impl FnOnce(&mut Connection<R>) -> T) -> T {
        self.shared.change(|state| change(&mut state.connection))
    }

    /// A call that frees something, and so does not wait for room in the output.
    pub(crate) async fn call_urgently<Q: Request>(&self, params: Q) -> Result<Q::Response> {
        let id =
            self.shared.change(|state| state.start_call(Outgoing::urgent(Q::METHOD, &params)))?;
        Call::new(id).output(Waiter::new(self, id).await)
    }

    /// Makes a call, with `mark` switched on around its sending.
    #[cfg(feature = "v2")]
    pub(crate) async fn call_marked<Q: Request>(
        &self,
        params: &Q,
        mark: fn(&mut Connection<R>, bool),
    ) -> Result<Q::Response> {
        let start = |state: &mut State<R>| {
            mark(&mut state.connection, true);
            let id = state.start_call(Outgoing::new(Q::METHOD, params));
            mark(&mut state.connection, false);
            id
        };
        let id = self.send(start).await?;
        Call::new(id).output(Waiter::new(self, id).await)
    }

    /// The handle for whoever does the work that `request` stands for.
    #[cfg(feature = "v2")]
    pub(crate) fn serving(&self, request: Cancellation) -> Self {
        Self { request: Some(request), ..self.clone() }
    }

    pub(crate) fn next_session_id(&self) -> SessionId {
        self.shared.with(|state| {
            loop {
                state.session_ids += 1;
                let id = SessionId::from(format!("session-{}", state.session_ids));
                if !state.connection.core.rules.book.ledger.sessions.has(&id) {
                    return id;
                }
            }
        })
    }

    /// Waits for the handshake, and then looks.
    pub(crate) async fn agreed<T>(&self, look: impl Fn(&Connection<R>) -> Option<T>) -> Result<T> {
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
        mut send: impl FnMut(&mut State<R>) -> Result<T>,
    ) -> impl Future<Output = Result<T>> {
        let mut sender = Sender::new(&self.shared, self.origin);
        poll_fn(move |cx| sender.poll(cx, &mut send))
    }

    /// Sends something that has no answer to wait for. A loop of these, even one that ignores
    /// their errors, yields often enough to let a cancel in.
    #[inline]
    pub(crate) fn stream(
        &self,
        mut send: impl FnMut(&mut Connection<R>) -> Result<()>,
    ) -> impl Future<Output = Result<()>> {
        let (mut sender, mut done) = (Sender::new(&self.shared, self.origin), None);
        poll_fn(move |cx| {
            if let Some(result) = done.take() {
                return Poll::Ready(result);
            }
            let attempt =
                |state: &mut State<R>| send(&mut state.connection).map(|()| state.should_yield());
            match std::task::ready!(sender.poll(cx, attempt)) {
                Ok(false) => return Poll::Ready(Ok(())),
                result => done = Some(result.map(drop)),
            }
            cx.waker().wake_by_ref();
            Poll::Pending
        })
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
            origin: self.origin,
        }
    }
}

impl<R: HandlerRole> fmt::Debug for Peer<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Peer").field("request_id", &self.request_id()).finish_non_exhaustive()
    }
}

/// Gives each side's [`Peer`] a method for every row of a method table. `ClientRole`, `AgentRole`
/// and the schema's types must be in scope.
macro_rules! typed_calls {
    (
        client_requests { $($client_requests:tt)* }
        client_notifications { $($client_notifications:tt)* }
        agent_requests { $($agent_requests:tt)* }
        agent_notifications { $($agent_notifications:tt)* }
    ) => {
        $crate::handlers::typed_calls! { ClientRole { $($client_requests)* } { $($client_notifications)* } }
        $crate::handlers::typed_calls! { AgentRole { $($agent_requests)* } { $($agent_notifications)* } }
    };
    ($role:ident
        { $($(#[$q_cfg:meta])? $q:ident $q_fn:ident $q_name:literal $q_ty:ident -> $result:ident $q_doc:literal;)* }
        { $($(#[$n_cfg:meta])? $n:ident $n_fn:ident $n_name:literal $n_ty:ident $n_doc:literal;)* }
    ) => {
        /// Every method that this side can send.
        impl $crate::handlers::Peer<$role> {
            $(
                #[doc = concat!("Calls `", $q_name, "`. ", $q_doc)]
                $(#[$q_cfg])?
                pub async fn $q_fn(&self, params: $q_ty) -> $crate::Result<$result> {
                    self.call(&params).await
                }
            )*
            $(
                #[doc = concat!("Sends `", $n_name, "`. ", $n_doc)]
                $(#[$n_cfg])?
                pub async fn $n_fn(&self, params: $n_ty) -> $crate::Result<()> {
                    self.notify(&params).await
                }
            )*
        }
    };
}

pub(crate) use typed_calls;
