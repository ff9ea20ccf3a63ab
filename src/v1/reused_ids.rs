//! When an id that version 1 has used before names something new.
//!
//! Ids should be unique in a session, but some agents count them from the start in each turn, each
//! process or each request to the model. Merging by id alone would then put an answer into an old
//! reply, or overwrite a call. The entry that loses its id stays as it is.

use crate::conversation::{Age, Author, Block, Conversation, Entry, Key, Status, ToolCall};
use crate::v1::schema::{self as wire, CompactionStatus, Patch};

pub(super) fn before_chunk(conversation: &mut Conversation, author: Author, id: &wire::MessageId) {
    conversation.release_id(Key::Message(author, id.clone()), |entry, age| {
        // One between sessions has its ends, and is told from another by `before_session_message`.
        let has_route = matches!(entry, Entry::Message(it) if it.route != Default::default());
        age == Age::EarlierTurn && !has_route
    });
}

/// A patch may come at any time, but only a message's first word has cause to name both its ends.
pub(super) fn before_session_message(conversation: &mut Conversation, new: &wire::SessionMessage) {
    conversation.release_id(Key::Message(Author::Session, new.message_id.clone()), |entry, age| {
        let Entry::Message(held) = entry else { return false };
        let is_patch = || match &new.content {
            Patch::Set(blocks) => {
                blocks.iter().cloned().map(Block::from).eq(held.content.iter().cloned())
            }
            Patch::Clear => true,
            Patch::Keep => !(new.sender_message_id.is_keep() && new.recipient_message_id.is_keep()),
        };
        let ends = new.sender_session_id.as_set().and(new.recipient_session_id.as_set());
        age != Age::Current && ends.is_some() && !is_patch()
    });
}

/// Before a `tool_call` or a permission request. They come in either order, and more than once.
pub(super) fn before_call(conversation: &mut Conversation, new: &wire::ToolCallUpdate) {
    release_call(conversation, new, |held, age| match (age, held.status) {
        (Age::EarlierTurn, status) => status.is_finished() || is_another(held, new),
        // `Cancelled` is our own mark, which the agent has not seen.
        (_, status) => {
            matches!(status, Status::Completed | Status::Failed) && is_another(held, new)
        }
    });
}

/// An update may come long after its turn, and some agents announce nothing.
pub(super) fn before_call_update(conversation: &mut Conversation, new: &wire::ToolCallUpdate) {
    if new.status.as_ref().is_some_and(|it| !Status::from_wire(it.as_str()).is_finished()) {
        release_call(conversation, new, |held, age| {
            age == Age::EarlierTurn && held.status.is_finished() && is_another(held, new)
        });
    }
}

/// Before a chunk of a summary, or an update that says that a compaction is under way.
pub(super) fn before_compacting(conversation: &mut Conversation, id: &wire::CompactionId) {
    conversation.release_id(Key::Compaction(id.clone()), |entry, age| {
        age == Age::EarlierTurn
            && matches!(entry, Entry::Compaction(it) if it.status != CompactionStatus::InProgress)
    });
}

fn release_call(
    conversation: &mut Conversation,
    new: &wire::ToolCallUpdate,
    is_reused: impl FnOnce(&ToolCall, Age) -> bool,
) {
    conversation.release_id(
        Key::ToolCall(new.tool_call_id.clone()),
        |entry, age| matches!(entry, Entry::ToolCall(held) if is_reused(held, age)),
    );
}

/// Agents reword a title as a call goes on, so it counts only where the arguments cannot tell.
fn is_another(held: &ToolCall, new: &wire::ToolCallUpdate) -> bool {
    let inputs = held.raw_input.as_ref().zip(new.raw_input.as_ref());
    let retitled = !held.title.is_empty() && new.title.as_ref().is_some_and(|it| *it != held.title);
    held.name.as_ref().zip(new.name.as_ref()).is_some_and(|(held, new)| held != new)
        || inputs.map_or(retitled, |(held, new)| held != new)
}
