//! The wire, the handshake and the gates.

use acp_sansio::Closed;

use crate::pair::*;

fn agent() -> End<AgentRole> {
    End::new(Config::default())
}

#[test]
fn v2_id_a_null_one_is_an_invalid_request() {
    let mut pair = Pair::new();
    pair.agent.hear(request(Value::Null, &prompt()));
    pair.agent.turns_down(Rule::NullId);
    assert_eq!(pair.agent.errors(), json!([[null, -32600]]));
    pair.client.hear(request(Value::Null, &permission()));
    pair.client.turns_down(Rule::NullId);
    assert_eq!(pair.client.errors(), json!([[null, -32600]]));
}

#[test]
fn v2_no_batch_an_array_gets_one_error() {
    let mut pair = Pair::new();
    pair.agent.hear(json!([request(1, &prompt()), request(2, &prompt())]));
    assert_eq!(pair.agent.errors(), json!([[null, -32600]]));
}

#[test]
fn v2_errors_name_the_inactive_session_and_refuse_what_was_not_advertised() {
    let mut pair = Pair::new();
    pair.agent.hear(request(1, &PromptRequest::new("gone", ["hi"])));
    pair.agent.turns_down(Rule::SessionUnknown);
    let error = &pair.agent.said()[0]["error"];
    assert_eq!((&error["code"], &error["data"]), (&json!(-32002), &json!({ "sessionId": "gone" })));
    let Pair { client, agent } = &mut pair;
    forbids(client, agent, &DeleteSessionRequest::new("s"), Rule::GateMethod, -32601);
    forbids(client, agent, &LogoutAuthRequest::new(), Rule::GateMethod, -32601);

    let Pair { client, agent } = &mut Pair::advertising(Config::default(), json!({}));
    forbids(client, agent, &ListSessionsRequest::new(), Rule::GateMethod, -32601);
}

#[test]
fn v2_init_quiet_nothing_goes_or_comes_before_it() {
    let mut agent = agent();
    agent.refuses(Rule::InitFirst, |it| it.notify_raw("_x", &json!({})));
    agent.hear(request(1, &ListSessionsRequest::new()));
    agent.hear(raw_notification("_x", json!({})));
    assert_eq!(agent.errors(), json!([[1, -32600]]));
    assert!(agent.events().iter().all(|event| matches!(event, Event::Diagnostic(_))));
}

#[test]
fn v2_init_version_first_a_bad_number_is_invalid_params() {
    for version in [json!(null), json!("2"), json!(2.5), json!(-1), json!(70_000)] {
        let mut agent = agent();
        agent.hear(raw_request(
            1,
            "initialize",
            json!({ "protocolVersion": version, "info": info() }),
        ));
        assert_eq!(agent.errors(), json!([[1, -32602]]), "{version}");
    }
}

#[test]
fn v2_init_unsupported_lists_the_versions_and_allows_another_try() {
    let mut agent = agent();
    agent.hear(raw_request(1, "initialize", json!({ "protocolVersion": 1 })));
    agent.turns_down(Rule::InitUnsupported);
    let error = &agent.said()[0]["error"];
    assert_eq!(
        (&error["code"], &error["data"]),
        (&json!(-32022), &json!({ "requested": 1, "supported": [2] }))
    );
    agent.hear(request(2, &InitializeRequest::new(ProtocolVersion::V2, info())));
    assert_matches!(agent.event(), Event::Request(ClientRequest::Initialize(..)));
}

#[test]
fn v2_init_lenient_only_when_choosing_a_lower_version() {
    let mut agent = agent();
    agent.hear(raw_request(1, "initialize", json!({ "protocolVersion": 2, "info": 7 })));
    agent.turns_down(Rule::Shape);
    assert_eq!(agent.errors(), json!([[1, -32602]]));

    agent.hear(raw_request(
        2,
        "initialize",
        json!({ "protocolVersion": 3, "info": 7, "capabilities": [] }),
    ));
    let reply = token!(agent, ClientRequest::Initialize);
    agent.respond(reply, &InitializeResponse::new(ProtocolVersion(3), info())).unwrap();
    assert_eq!(agent.said()[0]["result"]["protocolVersion"], 2);
    assert_eq!(agent.client().unwrap().info.name, "unknown");
}

#[test]
fn v2_init_check_another_version_ends_the_connection_with_that_cause() {
    let mut client = End::<ClientRole>::new(Config::default());
    let call = client.request(&InitializeRequest::new(ProtocolVersion::V2, info())).unwrap();
    client.hear(response(call, json!({ "protocolVersion": 1, "agentCapabilities": {} })));
    assert_eq!(client.result(call).unwrap_err().rule(), Some(Rule::InitVersion));
    assert_matches!(client.event(), Event::Closed(Closed::Breach(_)));
}

#[test]
fn the_manual_has_a_test_for_each_rule_that_it_calls_enforced_or_reported() {
    let tests = [
        include_str!("cancelling.rs"),
        include_str!("conversation.rs"),
        include_str!("handlers.rs"),
        include_str!("handshake.rs"),
        include_str!("negotiation.rs"),
        include_str!("prompts.rs"),
        include_str!("sessions.rs"),
    ]
    .concat();
    let rows =
        include_str!("../../docs/version-2.md").lines().filter(|line| line.starts_with("| `v2."));
    let kept: Vec<_> = rows.filter(|row| !row.contains("| application |")).collect();
    assert!(kept.len() > 30);
    for row in kept {
        let name = row.split('`').nth(1).unwrap().replace(['.', '-'], "_");
        assert!(tests.contains(&format!("fn {name}_")), "{name}");
    }
}

#[cfg(feature = "testing")]
#[test]
fn the_checker_applies_version_2s_rules_once_that_is_agreed() {
    use acp_sansio::Side::{Agent, Client};
    let result = |id: i64, result| json!({ "jsonrpc": "2.0", "id": id, "result": result });
    let lines = [
        (Client, request(0, &InitializeRequest::new(ProtocolVersion::V2, info()))),
        (
            Agent,
            result(
                0,
                json!({ "protocolVersion": 2, "info": info(), "capabilities": { "session": {} } }),
            ),
        ),
        (Client, request(1, &resume("s", true))),
        (Agent, result(1, json!({}))),
        (Client, request(2, &prompt())),
        (Client, request(3, &prompt())),
        (Agent, result(2, json!({ "messageId": "m" }))),
        (Agent, result(3, json!({ "stopReason": "end_turn" }))),
        (Client, request(4, &CancelToolCallRequest::new("s", "perhaps just ended"))),
    ];
    let mut checker = acp_sansio::testing::Checker::new();
    let findings = (1..)
        .zip(lines)
        .flat_map(|(number, (from, line))| checker.check(number, from, line.to_string()));
    let breaches: Vec<_> = findings.filter_map(|it| Some((it.line, it.breach()?.rule))).collect();
    assert_eq!(breaches, [(4, Rule::ResumeSequence), (8, Rule::Shape)]);
}
