//! What every agent handles.

use serde_json::Value;

use super::{AgentSession, ClientHandle};
use crate::handlers::{
    Baseline, Builder, Driven, NotificationJob, RequestJob, Routes, Session, capabilities,
};
use crate::rpc::RawMessage;
use crate::transport::Transport;
use crate::v1::AgentRole;
use crate::v1::schema::*;
use crate::{Diagnostic, Result, RpcError};

/// What every agent handles. Only [`prompt`](Self::prompt) has to be written; each optional
/// capability is a trait of its own. See [`handlers`](crate::handlers) for order and failure.
#[expect(async_fn_in_trait, reason = "whether a future is `Send` is left to each handler")]
#[expect(unused_variables, reason = "the names are documentation")]
pub trait Agent {
    /// Runs one turn. A session's turns come one at a time.
    ///
    /// Watch `session.is_cancelled()`, await `session.cancelled()`, or wrap the work in
    /// `session.until_cancelled(..)`. A turn that was cancelled ends with `cancelled`, whatever
    /// this returns.
    async fn prompt(
        &self,
        request: PromptRequest,
        session: AgentSession,
    ) -> Result<PromptResponse, RpcError>;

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
        request: RawMessage,
        peer: ClientHandle,
    ) -> Result<Value, RpcError> {
        Err(RpcError::method_not_found())
    }

    /// Handles a notification that is neither standard nor a routed extension.
    async fn raw_notification(
        &self,
        notification: RawMessage,
        peer: ClientHandle,
    ) -> Result<(), RpcError> {
        Ok(())
    }

    /// Hears of whatever was amiss, panics and failed notification handlers included.
    fn diagnostic(&self, diagnostic: Diagnostic) {}
}

/// Starts building an agent that calls itself `info`.
///
/// ```no_run
/// # use acp_sansio::{RpcError, transport::Transport, v1::{self, schema::*}};
/// struct Polite;
///
/// impl v1::Agent for Polite {
///     async fn prompt(&self, _: PromptRequest, session: v1::AgentSession) -> Result<PromptResponse, RpcError> {
///         session.say("Good day.").await?;
///         Ok(StopReason::EndTurn.into())
///     }
/// }
///
/// # async fn serve(transport: impl Transport) -> acp_sansio::Result<()> {
/// v1::agent(Implementation::new("polite", "1.0"), Polite).images().serve(transport).await
/// # }
/// ```
pub fn agent<H: Agent>(info: Implementation, handler: H) -> Builder<AgentRole, H> {
    Builder::new(handler, InitializeResponse::new(ProtocolVersion::V1).agent_info(info))
}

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
        capabilities!(@serve job, PromptRequest, session, |request, session| handler.prompt(request, session));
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
        && let Some(mut response) = peer.handshake()
    {
        let terminal = request.client_capabilities.auth.terminal;
        response
            .auth_methods
            .retain(|method| terminal || !matches!(method, AuthMethod::Terminal(_)));
        let result = handler.initialize(&request, &mut response);
        job.finish(result.map(|()| *response));
    }
}
