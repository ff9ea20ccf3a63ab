//! The one notification handler that may be running, and what waits behind it.

use std::collections::VecDeque;
use std::pin::Pin;
use std::sync::Arc;
use std::task::Poll;

use super::active_handler::{ActiveHandler, HandlerId, NO_HANDLER};
use super::signal::TaskWaker;
use super::tasks::{Name, guard};
use crate::jsonrpc::{CallId, Diagnostic};
use crate::wire::RpcError;

/// What was taken from the connection while the running handler was waiting on the peer.
pub(super) enum Deferred<N> {
    Notification(N),
    /// The place of a response, whose caller resumes from here.
    Response(CallId),
}

pub(super) struct NotificationRunner<N, F> {
    /// One allocation serves every handler in turn.
    running: Pin<Box<Option<F>>>,
    method: Name,
    /// The number of the latest handler to have started.
    handler: HandlerId,
    /// How much of its grace period the running handler has had.
    seconds: u32,
    pub(super) waker: TaskWaker,
    backlog: VecDeque<(Deferred<N>, usize)>,
    backlog_bytes: usize,
    limit: usize,
    active: Arc<ActiveHandler>,
}

impl<N, F: Future<Output = Result<(), RpcError>>> NotificationRunner<N, F> {
    pub(super) fn new(waker: TaskWaker, limit: usize, active: Arc<ActiveHandler>) -> Self {
        Self {
            running: Box::pin(None),
            method: Name::default(),
            handler: NO_HANDLER,
            seconds: 0,
            waker,
            backlog: VecDeque::new(),
            backlog_bytes: 0,
            limit,
            active,
        }
    }

    #[inline]
    pub(super) fn is_running(&self) -> bool {
        self.running.is_some()
    }

    /// Whether the running handler has waited on the peer.
    #[inline]
    pub(super) fn has_waited(&self) -> bool {
        self.active.has_waited(self.handler)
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
        self.active.set_starved(self.is_starved());
    }

    /// The next thing whose turn has come.
    #[inline]
    pub(super) fn next_deferred(&mut self) -> Option<Deferred<N>> {
        if self.is_running() {
            return None;
        }
        let (deferred, size) = self.backlog.pop_front()?;
        self.backlog_bytes -= size;
        self.active.set_starved(self.is_starved());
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
        future: impl FnOnce(HandlerId) -> F,
    ) -> Option<Box<Diagnostic>> {
        self.method = method;
        self.handler += 1;
        self.active.set_running(self.handler);
        self.running.set(Some(future(self.handler)));
        self.poll()
    }

    #[inline]
    pub(super) fn poll(&mut self) -> Option<Box<Diagnostic>> {
        let future = self.running.as_mut().as_pin_mut()?;
        let poll = || guard(&self.method, || future.poll(&mut self.waker.context()));
        match self.active.poll_as(self.handler, &self.waker, poll) {
            Ok(Poll::Pending) => None,
            Ok(Poll::Ready(Ok(()))) => self.clear(),
            Ok(Poll::Ready(Err(error))) => self.fail(error),
            Err(failure) => self.clear().or(Some(failure)),
        }
    }

    /// A second of the running handler's grace period has passed. If that was the last of `grace`, it
    /// is dropped, and this gives its method.
    pub(super) fn age(&mut self, grace: u32) -> Option<String> {
        self.seconds += u32::from(self.is_running());
        (self.seconds >= grace).then(|| {
            self.clear();
            self.method.to_string()
        })
    }

    fn fail(&mut self, error: RpcError) -> Option<Box<Diagnostic>> {
        let method = self.method.to_string();
        self.clear().or(Some(Box::new(Diagnostic::HandlerFailed { method, error })))
    }

    #[inline]
    fn clear(&mut self) -> Option<Box<Diagnostic>> {
        self.seconds = 0;
        self.active.set_running(NO_HANDLER);
        guard(&self.method, || self.running.set(None)).err()
    }
}
