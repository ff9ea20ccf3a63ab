//! Tool calls.

use serde_json::Value;

use super::Block;
use crate::schema::{
    AbsolutePath, Lazy, Meta, SessionId, TerminalId, ToolCallId, ToolKind, Unknown,
};

/// A tool call with every update so far applied.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct ToolCall {
    /// The agent's name for the call.
    pub id: ToolCallId,
    /// What it does, for the user. It is empty until the agent says: see [`label`](Self::label).
    pub title: String,
    /// The tool's own name.
    pub name: Option<String>,
    /// What sort of tool it is.
    pub kind: ToolKind,
    /// How far it has got.
    pub status: Status,
    /// What it has produced, or is about to change.
    pub content: Vec<ToolContent>,
    /// The files it concerns.
    pub locations: Vec<Location>,
    /// The tool's arguments.
    pub raw_input: Option<Lazy<Value>>,
    /// The tool's result.
    pub raw_output: Option<Lazy<Value>>,
    /// Whether the client may cancel it by itself, which only version 2 offers.
    pub can_cancel: bool,
    /// Its `_meta`.
    pub meta: Option<Meta>,
}

/// How far a tool call or a step of a plan has got.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// It has not started, perhaps for want of permission.
    Pending,
    /// It is under way. A status that this crate does not know reads as this.
    InProgress,
    /// It has started and is waiting.
    Paused,
    /// It succeeded.
    Completed,
    /// It went wrong.
    Failed,
    /// It was stopped, or was unfinished when its turn was cancelled or failed.
    Cancelled,
}

/// One thing that a tool call shows.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum ToolContent {
    /// Ordinary content.
    Block(Block),
    /// A change to a file, as version 1 reports it.
    Diff(Diff),
    /// Changes to files, as version 2 reports them.
    Patch(Patch),
    /// The output of a terminal.
    Terminal(TerminalId),
    /// Another session, such as a subagent that the call started.
    Session(SessionId),
    /// A kind of content that this crate does not know.
    Unknown(Unknown),
}

/// A file's text before and after a change.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Diff {
    /// The file.
    pub path: AbsolutePath,
    /// The text before, or `None` for a new file.
    pub old_text: Option<String>,
    /// The text after.
    pub new_text: String,
}

/// Changes to any number of files.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Patch {
    /// What happens to each.
    pub files: Vec<FileChange>,
    /// The changes in the format of `git diff`, if the agent gave that.
    pub text: Option<String>,
}

/// What happens to one file.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum FileChange {
    /// It is made.
    Added(AbsolutePath),
    /// It is removed.
    Deleted(AbsolutePath),
    /// It is changed in place.
    Modified(AbsolutePath),
    /// It gets another path.
    Moved {
        /// The path before.
        from: AbsolutePath,
        /// The path after.
        to: AbsolutePath,
    },
    /// It is copied.
    Copied {
        /// The original.
        from: AbsolutePath,
        /// The copy.
        to: AbsolutePath,
    },
    /// An operation that this crate does not know.
    Unknown(Unknown),
}

/// A place in a file.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Location {
    /// The file.
    pub path: AbsolutePath,
    /// The line, counted from 1.
    pub line: Option<u32>,
}

impl ToolCall {
    pub(super) fn new(id: ToolCallId) -> Self {
        Self {
            id,
            title: String::new(),
            name: None,
            kind: ToolKind::Other,
            status: Status::Pending,
            content: Vec::new(),
            locations: Vec::new(),
            raw_input: None,
            raw_output: None,
            can_cancel: false,
            meta: None,
        }
    }

    /// What to call it: the title, or else the tool's name, or else the id.
    pub fn label(&self) -> &str {
        match self.title.as_str() {
            "" => self.name.as_deref().unwrap_or(self.id.as_str()),
            title => title,
        }
    }
}

impl Status {
    /// Every version spells these alike, for tool calls and for steps.
    pub(crate) fn from_wire(status: &str) -> Self {
        match status {
            "pending" => Self::Pending,
            "paused" => Self::Paused,
            "completed" => Self::Completed,
            "failed" => Self::Failed,
            "cancelled" => Self::Cancelled,
            _ => Self::InProgress,
        }
    }

    /// Whether it has ended, one way or another.
    pub fn is_finished(self) -> bool {
        matches!(self, Self::Completed | Self::Failed | Self::Cancelled)
    }
}
