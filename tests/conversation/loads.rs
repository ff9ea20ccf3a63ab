//! A load replaces the transcript only once its replay is whole.

use acp_sansio::conversation::{State, Stop};
use acp_sansio::v1::schema::{
    LoadSessionResponse, NewSessionResponse, RequestPermissionRequest, ResumeSessionRequest,
};
use acp_sansio::{Error, ErrorCode, RpcError};

use crate::*;

fn gone() -> Error {
    Error::Peer(RpcError::not_found("gone"))
}

fn with_history() -> Conversation {
    let mut chat = Conversation::new();
    prompt(&mut chat, "2+2?");
    chunk(&mut chat, "agent_message", Some("1"), "Four.");
    update(&mut chat, "session_info_update", json!({ "title": "Sums" }));
    update(&mut chat, "plan", json!({ "entries": [] }));
    end(&mut chat, StopReason::EndTurn);
    chat
}

fn mid_replay() -> Conversation {
    let mut chat = with_history();
    chat.apply(&load());
    chunk(&mut chat, "user_message", None, "2+2, again?");
    chat
}

#[track_caller]
fn assert_as_it_was(chat: &Conversation) {
    assert_eq!(chat.entries(), with_history().entries());
    assert_eq!((chat.title(), chat.plans().len()), (Some("Sums"), 1));
    assert_eq!(chat.state(), &State::Stopped(Stop::EndTurn));
}

#[test]
fn a_replay_takes_the_place_of_the_history_when_the_load_succeeds() {
    let mut chat = mid_replay();
    assert_eq!(chunk(&mut chat, "agent_message", None, "Four."), []);
    update(&mut chat, "session_info_update", json!({ "title": "Again" }));
    update(&mut chat, "plan", json!({ "entries": [] }));
    assert_as_it_was(&chat);

    let changes = chat.apply(&LoadSessionResponse::new());
    let entries = [Change::Cleared, Change::Added(0), Change::Added(1)];
    assert_eq!(changes, [&entries[..], &[Change::Plan(None), Change::Info]].concat());
    chunk(&mut chat, "agent_message", None, "Welcome back.");
    assert_eq!(said(&chat), ["2+2, again?", "Four.", "Welcome back."]);
}

#[test]
fn a_load_that_fails_or_is_cancelled_changes_nothing_and_later_updates_show() {
    for error in [gone(), Error::Peer(RpcError::new(ErrorCode::REQUEST_CANCELLED, "cancelled"))] {
        let mut chat = mid_replay();
        assert_eq!(chat.fail(&error), []);
        assert_as_it_was(&chat);
        chunk(&mut chat, "agent_message", Some("1"), " Surely.");
        assert_eq!(said(&chat), ["2+2?", "Four. Surely."]);
    }
}

#[test]
fn a_load_whose_connection_dies_changes_nothing() {
    let mut chat = mid_replay();
    assert_eq!(chat.close(), []);
    assert_as_it_was(&chat);
}

#[test]
fn the_rest_of_a_replay_that_was_given_up_does_not_show() {
    let mut chat = mid_replay();
    chat.fail(&Error::Timeout);
    chunk(&mut chat, "agent_message", None, "Four.");
    assert_as_it_was(&chat);
}

#[test]
fn going_on_in_another_way_ends_a_load_whose_failure_was_not_applied() {
    let [mut prompted, mut resumed, mut renewed] = [(); 3].map(|()| mid_replay());
    prompt(&mut prompted, "3+3?");
    resumed.apply(&read::<ResumeSessionRequest>(json!({ "sessionId": "s", "cwd": "/" })));
    renewed.apply(&NewSessionResponse::new("t"));
    for mut chat in [prompted, resumed, renewed] {
        chunk(&mut chat, "agent_message", None, "Six.");
        assert_eq!(texts(&chat, Author::Agent), ["Four.", "Six."]);
    }
}

#[test]
fn a_second_load_keeps_nothing_of_the_first() {
    let [mut failed, mut loaded] = [(); 2].map(|()| {
        let mut chat = mid_replay();
        chat.apply(&load());
        chunk(&mut chat, "user_message", None, "2+2!");
        chat
    });
    failed.fail(&gone());
    assert_as_it_was(&failed);
    loaded.apply(&LoadSessionResponse::new());
    assert_eq!(said(&loaded), ["2+2!"]);
}

#[test]
fn with_no_history_a_replay_shows_as_it_comes_and_goes_if_it_fails() {
    let mut chat = Conversation::new();
    update(&mut chat, "session_info_update", json!({ "title": "Sums" }));
    assert_eq!(chat.apply(&load()), [Change::Cleared]);
    assert_eq!(chunk(&mut chat, "user_message", None, "2+2?"), [Change::Added(0)]);
    assert_eq!(chat.fail(&gone()), [Change::Cleared, Change::Info]);
    assert_eq!((chat.entries(), chat.title()), (&[][..], Some("Sums")));
}

#[test]
fn a_question_during_a_load_has_its_call_before_and_after() {
    let mut chat = mid_replay();
    let ask = json!({ "sessionId": "s", "options": [], "toolCall": { "toolCallId": "t" } });
    chat.apply(&read::<RequestPermissionRequest>(ask));
    assert!(chat.tool_call(&"t".into()).is_some());
    chat.apply(&LoadSessionResponse::new());
    assert!(chat.tool_call(&"t".into()).is_some());
}

#[test]
fn a_prompt_that_is_sent_during_a_load_follows_the_replay() {
    let mut fresh = Conversation::new();
    fresh.apply(&load());
    chunk(&mut fresh, "user_message", None, "2+2, again?");
    for mut chat in [mid_replay(), fresh] {
        prompt(&mut chat, "3+3?");
        chunk(&mut chat, "agent_message", Some("1"), "Four.");
        chat.apply(&LoadSessionResponse::new());
        chunk(&mut chat, "agent_message", Some("1"), "Six.");
        assert_eq!(said(&chat), ["2+2, again?", "Four.", "3+3?", "Six."]);
        end(&mut chat, StopReason::EndTurn);
        assert_eq!(chat.state(), &State::Stopped(Stop::EndTurn));
    }
}

/// The load was sent during a turn, which went on before the replay began.
fn loading_mid_turn() -> Conversation {
    let mut chat = Conversation::new();
    prompt(&mut chat, "2+2?");
    chunk(&mut chat, "agent_message", None, "Fo");
    chat.apply(&load());
    chunk(&mut chat, "agent_message", None, "ur");
    chunk(&mut chat, "user_message", None, "2+2?");
    chunk(&mut chat, "agent_message", None, "Four");
    chat
}

#[test]
fn a_turn_goes_on_through_a_load_that_succeeds() {
    let mut chat = loading_mid_turn();
    chat.apply(&LoadSessionResponse::new());
    chunk(&mut chat, "agent_message", None, ".");
    assert_eq!((said(&chat), chat.state()), (vec!["2+2?".into(), "Four.".into()], &State::Running));
    end(&mut chat, StopReason::EndTurn);
    assert_eq!(chat.state(), &State::Stopped(Stop::EndTurn));
}

#[test]
fn a_turn_goes_on_through_a_load_that_fails() {
    let mut chat = loading_mid_turn();
    assert_eq!(chat.apply(&Err::<LoadSessionResponse, _>(gone())), []);
    chunk(&mut chat, "agent_message", None, ".");
    assert_eq!((said(&chat), chat.state()), (vec!["2+2?".into(), "Four.".into()], &State::Running));
}

#[test]
fn a_prompt_during_a_load_does_not_double_the_history() {
    for load_succeeds in [true, false] {
        let mut chat = with_history();
        chat.apply(&load());
        prompt(&mut chat, "3+3?");
        if load_succeeds {
            chat.apply(&Err::<acp_sansio::v1::schema::PromptResponse, _>(gone()));
        }
        chunk(&mut chat, "user_message", None, "2+2?");
        chunk(&mut chat, "agent_message", None, "Four.");
        chat.apply(&load_succeeds.then(LoadSessionResponse::new).ok_or_else(gone));
        assert_eq!(said(&chat), ["2+2?", "Four.", "3+3?"]);
    }
}
