//! Serving requests that arrive through the handler traits.

use super::work::{Job, JobQueue, Rest};
use super::{Host, Terminal, terminals};
use crate::RpcError;
use crate::handlers::{Builder, RequestJob, Routes, Step};
use crate::v1::routes::{ReadTextFileStep, TerminalsStep, WriteTextFileStep};
use crate::v1::schema::*;
use crate::v1::{AgentRequest, ClientRole, ClientSession, ReadTextFile, Terminals, WriteTextFile};

type Outcome<T> = Result<T, RpcError>;

fn queue<T: Send + 'static>(
    queue: &JobQueue,
    job: impl Job<T>,
    session: &ClientSession,
) -> impl Rest<T> {
    let peer = session.peer().clone();
    queue.run(move || {
        // Waiting for room keeps an agent that asks without reading from piling up answers. It
        // fails if the agent is gone, whose last writes should be made all the same.
        _ = pollster::block_on(peer.stream(|_| Ok(())));
        job()
    })
}

async fn finish<T>(rest: impl Rest<T>, session: &ClientSession) -> Outcome<T> {
    session.until_cancelled(rest).await.unwrap_or_else(|| Err(RpcError::cancelled()))
}

impl ReadTextFile for Host {
    async fn read_text_file(
        &self,
        request: ReadTextFileRequest,
        session: ClientSession,
    ) -> Outcome<ReadTextFileResponse> {
        let job = session.peer().look(|it| self.read(it, request));
        finish(queue(&self.files, job, &session), &session).await
    }
}

impl WriteTextFile for Host {
    async fn write_text_file(
        &self,
        request: WriteTextFileRequest,
        session: ClientSession,
    ) -> Outcome<WriteTextFileResponse> {
        let peer = session.peer().clone();
        let job = session.peer().change(|it| self.write(it, request, move || peer.is_cancelled()));
        // A cancel does not end the wait: the answer has to tell whether the file was written.
        queue(&self.files, job, &session).await
    }
}

impl Terminals for Host {
    async fn create_terminal(
        &self,
        request: CreateTerminalRequest,
        session: ClientSession,
    ) -> Outcome<CreateTerminalResponse> {
        finish(session.peer().change(|it| self.create(it, request)), &session).await
    }

    async fn terminal_output(
        &self,
        request: TerminalOutputRequest,
        session: ClientSession,
    ) -> Outcome<TerminalOutputResponse> {
        let job = session.peer().change(|it| terminals::output(it, &request));
        finish(queue(&self.outputs, job, &session), &session).await
    }

    async fn wait_for_terminal_exit(
        &self,
        request: WaitForTerminalExitRequest,
        session: ClientSession,
    ) -> Outcome<WaitForTerminalExitResponse> {
        finish(session.peer().change(|it| terminals::wait(it, &request)), &session).await
    }

    async fn kill_terminal(
        &self,
        request: KillTerminalRequest,
        session: ClientSession,
    ) -> Outcome<KillTerminalResponse> {
        finish(session.peer().change(|it| terminals::kill(it, &request)), &session).await
    }

    async fn release_terminal(
        &self,
        request: ReleaseTerminalRequest,
        session: ClientSession,
    ) -> Outcome<ReleaseTerminalResponse> {
        finish(session.peer().change(|it| terminals::release(it, &request)), &session).await
    }
}

impl Terminal {
    /// As [`find`](Self::find), from a handler.
    pub fn of(session: &ClientSession, id: &TerminalId) -> Option<Self> {
        session.peer().change(|connection| Self::find(connection, session.id(), id))
    }
}

impl<H, L: Routes<ClientRole, H>> Builder<ClientRole, H, L> {
    /// Advertises what `host` serves, and routes every file and terminal request to it.
    ///
    /// To serve only some of them, implement those traits and call the [`Host`]'s from yours.
    pub fn host(self, host: Host) -> Builder<ClientRole, H, L::With<Host>> {
        self.advertise(|hello| host.advertise(&mut hello.client_capabilities)).step(host)
    }
}

/// The steps of the three traits, with the host in the handler's place.
impl<H> Step<ClientRole, H> for Host {
    fn takes_request(&self, request: &AgentRequest) -> bool {
        takes(ReadTextFileStep, request)
            || takes(WriteTextFileStep, request)
            || takes(TerminalsStep, request)
    }

    async fn request(&self, _: &H, job: RequestJob<ClientRole>) {
        match job.request() {
            Some(request) if takes(ReadTextFileStep, request) => {
                ReadTextFileStep.request(self, job).await
            }
            Some(request) if takes(WriteTextFileStep, request) => {
                WriteTextFileStep.request(self, job).await
            }
            _ => TerminalsStep.request(self, job).await,
        }
    }
}

fn takes(step: impl Step<ClientRole, Host>, request: &AgentRequest) -> bool {
    step.takes_request(request)
}
