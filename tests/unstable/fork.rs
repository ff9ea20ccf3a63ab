//! Forks, and the cursors that they start from.

use crate::*;

fn change(id: &str, more: Value) -> Value {
    merged(json!({ "sessionUpdate": "cursor_update", "cursorId": id }), more)
}

fn load(pair: &mut Pair, session: &str) {
    let load = start!(pair, LoadSession, attach::<LoadSessionRequest>(session));
    pair.answer(load, LoadSessionResponse::new());
}

#[test]
fn fork_new_session_makes_one_and_leaves_its_source_alone() {
    let mut pair = capable(on());
    let _turn = pair.start_turn();
    for (source, made) in [("s", "f"), ("saved", "g")] {
        let call = start!(pair, ForkSession, fork(source));
        pair.answer(call, ForkSessionResponse::new(made));
        assert_eq!(pair.agent.roots(&made.into()), [AbsolutePath::new("/work").unwrap()]);
        pair.client.request(&prompt(made)).unwrap();
        pair.settle();
        assert_matches!(pair.agent.event(), Event::Request(ClientRequest::Prompt(..)));
        pair.settle();
        pair.client.events();
    }
    assert!(pair.client.is_busy(&"s".into()) && !pair.client.is_active(&"saved".into()));
}

#[test]
fn fork_new_session_has_the_gates_and_the_limit_of_a_new_one() {
    let mut pair = capable(on().limits(limits(|it| it.sessions = 2)));
    let more = [AbsolutePath::new("/more").unwrap()];
    pair.only_takes(&fork("s").additional_directories(more), Rule::GateValue);

    let (_, reply) = start!(pair, ForkSession, fork("s"));
    assert_matches!(pair.client.request(&fork("s")), Err(Error::Limit(Limit::Sessions)));
    let taken = pair.agent.respond(reply, &ForkSessionResponse::new("s"));
    assert_eq!(taken.unwrap_err().rule(), Some(Rule::SessionUniqueId));
}

#[test]
fn a_replay_that_precedes_the_response_is_handed_on_after_it() {
    let mut pair = capable(on());
    let call = pair.client.request(&fork("s")).unwrap();
    pair.client.hear(update("f", chunk("before")));
    pair.client.hear(update("f", cursor("c")));
    pair.client.is_quiet();

    pair.client.hear(response(call, json!({ "sessionId": "f" })));
    pair.client.result(call).unwrap();
    for tag in ["agent_message_chunk", "cursor_update"] {
        assert_matches!(pair.client.event(),
            Event::Notification(AgentNotification::Update(it)) if it.update.tag() == tag);
    }
    pair.client.request(&fork("f").cursor_id("c")).unwrap();
}

#[test]
fn our_own_replay_follows_the_response() {
    let mut pair = capable(on());
    let (_, reply) = start!(pair, ForkSession, fork("s"));
    pair.agent.update(&"f".into(), &typed(chunk("before"))).unwrap();
    pair.agent.respond(reply, &ForkSessionResponse::new("f")).unwrap();
    assert_eq!(outline(&pair.settle()), ["result", "session/update"]);
}

#[test]
fn an_abandoned_fork_is_closed() {
    let mut pair = capable(on());
    let call = pair.client.request(&fork("s")).unwrap();
    pair.client.abandon(call);
    pair.client.hear(response(call, json!({ "sessionId": "f" })));
    let said = pair.client.said();
    assert_eq!(outline(&said), ["session/fork", "$/cancel_request", "session/close"]);
    assert_eq!(said[2]["params"], json!({ "sessionId": "f" }));
}

#[test]
fn fork_cursor_has_to_be_announced_on_the_source_and_allow_it_now() {
    let mut pair = capable(on());
    pair.open(NewSessionResponse::new("t"));
    let at = |source| fork(source).cursor_id("c");
    pair.forbids(&at("s"), Rule::ForkCursor, -32602);
    pair.update("s", merged(cursor("c"), json!({ "capabilities": {} })));
    pair.forbids(&at("s"), Rule::ForkCursor, -32602);

    pair.update("s", change("c", json!({ "capabilities": { "fork": {} } })));
    pair.update("s", change("c", json!({ "_meta": {} })));
    let call = start!(pair, ForkSession, at("s"));
    pair.answer(call, ForkSessionResponse::new("f"));
    pair.forbids(&at("t"), Rule::ForkCursor, -32602);

    pair.update("s", change("c", json!({ "capabilities": null })));
    pair.forbids(&at("s"), Rule::ForkCursor, -32602);
}

#[test]
fn fork_cursor_of_a_session_made_elsewhere_is_refused_only_if_known_not_to_allow_it() {
    let mut pair = capable(on());
    load(&mut pair, "old");
    pair.update("old", change("revoked", json!({ "capabilities": null })));
    pair.update("old", change("c", json!({})));
    pair.forbids(&fork("old").cursor_id("revoked"), Rule::ForkCursor, -32602);
    let _loaded = start!(pair, ForkSession, fork("old").cursor_id("c"));
    let _saved = start!(pair, ForkSession, fork("saved").cursor_id("c"));
}

#[test]
fn cursor_anchor_comes_first_and_stays() {
    let mut pair = capable(on());
    pair.reports_update("s", change("bare", json!({})), Rule::CursorAnchor);
    pair.update("s", cursor("c"));
    pair.update("s", cursor("c"));
    let mut moved = cursor("c");
    moved["anchor"]["position"] = json!("after");
    pair.reports_update("s", moved, Rule::CursorAnchor);
}

#[test]
fn cursors_past_the_limit_are_delivered_unchecked_and_all_go_with_their_session() {
    let mut pair = capable(on().limits(limits(|it| it.ids = 2)));
    for id in [&"long".repeat(2000), "a", "b", "c", "d"] {
        pair.update("s", cursor(id));
    }
    assert_eq!(pair.entries(), [3, 3]);
    let call = start!(pair, ForkSession, fork("s").cursor_id("d"));
    pair.answer(call, ForkSessionResponse::new("f"));
    pair.close("s");
    pair.close("f");
    assert_eq!(pair.entries(), [0, 0]);
}
