//! Serving requests that arrive as events.

use std::fmt;

use futures_lite::future;
use serde::Serialize;

use super::Host;
use super::terminals;
use super::work::{Job, JobQueue, Rest, detach};
use crate::v1::{AgentRequest, ClientConnection};
use crate::{Reply, Result, RpcError};

/// The finished answer to a request that a [`Host`] took. Dropping it answers with an error.
pub struct Answer(Box<Respond>);

type Respond = dyn FnOnce(&mut ClientConnection) -> Result<()> + Send;

impl Answer {
    fn new<T: Serialize + Send + 'static>(reply: Reply<T>, outcome: Result<T, RpcError>) -> Self {
        Self(Box::new(|connection| match outcome {
            Ok(result) => connection.respond(reply, &result),
            Err(error) => connection.reject(reply, error),
        }))
    }

    /// Sends it, as [`respond`](crate::rpc::Connection::respond) does.
    pub fn send(self, connection: &mut ClientConnection) -> Result<()> {
        self.0(connection)
    }
}

impl fmt::Debug for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Answer").finish_non_exhaustive()
    }
}

impl Host {
    /// Takes on a file or terminal request and returns at once, or gives any other request back.
    ///
    /// `done` gets the answer on another thread: pass it to your loop, wake that, and
    /// [send](Answer::send) it there. The next file is not read until `done` returns, so a bounded
    /// channel that you leave alone while the connection [is
    /// blocked](crate::rpc::Connection::is_blocked) bounds the memory that answers take.
    #[must_use = "dropping a request that was given back answers it with an error"]
    pub fn start(
        &self,
        connection: &mut ClientConnection,
        request: AgentRequest,
        done: impl FnOnce(Answer) + Send + 'static,
    ) -> Option<AgentRequest> {
        match request {
            AgentRequest::ReadTextFile(it, reply) => {
                queue(&self.files, skippable(self.read(connection, it), &reply), reply, done)
            }
            AgentRequest::WriteTextFile(it, reply) => {
                let cancellation = reply.cancellation();
                let job = self.write(connection, it, move || cancellation.is_cancelled());
                queue(&self.files, job, reply, done)
            }
            AgentRequest::CreateTerminal(it, reply) => {
                finish(self.create(connection, it), reply, done)
            }
            AgentRequest::TerminalOutput(it, reply) => {
                let job = skippable(terminals::output(connection, &it), &reply);
                queue(&self.outputs, job, reply, done)
            }
            AgentRequest::WaitForTerminalExit(it, reply) => {
                finish(terminals::wait(connection, &it), reply, done);
            }
            AgentRequest::KillTerminal(it, reply) => {
                finish(terminals::kill(connection, &it), reply, done);
            }
            AgentRequest::ReleaseTerminal(it, reply) => {
                finish(terminals::release(connection, &it), reply, done);
            }
            other => return Some(other),
        }
        None
    }

    /// As [`start`](Self::start), for a [`blocking::Connection`](crate::blocking::Connection) or a
    /// [`Pump`](crate::blocking::Pump): the answer is sent through `client` when it is ready.
    #[cfg(feature = "blocking")]
    #[must_use = "dropping a request that was given back answers it with an error"]
    pub fn serve(
        &self,
        client: &crate::blocking::Handle<crate::v1::ClientRole>,
        request: AgentRequest,
    ) -> Option<AgentRequest> {
        let handle = client.clone();
        let done = move |answer: Answer| {
            // Waiting for room keeps an agent that asks without reading from piling up answers. If
            // the wait or the send fails, the agent is gone or has been sent the reason.
            _ = handle
                .send(|core| if core.is_blocked() { Err(crate::Error::Blocked) } else { Ok(()) });
            _ = handle.with(|core| answer.send(core));
        };
        client.with(|connection| self.start(connection, request, done))
    }
}

fn queue<T: Serialize + Send + 'static>(
    queue: &JobQueue,
    job: impl Job<T>,
    reply: Reply<T>,
    done: impl FnOnce(Answer) + Send + 'static,
) {
    queue.run(move || done(Answer::new(reply, job()))).detach();
}

fn skippable<T, J: Job<T>>(job: J, reply: &Reply<T>) -> impl Job<T> + use<T, J> {
    let cancellation = reply.cancellation();
    move || if cancellation.is_cancelled() { Err(RpcError::cancelled()) } else { job() }
}

fn finish<T: Serialize + Send + 'static>(
    rest: impl Rest<T>,
    reply: Reply<T>,
    done: impl FnOnce(Answer) + Send + 'static,
) {
    let cancellation = reply.cancellation();
    let withdrawn = async {
        cancellation.await;
        Err(RpcError::cancelled())
    };
    detach(async { done(Answer::new(reply, future::or(rest, withdrawn).await)) });
}
