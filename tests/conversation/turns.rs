//! What a cancel or a failure touches, and prompts that overlap.

use acp_sansio::conversation::{State, Stop};
use acp_sansio::{Error, ErrorCode, RpcError};

use crate::*;

const SPARED_AND_MARKED: [Status; 2] = [Status::InProgress, Status::Cancelled];

fn run(chat: &mut Conversation, id: &str) {
    update(chat, "tool_call_update", json!({ "toolCallId": id, "status": "in_progress" }));
}

fn with_a_call_that_outlasted_its_turn() -> Conversation {
    let mut chat = Conversation::new();
    prompt(&mut chat, "serve");
    run(&mut chat, "server");
    end(&mut chat, StopReason::EndTurn);
    chat
}

#[test]
fn a_cancel_or_a_failure_marks_only_its_own_turns_calls_and_a_close_all() {
    let [mut cancelled, mut failed] = [(); 2].map(|()| {
        let mut chat = with_a_call_that_outlasted_its_turn();
        prompt(&mut chat, "test");
        run(&mut chat, "server");
        run(&mut chat, "test");
        chat
    });
    assert_eq!(cancelled.cancel(), [Change::State, Change::Updated(3)]);
    end(&mut cancelled, StopReason::Cancelled);
    failed.fail(&Error::Peer(RpcError::internal("overloaded")));
    for mut chat in [cancelled, failed] {
        assert_eq!(statuses(&chat), SPARED_AND_MARKED);
        assert_eq!(chat.close(), [Change::Updated(1)]);
    }
}

#[test]
fn a_cancel_between_turns_marks_only_what_has_started_since_the_last() {
    let mut chat = with_a_call_that_outlasted_its_turn();
    assert_eq!(chat.cancel(), []);
    run(&mut chat, "unprompted");
    chat.cancel();
    assert_eq!(statuses(&chat), SPARED_AND_MARKED);
}

#[test]
fn a_cancel_of_a_queued_turn_spares_the_calls_of_the_one_before() {
    let mut chat = Conversation::new();
    prompt(&mut chat, "serve");
    prompt(&mut chat, "test");
    run(&mut chat, "server");
    end(&mut chat, StopReason::EndTurn);
    run(&mut chat, "test");
    chat.cancel();
    assert_eq!(statuses(&chat), SPARED_AND_MARKED);
}

#[test]
fn a_second_prompt_that_is_turned_away_leaves_the_running_turn_alone() {
    let mut chat = Conversation::new();
    prompt(&mut chat, "one");
    run(&mut chat, "t");
    chunk(&mut chat, "agent_message", Some("1"), "Fo");
    prompt(&mut chat, "two");
    assert_eq!(chat.fail(&Error::Peer(RpcError::new(ErrorCode(-32600), "busy"))), []);
    chunk(&mut chat, "agent_message", Some("1"), "ur.");
    assert_eq!(texts(&chat, Author::Agent), ["Four."]);
    assert_eq!(chat.cancel(), [Change::State, Change::Updated(1)]);
}

#[test]
fn a_turn_that_fails_ahead_of_a_queued_one_has_its_calls_marked() {
    let mut chat = Conversation::new();
    prompt(&mut chat, "one");
    run(&mut chat, "t");
    prompt(&mut chat, "two");
    assert_eq!(chat.fail(&Error::Peer(RpcError::internal("overloaded"))), [Change::Updated(1)]);
    assert_eq!(chat.state(), &State::Running);
}

#[test]
fn queued_prompts_that_the_agent_repeats_show_once() {
    for (after_the_first, echoes) in
        [(false, &["one", "two"][..]), (true, &["one", "two"]), (false, &["two"])]
    {
        let mut chat = Conversation::new();
        prompt(&mut chat, "one");
        chat.apply(&PromptRequest::new("s", ["", "two"]));
        for echo in echoes {
            if after_the_first && *echo == "two" {
                end(&mut chat, StopReason::EndTurn);
            }
            chunk(&mut chat, "user_message", None, echo);
        }
        assert_eq!(said(&chat), ["one", "two"], "{after_the_first} {echoes:?}");
    }
}

#[test]
fn a_patch_to_a_stopped_subagent_does_not_stop_it_again() {
    let (mut parent, mut own) = (Conversation::new(), Conversation::new());
    let stopped = json!({ "state": "idle", "stopReason": "cancelled" });
    update(&mut parent, "subagent_update", json!({ "sessionId": "child", "state": stopped }));
    let child = parent.subagent(&"child".into()).unwrap();
    own.apply(child);
    run(&mut own, "next");
    assert_eq!(own.apply(child), []);
    assert_eq!(own.state(), &State::Stopped(Stop::Cancelled));
}
