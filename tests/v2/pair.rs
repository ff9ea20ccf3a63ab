//! A client and an agent of version 2 joined in memory.

use acp_sansio::rpc::Call;
pub(crate) use acp_sansio::v2::schema::*;
pub(crate) use acp_sansio::v2::{
    AgentNotification, AgentRequest, AgentRole, ClientRequest, ClientRole, PromptAndWait, Turn,
    TurnEnd,
};
pub(crate) use acp_sansio::{Config, Diagnostic, Error, ErrorCode, Event, Reply, RpcError, Rule};
pub(crate) use serde_json::{Value, json};

pub(crate) use crate::ends::{
    End, assert_matches, failure, forbids, limits, notification, only_takes, raw_notification,
    raw_request, request, response, token, typed, update, wire_id, withdrawal,
};

pub(crate) struct Pair {
    pub(crate) client: End<ClientRole>,
    pub(crate) agent: End<AgentRole>,
}

pub(crate) fn info() -> Implementation {
    Implementation::new("test", "1")
}

impl Pair {
    /// With the session `s`, and most things advertised.
    pub(crate) fn new() -> Self {
        Self::configured(Config::default())
    }

    pub(crate) fn configured(config: Config) -> Self {
        let mut pair = Self::advertising(config, json!({ "session": { "mcp": { "stdio": {} } } }));
        let call =
            pair.client.request(&typed::<NewSessionRequest>(json!({ "cwd": "/work" }))).unwrap();
        pair.settle();
        let reply = token!(pair.agent, ClientRequest::NewSession);
        pair.agent.respond(reply, &NewSessionResponse::new("s")).unwrap();
        pair.settle();
        pair.client.result(call).unwrap();
        pair
    }

    /// Initialized, with no session.
    pub(crate) fn advertising(config: Config, capabilities: Value) -> Self {
        let mut pair = Self { client: End::new(config), agent: End::new(config) };
        let call =
            pair.client.request(&InitializeRequest::new(ProtocolVersion::V2, info())).unwrap();
        pair.settle();
        let reply = token!(pair.agent, ClientRequest::Initialize);
        let hello = InitializeResponse::new(ProtocolVersion::V2, info());
        pair.agent
            .respond(reply, &hello.capabilities(typed::<AgentCapabilities>(capabilities)))
            .unwrap();
        pair.settle();
        pair.client.result(call).unwrap();
        pair
    }

    /// Moves messages until neither end has any, and returns a word or two for each.
    pub(crate) fn settle(&mut self) -> Vec<String> {
        let mut wire = Vec::new();
        loop {
            let up = self.client.said();
            up.iter().for_each(|message| self.agent.hear(message.clone()));
            let down = self.agent.said();
            down.iter().for_each(|message| self.client.hear(message.clone()));
            if up.is_empty() && down.is_empty() {
                return wire;
            }
            wire.extend(up.iter().chain(&down).map(gist));
        }
    }

    pub(crate) fn prompt(&mut self) -> Call<TurnEnd> {
        self.client.request(&PromptAndWait(prompt())).unwrap()
    }

    /// Takes the agent's next event, a prompt, and inserts it as `id`.
    #[track_caller]
    pub(crate) fn insert(&mut self, id: &str) -> Option<Turn> {
        match self.agent.event() {
            Event::Request(ClientRequest::Prompt(request, reply)) => {
                self.agent.start_turn(reply, &request, id).unwrap()
            }
            other => panic!("expected a prompt, got {other:?}"),
        }
    }

    /// Runs up to where the turn `m` has started, and the client has seen that.
    pub(crate) fn mid_turn(&mut self) -> (Call<TurnEnd>, Turn) {
        let call = self.prompt();
        self.settle();
        let turn = self.insert("m").unwrap();
        self.settle();
        self.client.events();
        (call, turn)
    }

    /// The end of the call, if it is among the client's events. Nothing may have been amiss.
    #[track_caller]
    pub(crate) fn ended(&mut self, call: Call<TurnEnd>) -> Option<Result<TurnEnd, Error>> {
        self.client.events().into_iter().fold(None, |end, event| match event {
            Event::Response(id, result) if id == call.id() => Some(call.output(result)),
            Event::Diagnostic(it) => panic!("{it}"),
            _ => end,
        })
    }

    /// Sends an update that neither end has anything to say about.
    #[track_caller]
    pub(crate) fn update(&mut self, update: Value) {
        self.agent.update(&s(), &typed(update)).unwrap();
        self.settle();
        assert_matches!(self.client.event(), Event::Notification(AgentNotification::Update(_)));
    }

    /// The update is sent and delivered, and both ends report it.
    #[track_caller]
    pub(crate) fn reports(&mut self, update: Value, rule: Rule) {
        self.agent.update(&s(), &typed(update)).unwrap();
        self.settle();
        self.agent.admits(rule);
        self.client.tolerates(rule);
        assert_matches!(self.client.event(), Event::Notification(_));
    }

    /// The client hears these as the updates of `s`.
    pub(crate) fn hears(&mut self, updates: impl IntoIterator<Item = Value>) {
        updates.into_iter().for_each(|it| self.client.hear(update("s", it)));
    }
}

/// A method, the kind of an update, a state with its stop reason, `result`, or an error's code.
pub(crate) fn gist(message: &Value) -> String {
    let update = &message["params"]["update"];
    let word = [&update["state"], &update["sessionUpdate"], &message["method"]]
        .into_iter()
        .find_map(Value::as_str);
    match (word, update["stopReason"].as_str(), message.get("error")) {
        (Some(word), Some(reason), _) => format!("{word} {reason}"),
        (Some(word), ..) => word.into(),
        (.., Some(error)) => error["code"].to_string(),
        _ => "result".into(),
    }
}

pub(crate) fn s() -> SessionId {
    "s".into()
}

pub(crate) fn prompt() -> PromptRequest {
    PromptRequest::new("s", ["hello"])
}

pub(crate) fn echo(id: &str) -> Value {
    json!({ "sessionUpdate": "user_message", "messageId": id, "content": [{ "type": "text", "text": "hello" }] })
}

pub(crate) fn state(state: &str) -> Value {
    json!({ "sessionUpdate": "state_update", "state": state })
}

pub(crate) fn idle(reason: &str) -> Value {
    json!({ "sessionUpdate": "state_update", "state": "idle", "stopReason": reason })
}

pub(crate) fn permission() -> RequestPermissionRequest {
    RequestPermissionRequest::new(
        "s",
        "May I?",
        [PermissionOption::new("yes", "Yes", PermissionOptionKind::AllowOnce)],
    )
}

pub(crate) fn resume(session: &str, replay: bool) -> ResumeSessionRequest {
    typed(
        json!({ "sessionId": session, "cwd": "/work", "replayFrom": replay.then(|| json!({ "type": "start" })) }),
    )
}
