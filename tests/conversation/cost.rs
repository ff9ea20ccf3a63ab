//! Long conversations.

use std::env;
use std::process::Command;

use acp_sansio::v1::schema::{
    ContentChunk, LoadSessionResponse, ToolCall, ToolCallStatus, ToolCallUpdate,
};
use acp_sansio::{Error, RpcError};

use crate::*;

fn take_turns(count: usize) -> Conversation {
    let mut chat = Conversation::new();
    for turn in 0..count {
        let (id, first) = (turn.to_string(), turn * 3);
        prompt(&mut chat, "go");
        for text in ["a", "b"] {
            chat.apply(SessionUpdate::AgentMessageChunk(ContentChunk::new(text).message_id(&*id)));
        }
        chat.apply(SessionUpdate::from(ToolCall::new(&*id, "Run")));
        let oldest = ToolCallUpdate::new("0").status(ToolCallStatus::Completed);
        assert_eq!(chat.apply(SessionUpdate::from(oldest)), [Change::Updated(2)]);
        let marked = (turn > 0).then_some(Change::Updated(first + 2));
        assert_eq!(chat.cancel(), Vec::from_iter([Change::State].into_iter().chain(marked)));
        assert_eq!(end(&mut chat, StopReason::Cancelled), [Change::State]);
    }
    chat
}

/// Every turn reuses the ids of the last and leaves a call running, and a load replays them all.
fn reuse_ids(count: usize) -> Conversation {
    let answer = |chat: &mut Conversation, turn: usize| {
        chat.apply(SessionUpdate::AgentMessageChunk(ContentChunk::new("a").message_id("1")));
        chat.apply(SessionUpdate::from(ToolCall::new("1", turn.to_string())));
    };
    let mut chat = Conversation::new();
    for turn in 0..count {
        prompt(&mut chat, "go");
        answer(&mut chat, turn);
        end(&mut chat, StopReason::EndTurn);
        assert_eq!(chat.cancel(), []);
        chat.apply(&load());
        assert_eq!(chat.fail(&Error::Peer(RpcError::internal("no"))), []);
    }
    chat.apply(&load());
    for turn in 0..count {
        chat.apply(SessionUpdate::user_message("go"));
        answer(&mut chat, turn);
    }
    chat.apply(&LoadSessionResponse::new());
    assert_eq!(chat.entries().len(), 3 * count);
    chat
}

fn stream_words(count: usize) -> Conversation {
    let mut chat = Conversation::new();
    for _ in 0..count {
        chat.apply(SessionUpdate::agent_message("word "));
    }
    chat
}

#[test]
fn a_turn_reports_as_little_after_100_000_updates_as_at_the_start() {
    assert_eq!(take_turns(25_000).entries().len(), 75_000);
}

#[test]
fn a_message_of_100_000_chunks_is_one_block() {
    let chat = stream_words(100_000);
    let [Entry::Message(message)] = chat.entries() else { panic!("not one message") };
    assert_eq!((message.content.len(), message.content.text().len()), (1, 500_000));
}

/// It runs itself under `valgrind`, which counts instructions, with a size in the environment.
#[test]
#[ignore = "needs valgrind"]
fn ten_times_the_updates_take_about_ten_times_the_instructions() {
    if let Ok(size) = env::var("ACP_COST_SIZE") {
        let size = size.parse().unwrap();
        return drop([take_turns(size), reuse_ids(size), stream_words(10 * size)]);
    }
    let instructions = |size: usize| {
        let counts = tempfile::NamedTempFile::new().unwrap();
        let mut valgrind = Command::new("valgrind");
        valgrind.args(["--tool=cachegrind", "--cache-sim=no"]);
        valgrind.arg(format!("--cachegrind-out-file={}", counts.path().display()));
        valgrind.arg(env::current_exe().unwrap()).args(["--ignored", "cost::"]);
        assert!(valgrind.env("ACP_COST_SIZE", size.to_string()).output().unwrap().status.success());
        let counts = std::fs::read_to_string(counts).unwrap();
        counts.rsplit_once("summary:").unwrap().1.trim().parse::<f64>().unwrap()
    };
    let [none, few, many] = [0, 400, 4000].map(instructions);
    // The indexes are trees, which adds a little.
    let growth = (many - none) / (few - none);
    assert!((9.0..12.0).contains(&growth), "{growth}");
}
