//! The request handlers that are running.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::pin::Pin;
use std::sync::Arc;
use std::task::Poll;

use slab::Slab;

use super::active_handler::{ActiveHandler, REQUEST_HANDLER};
use super::signal::{Signal, TaskWaker};
use crate::jsonrpc::{Cancellation, Diagnostic, IdMap, ReplyId};
use crate::wire::RpcError;

/// The name of a method, for a diagnostic.
pub(super) type Name = std::borrow::Cow<'static, str>;

struct Task<F> {
    future: Pin<Box<F>>,
    reply: ReplyId,
    method: Name,
    /// Once this has come, the handler is polled for the last time.
    stop: Option<Cancellation>,
}

pub(super) struct Tasks<F> {
    running: Slab<Task<F>>,
    by_reply: IdMap<ReplyId, usize>,
    /// One for each key of `running`, used again by whichever task has that key.
    wakers: Vec<TaskWaker>,
    signal: Arc<Signal>,
    active: Arc<ActiveHandler>,
}

impl<F: Future<Output = ()>> Tasks<F> {
    pub(super) fn new(signal: Arc<Signal>, active: Arc<ActiveHandler>) -> Self {
        Self {
            running: Slab::new(),
            by_reply: IdMap::default(),
            wakers: Vec::new(),
            signal,
            active,
        }
    }

    /// Polls a handler for the first time. Here and below, the result tells of a panic.
    pub(super) fn start(
        &mut self,
        reply: ReplyId,
        method: Name,
        future: Pin<Box<F>>,
    ) -> Option<Diagnostic> {
        let key = self.running.insert(Task { future, reply, method, stop: None });
        if key == self.wakers.len() {
            self.wakers.push(TaskWaker::new(key, &self.signal));
        }
        let failure = self.poll(key);
        if self.running.contains(key) {
            self.by_reply.insert(reply, key);
        }
        failure
    }

    pub(super) fn is_running(&self, reply: ReplyId) -> bool {
        self.by_reply.contains_key(&reply)
    }

    /// Has a handler stopped as soon as its request is cancelled.
    pub(super) fn stop_on(&mut self, cancellation: Cancellation) {
        if let Some(&key) = self.by_reply.get(&cancellation.reply_id()) {
            self.running[key].stop = Some(cancellation);
            self.wakers[key].wake();
        }
    }

    pub(super) fn resume(&mut self, key: usize) -> Option<Diagnostic> {
        self.wakers.get(key)?.dequeued();
        self.poll(key)
    }

    /// Lets a handler see that it is cancelled, and drops it.
    pub(super) fn stop(&mut self, reply: ReplyId) -> Option<Diagnostic> {
        let key = *self.by_reply.get(&reply)?;
        self.poll(key).or_else(|| self.remove(key))
    }

    pub(super) fn all(&self) -> Vec<ReplyId> {
        self.by_reply.ids()
    }

    fn poll(&mut self, key: usize) -> Option<Diagnostic> {
        let task = self.running.get_mut(key)?;
        let (waker, mut cx) = (&self.wakers[key], self.wakers[key].context());
        let last = task.stop.as_mut().is_some_and(|stop| Pin::new(stop).poll(&mut cx).is_ready());
        let poll = || guard(&task.method, || task.future.as_mut().poll(&mut cx));
        match self.active.poll_as(REQUEST_HANDLER, waker, poll) {
            Ok(Poll::Pending) if !last => None,
            Ok(_) => self.remove(key),
            Err(failure) => self.remove(key).or(Some(*failure)),
        }
    }

    fn remove(&mut self, key: usize) -> Option<Diagnostic> {
        let Task { future, reply, method, .. } = self.running.try_remove(key)?;
        self.by_reply.remove(&reply);
        guard(&method, || drop(future)).err().map(|failure| *failure)
    }
}

/// Runs a handler's code, and turns its panic into a diagnostic.
#[inline]
pub(super) fn guard<T>(method: &str, run: impl FnOnce() -> T) -> Result<T, Box<Diagnostic>> {
    catch_unwind(AssertUnwindSafe(run)).map_err(|panic| panicked(method, &*panic))
}

#[cold]
fn panicked(method: &str, panic: &(dyn Any + Send)) -> Box<Diagnostic> {
    let error = RpcError::internal(format_args!("it panicked: {}", panic_text(panic)));
    Box::new(Diagnostic::HandlerFailed { method: method.to_owned(), error })
}

/// What a panic said, if that was text.
pub(crate) fn panic_text(panic: &(dyn Any + Send)) -> &str {
    let formatted = || panic.downcast_ref::<String>().map(|text| &**text);
    panic.downcast_ref::<&str>().copied().or_else(formatted).unwrap_or_default()
}
