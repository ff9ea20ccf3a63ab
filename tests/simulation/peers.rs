//! An agent and a client whose handlers are closures, for tests that run in virtual time.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use acp_sansio::handlers::Builder;
use acp_sansio::testing::{Conditions, Pipe, ScriptedPeer, Sim};
use acp_sansio::v1::schema::*;
use acp_sansio::v1::{self, AgentRole, AgentSession, ClientRole, ClientSession};
use acp_sansio::{Config, Limits, RpcError};
use serde_json::{Value, json};

pub(crate) const CWD: &str = "/work";

pub(crate) fn seconds(count: u64) -> Duration {
    Duration::from_secs(count)
}

pub(crate) fn info() -> Implementation {
    Implementation::new("test", "1")
}

pub(crate) fn limited(change: impl FnOnce(&mut Limits)) -> Config {
    let mut limits = Limits::default();
    change(&mut limits);
    Config::default().limits(limits)
}

/// A simulation, and a link in it that is like a pipe.
pub(crate) fn linked() -> (Sim, Pipe, Pipe) {
    let sim = Sim::new(1);
    let (near, far) = sim.link_with(Conditions::default());
    (sim, near, far)
}

#[derive(Clone, Default)]
pub(crate) struct Log(Rc<RefCell<Vec<String>>>);

impl Log {
    pub(crate) fn add(&self, entry: impl Into<String>) {
        self.0.borrow_mut().push(entry.into());
    }

    pub(crate) fn entries(&self) -> Vec<String> {
        self.0.borrow().clone()
    }

    pub(crate) fn len(&self) -> usize {
        self.0.borrow().len()
    }
}

/// Runs its closure on the text of each prompt, and on `load` and `close`.
pub(crate) struct Agent<F>(F);

pub(crate) fn agent<F>(work: F) -> Builder<AgentRole, Agent<F>>
where
    F: AsyncFn(&str, AgentSession) -> Result<(), RpcError>,
{
    v1::agent(info(), Agent(work))
}

impl<F: AsyncFn(&str, AgentSession) -> Result<(), RpcError>> v1::Agent for Agent<F> {
    async fn prompt(
        &self,
        request: PromptRequest,
        session: AgentSession,
    ) -> Result<PromptResponse, RpcError> {
        self.0(request.prompt[0].as_text().unwrap_or("image"), session).await?;
        Ok(StopReason::EndTurn.into())
    }
}

impl<F: AsyncFn(&str, AgentSession) -> Result<(), RpcError>> v1::LoadSession for Agent<F> {
    async fn load_session(
        &self,
        _: LoadSessionRequest,
        session: AgentSession,
    ) -> Result<LoadSessionResponse, RpcError> {
        self.0("load", session).await.map(|()| LoadSessionResponse::new())
    }
}

impl<F: AsyncFn(&str, AgentSession) -> Result<(), RpcError>> v1::CloseSession for Agent<F> {
    async fn close_session(
        &self,
        _: CloseSessionRequest,
        session: AgentSession,
    ) -> Result<CloseSessionResponse, RpcError> {
        self.0("close", session).await.map(|()| CloseSessionResponse::new())
    }
}

/// Runs its closure on `update`, `read` and `write`.
pub(crate) struct Client<F>(F);

pub(crate) fn client<F>(work: F) -> Builder<ClientRole, Client<F>>
where
    F: AsyncFn(&str, ClientSession) -> Result<(), RpcError>,
{
    v1::client(info(), Client(work))
}

impl<F: AsyncFn(&str, ClientSession) -> Result<(), RpcError>> v1::Client for Client<F> {
    async fn update(&self, _: SessionNotification, session: ClientSession) -> Result<(), RpcError> {
        self.0("update", session).await
    }
}

impl<F: AsyncFn(&str, ClientSession) -> Result<(), RpcError>> v1::ReadTextFile for Client<F> {
    async fn read_text_file(
        &self,
        _: ReadTextFileRequest,
        session: ClientSession,
    ) -> Result<ReadTextFileResponse, RpcError> {
        self.0("read", session).await.map(|()| ReadTextFileResponse::new(""))
    }
}

impl<F: AsyncFn(&str, ClientSession) -> Result<(), RpcError>> v1::WriteTextFile for Client<F> {
    async fn write_text_file(
        &self,
        _: WriteTextFileRequest,
        session: ClientSession,
    ) -> Result<WriteTextFileResponse, RpcError> {
        self.0("write", session).await.map(|()| WriteTextFileResponse::new())
    }
}

pub(crate) fn file() -> AbsolutePath {
    AbsolutePath::new("/work/a").unwrap()
}

/// Plays an agent up to its answer to `session/new`, which names the session `s`.
pub(crate) async fn greet_client(agent: &mut ScriptedPeer, hello: Value) {
    let request = agent.expect(json!({ "method": "initialize" })).await.unwrap();
    agent.respond(&request, hello);
    let request = agent.expect(json!({ "method": "session/new" })).await.unwrap();
    agent.respond(&request, json!({ "sessionId": "s" }));
}

/// Plays a client up to the answer to `session/new`, and gives the session's id.
pub(crate) async fn greet_agent(client: &mut ScriptedPeer) -> Value {
    client.request("initialize", json!({ "protocolVersion": 1 }));
    let id = client.request("session/new", json!({ "cwd": CWD, "mcpServers": [] }));
    client.skip_to(json!({ "id": id })).await.unwrap()["result"]["sessionId"].clone()
}

pub(crate) fn prompt(session: &Value, text: &str) -> Value {
    json!({ "sessionId": session, "prompt": [{ "type": "text", "text": text }] })
}

pub(crate) fn update(agent: &mut ScriptedPeer, update: Value) {
    agent.notify("session/update", json!({ "sessionId": "s", "update": update }));
}

pub(crate) fn say(agent: &mut ScriptedPeer, text: &str) {
    let content = json!({ "type": "text", "text": text });
    update(
        agent,
        json!({ "sessionUpdate": "agent_message_chunk", "messageId": text, "content": content }),
    );
}
