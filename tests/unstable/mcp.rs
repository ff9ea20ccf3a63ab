//! MCP over ACP.

use crate::*;

fn offering(ids: &[&str]) -> NewSessionRequest {
    new_session().mcp_servers(ids.iter().map(|id| server(id)))
}

fn tools(server: &str) -> MessageMcpRequest {
    MessageMcpRequest::new(server, "1", "tools/list")
}

#[track_caller]
fn reaches(pair: &mut Pair, server: &str) {
    let call = pair.agent.request(&tools(server)).unwrap();
    pair.settle();
    let reply = token!(pair.client, AgentRequest::MessageMcp);
    pair.client.respond(reply, &MessageMcpResult::new(Value::Null).into()).unwrap();
    assert_eq!(pair.settle()[0]["result"], json!({ "result": null }));
    pair.agent.result(call).unwrap();
}

#[track_caller]
fn cannot_reach(pair: &mut Pair, server: &str) {
    forbids(&mut pair.agent, &mut pair.client, &tools(server), Rule::McpServerId, -32602);
}

#[test]
fn mcp_server_id_is_granted_from_its_offer_until_its_last_session_ends() {
    let mut pair = capable(on());
    cannot_reach(&mut pair, "a");
    let opening = start!(pair, NewSession, offering(&["a", "b"]));
    reaches(&mut pair, "a");
    pair.answer(opening, NewSessionResponse::new("t"));
    for _ in 0..2 {
        let load =
            start!(pair, LoadSession, attach::<LoadSessionRequest>("u").mcp_servers([server("a")]));
        pair.answer(load, LoadSessionResponse::new());
    }

    pair.close("t");
    reaches(&mut pair, "a");
    cannot_reach(&mut pair, "b");
    pair.close("u");
    cannot_reach(&mut pair, "a");
    assert_eq!(pair.entries(), [1, 1]);
}

#[test]
fn mcp_server_id_is_withdrawn_with_the_one_request_that_fails() {
    let mut pair = capable(on());
    let (failing, reply) = start!(pair, NewSession, offering(&["a"]));
    let forking = start!(pair, ForkSession, fork("s").mcp_servers([server("b")]));
    pair.answer(forking, ForkSessionResponse::new("f"));
    drop(reply);
    pair.settle();
    pair.client.result(failing).unwrap_err();
    cannot_reach(&mut pair, "a");
    reaches(&mut pair, "b");
}

#[test]
fn mcp_server_id_names_one_server() {
    capable(on()).forbids(&offering(&["a", "b", "a"]), Rule::McpServerId, -32602);
}

#[test]
fn offers_are_bounded_in_number_and_size() {
    let mut pair = capable(on().limits(limits(|it| it.ids = 2)));
    pair.forbids(&offering(&[&"a".repeat(5000)]), Rule::Shape, -32602);
    let _opening = start!(pair, NewSession, offering(&["a", "b"]));
    assert_matches!(pair.client.request(&offering(&["c"])), Err(Error::Limit(Limit::Ids)));
    pair.agent.hear(request("over", &offering(&["c"])));
    assert_eq!(pair.agent.errors(), json!([["over", -32603]]));
}

#[test]
fn mcp_open_request_is_what_a_notification_belongs_to() {
    let mut pair = capable(on());
    let _opening = start!(pair, NewSession, offering(&["a"]));
    let progress = MessageMcpNotification::new("a", "1", "notifications/progress");
    let call = pair.agent.request(&tools("a")).unwrap();
    pair.settle();
    let reply = token!(pair.client, AgentRequest::MessageMcp);
    pair.client.notify(&progress).unwrap();
    drop(reply);
    pair.settle();
    assert_matches!(
        pair.agent.event(),
        Event::Notification(acp_sansio::v1::ClientNotification::NotifyMcp(_))
    );
    pair.agent.result(call).unwrap_err();

    pair.client.refuses(Rule::McpOpenRequest, |client| client.notify(&progress));
    pair.agent.hear(notification(&progress));
    pair.agent.tolerates(Rule::McpOpenRequest);
}
