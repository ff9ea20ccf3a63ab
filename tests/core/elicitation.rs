//! Forms and URLs.

use crate::pair::*;

fn form(scope: Value) -> CreateElicitationRequest {
    let schema = json!({ "type": "object", "properties": {} });
    typed(merged(scope, json!({ "message": "?", "mode": "form", "requestedSchema": schema })))
}

fn answer_visit(pair: &mut Pair, action: &str) {
    let call = pair.agent.request(&visit("e")).unwrap();
    pair.settle();
    let reply = token!(pair.client, AgentRequest::CreateElicitation);
    pair.client.respond(reply, &typed(json!({ "action": action }))).unwrap();
    pair.settle();
    pair.agent.result(call).unwrap();
}

#[test]
fn elicit_mode_has_to_be_advertised_by_name() {
    let Pair { mut client, mut agent } =
        Pair::with(Config::default(), json!({ "elicitation": {} }), json!({}));
    let unknown = typed(json!({ "sessionId": "s", "message": "?", "mode": "voice" }));
    for params in [form(json!({ "sessionId": "s" })), visit("e"), unknown] {
        forbids(&mut agent, &mut client, &params, Rule::ElicitationMode, -32602);
    }
}

#[test]
fn elicit_scope_outside_a_session_is_an_open_request() {
    let mut pair = Pair::capable();
    let (call, _reply) = pair.start_opening();
    pair.agent.request(&form(json!({ "requestId": wire_id(call) }))).unwrap();
    pair.settle();
    let _dialog = token!(pair.client, AgentRequest::CreateElicitation);

    let stale = form(json!({ "requestId": 0 }));
    pair.agent.refuses(Rule::ElicitationScope, |agent| agent.request(&stale));
    pair.client.hear(request("stale", &stale));
    pair.client.tolerates(Rule::ElicitationScope);
    token!(pair.client, AgentRequest::CreateElicitation);
}

#[test]
fn elicit_url_id_is_outstanding_from_accept_to_complete() {
    let mut pair = Pair::capable();
    answer_visit(&mut pair, "accept");
    only_takes(&mut pair.agent, &mut pair.client, &visit("e"), Rule::ElicitationId);
    pair.agent.notify(&CompleteElicitationNotification::new("e")).unwrap();
    pair.settle();
    assert_matches!(
        pair.client.event(),
        Event::Notification(AgentNotification::CompleteElicitation(_))
    );
    answer_visit(&mut pair, "accept");
}

#[test]
fn elicit_complete_is_ignored_unless_it_was_accepted() {
    let complete = CompleteElicitationNotification::new("e");
    for action in ["decline", "cancel", "_later"] {
        let mut pair = Pair::capable();
        answer_visit(&mut pair, action);
        pair.agent.refuses(Rule::ElicitationComplete, |agent| agent.notify(&complete));
        pair.client.hear(notification(&complete));
        pair.client.turns_down(Rule::ElicitationComplete);
        pair.client.is_quiet();
    }
}

#[test]
fn cancel_elicitations_answers_them_and_frees_their_ids() {
    let mut pair = Pair::capable();
    let call = pair.agent.request(&visit("e")).unwrap();
    pair.settle();
    let dialog = token!(pair.client, AgentRequest::CreateElicitation);
    pair.client.cancel(&"s".into()).unwrap();
    assert_eq!(pair.settle()[1], response(call, json!({ "action": "cancel" })));
    assert!(dialog.is_cancelled());
    assert_eq!((pair.client.usage().entries, pair.agent.usage().entries), (1, 1));
}

#[test]
fn one_that_made_way_for_another_call_can_still_be_completed() {
    let mut pair = limited(|limits| limits.calls = 1);
    let call = pair.agent.request(&visit("e")).unwrap();
    pair.agent.abandon(call);
    pair.agent.request(&read_file("s")).unwrap();
    pair.agent.notify(&CompleteElicitationNotification::new("e")).unwrap();
}
