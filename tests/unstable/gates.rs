//! What has to be advertised, and the rules that keep no state.

use crate::*;

fn switched_on() -> Pair {
    Pair::with(
        on(),
        json!({}),
        json!({ "loadSession": true, "sessionCapabilities": { "list": {} } }),
    )
}

fn initial(id: &str, value: impl Into<SessionConfigValue>) -> InitialSessionConfigOption {
    InitialSessionConfigOption::new(id, value)
}

#[test]
fn gate_method_covers_each_request_of_the_client() {
    macro_rules! each {
        ($($variant:ident $params:expr;)*) => {$(
            switched_on().forbids(&$params, Rule::GateMethod, -32601);
            let mut pair = capable(on());
            drop(start!(pair, $variant, $params));
        )*};
    }
    each! {
        ForkSession fork("s");
        ArchiveSession ArchiveSessionRequest::new("s");
        UnarchiveSession UnarchiveSessionRequest::new("s");
        SessionStatus SessionStatusRequest::new("s");
        SessionOptions attach::<SessionOptionsRequest>("s");
        ListProviders ListProvidersRequest::new();
        SetProvider SetProviderRequest::new("main", LlmProtocol::Openai, "https://example.com");
        DisableProvider DisableProviderRequest::new("main");
        QuotaStatus QuotaStatusRequest::new();
    }
}

#[test]
fn gate_method_covers_mcp_and_quota_updates() {
    let Pair { mut client, mut agent } = switched_on();
    let message = MessageMcpRequest::new("a", "1", "tools/list");
    forbids(&mut agent, &mut client, &message, Rule::GateMethod, -32601);

    let progress = MessageMcpNotification::new("a", "1", "notifications/progress");
    client.refuses(Rule::GateMethod, |client| client.notify(&progress));
    agent.hear(notification(&progress));
    agent.turns_down(Rule::GateMethod);

    let quota = typed::<QuotaStatusUpdateNotification>(json!({ "pools": [] }));
    agent.refuses(Rule::GateMethod, |agent| agent.notify(&quota));
    client.hear(notification(&quota));
    client.turns_down(Rule::GateMethod);
    client.is_quiet();
}

#[test]
fn gate_value_covers_the_unstable_parts_of_stable_requests() {
    let mut pair = switched_on();
    let load = || attach::<LoadSessionRequest>("t");
    pair.only_takes(&new_session().config_options([initial("m", "a")]), Rule::GateValue);
    pair.only_takes(&load().config_options([initial("m", "a")]), Rule::GateValue);
    pair.only_takes(&load().mcp_servers([server("a")]), Rule::GateValue);
    let list = ListSessionsRequest::new().archived(SessionArchiveFilter::Exclude);
    pair.only_takes(&list, Rule::GateValue);
}

#[test]
fn gate_output_covers_cursors_and_suggestions() {
    let mut pair = switched_on();
    pair.lessens_update("s", cursor("c"), Rule::GateOutput);
    pair.lessens_update(
        "s",
        suggestion(json!({ "type": "text", "text": "Go on" })),
        Rule::GateOutput,
    );
}

#[test]
fn suggest_list_takes_a_rich_block_only_if_both_sides_do() {
    let media = |kind| json!({ "type": kind, "data": "", "mimeType": "x/y" });
    let resource = json!({ "type": "resource", "resource": { "uri": "file:///a", "text": "" } });
    for (key, block) in
        [("image", media("image")), ("audio", media("audio")), ("embeddedContext", resource)]
    {
        for (client, agent) in [(true, true), (true, false), (false, true)] {
            let shows = if client { json!({ key: {} }) } else { json!({}) };
            let shows = json!({ "session": { "promptSuggestions": shows } });
            let mut pair = Pair::with(on(), shows, json!({ "promptCapabilities": { key: agent } }));
            pair.update("s", suggestion(json!({ "type": "text", "text": "Go on" })));
            if client && agent {
                pair.update("s", suggestion(block.clone()));
            } else {
                pair.lessens_update("s", suggestion(block.clone()), Rule::SuggestList);
            }
        }
    }
}

#[test]
fn options_initial_names_each_option_once() {
    let mut pair = capable(on());
    let twice = [initial("m", "a"), initial("n", "a"), initial("m", "b")];
    pair.forbids(&new_session().config_options(twice.clone()), Rule::OptionsInitial, -32602);
    pair.forbids(&fork("s").config_options(twice.clone()), Rule::OptionsInitial, -32602);
    pair.only_takes(&new_session().config_options([initial("m", true)]), Rule::GateValue);

    pair.client.request(&new_session().config_options(twice[..2].to_vec())).unwrap();
    let expected = json!([{ "configId": "m", "value": "a" }, { "configId": "n", "value": "a" }]);
    assert_eq!(pair.settle()[0]["params"]["configOptions"], expected);
}

#[test]
fn options_pure_names_a_session_only_if_one_can_be_reopened() {
    let mut pair = Pair::with(on(), json!({}), json!({ "sessionCapabilities": { "options": {} } }));
    pair.only_takes(&attach::<SessionOptionsRequest>("t"), Rule::GateValue);

    let (call, reply) =
        start!(pair, SessionOptions, typed::<SessionOptionsRequest>(json!({ "cwd": "/work" })));
    let boolean = json!({ "configOptions": [{ "id": "b", "name": "B", "type": "boolean", "currentValue": true }] });
    pair.agent.respond(reply, &typed(boolean.clone())).unwrap();
    assert_eq!(pair.agent.said()[0]["result"]["configOptions"][0]["type"], "select");
    pair.agent.lessens(Rule::GateOutput);
    pair.client.hear(response(call, boolean));
    pair.client.tolerates(Rule::GateOutput);

    pair.agent.hear(request(
        9,
        &new_session().config_options([initial("a", "true"), initial("b", "true")]),
    ));
    assert_matches!(pair.agent.event(), Event::Request(ClientRequest::NewSession(it, _))
        if it.config_options == [initial("a", "true"), initial("b", true)]);
}

#[test]
fn status_and_options_make_no_session_active() {
    let mut pair = capable(on());
    let status = start!(pair, SessionStatus, SessionStatusRequest::new("t"));
    pair.answer(status, SessionStatusResponse::new(SessionStatus::Open));
    let options = start!(pair, SessionOptions, attach::<SessionOptionsRequest>("t"));
    pair.answer(options, SessionOptionsResponse::new());
    pair.forbids(&prompt("t"), Rule::SessionUnknown, -32002);
}

#[test]
fn child_restricted_covers_each_unstable_request() {
    let mut pair = capable(on());
    pair.update("s", subagent("child"));
    pair.forbids(&fork("child"), Rule::ChildRestricted, -32602);
    pair.forbids(&ArchiveSessionRequest::new("child"), Rule::ChildRestricted, -32602);
    pair.forbids(&UnarchiveSessionRequest::new("child"), Rule::ChildRestricted, -32602);
    pair.forbids(&SessionStatusRequest::new("child"), Rule::ChildRestricted, -32602);
    pair.forbids(&attach::<SessionOptionsRequest>("child"), Rule::ChildRestricted, -32602);
}

#[test]
fn quota_snapshot_needs_the_handshake_and_no_session() {
    let pool = |state| json!({ "poolId": "p", "meters": [], "state": state });
    let quota = typed::<QuotaStatusUpdateNotification>(
        json!({ "pools": [pool("paused"), pool("exhausted")] }),
    );
    let mut pair = Pair::new(on());
    pair.agent.refuses(Rule::InitFirst, |agent| agent.notify(&quota));

    pair.initialize(json!({}), json!({ "agentCapabilities": { "quota": {} } }));
    pair.agent.notify(&quota).unwrap();
    pair.settle();
    let Event::Notification(AgentNotification::QuotaStatusUpdate(seen)) = pair.client.event()
    else {
        panic!("expected the snapshot");
    };
    let states: Vec<_> = seen.pools.iter().filter_map(QuotaPool::known_state).collect();
    assert_eq!(states, [QuotaPoolState::Unavailable, QuotaPoolState::Exhausted]);
}
