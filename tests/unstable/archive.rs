//! Archiving, and its part in the list of sessions.

use crate::*;

#[test]
fn archive_closes_the_session_and_ends_its_turn_first() {
    let mut pair = capable(on());
    let (turn, running) = pair.start_turn();
    let (call, reply) = start!(pair, ArchiveSession, ArchiveSessionRequest::new("s"));
    assert!(running.is_cancelled());

    pair.agent.respond(reply, &ArchiveSessionResponse::new()).unwrap();
    pair.settle();
    assert_eq!(pair.client.result(turn).unwrap().stop_reason, StopReason::Cancelled);
    pair.client.result(call).unwrap();
    assert_eq!(pair.entries(), [0, 0]);

    pair.agent.events();
    let call = start!(pair, UnarchiveSession, UnarchiveSessionRequest::new("s"));
    pair.answer(call, UnarchiveSessionResponse::new());
    pair.forbids(&prompt("s"), Rule::SessionUnknown, -32002);
}

#[test]
fn archive_idempotent_leaves_an_unknown_session_an_error() {
    let mut pair = capable(on());
    let (call, reply) = start!(pair, ArchiveSession, ArchiveSessionRequest::new("nowhere"));
    pair.agent.reject(reply, RpcError::not_found("no such session")).unwrap();
    assert_eq!(pair.settle()[0]["error"]["code"], -32002);
    assert_eq!(pair.client.result(call).unwrap_err().code(), Some(ErrorCode::RESOURCE_NOT_FOUND));
}

#[test]
fn archive_filter_is_one_of_three() {
    let mut pair = capable(on());
    let list = |filter| typed::<ListSessionsRequest>(json!({ "archived": filter }));
    pair.forbids(&list("_some"), Rule::ArchiveFilter, -32602);
    for filter in ["exclude", "include", "only"] {
        let call = start!(pair, ListSessions, list(filter));
        let entry = json!({ "sessionId": "a", "cwd": "/work", "archived": false });
        pair.answer(call, typed(json!({ "sessions": [entry] })));
    }
}

#[test]
fn archive_state_is_on_every_listed_session() {
    let mut pair = capable(on());
    let (call, reply) = start!(pair, ListSessions, ListSessionsRequest::new());
    let page = json!({ "sessions": [{ "sessionId": "a", "cwd": "/work" }] });
    pair.agent.respond(reply, &typed(page)).unwrap();
    pair.settle();
    pair.agent.admits(Rule::ArchiveState);
    pair.client.tolerates(Rule::ArchiveState);
    pair.client.result(call).unwrap();
}

#[test]
fn archiving_is_advertised_only_with_listing() {
    let mut pair = Pair::new(on());
    let (call, reply) = start!(pair, Initialize, InitializeRequest::new(ProtocolVersion::V1));
    let capabilities = json!({ "sessionCapabilities": { "archive": {} } });
    let result = json!({ "protocolVersion": 1, "agentCapabilities": capabilities });
    let refused = pair.agent.respond(reply, &typed(result.clone())).unwrap_err();
    assert_eq!(refused.rule(), Some(Rule::GateOutput));
    pair.client.hear(response(call, result));
    pair.client.tolerates(Rule::GateOutput);
}
