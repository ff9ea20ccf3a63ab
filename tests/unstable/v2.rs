//! Version 2: where it advertises each feature, its skills, and its builders' steps.

use acp_sansio::blocking::block_on;
use acp_sansio::rpc::Connection;
use acp_sansio::v2::schema::*;
use acp_sansio::v2::unstable::*;
use acp_sansio::v2::{self, AgentNotification, AgentRequest, AgentRole, ClientRequest, ClientRole};
use acp_sansio::{Config, Event, Request, RpcError, Rule, memory};
use futures_lite::future::zip;
use serde_json::{Value, json};

use crate::pair::{
    End, assert_matches, attach, forbids, merged, notification, only_takes, raw_request, token,
    typed,
};
use crate::{cursor, on, server, suggestion};

struct Pair {
    client: End<ClientRole>,
    agent: End<AgentRole>,
}

/// Makes a call of the client's, and has the agent answer it with `result`.
macro_rules! exchange {
    ($pair:expr, $variant:ident, $params:expr, $result:expr) => {{
        let call = $pair.client.request(&$params).unwrap();
        $pair.settle();
        let reply = token!($pair.agent, ClientRequest::$variant);
        $pair.agent.respond(reply, &typed($result)).unwrap();
        $pair.settle();
        $pair.client.result(call).unwrap()
    }};
}

fn hello(capabilities: Value) -> Value {
    json!({ "protocolVersion": 2, "info": { "name": "n", "version": "1" }, "capabilities": capabilities })
}

fn new_session() -> NewSessionRequest {
    typed(json!({ "cwd": "/work" }))
}

impl Pair {
    /// With the session `s`, and each side's `session` capabilities.
    fn with(config: Config, client: Value, agent: Value) -> Self {
        Self::advertising(config, json!({ "session": client }), json!({ "session": agent }))
    }

    fn advertising(config: Config, client: Value, agent: Value) -> Self {
        let mut pair = Self { client: End::new(config), agent: End::new(config) };
        exchange!(pair, Initialize, typed::<InitializeRequest>(hello(client)), hello(agent));
        exchange!(pair, NewSession, new_session(), json!({ "sessionId": "s" }));
        pair
    }

    fn settle(&mut self) {
        self.client.said().into_iter().for_each(|message| self.agent.hear(message));
        self.agent.said().into_iter().for_each(|message| self.client.hear(message));
    }

    #[track_caller]
    fn only_takes(&mut self, params: &impl Request, rule: Rule) {
        only_takes(&mut self.client, &mut self.agent, params, rule);
    }

    #[track_caller]
    fn forbids(&mut self, params: &impl Request, rule: Rule, code: i32) {
        forbids(&mut self.client, &mut self.agent, params, rule, code);
    }

    #[track_caller]
    fn update(&mut self, update: Value) {
        self.agent.update(&"s".into(), &typed(update)).unwrap();
        self.settle();
        assert_matches!(self.client.event(), Event::Notification(AgentNotification::Update(_)));
    }

    #[track_caller]
    fn lessens_update(&mut self, update: Value, rule: Rule) {
        let update = SessionNotification::new("s", typed::<SessionUpdate>(update));
        self.agent.notify(&update).unwrap();
        self.settle();
        self.agent.events();
        assert!(self.client.events().iter().all(|it| matches!(it, Event::Notification(_))));
        self.client.hear(notification(&update));
        self.client.tolerates(rule);
        assert_matches!(self.client.event(), Event::Notification(_));
    }
}

fn prompt(blocks: &[&str]) -> PromptRequest {
    let block = |kind: &&str| json!({ "type": kind, "name": "review", "text": "a" });
    typed(json!({ "sessionId": "s", "prompt": blocks.iter().map(block).collect::<Vec<_>>() }))
}

fn skills() -> Value {
    json!({ "availableCommands": [{ "type": "skill", "name": "review", "description": "" }] })
}

fn skills_update() -> Value {
    merged(skills(), json!({ "sessionUpdate": "available_commands_update" }))
}

#[test]
fn gate_method_covers_each_request_of_the_client() {
    macro_rules! each {
        ($($variant:ident $params:expr, $advertised:tt;)*) => {$(
            Pair::with(on(), json!({}), json!({})).forbids(&$params, Rule::GateMethod, -32601);
            let mut pair = Pair::advertising(on(), json!({}), merged(json!({ "session": {} }), json!($advertised)));
            pair.client.request(&$params).unwrap();
            pair.settle();
            drop(token!(pair.agent, ClientRequest::$variant));
        )*};
    }
    each! {
        ForkSession attach::<ForkSessionRequest>("s"), { "session": { "fork": {} } };
        ArchiveSession ArchiveSessionRequest::new("s"), { "session": { "archive": {} } };
        SessionStatus SessionStatusRequest::new("s"), { "session": { "status": {} } };
        SessionOptions attach::<SessionOptionsRequest>("s"), { "session": { "options": {} } };
        ListProviders ListProvidersRequest::new(), { "providers": {} };
        QuotaStatus QuotaStatusRequest::new(), { "quota": {} };
    }
}

#[test]
fn fork_cursor_needs_no_capability_of_the_client() {
    let mut pair = Pair::with(on(), json!({}), json!({ "fork": {} }));
    let fork = attach::<ForkSessionRequest>("s").cursor_id("c");
    pair.forbids(&fork, Rule::ForkCursor, -32602);
    pair.update(cursor("c"));
    exchange!(pair, ForkSession, fork, json!({ "sessionId": "f" }));
    assert!(pair.client.is_active(&"f".into()) && pair.agent.is_active(&"f".into()));
}

#[test]
fn archive_closes_the_session_and_frees_its_cursors_and_servers() {
    let mut pair = Pair::with(on(), json!({}), json!({ "archive": {}, "mcp": { "acp": {} } }));
    exchange!(
        pair,
        NewSession,
        new_session().mcp_servers([server("a")]),
        json!({ "sessionId": "t" })
    );
    pair.update(cursor("c"));
    for session in ["s", "t"] {
        exchange!(pair, ArchiveSession, ArchiveSessionRequest::new(session), json!({}));
    }
    assert_eq!([pair.client.usage().entries, pair.agent.usage().entries], [0, 0]);
}

#[test]
fn an_mcp_server_needs_its_capability_a_name_of_its_own_and_an_offer() {
    let offer = new_session().mcp_servers([server("a")]);
    Pair::with(on(), json!({}), json!({})).only_takes(&offer, Rule::GateValue);

    let mut pair = Pair::with(on(), json!({}), json!({ "mcp": { "acp": {} } }));
    pair.forbids(&new_session().mcp_servers([server("a"), server("b")]), Rule::McpValid, -32602);
    let message = MessageMcpRequest::new("a", "1", "tools/list");
    forbids(&mut pair.agent, &mut pair.client, &message, Rule::McpServerId, -32602);
    exchange!(pair, NewSession, offer, json!({ "sessionId": "t" }));
    pair.agent.request(&message).unwrap();
    pair.settle();
    drop(token!(pair.client, AgentRequest::MessageMcp));
}

#[test]
fn suggest_list_takes_a_rich_block_only_if_both_sides_do() {
    let image = suggestion(json!({ "type": "image", "data": "", "mimeType": "x/y" }));
    let (shows, takes) =
        (json!({ "promptSuggestions": { "image": {} } }), json!({ "prompt": { "image": {} } }));
    Pair::with(on(), json!({}), takes.clone())
        .lessens_update(suggestion(json!({ "type": "text", "text": "a" })), Rule::GateOutput);
    Pair::with(on(), shows.clone(), json!({})).lessens_update(image.clone(), Rule::SuggestList);
    Pair::with(on(), json!({ "promptSuggestions": {} }), takes.clone())
        .lessens_update(image.clone(), Rule::SuggestList);
    Pair::with(on(), shows, takes).update(image);
}

#[test]
fn a_skill_comes_first_in_a_prompt_unless_the_agent_takes_them_inline() {
    let taking = |skill| Pair::with(on(), json!({}), json!({ "prompt": { "skill": skill } }));
    taking(Value::Null).forbids(&prompt(&["skill"]), Rule::PromptContent, -32602);
    taking(json!({})).client.request(&prompt(&["skill", "text"])).unwrap();
    for blocks in [["text", "skill"], ["skill", "skill"]] {
        taking(json!({})).forbids(&prompt(&blocks), Rule::PromptContent, -32602);
        taking(json!({ "inline": {} })).client.request(&prompt(&blocks)).unwrap();
    }
}

#[test]
fn skills_are_listed_only_if_both_sides_advertise_them() {
    let (shows, takes) =
        (json!({ "commands": { "skill": {} } }), json!({ "prompt": { "skill": {} } }));
    Pair::with(on(), shows.clone(), json!({})).lessens_update(skills_update(), Rule::GateOutput);
    Pair::with(on(), shows, takes.clone()).update(skills_update());

    let mut pair = Pair::with(on(), json!({}), takes);
    pair.lessens_update(skills_update(), Rule::GateOutput);
    pair.client.request(&new_session()).unwrap();
    pair.settle();
    let reply = token!(pair.agent, ClientRequest::NewSession);
    pair.agent.respond(reply, &typed(merged(skills(), json!({ "sessionId": "t" })))).unwrap();
    assert_eq!(pair.agent.said()[0]["result"], json!({ "sessionId": "t" }));
}

#[test]
fn unstable_switch_refuses_each_typed_send() {
    let Pair { mut client, mut agent } =
        Pair::with(Config::default(), json!({}), json!({ "fork": {} }));
    client.refuses(Rule::UnstableSwitch, |it| it.request(&attach::<ForkSessionRequest>("s")));
    client.refuses(Rule::UnstableSwitch, |it| it.request(&prompt(&["skill"])));
    for update in [cursor("c"), skills_update()] {
        agent.refuses(Rule::UnstableSwitch, |it| it.update(&"s".into(), &typed(update)));
    }
}

struct Both;

impl v2::Client for Both {}

impl v2::Agent for Both {
    async fn prompt(
        &self,
        request: PromptRequest,
        session: v2::AgentSession,
    ) -> Result<IdleStateUpdate, RpcError> {
        session.update(typed::<SessionUpdate>(skills_update())).await?;
        session.say(request.prompt[1].tag()).await?;
        Ok(StopReason::EndTurn.into())
    }
}

impl ForkSession for Both {
    async fn fork_session(
        &self,
        _: ForkSessionRequest,
        source: v2::AgentSession,
    ) -> Result<ForkSessionResponse, RpcError> {
        source.peer().session("f").say("old").await?;
        Ok(ForkSessionResponse::new("f"))
    }
}

impl McpOverAcp for Both {}

impl Proxy for Both {
    async fn proxy_successor(
        &self,
        _: ProxySuccessorRequest,
        _: v2::ClientHandle,
    ) -> Result<ProxySuccessorResponse, RpcError> {
        Err(RpcError::method_not_found())
    }

    async fn notify_proxy_successor(
        &self,
        _: ProxySuccessorNotification,
        _: v2::ClientHandle,
    ) -> Result<(), RpcError> {
        Ok(())
    }
}

impl Conductor for Both {
    async fn call_successor(
        &self,
        _: ProxySuccessorRequest,
        _: v2::AgentHandle,
    ) -> Result<ProxySuccessorResponse, RpcError> {
        Ok(hello(json!({})).into())
    }
}

#[test]
fn the_steps_of_the_builders_work_as_in_version_1() {
    let (info, (near, far)) = (Implementation::new("n", "1"), memory::pair());
    let agent = v2::agent(info.clone(), Both).fork_session().mcp_acp().inline_skills().proxy();
    let client = v2::client(info, Both).skills().conductor().run(near, async |agent| {
        let fork = agent.session("saved").fork("/work").mcp_server(server("a"));
        let (fork, mut updates) = fork.with_updates().await?;
        fork.prompt_blocks(prompt(&["text", "skill"]).prompt).await?;
        let mut said = Vec::new();
        while let Some(v2::SessionEvent::Update(update)) = updates.next().await.transpose()? {
            if let SessionUpdate::AgentMessageChunk(chunk) = update {
                said.extend(chunk.content.as_text().map(str::to_owned));
            }
        }
        Ok(said)
    });
    assert_eq!(block_on(zip(client, agent.serve(far))).0.unwrap(), ["old", "skill"]);
}

#[test]
fn negotiation_gives_a_proxys_handshake_to_the_version_that_it_asks_for() {
    use acp_sansio::negotiate::{AgentHandshake, Agreed};

    for version in [1, 2] {
        let mut handshake = AgentHandshake::new(Connection::new(on()), Connection::new(on()));
        let params = merged(hello(json!({})), json!({ "protocolVersion": version }));
        handshake.receive(format!("{}\n", raw_request(0, "proxy/initialize", params)).as_bytes());
        match handshake.poll(|_| unreachable!(), |_| unreachable!()) {
            Some(Agreed::V1(mut agent)) if version == 1 => assert_matches!(
                agent.poll_event(),
                Some(Event::Request(acp_sansio::v1::ClientRequest::InitializeProxy(..)))
            ),
            Some(Agreed::V2(mut agent)) if version == 2 => assert_matches!(
                agent.poll_event(),
                Some(Event::Request(ClientRequest::InitializeProxy(..)))
            ),
            other => panic!("version {version}: {other:?}"),
        }
    }
}
