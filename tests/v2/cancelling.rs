//! Cancelling a turn, a held prompt, a tool call and a terminal.

use crate::pair::*;

#[test]
fn v2_cancel_scope_is_the_running_turn_and_the_prompts_before_it() {
    let mut pair = Pair::new();
    let (_, turn) = pair.mid_turn();
    let held = pair.prompt();
    pair.client.cancel(&s()).unwrap();
    let later = pair.prompt();
    assert_eq!(pair.settle(), ["session/prompt", "session/cancel", "session/prompt", "-32800"]);
    let end = pair.ended(held).unwrap().unwrap();
    assert_eq!((end.message_id, end.stop_reason), (None, StopReason::Cancelled));
    assert_matches!(&pair.agent.events()[..], [_, Event::Withdrawn(id)] if *id == turn.id());

    drop(turn);
    pair.settle();
    let turn = pair.insert("later").unwrap();
    pair.agent.respond(turn, &StopReason::EndTurn.into()).unwrap();
    pair.settle();
    assert_eq!(pair.ended(later).unwrap().unwrap().stop_reason, StopReason::EndTurn);
}

#[test]
fn a_cancel_in_the_same_read_as_its_prompt_keeps_that_from_being_inserted() {
    let mut pair = Pair::new();
    pair.prompt();
    pair.client.cancel(&s()).unwrap();
    pair.settle();
    assert!(pair.insert("m").is_none());
    assert_eq!(pair.settle(), ["-32800"]);
}

#[test]
fn v2_cancel_confirm_is_cancelled_whatever_the_turn_says() {
    let mut pair = Pair::new();
    let (call, turn) = pair.mid_turn();
    pair.client.cancel(&s()).unwrap();
    pair.settle();
    assert!(pair.ended(call).is_none());
    pair.agent.reject(turn, RpcError::internal("aborted")).unwrap();
    assert_eq!(pair.settle(), ["idle cancelled"]);
    assert_eq!(pair.ended(call).unwrap().unwrap().stop_reason, StopReason::Cancelled);
}

#[test]
fn v2_cancel_confirm_is_not_awaited_if_nothing_runs() {
    let mut pair = Pair::new();
    let call = pair.prompt();
    pair.client.hear(response(call, json!({ "messageId": "m" })));
    pair.client.cancel(&s()).unwrap();
    assert_eq!(pair.ended(call).unwrap().unwrap().stop_reason, StopReason::Cancelled);
}

#[test]
fn v2_cancel_confirm_with_an_error_by_hand_is_reported() {
    let mut pair = Pair::new();
    pair.update(state("running"));
    pair.client.cancel(&s()).unwrap();
    pair.settle();
    pair.agent.events();
    pair.agent.update(&s(), &typed(idle("error"))).unwrap();
    pair.agent.admits(Rule::CancelConfirm);
}

#[test]
fn v2_cancel_permissions_are_withdrawn_by_the_agent_but_for_those_of_background_work() {
    let mut pair = Pair::new();
    let _turn = pair.mid_turn();
    let ask = pair.agent.request(&permission()).unwrap();
    pair.agent.request_in_background(&permission()).unwrap();
    pair.settle();
    let (_dialog, spared) = (
        token!(pair.client, AgentRequest::RequestPermission),
        token!(pair.client, AgentRequest::RequestPermission),
    );

    pair.client.cancel(&s()).unwrap();
    assert_eq!(pair.settle(), ["session/cancel", "$/cancel_request", "result"]);
    let events = pair.agent.events();
    let answers: Vec<_> = events
        .into_iter()
        .filter_map(|event| match event {
            Event::Response(id, result) => Some((id, ask.output(result).unwrap())),
            _ => None,
        })
        .collect();
    assert_eq!(answers, [(ask.id(), RequestPermissionResponse::cancelled())]);
    assert!(!spared.is_cancelled());

    pair.agent.request(&permission()).unwrap();
    assert!(pair.settle().is_empty());
    pair.agent.request_in_background(&permission()).unwrap();
    assert_eq!(pair.settle(), ["session/request_permission"]);
}

#[test]
fn v2_cancel_answer_to_a_withdrawn_question_is_cancelled() {
    let mut pair = Pair::new();
    pair.client.hear(request(7, &permission()));
    let dialog = token!(pair.client, AgentRequest::RequestPermission);
    pair.client.hear(withdrawal(7));
    assert_matches!(&pair.client.events()[..], [Event::Withdrawn(id)] if *id == dialog.id());
    assert_eq!(pair.client.said()[0]["result"], json!({ "outcome": { "outcome": "cancelled" } }));
}

#[test]
fn v2_cancel_late_approval_does_not_reach_the_agent() {
    let mut pair = Pair::new();
    let _turn = pair.mid_turn();
    let ask = pair.agent.request(&permission()).unwrap();
    pair.agent.hear(notification(&CancelNotification::new("s")));
    pair.agent.events();
    pair.agent.hear(response(ask, json!(RequestPermissionResponse::selected("yes"))));
    pair.agent.is_quiet();
}

#[test]
fn v2_cancel_held_prompts_can_be_withdrawn_and_inserted_ones_cannot() {
    let mut pair = Pair::new();
    let (inserted, turn) = pair.mid_turn();
    let held = pair.client.request(&prompt()).unwrap();
    pair.agent.hear(withdrawal(wire_id(inserted)));
    pair.client.abandon(held);
    assert_eq!(pair.settle(), ["session/prompt", "$/cancel_request", "-32800"]);
    assert!(!turn.is_cancelled());
}

#[test]
fn v2_item_cancel_is_for_what_offers_it_now() {
    let mut pair = Pair::new();
    let (call, terminal) =
        (CancelToolCallRequest::new("s", "x"), CancelTerminalRequest::new("s", "x"));
    let tool = |more| {
        crate::ends::merged(json!({ "sessionUpdate": "tool_call_update", "toolCallId": "x" }), more)
    };
    let shell = |more| {
        crate::ends::merged(json!({ "sessionUpdate": "terminal_update", "terminalId": "x" }), more)
    };
    let offer = json!({ "capabilities": { "cancel": {} } });

    for end in [json!({ "status": "completed" }), json!({ "capabilities": null })] {
        pair.update(tool(offer.clone()));
        pair.update(tool(json!({ "status": "in_progress" })));
        forbids(&mut pair.client, &mut pair.agent, &terminal, Rule::ItemCancel, -32602);
        let sent = pair.client.request(&call).unwrap();
        pair.settle();
        let reply = token!(pair.agent, ClientRequest::CancelToolCall);
        pair.agent.respond(reply, &CancelToolCallResponse::new()).unwrap();
        pair.settle();
        pair.client.result(sent).unwrap();
        pair.update(tool(end));
        forbids(&mut pair.client, &mut pair.agent, &call, Rule::ItemCancel, -32602);
    }

    pair.update(shell(offer));
    pair.client.request(&terminal).unwrap();
    pair.client.said();
    pair.update(shell(json!({ "exitStatus": {} })));
    forbids(&mut pair.client, &mut pair.agent, &terminal, Rule::ItemCancel, -32602);
}

#[test]
fn past_the_limit_on_ids_no_update_is_lost_and_the_agent_judges_the_cancel() {
    let mut pair = Pair::configured(Config::default().limits(limits(|it| it.ids = 1)));
    for id in ["a", "b"] {
        pair.update(json!({ "sessionUpdate": "tool_call_update", "toolCallId": id, "capabilities": { "cancel": {} } }));
    }
    assert_eq!(pair.client.usage().entries, 2);
    pair.client.request(&CancelToolCallRequest::new("s", "b")).unwrap();
    pair.settle();
    assert_matches!(pair.agent.event(), Event::Request(ClientRequest::CancelToolCall(..)));
}
