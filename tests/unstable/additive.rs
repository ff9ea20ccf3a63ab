//! With the switch off, only what names something unstable can tell that the feature is on.

use crate::*;

fn off() -> Pair {
    capable(Config::default())
}

#[test]
fn unstable_switch_refuses_each_typed_send() {
    let Pair { mut client, mut agent } = off();
    let rule = Rule::UnstableSwitch;
    client.refuses(rule, |it| it.request(&fork("s")));
    client.refuses(rule, |it| it.notify(&MessageMcpNotification::new("a", "1", "m")));
    client.refuses(rule, |it| it.request(&new_session().mcp_servers([server("a")])));
    let option = InitialSessionConfigOption::new("m", "a");
    client.refuses(rule, |it| it.request(&new_session().config_options([option])));
    client.refuses(rule, |it| {
        it.request(&ListSessionsRequest::new().archived(SessionArchiveFilter::Only))
    });
    agent.refuses(rule, |it| it.request(&MessageMcpRequest::new("a", "1", "m")));
    for update in [cursor("c"), suggestion(json!({ "type": "text", "text": "a" }))] {
        agent.refuses(rule, |it| it.update(&"s".into(), &typed(update)));
    }
    let hello = InitializeProxyRequest(InitializeRequest::new(ProtocolVersion::V1));
    let refused = End::<ClientRole>::new(Config::default()).request(&hello).unwrap_err();
    assert_eq!(refused.rule(), Some(rule));
    assert!(refused.to_string().contains("`Config::unstable`"), "{refused}");
}

#[test]
fn an_unstable_name_is_raw_until_switched_on() {
    #[derive(serde::Serialize, serde::Deserialize)]
    struct OwnFork {}
    impl Request for OwnFork {
        const METHOD: &'static str = "session/fork";
        type Response = Value;
    }

    let mut pair = off();
    pair.client.request(&OwnFork {}).unwrap();
    let call = pair.client.request_raw("session/fork", &json!({ "odd": 1 })).unwrap();
    pair.settle();
    let _own = token!(pair.agent, ClientRequest::Raw);
    let reply = token!(pair.agent, ClientRequest::Raw);
    pair.answer((call, reply), json!({ "sessionId": "f" }));
    assert!(!pair.client.is_active(&"f".into()));

    capable(on()).client.refuses(Rule::Direction, |it| it.request_raw("session/fork", &json!({})));
}

#[test]
fn a_name_that_left_the_schema_is_raw_either_way() {
    for mut pair in [off(), capable(on())] {
        let call = pair.client.request_raw("nes/start", &json!({})).unwrap();
        pair.settle();
        let reply = token!(pair.agent, ClientRequest::Raw);
        pair.answer((call, reply), json!({ "sessionId": "n" }));
    }
}

#[test]
fn unstable_parts_read_as_they_do_without_the_feature() {
    let mut pair = off();
    assert_eq!(pair.client.agent().unwrap().agent_capabilities.session_capabilities.fork, None);
    pair.client.hear(update("s", cursor("c")));
    assert_matches!(pair.client.event(), Event::Notification(AgentNotification::Update(it))
        if matches!(it.update, SessionUpdate::Unknown(_)) && json!(it.update) == cursor("c"));

    pair.agent.hear(raw_request(
        1,
        "session/new",
        merged(new_session(), json!({ "configOptions": 1 })),
    ));
    assert_matches!(pair.agent.event(), Event::Request(ClientRequest::NewSession(it, _)) 
        if it.config_options.is_empty() && it.unknown_fields().unwrap()["configOptions"] == 1);

    let call = pair.client.request(&prompt("s")).unwrap();
    let usage = json!({ "totalTokens": 2, "inputTokens": 1, "outputTokens": 1 });
    pair.client.hear(response(call, json!({ "stopReason": "end_turn", "usage": usage })));
    assert_eq!(pair.client.result(call).unwrap().usage, None);
}

#[test]
fn stable_messages_have_the_same_bytes() {
    let mut pair = Pair::new(Config::default());
    let call = start!(pair, Initialize, InitializeRequest::new(ProtocolVersion::V1));
    pair.agent.respond(call.1, &InitializeResponse::new(ProtocolVersion::V1)).unwrap();
    let answer = &pair.settle()[0]["result"]["agentCapabilities"];
    let stable: Value = serde_json::from_str(include_str!("../../schema/grammar/v1.json")).unwrap();
    let default =
        &stable["$defs"]["InitializeResponse"]["properties"]["agentCapabilities"]["default"];
    assert_eq!(answer, default);

    pair.client.request(&NewSessionRequest::new(AbsolutePath::new("/work").unwrap())).unwrap();
    let expected = r#"{"jsonrpc":"2.0","id":1,"method":"session/new","params":{"cwd":"/work","mcpServers":[]}}"#;
    assert_eq!(str::from_utf8(pair.client.outbound()).unwrap().trim_end(), expected);
}

/// This compiles only while the feature adds none of these names to the stable modules.
#[test]
fn glob_imports_gain_no_names() {
    mod own {
        pub(super) struct Usage(pub(super) u8);
        pub(super) struct McpError(pub(super) u8);
        pub(super) struct ForkSessionRequest(pub(super) u8);
        pub(super) struct Proxy(pub(super) u8);
    }
    use acp_sansio::v1::schema::*;
    use acp_sansio::v1::*;
    use own::*;

    let _stable: Option<(PromptRequest, ClientConnection)> = None;
    assert_eq!([Usage(1).0, McpError(2).0, ForkSessionRequest(3).0, Proxy(4).0], [1, 2, 3, 4]);
}
