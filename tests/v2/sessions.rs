//! Making, resuming and closing sessions, and what they are set up with.

use crate::pair::*;

fn start_resume(pair: &mut Pair, session: &str, replay: bool) -> Reply<ResumeSessionResponse> {
    pair.client.request(&resume(session, replay)).unwrap();
    pair.settle();
    token!(pair.agent, ClientRequest::ResumeSession)
}

fn new_session(more: Value) -> NewSessionRequest {
    typed(crate::ends::merged(json!({ "cwd": "/work" }), more))
}

#[test]
fn v2_new_early_updates_are_delivered_after_the_response_and_keep_their_state() {
    let mut pair = Pair::new();
    let call = pair.client.request(&new_session(json!({}))).unwrap();
    pair.client.hear(update("n", state("running")));
    pair.client.hear(response(call, json!({ "sessionId": "n" })));
    assert_matches!(&pair.client.events()[..], [Event::Response(..), Event::Notification(_)]);
    assert!(pair.client.is_busy(&"n".into()));
}

#[test]
fn v2_new_not_idle_state_follows_the_response() {
    let mut pair = Pair::new();
    pair.client.request(&new_session(json!({}))).unwrap();
    pair.settle();
    let reply = token!(pair.agent, ClientRequest::NewSession);
    pair.agent.update(&"n".into(), &typed(state("running"))).unwrap();
    pair.agent.respond(reply, &NewSessionResponse::new("n")).unwrap();
    assert_eq!(pair.settle(), ["result", "running"]);
}

#[test]
fn v2_resume_sequence_is_replay_marker_state_response() {
    let mut pair = Pair::new();
    let reply = start_resume(&mut pair, "old", true);
    pair.agent.update(&"old".into(), &typed(echo("m"))).unwrap();
    pair.agent.respond(reply, &ResumeSessionResponse::new()).unwrap();
    assert_eq!(pair.settle(), ["user_message", "replay_complete", "idle", "result"]);

    let reply = start_resume(&mut pair, "other", false);
    pair.agent.update(&"other".into(), &typed(state("unknown"))).unwrap();
    pair.agent.respond(reply, &ResumeSessionResponse::new()).unwrap();
    assert_eq!(pair.settle(), ["unknown", "result"]);
    pair.agent.is_quiet();
    assert!(!pair.client.events().iter().any(|event| matches!(event, Event::Diagnostic(_))));
}

#[test]
fn v2_resume_sequence_that_lacks_a_step_is_reported() {
    for steps in
        [vec![state("idle")], vec![state("idle"), json!({ "sessionUpdate": "replay_complete" })]]
    {
        let mut pair = Pair::new();
        let call = pair.client.request(&resume("s", true)).unwrap();
        pair.hears(steps);
        pair.client.events();
        pair.client.hear(response(call, json!({})));
        pair.client.tolerates(Rule::ResumeSequence);
        pair.client.result(call).unwrap();
    }
}

#[test]
fn v2_resume_marker_comes_once_and_only_for_a_replay_that_succeeds() {
    let (mut pair, marker) = (Pair::new(), SessionUpdate::from(ReplayComplete::new()));
    let reply = start_resume(&mut pair, "s", true);
    pair.agent.update(&s(), &marker).unwrap();
    pair.agent.refuses(Rule::ResumeMarker, |it| it.update(&s(), &marker));
    pair.agent.respond(reply, &ResumeSessionResponse::new()).unwrap();
    assert_eq!(pair.settle(), ["replay_complete", "idle", "result"]);

    drop(start_resume(&mut pair, "s", true));
    assert_eq!(pair.settle(), ["-32603"]);
    pair.agent.refuses(Rule::ResumeMarker, |it| it.update(&s(), &marker));
}

#[test]
fn v2_resume_marker_precedes_live_updates_however_the_resume_ends() {
    for succeeds in [true, false] {
        let mut pair = Pair::new();
        let (call, turn) = pair.mid_turn();
        let reply = start_resume(&mut pair, "s", true);
        pair.agent.update_live(&s(), &SessionUpdate::agent_message("a", "live")).unwrap();
        pair.agent.respond(turn, &StopReason::EndTurn.into()).unwrap();
        pair.agent.update(&s(), &typed(echo("m"))).unwrap();
        let expected: &[&str] = if succeeds {
            pair.agent.respond(reply, &ResumeSessionResponse::new()).unwrap();
            &[
                "user_message",
                "replay_complete",
                "running",
                "result",
                "agent_message_chunk",
                "idle end_turn",
            ]
        } else {
            drop(reply);
            &["user_message", "-32603", "agent_message_chunk", "idle end_turn"]
        };
        assert_eq!(pair.settle(), expected);
        assert!(pair.ended(call).unwrap().is_ok());
    }
}

#[test]
fn v2_resume_cursor_of_an_unknown_kind_is_invalid_params() {
    let Pair { client, agent } = &mut Pair::new();
    let from = |kind| json!({ "sessionId": "s", "cwd": "/work", "replayFrom": { "type": kind } });
    forbids(
        client,
        agent,
        &typed::<ResumeSessionRequest>(from("middle")),
        Rule::ResumeCursor,
        -32602,
    );
    agent.hear(raw_request(1, "session/resume", from("_mine")));
    assert_eq!(agent.errors(), json!([[1, -32602]]));
}

fn close(pair: &mut Pair) -> Vec<String> {
    pair.client.request(&CloseSessionRequest::new("s")).unwrap();
    let mut wire = pair.settle();
    for event in pair.agent.events() {
        if let Event::Request(ClientRequest::CloseSession(_, reply)) = event {
            pair.agent.respond(reply, &CloseSessionResponse::new()).unwrap();
        }
    }
    wire.extend(pair.settle());
    wire
}

#[test]
fn v2_close_sequence_ends_all_work_before_the_response() {
    let mut pair = Pair::new();
    let (call, _turn) = pair.mid_turn();
    pair.prompt();
    pair.agent.request_in_background(&permission()).unwrap();
    pair.settle();
    let _dialog = pair.client.events();
    let wire = close(&mut pair);
    assert_eq!(wire[wire.len() - 2..], ["idle cancelled", "result"]);
    assert!(wire.contains(&"-32800".into()), "{wire:?}");
    assert_eq!(pair.ended(call).unwrap().unwrap().stop_reason, StopReason::Cancelled);
    assert_eq!((pair.agent.usage(), pair.client.usage()), Default::default());

    let mut pair = Pair::new();
    pair.update(state("running"));
    assert_eq!(close(&mut pair), ["session/close", "idle cancelled", "result"]);
    assert_eq!(close(&mut Pair::new()), ["session/close", "result"]);
}

#[test]
fn a_close_without_an_idle_state_ends_the_wait_all_the_same() {
    let mut pair = Pair::new();
    let (call, _turn) = pair.mid_turn();
    let close = pair.client.request(&CloseSessionRequest::new("s")).unwrap();
    pair.client.hear(response(close, json!({})));
    assert_eq!(pair.ended(call).unwrap().unwrap().stop_reason, StopReason::Cancelled);
}

#[test]
fn v2_close_silence_follows_the_response() {
    let mut pair = Pair::new();
    let (_, turn) = pair.mid_turn();
    close(&mut pair);
    pair.agent.refuses(Rule::SessionUnannounced, |it| it.update(&s(), &typed(state("running"))));
    pair.agent.refuses(Rule::SessionUnannounced, |it| it.request(&permission()));
    pair.agent.refuses(Rule::SessionUnknown, |it| it.start_work(&s()));
    drop(turn);
    assert!(pair.settle().is_empty());
}

#[test]
fn v2_mcp_valid_servers_have_distinct_names_and_absolute_commands() {
    let Pair { client, agent } = &mut Pair::new();
    let server = |command| json!({ "type": "stdio", "name": "a", "command": command });
    for servers in [json!([server("node")]), json!([server("/bin/a"), server("/bin/b")])] {
        forbids(
            client,
            agent,
            &new_session(json!({ "mcpServers": servers })),
            Rule::McpValid,
            -32602,
        );
    }
    let http =
        json!({ "mcpServers": [{ "type": "http", "name": "a", "url": "https://example.com" }] });
    only_takes(client, agent, &new_session(http), Rule::GateValue);
    client.request(&new_session(json!({ "mcpServers": [server("C:\\bin\\a.exe")] }))).unwrap();
}

#[test]
fn v2_config_reject_reports_bad_options() {
    let mut pair = Pair::new();
    let options = |current| {
        let option = json!({ "configId": "c", "name": "C", "type": "select", "currentValue": current, "options": [{ "value": "a", "name": "A" }] });
        json!({ "sessionUpdate": "config_option_update", "configOptions": [option] })
    };
    pair.update(options("a"));
    pair.reports(options("b"), Rule::ConfigOptions);
}

#[test]
fn v2_config_type_has_to_be_a_known_one() {
    let mut pair = Pair::new();
    pair.update(json!({ "sessionUpdate": "config_option_update", "configOptions": [] }));
    let set: SetSessionConfigOptionRequest =
        typed(json!({ "sessionId": "s", "configId": "c", "type": "colour", "value": 1 }));
    forbids(&mut pair.client, &mut pair.agent, &set, Rule::ConfigValueType, -32602);
}

#[test]
fn v2_path_that_is_relative_is_reported() {
    let mut pair = Pair::new();
    pair.agent.hear(raw_request(1, "session/new", json!({ "cwd": "file:///work" })));
    pair.agent.tolerates(Rule::PathAbsolute);
}

#[test]
fn v2_commands_have_distinct_names_without_whitespace() {
    for names in [["a", "a"], ["a", "b c"]] {
        let commands =
            names.map(|name| json!({ "type": "command", "name": name, "description": "" }));
        let update =
            json!({ "sessionUpdate": "available_commands_update", "availableCommands": commands });
        Pair::new().reports(update, Rule::Commands);
    }
}

#[test]
fn v2_perm_request_has_distinct_options_and_its_subject_is_an_update() {
    let mut pair = Pair::new();
    let mut twice = permission();
    twice.options.push(twice.options[0].clone());
    forbids(&mut pair.agent, &mut pair.client, &twice, Rule::PermissionOptions, -32602);

    let call: ToolCallUpdate =
        typed(json!({ "toolCallId": "t", "capabilities": { "cancel": {} } }));
    pair.agent.request(&permission().subject(ToolCallPermissionSubject::new(call))).unwrap();
    pair.settle();
    pair.client.request(&CancelToolCallRequest::new("s", "t")).unwrap();
}

#[test]
fn v2_elicit_needs_its_capability() {
    let Pair { client, agent } = &mut Pair::new();
    let form = ElicitationFormMode::new(
        typed::<ElicitationSchema>(json!({ "type": "object", "properties": {} })),
        ElicitationSessionScope::new("s"),
    );
    forbids(agent, client, &CreateElicitationRequest::new("?", form), Rule::GateMethod, -32601);
}

#[test]
fn a_held_prompt_waits_for_the_idle_state_that_a_replay_holds_back() {
    let mut pair = Pair::new();
    let (_, turn) = pair.mid_turn();
    let next = pair.prompt();
    let reply = start_resume(&mut pair, "s", true);
    pair.agent.respond(turn, &StopReason::EndTurn.into()).unwrap();
    pair.agent.is_quiet();
    pair.agent.respond(reply, &ResumeSessionResponse::new()).unwrap();
    let _turn = pair.insert("next");
    assert_eq!(pair.settle()[3..], ["idle end_turn", "user_message", "running", "result"]);
    assert!(pair.ended(next).is_none());
}

#[test]
fn a_prompt_whose_start_cannot_be_reported_is_still_answered() {
    let mut limits = acp_sansio::Limits::default();
    limits.held_updates = 1;
    let mut pair = Pair::configured(Config::default().limits(limits));
    // The resume fails, so the echo is held for the session being made, and the state cannot be.
    pair.agent.forget(&s());
    pair.client.request(&resume("s", false)).unwrap();
    let call = pair.prompt();
    pair.client.request(&NewSessionRequest::new(AbsolutePath::new("/w").unwrap())).unwrap();
    pair.settle();
    drop(pair.agent.event());
    pair.settle();
    let Event::Request(ClientRequest::Prompt(request, reply)) = pair.agent.event() else {
        panic!()
    };
    let started = pair.agent.start_turn(reply, &request, "m");
    assert!(matches!(started, Err(Error::Limit(acp_sansio::Limit::HeldUpdates))));
    pair.settle();
    assert!(matches!(pair.ended(call), Some(Err(Error::Peer(_)))));
}
