use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{fs, thread};

use acp_sansio::host::{Host, Terminal};
use acp_sansio::v1::schema::*;
use acp_sansio::v1::{self, AgentRole, ClientRequest, ClientRole};
use acp_sansio::{Error, Event, Request, Result, RpcError, blocking, memory};

pub(crate) const PATIENCE: Duration = Duration::from_secs(30);
pub(crate) const SESSION: &str = "s";

/// A client with a host, and the agent's end of it. The session works in `work`, inside `top`.
pub(crate) struct Rig {
    pub(crate) agent: blocking::Connection<AgentRole>,
    agent_name: &'static str,
    client: Client,
    top: tempfile::TempDir,
}

#[derive(Clone)]
enum Client {
    Events(blocking::Handle<ClientRole>),
    Handlers(v1::AgentHandle),
}

pub(crate) fn each(test: impl Fn(Rig)) {
    each_with(|| Host::new().approve_commands(|_| true), test);
}

pub(crate) fn each_with(host: impl Fn() -> Host, test: impl Fn(Rig)) {
    each_as("agent", host, test);
}

/// With an agent that calls itself `agent_name`.
pub(crate) fn each_as(agent_name: &'static str, host: impl Fn() -> Host, test: impl Fn(Rig)) {
    for (name, start) in [("events", events as fn(_, _) -> _), ("handlers", handlers)] {
        println!("with {name}");
        let (ours, theirs) = memory::pair();
        let mut agent = blocking::Connection::new(v1::AgentConnection::default(), theirs).unwrap();
        agent.set_timeout(Some(PATIENCE));
        let client = start(host(), ours);
        let rig = Rig { agent, agent_name, client, top: tempfile::tempdir().unwrap() };
        fs::create_dir(rig.at("work")).unwrap();
        rig.answer(SESSION);
        rig.ask(SESSION, NewSessionRequest::new(rig.path("work")));
        test(rig);
    }
}

fn events(host: Host, transport: acp_sansio::io::Channel) -> Client {
    let client = blocking::Connection::new(v1::ClientConnection::default(), transport).unwrap();
    let mut hello = InitializeRequest::new(ProtocolVersion::V1);
    host.advertise(&mut hello.client_capabilities);
    hello.client_capabilities.terminal = true;
    hello.client_capabilities.subagents = Some(Default::default());
    client.request(&hello).unwrap();
    let handle = client.handle();
    thread::spawn(move || {
        while let Some(event) = client.next_event() {
            if let Event::Request(request) = event {
                assert!(host.serve(&client, request).is_none());
            }
        }
    });
    Client::Events(handle)
}

fn handlers(host: Host, transport: acp_sansio::io::Channel) -> Client {
    let client = v1::client(Implementation::new("test", "0"), ()).subagents().host(host);
    let client = client.advertise(|hello| hello.client_capabilities.terminal = true);
    let (handle, connection) = client.connect(transport);
    thread::spawn(|| blocking::block_on(connection));
    Client::Handlers(handle)
}

impl Rig {
    pub(crate) fn at(&self, path: &str) -> PathBuf {
        self.top.path().join(path)
    }

    pub(crate) fn path(&self, path: &str) -> AbsolutePath {
        AbsolutePath::new(self.at(path)).unwrap()
    }

    pub(crate) fn put(&self, path: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.at(path).parent().unwrap()).unwrap();
        fs::write(self.at(path), content).unwrap();
    }

    pub(crate) fn get(&self, path: &str) -> String {
        fs::read_to_string(self.at(path)).unwrap()
    }

    pub(crate) fn link(&self, link: &str, target: impl AsRef<Path>) {
        std::os::unix::fs::symlink(target, self.at(link)).unwrap();
    }

    /// Has the client make a request, which the agent grants. A new session is named `session`.
    pub(crate) fn ask<Q: Request<Response: Send> + Send + Sync>(&self, session: &str, request: Q) {
        let client = self.client.clone();
        thread::scope(|scope| {
            scope.spawn(move || match client {
                Client::Events(client) => {
                    eventually(|| client.with(|core| core.agent().is_some()));
                    client.call(&request).unwrap();
                }
                Client::Handlers(client) => {
                    drop(blocking::block_on(client.call(&request)).unwrap())
                }
            });
            self.answer(session);
        });
    }

    fn answer(&self, session: &str) {
        let agent = &self.agent;
        let request = loop {
            if let Event::Request(request) = agent.next_event_timeout(PATIENCE).unwrap().unwrap() {
                break request;
            }
        };
        match request {
            ClientRequest::Initialize(_, reply) => {
                let sessions = serde_json::json!({ "close": {}, "additionalDirectories": {} });
                let hello = serde_json::json!({ "protocolVersion": 1,
                    "agentInfo": { "name": self.agent_name, "version": "1" },
                    "agentCapabilities": { "loadSession": true, "sessionCapabilities": sessions } });
                agent.respond(reply, &serde_json::from_value(hello).unwrap())
            }
            ClientRequest::NewSession(_, reply) => agent.respond(reply, &NewSessionResponse::new(session)),
            ClientRequest::LoadSession(_, reply) => agent.respond(reply, &LoadSessionResponse::new()),
            ClientRequest::CloseSession(_, reply) => agent.respond(reply, &CloseSessionResponse::new()),
            other => panic!("{other:?}"),
        }
        .unwrap();
    }

    /// Makes a session active on both ends without the client naming any directory.
    pub(crate) fn adopt(&self, session: &str) {
        self.agent.with(|core| core.adopt(&session.into())).unwrap();
        match &self.client {
            Client::Events(client) => client.with(|core| core.adopt(&session.into())).unwrap(),
            Client::Handlers(client) => client.session(session).adopt().unwrap(),
        }
    }

    pub(crate) fn view(&self, id: &TerminalId) -> Option<Terminal> {
        match &self.client {
            Client::Events(client) => client.with(|core| Terminal::find(core, &SESSION.into(), id)),
            Client::Handlers(client) => Terminal::of(&client.session(SESSION), id),
        }
    }

    pub(crate) fn hang_up_client(&self) {
        match &self.client {
            Client::Events(client) => client.with(|core| core.close()),
            Client::Handlers(client) => client.close(),
        }
    }

    pub(crate) fn read(&self, path: &str) -> Result<String> {
        self.read_in(SESSION, path)
    }

    pub(crate) fn read_in(&self, session: &str, path: &str) -> Result<String> {
        Ok(self.agent.call(&ReadTextFileRequest::new(session, self.path(path)))?.content)
    }

    pub(crate) fn write(&self, path: &str, text: &str) -> Result<()> {
        self.agent.call(&WriteTextFileRequest::new(SESSION, self.path(path), text)).map(drop)
    }

    pub(crate) fn start(&self, request: &CreateTerminalRequest) -> TerminalId {
        self.agent.call(request).unwrap().terminal_id
    }

    /// Runs a command to its end.
    pub(crate) fn run(&self, request: &CreateTerminalRequest) -> TerminalOutputResponse {
        let (session, id) = (&request.session_id, self.start(request));
        self.agent.call(&WaitForTerminalExitRequest::new(session, &id)).unwrap();
        let output = self.agent.call(&TerminalOutputRequest::new(session, &id)).unwrap();
        self.agent.call(&ReleaseTerminalRequest::new(session, &id)).unwrap();
        output
    }
}

pub(crate) fn shell(script: &str) -> CreateTerminalRequest {
    CreateTerminalRequest::new(SESSION, "sh").args(["-c", script])
}

/// The client's error, which has to mention `cause`.
#[track_caller]
pub(crate) fn refused<T: std::fmt::Debug>(result: Result<T>, cause: &str) -> RpcError {
    match result {
        Err(Error::Peer(error)) if error.message.contains(cause) => error,
        other => panic!("expected an error about {cause:?}, got {other:?}"),
    }
}

#[track_caller]
pub(crate) fn eventually(mut holds: impl FnMut() -> bool) {
    let deadline = Instant::now() + PATIENCE;
    while !holds() {
        assert!(Instant::now() < deadline, "it never came true");
        thread::sleep(Duration::from_millis(2));
    }
}
