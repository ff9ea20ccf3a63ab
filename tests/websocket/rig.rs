//! An agent that does as it is told, a server for it, and clients of three kinds.

use std::io::{self, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use acp_sansio::transport::Transport;
use acp_sansio::v1::schema::*;
use acp_sansio::v1::{self, AgentSession};
use acp_sansio::websocket::{Endpoint, Refusal, Server};
use acp_sansio::{Result, RpcError, blocking};
use serde_json::{Value, json};
use tokio::runtime::{Builder, Runtime};
use tokio::sync::oneshot;

/// After this, whatever a test waits for is not going to happen.
pub(crate) const NEVER: Duration = Duration::from_secs(60);
pub(crate) const ANY_PORT: &str = "127.0.0.1:0";

pub(crate) fn info() -> Implementation {
    Implementation::new("test", "1")
}

pub(crate) fn runtime() -> Runtime {
    Builder::new_current_thread().enable_all().build().unwrap()
}

/// `count N` says the numbers below N, `compute MS` holds its thread, and the rest is echoed.
pub(crate) struct Obliging;

impl v1::Agent for Obliging {
    async fn prompt(
        &self,
        request: PromptRequest,
        session: AgentSession,
    ) -> Result<PromptResponse, RpcError> {
        let text = request.prompt[0].as_text().unwrap();
        match text.split_once(' ') {
            Some(("count", end)) => {
                for number in 0..end.parse().unwrap() {
                    session.say(format!("{number} ")).await?;
                }
            }
            Some(("compute", time)) => thread::sleep(Duration::from_millis(time.parse().unwrap())),
            _ => session.say(text).await?,
        }
        Ok(StopReason::EndTurn.into())
    }
}

pub(crate) fn counted(end: usize) -> String {
    (0..end).map(|number| format!("{number} ")).collect()
}

/// What the agent says in one turn.
pub(crate) async fn ask(socket: impl Transport, text: &str) -> Result<String> {
    let turn = async |agent: v1::AgentHandle| agent.start_session("/").await?.ask(text).await;
    Ok(v1::client(info(), ()).run(socket, turn).await?.text)
}

pub(crate) fn dial_and_ask(endpoint: impl Into<Endpoint>, text: &str) -> Result<String> {
    blocking::block_on(ask(blocking::websocket::connect(endpoint)?, text))
}

pub(crate) fn dial_error(endpoint: impl Into<Endpoint>) -> io::Error {
    blocking::websocket::connect(endpoint).unwrap_err()
}

pub(crate) fn refused_with(endpoint: impl Into<Endpoint>) -> u16 {
    let error = dial_error(endpoint);
    let refusal = error.get_ref().and_then(|inner| inner.downcast_ref::<Refusal>());
    refusal.unwrap_or_else(|| panic!("{error}")).status().as_u16()
}

/// A tokio server on one thread, which stops when this is dropped.
pub(crate) struct Serving {
    pub address: SocketAddr,
    pub url: String,
    ends: Receiver<Result<()>>,
    _running: oneshot::Sender<()>,
}

impl Serving {
    pub(crate) fn new(server: Server) -> Self {
        let mut listener = acp_sansio::tokio::websocket::listen(ANY_PORT, server).unwrap();
        let (address, url) = (listener.address(), listener.url());
        let ((ended, ends), (running, stopped)) = (mpsc::channel(), oneshot::channel());
        thread::spawn(move || {
            let runtime = runtime();
            runtime.spawn(async move {
                loop {
                    let connection = v1::agent(info(), Obliging).serve(listener.accept().await);
                    let ended = ended.clone();
                    tokio::spawn(async move { ended.send(connection.await) });
                }
            });
            runtime.block_on(stopped)
        });
        Self { address, url, ends, _running: running }
    }

    /// How the next connection to end did so.
    pub(crate) fn end(&self) -> Result<()> {
        self.ends.recv_timeout(NEVER).unwrap()
    }

    pub(crate) fn tcp(&self) -> TcpStream {
        let socket = TcpStream::connect(self.address).unwrap();
        socket.set_read_timeout(Some(NEVER)).unwrap();
        socket.set_write_timeout(Some(NEVER)).unwrap();
        socket
    }

    /// The whole answer to `request`.
    pub(crate) fn http(&self, request: &str) -> String {
        let (mut socket, mut answer) = (self.tcp(), String::new());
        socket.write_all(request.as_bytes()).unwrap();
        socket.read_to_string(&mut answer).unwrap();
        answer
    }

    pub(crate) fn bare(&self) -> Bare {
        Bare(tungstenite::client(&self.url, self.tcp()).unwrap().0)
    }
}

/// A peer made of tungstenite alone, which answers pings only while it reads.
pub(crate) struct Bare(pub tungstenite::WebSocket<TcpStream>);

impl Bare {
    pub(crate) fn request(&mut self, method: &str, params: Value) {
        let request = json!({ "jsonrpc": "2.0", "id": method, "method": method, "params": params });
        self.0.send(request.to_string().into()).unwrap();
    }

    pub(crate) fn initialize(&mut self) {
        self.request("initialize", json!({ "protocolVersion": 1 }));
        assert_eq!(self.next()["result"]["protocolVersion"], 1);
    }

    pub(crate) fn start_turn(&mut self, text: &str) {
        self.initialize();
        self.request("session/new", json!({ "cwd": "/", "mcpServers": [] }));
        let (session, prompt) = (self.next(), json!([{ "type": "text", "text": text }]));
        let params = json!({ "sessionId": session["result"]["sessionId"], "prompt": prompt });
        self.request("session/prompt", params);
    }

    /// The next frame that is not a ping.
    pub(crate) fn frame(&mut self) -> tungstenite::Message {
        std::iter::repeat_with(|| self.0.read().unwrap()).find(|frame| !frame.is_ping()).unwrap()
    }

    pub(crate) fn next(&mut self) -> Value {
        let frame = self.frame();
        assert!(frame.is_text() && !frame.to_text().unwrap().contains('\n'), "{frame:?}");
        serde_json::from_slice(&frame.into_data()).unwrap()
    }

    pub(crate) fn close_code(&mut self) -> u16 {
        match self.frame() {
            tungstenite::Message::Close(Some(frame)) => frame.code.into(),
            other => panic!("{other:?}"),
        }
    }
}

/// The URL of a bare server that plays `part` to one client.
pub(crate) fn bare_server(part: impl FnOnce(Bare) + Send + 'static) -> String {
    let listener = std::net::TcpListener::bind(ANY_PORT).unwrap();
    let url = format!("ws://{}/acp", listener.local_addr().unwrap());
    thread::spawn(move || part(Bare(tungstenite::accept(listener.accept().unwrap().0).unwrap())));
    url
}

/// Reads the head of an HTTP message, and no further.
pub(crate) fn read_head(socket: &TcpStream) -> String {
    let mut head = Vec::new();
    while !head.ends_with(b"\r\n\r\n") {
        assert_eq!(socket.take(1).read_to_end(&mut head).unwrap(), 1);
    }
    String::from_utf8(head).unwrap()
}

/// The values of a header in `head`.
pub(crate) fn values_of(name: &str, head: &str) -> Vec<String> {
    let headers = head.lines().filter_map(|line| line.split_once(": "));
    headers.filter(|(it, _)| it.eq_ignore_ascii_case(name)).map(|(_, it)| it.to_owned()).collect()
}

/// The command that runs the current test again in a process of its own; `None` in that process.
pub(crate) fn rerun() -> Option<std::process::Command> {
    const MARK: &str = "WEBSOCKET_TEST_RERUN";
    std::env::var_os(MARK).is_none().then(|| {
        let mut command = std::process::Command::new(std::env::current_exe().unwrap());
        command.args(["--exact", thread::current().name().unwrap(), "--nocapture"]).env(MARK, "1");
        command
    })
}

/// Whether the current test has this process to itself. If not, it is run in one that it has.
pub(crate) fn is_alone() -> bool {
    let Some(mut alone) = rerun() else { return true };
    let output = alone.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    false
}
