//! The rows of a transcript.

use super::{Content, State, ToolCall};
use crate::schema::{AbsolutePath, CompactionId, CompactionStatus, MessageId, Meta, SessionId};

/// One row of the transcript. It keeps its kind and its index once it is there.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Entry {
    /// Something said or thought.
    Message(Message),
    /// Something the agent does.
    ToolCall(ToolCall),
    /// A point at which the agent shortened its context.
    Compaction(Compaction),
    /// A child session, at the place where it was announced.
    Subagent(Subagent),
}

/// Whom a message is from. Messages of different authors are distinct even if they share an id.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Author {
    /// The user.
    User,
    /// The agent, to the user.
    Agent,
    /// The agent, reasoning.
    Thought,
    /// One session to another: see [`Message::route`].
    Session,
}

/// The chunks of one message, merged.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Message {
    /// Whom it is from.
    pub author: Author,
    /// The agent's name for it, if it gave one.
    pub id: Option<MessageId>,
    /// What has arrived so far.
    pub content: Content,
    /// The two ends of a message between sessions. It is empty for any other.
    pub route: Route,
    /// The `_meta` of the message as a whole. That of a chunk is not kept.
    pub meta: Option<Meta>,
}

/// The two ends of a message between sessions, as far as the agent has told them.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Route {
    /// The session that sent it.
    pub sender: Option<SessionId>,
    /// Its id in the sender's transcript.
    pub sender_message: Option<MessageId>,
    /// The session it went to.
    pub recipient: Option<SessionId>,
    /// Its id in the recipient's transcript.
    pub recipient_message: Option<MessageId>,
}

/// The agent replacing earlier context with a summary. The entries before it stay.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Compaction {
    /// The agent's name for it.
    pub id: CompactionId,
    /// How far it has got.
    pub status: CompactionStatus,
    /// The summary so far.
    pub summary: Content,
    /// Why it failed.
    pub error: Option<String>,
    /// Its `_meta`.
    pub meta: Option<Meta>,
}

/// A child session as its parent describes it.
///
/// The child's own updates carry its id and belong in a conversation of their own. Only the parent
/// hears of its state, so apply this to the child's conversation when it changes.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Subagent {
    /// The child's session.
    pub id: SessionId,
    /// A short name for it.
    pub title: Option<String>,
    /// What it was asked to do.
    pub description: Option<String>,
    /// What it is doing.
    pub state: State,
    /// Whether the client may cancel it.
    pub can_cancel: bool,
    /// Its working directory, unless that is the parent's. This is a claim, and grants nothing.
    pub cwd: Option<AbsolutePath>,
    /// Its other directories, unless those are the parent's.
    pub additional_directories: Option<Vec<AbsolutePath>>,
    /// Its `_meta`.
    pub meta: Option<Meta>,
}

impl Message {
    pub(super) fn new(author: Author, id: Option<MessageId>, content: Content) -> Self {
        Self { author, id, content, route: Route::default(), meta: None }
    }
}

impl Compaction {
    pub(super) fn new(id: CompactionId) -> Self {
        let status = CompactionStatus::InProgress;
        Self { id, status, summary: Content::default(), error: None, meta: None }
    }
}

impl Subagent {
    pub(super) fn new(id: SessionId) -> Self {
        Self {
            id,
            title: None,
            description: None,
            state: State::Unknown,
            can_cancel: false,
            cwd: None,
            additional_directories: None,
            meta: None,
        }
    }
}
