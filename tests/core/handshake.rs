//! Initialization and signing in.

use crate::pair::*;

fn offer() -> InitializeRequest {
    InitializeRequest::new(ProtocolVersion::V1)
}

fn answer() -> InitializeResponse {
    InitializeResponse::new(ProtocolVersion::V1)
}

#[test]
fn init_first_nothing_goes_either_way_before_it() {
    let Pair { mut client, mut agent } = Pair::new(Config::default());
    forbids(&mut client, &mut agent, &new_session(), Rule::InitFirst, -32600);
    forbids(&mut agent, &mut client, &permission("s"), Rule::InitFirst, -32600);
    client.refuses(Rule::InitFirst, |client| client.request_raw("_x", &json!({})));
    agent.refuses(Rule::InitFirst, |agent| agent.update(&"s".into(), &typed(chunk("a"))));
    agent.hear(notification(&CancelNotification::new("s")));
    agent.turns_down(Rule::InitFirst);
    assert!(agent.said().is_empty());

    client.request(&offer()).unwrap();
    client.refuses(Rule::InitFirst, |client| client.request(&new_session()));
}

#[test]
fn init_gate_a_pipelined_request_is_judged_by_the_answer() {
    for succeeds in [true, false] {
        let mut agent = Pair::new(Config::default()).agent;
        agent.hear(request(0, &offer()));
        agent.hear(request(1, &new_session()));
        let reply = token!(agent, ClientRequest::Initialize);
        assert!(!agent.has_event() && !agent.wants_read());
        if succeeds {
            agent.respond(reply, &answer()).unwrap();
            assert!(agent.has_event());
            token!(agent, ClientRequest::NewSession);
        } else {
            drop(reply);
            assert_eq!(agent.errors(), json!([[0, -32603], [1, -32600]]));
        }
    }
}

#[test]
fn init_repeat_is_taken_until_another_request_relies_on_it() {
    let mut pair = Pair::new(Config::default());
    pair.initialize(json!({ "terminal": true }), json!({}));
    pair.initialize(json!({}), json!({}));
    assert!(!pair.agent.client().unwrap().client_capabilities.terminal);
    pair.open(NewSessionResponse::new("s"));
    forbids(&mut pair.client, &mut pair.agent, &offer(), Rule::InitRepeat, -32600);
}

#[test]
fn init_ask_latest_refuses_a_version_that_we_do_not_speak() {
    let mut client = Pair::new(Config::default()).client;
    let offer = InitializeRequest::new(ProtocolVersion(2));
    client.refuses(Rule::InitAskLatest, |client| client.request(&offer));
}

#[test]
fn init_answer_is_our_version_even_if_the_application_echoes() {
    let mut agent = Pair::new(Config::default()).agent;
    let params = json!({ "protocolVersion": 65535, "info": { "name": "x" }, "capabilities": 7 });
    agent.hear(raw_request(0, "initialize", params));
    let reply = token!(agent, ClientRequest::Initialize);
    agent.respond(reply, &InitializeResponse::new(ProtocolVersion(65535))).unwrap();
    assert_eq!(agent.said()[0]["result"]["protocolVersion"], 1);
}

#[test]
fn init_mismatch_fails_the_call_and_ends_the_connection() {
    let mut client = Pair::new(Config::default()).client;
    let call = client.request(&offer()).unwrap();
    client.hear(response(call, json!({ "protocolVersion": 2 })));
    assert_eq!(client.result(call).unwrap_err().rule(), Some(Rule::InitVersion));
    assert_matches!(client.event(), Event::Closed(Closed::Breach(_)));
    assert!(client.agent().is_none());
}

#[test]
fn init_absent_is_no_and_so_is_null_or_nonsense() {
    let mut client = Pair::new(Config::default()).client;
    let call = client.request(&offer()).unwrap();
    let capabilities =
        json!({ "loadSession": "yes", "sessionCapabilities": { "close": null, "list": {} } });
    client.hear(response(call, json!({ "protocolVersion": 1, "agentCapabilities": capabilities })));
    client.refuses(Rule::GateMethod, |it| it.request(&attach::<LoadSessionRequest>("s")));
    client.refuses(Rule::GateMethod, |it| it.request(&CloseSessionRequest::new("s")));
    client.request(&ListSessionsRequest::new()).unwrap();
}

#[test]
fn auth_method_id_is_advertised_and_not_a_terminal_one() {
    let mut pair = Pair::new(Config::default());
    let methods =
        json!([{ "id": "key", "name": "K" }, { "id": "tty", "name": "T", "type": "terminal" }]);
    pair.initialize(json!({ "auth": { "terminal": true } }), json!({ "authMethods": methods }));
    for id in ["tty", "other"] {
        let params = AuthenticateRequest::new(id);
        let call = pair.client.request(&params).unwrap();
        pair.settle();
        pair.client.admits(Rule::AuthMethod);
        pair.agent.tolerates(Rule::AuthMethod);
        token!(pair.agent, ClientRequest::Authenticate);
        pair.settle();
        pair.client.result(call).unwrap_err();
    }
    pair.client.request(&AuthenticateRequest::new("key")).unwrap();
    pair.settle();
    token!(pair.agent, ClientRequest::Authenticate);
}

#[test]
fn auth_on_demand_is_an_error_to_match_and_closes_no_gate() {
    let mut pair = Pair::plain();
    let (call, reply) = pair.start_opening();
    pair.agent.reject(reply, RpcError::auth_required()).unwrap();
    pair.settle();
    assert!(pair.client.result(call).unwrap_err().is_auth_required());
    pair.open(NewSessionResponse::new("t"));
}

#[test]
fn auth_status_pure_is_reported_by_both() {
    let mut pair = Pair::capable();
    let call = pair.client.request(&AuthStatusRequest::new()).unwrap();
    pair.settle();
    let reply = token!(pair.agent, ClientRequest::AuthStatus);
    pair.agent.reject(reply, RpcError::auth_required()).unwrap();
    pair.settle();
    pair.agent.admits(Rule::AuthStatusPure);
    pair.client.tolerates(Rule::AuthStatusPure);
    assert!(pair.client.result(call).unwrap_err().is_auth_required());
}

#[test]
fn auth_state_open_an_unknown_state_is_not_signed_in() {
    let mut client = Pair::capable().client;
    client.hear(raw_notification("auth/status_update", json!({ "state": "expiring" })));
    assert_matches!(client.event(), Event::Notification(AgentNotification::AuthStatusUpdate(it))
        if matches!(it.state, AuthState::Other(_)));
}
