//! Child sessions.

use crate::pair::*;

fn cancellable(id: &str) -> Value {
    merged(subagent(id), json!({ "capabilities": { "cancel": {} } }))
}

/// `s`, its child `a`, and `a`'s child `b`.
fn family() -> Pair {
    let mut pair = Pair::capable();
    pair.update("s", cancellable("a"));
    pair.update("a", subagent("b"));
    pair
}

#[test]
fn child_announce_comes_before_any_mention() {
    let content = json!([{ "type": "session", "sessionId": "a" }]);
    let mention =
        json!({ "sessionUpdate": "tool_call_update", "toolCallId": "t", "content": content });
    let mut pair = Pair::capable();
    pair.reports_update("s", mention.clone(), Rule::ChildAnnounce);
    pair.forbids_update("a", chunk("too soon"), Rule::SessionUnannounced);
    family().update("s", mention);
}

#[test]
fn child_tree_has_one_parent_no_cycle_and_no_shared_id() {
    let mut pair = family();
    for (parent, child) in [("s", "s"), ("a", "a"), ("s", "b"), ("b", "a"), ("b", "s")] {
        pair.forbids_update(parent, subagent(child), Rule::ChildTree);
    }
}

#[test]
fn child_traffic_goes_on_with_no_turn_open() {
    let mut pair = family();
    pair.update("b", chunk("working"));
    let (call, dialog) = pair.ask("b");
    pair.client.respond(dialog, &RequestPermissionResponse::selected("yes")).unwrap();
    pair.settle();
    assert_eq!(pair.agent.result(call).unwrap(), RequestPermissionResponse::selected("yes"));
}

#[test]
fn child_restricted_takes_no_request_and_a_cancel_only_while_advertised() {
    let mut pair = family();
    let (client, agent, rule) = (&mut pair.client, &mut pair.agent, Rule::ChildRestricted);
    forbids(client, agent, &prompt("a"), rule, -32602);
    forbids(client, agent, &CloseSessionRequest::new("a"), rule, -32602);
    forbids(client, agent, &DeleteSessionRequest::new("a"), rule, -32602);
    forbids(client, agent, &SetSessionTitleRequest::new("a", "x"), rule, -32602);
    forbids(client, agent, &attach::<LoadSessionRequest>("a"), rule, -32602);
    client.refuses(rule, |client| client.cancel(&"b".into()));
    agent.hear(notification(&CancelNotification::new("b")));
    agent.turns_down(rule);

    pair.update("s", subagent("a"));
    pair.client.cancel(&"a".into()).unwrap();
    pair.update("s", merged(subagent("a"), json!({ "capabilities": null })));
    pair.client.refuses(rule, |client| client.cancel(&"a".into()));
}

#[test]
fn child_pending_questions_end_with_the_child_and_not_with_its_parents_turn() {
    let mut pair = family();
    let (call, dialog) = pair.ask("a");
    pair.client.cancel(&"s".into()).unwrap();
    pair.settle();
    assert!(!dialog.is_cancelled());

    let state = json!({ "state": { "state": "idle", "stopReason": "cancelled" } });
    pair.client.hear(update("s", merged(subagent("a"), state)));
    assert_eq!(pair.client.said(), [response(call, json!(RequestPermissionResponse::cancelled()))]);
    assert_matches!(&pair.client.events()[..], [Event::Notification(_), Event::Withdrawn(_)]);
}

#[test]
fn child_close_ends_every_descendant_and_its_questions() {
    let mut pair = family();
    let (_, dialog) = pair.ask("b");
    pair.client.request(&CloseSessionRequest::new("s")).unwrap();
    assert!(dialog.is_cancelled());
    pair.settle();
    let reply = token!(pair.agent, ClientRequest::CloseSession);
    pair.agent.respond(reply, &CloseSessionResponse::new()).unwrap();
    pair.settle();
    assert_eq!((pair.client.usage().entries, pair.agent.usage().entries), (0, 0));
}

#[test]
fn child_reload_what_a_load_replays_grants_nothing_and_a_resume_does() {
    let mut pair = family();
    pair.client.request(&attach::<LoadSessionRequest>("s")).unwrap();
    pair.client.refuses(Rule::ChildRestricted, |client| client.cancel(&"a".into()));
    pair.update("s", cancellable("a"));
    pair.client.refuses(Rule::ChildRestricted, |client| client.cancel(&"a".into()));

    let mut pair = family();
    pair.client.request(&attach::<ResumeSessionRequest>("s")).unwrap();
    pair.update("s", cancellable("a"));
    pair.client.cancel(&"a".into()).unwrap();
}

#[test]
fn child_messages_have_the_session_at_exactly_one_end() {
    let message = |sender, recipient| {
        let ends = json!({ "senderSessionId": sender, "recipientSessionId": recipient });
        merged(ends, json!({ "sessionUpdate": "session_message", "messageId": "m" }))
    };
    let mut pair = family();
    pair.update("s", message("s", "a"));
    pair.reports_update("s", message("s", "s"), Rule::ChildMessages);
    pair.reports_update("s", message("a", "b"), Rule::ChildMessages);
}

#[test]
fn a_forgotten_child_can_come_back_under_another_parent() {
    let mut pair = family();
    pair.open(NewSessionResponse::new("other"));
    pair.agent.forget(&"a".into());
    pair.client.forget(&"a".into());
    pair.update("other", subagent("a"));
    pair.close("s");
    assert!(pair.client.is_active(&"a".into()) && !pair.client.is_active(&"b".into()));
}

#[test]
fn a_peer_cannot_make_us_keep_a_huge_id_or_directory() {
    let (mut client, huge) = (Pair::capable().client, "/".repeat(4097));
    for child in [subagent(&huge), merged(subagent("a"), json!({ "cwd": huge }))] {
        client.hear(update("s", child));
        client.turns_down(Rule::Shape);
        assert_eq!(client.usage().entries, 1);
    }
}

#[test]
fn a_deep_chain_of_children_is_held_released_and_closed_without_recursion() {
    let mut client = Pair::capable().client;
    let call = client.request(&new_session()).unwrap();
    for depth in 0..10_000 {
        client.hear(update(&depth.to_string(), subagent(&(depth + 1).to_string())));
    }
    client.hear(response(call, json!({ "sessionId": "0" })));
    assert_eq!(client.events().len(), 10_001);
    assert!(client.is_active(&"10000".into()));
    client.forget(&"0".into());
    assert_eq!(client.usage().entries, 1);
}
