//! Routing extension methods to a handler, by their types.

use std::marker::PhantomData;

use serde::de::DeserializeOwned;

use super::{Builder, HandlerRole, NotificationJob, Peer, RequestJob, Responder, Routes, Step};
use crate::protocol::{Notification, Notifications, RawMessage, Request, Requests};
use crate::wire::RpcError;

/// Handles the extension request `Q`. Switch it on with [`Builder::request`].
#[expect(async_fn_in_trait, reason = "whether a future is `Send` is left to each handler")]
pub trait HandleRequest<R: HandlerRole, Q: Request> {
    /// Answers the request. Params that do not fit `Q` have been answered with -32602 already.
    async fn handle_request(&self, request: Q, peer: Peer<R>) -> Result<Q::Response, RpcError>;
}

/// Handles the extension notification `N`. Switch it on with [`Builder::notification`].
#[expect(async_fn_in_trait, reason = "whether a future is `Send` is left to each handler")]
pub trait HandleNotification<R: HandlerRole, N: Notification> {
    /// Handles the notification. An error becomes a diagnostic.
    async fn handle_notification(&self, notification: N, peer: Peer<R>) -> Result<(), RpcError>;
}

impl<R: HandlerRole, H, L: Routes<R, H>> Builder<R, H, L> {
    /// Routes the extension request `Q` to the handler.
    pub fn request<Q: Request>(self) -> Builder<R, H, L::With<RequestStep<Q>>>
    where
        H: HandleRequest<R, Q>,
    {
        self.step(RequestStep(PhantomData))
    }

    /// Routes the extension notification `N` to the handler.
    pub fn notification<N: Notification>(self) -> Builder<R, H, L::With<NotificationStep<N>>>
    where
        H: HandleNotification<R, N>,
    {
        self.step(NotificationStep(PhantomData))
    }
}

#[derive(Debug)]
pub struct RequestStep<Q>(PhantomData<fn() -> Q>);

#[derive(Debug)]
pub struct NotificationStep<N>(PhantomData<fn() -> N>);

/// Frees the raw params before the handler runs.
fn parse<T: DeserializeOwned>(message: RawMessage) -> Result<T, RpcError> {
    message.parse()
}

impl<R: HandlerRole, H: HandleRequest<R, Q>, Q: Request> Step<R, H> for RequestStep<Q> {
    fn takes_request(&self, request: &R::Request) -> bool {
        request.as_raw().is_some_and(|message| message.method == Q::METHOD)
    }

    async fn request(&self, handler: &H, job: RequestJob<R>) {
        let Some((Some((message, reply)), peer)) =
            job.open().map(|(it, peer)| (it.into_raw(), peer))
        else {
            return;
        };
        let responder = Responder::new(reply.typed::<Q>(), peer);
        let peer = responder.peer();
        responder.finish(async { handler.handle_request(parse(message)?, peer).await }.await);
    }
}

impl<R: HandlerRole, H: HandleNotification<R, N>, N: Notification> Step<R, H>
    for NotificationStep<N>
{
    fn takes_notification(&self, notification: &R::Notification) -> bool {
        notification.as_raw().is_some_and(|message| message.method == N::METHOD)
    }

    async fn notification(&self, handler: &H, job: NotificationJob<R>) -> Result<(), RpcError> {
        match job.open().map(|(it, peer)| (it.into_raw(), peer)) {
            Some((Some(message), peer)) => handler.handle_notification(parse(message)?, peer).await,
            _ => Ok(()),
        }
    }
}
