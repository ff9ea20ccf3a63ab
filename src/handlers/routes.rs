//! From a message to the builder step that takes it.
//!
//! Whether a handler's future is `Send` can be seen only from its own type, so each step has to be
//! part of the builder's type; a list of boxed routes would hide it. The steps are kept as a
//! balanced tree. It is 6 levels deep for 60 steps and 10 for 1,000, and so is the future that
//! serves a message, which is far from any limit of the compiler's.
//!
//! It is a Braun tree. The newest step is number 0, at the top. The left branch has the odd numbers
//! and the right branch the even ones, so adding a step only swaps branches on its way down.

use super::{HandlerRole, NotificationJob, RequestJob};
use crate::Sealed;
use crate::jsonrpc::Diagnostic;
use crate::wire::RpcError;

/// The methods that a [`Builder`](super::Builder) routes to a handler of type `H`. It is only ever
/// named in a bound, and only this crate implements it.
#[expect(async_fn_in_trait, reason = "whether a future is `Send` is left to each handler")]
#[expect(private_bounds, reason = "the bound seals the trait")]
pub trait Routes<R: HandlerRole, H>: Sealed + Sized {
    /// These routes and one more step.
    type With<S: Step<R, H>>: Routes<R, H>;

    #[doc(hidden)]
    fn with<S: Step<R, H>>(self, step: S) -> Self::With<S>;
    #[doc(hidden)]
    async fn request(&self, handler: &H, job: RequestJob<R>);
    #[doc(hidden)]
    async fn notification(&self, handler: &H, job: NotificationJob<R>) -> Result<(), RpcError>;
    #[doc(hidden)]
    fn diagnostic(&self, handler: &H, diagnostic: Diagnostic);
}

/// The [`Routes`] of the methods that every handler has.
pub type Baseline = Steps<Empty>;

/// The routes that one builder step switches on. Of two steps that take a message, the later gets it.
#[expect(async_fn_in_trait, reason = "whether a future is `Send` is left to each handler")]
pub trait Step<R: HandlerRole, H> {
    fn takes_request(&self, _request: &R::Request) -> bool {
        false
    }

    fn takes_notification(&self, _notification: &R::Notification) -> bool {
        false
    }

    async fn request(&self, _handler: &H, _job: RequestJob<R>) {}

    async fn notification(&self, _handler: &H, _job: NotificationJob<R>) -> Result<(), RpcError> {
        Ok(())
    }

    /// Only [`Required`] is given these.
    fn diagnostic(&self, _handler: &H, _diagnostic: Diagnostic) {}
}

/// The step of the trait that every handler has. It gets whatever no other step takes.
#[derive(Debug)]
pub struct Required;

/// [`Required`], and a tree of the steps that were switched on.
#[derive(Debug, Default)]
pub struct Steps<T>(T);

impl<T> Sealed for Steps<T> {}

impl<R: HandlerRole, H, T: Tree<R, H>> Routes<R, H> for Steps<T>
where
    Required: Step<R, H>,
{
    type With<S: Step<R, H>> = Steps<T::With<S>>;

    fn with<S: Step<R, H>>(self, step: S) -> Self::With<S> {
        Steps(self.0.with(step))
    }

    async fn request(&self, handler: &H, job: RequestJob<R>) {
        match job.request().and_then(|request| self.0.find_request(request)) {
            Some(number) => self.0.request(number, handler, job).await,
            None => Required.request(handler, job).await,
        }
    }

    async fn notification(&self, handler: &H, job: NotificationJob<R>) -> Result<(), RpcError> {
        match job.notification().and_then(|notification| self.0.find_notification(notification)) {
            Some(number) => self.0.notification(number, handler, job).await,
            None => Required.notification(handler, job).await,
        }
    }

    fn diagnostic(&self, handler: &H, diagnostic: Diagnostic) {
        Required.diagnostic(handler, diagnostic);
    }
}

/// Some steps, numbered from the newest on.
#[expect(async_fn_in_trait, reason = "whether a future is `Send` is left to each handler")]
pub trait Tree<R: HandlerRole, H> {
    type With<S: Step<R, H>>: Tree<R, H>;

    fn with<S: Step<R, H>>(self, step: S) -> Self::With<S>;

    /// The number of the newest step that takes it.
    fn find_request(&self, _request: &R::Request) -> Option<usize> {
        None
    }

    fn find_notification(&self, _notification: &R::Notification) -> Option<usize> {
        None
    }

    async fn request(&self, _number: usize, _handler: &H, _job: RequestJob<R>) {}

    async fn notification(
        &self,
        _number: usize,
        _handler: &H,
        _job: NotificationJob<R>,
    ) -> Result<(), RpcError> {
        Ok(())
    }
}

#[derive(Debug, Default)]
pub struct Empty;

#[derive(Debug)]
pub struct Branch<S, Odd, Even>(S, Odd, Even);

impl<R: HandlerRole, H> Tree<R, H> for Empty {
    type With<S: Step<R, H>> = Branch<S, Empty, Empty>;

    fn with<S: Step<R, H>>(self, step: S) -> Self::With<S> {
        Branch(step, Empty, Empty)
    }
}

impl<R: HandlerRole, H, Top: Step<R, H>, Odd: Tree<R, H>, Even: Tree<R, H>> Tree<R, H>
    for Branch<Top, Odd, Even>
{
    type With<S: Step<R, H>> = Branch<S, Even::With<Top>, Odd>;

    fn with<S: Step<R, H>>(self, step: S) -> Self::With<S> {
        let Self(top, odd, even) = self;
        Branch(step, even.with(top), odd)
    }

    #[inline]
    fn find_request(&self, request: &R::Request) -> Option<usize> {
        newest(
            self.0.takes_request(request),
            self.1.find_request(request),
            self.2.find_request(request),
        )
    }

    #[inline]
    fn find_notification(&self, it: &R::Notification) -> Option<usize> {
        newest(
            self.0.takes_notification(it),
            self.1.find_notification(it),
            self.2.find_notification(it),
        )
    }

    async fn request(&self, number: usize, handler: &H, job: RequestJob<R>) {
        match number {
            0 => self.0.request(handler, job).await,
            _ if number % 2 == 1 => self.1.request(number / 2, handler, job).await,
            _ => self.2.request(number / 2 - 1, handler, job).await,
        }
    }

    async fn notification(
        &self,
        number: usize,
        handler: &H,
        job: NotificationJob<R>,
    ) -> Result<(), RpcError> {
        match number {
            0 => self.0.notification(handler, job).await,
            _ if number % 2 == 1 => self.1.notification(number / 2, handler, job).await,
            _ => self.2.notification(number / 2 - 1, handler, job).await,
        }
    }
}

/// The lowest number among the top of a tree and what was found in each of its branches.
#[inline]
fn newest(top: bool, odd: Option<usize>, even: Option<usize>) -> Option<usize> {
    match (odd.map(|number| 2 * number + 1), even.map(|number| 2 * number + 2)) {
        _ if top => Some(0),
        (Some(odd), Some(even)) => Some(odd.min(even)),
        (odd, even) => odd.or(even),
    }
}
