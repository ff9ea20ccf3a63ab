//! From a message to the trait method that handles it.
//!
//! Each capability that is switched on wraps the routes so far in one more type. Nothing is boxed
//! behind a trait object, which is how the compiler can see that the whole is `Send`.

use std::any::Any;
use std::fmt;
use std::marker::PhantomData;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{HandlerRole, Peer};
use crate::rpc::{Answer, Diagnostic, Event, Notification, RawMessage, Request, RpcError, Ticket};

/// Handles the extension request `Q`. Switch it on with [`Builder::request`](super::Builder::request).
#[expect(async_fn_in_trait, reason = "whether a future is `Send` is left to each handler")]
pub trait HandleRequest<R: HandlerRole, Q: Request> {
    /// Answers the request. Params that do not fit `Q` have been answered with -32602 already.
    async fn handle_request(&self, request: Q, peer: Peer<R>) -> Result<Q::Response, RpcError>;
}

/// Handles the extension notification `N`. Switch it on with
/// [`Builder::notification`](super::Builder::notification).
#[expect(async_fn_in_trait, reason = "whether a future is `Send` is left to each handler")]
pub trait HandleNotification<R: HandlerRole, N: Notification> {
    /// Handles the notification. An error becomes a diagnostic.
    async fn handle_notification(&self, notification: N, peer: Peer<R>) -> Result<(), RpcError>;
}

/// The methods that a [`Builder`](super::Builder) routes to a handler of type `H`. It is only ever
/// named in a bound.
#[expect(async_fn_in_trait, reason = "whether a future is `Send` is left to each handler")]
pub trait Routes<R: HandlerRole, H> {
    #[doc(hidden)]
    async fn request(handler: &H, job: &mut RequestJob<R>);
    #[doc(hidden)]
    async fn notification(handler: &H, job: &mut NotificationJob<R>) -> Result<(), RpcError>;
    #[doc(hidden)]
    fn diagnostic(handler: &H, diagnostic: Diagnostic);
}

/// The [`Routes`] of the methods that every handler has.
#[derive(Debug)]
pub enum Baseline {}

/// The [`Routes`] `Inner`, and those of the capability that `Key` stands for.
#[derive(Debug)]
pub struct With<Inner, Key>(PhantomData<fn() -> (Inner, Key)>);

/// The key of an extension: `Extension<Q, true>` for a request, `false` for a notification.
#[derive(Debug)]
pub struct Extension<T, const REQUEST: bool>(PhantomData<fn() -> T>);

/// A request on its way through the routes.
pub struct RequestJob<R: HandlerRole> {
    event: Option<Box<Event<R>>>,
    /// Here once a route has taken the params, until it has answered.
    ticket: Option<Ticket>,
    peer: Peer<R>,
}

impl<R: HandlerRole> RequestJob<R> {
    pub(super) fn new(event: Box<Event<R>>, peer: Peer<R>) -> Self {
        Self { event: Some(event), ticket: None, peer }
    }

    /// The params, if they are a `T`.
    pub(crate) fn peek<T: 'static>(&self) -> Option<&T> {
        let Event::Request(request) = self.event.as_deref()? else { return None };
        R::view_request(request).1.downcast_ref()
    }

    /// Takes the params, if they are a `T`, with the handle for their handler.
    #[inline]
    pub(crate) fn take<T: 'static>(&mut self) -> Option<(T, Peer<R>)> {
        self.peek::<T>()?;
        let mut params = None;
        let request = Some(self.split(&mut params)?.cancellation());
        Some((params?, Peer { request, ..self.peer.clone() }))
    }

    fn split(&mut self, params: &mut dyn Any) -> Option<&mut Ticket> {
        let Event::Request(request) = *self.event.take()? else { return None };
        Some(self.ticket.insert(R::split_request(request, params)))
    }

    pub(crate) fn finish<T: Serialize + 'static>(&mut self, result: Result<T, RpcError>) {
        match result {
            Ok(result) => self.answer(Answer::Result(&result)),
            Err(error) => self.answer(Answer::Error(error)),
        }
    }

    /// The peer is told of a result that cannot be sent, and so is the diagnostics hook.
    fn answer(&mut self, answer: Answer<'_>) {
        let Some(ticket) = self.ticket.take() else { return };
        self.peer.change(|connection| match connection.spend(ticket, answer) {
            Ok(()) | Err(crate::Error::Closed(_)) => {}
            Err(error) => connection.core.rpc.report_own(Diagnostic::unsent("", error)),
        });
    }

    /// Answers a request that no route took.
    pub(super) fn finish_unrouted(&mut self) {
        if self.split(&mut ()).is_some() {
            self.answer(Answer::Error(RpcError::method_not_found()));
        }
    }
}

/// The handler panicked or was dropped.
impl<R: HandlerRole> Drop for RequestJob<R> {
    fn drop(&mut self) {
        match self.ticket.as_ref().map(|ticket| ticket.cancellation().is_cancelled()) {
            Some(true) => self.answer(Answer::Dropped),
            Some(false) => {
                self.answer(Answer::Error(RpcError::internal("The handler did not finish")))
            }
            None => {}
        }
    }
}

/// A notification on its way through the routes.
pub struct NotificationJob<R: HandlerRole>(Option<(Box<Event<R>>, Peer<R>)>);

impl<R: HandlerRole> NotificationJob<R> {
    #[inline]
    pub(super) fn new(event: Box<Event<R>>, peer: Peer<R>) -> Self {
        Self(Some((event, peer)))
    }

    #[inline]
    fn peek<T: 'static>(&self) -> Option<&T> {
        let Event::Notification(notification) = &*self.0.as_ref()?.0 else { return None };
        R::view_notification(notification).1.downcast_ref()
    }

    /// Takes the params, if they are a `T`, with the handle for their handler.
    #[inline(always)]
    pub(crate) fn take<T: 'static>(&mut self) -> Option<(T, Peer<R>)> {
        self.peek::<T>()?;
        let (event, peer) = self.0.take()?;
        let Event::Notification(notification) = *event else { return None };
        let mut params = None;
        R::split_notification(notification, &mut params);
        Some((params?, peer))
    }
}

impl<R: HandlerRole> fmt::Debug for RequestJob<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RequestJob").finish_non_exhaustive()
    }
}

impl<R: HandlerRole> fmt::Debug for NotificationJob<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("NotificationJob").finish_non_exhaustive()
    }
}

/// Frees the raw params before the handler runs.
fn parse<T: DeserializeOwned>(message: RawMessage) -> Result<T, RpcError> {
    message.parse()
}

impl<R: HandlerRole, H: HandleRequest<R, Q>, Inner: Routes<R, H>, Q: Request> Routes<R, H>
    for With<Inner, Extension<Q, true>>
{
    async fn request(handler: &H, job: &mut RequestJob<R>) {
        let ours = job.peek().is_some_and(|message: &RawMessage| message.method == Q::METHOD);
        let Some((message, peer)) = ours.then(|| job.take()).flatten() else {
            return Inner::request(handler, job).await;
        };
        let result = async { handler.handle_request(parse(message)?, peer).await }.await;
        job.finish(result);
    }

    async fn notification(handler: &H, job: &mut NotificationJob<R>) -> Result<(), RpcError> {
        Inner::notification(handler, job).await
    }

    fn diagnostic(handler: &H, diagnostic: Diagnostic) {
        Inner::diagnostic(handler, diagnostic);
    }
}

impl<R: HandlerRole, H: HandleNotification<R, N>, Inner: Routes<R, H>, N: Notification> Routes<R, H>
    for With<Inner, Extension<N, false>>
{
    async fn request(handler: &H, job: &mut RequestJob<R>) {
        Inner::request(handler, job).await;
    }

    async fn notification(handler: &H, job: &mut NotificationJob<R>) -> Result<(), RpcError> {
        let ours = job.peek().is_some_and(|message: &RawMessage| message.method == N::METHOD);
        match ours.then(|| job.take()).flatten() {
            Some((message, peer)) => handler.handle_notification(parse(message)?, peer).await,
            None => Inner::notification(handler, job).await,
        }
    }

    fn diagnostic(handler: &H, diagnostic: Diagnostic) {
        Inner::diagnostic(handler, diagnostic);
    }
}

/// Defines, for each optional capability of a role, its trait, its routes and the builder method
/// that switches it on and advertises it.
///
/// A method's handle is `peer`, or `session` for the one that its params name. `as T` takes
/// only the requests that `T::fits`, and hands them on as `T::narrow` makes them.
macro_rules! capabilities {
    ($role:ident: $(
        $(#[doc = $doc:literal])* $(#[cfg($cfg:meta)])?
        trait $name:ident for $key:ty {
            $($(#[doc = $q_doc:literal])* request $q_fn:ident($q:ty, $q_scope:ident) -> $result:ty $(as $narrow:ty)?;)*
            $(@ $(#[doc = $n_doc:literal])* notification $n_fn:ident($n:ty, $n_scope:ident);)*
        }
        switch $switch:ident($($argument:ident: $argument_ty:ty)?) |$builder:ident| $advertise:expr;
    )*) => {$(
        $(#[doc = $doc])*
        #[doc = concat!("\n\nSwitch it on with the builder's `", stringify!($switch), "`.")]
        $(#[cfg($cfg)])?
        #[expect(async_fn_in_trait, reason = "whether a future is `Send` is left to each handler")]
        pub trait $name {
            $(
                $(#[doc = $q_doc])*
                async fn $q_fn(
                    &self,
                    request: $crate::handlers::capabilities!(@params $q $(, $narrow)?),
                    $q_scope: $crate::handlers::capabilities!(@type $role $q_scope),
                ) -> Result<$result, $crate::RpcError>;
            )*
            $(
                $(#[doc = $n_doc])*
                async fn $n_fn(
                    &self,
                    notification: $n,
                    $n_scope: $crate::handlers::capabilities!(@type $role $n_scope),
                ) -> Result<(), $crate::RpcError> {
                    drop((notification, $n_scope));
                    Ok(())
                }
            )*
        }

        $(#[cfg($cfg)])?
        impl<H: $name, Inner: $crate::handlers::Routes<$role, H>> $crate::handlers::Routes<$role, H>
            for $crate::handlers::With<Inner, $key>
        {
            async fn request(handler: &H, job: &mut $crate::handlers::RequestJob<$role>) {
                $(if true $(&& job.peek::<$q>().is_some_and(<$narrow>::fits))? {
                    $crate::handlers::capabilities!(@serve job, $q, $q_scope, |request, handle| {
                        $(let request = <$narrow>::narrow(request);)?
                        $name::$q_fn(handler, request, handle)
                    });
                })*
                Inner::request(handler, job).await;
            }

            async fn notification(
                handler: &H,
                job: &mut $crate::handlers::NotificationJob<$role>,
            ) -> Result<(), $crate::RpcError> {
                $(if let Some((notification, peer)) = job.take::<$n>() {
                    let handle = $crate::handlers::capabilities!(@handle $n_scope notification peer);
                    return $name::$n_fn(handler, notification, handle).await;
                })*
                Inner::notification(handler, job).await
            }

            fn diagnostic(handler: &H, diagnostic: $crate::Diagnostic) {
                Inner::diagnostic(handler, diagnostic);
            }
        }

        $(#[cfg($cfg)])?
        impl<H, L> $crate::handlers::Builder<$role, H, L> {
            #[doc = concat!("Advertises the capability of [`", stringify!($name), "`], and routes its methods to the handler.")]
            pub fn $switch(self $(, $argument: $argument_ty)?)
                -> $crate::handlers::Builder<$role, H, $crate::handlers::With<L, $key>>
            where
                H: $name,
            {
                #[allow(unused_mut, reason = "not every capability has something to advertise")]
                let mut $builder = self.layer();
                $advertise;
                $builder
            }
        }
    )*};

    (@type AgentRole peer) => { super::ClientHandle };
    (@type AgentRole session) => { super::AgentSession };
    (@type ClientRole peer) => { super::AgentHandle };
    (@type ClientRole session) => { super::ClientSession };
    (@params $q:ty) => { $q };
    (@params $q:ty, $narrow:ty) => { $narrow };
    (@handle peer $params:ident $peer:ident) => { $peer };
    (@handle session $params:ident $peer:ident) => {
        $crate::handlers::Session::new($peer, $params.session_id.clone())
    };
    (@serve $job:ident, $q:ty, $scope:ident, |$request:ident, $handle:ident| $call:expr) => {
        if let Some(($request, peer)) = $job.take::<$q>() {
            let $handle = $crate::handlers::capabilities!(@handle $scope $request peer);
            let result: Result<<$q as $crate::Request>::Response, _> = $call.await.map(Into::into);
            return $job.finish(result);
        }
    };
}

/// Defines the builder methods that advertise something which has no methods of its own.
macro_rules! flags {
    ($role:ident: $($(#[$attribute:meta])* $switch:ident |$builder:ident| $advertise:expr;)*) => {
        impl<H, L> $crate::handlers::Builder<$role, H, L> {$(
            $(#[$attribute])*
            pub fn $switch(self) -> Self {
                let mut $builder = self;
                $advertise;
                $builder
            }
        )*}
    };
}

pub(crate) use {capabilities, flags};
