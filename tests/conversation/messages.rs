use acp_sansio::conversation::Block;
use acp_sansio::v1::schema::{CompactionStatus, ContentChunk, ToolCall};

use crate::*;

fn say(conversation: &mut Conversation, id: &str, text: &str) -> Changes {
    conversation.apply(SessionUpdate::AgentMessageChunk(ContentChunk::new(text).message_id(id)))
}

#[test]
fn chunks_merge_and_say_where_the_new_text_starts() {
    let mut chat = Conversation::new();
    assert_eq!(chat.apply(SessionUpdate::agent_message("é")), [Change::Added(0)]);
    let changes = chat.apply(SessionUpdate::agent_message("té"));
    assert_eq!(changes, [Change::Appended { entry: 0, block: 0, offset: 2 }]);
    assert_eq!(texts(&chat, Author::Agent), ["été"]);
}

#[test]
fn without_ids_a_message_ends_at_another_author_a_new_entry_or_the_turns_end() {
    let mut chat = Conversation::new();
    chat.apply(SessionUpdate::agent_message("a"));
    chat.apply(SessionUpdate::agent_thought("hm"));
    chat.apply(SessionUpdate::agent_message("b"));
    chat.apply(SessionUpdate::from(ToolCall::new("t", "Look")));
    chat.apply(SessionUpdate::agent_message("c"));
    update(&mut chat, "tool_call_update", json!({ "toolCallId": "t", "status": "completed" }));
    chat.apply(SessionUpdate::agent_message("d"));
    end(&mut chat, StopReason::EndTurn);
    chat.apply(SessionUpdate::agent_message("e"));
    assert_eq!(texts(&chat, Author::Agent), ["a", "b", "cd", "e"]);
}

#[test]
fn an_id_joins_interleaved_chunks_of_one_author() {
    let mut chat = Conversation::new();
    chat.apply(SessionUpdate::AgentThoughtChunk(ContentChunk::new("hm").message_id("1")));
    say(&mut chat, "1", "a");
    say(&mut chat, "2", "x");
    assert_eq!(say(&mut chat, "1", "b"), [Change::Appended { entry: 1, block: 0, offset: 1 }]);
    assert_eq!(texts(&chat, Author::Agent), ["ab", "x"]);
    assert_eq!(texts(&chat, Author::Thought), ["hm"]);
}

#[test]
fn an_id_used_again_after_a_new_prompt_starts_a_new_message() {
    let mut chat = Conversation::new();
    for reply in ["first", "second"] {
        prompt(&mut chat, "go");
        say(&mut chat, "1", reply);
        end(&mut chat, StopReason::EndTurn);
        say(&mut chat, "1", " late");
    }
    assert_eq!(texts(&chat, Author::Agent), ["first late", "second late"]);
}

#[test]
fn empty_chunks_and_unknown_kinds_change_nothing() {
    let mut chat = Conversation::new();
    assert_eq!(chat.apply(SessionUpdate::agent_message("")), []);
    assert_eq!(update(&mut chat, "_weather", json!({ "sky": "blue" })), []);
    assert_eq!(chat.entries(), []);
}

#[test]
fn every_kind_of_block_keeps_its_place_in_a_message() {
    let mut chat = Conversation::new();
    for content in [
        text("a"),
        json!({ "type": "image", "data": "AA==", "mimeType": "image/png" }),
        json!({ "type": "audio", "data": "AQ==", "mimeType": "audio/wav" }),
        json!({ "type": "resource_link", "name": "n", "uri": "file:///l" }),
        json!({ "type": "resource", "resource": { "uri": "file:///d", "text": "doc" } }),
        json!({ "type": "resource", "resource": { "uri": "file:///b", "blob": "Ag==" } }),
        json!({ "type": "hologram" }),
    ] {
        update(&mut chat, "agent_message_chunk", json!({ "content": content }));
    }
    let changes = chat.apply(SessionUpdate::agent_message("b"));
    assert_eq!(changes, [Change::Appended { entry: 0, block: 7, offset: 0 }]);
    let [Entry::Message(message)] = chat.entries() else { panic!("{chat:?}") };
    let summary = |block: &Block| match block {
        Block::Text(text) | Block::Document { text, .. } => text.clone(),
        Block::Image(media) | Block::Audio(media) | Block::Blob(media) => media.data.clone(),
        Block::Link { label, uri } => format!("{label} {uri}"),
        Block::Unknown(unknown) => unknown.tag().into(),
        other => panic!("{other:?}"),
    };
    let blocks: Vec<_> = message.content.iter().map(summary).collect();
    assert_eq!(blocks, ["a", "AA==", "AQ==", "n file:///l", "doc", "Ag==", "hologram", "b"]);
    assert_eq!(message.content.text(), "ab");
}

#[test]
fn a_prompt_that_the_agent_repeats_shows_once() {
    let mut chat = Conversation::new();
    chat.apply(&PromptRequest::new("s", ["fix it", "now"]));
    for part in ["fix", " it", "now"] {
        assert_eq!(chat.apply(SessionUpdate::user_message(part)), []);
    }
    chat.apply(SessionUpdate::user_message("now"));
    assert_eq!(texts(&chat, Author::User), ["fix itnow", "now"]);
}

#[test]
fn replayed_blocks_of_the_user_stay_apart() {
    let mut chat = Conversation::new();
    chat.apply(SessionUpdate::user_message("one"));
    let changes = chat.apply(SessionUpdate::user_message("two"));
    assert_eq!(changes, [Change::Appended { entry: 0, block: 1, offset: 0 }]);
}

#[test]
fn a_message_between_sessions_is_patched_and_appended_to() {
    let mut chat = Conversation::new();
    let first = json!({ "messageId": "m", "senderSessionId": "s", "recipientSessionId": "child",
        "content": [text("Find ")] });
    update(&mut chat, "session_message", first);
    update(&mut chat, "session_message_chunk", json!({ "messageId": "m", "content": text("it") }));
    let patch = json!({ "messageId": "m", "senderSessionId": null });
    assert_eq!(update(&mut chat, "session_message", patch), [Change::Updated(0)]);
    let [Entry::Message(message)] = chat.entries() else { panic!("{chat:?}") };
    assert_eq!(message.content.text(), "Find it");
    assert_eq!((&message.route.sender, &message.route.recipient), (&None, &Some("child".into())));

    update(&mut chat, "session_message", json!({ "messageId": "m", "content": null }));
    assert_eq!(texts(&chat, Author::Session), [""]);
}

#[test]
fn a_compaction_keeps_the_place_of_its_first_chunk() {
    let mut chat = Conversation::new();
    let first = |chat: &Conversation| match &chat.entries()[0] {
        Entry::Compaction(it) => (it.status.clone(), it.summary.text().into(), it.error.clone()),
        other => panic!("{other:?}"),
    };
    for part in ["so ", "far"] {
        let chunk = json!({ "compactionId": "c", "content": text(part) });
        update(&mut chat, "compaction_summary_chunk", chunk);
        chat.apply(SessionUpdate::agent_message("meanwhile"));
    }
    assert_eq!(first(&chat), (CompactionStatus::InProgress, "so far".to_owned(), None));

    let failed = json!({ "compactionId": "c", "status": "failed", "error": "full" });
    update(&mut chat, "compaction_update", failed);
    assert_eq!(first(&chat), (CompactionStatus::Failed, "so far".into(), Some("full".into())));

    let done = json!({ "compactionId": "c", "status": "completed", "error": null,
        "summary": [text("all")] });
    assert_eq!(update(&mut chat, "compaction_update", done), [Change::Updated(0)]);
    assert_eq!(first(&chat), (CompactionStatus::Completed, "all".into(), None));
}

#[test]
fn a_close_ends_a_compaction_that_is_under_way() {
    let mut chat = Conversation::new();
    for status in ["completed", "in_progress"] {
        update(&mut chat, "compaction_update", json!({ "compactionId": status, "status": status }));
    }
    assert_eq!(chat.close(), [Change::Updated(1)]);
    let Entry::Compaction(last) = &chat.entries()[1] else { panic!("{chat:?}") };
    assert_eq!(last.status, CompactionStatus::Cancelled);
}
