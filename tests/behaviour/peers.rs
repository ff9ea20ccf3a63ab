//! An agent and a client whose handlers are closures, and a log that they share. All of it is
//! `Rc<RefCell<_>>`, so every scenario also shows that handlers need not be `Send`.

use std::cell::RefCell;
use std::future::poll_fn;
use std::rc::Rc;
use std::task::{Poll, Waker};

use acp_sansio::handlers::{Builder, Routes};
use acp_sansio::rpc::RawMessage;
use acp_sansio::v1::schema::*;
use acp_sansio::v1::{
    self, AgentHandle, AgentRole, AgentSession, ClientHandle, ClientRole, ClientSession,
};
use acp_sansio::{Config, Diagnostic, Limits, Result, RpcError};
use futures_lite::future::zip;
use serde_json::Value;

use crate::rigs::Rig;

pub(crate) const CWD: &str = "/work";

#[derive(Clone, Default)]
pub(crate) struct Log(Rc<RefCell<(Vec<String>, Vec<Waker>)>>);

impl Log {
    pub(crate) fn add(&self, entry: impl Into<String>) {
        let (entries, waiting) = &mut *self.0.borrow_mut();
        entries.push(entry.into());
        waiting.drain(..).for_each(Waker::wake);
    }

    pub(crate) fn entries(&self) -> Vec<String> {
        self.0.borrow().0.clone()
    }

    pub(crate) fn has(&self, part: &str) -> bool {
        self.0.borrow().0.iter().any(|entry| entry.contains(part))
    }

    /// Waits for an entry that holds `part`.
    pub(crate) async fn until(&self, part: &str) {
        poll_fn(|cx| {
            if self.has(part) {
                return Poll::Ready(());
            }
            self.0.borrow_mut().1.push(cx.waker().clone());
            Poll::Pending
        })
        .await;
    }

    /// Adds `entry` when the value is dropped.
    pub(crate) fn on_drop(&self, entry: &'static str) -> impl Drop {
        struct Guard(Log, &'static str);
        impl Drop for Guard {
            fn drop(&mut self) {
                self.0.add(self.1);
            }
        }
        Guard(self.clone(), entry)
    }
}

pub(crate) fn info() -> Implementation {
    Implementation::new("test", "1")
}

pub(crate) fn retaining(bytes: usize) -> Config {
    let mut limits = Limits::default();
    limits.retained = bytes;
    Config::default().limits(limits)
}

pub(crate) fn text(update: &SessionUpdate) -> &str {
    match update {
        SessionUpdate::AgentMessageChunk(chunk) => chunk.content.as_text().unwrap(),
        other => other.tag(),
    }
}

/// Runs its closure on the text of each prompt. Its raw methods are `_echo`; `_back`, which sends
/// an update and then calls the client; and `_hold`, which waits to be withdrawn.
pub(crate) struct Agent<F>(pub(crate) Log, F);

pub(crate) fn agent<F>(log: &Log, turn: F) -> Builder<AgentRole, Agent<F>>
where
    F: AsyncFn(&str, AgentSession) -> Result<(), RpcError>,
{
    v1::agent(info(), Agent(log.clone(), turn))
}

impl<F: AsyncFn(&str, AgentSession) -> Result<(), RpcError>> v1::Agent for Agent<F> {
    async fn prompt(
        &self,
        request: PromptRequest,
        session: AgentSession,
    ) -> Result<PromptResponse, RpcError> {
        (self.1)(request.prompt[0].as_text().unwrap(), session).await?;
        Ok(StopReason::EndTurn.into())
    }

    async fn raw_request(
        &self,
        request: RawMessage,
        peer: ClientHandle,
    ) -> Result<Value, RpcError> {
        match request.method.as_str() {
            "_echo" => Ok(request.params),
            "_back" => {
                peer.session(request.params[0].as_str().unwrap()).say("meanwhile").await?;
                Ok(peer.call_raw("_echo", &request.params).await?)
            }
            "_hold" => {
                self.0.add("holding");
                peer.cancelled().await;
                self.0.add("withdrawn");
                Err(RpcError::cancelled())
            }
            _ => panic!("no such method"),
        }
    }

    fn diagnostic(&self, diagnostic: Diagnostic) {
        self.0.add(format!("agent: {diagnostic}"));
    }
}

impl<F> v1::CloseSession for Agent<F> {
    async fn close_session(
        &self,
        _: CloseSessionRequest,
        _: AgentSession,
    ) -> Result<CloseSessionResponse, RpcError> {
        Ok(CloseSessionResponse::new())
    }
}

impl<F: AsyncFn(&str, AgentSession) -> Result<(), RpcError>> v1::LoadSession for Agent<F> {
    async fn load_session(
        &self,
        _: LoadSessionRequest,
        session: AgentSession,
    ) -> Result<LoadSessionResponse, RpcError> {
        (self.1)("load", session).await?;
        Ok(LoadSessionResponse::new())
    }
}

/// Runs its closure on the text of each update. A permission request stays open until the log has
/// `allow`. Its raw method is `_echo`.
pub(crate) struct Client<F>(Log, F);

pub(crate) fn client<F>(log: &Log, update: F) -> Builder<ClientRole, Client<F>>
where
    F: AsyncFn(&str, ClientSession) -> Result<(), RpcError>,
{
    v1::client(info(), Client(log.clone(), update))
}

/// A client that ignores updates.
pub(crate) fn plain(log: &Log) -> Builder<ClientRole, impl v1::Client> {
    client(log, async |_, _| Ok(()))
}

impl<F: AsyncFn(&str, ClientSession) -> Result<(), RpcError>> v1::Client for Client<F> {
    async fn update(
        &self,
        update: SessionNotification,
        session: ClientSession,
    ) -> Result<(), RpcError> {
        (self.1)(text(&update.update), session).await
    }

    async fn request_permission(
        &self,
        request: RequestPermissionRequest,
        _: ClientSession,
    ) -> Result<RequestPermissionResponse, RpcError> {
        self.0.add("dialog open");
        let _closed = self.0.on_drop("dialog closed");
        self.0.until("allow").await;
        Ok(RequestPermissionResponse::selected(&request.options[0].option_id))
    }

    async fn raw_request(&self, request: RawMessage, _: AgentHandle) -> Result<Value, RpcError> {
        self.0.add("echo");
        Ok(request.params)
    }

    fn diagnostic(&self, diagnostic: Diagnostic) {
        self.0.add(format!("client: {diagnostic}"));
    }
}

/// Connects the two, and runs `main` on the client with a new session.
pub(crate) async fn talk<R: Rig, A, AL: Routes<AgentRole, A>, C, CL: Routes<ClientRole, C>>(
    _: Option<R>,
    agent: Builder<AgentRole, A, AL>,
    client: Builder<ClientRole, C, CL>,
    main: impl AsyncFnOnce(ClientSession) -> Result<()>,
) {
    let (near, far) = R::pair().await;
    let client = client.run(near, async |agent| main(agent.start_session(CWD).await?).await);
    let (served, ran) = zip(agent.serve(far), client).await;
    ran.unwrap();
    served.unwrap();
}
