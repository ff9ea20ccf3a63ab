//! A message on its way to its handler, and the handler's answer on its way back.

use std::fmt;

use serde::Serialize;

use super::{HandlerRole, Peer, Session};
use crate::jsonrpc::{Diagnostic, Event};
use crate::protocol::{Connection, Reply, Requests};
use crate::schema::SessionId;
use crate::wire::RpcError;
use crate::{Error, Result};

/// A request, with the handle for its handler.
pub struct RequestJob<R: HandlerRole>(pub(super) Box<Event<R>>, pub(super) Peer<R>);

/// A notification, with the handle for its handler.
pub struct NotificationJob<R: HandlerRole>(pub(super) Box<Event<R>>, pub(super) Peer<R>);

impl<R: HandlerRole> RequestJob<R> {
    pub(crate) fn request(&self) -> Option<&R::Request> {
        if let Event::Request(request) = &*self.0 { Some(request) } else { None }
    }

    #[inline]
    pub(crate) fn open(self) -> Option<(R::Request, Peer<R>)> {
        if let Event::Request(request) = *self.0 { Some((request, self.1)) } else { None }
    }
}

impl<R: HandlerRole> NotificationJob<R> {
    #[inline]
    pub(super) fn notification(&self) -> Option<&R::Notification> {
        if let Event::Notification(notification) = &*self.0 { Some(notification) } else { None }
    }

    #[inline(always)]
    pub(crate) fn open(self) -> Option<(R::Notification, Peer<R>)> {
        if let Event::Notification(notification) = *self.0 {
            Some((notification, self.1))
        } else {
            None
        }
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

impl<R: HandlerRole> Peer<R> {
    /// Answers a request whose method was advertised, and that no step takes.
    pub(crate) fn refuse_unrouted(&self, request: &R::Request) {
        self.change(|connection| {
            connection.reject_by_id(request.reply().id(), RpcError::method_not_found())
        });
    }
}

/// Holds a request's token while its handler runs, and answers even if the handler does not finish.
pub(crate) struct Responder<R: HandlerRole, T> {
    reply: Option<Reply<T>>,
    peer: Peer<R>,
}

impl<R: HandlerRole, T> Responder<R, T> {
    #[inline]
    pub(crate) fn new(reply: Reply<T>, peer: Peer<R>) -> Self {
        Self { reply: Some(reply), peer }
    }

    #[inline]
    pub(crate) fn peer(&self) -> Peer<R> {
        self.peer.clone()
    }

    #[inline]
    pub(crate) fn session(&self, id: &SessionId) -> Session<R> {
        self.peer().into_session(id)
    }

    pub(crate) fn reply(&self) -> Option<&Reply<T>> {
        self.reply.as_ref()
    }

    /// The same duty, for an answer of another type.
    pub(crate) fn retype<U>(mut self) -> Responder<R, U> {
        let reply = self.reply.take().map(|reply| Reply::raw(reply.into_untyped()));
        Responder { reply, peer: self.peer() }
    }

    pub(crate) fn finish(mut self, result: Result<T, RpcError>)
    where
        T: Serialize + 'static,
    {
        self.answer(|connection, reply| match result {
            Ok(ref result) => connection.respond(reply, result),
            Err(ref error) => connection.reject(reply, error.clone()),
        });
    }

    /// The peer is told of a result that cannot be sent, and so is the diagnostics hook.
    fn answer(&mut self, send: impl FnOnce(&mut Connection<R>, Reply<T>) -> Result<()>) {
        let Some(reply) = self.reply.take() else { return };
        self.peer.change(|connection| match send(connection, reply) {
            Ok(()) | Err(Error::Closed(_)) => {}
            Err(error) => connection.report_own(Diagnostic::unsent("", error)),
        });
    }
}

/// The handler panicked or was dropped.
impl<R: HandlerRole, T> Drop for Responder<R, T> {
    fn drop(&mut self) {
        self.answer(|connection, reply| match reply.is_cancelled() {
            true => connection.drop_reply(reply),
            false => connection.reject(reply, RpcError::internal("The handler did not finish")),
        });
    }
}
