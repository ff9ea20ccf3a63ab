//! How the work in each session stands, in a version whose agents report that in updates.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::check::LONGEST_ID;
use super::end::End;
use super::{Check, Effect, ProtocolState, Role, Side};
use crate::Rule;
use crate::schema::{IdleReason, MessageId, SessionId, TerminalId, ToolCallId};
use crate::wire::{Body, Encoded};

/// What a message says of the work.
#[derive(Debug, Clone)]
pub(crate) enum ActivityChange {
    State(ReportedState),
    /// A user's message is in the conversation.
    Inserted(MessageId),
    /// Whether the client may cancel an item from now on.
    Cancellable(Item, bool),
    ReplayComplete,
    /// Our prompt has gone, and its call ends with the acknowledgement.
    Submitted,
}

#[derive(Debug, Clone)]
pub(crate) struct ReportedState {
    /// Anything but idle, as a state that is not known must not pass for that.
    pub(super) busy: bool,
    lists_background: bool,
    /// The update that reported it, unless that cannot be encoded.
    pub(super) update: Option<Arc<Encoded>>,
}

/// The kinds of state that the rules tell apart.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum StateKind {
    Idle,
    /// Idle, because the work failed.
    Failed,
    Busy,
    /// One that the schema does not have.
    Unknown,
}

/// A report that an agent's connection makes by itself. The version spells it as an update.
pub(crate) enum WorkReport<'a> {
    Running,
    RequiresAction,
    /// The work has ended. `given` is the idle state that the application answered with, and
    /// `reason` replaces the one in that.
    Idle {
        given: Option<&'a Encoded>,
        reason: Option<IdleReason>,
    },
    /// The state that was last reported, or idle if none was.
    Current,
    ReplayComplete,
}

/// Something that the client may be able to cancel by itself.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Item {
    ToolCall(ToolCallId),
    Terminal(TerminalId),
}

#[derive(Debug, Default)]
struct SessionActivity {
    busy: bool,
    /// A client has sent a prompt without awaiting its work, which may be reported at any time.
    had_submission: bool,
    lists_background: bool,
    /// Work that no open turn stands for was cancelled, and idle has not been reported since.
    stopping: bool,
    cancellable: BTreeSet<Item>,
    /// There was no room for some cancellable item, so any may be one.
    incomplete: bool,
    /// Replays that were asked for and have not been marked complete.
    markers_owed: usize,
    /// A resume has to report the state before its response.
    state_owed: bool,
    /// The last state update, if it was ours.
    last_state: Option<Arc<Encoded>>,
}

#[derive(Debug, Default)]
pub(super) struct Activities {
    sessions: BTreeMap<SessionId, SessionActivity>,
    items: usize,
}

impl Activities {
    pub(super) fn len(&self) -> usize {
        self.items
    }

    pub(super) fn is_busy(&self, session: &SessionId) -> bool {
        self.is(session, |it| it.busy)
    }

    /// Whether there may be work that no turn stands for.
    pub(super) fn may_be_busy(&self, session: &SessionId) -> bool {
        self.is(session, |it| it.busy || it.had_submission)
    }

    pub(super) fn busy_sessions(&self) -> impl Iterator<Item = &SessionId> {
        self.sessions.iter().filter(|(_, activity)| activity.busy).map(|(id, _)| id)
    }

    pub(super) fn is_stopping(&self, session: &SessionId) -> bool {
        self.is(session, |it| it.stopping)
    }

    pub(super) fn owes_state(&self, session: &SessionId) -> bool {
        self.is(session, |it| it.state_owed)
    }

    pub(super) fn last_state(&self, session: &SessionId) -> Option<&Encoded> {
        self.sessions.get(session)?.last_state.as_deref()
    }

    pub(super) fn forget(&mut self, session: &SessionId) {
        self.items -= self.sessions.remove(session).map_or(0, |it| it.cancellable.len());
    }

    fn is_cancellable(&self, session: &SessionId, item: &Item) -> bool {
        self.is(session, |it| it.incomplete || it.cancellable.contains(item))
    }

    fn is(&self, session: &SessionId, test: impl FnOnce(&SessionActivity) -> bool) -> bool {
        self.sessions.get(session).is_some_and(test)
    }
}

impl ProtocolState {
    pub(super) fn change_activity(&mut self, session: &SessionId, change: &ActivityChange) {
        if !self.sessions.has(session) {
            return;
        }
        let Activities { sessions, items } = &mut self.activities;
        let activity = sessions.entry(session.clone()).or_default();
        match change {
            ActivityChange::State(state) => {
                (activity.busy, activity.state_owed) = (state.busy, false);
                activity.stopping &= state.busy;
                activity.lists_background = state.lists_background;
            }
            ActivityChange::ReplayComplete => {
                activity.markers_owed = activity.markers_owed.saturating_sub(1);
                activity.state_owed = true;
            }
            ActivityChange::Cancellable(item, false) => {
                *items -= usize::from(activity.cancellable.remove(item));
            }
            ActivityChange::Cancellable(item, true) => {
                let id = match item {
                    Item::ToolCall(id) => id.as_str(),
                    Item::Terminal(id) => id.as_str(),
                };
                if *items < self.config.limits.ids && id.len() <= LONGEST_ID {
                    *items += usize::from(activity.cancellable.insert(item.clone()));
                } else {
                    activity.incomplete |= !activity.cancellable.contains(item);
                }
            }
            ActivityChange::Submitted => activity.had_submission = true,
            ActivityChange::Inserted(_) => {}
        }
    }

    pub(super) fn cancel_activity(&mut self, session: &SessionId) {
        if let Some(activity) = self.activities.sessions.get_mut(session) {
            activity.stopping |= activity.busy && !self.turns.is_busy(session);
        }
    }

    pub(super) fn expect_resume(&mut self, session: &SessionId, replay: bool) {
        if self.reports_work() {
            let activity = self.activities.sessions.entry(session.clone()).or_default();
            activity.markers_owed += usize::from(replay);
            activity.state_owed = true;
        }
    }

    pub(super) fn end_resume(&mut self, session: &SessionId) {
        let open = self.open_replays(session);
        if let Some(activity) = self.activities.sessions.get_mut(session) {
            activity.markers_owed = activity.markers_owed.min(open);
        }
    }

    /// Whether every replay that is open in the session still lacks its marker.
    pub(super) fn owes_marker(&self, session: &SessionId) -> bool {
        let open = self.open_replays(session);
        open > 0 && self.activities.is(session, |it| it.markers_owed >= open)
    }

    fn open_replays(&self, session: &SessionId) -> usize {
        self.sessions.active.get(session).map_or(0, |session| session.open_replays())
    }
}

impl<R: Role> End<R> {
    /// An agent keeps its last state, to repeat it. A client looks for the ends of its turns.
    pub(super) fn follow_activity(&mut self, session: &SessionId, change: &ActivityChange) {
        match (R::OWN_SIDE, change) {
            (Side::Agent, ActivityChange::State(state)) => {
                if let Some(activity) = self.state.activities.sessions.get_mut(session) {
                    activity.last_state = state.update.clone();
                }
            }
            (Side::Client, ActivityChange::State(state)) => self.note_state(session, state),
            (Side::Client, ActivityChange::Inserted(message)) => self.note_echo(session, message),
            _ => {}
        }
    }
}

impl Check<'_> {
    /// Checks the state `update`. `has_list` says that it lists the background work.
    pub(crate) fn work_state(
        &mut self,
        session: &SessionId,
        kind: StateKind,
        has_list: bool,
        update: &dyn Body,
    ) -> ActivityChange {
        let activities = &self.state.activities;
        let listed = activities.is(session, |it| it.lists_background);
        let lists_background = has_list || (listed && kind == StateKind::Unknown);
        if listed && !lists_background {
            self.breach(Rule::BackgroundList, "the state before this one listed background work");
        }
        // The peer's failure may have crossed our cancel.
        if self.is_ours() && kind == StateKind::Failed && activities.is_stopping(session) {
            self.breach(Rule::CancelConfirm, "the work was cancelled");
        }
        let busy = matches!(kind, StateKind::Busy | StateKind::Unknown);
        let update = Encoded::new(update).ok().map(Arc::new);
        ActivityChange::State(ReportedState { busy, lists_background, update })
    }

    /// What an update changes for an item. `offers_cancel` is `None` if the update does not say.
    pub(crate) fn item(
        &self,
        session: &SessionId,
        item: impl FnOnce() -> Item,
        offers_cancel: Option<bool>,
        ended: bool,
    ) -> Option<ActivityChange> {
        let (cancellable, item) = (if ended { false } else { offers_cancel? }, item());
        (cancellable || self.state.activities.is_cancellable(session, &item))
            .then_some(ActivityChange::Cancellable(item, cancellable))
    }

    pub(crate) fn replay_complete(&mut self, session: &SessionId) -> ActivityChange {
        if !self.state.activities.is(session, |it| it.markers_owed > 0) {
            self.breach(Rule::ResumeMarker, "no replay of the session is unfinished");
        }
        ActivityChange::ReplayComplete
    }

    /// Checks what has to come before the response to a resume.
    pub(super) fn resumed(&mut self, session: &SessionId, replay: bool) {
        if replay && self.state.owes_marker(session) {
            self.breach(Rule::ResumeSequence, "the replay was not marked complete");
        } else if self.state.activities.owes_state(session) {
            self.breach(Rule::ResumeSequence, "the session's state was not reported");
        }
    }

    pub(crate) fn cancel_tool_call(&mut self, session: &SessionId, id: &ToolCallId) -> Effect {
        self.cancel_item(session, &Item::ToolCall(id.clone()))
    }

    pub(crate) fn cancel_terminal(&mut self, session: &SessionId, id: &TerminalId) -> Effect {
        self.cancel_item(session, &Item::Terminal(id.clone()))
    }

    fn cancel_item(&mut self, session: &SessionId, item: &Item) -> Effect {
        if !self.state.sessions.has(session) {
            self.inactive(Rule::SessionUnknown, session);
        } else if !self.state.activities.is_cancellable(session, item) {
            self.breach(Rule::ItemCancel, "it is unknown, has ended, or cannot be cancelled");
        }
        Effect::None
    }
}
