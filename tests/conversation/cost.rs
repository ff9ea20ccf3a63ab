//! Long conversations. A fold that walked the transcript would take some 10^10 steps here.

use acp_sansio::v1::schema::{ContentChunk, ToolCall, ToolCallStatus, ToolCallUpdate};

use crate::*;

#[test]
fn a_turn_reports_as_little_after_100_000_updates_as_at_the_start() {
    let mut chat = Conversation::new();
    for turn in 0..25_000 {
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
    assert_eq!(chat.entries().len(), 75_000);
}

#[test]
fn a_message_of_100_000_chunks_is_one_block() {
    let mut chat = Conversation::new();
    for _ in 0..100_000 {
        chat.apply(SessionUpdate::agent_message("word "));
    }
    let [Entry::Message(message)] = chat.entries() else { panic!("not one message") };
    assert_eq!((message.content.len(), message.content.text().len()), (1, 500_000));
}
