//! What released peers are known to do, against the letter of the protocol.

use acp_sansio::v1::SetModelRequest;

use crate::pair::*;

#[test]
fn session_active_an_unannounced_subagent_is_heard_and_reported_once() {
    let mut pair = Pair::capable();
    for text in ["a", "b", "c"] {
        pair.client.hear(update("child", chunk(text)));
    }
    pair.client.tolerates(Rule::SessionUnannounced);
    assert_matches!(
        &pair.client.events()[..],
        [Event::Notification(_), Event::Notification(_), Event::Notification(_)]
    );

    pair.client.hear(request(1, &CreateTerminalRequest::new("child", "ls")));
    pair.client.tolerates(Rule::SessionUnannounced);
    let reply = token!(pair.client, AgentRequest::CreateTerminal);
    pair.client.respond(reply, &CreateTerminalResponse::new("t")).unwrap();
    pair.client.hear(request(2, &ReleaseTerminalRequest::new("child", "t")));
    pair.client.tolerates(Rule::SessionUnannounced);
    token!(pair.client, AgentRequest::ReleaseTerminal);
    assert_eq!(pair.client.usage().entries, 1);
}

#[test]
fn cancel_permissions_covers_an_unannounced_subagent_of_the_only_turn() {
    let mut pair = Pair::plain();
    let _turn = pair.start_turn();
    pair.client.hear(request("ask", &permission("child")));
    pair.client.tolerates(Rule::SessionUnannounced);
    let dialog = token!(pair.client, AgentRequest::RequestPermission);
    pair.client.cancel(&"s".into()).unwrap();
    assert!(dialog.is_cancelled());
    pair.client.hear(request("crossing", &permission("another")));
    let said = pair.client.said();
    assert_eq!(
        [&said[1]["result"], &said[2]["result"]],
        [&json!(RequestPermissionResponse::cancelled()); 2]
    );
}

#[test]
fn an_unannounced_subagents_question_lasts_while_any_turn_may_be_its_own() {
    let mut pair = Pair::capable();
    pair.open(NewSessionResponse::new("t"));
    for session in ["s", "t"] {
        pair.client.request(&prompt(session)).unwrap();
    }
    pair.client.hear(request("ask", &permission("child")));
    pair.client.tolerates(Rule::SessionUnannounced);
    let dialog = token!(pair.client, AgentRequest::RequestPermission);
    pair.client.cancel(&"s".into()).unwrap();
    assert!(!dialog.is_cancelled());
    pair.client.request(&CloseSessionRequest::new("t")).unwrap();
    assert!(dialog.is_cancelled());
}

#[test]
fn an_adopted_session_goes_with_its_last_failure_unless_it_was_loaded_meanwhile() {
    let mut agent = Pair::configured(Config::default().adopt_sessions(true)).agent;
    let unknown = || RpcError::new(ErrorCode::RESOURCE_NOT_FOUND, "no");
    for message in [
        request(1, &prompt("x")),
        request(2, &prompt("x")),
        notification(&CancelNotification::new("x")),
    ] {
        agent.hear(message);
    }
    while let Some(event) = agent.poll_event() {
        if let Event::Request(ClientRequest::Prompt(_, turn)) = event {
            agent.reject(turn, unknown()).unwrap();
        }
    }
    assert!(!agent.is_active(&"x".into()));

    agent.hear(request(3, &SetSessionModeRequest::new("x", "m")));
    agent.hear(request(4, &attach::<LoadSessionRequest>("x")));
    let (mode, load) =
        (token!(agent, ClientRequest::SetSessionMode), token!(agent, ClientRequest::LoadSession));
    agent.respond(load, &LoadSessionResponse::new()).unwrap();
    agent.reject(mode, unknown()).unwrap();
    assert_eq!(agent.roots(&"x".into()).len(), 1);
}

#[test]
fn init_early_notifications_are_delivered_and_requests_are_not() {
    let mut client = End::<ClientRole>::new(Config::default());
    client.hear(raw_notification("_starting", json!({})));
    client.tolerates(Rule::InitEarly);
    assert_matches!(client.event(), Event::Notification(AgentNotification::Raw(_)));
    client.hear(request(1, &permission("s")));
    client.turns_down(Rule::InitFirst);
}

#[test]
fn session_unknown_is_adopted_on_request_and_kept_only_if_that_succeeds() {
    let mut agent = Pair::configured(Config::default().adopt_sessions(true)).agent;
    for (session, is_stored) in [("stored", true), ("made up", false)] {
        agent.hear(request(1, &prompt(session)));
        let turn = token!(agent, ClientRequest::Prompt);
        agent.update(&session.into(), &typed(chunk("on it"))).unwrap();
        match is_stored {
            true => agent.respond(turn, &StopReason::EndTurn.into()).unwrap(),
            false => {
                agent.reject(turn, RpcError::new(ErrorCode::RESOURCE_NOT_FOUND, "no")).unwrap()
            }
        }
        assert_eq!(agent.is_active(&session.into()), is_stored);
    }
    assert_eq!(agent.usage().entries, 2);
}

#[test]
fn adopting_sessions_stays_within_the_limit() {
    let config = Config::default().adopt_sessions(true).limits(limits(|it| it.sessions = 1));
    let mut agent = Pair::configured(config).agent;
    agent.hear(request(1, &prompt("t")));
    assert_matches!(agent.event(), Event::Diagnostic(Diagnostic::Limit(Limit::Sessions)));
    assert_eq!(agent.errors(), json!([[1, -32603]]));
}

#[test]
fn a_load_that_is_answered_with_null_keeps_the_modes() {
    let mut pair = Pair::capable();
    let modes =
        json!({ "currentModeId": "ask", "availableModes": [{ "id": "ask", "name": "Ask" }] });
    pair.open(typed(json!({ "sessionId": "t", "modes": modes })));
    let load = pair.client.request(&attach::<LoadSessionRequest>("t")).unwrap();
    pair.client.hear(response(load, Value::Null));
    pair.client.result(load).unwrap();
    pair.client.request(&SetSessionModeRequest::new("t", "ask")).unwrap();
    pair.client.is_quiet();
}

#[test]
fn a_mode_is_read_under_either_key() {
    let read = |keys| {
        typed::<SessionUpdate>(merged(keys, json!({ "sessionUpdate": "current_mode_update" })))
    };
    let expected = SessionUpdate::from(CurrentModeUpdate::new("code"));
    assert_eq!(read(json!({ "modeId": "code" })), expected);
    assert_matches!(read(json!({ "currentModeId": "code", "modeId": "ask" })),
        SessionUpdate::CurrentModeUpdate(it) if it.current_mode_id == "code");
}

#[test]
fn the_old_list_of_models_is_read_and_one_is_set() {
    let mut pair = Pair::plain();
    let call = pair.client.request(&new_session()).unwrap();
    let listed = json!([{ "modelId": "pro", "name": "Pro" }, 7, { "modelId": "flash" }]);
    let models = json!({ "currentModelId": "pro", "availableModels": listed });
    pair.client.hear(response(call, json!({ "sessionId": "t", "models": models })));
    let models = pair.client.result(call).unwrap().models().unwrap();
    let ids: Vec<_> = models.available_models.iter().map(|it| &*it.model_id).collect();
    assert_eq!((ids, models.current_model_id.as_deref()), (vec!["pro", "flash"], Some("pro")));

    let call = pair.client.request(&SetModelRequest::new("t", "flash")).unwrap();
    let expected = raw_request(
        wire_id(call),
        "session/set_model",
        json!({ "sessionId": "t", "modelId": "flash" }),
    );
    assert_eq!(pair.client.said().pop(), Some(expected));
}

#[test]
fn cancel_keep_reading_ends_when_the_client_gives_up() {
    let mut pair = Pair::plain();
    let (turn, _stuck) = pair.start_turn();
    pair.client.give_up(&"s".into()).unwrap();
    assert_eq!(pair.client.result(turn).unwrap().stop_reason, StopReason::Cancelled);
    assert_eq!(pair.client.roots(&"s".into()), [AbsolutePath::new("/work").unwrap()]);

    let next = pair.client.request(&prompt("s")).unwrap();
    assert_eq!(outline(&pair.client.said()), ["session/cancel", "session/prompt"]);
    pair.client.hear(response(turn, json!({ "stopReason": "refusal" })));
    assert_matches!(pair.client.event(), Event::Diagnostic(Diagnostic::StrayResponse { .. }));
    assert!(pair.client.is_busy(&"s".into()));

    // The cancel was for the first turn alone.
    pair.client.hear(request("ask", &permission("s")));
    token!(pair.client, AgentRequest::RequestPermission);
    pair.client.hear(response(next, json!({ "stopReason": "end_turn" })));
    assert_eq!(pair.client.result(next).unwrap().stop_reason, StopReason::EndTurn);
}

#[test]
fn what_an_unannounced_session_holds_goes_with_the_last_active_one() {
    let mut pair = Pair::capable();
    pair.client.hear(request(1, &CreateTerminalRequest::new("child", "ls")));
    pair.client.tolerates(Rule::SessionUnannounced);
    let reply = token!(pair.client, AgentRequest::CreateTerminal);
    pair.client.respond(reply, &CreateTerminalResponse::new("t")).unwrap();
    pair.client.said();
    assert_eq!(pair.client.usage().entries, 2);
    pair.close("s");
    assert_eq!(pair.client.usage().entries, 0);
}
