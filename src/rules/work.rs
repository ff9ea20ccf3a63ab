//! How the work in each session stands, where the agent reports that in updates.

use std::any::Any;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::{Check, Effect, LONGEST_ID, Ledger};
use crate::Rule;
use crate::schema::{MessageId, ProtocolVersion, SessionId, TerminalId, ToolCallId};

/// What an update says of the work.
#[derive(Debug, Clone)]
pub(crate) enum Progress {
    State(Reported),
    /// A user's message is in the conversation.
    Inserted(MessageId),
    /// Whether the client may cancel an item from now on.
    Cancellable(Item, bool),
    ReplayComplete,
}

/// A state that the agent reported.
#[derive(Debug, Clone)]
pub(crate) struct Reported {
    /// Anything but idle, as a state that is not known must not pass for that.
    pub(crate) busy: bool,
    pub(crate) lists_background: bool,
    /// The version's own value.
    pub(crate) update: Arc<dyn Any + Send + Sync>,
}

/// Something that the client may be able to cancel by itself.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Item {
    ToolCall(ToolCallId),
    Terminal(TerminalId),
}

#[derive(Debug, Default)]
pub(crate) struct Work {
    pub(crate) busy: bool,
    pub(crate) lists_background: bool,
    /// Work that no open turn stands for was cancelled, and idle has not been reported since.
    pub(crate) stopping: bool,
    cancellable: BTreeSet<Item>,
    /// There was no room for some cancellable item, so any may be one.
    incomplete: bool,
    /// Replays that were asked for and have not been marked complete.
    pub(crate) markers_owed: usize,
    pub(crate) state_owed: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Works {
    /// The version has such updates.
    reported: bool,
    sessions: BTreeMap<SessionId, Work>,
    items: usize,
    /// If an end asks for them: the sessions that it has yet to forget too.
    pub(crate) forgotten: Option<Vec<SessionId>>,
}

impl Works {
    pub(super) fn new(version: ProtocolVersion) -> Self {
        Self { reported: version >= ProtocolVersion::V2, ..Self::default() }
    }

    pub(super) fn len(&self) -> usize {
        self.items
    }

    pub(crate) fn get(&self, session: &SessionId) -> Option<&Work> {
        self.sessions.get(session)
    }

    pub(crate) fn is_cancellable(&self, session: &SessionId, item: &Item) -> bool {
        self.get(session).is_some_and(|work| work.incomplete || work.cancellable.contains(item))
    }

    pub(super) fn forget(&mut self, session: &SessionId) {
        self.forgotten.iter_mut().for_each(|list| list.push(session.clone()));
        self.items -= self.sessions.remove(session).map_or(0, |work| work.cancellable.len());
    }
}

impl Ledger {
    pub(super) fn open_work(&mut self, effect: &Effect) {
        let (Effect::Progress(session, _)
        | Effect::Attach { session, .. }
        | Effect::Cancel(session)) = effect
        else {
            return;
        };
        let Works { reported, sessions, items, .. } = &mut self.works;
        if !*reported || !(self.sessions.has(session) || matches!(effect, Effect::Attach { .. })) {
            return;
        }
        let work = sessions.entry(session.clone()).or_default();
        match effect {
            Effect::Attach { replay, .. } => {
                work.markers_owed += usize::from(*replay);
                work.state_owed = true;
            }
            Effect::Cancel(_) => work.stopping |= work.busy && !self.sessions.is_busy(session),
            Effect::Progress(_, Progress::State(state)) => {
                (work.busy, work.state_owed) = (state.busy, false);
                work.stopping &= state.busy;
                work.lists_background = state.lists_background;
            }
            Effect::Progress(_, Progress::ReplayComplete) => {
                work.markers_owed = work.markers_owed.saturating_sub(1);
                work.state_owed = true;
            }
            Effect::Progress(_, Progress::Cancellable(item, false)) => {
                *items -= usize::from(work.cancellable.remove(item));
            }
            Effect::Progress(_, Progress::Cancellable(item, true)) => {
                let id = match item {
                    Item::ToolCall(id) => id.as_str(),
                    Item::Terminal(id) => id.as_str(),
                };
                if *items < self.config.limits.ids && id.len() <= LONGEST_ID {
                    *items += usize::from(work.cancellable.insert(item.clone()));
                } else {
                    work.incomplete |= !work.cancellable.contains(item);
                }
            }
            _ => {}
        }
    }

    /// Whether every replay that is open in the session still lacks its marker.
    pub(crate) fn owes_marker(&self, session: &SessionId) -> bool {
        let open = self.sessions.active.get(session).map_or(0, |session| session.loading);
        open > 0 && self.works.get(session).is_some_and(|work| work.markers_owed >= open)
    }

    pub(super) fn check_resumed(&self, session: &SessionId, replay: bool, check: &mut Check<'_>) {
        if replay && self.owes_marker(session) {
            check.breach(Rule::ResumeSequence, "the replay was not marked complete");
        } else if self.works.get(session).is_some_and(|work| work.state_owed) {
            check.breach(Rule::ResumeSequence, "the session's state was not reported");
        }
    }

    pub(super) fn end_resume(&mut self, session: &SessionId) {
        let open = self.sessions.active.get(session).map_or(0, |session| session.loading);
        if let Some(work) = self.works.sessions.get_mut(session) {
            work.markers_owed = work.markers_owed.min(open);
        }
    }

    /// Checks a prompt for a session that takes them however busy it is.
    pub(crate) fn check_promptable(&self, session: &SessionId, check: &mut Check<'_>) {
        self.session_for_client(session, check);
    }

    pub(crate) fn check_cancel_item(
        &self,
        session: &SessionId,
        item: &Item,
        check: &mut Check<'_>,
    ) -> Effect {
        if !self.sessions.has(session) {
            check.inactive(Rule::SessionUnknown, session);
        } else if !self.works.is_cancellable(session, item) {
            check.breach(Rule::ItemCancel, "it is unknown, has ended, or cannot be cancelled");
        }
        Effect::None
    }
}
