//! The unstable traits and the handles' conveniences, with both ends in one process.

use std::sync::{Arc, Mutex};

use acp_sansio::blocking::block_on;
use acp_sansio::handlers::{Builder, Routes};
use acp_sansio::memory;
use acp_sansio::v1::{self, AgentHandle, AgentSession, ClientHandle, SessionEvent};
use futures_lite::future::zip;

use crate::*;

type Answer<T> = Result<T, RpcError>;

/// Either end. It notes what it was told.
#[derive(Clone, Default)]
struct Both(Arc<Mutex<Vec<String>>>);

impl Both {
    fn note(&self, what: impl ToString) {
        self.0.lock().unwrap().push(what.to_string());
    }

    fn notes(&self) -> Vec<String> {
        self.0.lock().unwrap().clone()
    }

    fn agent(&self) -> Builder<AgentRole, Self> {
        v1::agent(Implementation::new("agent", "1"), self.clone())
    }

    fn client(&self) -> Builder<ClientRole, Self> {
        v1::client(Implementation::new("client", "1"), self.clone())
    }
}

fn run<T>(
    agent: Builder<AgentRole, Both, impl Routes<AgentRole, Both>>,
    client: Builder<ClientRole, Both, impl Routes<ClientRole, Both>>,
    main: impl AsyncFnOnce(AgentHandle) -> Result<T, Error>,
) -> Result<T, Error> {
    let (near, far) = memory::pair();
    block_on(zip(client.run(near, |agent| main(agent)), agent.serve(far))).0
}

impl v1::Client for Both {}

impl v1::Agent for Both {
    async fn prompt(
        &self,
        request: PromptRequest,
        session: AgentSession,
    ) -> Answer<PromptResponse> {
        match request.prompt[0].as_text().unwrap() {
            "mcp" => {
                let call = MessageMcpRequest::new("a", "1", "tools/list");
                self.note(json!(session.peer().message_mcp(call).await?));
            }
            "quota" => session.peer().quota_status_update(typed(json!({ "pools": [] }))).await?,
            "mark" => {
                session.update(typed::<SessionUpdate>(cursor("c"))).await?;
                let text = json!({ "type": "text", "text": "Go on" });
                session.update(typed::<SessionUpdate>(suggestion(text))).await?;
            }
            "successor" => {
                session.peer().notify_successor(ProxySuccessorNotification::new("_down")).await?;
                self.note(
                    session.peer().call_successor(ProxySuccessorRequest::new("_ask")).await?.0,
                );
            }
            text => session.say(text).await?,
        }
        Ok(StopReason::EndTurn.into())
    }
}

impl ForkSession for Both {
    async fn fork_session(
        &self,
        request: ForkSessionRequest,
        source: AgentSession,
    ) -> Answer<ForkSessionResponse> {
        self.note(json!(request));
        let fork = source.peer().session("fork");
        for _ in 0..3 {
            fork.say("old").await?;
        }
        Ok(ForkSessionResponse::new(fork.id()))
    }
}

impl v1::ListSessions for Both {
    async fn list_sessions(
        &self,
        _: ListSessionsRequest,
        _: ClientHandle,
    ) -> Answer<ListSessionsResponse> {
        Ok(typed(json!({ "sessions": [] })))
    }
}

impl ArchiveSession for Both {
    async fn archive_session(
        &self,
        _: ArchiveSessionRequest,
        _: AgentSession,
    ) -> Answer<ArchiveSessionResponse> {
        self.note("archive");
        Ok(Default::default())
    }

    async fn unarchive_session(
        &self,
        _: UnarchiveSessionRequest,
        _: AgentSession,
    ) -> Answer<UnarchiveSessionResponse> {
        self.note("unarchive");
        Ok(Default::default())
    }
}

impl GetSessionStatus for Both {
    async fn session_status(
        &self,
        _: SessionStatusRequest,
        _: AgentSession,
    ) -> Answer<SessionStatusResponse> {
        Ok(SessionStatusResponse::new(SessionStatus::Saved))
    }
}

impl SessionOptions for Both {
    async fn session_options(
        &self,
        _: SessionOptionsRequest,
        _: ClientHandle,
    ) -> Answer<SessionOptionsResponse> {
        self.note("options");
        Ok(Default::default())
    }
}

impl Providers for Both {
    async fn list_providers(
        &self,
        _: ListProvidersRequest,
        _: ClientHandle,
    ) -> Answer<ListProvidersResponse> {
        self.note("list");
        Ok(typed(json!({ "providers": [] })))
    }

    async fn set_provider(
        &self,
        _: SetProviderRequest,
        _: ClientHandle,
    ) -> Answer<SetProviderResponse> {
        self.note("set");
        Ok(Default::default())
    }

    async fn disable_provider(
        &self,
        _: DisableProviderRequest,
        _: ClientHandle,
    ) -> Answer<DisableProviderResponse> {
        self.note("disable");
        Ok(Default::default())
    }
}

impl QuotaStatus for Both {
    async fn quota_status(
        &self,
        _: QuotaStatusRequest,
        _: ClientHandle,
    ) -> Answer<QuotaStatusResponse> {
        self.note("quota");
        Ok(typed(json!({ "pools": [] })))
    }
}

impl QuotaUpdates for Both {
    async fn quota_status_update(
        &self,
        _: QuotaStatusUpdateNotification,
        _: AgentHandle,
    ) -> Answer<()> {
        self.note("quota changed");
        Ok(())
    }
}

impl McpOverAcp for Both {
    async fn notify_mcp(
        &self,
        notification: MessageMcpNotification,
        _: ClientHandle,
    ) -> Answer<()> {
        self.note(notification.method);
        Ok(())
    }
}

impl McpServers for Both {
    async fn message_mcp(
        &self,
        request: MessageMcpRequest,
        agent: AgentHandle,
    ) -> Answer<MessageMcpResponse> {
        agent
            .notify_mcp(MessageMcpNotification::new(
                request.server_id,
                request.request_id,
                "progress",
            ))
            .await?;
        Ok(MessageMcpResult::new(request.method).into())
    }
}

impl Proxy for Both {
    fn initialize_successor(&self, request: &mut InitializeRequest) {
        request.client_capabilities.terminal = true;
        request.protocol_version = ProtocolVersion(9);
    }

    fn successor_initialized(
        &self,
        successor: InitializeResponse,
        response: &mut InitializeResponse,
    ) -> Answer<()> {
        response.meta = successor.meta;
        Ok(())
    }

    async fn proxy_successor(
        &self,
        request: ProxySuccessorRequest,
        _: ClientHandle,
    ) -> Answer<ProxySuccessorResponse> {
        Ok(json!(request.method).into())
    }

    async fn notify_proxy_successor(
        &self,
        wrapped: ProxySuccessorNotification,
        _: ClientHandle,
    ) -> Answer<()> {
        self.note(wrapped.method);
        Ok(())
    }
}

/// The successor answers `initialize` with the `successor` in the client's `_meta`, if there is one.
impl Conductor for Both {
    async fn call_successor(
        &self,
        request: ProxySuccessorRequest,
        _: AgentHandle,
    ) -> Answer<ProxySuccessorResponse> {
        let Some(params) = request.params else { return Ok(json!(7).into()) };
        assert_eq!(
            (&params["protocolVersion"], &params["clientCapabilities"]["terminal"]),
            (&json!(1), &json!(true))
        );
        let result = params["_meta"].get("successor").cloned();
        result.map(Into::into).ok_or_else(|| RpcError::new(ErrorCode::OVERLOADED, "Busy"))
    }

    async fn notify_successor(
        &self,
        wrapped: ProxySuccessorNotification,
        _: AgentHandle,
    ) -> Answer<()> {
        self.note(wrapped.method);
        Ok(())
    }
}

#[test]
fn the_stream_of_a_fork_starts_with_its_replay() {
    let both = Both::default();
    let texts = run(both.agent().fork_session(), both.client().unstable(), async |agent| {
        let (fork, mut updates) = agent.session("saved").fork("/work").with_updates().await?;
        assert_eq!(fork.forked().unwrap().session_id.as_str(), "fork");
        fork.prompt("new").await?;
        let mut texts = Vec::new();
        while let Some(SessionEvent::Update(update)) = updates.next().await.transpose()? {
            texts.push(json!(update)["content"]["text"].clone());
        }
        Ok(texts)
    });
    assert_eq!(texts.unwrap(), ["old", "old", "old", "new"]);
}

#[test]
fn a_replay_is_no_part_of_the_first_answer() {
    let both = Both::default();
    let answer = run(both.agent().fork_session(), both.client().unstable(), async |agent| {
        agent.session("saved").fork("/work").await?.ask("new").await
    });
    assert_eq!(answer.unwrap().text, "new");
}

#[test]
fn a_replay_past_the_limit_ends_the_stream_with_that_error() {
    let (near, far) = memory::pair();
    // Our own agent would answer first, so this one keeps no rules.
    let agent = std::thread::spawn(|| {
        let agent = acp_sansio::rpc::Connection::<acp_sansio::rpc::Untyped>::default();
        let agent = acp_sansio::blocking::Connection::new(agent, far).unwrap();
        while let Some(Event::Request((request, reply))) = agent.next_event() {
            let capabilities = json!({ "sessionCapabilities": { "fork": {} } });
            for _ in (0..3).filter(|_| request.method == "session/fork") {
                agent
                    .notify(&SessionNotification::new("f", SessionUpdate::agent_message("old")))
                    .unwrap();
            }
            let result = json!({ "protocolVersion": 1, "agentCapabilities": capabilities, "sessionId": "f" });
            agent.respond(reply, &result).unwrap();
        }
    });
    let client = Both::default().client().config(on().limits(limits(|it| it.held_updates = 2)));
    let end = block_on(client.run(near, async |agent| {
        let (_fork, mut updates) = agent.session("s").fork("/work").with_updates().await?;
        while updates.next().await.transpose()?.is_some() {}
        Ok(())
    }));
    assert_matches!(end, Err(Error::Limit(Limit::HeldUpdates)));
    agent.join().unwrap();
}

#[test]
fn a_fork_takes_a_cursor_and_the_setup_of_a_new_session() {
    let both = Both::default();
    let client = both.client().cursors().prompt_suggestions(Default::default());
    let source =
        run(both.agent().fork_session().session_options().mcp_acp(), client, async |agent| {
            let session = agent.start_session("/work").await?;
            session.prompt("mark").await?;
            assert_eq!(
                session.fork("/work").at("d").await.unwrap_err().rule(),
                Some(Rule::ForkCursor)
            );
            session.fork("/other").at("c").option("model", "small").mcp_server(server("a")).await?;
            Ok(session.id().clone())
        })
        .unwrap();
    let expected = json!({
        "sessionId": source, "cwd": "/other", "cursorId": "c",
        "configOptions": [{ "configId": "model", "value": "small" }],
        "mcpServers": [{ "type": "acp", "name": "tools", "serverId": "a" }],
    });
    assert_eq!(both.notes(), [expected.to_string()]);
}

#[test]
fn a_fork_is_refused_until_switched_on() {
    let both = Both::default();
    let refused = run(both.agent().fork_session(), both.client(), async |agent| {
        agent.session("s").fork("/work").await
    });
    assert_eq!(refused.unwrap_err().rule(), Some(Rule::UnstableSwitch));
}

#[test]
fn each_step_advertises_and_routes_its_methods() {
    let both = Both::default();
    let agent = both.agent().list_sessions().archive_session().session_status().session_options();
    let agent = agent.providers().quota_status().mcp_acp().config(Config::default());
    run(agent, both.client().mcp_servers().quota_updates(), async |agent| {
        agent.session_options(typed(json!({ "cwd": "/work" }))).await?;
        agent.list_providers(ListProvidersRequest::new()).await?;
        agent
            .set_provider(SetProviderRequest::new("p", LlmProtocol::Azure, "https://example.com"))
            .await?;
        agent.disable_provider(DisableProviderRequest::new("p")).await?;
        agent.quota_status(QuotaStatusRequest::new()).await?;
        let session = agent.start_session("/work").mcp_server(server("a")).await?;
        session.prompt("quota").await?;
        session.prompt("mcp").await?;

        let mut updates = session.updates();
        session.archive().await?;
        assert_matches!(updates.next().await, None);
        session.unarchive().await?;
        assert_eq!(session.status().await?.status, SessionStatus::Saved);
        Ok(())
    })
    .unwrap();
    let expected = "options,list,set,disable,quota,quota changed,progress,{\"result\":\"tools/list\"},archive,unarchive";
    assert_eq!(both.notes().join(","), expected);
}

#[test]
fn a_connection_with_unstable_steps_is_send() {
    fn is_send(_: impl Send) {}
    let (near, far) = memory::pair();
    is_send(Both::default().agent().fork_session().mcp_acp().proxy().serve(far));
    is_send(Both::default().client().mcp_servers().conductor().connect(near));
}

fn conductor(
    both: &Both,
    successor: Value,
) -> Builder<ClientRole, Both, impl Routes<ClientRole, Both> + use<>> {
    both.client().conductor().advertise(|it| it.meta = typed(json!({ "successor": successor })))
}

#[test]
fn a_proxy_initializes_its_successor_and_talks_to_it_both_ways() {
    let both = Both::default();
    let client =
        conductor(&both, json!({ "protocolVersion": 1, "_meta": { "from": "successor" } }));
    run(both.agent().proxy(), client, async |proxy| {
        assert_eq!(json!(proxy.agent().await?.meta), json!({ "from": "successor" }));
        proxy.notify_proxy_successor(ProxySuccessorNotification::new("_up")).await?;
        assert_eq!(proxy.proxy_successor(ProxySuccessorRequest::new("_echo")).await?.0, "_echo");
        proxy.start_session("/work").await?.prompt("successor").await
    })
    .unwrap();
    assert_eq!(both.notes(), ["_up", "_down", "7"]);
}

#[test]
fn a_proxys_handshake_fails_with_its_successors() {
    let both = Both::default();
    let code = |result: Result<(), Error>| result.unwrap_err().code().unwrap();
    let busy = run(both.agent().proxy(), both.client().conductor(), async |_| Ok(()));
    assert_eq!(code(busy), ErrorCode::OVERLOADED);
    let newer = conductor(&both, json!({ "protocolVersion": 2 }));
    assert_eq!(code(run(both.agent().proxy(), newer, async |_| Ok(()))), ErrorCode::INTERNAL_ERROR);
    let plain = run(both.agent().unstable(), both.client().conductor(), async |_| Ok(()));
    assert_eq!(code(plain), ErrorCode::METHOD_NOT_FOUND);
}
