//! What the client cannot take goes out in a form that it can, and a capability can be assumed.

use acp_sansio::Capability;

use crate::pair::*;

fn switch(value: bool) -> Value {
    json!([{ "id": "fast", "name": "Fast", "type": "boolean", "currentValue": value }])
}

/// What a client with no capabilities is sent for `update`.
fn lessened(update: Value) -> Vec<Value> {
    let mut pair = Pair::plain();
    pair.agent.update(&"s".into(), &typed(update)).unwrap();
    let sent = pair.settle();
    pair.agent.lessens(Rule::GateOutput);
    assert!(pair.client.events().iter().all(|it| matches!(it, Event::Notification(_))));
    sent.iter().map(|it| it["params"]["update"].clone()).collect()
}

#[test]
fn gate_output_sends_each_optional_update_in_its_lesser_form() {
    let text = json!({ "type": "text", "text": "so far" });
    let thought = |text| merged(chunk(text), json!({ "sessionUpdate": "agent_thought_chunk" }));
    let entries = json!([{ "content": "Look", "priority": "high", "status": "pending" }]);
    let plan = |plan| json!({ "sessionUpdate": "plan_update", "plan": merged(plan, json!({ "planId": "p" })) });
    let kept = json!({ "type": "content", "content": text });
    let tool = |content| json!({ "sessionUpdate": "tool_call", "toolCallId": "t", "title": "Run", "content": content });
    for (update, expected) in [
        (
            json!({ "sessionUpdate": "notice", "severity": "warning", "title": "Slow", "description": "Wait." }),
            vec![chunk("\n\nSlow\n\nWait.\n\n")],
        ),
        (
            plan(json!({ "type": "items", "entries": entries })),
            vec![json!({ "sessionUpdate": "plan", "entries": entries })],
        ),
        (plan(json!({ "type": "markdown", "content": "# Plan" })), vec![chunk("\n\n# Plan\n\n")]),
        (
            json!({ "sessionUpdate": "plan_removed", "planId": "p" }),
            vec![json!({ "sessionUpdate": "plan", "entries": [] })],
        ),
        (
            json!({ "sessionUpdate": "compaction_update", "compactionId": "c", "status": "failed", "error": "Full." }),
            vec![thought("\n\nThe conversation could not be compacted.\n\nFull.\n\n")],
        ),
        (
            json!({ "sessionUpdate": "compaction_summary_chunk", "compactionId": "c", "content": text }),
            vec![thought("so far")],
        ),
        (
            tool(
                json!([{ "type": "terminal", "terminalId": "t" }, kept, { "type": "session", "sessionId": "s" }]),
            ),
            vec![tool(json!([kept]))],
        ),
        (json!({ "sessionUpdate": "session_message", "messageId": "m" }), vec![]),
        (subagent("child"), vec![]),
    ] {
        assert_eq!(lessened(update), expected);
    }
}

#[test]
fn a_lesser_form_is_told_once() {
    let mut pair = Pair::plain();
    for _ in 0..3 {
        pair.agent.update(&"s".into(), &Notice::new(NoticeSeverity::Info, "Hi").into()).unwrap();
    }
    assert_eq!(pair.settle().len(), 3);
    pair.agent.lessens(Rule::GateOutput);
    pair.agent.is_quiet();
}

#[test]
fn a_boolean_option_goes_as_a_select_and_comes_back_as_a_boolean() {
    let mut pair = Pair::plain();
    let (call, reply) = pair.start_opening();
    pair.agent
        .respond(reply, &typed(json!({ "sessionId": "t", "configOptions": switch(true) })))
        .unwrap();
    pair.settle();
    pair.agent.lessens(Rule::GateOutput);
    let select = |current| {
        let choices =
            json!([{ "value": "true", "name": "On" }, { "value": "false", "name": "Off" }]);
        json!([{ "id": "fast", "name": "Fast", "type": "select", "currentValue": current, "options": choices }])
    };
    assert_eq!(json!(pair.client.result(call).unwrap().config_options), select("true"));

    for (option, given) in [("fast", SessionConfigValue::from(false)), ("other", "false".into())] {
        let call =
            pair.client.request(&SetSessionConfigOptionRequest::new("t", option, "false")).unwrap();
        pair.settle();
        let Event::Request(ClientRequest::SetSessionConfigOption(set, reply)) = pair.agent.event()
        else {
            panic!()
        };
        assert_eq!(set.value, given);
        pair.agent.respond(reply, &typed(json!({ "configOptions": switch(false) }))).unwrap();
        pair.settle();
        assert_eq!(json!(pair.client.result(call).unwrap().config_options), select("false"));
    }
}

#[test]
fn a_terminal_sign_in_is_left_out_of_the_handshake() {
    let mut pair = Pair::new(Config::default());
    let methods =
        json!([{ "id": "key", "name": "K" }, { "id": "tty", "name": "T", "type": "terminal" }]);
    pair.initialize(json!({}), json!({ "authMethods": methods }));
    pair.agent.lessens(Rule::GateOutput);
    assert_eq!(json!(pair.client.agent().unwrap().auth_methods), json!([methods[0]]));
}

#[test]
fn a_hidden_subagent_asks_under_the_session_at_the_top() {
    let mut pair = Pair::plain();
    for (session, update) in
        [("s", subagent("child")), ("child", subagent("inner")), ("inner", chunk("hm"))]
    {
        pair.agent.update(&session.into(), &typed(update)).unwrap();
    }
    assert!(pair.settle().is_empty());
    pair.agent.lessens(Rule::GateOutput);

    let call = pair.agent.request(&permission("inner")).unwrap();
    assert_eq!(pair.settle()[0]["params"], json!(permission("s")));
    let dialog = token!(pair.client, AgentRequest::RequestPermission);
    pair.client.respond(dialog, &RequestPermissionResponse::selected("yes")).unwrap();
    pair.settle();
    assert_eq!(pair.agent.result(call).unwrap(), RequestPermissionResponse::selected("yes"));
    pair.agent.forget(&"s".into());
    assert_eq!(pair.agent.usage().entries, 0);
}

#[test]
fn a_subagent_is_hidden_even_if_its_session_is_still_being_made() {
    let mut pair = Pair::plain();
    let (_, reply) = pair.start_opening();
    pair.agent.update(&"t".into(), &typed(subagent("child"))).unwrap();
    pair.agent.respond(reply, &NewSessionResponse::new("t")).unwrap();
    pair.agent.update(&"child".into(), &typed(chunk("hm"))).unwrap();
    assert_eq!(outline(&pair.settle()), ["result"]);
}

#[test]
fn a_permission_request_loses_only_the_content_that_the_client_cannot_show() {
    let mut pair = Pair::plain();
    let mut request = permission("s");
    request.tool_call.content = Some(vec![Terminal::new("t").into(), "why".into()]);
    pair.agent.request(&request).unwrap();
    request.tool_call.content = Some(vec!["why".into()]);
    assert_eq!(pair.settle()[0]["params"], json!(request));
}

#[test]
fn an_assumed_capability_of_the_peers_opens_its_gate_and_one_of_ours_does_not() {
    let server =
        json!([{ "type": "http", "name": "m", "url": "https://example.com", "headers": [] }]);
    let request: NewSessionRequest = typed(merged(new_session(), json!({ "mcpServers": server })));
    let Pair { mut client, mut agent } =
        Pair::with(Config::default().assume(Capability::ReadTextFile), json!({}), json!({}));
    client.refuses(Rule::GateValue, |it| it.request(&request));
    assert!(!client.supports(Capability::McpHttp) && client.supports(Capability::McpStdio));
    client.assume(Capability::McpHttp);
    assert!(client.supports(Capability::McpHttp));
    client.request(&request).unwrap();
    assert_eq!(client.said()[0]["params"]["mcpServers"], server);

    let call = agent.request(&read_file("s")).unwrap();
    client.hear(agent.said().remove(0));
    client.turns_down(Rule::GateMethod);
    assert_eq!(client.errors(), json!([[wire_id(call), -32601]]));
}
