use acp_sansio::conversation::{State, Stop, ToolContent};
use acp_sansio::v1::schema::{RequestPermissionRequest, ToolKind};
use acp_sansio::{Error, RpcError};

use crate::*;

fn set_status(chat: &mut Conversation, id: &str, status: &str) -> Changes {
    update(chat, "tool_call_update", json!({ "toolCallId": id, "status": status }))
}

fn mid_turn() -> Conversation {
    let mut chat = Conversation::new();
    prompt(&mut chat, "go");
    for status in ["pending", "completed", "in_progress", "failed"] {
        set_status(&mut chat, status, status);
    }
    chat
}

const MARKED: [Status; 4] =
    [Status::Cancelled, Status::Completed, Status::Cancelled, Status::Failed];

#[test]
fn a_patch_changes_only_what_it_holds_and_null_is_absent() {
    let mut chat = Conversation::new();
    let call = json!({ "toolCallId": "t", "title": "Edit", "name": "edit", "kind": "edit",
        "rawInput": { "a": 1 }, "locations": [{ "path": "/a", "line": 0 }],
        "content": [{ "type": "content", "content": text("old") }] });
    update(&mut chat, "tool_call", call);
    let patch = json!({ "toolCallId": "t", "name": null, "rawInput": null, "rawOutput": "ok",
        "content": [{ "type": "diff", "path": "/a", "newText": "new" },
            { "type": "terminal", "terminalId": "term" }] });
    assert_eq!(update(&mut chat, "tool_call_update", patch), [Change::Updated(0)]);

    let call = chat.tool_call(&"t".into()).unwrap();
    assert_eq!((call.label(), call.name.as_deref()), ("Edit", Some("edit")));
    assert_eq!((&call.kind, call.status), (&ToolKind::Edit, Status::Pending));
    assert_eq!(
        (&call.raw_input, &call.raw_output),
        (&Some(json!({ "a": 1 }).into()), &Some("ok".into()))
    );
    assert_eq!(call.locations[0].line, Some(1));
    let [ToolContent::Diff(diff), ToolContent::Terminal(terminal)] = &call.content[..] else {
        panic!("{call:?}")
    };
    assert_eq!((&diff.old_text, diff.new_text.as_str(), terminal.as_str()), (&None, "new", "term"));

    update(&mut chat, "tool_call_update", json!({ "toolCallId": "t", "content": [] }));
    assert_eq!(chat.tool_call(&"t".into()).unwrap().content, []);
}

#[test]
fn an_unseen_id_makes_a_call_with_defaults() {
    let mut chat = Conversation::new();
    let changes = update(&mut chat, "tool_call_update", json!({ "toolCallId": "t" }));
    assert_eq!(changes, [Change::Added(0)]);
    let call = chat.tool_call(&"t".into()).unwrap();
    assert_eq!((call.label(), &call.kind, call.status), ("t", &ToolKind::Other, Status::Pending));
}

#[test]
fn a_permission_request_makes_the_call_that_is_announced_later() {
    let mut chat = Conversation::new();
    let ask: RequestPermissionRequest = read(json!({ "sessionId": "s", "options": [], "toolCall":
        { "toolCallId": "t", "content": [{ "type": "diff", "path": "/a", "newText": "x" }] } }));
    assert_eq!(chat.apply(&ask), [Change::Added(0)]);
    update(&mut chat, "tool_call", json!({ "toolCallId": "t", "title": "Write", "status": "odd" }));
    let [Entry::ToolCall(call)] = chat.entries() else { panic!("{chat:?}") };
    assert_eq!((call.label(), call.content.len(), call.status), ("Write", 1, Status::InProgress));
}

#[test]
fn a_cancel_marks_unfinished_calls_and_the_agent_can_still_correct_them() {
    let mut chat = mid_turn();
    assert_eq!(chat.cancel(), [Change::State, Change::Updated(1), Change::Updated(3)]);
    assert_eq!((chat.state(), &statuses(&chat)[..]), (&State::Cancelling, &MARKED[..]));

    set_status(&mut chat, "pending", "completed");
    set_status(&mut chat, "in_progress", "in_progress");
    assert_eq!(end(&mut chat, StopReason::Cancelled), [Change::Updated(3), Change::State]);
    assert_eq!(statuses(&chat)[..3], [Status::Completed, Status::Completed, Status::Cancelled]);
    assert_eq!(chat.state(), &State::Stopped(Stop::Cancelled));
}

#[test]
fn a_failure_or_a_close_leaves_nothing_running() {
    let error = Error::Peer(RpcError::internal("overloaded"));
    let (mut failed, mut answered, mut closed) = (mid_turn(), mid_turn(), mid_turn());
    failed.fail(&error);
    answered.apply(&Err::<PromptResponse, _>(error.clone()));
    closed.close();
    assert_eq!(failed.state(), &State::Stopped(Stop::Failed(error.to_string())));
    assert_eq!(answered.state(), failed.state());
    assert!(!closed.state().is_busy());
    for chat in [failed, answered, closed] {
        assert_eq!(statuses(&chat), MARKED);
    }
}

#[test]
fn a_call_can_outlast_a_turn_that_ends_normally() {
    let mut chat = mid_turn();
    assert_eq!(end(&mut chat, StopReason::EndTurn), [Change::State]);
    assert_eq!(statuses(&chat)[2], Status::InProgress);
}

#[test]
fn the_session_runs_until_its_last_queued_prompt_is_answered() {
    let mut chat = mid_turn();
    prompt(&mut chat, "and then");
    end(&mut chat, StopReason::EndTurn);
    assert_eq!(chat.state(), &State::Running);
    end(&mut chat, StopReason::Refusal);
    assert_eq!(chat.state(), &State::Stopped(Stop::Refusal));
}
