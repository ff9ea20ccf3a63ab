//! The conversation model, fed with messages as they stand on the wire.

mod chat;
mod cost;
mod loads;
mod messages;
mod reused_ids;
mod session;
mod tools;
mod transcripts;
mod turns;

use acp_sansio::conversation::{Author, Change, Changes, Conversation, Entry, Status};
use acp_sansio::v1::schema::{
    LoadSessionRequest, PromptRequest, PromptResponse, SessionUpdate, StopReason,
};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

fn read<T: DeserializeOwned>(value: Value) -> T {
    serde_json::from_value(value).unwrap()
}

fn update(conversation: &mut Conversation, kind: &str, mut fields: Value) -> Changes {
    fields["sessionUpdate"] = kind.into();
    conversation.apply(read::<SessionUpdate>(fields))
}

fn text(text: &str) -> Value {
    json!({ "type": "text", "text": text })
}

fn chunk(conversation: &mut Conversation, kind: &str, id: Option<&str>, words: &str) -> Changes {
    let fields = json!({ "messageId": id, "content": text(words) });
    update(conversation, &format!("{kind}_chunk"), fields)
}

fn load() -> LoadSessionRequest {
    read(json!({ "sessionId": "s", "cwd": "/", "mcpServers": [] }))
}

fn prompt(conversation: &mut Conversation, text: &str) -> Changes {
    conversation.apply(&PromptRequest::new("s", [text]))
}

fn end(conversation: &mut Conversation, reason: StopReason) -> Changes {
    conversation.apply(&PromptResponse::new(reason))
}

fn texts(conversation: &Conversation, author: Author) -> Vec<String> {
    let text = |entry: &Entry| match entry {
        Entry::Message(message) if message.author == author => Some(message.content.text().into()),
        _ => None,
    };
    conversation.entries().iter().filter_map(text).collect()
}

/// Every message, whoever it is from.
fn said(conversation: &Conversation) -> Vec<String> {
    let text = |entry: &Entry| match entry {
        Entry::Message(message) => Some(message.content.text().into()),
        _ => None,
    };
    conversation.entries().iter().filter_map(text).collect()
}

fn statuses(conversation: &Conversation) -> Vec<Status> {
    let status = |entry: &Entry| match entry {
        Entry::ToolCall(call) => Some(call.status),
        _ => None,
    };
    conversation.entries().iter().filter_map(status).collect()
}
