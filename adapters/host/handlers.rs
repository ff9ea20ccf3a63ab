//! Serving requests that arrive through the handler traits.

use futures_lite::future;

use super::work::{Job, Lane, Rest};
use super::{Host, Terminal, terminals};
use crate::handlers::{Builder, NotificationJob, RequestJob, Routes, With, capabilities};
use crate::v1::schema::*;
use crate::v1::{ClientRole, ClientSession, ReadTextFile, Terminals, WriteTextFile};
use crate::{Diagnostic, RpcError};

type Outcome<T> = Result<T, RpcError>;

async fn queue<T: Send + 'static>(
    lane: &Lane,
    job: impl Job<T>,
    session: &ClientSession,
) -> Outcome<T> {
    let peer = session.peer().clone();
    let task = lane.run(move || {
        // Waiting for room keeps an agent that asks without reading from piling up answers. It
        // fails if the agent is gone, whose last writes should be made all the same.
        _ = future::block_on(peer.stream(|_| Ok(())));
        job()
    });
    finish(task, session).await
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
        queue(&self.files, session.peer().look(|it| self.read(it, request)), &session).await
    }
}

impl WriteTextFile for Host {
    async fn write_text_file(
        &self,
        request: WriteTextFileRequest,
        session: ClientSession,
    ) -> Outcome<WriteTextFileResponse> {
        queue(&self.files, session.peer().look(|it| self.write(it, request)), &session).await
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
        queue(&self.outputs, session.peer().change(|it| terminals::output(it, &request)), &session)
            .await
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

/// A client's handler together with its [`Host`], as [`Builder::host`] joins them.
#[derive(Debug)]
pub struct Hosted<H> {
    handler: H,
    host: Host,
}

impl<H, L> Builder<ClientRole, H, L> {
    /// Advertises what `host` serves, and routes every file and terminal request to it. Call it
    /// after switching on the handler's own capabilities.
    ///
    /// To serve only some of them, implement those traits and call the [`Host`]'s from yours.
    pub fn host(mut self, host: Host) -> Builder<ClientRole, Hosted<H>, With<L, Host>> {
        host.advertise(&mut self.handshake.client_capabilities);
        self.wrap(|handler| Hosted { handler, host })
    }
}

impl<H, Inner: Routes<ClientRole, H>> Routes<ClientRole, Hosted<H>> for With<Inner, Host> {
    async fn request(Hosted { handler, host }: &Hosted<H>, job: &mut RequestJob<ClientRole>) {
        macro_rules! route {
            ($($params:ty => $method:ident,)*) => {
                $(capabilities!(@serve job, $params, session, |it, session| host.$method(it, session));)*
            };
        }
        route! {
            ReadTextFileRequest => read_text_file,
            WriteTextFileRequest => write_text_file,
            CreateTerminalRequest => create_terminal,
            TerminalOutputRequest => terminal_output,
            WaitForTerminalExitRequest => wait_for_terminal_exit,
            KillTerminalRequest => kill_terminal,
            ReleaseTerminalRequest => release_terminal,
        }
        Inner::request(handler, job).await;
    }

    async fn notification(
        hosted: &Hosted<H>,
        job: &mut NotificationJob<ClientRole>,
    ) -> Outcome<()> {
        Inner::notification(&hosted.handler, job).await
    }

    fn diagnostic(hosted: &Hosted<H>, diagnostic: Diagnostic) {
        Inner::diagnostic(&hosted.handler, diagnostic);
    }
}
