//! Each limit fails one thing, and the connection goes on.

use acp_sansio::rpc::Untyped;

use crate::pair::*;

#[track_caller]
fn reports(end: &mut End<impl acp_sansio::rpc::Role>, limit: Limit) {
    assert_matches!(end.event(), Event::Diagnostic(Diagnostic::Limit(it)) if it == limit);
}

#[test]
fn message_is_exact_and_binds_our_own_too() {
    let line = raw_notification("m", json!([])).to_string();
    for (message, fits) in [(line.len(), true), (line.len() - 1, false)] {
        let mut end = End::<Untyped>::new(limits(|it| it.message = message));
        assert_eq!(end.notify_raw("m", &json!([])).is_ok(), fits);
        assert_eq!(end.outbound().is_empty(), !fits);
        end.receive_message(line.as_bytes());
        assert_eq!(matches!(end.event(), Event::Notification(_)), fits);
    }
}

#[test]
fn a_result_or_held_update_past_message_fails_where_it_is_given() {
    let mut pair = limited(|limits| limits.message = 2000);
    let (call, reply) = pair.start_opening();
    let long = "x".repeat(3000);
    let held = pair.agent.update(&"t".into(), &typed(chunk(&long)));
    assert_matches!(held, Err(Error::Limit(Limit::Message)));
    let answered = pair.agent.respond(reply, &NewSessionResponse::new(long));
    assert_matches!(answered, Err(Error::Limit(Limit::Message)));
    assert_eq!(pair.agent.errors(), json!([[wire_id(call), -32603]]));
    assert_eq!(pair.agent.usage().entries, 1);
}

#[test]
fn requests_refuses_the_one_too_many_until_another_is_answered() {
    let mut end = End::<Untyped>::new(limits(|it| it.requests = 2));
    (0..3).for_each(|id| end.hear(raw_request(id, "m", json!({}))));
    let (first, _second) = (end.event(), end.event());
    reports(&mut end, Limit::Requests);
    drop(first);
    assert_eq!(end.errors(), json!([[2, -32603], [0, -32601]]));
    end.hear(raw_request(3, "m", json!({})));
    assert_matches!(end.event(), Event::Request(_));
}

#[test]
fn requests_counts_queued_turns_and_never_holds_up_a_cancel() {
    let mut pair = limited(|limits| limits.requests = 2);
    let (_, work) = pair.start_turn();
    (0..2).for_each(|id| pair.agent.hear(request(id, &prompt("s"))));
    reports(&mut pair.agent, Limit::Requests);
    assert_eq!(pair.agent.errors(), json!([[1, -32603]]));
    pair.agent.hear(notification(&CancelNotification::new("s")));
    assert!(work.is_cancelled());
}

#[test]
fn retained_pauses_reading_until_a_request_is_answered() {
    let mut end = End::<Untyped>::new(limits(|it| it.retained = 1000));
    (0..2).for_each(|id| end.hear(raw_request(id, "m", json!(["x".repeat(5000)]))));
    let first = end.events();
    assert_matches!(&first[..], [Event::Request(_)]);
    assert!(!end.wants_read());
    drop(first);
    assert_matches!(&end.events()[..], [Event::Request(_)]);
    assert_eq!(end.errors(), json!([[0, -32601], [1, -32601]]));
}

#[test]
fn retained_refuses_a_request_at_four_times_that_while_a_handler_may_wait_for_input() {
    let mut end = End::<Untyped>::new(limits(|it| it.retained = 1000));
    (0..4).for_each(|id| end.hear(raw_request(id, "m", json!(["x".repeat(1200)]))));
    let _first = end.event();
    end.request_raw("needed", &json!({})).unwrap();
    let _next = [end.event(), end.event()];
    reports(&mut end, Limit::Retained);
    assert_eq!(end.errors(), json!([[0, null], [3, -32603]]));
}

#[test]
fn calls_refuses_the_one_too_many_but_abandoned_ones_make_way() {
    let mut end = End::<Untyped>::new(limits(|it| it.calls = 1));
    let first = end.request_raw("m", &json!({})).unwrap();
    assert_matches!(end.request_raw("m", &json!({})), Err(Error::Limit(Limit::Calls)));
    end.abandon(first);
    end.request_raw("m", &json!({})).unwrap();
    assert_eq!(end.usage().calls, 1);
    end.is_quiet();
}

#[test]
fn sessions_counts_those_being_made_adopted_or_announced() {
    let mut pair = limited(|limits| limits.sessions = 2);
    let _second = pair.start_opening();
    assert_matches!(pair.client.request(&new_session()), Err(Error::Limit(Limit::Sessions)));
    assert_matches!(pair.client.adopt(&"t".into()), Err(Error::Limit(Limit::Sessions)));
    let announced = pair.agent.update(&"s".into(), &typed(subagent("a")));
    assert_matches!(announced, Err(Error::Limit(Limit::Sessions)));
    pair.client.hear(update("s", subagent("a")));
    reports(&mut pair.client, Limit::Sessions);
    pair.agent.hear(request(9, &attach::<LoadSessionRequest>("t")));
    reports(&mut pair.agent, Limit::Sessions);
    assert_eq!(pair.agent.errors(), json!([[9, -32603]]));
    pair.close("s");
    pair.open(NewSessionResponse::new("t"));
}

#[test]
fn held_updates_fails_our_send_and_delivers_the_peers_at_once_and_in_order() {
    let mut pair = limited(|limits| limits.held_updates = 1);
    let _opening = pair.start_opening();
    let mut send = || pair.agent.update(&"t".into(), &typed(chunk("a")));
    send().unwrap();
    assert_matches!(send(), Err(Error::Limit(Limit::HeldUpdates)));
    let texts = ["first", "second"];
    texts.iter().for_each(|text| pair.client.hear(update("t", chunk(text))));
    pair.client.tolerates(Rule::SessionUnannounced);
    for text in texts {
        assert_matches!(pair.client.event(), Event::Notification(AgentNotification::Update(it))
            if it.update == SessionUpdate::agent_message(text));
    }
    pair.client.is_quiet();
}

#[test]
fn ids_bounds_terminals_and_url_elicitations() {
    let mut pair = limited(|limits| limits.ids = 1);
    pair.terminal("t");
    pair.agent.request(&visit("e")).unwrap();
    pair.settle();
    let _dialog = pair.client.event();
    let terminal = CreateTerminalRequest::new("s", "ls");
    assert_matches!(pair.agent.request(&terminal), Err(Error::Limit(Limit::Ids)));
    assert_matches!(pair.agent.request(&visit("f")), Err(Error::Limit(Limit::Ids)));
    for message in [request(9, &terminal), request(9, &visit("f"))] {
        pair.client.hear(message);
        reports(&mut pair.client, Limit::Ids);
        assert_eq!(pair.client.errors(), json!([[9, -32603]]));
    }
}

#[test]
fn an_abandoned_call_does_not_make_way_for_one_that_is_blocked() {
    let mut end = End::<Untyped>::new(limits(|it| (it.calls, it.output) = (1, 0)));
    let first = end.request_raw("m", &json!({})).unwrap();
    end.abandon(first);
    assert_matches!(end.request_raw("m", &json!({})), Err(Error::Blocked));
    assert_eq!(end.usage().calls, 1);
}

#[test]
fn the_rest_of_a_line_that_is_too_long_is_thrown_away_even_with_no_room_for_input() {
    let mut end = End::<Untyped>::new(limits(|it| (it.message, it.input) = (100, 0)));
    let line = format!(r#"{{"id":1,"method":"m","params":["{}"]}}"#, "x".repeat(500)) + "\n";
    line.as_bytes().chunks(50).for_each(|piece| end.receive(piece));
    assert_eq!(end.usage().undecoded, 0);
}

#[test]
fn a_call_that_reading_ahead_has_failed_does_not_fail_again() {
    let mut end = End::<Untyped>::new(limits(|it| (it.input, it.retained) = (0, 0)));
    let call = end.request_raw("m", &json!({})).unwrap();
    end.set_read_ahead(true);
    end.hear(raw_notification("n", json!({})));
    assert_matches!(end.take_response(call), Some(Err(Error::Limit(Limit::Retained))));
    assert_matches!(end.take_response(call), None);
}
