//! Agents that count their ids from the start again.

use acp_sansio::conversation::Subagent;
use acp_sansio::v1::schema::{CompactionStatus, RequestPermissionRequest};

use crate::*;

fn announce(chat: &mut Conversation, title: &str, status: &str) -> Changes {
    update(chat, "tool_call", json!({ "toolCallId": "t", "title": title, "status": status }))
}

fn patch(chat: &mut Conversation, mut fields: Value) -> Changes {
    fields["toolCallId"] = "t".into();
    update(chat, "tool_call_update", fields)
}

fn calls(chat: &Conversation) -> Vec<(&str, Status)> {
    let mut calls = Vec::new();
    for entry in chat.entries() {
        if let Entry::ToolCall(call) = entry {
            calls.push((call.title.as_str(), call.status));
        }
    }
    calls
}

/// A second turn has started, and the first left the call `t` with this status.
fn after_a_call(status: &str) -> Conversation {
    let mut chat = Conversation::new();
    prompt(&mut chat, "one");
    announce(&mut chat, "Read", status);
    patch(&mut chat, json!({ "content": [{ "type": "content", "content": text("old") }] }));
    end(&mut chat, StopReason::EndTurn);
    prompt(&mut chat, "two");
    chat
}

#[test]
fn a_replay_whose_ids_restart_in_each_turn_keeps_its_messages_apart() {
    for user_ids in [[None, None], [Some("1"), Some("1")], [Some("a"), Some("b")]] {
        let mut chat = Conversation::new();
        chat.apply(&load());
        for (id, [question, answer]) in
            user_ids.into_iter().zip([["2+2?", "Four."], ["3+3?", "Six."]])
        {
            chunk(&mut chat, "user_message", id, question);
            chunk(&mut chat, "agent_thought", Some("1"), "hm");
            chunk(&mut chat, "agent_message", Some("1"), answer);
        }
        assert_eq!(said(&chat), ["2+2?", "hm", "Four.", "3+3?", "hm", "Six."], "{user_ids:?}");
    }
}

#[test]
fn a_queued_turn_has_ids_of_its_own() {
    let mut chat = Conversation::new();
    prompt(&mut chat, "2+2?");
    chunk(&mut chat, "agent_message", Some("1"), "Fo");
    prompt(&mut chat, "3+3?");
    chunk(&mut chat, "agent_message", Some("1"), "ur.");
    announce(&mut chat, "Add", "completed");
    end(&mut chat, StopReason::EndTurn);
    chunk(&mut chat, "agent_message", Some("1"), "Six.");
    announce(&mut chat, "Add", "pending");
    assert_eq!(texts(&chat, Author::Agent), ["Four.", "Six."]);
    assert_eq!(calls(&chat), [("Add", Status::Completed), ("Add", Status::Pending)]);
}

#[test]
fn each_task_of_a_subagent_has_ids_of_its_own() {
    let (mut parent, mut own) = (Conversation::new(), Conversation::new());
    let mut report = |state: Value| -> Subagent {
        update(&mut parent, "subagent_update", json!({ "sessionId": "child", "state": state }));
        parent.subagent(&"child".into()).unwrap().clone()
    };
    for (task, answer) in [("2+2?", "Four."), ("3+3?", "Six.")] {
        let task = json!({ "messageId": "1", "senderSessionId": "s",
            "recipientSessionId": "child", "content": [text(task)] });
        update(&mut own, "session_message", task);
        own.apply(&report(json!({ "state": "running" })));
        chunk(&mut own, "agent_message", Some("1"), answer);
        own.apply(&report(json!({ "state": "idle", "stopReason": "end_turn" })));
    }
    assert_eq!(said(&own), ["2+2?", "Four.", "3+3?", "Six."]);

    let link = json!({ "messageId": "1", "senderSessionId": "s", "recipientSessionId": "child",
        "senderMessageId": "7" });
    assert_eq!(update(&mut own, "session_message", link), [Change::Updated(2)]);
}

#[test]
fn a_call_announced_under_the_id_of_an_earlier_turns_is_a_new_one_and_gets_the_updates() {
    let mut chat = after_a_call("completed");
    assert_eq!(announce(&mut chat, "Read", "pending"), [Change::Added(3)]);
    assert_eq!(patch(&mut chat, json!({ "status": "failed" })), [Change::Updated(3)]);
    assert_eq!(calls(&chat), [("Read", Status::Completed), ("Read", Status::Failed)]);
    assert_eq!(chat.tool_call(&"t".into()).unwrap().content, []);
}

#[test]
fn a_replayed_call_does_not_overwrite_that_of_an_earlier_turn() {
    let mut chat = Conversation::new();
    for title in ["Read", "Read"] {
        chunk(&mut chat, "user_message", None, "go");
        announce(&mut chat, title, "completed");
    }
    assert_eq!(calls(&chat), [("Read", Status::Completed); 2]);
}

#[test]
fn a_permission_request_does_not_show_the_call_that_had_its_id_before() {
    let mut chat = after_a_call("completed");
    let ask = json!({ "sessionId": "s", "options": [], "toolCall": { "toolCallId": "t" } });
    chat.apply(&read::<RequestPermissionRequest>(ask));
    assert_eq!(chat.tool_call(&"t".into()).unwrap().content, []);
    announce(&mut chat, "Delete", "pending");
    assert_eq!(calls(&chat), [("Read", Status::Completed), ("Delete", Status::Pending)]);
}

#[test]
fn an_update_is_late_news_of_an_earlier_call_unless_it_starts_another() {
    let mut chat = after_a_call("completed");
    patch(&mut chat, json!({ "status": "failed", "title": "Read it" }));
    assert_eq!(calls(&chat), [("Read it", Status::Failed)]);
    patch(&mut chat, json!({ "status": "in_progress", "title": "Write" }));
    assert_eq!(calls(&chat), [("Read it", Status::Failed), ("Write", Status::InProgress)]);
}

#[test]
fn a_call_that_outlasted_its_turn_can_be_announced_again_but_is_not_overwritten() {
    let mut chat = after_a_call("in_progress");
    assert_eq!(announce(&mut chat, "Read", "in_progress"), [Change::Updated(1)]);
    announce(&mut chat, "Write", "pending");
    assert_eq!(calls(&chat), [("Read", Status::InProgress), ("Write", Status::Pending)]);
}

#[test]
fn within_a_turn_a_finished_calls_id_passes_only_to_a_different_call() {
    let mut chat = Conversation::new();
    prompt(&mut chat, "go");
    for title in ["Read", "Read", "Write"] {
        announce(&mut chat, title, "completed");
    }
    assert_eq!(calls(&chat), [("Read", Status::Completed), ("Write", Status::Completed)]);
}

#[test]
fn an_announcement_that_crosses_a_cancel_makes_no_second_call() {
    let mut chat = Conversation::new();
    prompt(&mut chat, "go");
    announce(&mut chat, "Write", "pending");
    chat.cancel();
    assert_eq!(announce(&mut chat, "Write a.rs", "pending"), [Change::Updated(1)]);
}

#[test]
fn a_compaction_does_not_reopen_that_of_an_earlier_turn() {
    let mut chat = Conversation::new();
    let status = |status| json!({ "compactionId": "c", "status": status });
    for summary in ["first", "second"] {
        prompt(&mut chat, "go");
        update(&mut chat, "compaction_update", status("in_progress"));
        let chunk = json!({ "compactionId": "c", "content": text(summary) });
        update(&mut chat, "compaction_summary_chunk", chunk);
        update(&mut chat, "compaction_update", status("completed"));
        end(&mut chat, StopReason::EndTurn);
    }
    let [_, Entry::Compaction(first), _, Entry::Compaction(second)] = chat.entries() else {
        panic!("{chat:?}")
    };
    assert_eq!([first.summary.text(), second.summary.text()], ["first", "second"]);
    assert_eq!(second.status, CompactionStatus::Completed);
}
