//! Traffic recorded from released agents, read from the folder that `ACP_TRANSCRIPTS` names.

use std::collections::BTreeMap;
use std::path::PathBuf;

use acp_sansio::conversation::{State, Stop};
use acp_sansio::v1::schema::{
    LoadSessionResponse, NewSessionResponse, RequestPermissionRequest, SessionNotification,
};

use crate::*;

const HELLO: &str = "Hello wörld — 你好 🦀👩\u{200d}💻 \"quoted\" \\ tab\tline\u{2028}sep\ndone.";
const THOUGHT: &str = "Thinking about the café 🤔.";
const TOUR: &str = "mock:tour — grüße 👋";
const DONE: &str = "All done ✅";
const TICKS: &str =
    "tick 0 of a slow answer.\n\ntick 1 of a slow answer.\n\ntick 2 of a slow answer.\n\n";

/// The conversation of the session that the transcript prompts.
fn replay(name: &str) -> Conversation {
    let folder = PathBuf::from(std::env::var_os("ACP_TRANSCRIPTS").expect("ACP_TRANSCRIPTS"));
    let file = std::fs::read_to_string(folder.join(format!("{name}.jsonl"))).unwrap();
    let mut chats = BTreeMap::<String, Conversation>::new();
    let (mut calls, mut prompted) = (BTreeMap::new(), String::new());
    for record in file.lines() {
        let record: Value = serde_json::from_str(record).unwrap();
        let message: Value = serde_json::from_str(record["line"].as_str().unwrap()).unwrap();
        let (id, params) = (message["id"].to_string(), message["params"].clone());
        if let Some(method) = message["method"].as_str() {
            let session = params["sessionId"].as_str().unwrap_or_default().to_owned();
            let chat = chats.entry(session.clone()).or_default();
            match method {
                "session/update" => chat.apply(read::<SessionNotification>(params).update),
                "session/request_permission" => {
                    chat.apply(&read::<RequestPermissionRequest>(params))
                }
                "session/prompt" => {
                    prompted.clone_from(&session);
                    chat.apply(&read::<PromptRequest>(params))
                }
                "session/load" => chat.apply(&read::<LoadSessionRequest>(params)),
                "session/cancel" => chat.cancel(),
                _ => Changes::default(),
            };
            if record["from"] == "client" {
                calls.insert(id, (method.to_owned(), session));
            }
        } else if record["from"] == "agent" {
            let ((method, session), result) =
                (calls.remove(&id).unwrap(), message["result"].clone());
            let session = result["sessionId"].as_str().map_or(session, str::to_owned);
            let chat = chats.entry(session).or_default();
            match method.as_str() {
                "session/new" => chat.apply(&read::<NewSessionResponse>(result)),
                "session/load" => chat.apply(&read::<LoadSessionResponse>(result)),
                "session/prompt" => chat.apply(&read::<PromptResponse>(result)),
                _ => Changes::default(),
            };
        }
    }
    let chat = chats.remove(&prompted).unwrap();
    assert!(statuses(&chat).iter().all(|status| *status == Status::Completed), "{name}");
    assert_eq!(chat.state(), &State::Stopped(Stop::EndTurn), "{name}");
    assert!(!chat.commands().is_empty(), "{name}");
    assert!(!chat.modes().is_empty() || !chat.settings().is_empty(), "{name}");
    chat
}

/// A letter an entry: user, thought, agent, call.
fn shape(chat: &Conversation) -> String {
    let letter = |entry: &Entry| match entry {
        Entry::Message(message) if message.author == Author::User => 'u',
        Entry::Message(message) if message.author == Author::Thought => 't',
        Entry::Message(_) => 'a',
        _ => 'c',
    };
    chat.entries().iter().map(letter).collect()
}

#[test]
#[ignore = "needs recorded traffic in the folder that ACP_TRANSCRIPTS names"]
fn the_turns_of_real_agents_fold_to_what_was_said_and_done() {
    for name in ["claude-0.117.1", "opencode-1.19.5", "qwen-0.24.4"] {
        let chat = replay(&format!("{name}-turn"));
        assert_eq!(shape(&chat), "utacccauauta", "{name}");
        assert_eq!(texts(&chat, Author::User), [TOUR, "mock:slow", "mock:hello"], "{name}");
        assert_eq!(texts(&chat, Author::Thought), [THOUGHT; 2], "{name}");
        assert_eq!(texts(&chat, Author::Agent), [HELLO, DONE, TICKS, HELLO], "{name}");
    }
    let gemini = replay("gemini-0.72.0-turn");
    assert_eq!(shape(&gemini), "utacccauautaa");
    assert_eq!(
        texts(&gemini, Author::Agent),
        [HELLO, DONE, TICKS, HELLO, "[MODE_UPDATE] autoEdit"]
    );
}

#[test]
#[ignore = "needs recorded traffic in the folder that ACP_TRANSCRIPTS names"]
fn the_replays_of_real_agents_fold_to_what_was_said_and_done() {
    for (name, expected) in [
        ("claude-0.117.1", "utacccauauutauta"),
        ("opencode-1.19.5", "utacccauautauta"),
        ("qwen-0.24.4", "utacccauautauta"),
    ] {
        let chat = replay(&format!("{name}-load"));
        assert_eq!(shape(&chat), expected, "{name}");
        assert_eq!(texts(&chat, Author::User)[..2], [TOUR, "mock:slow"], "{name}");
        assert_eq!(texts(&chat, Author::Thought), [THOUGHT; 3], "{name}");
        assert_eq!(texts(&chat, Author::Agent), [HELLO, DONE, TICKS, HELLO, HELLO], "{name}");
    }
    // Gemini replays tool results as the user's words, few of its own, and not its read.
    let gemini = replay("gemini-0.72.0-load");
    assert_eq!(shape(&gemini), "ucucuauuta");
    assert_eq!(texts(&gemini, Author::Agent), [DONE, HELLO]);
}
