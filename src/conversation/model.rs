//! The conversation itself, and how it reports changes.

use std::mem;

use super::plans::Plans;
use super::replay::Replay;
use super::transcript::Transcript;
use super::turn::TurnDisplay;
use super::{Changes, Command, Mode, Setting, Usage};
use crate::schema::{Meta, Notice, Patch, PlanId, TerminalId};

/// One session as a user interface shows it.
///
/// Give it what happens, in wire order, through [`apply`](Self::apply), [`cancel`](Self::cancel),
/// [`fail`](Self::fail) and [`close`](Self::close). It takes anything in any order, and does not
/// look at session ids: keep one for each session, subagents included.
///
/// A step costs what it brings, plus a lookup by id. It never walks the transcript.
#[derive(Debug, Clone, Default)]
pub struct Conversation {
    pub(super) transcript: Transcript,
    pub(super) turns: TurnDisplay,
    pub(super) plans: Plans,
    pub(super) work: super::work::Work,
    pub(super) notice: Option<Notice>,
    pub(super) replay: Option<Box<Replay>>,
    /// What the step under way has changed so far.
    pub(super) changes: Changes,
    commands: Vec<Command>,
    modes: Vec<Mode>,
    mode: Option<String>,
    settings: Vec<Setting>,
    title: Option<String>,
    updated_at: Option<String>,
    usage: Usage,
    meta: Option<Meta>,
}

/// What to draw again. Numbers are indexes into [`Conversation::entries`].
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Change {
    /// This entry is new, and follows those added before.
    Added(usize),
    /// A message, or a compaction's summary, grew at its end and is otherwise as it was.
    Appended {
        /// The entry, which need not be the last.
        entry: usize,
        /// The block of its content that is new or grew.
        block: usize,
        /// The byte of that block's text at which the new part starts: 0 for a new block.
        offset: usize,
    },
    /// Anything in this entry may have changed.
    Updated(usize),
    /// The plan with this id was added, replaced or removed: see [`Conversation::plan`].
    Plan(Option<PlanId>),
    /// This terminal is new, or anything in it may have changed: see [`Conversation::terminal`].
    Terminal(TerminalId),
    /// A terminal's output grew at its end.
    Output {
        /// The terminal.
        terminal: TerminalId,
        /// The byte at which the new part starts.
        offset: usize,
    },
    /// See [`Conversation::background`].
    Background,
    /// See [`Conversation::commands`].
    Commands,
    /// See [`Conversation::modes`] and [`Conversation::mode`].
    Modes,
    /// See [`Conversation::settings`].
    Settings,
    /// See [`Conversation::title`], [`Conversation::updated_at`] and [`Conversation::meta`].
    Info,
    /// See [`Conversation::usage`].
    Usage,
    /// See [`Conversation::notice`].
    Notice,
    /// See [`Conversation::state`].
    State,
    /// Everything is gone, for a replay. The changes after this one bring what takes its place.
    Cleared,
}

/// What [`Conversation::apply`] takes. For version 1, from [`v1::schema`](crate::v1::schema):
///
/// | Input | When | Effect |
/// | --- | --- | --- |
/// | `SessionUpdate` | it arrives | what its kind means; none for an unknown kind |
/// | `&PromptRequest` | you have sent it | the user's message; the turn starts |
/// | `&PromptResponse`, `&Result<PromptResponse>` | it arrives | the turn ends |
/// | `&RequestPermissionRequest` | it arrives | its tool call is made or patched |
/// | `&LoadSessionRequest` | you have sent it | updates are the replay from now on |
/// | `&LoadSessionResponse`, `&Result<LoadSessionResponse>` | it arrives | the replay replaces everything; after an error it is dropped |
/// | `&ResumeSessionRequest` | you have sent it | forgets what subagents were doing |
/// | the response to new, load, resume or fork | it arrives | modes and settings |
/// | `&SetSessionConfigOptionResponse`, `&SetSessionTitleResponse` | it arrives | settings; title |
/// | `&SetSessionModeRequest` | it has succeeded | the mode, which agents do not echo |
/// | [`&AgentResponse`](crate::v1::AgentResponse) | it arrives | that of the response inside |
/// | [`&Subagent`](super::Subagent) | it changed in the parent | the child's title and state |
///
/// Version 2's types of the same names are taken too. There the agent's echo adds the user's
/// message, its state updates start and end the turn, a resume with a replay is the load (and
/// `&Result<ResumeSessionResponse>` its end), and `&Result<TurnEnd>` shows a prompt that was rejected.
#[expect(private_bounds, reason = "the bound seals the trait")]
pub trait Input: Fold {}

impl<T: Fold> Input for T {}

/// What a message means for a conversation. Each version implements it for its own.
pub(crate) trait Fold {
    fn fold(self, conversation: &mut Conversation);
}

impl Conversation {
    /// A conversation in which nothing has happened.
    pub fn new() -> Self {
        Self::default()
    }

    /// Folds in an update, or anything else listed under [`Input`], and returns what it changed.
    pub fn apply(&mut self, input: impl Input) -> Changes {
        input.fold(self);
        self.take_changes()
    }

    /// The slash commands on offer.
    pub fn commands(&self) -> &[Command] {
        &self.commands
    }

    /// The modes on offer.
    pub fn modes(&self) -> &[Mode] {
        &self.modes
    }

    /// The id of the mode in force.
    pub fn mode(&self) -> Option<&str> {
        self.mode.as_deref()
    }

    /// The config options, most important first, without those of a type this crate does not know.
    pub fn settings(&self) -> &[Setting] {
        &self.settings
    }

    /// The session's title.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// When the session was last active, in ISO 8601 as the agent wrote it.
    pub fn updated_at(&self) -> Option<&str> {
        self.updated_at.as_deref()
    }

    /// The session's `_meta`, which only version 2 keeps.
    pub fn meta(&self) -> Option<&Meta> {
        self.meta.as_ref()
    }

    /// The latest figures for context and cost.
    pub fn usage(&self) -> &Usage {
        &self.usage
    }

    /// The latest notice, until the next prompt. Notices pass, so they are not in the transcript.
    pub fn notice(&self) -> Option<&Notice> {
        self.notice.as_ref()
    }

    pub(super) fn take_changes(&mut self) -> Changes {
        mem::take(&mut self.changes)
    }

    pub(crate) fn set_commands(&mut self, commands: Vec<Command>) {
        self.changes.set(&mut self.commands, commands, Change::Commands);
    }

    pub(crate) fn set_modes(&mut self, modes: Vec<Mode>) {
        self.changes.set(&mut self.modes, modes, Change::Modes);
    }

    pub(crate) fn set_mode(&mut self, id: &str) {
        self.changes.set(&mut self.mode, Some(id.into()), Change::Modes);
    }

    pub(crate) fn set_settings(&mut self, settings: Vec<Setting>) {
        self.changes.set(&mut self.settings, settings, Change::Settings);
    }

    pub(crate) fn set_info(&mut self, title: Patch<String>, updated_at: Patch<String>) {
        for (held, patch) in [(&mut self.title, title), (&mut self.updated_at, updated_at)] {
            match patch {
                Patch::Keep => {}
                Patch::Clear => self.changes.set(held, None, Change::Info),
                Patch::Set(text) => self.changes.set(held, Some(text), Change::Info),
            }
        }
    }

    pub(crate) fn edit_meta(&mut self, edit: impl FnOnce(&mut Option<Meta>)) {
        edit(&mut self.meta);
        self.changes.push(Change::Info);
    }

    pub(crate) fn clear_notice(&mut self) {
        self.changes.set(&mut self.notice, None, Change::Notice);
    }

    pub(crate) fn set_usage(&mut self, usage: Usage) {
        self.changes.set(&mut self.usage, usage, Change::Usage);
    }

    pub(crate) fn set_notice(&mut self, notice: Notice) {
        self.notice = Some(notice);
        self.changes.push(Change::Notice);
    }
}
