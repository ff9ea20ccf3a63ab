//! Running work off the connection's thread, with no runtime. Threads come from a pool, and go
//! when they are idle.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex};

use async_task::{Runnable, Task};

use crate::{RpcError, lock};

/// The rest of a request's work, if that blocks or gives a large answer. It runs in a [`JobQueue`].
pub(super) trait Job<T>: FnOnce() -> Result<T, RpcError> + Send + 'static {}

impl<T, F: FnOnce() -> Result<T, RpcError> + Send + 'static> Job<T> for F {}

/// The rest of a request's work, if that waits. It can be polled on any thread.
pub(super) trait Rest<T>: Future<Output = Result<T, RpcError>> + Send + 'static {}

impl<T, F: Future<Output = Result<T, RpcError>> + Send + 'static> Rest<T> for F {}

/// Runs `future` on the pool, which it holds a thread of only while it is being polled.
pub(super) fn detach(future: impl Future<Output = ()> + Send + 'static) {
    let schedule = |runnable: Runnable| unblock::unblock(|| runnable.run()).detach();
    let (runnable, task) = async_task::spawn(future, schedule);
    runnable.schedule();
    task.detach();
}

/// Makes the panic of a hook fail its own request and nothing else.
pub(super) fn contained<T>(work: impl FnOnce() -> Result<T, RpcError>) -> Result<T, RpcError> {
    catch_unwind(AssertUnwindSafe(work))
        .unwrap_or_else(|_| Err(RpcError::internal("a hook of the client's panicked")))
}

/// Blocking jobs that run one at a time, in order. The one that is running has left `None` at the
/// front, so the queue is empty exactly when no thread is working through it.
#[derive(Clone, Default)]
pub(super) struct JobQueue(Arc<Mutex<VecDeque<Option<Runnable>>>>);

impl JobQueue {
    /// Queues `job` at once. Dropping the task skips a job that has not started.
    pub(super) fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> Task<T> {
        let queue = self.clone();
        let builder = async_task::Builder::new().propagate_panic(true);
        let (runnable, task) = builder.spawn(|()| async { job() }, move |job| queue.push(job));
        runnable.schedule();
        task
    }

    fn push(&self, job: Runnable) {
        let mut queue = lock(&self.0);
        queue.push_back(Some(job));
        if queue.len() == 1 {
            let queue = self.clone();
            unblock::unblock(move || queue.work()).detach();
        }
    }

    fn work(&self) {
        let mut queue = lock(&self.0);
        while let Some(job) = queue.front_mut().and_then(Option::take) {
            drop(queue);
            job.run();
            queue = lock(&self.0);
            queue.pop_front();
        }
    }
}
