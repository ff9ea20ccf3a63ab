use acp_sansio::conversation::{PlanBody, SettingValue, State, Stop};
use acp_sansio::v1::AgentResponse;
use acp_sansio::v1::schema::{
    LoadSessionResponse, ResumeSessionRequest, SetSessionModeRequest, SetSessionTitleResponse,
};

use crate::*;

fn steps(text: &str) -> Value {
    json!([{ "content": text, "priority": "high", "status": "completed" }])
}

fn plans(chat: &Conversation) -> Vec<String> {
    let summary = |body: &PlanBody| match body {
        PlanBody::Steps(steps) => {
            steps.iter().map(|it| format!("{:?} {}", it.status, it.text)).collect()
        }
        PlanBody::Markdown { text, .. } => text.clone(),
        other => panic!("{other:?}"),
    };
    chat.plans().map(|plan| summary(&plan.body)).collect()
}

#[test]
fn plans_are_replaced_whole_by_id_and_keep_their_order() {
    let mut chat = Conversation::new();
    let items = json!({ "plan": { "type": "items", "planId": "z", "entries": steps("z") } });
    update(&mut chat, "plan_update", items);
    update(&mut chat, "plan", json!({ "entries": steps("old") }));
    assert_eq!(update(&mut chat, "plan", json!({ "entries": steps("new") })), [Change::Plan(None)]);
    let prose = json!({ "plan": { "type": "markdown", "planId": "z", "content": "# Z" } });
    assert_eq!(update(&mut chat, "plan_update", prose), [Change::Plan(Some("z".into()))]);
    assert_eq!(plans(&chat), ["# Z", "Completed new"]);

    assert_eq!(update(&mut chat, "plan_removed", json!({ "planId": "other" })), []);
    update(&mut chat, "plan_removed", json!({ "planId": "z" }));
    assert_eq!(plans(&chat), ["Completed new"]);
    assert_eq!((chat.plan(Some(&"z".into())), chat.plan(None)), (None, chat.plans().next()));
}

#[test]
fn commands_are_replaced_whole_and_a_repeat_is_no_change() {
    let mut chat = Conversation::new();
    let list = |name| json!({ "availableCommands": [{ "name": name, "description": "", "input": { "hint": "x" } }] });
    update(&mut chat, "available_commands_update", list("a"));
    assert_eq!(update(&mut chat, "available_commands_update", list("b")), [Change::Commands]);
    assert_eq!(update(&mut chat, "available_commands_update", list("b")), []);
    let [command] = chat.commands() else { panic!("{chat:?}") };
    assert_eq!((command.name.as_str(), command.hint.as_deref()), ("b", Some("x")));
}

#[test]
fn modes_and_settings_follow_the_setup_response_and_both_sides_changes() {
    let mut chat = Conversation::new();
    let created = AgentResponse::NewSession(read(json!({ "sessionId": "s",
        "modes": { "currentModeId": "ask", "availableModes": [{ "id": "ask", "name": "Ask" }] },
        "configOptions": [
            { "id": "dial", "name": "Dial", "type": "dial" },
            { "id": "model", "name": "Model", "type": "select", "currentValue": "m",
                "options": [{ "group": "g", "name": "Fast", "options": [{ "value": "m", "name": "M" }] }] },
        ] })));
    assert_eq!(chat.apply(&created), [Change::Modes, Change::Settings]);
    assert_eq!((chat.mode(), chat.modes()[0].name.as_str()), (Some("ask"), "Ask"));
    let [setting] = chat.settings() else { panic!("{chat:?}") };
    let SettingValue::Select { current, choices } = &setting.value else { panic!("{setting:?}") };
    assert_eq!((current, choices[0].group.as_deref()), (&choices[0].value, Some("Fast")));

    chat.apply(&SetSessionModeRequest::new("s", "code"));
    assert_eq!(chat.mode(), Some("code"));
    update(&mut chat, "current_mode_update", json!({ "currentModeId": "plan" }));
    assert_eq!(chat.mode(), Some("plan"));

    let options = |on| json!({ "configOptions": [{ "id": "b", "name": "B", "type": "boolean", "currentValue": on }] });
    update(&mut chat, "config_option_update", options(true));
    assert_eq!(chat.settings()[0].value, SettingValue::Boolean(true));
    chat.apply(&AgentResponse::SetSessionConfigOption(read(options(false))));
    assert_eq!(chat.settings()[0].value, SettingValue::Boolean(false));
}

#[test]
fn the_title_is_kept_replaced_or_cleared() {
    let mut chat = Conversation::new();
    let both = json!({ "title": "A", "updatedAt": "then" });
    assert_eq!(update(&mut chat, "session_info_update", both), [Change::Info]);
    update(&mut chat, "session_info_update", json!({ "updatedAt": null }));
    assert_eq!((chat.title(), chat.updated_at()), (Some("A"), None));
    chat.apply(&SetSessionTitleResponse::new("B"));
    assert_eq!(chat.title(), Some("B"));
}

#[test]
fn usage_is_a_snapshot_and_the_cost_a_running_total() {
    let mut chat = Conversation::new();
    let first = json!({ "used": 9, "size": 10, "cost": { "amount": 0.5, "currency": "USD" } });
    update(&mut chat, "usage_update", first);
    assert_eq!(
        update(&mut chat, "usage_update", json!({ "used": 2, "size": 10 })),
        [Change::Usage]
    );
    let usage = chat.usage();
    assert_eq!((usage.used, usage.size), (Some(2), Some(10)));
    assert_eq!(usage.cost.as_ref().unwrap().amount, 0.5);
}

#[test]
fn a_notice_changes_no_state_and_passes_with_the_next_prompt() {
    let mut chat = Conversation::new();
    let changes = update(&mut chat, "notice", json!({ "severity": "error", "title": "Slow" }));
    assert_eq!((&changes[..], chat.entries()), (&[Change::Notice][..], &[][..]));
    assert_eq!(chat.notice().unwrap().title, "Slow");
    assert_eq!(prompt(&mut chat, "go"), [Change::Notice, Change::Added(0), Change::State]);
    assert_eq!(chat.notice(), None);
}

fn with_running_child() -> Conversation {
    let mut chat = Conversation::new();
    let child = json!({ "sessionId": "child", "title": "Search", "cwd": "/sub",
        "capabilities": { "cancel": {} }, "state": { "state": "running" } });
    assert_eq!(update(&mut chat, "subagent_update", child), [Change::Added(0)]);
    chat
}

#[test]
fn a_subagent_is_patched_and_passes_its_state_to_its_own_conversation() {
    let (mut parent, mut own) = (with_running_child(), Conversation::new());
    update(&mut own, "tool_call", json!({ "toolCallId": "t", "title": "Grep" }));
    end(&mut parent, StopReason::EndTurn);
    assert_eq!(parent.subagent(&"child".into()).unwrap().state, State::Running);

    let stopped = json!({ "sessionId": "child", "cwd": null,
        "state": { "state": "idle", "stopReason": "cancelled" } });
    assert_eq!(update(&mut parent, "subagent_update", stopped), [Change::Updated(0)]);
    let child = parent.subagent(&"child".into()).unwrap();
    assert_eq!((child.can_cancel, &child.cwd), (true, &None));
    own.apply(child);
    assert_eq!((own.title(), own.state()), (Some("Search"), &State::Stopped(Stop::Cancelled)));
    assert_eq!(statuses(&own), [Status::Cancelled]);
}

#[test]
fn no_subagent_shows_as_running_after_a_close_a_resume_or_a_replay() {
    let [mut closed, mut resumed, mut loaded] = [(); 3].map(|()| with_running_child());
    closed.close();
    resumed.apply(&read::<ResumeSessionRequest>(json!({ "sessionId": "s", "cwd": "/" })));
    loaded.apply(&LoadSessionResponse::new());
    for chat in [closed, resumed, loaded] {
        let child = chat.subagent(&"child".into()).unwrap();
        assert_eq!((&child.state, child.can_cancel), (&State::Unknown, false));
    }
}

#[test]
fn a_load_keeps_nothing_that_was_not_replayed() {
    let mut chat = with_running_child();
    chat.apply(&load());
    assert_eq!(chat.apply(&LoadSessionResponse::new()), [Change::Cleared]);
    assert_eq!((chat.entries(), chat.subagent(&"child".into())), (&[][..], None));
}
