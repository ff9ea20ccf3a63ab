//! A client and an agent joined in memory, and the messages that most tests need.

use std::collections::VecDeque;
use std::ops::{Deref, DerefMut};

use acp_sansio::rpc::{Call, CallId, Connection, Role, Untyped};
pub(crate) use acp_sansio::v1::schema::*;
pub(crate) use acp_sansio::v1::{
    AgentNotification, AgentRequest, AgentRole, ClientRequest, ClientRole,
};
pub(crate) use acp_sansio::{
    Closed, Config, Diagnostic, Error, ErrorCode, Event, Limit, Limits, Reply, RpcError, Rule,
};
use acp_sansio::{Notification, Request};
use serde::de::DeserializeOwned;
pub(crate) use serde_json::{Value, json};

/// Takes the next event, which has to be the given variant of request, and gives its token.
macro_rules! token {
    ($end:expr, $variant:path) => {
        match $end.event() {
            Event::Request($variant(_, reply)) => reply,
            other => panic!("expected {}, got {other:?}", stringify!($variant)),
        }
    };
}
pub(crate) use token;

macro_rules! assert_matches {
    ($value:expr, $pattern:pat $(if $guard:expr)?) => {
        match $value {
            $pattern $(if $guard)? => {}
            other => panic!("expected {}, got {other:?}", stringify!($pattern)),
        }
    };
}
pub(crate) use assert_matches;

/// One connection, with the events that it has given and the test has yet to look at.
pub(crate) struct End<R: Role> {
    connection: Connection<R>,
    events: VecDeque<Event<R>>,
}

impl<R: Role> Deref for End<R> {
    type Target = Connection<R>;

    fn deref(&self) -> &Connection<R> {
        &self.connection
    }
}

impl<R: Role> DerefMut for End<R> {
    fn deref_mut(&mut self) -> &mut Connection<R> {
        &mut self.connection
    }
}

impl<R: Role> End<R> {
    pub(crate) fn new(config: R::Config) -> Self {
        Self { connection: Connection::new(config), events: VecDeque::new() }
    }

    fn gather(&mut self) {
        self.events.extend(std::iter::from_fn(|| self.connection.poll_event()));
    }

    /// Takes a message as if the peer had sent it.
    pub(crate) fn hear(&mut self, message: Value) {
        self.receive(format!("{message}\n").as_bytes());
    }

    fn take_output(&mut self) -> Vec<u8> {
        self.gather();
        let bytes = self.outbound().to_vec();
        self.advance(bytes.len());
        bytes
    }

    /// What it has written, which its peer will not get.
    pub(crate) fn said(&mut self) -> Vec<Value> {
        lines(&self.take_output())
    }

    /// The id and the error code of each response that it has written.
    pub(crate) fn errors(&mut self) -> Value {
        self.said().iter().map(|it| json!([it["id"], it["error"]["code"]])).collect()
    }

    #[track_caller]
    pub(crate) fn event(&mut self) -> Event<R> {
        self.events.pop_front().or_else(|| self.poll_event()).expect("another event")
    }

    pub(crate) fn events(&mut self) -> Vec<Event<R>> {
        self.gather();
        self.events.drain(..).collect()
    }

    #[track_caller]
    pub(crate) fn is_quiet(&mut self) {
        assert_matches!(&self.events()[..], []);
    }

    #[track_caller]
    pub(crate) fn result<T: DeserializeOwned + 'static>(
        &mut self,
        call: Call<T>,
    ) -> Result<T, Error> {
        match self.event() {
            Event::Response(id, result) if id == CallId::from(call) => call.output(result),
            other => panic!("expected the response to {call:?}, got {other:?}"),
        }
    }

    /// The next event reports the peer's breach of `rule`, in a message that is delivered.
    #[track_caller]
    pub(crate) fn tolerates(&mut self, rule: Rule) {
        assert_matches!(self.event(),
            Event::Diagnostic(Diagnostic::Breach { breach, delivered: true }) if breach.rule == rule);
    }

    /// The next event reports the peer's breach of `rule`, in a message that is not delivered.
    #[track_caller]
    pub(crate) fn turns_down(&mut self, rule: Rule) {
        assert_matches!(self.event(),
            Event::Diagnostic(Diagnostic::Breach { breach, delivered: false }) if breach.rule == rule);
    }

    /// The next event reports our own breach of `rule`.
    #[track_caller]
    pub(crate) fn admits(&mut self, rule: Rule) {
        assert_matches!(self.event(), Event::Diagnostic(Diagnostic::Sent(it)) if it.rule == rule);
    }

    /// The next event tells that our message went in a lesser form, over `rule`.
    #[track_caller]
    pub(crate) fn lessens(&mut self, rule: Rule) {
        assert_matches!(self.event(), Event::Diagnostic(Diagnostic::Lessened(it)) if it.rule == rule);
    }

    /// `send` fails over `rule`, with nothing written or changed.
    #[track_caller]
    pub(crate) fn refuses<T: std::fmt::Debug>(
        &mut self,
        rule: Rule,
        send: impl FnOnce(&mut Connection<R>) -> Result<T, Error>,
    ) {
        let before = self.usage();
        assert_matches!(send(self), Err(Error::Refused(breach)) if breach.rule == rule);
        assert_eq!(self.usage(), before);
    }
}

/// `sender` will not send the request, and `receiver` answers it with `code` when another does.
#[track_caller]
pub(crate) fn forbids<Q: Request>(
    sender: &mut End<impl Role>,
    receiver: &mut End<impl Role>,
    params: &Q,
    rule: Rule,
    code: i32,
) {
    sender.refuses(rule, |end| end.request(params));
    receiver.hear(request("bad", params));
    receiver.turns_down(rule);
    assert_eq!(receiver.errors(), json!([["bad", code]]));
    receiver.is_quiet();
}

/// `sender` will not send the request, and `receiver` reports and delivers it when another does.
#[track_caller]
pub(crate) fn only_takes<Q: Request>(
    sender: &mut End<impl Role>,
    receiver: &mut End<impl Role>,
    params: &Q,
    rule: Rule,
) {
    sender.refuses(rule, |end| end.request(params));
    receiver.hear(request("bad", params));
    receiver.tolerates(rule);
    assert_matches!(receiver.event(), Event::Request(_));
    assert_eq!(receiver.said().len(), 1);
    receiver.is_quiet();
}

pub(crate) struct Pair {
    pub(crate) client: End<ClientRole>,
    pub(crate) agent: End<AgentRole>,
}

impl Pair {
    pub(crate) fn new(config: Config) -> Self {
        Self { client: End::new(config), agent: End::new(config) }
    }

    /// Initialized with these capabilities, and with the session `s`.
    pub(crate) fn with(config: Config, client: Value, agent: Value) -> Self {
        let mut pair = Self::new(config);
        pair.initialize(client, json!({ "agentCapabilities": agent }));
        pair.open(NewSessionResponse::new("s"));
        pair
    }

    /// With the session `s`, and nothing advertised.
    pub(crate) fn plain() -> Self {
        Self::with(Config::default(), json!({}), json!({}))
    }

    /// With the session `s`, and most things advertised.
    pub(crate) fn capable() -> Self {
        Self::configured(Config::default())
    }

    pub(crate) fn configured(config: Config) -> Self {
        let client = json!({
            "fs": { "readTextFile": true, "writeTextFile": true },
            "terminal": true,
            "elicitation": { "form": {}, "url": {} },
            "subagents": {},
        });
        let agent = json!({
            "loadSession": true,
            "auth": { "status": {} },
            "sessionCapabilities": {
                "close": {}, "delete": {}, "resume": {}, "title": {}, "systemPrompt": {},
            },
        });
        Self::with(config, client, agent)
    }

    pub(crate) fn initialize(&mut self, capabilities: Value, mut result: Value) {
        let params = json!({ "protocolVersion": 1, "clientCapabilities": capabilities });
        let call = self.client.request(&typed::<InitializeRequest>(params)).unwrap();
        self.settle();
        let reply = token!(self.agent, ClientRequest::Initialize);
        result["protocolVersion"] = json!(1);
        self.agent.respond(reply, &typed(result)).unwrap();
        self.settle();
        self.client.result(call).unwrap();
    }

    /// Moves bytes until neither end has any, and returns the messages that went.
    pub(crate) fn settle(&mut self) -> Vec<Value> {
        let mut wire = Vec::new();
        loop {
            let up = self.client.take_output();
            self.agent.receive(&up);
            let down = self.agent.take_output();
            self.client.receive(&down);
            if up.is_empty() && down.is_empty() {
                return wire;
            }
            wire.extend(lines(&[up, down].concat()));
        }
    }

    pub(crate) fn start_opening(
        &mut self,
    ) -> (Call<NewSessionResponse>, Reply<NewSessionResponse>) {
        let call = self.client.request(&new_session()).unwrap();
        self.settle();
        (call, token!(self.agent, ClientRequest::NewSession))
    }

    pub(crate) fn open(&mut self, session: NewSessionResponse) {
        let (call, reply) = self.start_opening();
        self.agent.respond(reply, &session).unwrap();
        self.settle();
        self.client.result(call).unwrap();
    }

    pub(crate) fn close(&mut self, session: &str) {
        let call = self.client.request(&CloseSessionRequest::new(session)).unwrap();
        self.settle();
        let reply = token!(self.agent, ClientRequest::CloseSession);
        self.agent.respond(reply, &CloseSessionResponse::new()).unwrap();
        self.settle();
        self.client.result(call).unwrap();
    }

    pub(crate) fn start_turn(&mut self) -> (Call<PromptResponse>, Reply<PromptResponse>) {
        let call = self.client.request(&prompt("s")).unwrap();
        self.settle();
        (call, token!(self.agent, ClientRequest::Prompt))
    }

    pub(crate) fn ask(
        &mut self,
        session: &str,
    ) -> (Call<RequestPermissionResponse>, Reply<RequestPermissionResponse>) {
        let call = self.agent.request(&permission(session)).unwrap();
        self.settle();
        (call, token!(self.client, AgentRequest::RequestPermission))
    }

    pub(crate) fn start_terminal(
        &mut self,
    ) -> (Call<CreateTerminalResponse>, Reply<CreateTerminalResponse>) {
        let call = self.agent.request(&CreateTerminalRequest::new("s", "ls")).unwrap();
        self.settle();
        (call, token!(self.client, AgentRequest::CreateTerminal))
    }

    pub(crate) fn terminal(&mut self, id: &str) {
        let (call, reply) = self.start_terminal();
        self.client.respond(reply, &CreateTerminalResponse::new(id)).unwrap();
        self.settle();
        self.agent.result(call).unwrap();
    }

    /// Sends an update that neither end has anything to say about.
    #[track_caller]
    pub(crate) fn update(&mut self, session: &str, update: Value) {
        self.agent.update(&session.into(), &typed(update)).unwrap();
        self.settle();
        assert_matches!(self.client.event(), Event::Notification(AgentNotification::Update(_)));
    }

    /// The agent will not send the update, and the client reports and delivers it when another does.
    #[track_caller]
    pub(crate) fn forbids_update(&mut self, session: &str, update: Value, rule: Rule) {
        let update = SessionNotification::new(session, typed::<SessionUpdate>(update));
        self.agent.refuses(rule, |agent| agent.update(&update.session_id, &update.update));
        self.agent.refuses(rule, |agent| agent.notify(&update));
        self.client.hear(notification(&update));
        self.client.tolerates(rule);
        assert_matches!(self.client.event(), Event::Notification(AgentNotification::Update(it)) if it == update);
    }

    /// The agent sends the update in a form that breaks nothing, if in any, and the client reports and
    /// delivers it when another sends it whole.
    #[track_caller]
    pub(crate) fn lessens_update(&mut self, session: &str, update: Value, rule: Rule) {
        let update = SessionNotification::new(session, typed::<SessionUpdate>(update));
        self.agent.notify(&update).unwrap();
        assert!(!self.settle().contains(&notification(&update)));
        self.agent.lessens(rule);
        assert!(self.client.events().iter().all(|it| matches!(it, Event::Notification(_))));
        self.client.hear(notification(&update));
        self.client.tolerates(rule);
        assert_matches!(self.client.event(), Event::Notification(AgentNotification::Update(it)) if it == update);
    }

    /// The update is sent and delivered, and both ends report it.
    #[track_caller]
    pub(crate) fn reports_update(&mut self, session: &str, update: Value, rule: Rule) {
        self.agent.update(&session.into(), &typed(update)).unwrap();
        self.settle();
        self.agent.admits(rule);
        self.client.tolerates(rule);
        assert_matches!(self.client.event(), Event::Notification(_));
    }
}

/// An end that keeps only the rules of JSON-RPC.
pub(crate) fn bare() -> End<Untyped> {
    End::new(Limits::default())
}

pub(crate) fn limits(change: impl FnOnce(&mut Limits)) -> Limits {
    let mut limits = Limits::default();
    change(&mut limits);
    limits
}

pub(crate) fn limited(change: impl FnOnce(&mut Limits)) -> Pair {
    Pair::configured(Config::default().limits(limits(change)))
}

fn lines(bytes: &[u8]) -> Vec<Value> {
    let text = str::from_utf8(bytes).unwrap();
    assert!(text.is_empty() || text.ends_with('\n'));
    text.split_terminator('\n').map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[track_caller]
pub(crate) fn typed<T: DeserializeOwned>(value: Value) -> T {
    serde_json::from_value(value).unwrap()
}

pub(crate) fn request<Q: Request>(id: impl Into<Value>, params: &Q) -> Value {
    raw_request(id, Q::METHOD, json!(params))
}

pub(crate) fn raw_request(id: impl Into<Value>, method: &str, params: Value) -> Value {
    json!({ "jsonrpc": "2.0", "id": id.into(), "method": method, "params": params })
}

pub(crate) fn notification<N: Notification>(params: &N) -> Value {
    raw_notification(N::METHOD, json!(params))
}

pub(crate) fn raw_notification(method: &str, params: Value) -> Value {
    json!({ "jsonrpc": "2.0", "method": method, "params": params })
}

pub(crate) fn withdrawal(id: impl Into<Value>) -> Value {
    raw_notification("$/cancel_request", json!({ "requestId": id.into() }))
}

pub(crate) fn wire_id(call: impl Into<CallId>) -> Value {
    json!(acp_sansio::rpc::RequestId::from(call.into()))
}

pub(crate) fn response(call: impl Into<CallId>, result: Value) -> Value {
    json!({ "jsonrpc": "2.0", "id": wire_id(call), "result": result })
}

pub(crate) fn failure(call: impl Into<CallId>, code: i32) -> Value {
    json!({ "jsonrpc": "2.0", "id": wire_id(call), "error": { "code": code, "message": "no" } })
}

/// The method of each message, or `result` or `error`.
pub(crate) fn outline(wire: &[Value]) -> Vec<&str> {
    let kind = |it: &Value| if it.get("error").is_some() { "error" } else { "result" };
    wire.iter().map(|it| it["method"].as_str().unwrap_or(kind(it))).collect()
}

pub(crate) fn new_session() -> NewSessionRequest {
    typed(json!({ "cwd": "/work", "mcpServers": [] }))
}

/// The params of a load or a resume.
pub(crate) fn attach<Q: DeserializeOwned>(session: &str) -> Q {
    typed(json!({ "sessionId": session, "cwd": "/work", "mcpServers": [] }))
}

pub(crate) fn prompt(session: &str) -> PromptRequest {
    PromptRequest::new(session, ["hello"])
}

pub(crate) fn chunk(text: &str) -> Value {
    json!({ "sessionUpdate": "agent_message_chunk", "content": { "type": "text", "text": text } })
}

pub(crate) fn update(session: &str, update: Value) -> Value {
    raw_notification("session/update", json!({ "sessionId": session, "update": update }))
}

pub(crate) fn permission(session: &str) -> RequestPermissionRequest {
    let options = json!([{ "optionId": "yes", "name": "Yes", "kind": "allow_once" }]);
    typed(json!({ "sessionId": session, "toolCall": { "toolCallId": "t" }, "options": options }))
}

pub(crate) fn read_file(session: &str) -> ReadTextFileRequest {
    typed(json!({ "sessionId": session, "path": "/work/a" }))
}

pub(crate) fn write_file(session: &str) -> WriteTextFileRequest {
    typed(json!({ "sessionId": session, "path": "/work/a", "content": "" }))
}

pub(crate) fn visit(id: &str) -> CreateElicitationRequest {
    let url = "https://example.com";
    typed(
        json!({ "sessionId": "s", "message": "?", "mode": "url", "elicitationId": id, "url": url }),
    )
}

pub(crate) fn subagent(id: &str) -> Value {
    json!({ "sessionUpdate": "subagent_update", "sessionId": id })
}

/// `base` with the members of `more`.
pub(crate) fn merged(base: impl serde::Serialize, more: Value) -> Value {
    let mut base = json!(base);
    base.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    base
}
