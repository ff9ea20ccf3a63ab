//! Terminals that the agent runs, and work that goes on in the background. Only version 2 has them.

use std::collections::{BTreeMap, BTreeSet};
use std::mem;

use super::Conversation;
use crate::schema::{AbsolutePath, Meta, SessionId, TerminalId, ToolCallId};

/// A terminal that the agent runs and reports on.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Terminal {
    /// The command line.
    pub command: Option<String>,
    /// Where it runs.
    pub cwd: Option<AbsolutePath>,
    /// What it has written, escape sequences and all. It may end inside a character.
    pub output: Vec<u8>,
    /// Some of the output was not base64, and is missing.
    pub incomplete: bool,
    /// How it ended, once it has. After a close that is unknown, until the agent reports on it again.
    pub exit: Option<Exit>,
    /// The columns and rows that the output is meant for.
    pub size: Option<(u16, u16)>,
    /// Whether the client may cancel it.
    pub can_cancel: bool,
    /// Its `_meta`.
    pub meta: Option<Meta>,
}

/// How a terminal's command ended. The agent may know neither.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Exit {
    /// The exit code.
    pub code: Option<i64>,
    /// The name of the signal.
    pub signal: Option<String>,
}

/// Something that goes on whatever the session's state, and that a cancel spares.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Background {
    /// See [`Conversation::terminal`].
    Terminal(TerminalId),
    /// See [`Conversation::tool_call`].
    ToolCall(ToolCallId),
    /// See [`Conversation::subagent`].
    Subagent(SessionId),
    /// A kind of work that this crate does not know, by its name.
    Other(String),
}

#[derive(Debug, Clone, Default)]
pub(super) struct Work {
    terminals: BTreeMap<TerminalId, Terminal>,
    /// The terminals that have reported since the last close.
    observed: BTreeSet<TerminalId>,
    /// Those whose exit is a close's, and not the agent's word.
    presumed_ended: BTreeSet<TerminalId>,
    pub(super) background: Option<Vec<Background>>,
}

impl Work {
    pub(super) fn terminal_ids(&self) -> impl Iterator<Item = &TerminalId> {
        self.terminals.keys()
    }

    /// The terminal that an update names, and whether it is as the last change left it.
    fn observe(&mut self, id: &TerminalId) -> (&mut Terminal, bool) {
        let is_known = !self.observed.insert(id.clone());
        let terminal = self.terminals.entry(id.clone()).or_default();
        if self.presumed_ended.remove(id) {
            terminal.exit = None;
        }
        (terminal, is_known)
    }
}

impl Conversation {
    /// The terminal that a [`ToolContent::Terminal`](super::ToolContent::Terminal) shows, if it is
    /// the agent's. In version 1 terminals are the client's own, and none is here.
    pub fn terminal(&self, id: &TerminalId) -> Option<&Terminal> {
        self.work.terminals.get(id)
    }

    /// The work in the background, or `None` if the agent does not report it.
    pub fn background(&self) -> Option<&[Background]> {
        self.work.background.as_deref()
    }
}

impl Conversation {
    pub(crate) fn edit_terminal(&mut self, id: TerminalId, edit: impl FnOnce(&mut Terminal)) {
        edit(self.work.observe(&id).0);
        self.changes.push(super::Change::Terminal(id));
    }

    /// `append` adds to the output, and says whether it could.
    pub(crate) fn append_output(
        &mut self,
        id: TerminalId,
        append: impl FnOnce(&mut Terminal) -> bool,
    ) {
        let (terminal, known) = self.work.observe(&id);
        let offset = terminal.output.len();
        self.changes.push(match append(terminal) && known {
            true => super::Change::Output { terminal: id, offset },
            false => super::Change::Terminal(id),
        });
    }

    pub(super) fn end_terminals(&mut self) {
        for id in mem::take(&mut self.work.observed) {
            if let Some(terminal) = self.work.terminals.get_mut(&id).filter(|it| it.exit.is_none())
            {
                terminal.exit = Some(Exit { code: None, signal: None });
                terminal.can_cancel = false;
                self.work.presumed_ended.insert(id.clone());
                self.changes.push(super::Change::Terminal(id));
            }
        }
    }

    pub(crate) fn set_background(&mut self, background: Option<Vec<Background>>) {
        self.changes.set(&mut self.work.background, background, super::Change::Background);
    }
}
