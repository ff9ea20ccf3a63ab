//! Prompts, and the states that report their work.

use crate::pair::*;

fn ack(call: impl Into<acp_sansio::rpc::CallId>, id: &str) -> Value {
    response(call, json!({ "messageId": id }))
}

#[test]
fn v2_prompt_ack_comes_at_the_start_of_a_turn_and_idle_at_its_end() {
    let mut pair = Pair::new();
    let call = pair.prompt();
    pair.settle();
    let turn = pair.insert("m").unwrap();
    assert_eq!(pair.settle(), ["user_message", "running", "result"]);
    assert!(pair.ended(call).is_none() && pair.client.is_busy(&s()));

    pair.agent.respond(turn, &StopReason::MaxTokens.into()).unwrap();
    assert_eq!(pair.settle(), ["idle max_tokens"]);
    let end = pair.ended(call).unwrap().unwrap();
    assert_eq!((end.message_id, end.stop_reason), (Some("m".into()), StopReason::MaxTokens));
    assert!(!pair.client.is_busy(&s()) && !pair.agent.is_busy(&s()));
    assert_eq!(
        (pair.client.usage().calls, pair.client.usage().entries, pair.agent.usage().requests),
        (0, 1, 0)
    );
}

#[test]
fn v2_prompt_echo_repeats_an_inserted_prompt_and_no_rejected_one() {
    let mut pair = Pair::new();
    let call = pair.prompt();
    pair.settle();
    let reply = token!(pair.agent, ClientRequest::Prompt);
    pair.agent.reject(reply, RpcError::auth_required()).unwrap();
    assert_eq!(pair.settle(), ["-32000"]);
    assert!(pair.ended(call).unwrap().unwrap_err().is_auth_required());

    pair.prompt();
    pair.settle();
    let _turn = pair.insert("m");
    assert_eq!(pair.agent.said()[0], update("s", echo("m")));
}

#[test]
fn v2_prompt_any_order_of_the_response_among_the_updates() {
    for place in 0..=3 {
        let mut pair = Pair::new();
        let call = pair.prompt();
        let mut messages =
            [echo("m"), state("running"), idle("refusal")].map(|it| update("s", it)).to_vec();
        messages.insert(place, ack(call, "m"));
        for message in messages {
            assert!(pair.ended(call).is_none(), "{place}");
            pair.client.hear(message);
        }
        assert_eq!(pair.ended(call).unwrap().unwrap().stop_reason, StopReason::Refusal);
    }
}

#[test]
fn the_end_of_work_that_came_before_the_message_is_not_its_end() {
    let mut pair = Pair::new();
    let call = pair.prompt();
    pair.hears([echo("another"), state("running"), idle("end_turn"), echo("m")]);
    pair.client.hear(ack(call, "m"));
    assert!(pair.ended(call).is_none());
    pair.hears([state("running"), idle("refusal")]);
    assert_eq!(pair.ended(call).unwrap().unwrap().stop_reason, StopReason::Refusal);
}

#[test]
fn v2_prompt_overlap_holds_prompts_in_order_of_arrival() {
    let mut pair = Pair::new();
    let (first, turn) = pair.mid_turn();
    let (second, third) = (pair.prompt(), pair.prompt());
    assert_eq!(pair.settle(), ["session/prompt", "session/prompt"]);
    pair.agent.is_quiet();

    pair.agent.respond(turn, &StopReason::EndTurn.into()).unwrap();
    pair.settle();
    assert!(pair.ended(first).is_some());
    for (call, id) in [(second, "2"), (third, "3")] {
        let turn = pair.insert(id).unwrap();
        pair.agent.is_quiet();
        pair.agent.respond(turn, &StopReason::EndTurn.into()).unwrap();
        pair.settle();
        assert_eq!(pair.ended(call).unwrap().unwrap().message_id, Some(id.into()));
    }
}

#[test]
fn turns_that_run_at_once_end_at_one_idle_state() {
    let mut pair = Pair::configured(Config::default().overlapping_prompts(true));
    let (_, first) = pair.mid_turn();
    pair.prompt();
    pair.settle();
    let second = pair.insert("2").unwrap();
    pair.settle();
    pair.agent.respond(first, &StopReason::EndTurn.into()).unwrap();
    assert!(pair.settle().is_empty());
    pair.agent.respond(second, &StopReason::EndTurn.into()).unwrap();
    assert_eq!(pair.settle(), ["idle end_turn"]);
    assert_eq!(
        pair.client.events().iter().filter(|it| matches!(it, Event::Response(_, Ok(_)))).count(),
        2
    );
}

#[test]
fn v2_prompt_content_is_not_empty_and_was_advertised() {
    let Pair { client, agent } = &mut Pair::new();
    let image = PromptRequest::new("s", [ImageContent::new("", "image/png")]);
    forbids(client, agent, &image, Rule::PromptContent, -32602);
    client.refuses(Rule::Shape, |it| {
        it.request(&PromptRequest::new("s", Vec::<ContentBlock>::new()))
    });
    agent.hear(raw_request(1, "session/prompt", json!({ "sessionId": "s", "prompt": [] })));
    assert_eq!(agent.errors(), json!([[1, -32602]]));
    agent.turns_down(Rule::Shape);
    let smell = typed(json!({ "sessionId": "s", "prompt": [{ "type": "smell" }] }));
    forbids::<PromptRequest>(client, agent, &smell, Rule::PromptContent, -32602);
}

#[test]
fn v2_prompt_key_a_retry_gets_the_first_id_at_once_and_inserts_nothing() {
    let (mut pair, keyed) = (Pair::new(), prompt().idempotency_key("k"));
    pair.client.refuses(Rule::PromptKey, |it| it.request(&PromptAndWait(keyed.clone())));
    pair.client.request(&keyed).unwrap();
    pair.settle();
    let _turn = pair.insert("first").unwrap();
    pair.settle();
    pair.client.events();

    let retry = pair.client.request(&keyed).unwrap();
    pair.settle();
    assert!(pair.insert("second").is_none());
    assert_eq!(pair.settle(), ["result"]);
    assert_eq!(pair.client.result(retry).unwrap().message_id.as_str(), "first");

    pair.agent.hear(raw_request(
        9,
        "session/prompt",
        crate::ends::merged(prompt(), json!({ "idempotencyKey": "" })),
    ));
    assert_eq!(pair.agent.errors(), json!([[9, -32602]]));
}

#[test]
fn keys_take_bounded_room_and_go_with_their_session() {
    let mut pair = Pair::configured(Config::default().limits(limits(|it| it.ids = 3)));
    for key in 0..20 {
        pair.client.request(&prompt().idempotency_key(key.to_string())).unwrap();
        pair.settle();
        drop(pair.insert(&key.to_string()));
    }
    pair.settle();
    assert_eq!(pair.agent.usage().entries, 2 + 3);
    pair.agent.forget(&s());
    assert_eq!(pair.agent.usage().entries, 0);
}

#[test]
fn v2_state_report_covers_work_that_no_prompt_started() {
    let mut pair = Pair::new();
    let work = pair.agent.start_work(&s()).unwrap();
    pair.prompt();
    assert_eq!(pair.settle(), ["session/prompt", "running"]);
    pair.agent.is_quiet();
    pair.client.cancel(&s()).unwrap();
    assert_eq!(pair.settle(), ["session/cancel", "-32800"]);
    assert!(work.is_cancelled());
    drop(work);
    assert_eq!(pair.settle(), ["idle cancelled"]);
}

#[test]
fn work_that_no_prompt_started_counts_against_what_may_be_retained() {
    let mut limits = acp_sansio::Limits::default();
    limits.retained = 600;
    let mut pair = Pair::configured(Config::default().limits(limits));
    // Each counts 256 bytes, and open requests may take four times the limit.
    let _work = [(); 10].map(|()| pair.agent.start_work(&s()).unwrap());
    assert!(matches!(pair.agent.start_work(&s()), Err(Error::Limit(acp_sansio::Limit::Retained))));
}

#[test]
fn v2_state_stop_reason_is_error_for_a_turn_that_fails_or_is_dropped() {
    let mut pair = Pair::new();
    let (call, turn) = pair.mid_turn();
    pair.agent.reject(turn, RpcError::new(ErrorCode::OVERLOADED, "busy")).unwrap();
    assert_eq!(pair.settle(), ["idle error"]);
    assert_eq!(pair.ended(call).unwrap().unwrap_err().code(), Some(ErrorCode::OVERLOADED));
    drop(pair.mid_turn());
    assert_eq!(pair.settle(), ["idle error"]);
}

#[test]
fn v2_state_snapshot_a_repeated_idle_ends_nothing() {
    let mut pair = Pair::new();
    let call = pair.prompt();
    pair.client.hear(ack(call, "m"));
    pair.hears([echo("m"), idle("end_turn")]);
    assert!(pair.ended(call).is_none());
}

#[test]
fn v2_state_unknown_is_never_taken_for_idle() {
    let mut pair = Pair::new();
    let (call, _turn) = pair.mid_turn();
    pair.hears([state("unknown"), state("_napping")]);
    assert!(pair.ended(call).is_none() && pair.client.is_busy(&s()));
}

#[test]
fn v2_bg_list_is_repeated_in_a_turns_states_and_missed_in_the_applications() {
    let mut pair = Pair::new();
    let list = json!([{ "type": "terminal", "terminalId": "t" }]);
    pair.update(json!({ "sessionUpdate": "state_update", "state": "idle", "background": list }));
    drop(pair.agent.start_work(&s()).unwrap());
    let states = pair.agent.said();
    assert_eq!(
        states.iter().map(|it| &it["params"]["update"]["background"]).collect::<Vec<_>>(),
        [&list, &list]
    );
    pair.reports(state("running"), Rule::BackgroundList);
}

#[test]
fn a_second_response_is_stray_and_the_end_of_input_fails_the_wait() {
    let mut pair = Pair::new();
    let (call, _turn) = pair.mid_turn();
    for again in [ack(call, "other"), failure(call, -32603)] {
        pair.client.hear(again);
        assert_matches!(
            &pair.client.events()[..],
            [Event::Diagnostic(Diagnostic::StrayResponse { .. })]
        );
    }
    pair.client.receive_end();
    assert_matches!(pair.ended(call), Some(Err(Error::Closed(_))));
}

#[test]
fn giving_up_on_the_wait_cancels_nothing_and_leaves_nothing() {
    let mut pair = Pair::new();
    let (call, turn) = pair.mid_turn();
    pair.client.abandon(call);
    assert!(pair.settle().is_empty());
    drop(turn);
    pair.settle();
    assert!(pair.ended(call).is_none());
    assert_eq!(pair.client.usage().calls, 0);
}

#[test]
fn an_end_that_nobody_could_read_fails_and_the_turn_still_ends() {
    let mut pair = Pair::new();
    pair.prompt();
    pair.settle();
    let turn = pair.insert("m").unwrap();
    pair.settle();
    let mut idle = IdleStateUpdate::from(StopReason::EndTurn);
    let deep = (0..200).fold(json!(0), |inner, _| json!([inner]));
    idle.meta = Some([("deep".to_owned(), deep)].into_iter().collect());
    assert_matches!(pair.agent.respond(turn, &idle), Err(Error::Limit(acp_sansio::Limit::Nesting)));
    assert_eq!(pair.settle(), ["idle error"]);
}

#[test]
fn giving_up_ends_a_turn_that_the_agent_never_reports_on() {
    for is_inserted in [false, true] {
        let mut pair = Pair::new();
        let call = pair.prompt();
        pair.settle();
        let _turn = is_inserted.then(|| pair.insert("m"));
        pair.settle();
        pair.client.give_up(&s()).unwrap();
        assert_eq!(pair.ended(call).unwrap().unwrap().stop_reason, StopReason::Cancelled);
        assert_eq!(pair.client.usage().calls, 0);
    }
}
