//! The one notification handler that may be running, and what waits behind it.

use std::collections::VecDeque;
use std::pin::Pin;
use std::sync::Arc;
use std::task::Poll;

use super::scope::{Origin, Scope};
use super::signal::TaskWaker;
use super::tasks::{Name, guard};
use crate::rpc::{CallId, Diagnostic, RpcError};

/// What was taken from the connection while the running handler was waiting on the peer.
pub(super) enum Deferred<N> {
    Notification(N),
    /// The place of a response, whose caller resumes from here.
    Response(CallId),
}

pub(super) struct Notifications<N, F> {
    /// One allocation serves every handler in turn.
    running: Pin<Box<Option<F>>>,
    method: Name,
    /// The number of the latest handler to have started.
    origin: Origin,
    overdue: bool,
    pub(super) waker: TaskWaker,
    backlog: VecDeque<(Deferred<N>, usize)>,
    backlog_bytes: usize,
    limit: usize,
    scope: Arc<Scope>,
}

impl<N, F: Future<Output = Result<(), RpcError>>> Notifications<N, F> {
    pub(super) fn new(waker: TaskWaker, limit: usize, scope: Arc<Scope>) -> Self {
        Self {
            running: Box::pin(None),
            method: Name::default(),
            origin: 0,
            overdue: false,
            waker,
            backlog: VecDeque::new(),
            backlog_bytes: 0,
            limit,
            scope,
        }
    }

    #[inline]
    pub(super) fn is_running(&self) -> bool {
        self.running.is_some()
    }

    /// Whether the running handler has waited on the peer.
    #[inline]
    pub(super) fn has_waited(&self) -> bool {
        self.scope.has_waited(self.origin)
    }

    #[inline]
    pub(super) fn has_backlog(&self) -> bool {
        !self.backlog.is_empty()
    }

    /// Whether the backlog is full, so that the running handler's waits have to fail.
    #[inline]
    pub(super) fn is_starved(&self) -> bool {
        self.backlog_bytes > self.limit
    }

    pub(super) fn defer(&mut self, deferred: Deferred<N>, size: usize) {
        self.backlog_bytes += size;
        self.backlog.push_back((deferred, size));
        self.scope.set_starved(self.is_starved());
    }

    /// The next thing whose turn has come.
    #[inline]
    pub(super) fn next_deferred(&mut self) -> Option<Deferred<N>> {
        if self.is_running() {
            return None;
        }
        let (deferred, size) = self.backlog.pop_front()?;
        self.backlog_bytes -= size;
        self.scope.set_starved(self.is_starved());
        if self.backlog.is_empty() {
            self.backlog.shrink_to(64);
        }
        Some(deferred)
    }

    /// Polls a handler for the first time. Here and below, the result tells of its failure.
    #[inline(always)]
    pub(super) fn start(
        &mut self,
        method: Name,
        future: impl FnOnce(Origin) -> F,
    ) -> Option<Box<Diagnostic>> {
        self.method = method;
        self.origin += 1;
        self.scope.set_running(self.origin);
        self.running.set(Some(future(self.origin)));
        self.poll()
    }

    #[inline]
    pub(super) fn poll(&mut self) -> Option<Box<Diagnostic>> {
        let future = self.running.as_mut().as_pin_mut()?;
        let poll = || guard(&self.method, || future.poll(&mut self.waker.context()));
        match self.scope.enter(poll) {
            Ok(Poll::Pending) => None,
            Ok(Poll::Ready(Ok(()))) => self.clear(),
            Ok(Poll::Ready(Err(error))) => self.fail(error),
            Err(failure) => self.clear().or(Some(failure)),
        }
    }

    /// Starts a grace period, and drops a handler that has outlasted one.
    pub(super) fn age(&mut self) -> Option<Box<Diagnostic>> {
        if self.overdue {
            return self
                .fail(RpcError::internal("it was still running after the connection had ended"));
        }
        self.overdue = self.is_running();
        None
    }

    fn fail(&mut self, error: RpcError) -> Option<Box<Diagnostic>> {
        let method = self.method.to_string();
        self.clear().or(Some(Box::new(Diagnostic::HandlerFailed { method, error })))
    }

    #[inline]
    fn clear(&mut self) -> Option<Box<Diagnostic>> {
        self.overdue = false;
        self.scope.set_running(0);
        guard(&self.method, || self.running.set(None)).err()
    }
}
