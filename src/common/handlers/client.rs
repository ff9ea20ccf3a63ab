//! What every client handles.

use serde_json::Value;

use super::ClientRole;
use super::schema::*;
use super::{AgentHandle, ClientSession};
use crate::handlers::{
    Baseline, Builder, NotificationJob, RequestJob, Routes, Session, capabilities,
};
use crate::rpc::RawMessage;
use crate::transport::Transport;
use crate::{Diagnostic, Result, RpcError};

/// What every client handles. Each method has a default, and `()` is the client that keeps them
/// all; each optional capability is a trait of its own. See [`handlers`](crate::handlers) for order
/// and failure.
#[expect(async_fn_in_trait, reason = "whether a future is `Send` is left to each handler")]
#[expect(unused_variables, reason = "the names are documentation")]
pub trait Client {
    /// Handles an update, which may come at any time. The next waits until this returns.
    async fn update(
        &self,
        notification: SessionNotification,
        session: ClientSession,
    ) -> Result<(), RpcError> {
        Ok(())
    }

    /// Asks the user about a tool call. The default rejects it.
    ///
    /// If the turn is cancelled or the agent withdraws the question, the answer is given for you,
    /// `session.cancelled()` ends, and this future is dropped.
    async fn request_permission(
        &self,
        request: RequestPermissionRequest,
        session: ClientSession,
    ) -> Result<RequestPermissionResponse, RpcError> {
        Ok(request.select(PermissionOptionKind::RejectOnce))
    }

    /// The agent says whether the user is signed in, which replaces what it said before.
    async fn auth_status_update(
        &self,
        notification: AuthStatusUpdateNotification,
        peer: AgentHandle,
    ) -> Result<(), RpcError> {
        Ok(())
    }

    /// Answers a request that is neither standard nor a routed extension. The default is -32601.
    async fn raw_request(&self, request: RawMessage, peer: AgentHandle) -> Result<Value, RpcError> {
        Err(RpcError::method_not_found())
    }

    /// Handles a notification that is neither standard nor a routed extension.
    async fn raw_notification(
        &self,
        notification: RawMessage,
        peer: AgentHandle,
    ) -> Result<(), RpcError> {
        Ok(())
    }

    /// Hears of whatever was amiss, panics and failed notification handlers included.
    fn diagnostic(&self, diagnostic: Diagnostic) {}
}

impl Client for () {}

impl<H, L: Routes<ClientRole, H>> Builder<ClientRole, H, L> {
    /// Initializes, runs `main` while serving the agent, then closes the connection and gives what
    /// `main` returned. If the connection ends first, `main` sees its calls fail.
    pub fn run<T, F, M, X>(
        self,
        transport: X,
        main: M,
    ) -> impl Future<Output = Result<T>> + use<H, L, T, F, M, X>
    where
        X: Transport,
        M: FnOnce(AgentHandle) -> F,
        F: Future<Output = Result<T>>,
    {
        self.run_client(transport, main)
    }

    /// Gives a handle, and the future that drives the connection: spawn it or join it. `initialize`
    /// is sent for you, and calls wait for it.
    ///
    /// The connection closes when the handle and every session and stream made from it have been
    /// dropped. The future is `Ok` if either side simply hung up.
    pub fn connect<T: Transport>(
        self,
        transport: T,
    ) -> (AgentHandle, impl Future<Output = Result<()>> + use<H, L, T>) {
        self.connect_client(transport)
    }
}

impl<H, L> Builder<ClientRole, H, L> {
    /// Changes the params of `initialize` in any way, as to add `_meta`.
    pub fn advertise(mut self, change: impl FnOnce(&mut InitializeRequest)) -> Self {
        change(&mut self.handshake);
        self
    }
}

impl<H: Client> Routes<ClientRole, H> for Baseline {
    async fn request(handler: &H, job: &mut RequestJob<ClientRole>) {
        capabilities!(@serve job, RequestPermissionRequest, session, |request, session| {
            handler.request_permission(request, session)
        });
        if let Some((request, peer)) = job.take() {
            let result = handler.raw_request(request, peer).await;
            job.finish(result);
        }
    }

    async fn notification(
        handler: &H,
        job: &mut NotificationJob<ClientRole>,
    ) -> Result<(), RpcError> {
        if let Some((update, peer)) = job.take::<SessionNotification>() {
            let session = Session::new(peer, update.session_id.clone());
            return handler.update(update, session).await;
        }
        if let Some((status, peer)) = job.take() {
            return handler.auth_status_update(status, peer).await;
        }
        match job.take() {
            Some((notification, peer)) => handler.raw_notification(notification, peer).await,
            None => Ok(()),
        }
    }

    fn diagnostic(handler: &H, diagnostic: Diagnostic) {
        handler.diagnostic(diagnostic);
    }
}
