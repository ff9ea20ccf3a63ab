//! What an agent handles in every version.

use super::super::agent::{Agent, serve, takes_terminal_auth};
use super::schema::*;
use super::{AgentRole, ClientHandle};
use crate::handlers::{
    Baseline, Builder, Driven, NotificationJob, RequestJob, Routes, Session, capabilities,
};
use crate::transport::Transport;
use crate::{Diagnostic, Result, RpcError};

/// The methods of `Agent` that every version has.
macro_rules! agent_methods {
    () => {
        /// Makes a session. Updates sent for it from here go out right after the response. The default
        /// gives it [a fresh id](ClientHandle::fresh_session_id) and keeps nothing.
        async fn new_session(
            &self,
            request: NewSessionRequest,
            peer: ClientHandle,
        ) -> Result<NewSessionResponse, RpcError> {
            Ok(NewSessionResponse::new(peer.fresh_session_id()))
        }

        /// The client has sent `session/cancel`. The session's turns have been marked already, so this
        /// is for work outside a turn, such as a subagent's.
        async fn cancel(
            &self,
            notification: CancelNotification,
            session: AgentSession,
        ) -> Result<(), RpcError> {
            Ok(())
        }

        /// Fits the answer to `initialize`, which holds what the builder was told, to this client.
        fn initialize(
            &self,
            request: &InitializeRequest,
            response: &mut InitializeResponse,
        ) -> Result<(), RpcError> {
            Ok(())
        }

        /// Answers a request that is neither standard nor a routed extension. The default is -32601.
        async fn raw_request(
            &self,
            request: crate::rpc::RawMessage,
            peer: ClientHandle,
        ) -> Result<serde_json::Value, RpcError> {
            Err(RpcError::method_not_found())
        }

        /// Handles a notification that is neither standard nor a routed extension.
        async fn raw_notification(
            &self,
            notification: crate::rpc::RawMessage,
            peer: ClientHandle,
        ) -> Result<(), RpcError> {
            Ok(())
        }

        /// Hears of whatever was amiss, panics and failed notification handlers included.
        fn diagnostic(&self, diagnostic: crate::Diagnostic) {}
    };
}

pub(crate) use agent_methods;

impl<H, L: Routes<AgentRole, H>> Builder<AgentRole, H, L> {
    /// Serves one client until the connection ends. It is `Ok` if either side simply hung up.
    pub fn serve<T: Transport>(
        self,
        transport: T,
    ) -> impl Future<Output = Result<()>> + use<H, L, T> {
        self.listen(transport).1
    }

    /// As [`serve`](Self::serve), with a handle for sending from outside the handlers. Nothing
    /// happens unless the future is polled.
    pub fn connect<T: Transport>(
        self,
        transport: T,
    ) -> (ClientHandle, impl Future<Output = Result<()>> + use<H, L, T>) {
        self.listen(transport)
    }
}

impl<H, L> Builder<AgentRole, H, L> {
    /// Changes the answer to `initialize` in any way, as to add `_meta`.
    pub fn advertise(mut self, change: impl FnOnce(&mut InitializeResponse)) -> Self {
        change(&mut self.handshake);
        self
    }

    /// Offers signing in by running this program again in a terminal, to clients that can.
    pub fn terminal_auth_method(self, method: AuthMethodTerminal) -> Self {
        self.advertise(|response| response.auth_methods.push(method.into()))
    }
}

impl Driven for AgentRole {
    type Handshake = InitializeResponse;
    type SessionEvent = ();
}

impl<H: Agent> Routes<AgentRole, H> for Baseline {
    async fn request(handler: &H, job: &mut RequestJob<AgentRole>) {
        serve(handler, job).await;
        capabilities!(@serve job, NewSessionRequest, peer, |request, peer| handler.new_session(request, peer));
        initialize(handler, job);
        if let Some((request, peer)) = job.take() {
            let result = handler.raw_request(request, peer).await;
            job.finish(result);
        }
    }

    async fn notification(
        handler: &H,
        job: &mut NotificationJob<AgentRole>,
    ) -> Result<(), RpcError> {
        if let Some((cancel, peer)) = job.take::<CancelNotification>() {
            let session = Session::new(peer, cancel.session_id.clone());
            return handler.cancel(cancel, session).await;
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

fn initialize(handler: &impl Agent, job: &mut RequestJob<AgentRole>) {
    if let Some((request, peer)) = job.take::<InitializeRequest>()
        && let Some(response) = peer.handshake()
    {
        job.finish(answer_initialize(handler, &request, *response));
    }
}

/// Fits what the builder was told to this client.
pub(crate) fn answer_initialize(
    handler: &impl Agent,
    request: &InitializeRequest,
    mut response: InitializeResponse,
) -> Result<InitializeResponse, RpcError> {
    let terminal = takes_terminal_auth(request);
    response.auth_methods.retain(|method| terminal || !matches!(method, AuthMethod::Terminal(_)));
    handler.initialize(request, &mut response).map(|()| response)
}
