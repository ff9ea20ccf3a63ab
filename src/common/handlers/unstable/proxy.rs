//! An agent that has a successor.
//!
//! The library makes the call that initializes the successor. A handler could not: its sends wait
//! for the very handshake that it would be holding up.

use super::super::super::Agent;
use super::super::agent::answer_initialize;
use super::schema::*;
use super::{AgentRole, ClientHandle};
use crate::handlers::{Builder, NotificationJob, RequestJob, Routes, With, capabilities};
use crate::{Diagnostic, Error, Request, RpcError};

/// An agent that can stand between a conductor and a successor, which it reaches with the handle's
/// `call_successor` and `notify_successor`.
///
/// Switch it on with the builder's `proxy`. A `proxy/initialize` is passed on to the successor for
/// you, and then answered as `initialize` would be, or with the successor's error.
#[expect(async_fn_in_trait, reason = "whether a future is `Send` is left to each handler")]
#[expect(unused_variables, reason = "the names are documentation")]
pub trait Proxy: Agent {
    /// Changes what the successor is initialized with, which starts as what we were. The version
    /// stays as it is.
    fn initialize_successor(&self, request: &mut InitializeRequest) {}

    /// Fits our answer to that of the successor.
    fn successor_initialized(
        &self,
        successor: InitializeResponse,
        response: &mut InitializeResponse,
    ) -> Result<(), RpcError> {
        Ok(())
    }

    /// Answers a request of the successor's.
    async fn proxy_successor(
        &self,
        request: ProxySuccessorRequest,
        peer: ClientHandle,
    ) -> Result<ProxySuccessorResponse, RpcError>;

    /// Handles a notification of the successor's.
    async fn notify_proxy_successor(
        &self,
        notification: ProxySuccessorNotification,
        peer: ClientHandle,
    ) -> Result<(), RpcError>;
}

impl<H, L> Builder<AgentRole, H, L> {
    /// Takes `proxy/initialize` as well as `initialize`, and routes the methods of [`Proxy`].
    pub fn proxy(self) -> Builder<AgentRole, H, With<L, InitializeProxyRequest>>
    where
        H: Proxy,
    {
        self.unstable().layer()
    }
}

impl<H: Proxy, Inner: Routes<AgentRole, H>> Routes<AgentRole, H>
    for With<Inner, InitializeProxyRequest>
{
    async fn request(handler: &H, job: &mut RequestJob<AgentRole>) {
        // Boxed, or every request's future would be as large as this one.
        capabilities!(@serve job, InitializeProxyRequest, peer, |request, peer| {
            Box::pin(initialize(handler, request.0, peer))
        });
        capabilities!(@serve job, ProxySuccessorRequest, peer, |request, peer| {
            handler.proxy_successor(request, peer)
        });
        Inner::request(handler, job).await;
    }

    async fn notification(
        handler: &H,
        job: &mut NotificationJob<AgentRole>,
    ) -> Result<(), RpcError> {
        match job.take() {
            Some((wrapped, peer)) => handler.notify_proxy_successor(wrapped, peer).await,
            None => Inner::notification(handler, job).await,
        }
    }

    fn diagnostic(handler: &H, diagnostic: Diagnostic) {
        Inner::diagnostic(handler, diagnostic);
    }
}

async fn initialize(
    handler: &impl Proxy,
    mut request: InitializeRequest,
    peer: ClientHandle,
) -> Result<InitializeResponse, RpcError> {
    let offer = *peer.handshake().ok_or_else(RpcError::method_not_found)?;
    let (asked, spoken) = (request.protocol_version, offer.protocol_version);
    let mut response = answer_initialize(handler, &request, offer)?;
    handler.initialize_successor(&mut request);
    request.protocol_version = asked;

    let params = serde_json::to_value(request).map_err(RpcError::internal)?;
    let wrapped = ProxySuccessorRequest::new(InitializeRequest::METHOD).params(params);
    let result = peer.call_urgently(wrapped).await.map_err(|error| match error {
        Error::Peer(error) => error,
        error => error.into(),
    })?;
    let successor = serde_json::from_value::<InitializeResponse>(result.0)
        .ok()
        .filter(|successor| successor.protocol_version == spoken)
        .ok_or_else(|| {
            RpcError::internal(format_args!("The successor does not speak version {spoken}"))
        })?;
    handler.successor_initialized(successor, &mut response)?;
    Ok(response)
}
