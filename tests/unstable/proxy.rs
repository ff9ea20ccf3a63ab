//! One hop of a chain: a conductor as the client, and a proxy as the agent.

use acp_sansio::v1::ClientNotification;

use crate::*;

fn hello() -> InitializeProxyRequest {
    InitializeRequest::new(ProtocolVersion::V1).into()
}

fn welcome() -> InitializeProxyResponse {
    typed(json!({ "protocolVersion": 1, "agentCapabilities": { "loadSession": true } }))
}

fn forward(pair: &mut Pair, succeeds: bool) {
    let call = pair
        .agent
        .request(&ProxySuccessorRequest::new("initialize").params(json!(hello())))
        .unwrap();
    pair.settle();
    let reply = token!(pair.client, AgentRequest::CallSuccessor);
    if succeeds {
        pair.client.respond(reply, &json!(welcome()).into()).unwrap();
    } else {
        drop(reply);
    }
    pair.settle();
    assert_eq!(pair.agent.result(call).is_ok(), succeeds);
}

fn hop() -> Pair {
    let mut pair = Pair::new(on());
    let opening = start!(pair, InitializeProxy, hello());
    forward(&mut pair, true);
    pair.answer(opening, welcome());
    pair
}

#[test]
fn proxy_initialize_is_a_handshake() {
    let mut pair = hop();
    assert!(pair.client.agent().unwrap().agent_capabilities.load_session);
    assert_eq!(pair.agent.client(), Some(&hello().0));
    pair.open(NewSessionResponse::new("s"));
    pair.forbids(&hello(), Rule::InitRepeat, -32600);
}

#[test]
fn only_wrapped_messages_pass_while_it_is_open() {
    let mut pair = Pair::new(on());
    pair.forbids(&ProxySuccessorRequest::new("a"), Rule::InitFirst, -32600);
    let _opening = start!(pair, InitializeProxy, hello());
    pair.forbids(&new_session(), Rule::InitFirst, -32600);
    let _wrapped = start!(pair, ProxySuccessor, ProxySuccessorRequest::new("a"));
}

#[test]
fn proxy_init_forward_has_to_succeed_before_the_answer() {
    let mut pair = Pair::new(on());
    let (call, reply) = start!(pair, InitializeProxy, hello());
    forward(&mut pair, false);
    let refused = pair.agent.respond(reply, &welcome()).unwrap_err();
    assert_eq!(refused.rule(), Some(Rule::ProxyInitForward));
    pair.agent.refuses(Rule::InitFirst, |agent| agent.request(&ProxySuccessorRequest::new("a")));

    pair.client.hear(response(call, json!(welcome())));
    pair.client.tolerates(Rule::ProxyInitForward);
    pair.client.result(call).unwrap();
}

#[test]
fn a_proxy_cannot_answer_with_another_version() {
    let mut pair = Pair::new(on());
    let (_, reply) = start!(pair, InitializeProxy, hello());
    forward(&mut pair, true);
    let other = InitializeResponse::new(ProtocolVersion(2)).into();
    assert_eq!(pair.agent.respond(reply, &other).unwrap_err().rule(), Some(Rule::InitVersion));
}

#[test]
fn proxy_successor_goes_both_ways_as_request_and_notification() {
    let mut pair = hop();
    let call = start!(pair, ProxySuccessor, ProxySuccessorRequest::new("_a").params(json!([1])));
    pair.answer(call, json!(7).into());

    let call = pair.agent.request(&ProxySuccessorRequest::new("_b")).unwrap();
    pair.settle();
    let reply = token!(pair.client, AgentRequest::CallSuccessor);
    pair.client.respond(reply, &Value::Null.into()).unwrap();
    pair.settle();
    assert_eq!(pair.agent.result(call).unwrap().0, Value::Null);

    let wrapped = ProxySuccessorNotification::new("_c");
    pair.client.notify(&wrapped).unwrap();
    pair.agent.notify(&wrapped).unwrap();
    let sent = raw_notification("proxy/successor", json!({ "method": "_c" }));
    assert_eq!(pair.settle(), [sent.clone(), sent]);
    assert_matches!(
        pair.agent.event(),
        Event::Notification(ClientNotification::NotifyProxySuccessor(_))
    );
    assert_matches!(
        pair.client.event(),
        Event::Notification(AgentNotification::NotifySuccessor(_))
    );
}

#[test]
fn proxy_successor_needs_a_proxys_handshake() {
    let Pair { mut client, mut agent } = capable(on());
    let wrapped = ProxySuccessorRequest::new("_a");
    forbids(&mut client, &mut agent, &wrapped, Rule::GateMethod, -32601);
    forbids(&mut agent, &mut client, &wrapped, Rule::GateMethod, -32601);
}

#[test]
fn proxy_cancel_is_never_wrapped() {
    let mut pair = hop();
    let wrapped = ProxySuccessorNotification::new("$/cancel_request");
    pair.agent.refuses(Rule::ProxyCancel, |agent| agent.notify(&wrapped));
    pair.client.refuses(Rule::ProxyCancel, |client| client.notify(&wrapped));
    pair.agent.hear(notification(&wrapped));
    pair.agent.turns_down(Rule::ProxyCancel);
    pair.client.hear(notification(&wrapped));
    pair.client.turns_down(Rule::ProxyCancel);

    let (call, reply) = start!(pair, ProxySuccessor, ProxySuccessorRequest::new("_a"));
    pair.client.cancel_call(call).unwrap();
    assert_eq!(pair.settle(), [withdrawal(wire_id(call))]);
    assert!(reply.is_cancelled());
}

#[test]
fn wrapped_params_are_an_object_or_an_array() {
    hop().forbids(&ProxySuccessorRequest::new("_a").params(json!(1)), Rule::Shape, -32602);
}
