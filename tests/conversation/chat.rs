//! A chat on the bare core, with the agent's side written out.

use acp_sansio::conversation::{Changes, State, Status, Stop};
use acp_sansio::v1::schema::*;
use acp_sansio::v1::{Chat, ClientConnection, ClientEvent, Phase};
use acp_sansio::{Config, Error, Event, Rule};
use serde_json::{Value, json};

struct Panel {
    core: ClientConnection,
    chat: Chat,
    left: Vec<ClientEvent>,
}

fn start(core: &mut ClientConnection) -> Chat {
    let session = NewSessionRequest::new(AbsolutePath::new("/project").unwrap());
    Chat::start(core, &InitializeRequest::new(ProtocolVersion::V1), session).unwrap()
}

impl Panel {
    fn greeted() -> Self {
        Self::greeted_with(false)
    }

    fn greeted_with(overlapping: bool) -> Self {
        let mut core = ClientConnection::new(Config::default().overlapping_prompts(overlapping));
        let mut panel = Self { chat: start(&mut core), core, left: Vec::new() };
        let methods = json!([{ "id": "key", "name": "Key" }]);
        let hello = json!({ "protocolVersion": 1, "authMethods": methods,
            "agentCapabilities": { "loadSession": true } });
        panel.answer("initialize", hello);
        panel
    }

    fn ready() -> Self {
        let mut panel = Self::greeted();
        panel.answer("session/new", json!({ "sessionId": "s" }));
        panel
    }

    fn settle(&mut self) -> Changes {
        let mut changes = Changes::default();
        while let Some(event) = self.core.poll_event() {
            let handled = self.chat.handle(&mut self.core, event);
            changes.extend(handled.changes);
            self.left.extend(handled.event);
        }
        changes
    }

    fn hear(&mut self, mut message: Value) -> Changes {
        message["jsonrpc"] = "2.0".into();
        self.core.receive_message(message.to_string().as_bytes());
        self.settle()
    }

    fn sent(&mut self) -> Vec<Value> {
        let bytes = self.core.outbound().to_vec();
        self.core.advance(bytes.len());
        serde_json::Deserializer::from_slice(&bytes).into_iter().map(Result::unwrap).collect()
    }

    #[track_caller]
    fn call(&mut self, method: &str) -> Value {
        self.sent().iter().find(|sent| sent["method"] == method).expect(method)["id"].clone()
    }

    #[track_caller]
    fn answer(&mut self, method: &str, result: Value) {
        let id = self.call(method);
        self.hear(json!({ "id": id, "result": result }));
    }

    #[track_caller]
    fn refuse(&mut self, method: &str, code: i32) {
        let id = self.call(method);
        self.hear(json!({ "id": id, "error": { "code": code, "message": "no" } }));
    }

    fn ask(&mut self, id: &str) {
        let options = json!([{ "optionId": "yes", "name": "Yes", "kind": "allow_once" }]);
        let params =
            json!({ "sessionId": "s", "toolCall": { "toolCallId": id }, "options": options });
        self.hear(json!({ "id": id, "method": "session/request_permission", "params": params }));
    }

    fn say(&mut self, session: &str) -> Changes {
        let params = SessionNotification::new(session, SessionUpdate::agent_message("hi"));
        self.hear(json!({ "method": "session/update", "params": params }))
    }

    fn prompt(&mut self) -> acp_sansio::Result<Changes> {
        self.chat.prompt(&mut self.core, ["go"])
    }
}

#[test]
fn a_prompt_needs_a_session_and_an_early_update_is_kept() {
    let mut panel = Panel::greeted();
    assert_eq!(panel.prompt().unwrap_err().rule(), Some(Rule::SessionUnknown));
    panel.say("s");
    panel.answer("session/new", json!({ "sessionId": "s" }));
    assert_eq!(panel.chat.conversation().entries().len(), 1);

    panel.prompt().unwrap();
    assert_eq!(panel.prompt().unwrap_err().rule(), Some(Rule::PromptInProgress));
    panel.answer("session/prompt", json!({ "stopReason": "end_turn" }));
    assert_eq!(panel.chat.conversation().state(), &State::Stopped(Stop::EndTurn));
    assert_eq!(panel.chat.conversation().entries().len(), 2);
}

#[test]
fn a_sign_in_can_fail_and_be_tried_again() {
    let mut panel = Panel::greeted();
    panel.refuse("session/new", -32000);
    let method = panel.chat.sign_in_methods()[0].id.clone();
    panel.chat.sign_in(&mut panel.core, &method).unwrap();
    panel.refuse("authenticate", -32603);
    assert!(matches!(panel.chat.phase(), Phase::SignIn(error) if !error.is_auth_required()));

    panel.chat.sign_in(&mut panel.core, &method).unwrap();
    panel.answer("authenticate", json!({}));
    panel.answer("session/new", json!({ "sessionId": "s" }));
    assert!(matches!(panel.chat.phase(), Phase::Ready));
}

#[test]
fn a_sign_in_asked_for_by_a_prompt_keeps_the_session_and_can_be_given_up() {
    let mut panel = Panel::ready();
    panel.prompt().unwrap();
    panel.refuse("session/prompt", -32000);
    panel.chat.sign_in(&mut panel.core, "key").unwrap();
    let call = panel.call("authenticate");

    panel.chat.retry(&mut panel.core).unwrap();
    let [cancel] = &panel.sent()[..] else { panic!("one message") };
    assert_eq!(cancel["params"]["requestId"], call);
    assert!(matches!(panel.chat.phase(), Phase::Ready));
}

#[test]
fn a_session_that_is_turned_down_says_why() {
    let mut panel = Panel::greeted();
    panel.refuse("session/new", -32603);
    assert!(matches!(panel.chat.phase(), Phase::Failed(Error::Peer(_))));
}

#[test]
fn opening_the_session_waits_for_room() {
    let mut panel = Panel::greeted();
    panel.refuse("session/new", -32000);
    panel.chat.sign_in(&mut panel.core, "key").unwrap();
    let call = panel.call("authenticate");
    panel.core.notify_raw("_fill", &json!({ "text": "x".repeat(2 << 20) })).unwrap();
    panel.hear(json!({ "id": call, "result": {} }));
    assert_eq!(panel.sent().len(), 1);

    panel.settle();
    panel.answer("session/new", json!({ "sessionId": "s" }));
    assert!(matches!(panel.chat.phase(), Phase::Ready));
}

#[test]
fn a_late_answer_goes_to_no_other_request() {
    let mut panel = Panel::ready();
    panel.prompt().unwrap();
    panel.ask("a");
    panel.ask("b");
    let ids: Vec<_> = panel.chat.permissions().map(|(id, _)| id).collect();
    panel.hear(json!({ "method": "$/cancel_request", "params": { "requestId": "a" } }));
    assert!(panel.sent().iter().any(|sent| sent["id"] == "a"));

    panel.chat.answer(&mut panel.core, ids[0], "yes").unwrap();
    assert!(panel.sent().is_empty());
    panel.chat.answer(&mut panel.core, ids[1], "yes").unwrap();
    assert_eq!(panel.sent()[0]["result"]["outcome"]["optionId"], "yes");
    assert_eq!(panel.chat.permissions().count(), 0);
}

#[test]
fn a_cancel_closes_the_dialog_at_once() {
    let mut panel = Panel::ready();
    panel.prompt().unwrap();
    panel.ask("a");
    panel.chat.cancel(&mut panel.core).unwrap();
    assert_eq!(panel.chat.permissions().count(), 0);
    assert!(panel.sent().iter().any(|sent| sent["result"]["outcome"]["outcome"] == "cancelled"));
}

#[test]
fn the_end_of_the_connection_ends_everything_and_is_left_for_others() {
    let mut panel = Panel::ready();
    panel.prompt().unwrap();
    panel.ask("a");
    panel.core.receive_end();
    panel.settle();
    assert!(matches!(panel.chat.phase(), Phase::Closed(_)));
    assert!(!panel.chat.conversation().state().is_busy());
    assert_eq!(panel.chat.permissions().count(), 0);
    assert!(panel.left.iter().any(|event| matches!(event, Event::Closed(_))));
}

#[test]
fn two_chats_share_a_connection() {
    let mut panel = Panel::ready();
    let mut second = start(&mut panel.core);
    panel.answer("session/new", json!({ "sessionId": "t" }));
    assert_eq!(panel.say("t"), []);
    for event in panel.left.drain(..) {
        assert!(second.handle(&mut panel.core, event).event.is_none());
    }
    assert_eq!(second.conversation().entries().len(), 1);
}

#[test]
fn the_user_is_asked_for_a_subagent_that_was_never_announced() {
    let mut panel = Panel::ready();
    panel.prompt().unwrap();
    let options = json!([{ "optionId": "yes", "name": "Yes", "kind": "allow_once" }]);
    let params =
        json!({ "sessionId": "child", "toolCall": { "toolCallId": "t" }, "options": options });
    panel.hear(json!({ "id": 1, "method": "session/request_permission", "params": params }));
    assert_eq!(panel.chat.permissions().count(), 1);
    panel.chat.give_up(&mut panel.core).unwrap();
    panel.settle();
    assert_eq!(panel.chat.permissions().count(), 0);
    assert_eq!(panel.chat.conversation().state(), &State::Stopped(Stop::Cancelled));
    panel.prompt().unwrap();
}

#[test]
fn a_later_prompt_that_fails_first_leaves_the_running_turn_alone() {
    let mut panel = Panel::greeted_with(true);
    panel.answer("session/new", json!({ "sessionId": "s" }));
    panel.prompt().unwrap();
    panel.ask("a");
    panel.sent();
    panel.prompt().unwrap();
    panel.refuse("session/prompt", -32603);
    assert_eq!(crate::statuses(panel.chat.conversation()), [Status::Pending]);
    panel.chat.cancel(&mut panel.core).unwrap();
    assert_eq!(crate::statuses(panel.chat.conversation()), [Status::Cancelled]);
}

#[test]
fn the_history_outlives_a_load_that_is_refused_or_whose_connection_dies() {
    for dies in [false, true] {
        let mut panel = Panel::ready();
        panel.prompt().unwrap();
        panel.answer("session/prompt", json!({ "stopReason": "end_turn" }));
        panel.core.request(&crate::load()).unwrap();
        panel.chat.conversation_mut().apply(&crate::load());
        panel.say("s");
        if dies {
            panel.core.receive_end();
            panel.settle();
        } else {
            panel.refuse("session/load", -32603);
        }
        assert_eq!(crate::said(panel.chat.conversation()), ["go"]);
    }
}
