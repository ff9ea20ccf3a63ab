//! The life of a session, and the updates that wait for one.

use crate::pair::*;

fn text_of(event: Event<ClientRole>) -> Value {
    let Event::Notification(AgentNotification::Update(it)) = event else { panic!("{event:?}") };
    json!([it.session_id, json!(it.update)["content"]["text"]])
}

#[test]
fn session_unique_id_is_neither_empty_nor_in_use() {
    for id in ["", "s"] {
        let mut pair = Pair::plain();
        let (call, reply) = pair.start_opening();
        let refusal = pair.agent.respond(reply, &NewSessionResponse::new(id)).unwrap_err();
        assert_eq!(refusal.rule(), Some(Rule::SessionUniqueId));
        assert_eq!(pair.agent.errors(), json!([[wire_id(call), -32603]]));
        pair.client.hear(response(call, json!({ "sessionId": id })));
        pair.client.tolerates(Rule::SessionUniqueId);
        pair.client.result(call).unwrap();
    }
}

#[test]
fn session_unknown_is_not_found_and_names_the_session() {
    let Pair { mut client, mut agent } = Pair::capable();
    let rule = Rule::SessionUnknown;
    forbids(&mut client, &mut agent, &prompt("x"), rule, -32002);
    forbids(&mut client, &mut agent, &SetSessionModeRequest::new("x", "m"), rule, -32002);
    only_takes(&mut agent, &mut client, &permission("x"), Rule::SessionUnannounced);
    only_takes(&mut agent, &mut client, &write_file("x"), Rule::SessionUnannounced);
    only_takes(
        &mut agent,
        &mut client,
        &CreateTerminalRequest::new("x", "ls"),
        Rule::SessionUnannounced,
    );
    agent.hear(request(1, &prompt("x")));
    assert_eq!(agent.said()[0]["error"]["data"], json!({ "sessionId": "x" }));
}

#[test]
fn session_active_ends_with_the_close() {
    let mut pair = Pair::capable();
    pair.update("s", chunk("outside any turn"));
    pair.close("s");
    pair.forbids_update("s", chunk("late"), Rule::SessionUnannounced);
    forbids(&mut pair.client, &mut pair.agent, &prompt("s"), Rule::SessionUnknown, -32002);
}

#[test]
fn title_set_works_on_an_inactive_session() {
    let mut pair = Pair::capable();
    pair.client.request(&SetSessionTitleRequest::new("saved", "Title")).unwrap();
    pair.settle();
    token!(pair.agent, ClientRequest::SetSessionTitle);
}

#[test]
fn load_route_early_delivers_the_replay_and_is_undone_on_failure() {
    for (session, succeeds, stays) in [("t", true, true), ("t", false, false), ("s", false, true)] {
        let mut pair = Pair::capable();
        let call = pair.client.request(&attach::<LoadSessionRequest>(session)).unwrap();
        pair.settle();
        let reply = token!(pair.agent, ClientRequest::LoadSession);
        pair.update(session, chunk("history"));
        if succeeds {
            pair.agent.respond(reply, &LoadSessionResponse::new()).unwrap();
        } else {
            drop(reply);
        }
        pair.settle();
        assert_eq!(pair.client.result(call).is_ok(), succeeds);
        assert_eq!(pair.client.is_active(&session.into()), stays);
        assert_eq!(pair.agent.is_active(&session.into()), stays);
    }
}

#[test]
fn resume_no_replay_is_reported_by_both() {
    let mut pair = Pair::capable();
    pair.client.request(&attach::<ResumeSessionRequest>("t")).unwrap();
    pair.settle();
    let _reply = token!(pair.agent, ClientRequest::ResumeSession);
    pair.update("t", json!({ "sessionUpdate": "current_mode_update", "currentModeId": "ask" }));
    pair.reports_update("t", chunk("history"), Rule::ResumeNoReplay);
}

#[test]
fn close_cancels_the_turn_and_its_questions_and_answers_the_prompt_first() {
    let mut pair = Pair::capable();
    let (turn, work) = pair.start_turn();
    let (ask, _dialog) = pair.ask("s");
    let close = pair.client.request(&CloseSessionRequest::new("s")).unwrap();
    let wire = pair.settle();
    assert_eq!(wire[1], response(ask, json!({ "outcome": { "outcome": "cancelled" } })));
    assert!(work.is_cancelled());

    let reply = token!(pair.agent, ClientRequest::CloseSession);
    pair.agent.respond(reply, &CloseSessionResponse::new()).unwrap();
    let cancelled = response(turn, json!({ "stopReason": "cancelled" }));
    assert_eq!(pair.settle(), [cancelled, response(close, json!({}))]);
    pair.agent.respond(work, &StopReason::EndTurn.into()).unwrap();
    assert!(pair.settle().is_empty());
}

#[test]
fn close_idempotent_not_found_counts_as_success_on_both_sides() {
    let mut pair = Pair::capable();
    let call = pair.client.request(&CloseSessionRequest::new("gone")).unwrap();
    pair.settle();
    let reply = token!(pair.agent, ClientRequest::CloseSession);
    pair.agent.reject(reply, RpcError::not_found("no such session")).unwrap();
    assert_eq!(pair.agent.said(), [response(call, json!({}))]);
    pair.client.hear(failure(call, -32002));
    pair.client.result(call).unwrap();

    let call = pair.client.request(&DeleteSessionRequest::new("gone")).unwrap();
    pair.client.hear(failure(call, -32002));
    pair.client.result(call).unwrap();
}

#[test]
fn a_failed_close_leaves_the_session_usable() {
    let mut pair = Pair::capable();
    let call = pair.client.request(&CloseSessionRequest::new("s")).unwrap();
    pair.client.refuses(Rule::SessionUnknown, |client| client.request(&prompt("s")));
    pair.settle();
    drop(pair.agent.event());
    pair.settle();
    pair.client.result(call).unwrap_err();
    pair.start_turn();
}

#[test]
fn an_agents_updates_for_a_new_session_follow_its_response() {
    let mut pair = Pair::plain();
    let (call, reply) = pair.start_opening();
    pair.agent.update(&"t".into(), &typed(chunk("first"))).unwrap();
    pair.agent.update_after(&reply, &"t".into(), typed(chunk("second"))).unwrap();
    pair.agent.update(&"typo".into(), &typed(chunk("never"))).unwrap();
    assert!(pair.agent.outbound().is_empty());
    pair.agent.respond(reply, &NewSessionResponse::new("t")).unwrap();
    let made = response(call, json!({ "sessionId": "t" }));
    assert_eq!(
        pair.agent.said(),
        [made, update("t", chunk("first")), update("t", chunk("second"))]
    );
    assert_matches!(pair.agent.event(),
        Event::Diagnostic(Diagnostic::Unsent(it)) if it.rule == Rule::SessionUnannounced);
    assert_eq!(pair.agent.usage().retained, 0);
}

#[test]
fn an_update_queued_behind_an_error_is_not_sent() {
    let mut pair = Pair::plain();
    let (_, reply) = pair.start_turn();
    pair.agent.update_after(&reply, &"s".into(), typed(chunk("done"))).unwrap();
    drop(reply);
    assert_eq!(outline(&pair.settle()), ["error"]);
    assert_eq!(pair.agent.usage().retained, 0);
}

#[test]
fn a_client_hears_of_a_new_session_before_its_early_updates() {
    let mut client = Pair::plain().client;
    let [first, second] = [(); 2].map(|()| client.request(&new_session()).unwrap());
    for session in ["b", "a", "nobody", "s"] {
        client.hear(update(session, chunk("early")));
    }
    assert_eq!(text_of(client.event()), json!(["s", "early"]));
    for (call, session) in [(first, "a"), (second, "b")] {
        client.hear(response(call, json!({ "sessionId": session })));
        client.result(call).unwrap();
        assert_eq!(text_of(client.event()), json!([session, "early"]));
    }
    client.tolerates(Rule::SessionUnannounced);
    assert_eq!(text_of(client.event()), json!(["nobody", "early"]));
}

#[test]
fn an_agent_may_read_a_file_for_the_session_it_is_making() {
    let mut client = Pair::capable().client;
    client.request(&new_session()).unwrap();
    client.hear(request(0, &read_file("t")));
    client.tolerates(Rule::SessionUnannounced);
    token!(client, AgentRequest::ReadTextFile);
}

#[test]
fn an_abandoned_new_session_is_closed_or_else_forgotten() {
    for (mut pair, sent) in [(Pair::capable(), &["session/close"][..]), (Pair::plain(), &[])] {
        let (call, _reply) = pair.start_opening();
        pair.client.abandon(call);
        assert_eq!(pair.client.said(), [withdrawal(wire_id(call))]);
        pair.client.hear(response(call, json!({ "sessionId": "t" })));
        assert_eq!(outline(&pair.client.said()), sent);
        assert_eq!(pair.client.is_active(&"t".into()), !sent.is_empty());
        pair.client.is_quiet();
    }
}

#[test]
fn nothing_is_kept_once_the_sessions_have_closed() {
    let mut pair = Pair::capable();
    let (turn, work) = pair.start_turn();
    pair.update("s", subagent("child"));
    pair.terminal("t");
    let call = pair.agent.request(&visit("e")).unwrap();
    pair.settle();
    let reply = token!(pair.client, AgentRequest::CreateElicitation);
    pair.client.respond(reply, &typed(json!({ "action": "accept" }))).unwrap();
    pair.agent.respond(work, &StopReason::EndTurn.into()).unwrap();
    pair.settle();
    pair.agent.result(call).unwrap();
    pair.client.result(turn).unwrap();
    assert_eq!((pair.client.usage().entries, pair.agent.usage().entries), (4, 4));

    pair.close("s");
    assert_eq!([pair.client.usage(), pair.agent.usage()], [Default::default(); 2]);
}

#[test]
fn nothing_huge_is_kept_beyond_its_message() {
    let (mut pair, huge) = (Pair::capable(), "/".repeat(4097));
    let roomy = NewSessionRequest::new(AbsolutePath::new(huge.repeat(16)).unwrap());
    forbids(&mut pair.client, &mut pair.agent, &roomy, Rule::Shape, -32602);
    let load: LoadSessionRequest = attach(&huge);
    forbids(&mut pair.client, &mut pair.agent, &load, Rule::Shape, -32602);
    forbids(&mut pair.agent, &mut pair.client, &visit(&huge), Rule::Shape, -32602);

    let (call, _reply) = pair.start_opening();
    pair.client.hear(response(call, json!({ "sessionId": huge })));
    assert_eq!(pair.client.result(call).unwrap_err().rule(), Some(Rule::Shape));
    let (call, _reply) = pair.start_terminal();
    pair.agent.hear(response(call, json!({ "terminalId": huge })));
    assert_eq!(pair.agent.result(call).unwrap_err().rule(), Some(Rule::Shape));
    assert_eq!((pair.client.usage().entries, pair.agent.usage().entries), (1, 1));
}
