//! Prompts, permission requests and cancellation.

use crate::pair::*;

fn cancelled_turn() -> Value {
    json!({ "stopReason": "cancelled" })
}

fn cancelled_question() -> Value {
    json!({ "outcome": { "outcome": "cancelled" } })
}

fn cancel() -> Value {
    notification(&CancelNotification::new("s"))
}

#[test]
fn rpc_order_a_turns_updates_come_before_its_end() {
    let mut pair = Pair::plain();
    let (call, reply) = pair.start_turn();
    pair.agent.update(&"s".into(), &SessionUpdate::agent_message("a\nb")).unwrap();
    pair.agent.respond(reply, &StopReason::EndTurn.into()).unwrap();
    let wire = concat!(
        r#"{"jsonrpc":"2.0","method":"session/update","params":{"sessionId":"s","update":"#,
        r#"{"sessionUpdate":"agent_message_chunk","content":{"type":"text","text":"a\nb"}}}}"#,
        "\n",
        r#"{"jsonrpc":"2.0","id":2,"result":{"stopReason":"end_turn"}}"#,
        "\n",
    );
    assert_eq!(str::from_utf8(pair.agent.outbound()).unwrap(), wire);
    pair.settle();
    assert_matches!(pair.client.event(), Event::Notification(_));
    assert_eq!(pair.client.result(call).unwrap().stop_reason, StopReason::EndTurn);
}

#[test]
fn turn_span_an_unknown_stop_reason_is_reported_by_both_and_ends_the_turn() {
    let mut pair = Pair::plain();
    let (call, reply) = pair.start_turn();
    pair.agent.respond(reply, &typed(json!({ "stopReason": "bored" }))).unwrap();
    pair.settle();
    pair.agent.admits(Rule::StopReason);
    pair.client.tolerates(Rule::StopReason);
    pair.client.result(call).unwrap();
    assert!(!pair.client.is_busy(&"s".into()));
}

#[test]
fn turn_one_at_a_time_the_client_refuses_and_the_agent_queues() {
    let mut pair = Pair::plain();
    let (_, first) = pair.start_turn();
    pair.client.refuses(Rule::PromptInProgress, |client| client.request(&prompt("s")));
    pair.agent.hear(request("second", &prompt("s")));
    pair.agent.is_quiet();
    drop(first);
    let second = token!(pair.agent, ClientRequest::Prompt);
    assert_eq!(json!(second.request_id()), "second");
}

#[test]
fn overlapping_prompts_run_together_when_both_opt_in() {
    let mut pair = Pair::configured(Config::default().overlapping_prompts(true));
    let turns = [pair.start_turn(), pair.start_turn()];
    pair.client.cancel(&"s".into()).unwrap();
    pair.settle();
    assert!(turns.iter().all(|(_, reply)| reply.is_cancelled()));
}

#[test]
fn a_cancelled_turns_late_question_is_cancelled_though_a_later_turn_ended_first() {
    let mut pair = Pair::configured(Config::default().overlapping_prompts(true));
    let (first, first_work) = pair.start_turn();
    pair.client.cancel(&"s".into()).unwrap();
    pair.settle();
    pair.agent.events();
    let (second, second_work) = pair.start_turn();
    pair.agent.respond(second_work, &StopReason::EndTurn.into()).unwrap();
    pair.settle();
    assert_eq!(pair.client.result(second).unwrap().stop_reason, StopReason::EndTurn);

    pair.client.hear(request("late", &permission("s")));
    assert_eq!(pair.client.said()[0]["result"], cancelled_question());
    pair.client.is_quiet();

    pair.agent.respond(first_work, &StopReason::Cancelled.into()).unwrap();
    pair.settle();
    pair.client.result(first).unwrap();
    assert!(!pair.ask("s").1.is_cancelled());
}

#[test]
fn a_cancel_covers_the_queued_turns_before_it_and_none_after() {
    let mut agent = Pair::plain().agent;
    let ask = |id| request(id, &prompt("s"));
    for message in [ask(0), cancel(), ask(1), ask(2), cancel(), cancel(), ask(3)] {
        agent.hear(message);
    }
    let mut marked = Vec::new();
    while let Some(event) = agent.poll_event() {
        if let Event::Request(ClientRequest::Prompt(_, reply)) = event {
            marked.push(reply.is_cancelled());
            agent.respond(reply, &StopReason::EndTurn.into()).unwrap();
        }
    }
    assert_eq!(marked, [true, true, true, false]);
    let reasons: Vec<_> =
        agent.said().iter().map(|it| it["result"]["stopReason"].clone()).collect();
    assert_eq!(reasons, ["cancelled", "cancelled", "cancelled", "end_turn"]);
}

#[test]
fn cancel_any_time_does_nothing_to_a_later_turn() {
    let mut pair = Pair::plain();
    for session in ["s", "unknown"] {
        pair.client.cancel(&session.into()).unwrap();
    }
    assert_eq!(outline(&pair.settle()), ["session/cancel"; 2]);
    assert_eq!(pair.agent.events().len(), 2);
    assert!(!pair.start_turn().1.is_cancelled());
    assert!(!pair.ask("s").1.is_cancelled());
}

#[test]
fn cancel_stop_reason_holds_whatever_the_handler_does() {
    for ending in 0..3 {
        let mut pair = Pair::plain();
        let (call, reply) = pair.start_turn();
        pair.agent.hear(cancel());
        match ending {
            0 => pair.agent.respond(reply, &StopReason::EndTurn.into()).unwrap(),
            1 => pair.agent.reject(reply, RpcError::internal("aborted")).unwrap(),
            _ => drop(reply),
        }
        assert_eq!(pair.agent.said(), [response(call, cancelled_turn())]);
    }
}

#[test]
fn cancel_permissions_answers_open_and_later_ones_and_drops_the_users_choice() {
    let mut pair = Pair::capable();
    let (turn, _work) = pair.start_turn();
    let (ask, dialog) = pair.ask("s");
    pair.client.hear(request("read", &read_file("s")));
    let read = token!(pair.client, AgentRequest::ReadTextFile);

    pair.client.cancel(&"s".into()).unwrap();
    assert_eq!(pair.client.said(), [cancel(), response(ask, cancelled_question())]);
    assert_matches!(pair.client.event(), Event::Withdrawn(id) if id == dialog.id());
    assert!(!read.is_cancelled());
    pair.client.respond(dialog, &RequestPermissionResponse::selected("yes")).unwrap();

    pair.client.hear(request("late", &permission("s")));
    let late = json!({ "jsonrpc": "2.0", "id": "late", "result": cancelled_question() });
    assert_eq!(pair.client.said(), [late]);
    pair.client.is_quiet();

    pair.client.hear(response(turn, cancelled_turn()));
    pair.client.result(turn).unwrap();
    pair.client.hear(request("next", &permission("s")));
    token!(pair.client, AgentRequest::RequestPermission);
}

#[test]
fn an_agent_does_not_wait_for_a_client_that_ignores_cancel_permissions() {
    let mut pair = Pair::plain();
    let _turn = pair.start_turn();
    let (ask, _dialog) = pair.ask("s");
    pair.agent.hear(cancel());
    let again = pair.agent.request(&permission("s")).unwrap();
    assert!(pair.agent.outbound().is_empty());
    for call in [ask, again] {
        let result = call.output(pair.agent.take_response(call).unwrap());
        assert_eq!(json!(result.unwrap()), cancelled_question());
    }
    pair.agent.events();
    pair.agent.hear(response(ask, json!(RequestPermissionResponse::selected("yes"))));
    pair.agent.is_quiet();
}

#[test]
fn cancel_keep_reading_the_turn_is_open_until_its_response() {
    let mut pair = Pair::plain();
    let _turn = pair.start_turn();
    pair.client.cancel(&"s".into()).unwrap();
    pair.update("s", chunk("stopping"));
    assert!(pair.client.is_busy(&"s".into()));
}

#[test]
fn cancelreq_prompt_brings_none_of_a_cancels_duties() {
    let mut pair = Pair::plain();
    let (call, work) = pair.start_turn();
    let (_, dialog) = pair.ask("s");
    pair.client.cancel_call(call).unwrap();
    pair.settle();
    assert!(work.is_cancelled() && !dialog.is_cancelled());
    drop(work);
    assert_eq!(pair.agent.errors(), json!([[wire_id(call), -32800]]));
}

#[test]
fn an_abandoned_prompt_is_not_cancelled_and_keeps_its_session_busy() {
    let mut pair = Pair::plain();
    let (call, work) = pair.start_turn();
    pair.client.abandon(call);
    assert!(pair.settle().is_empty() && pair.client.is_busy(&"s".into()));
    drop(work);
    pair.settle();
    pair.client.is_quiet();
    assert!(!pair.client.is_busy(&"s".into()));
}

#[test]
fn perm_answer_an_option_that_was_not_offered_is_no_approval() {
    let mut pair = Pair::plain();
    let (call, dialog) = pair.ask("s");
    pair.client.respond(dialog, &RequestPermissionResponse::selected("always")).unwrap();
    pair.settle();
    pair.client.admits(Rule::PermissionAnswer);
    assert_matches!(pair.agent.result(call), Err(Error::Breach(it)) if it.rule == Rule::PermissionAnswer);
}
