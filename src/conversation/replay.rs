//! A load under way. Its replay is a conversation of its own, which takes the place of the history
//! only once it is whole.

use std::mem;

use super::{Change, Conversation, State, Usage};
use crate::Error;

#[derive(Debug, Clone)]
pub(super) enum Replay {
    /// There was no entry to lose, so the replay shows as it comes. A failure brings `before` back.
    Shown { before: Conversation },
    Hidden {
        replayed: Conversation,
        /// A turn was running, and nothing marks its updates off from the replay's. They are taken
        /// for either until the user's first message, which only a replay would bring.
        may_be_live: bool,
    },
}

impl Replay {
    fn hidden(may_be_live: bool) -> Option<Box<Self>> {
        Some(Box::new(Self::Hidden { replayed: Conversation::new(), may_be_live }))
    }
}

impl Conversation {
    pub(crate) fn start_replay(&mut self) {
        self.drop_replay();
        if self.entries().is_empty() {
            let before = self.replace_with(Self::new());
            self.replay = Some(Box::new(Replay::Shown { before }));
        } else {
            self.replay = Replay::hidden(self.state().is_busy());
        }
    }

    /// Folds an update into the conversation that it belongs to.
    #[inline]
    pub(crate) fn route<U: Clone>(&mut self, update: U, is_users: bool, fold: fn(U, &mut Self)) {
        let Some(Replay::Hidden { replayed, may_be_live }) = self.replay.as_deref_mut() else {
            return fold(update, self);
        };
        if is_users && mem::take(may_be_live) && !replayed.entries().is_empty() {
            *replayed = Self::new();
        }
        let live = (*may_be_live && self.turns.state.is_busy()).then(|| update.clone());
        fold(update, replayed);
        replayed.take_changes();
        if let Some(update) = live {
            fold(update, self);
        }
    }

    /// Folds what is never replayed, and has to be there however a load ends.
    pub(crate) fn fold_live(&mut self, fold: impl Fn(&mut Self)) {
        if let Some(Replay::Hidden { replayed, .. }) = self.replay.as_deref_mut() {
            fold(replayed);
            replayed.take_changes();
        }
        fold(self);
    }

    /// The replay, if there was one, is whole.
    pub(crate) fn finish_replay(&mut self) {
        if let Some(Replay::Hidden { mut replayed, .. }) = self.replay.take().map(|it| *it) {
            replayed.turns.take_open_prompts(&self.turns);
            self.replace_with(replayed);
        }
        // What a replay said of subagents is history.
        self.forget_subagents();
    }

    /// As `finish_replay`, at a response that need not follow one, and may follow live updates.
    pub(crate) fn finish_unmarked_replay(&mut self) {
        if self.replay.is_some() {
            self.finish_replay();
        }
    }

    pub(crate) fn fail_replay(&mut self, error: &Error) {
        // An agent does not know that we have stopped waiting, and may replay on.
        if self.drop_replay() && matches!(error, Error::Timeout) {
            self.replay = Replay::hidden(self.state().is_busy());
        }
    }

    /// The session goes on with what shows, or has ended: no more of a replay is expected.
    pub(crate) fn leave_replay(&mut self) {
        self.replay = None;
    }

    /// Goes back to before the load, and returns whether there was one.
    fn drop_replay(&mut self) -> bool {
        let Some(replay) = self.replay.take() else { return false };
        if let Replay::Shown { before } = *replay {
            self.replace_with(before);
        }
        true
    }

    /// Reports all that `next` holds as new, so that a view can be built from changes alone.
    fn replace_with(&mut self, next: Self) -> Self {
        let mut previous = mem::replace(self, next);
        let mut changes = previous.take_changes();
        changes.push(Change::Cleared);
        changes.extend((0..self.entries().len()).map(Change::Added));
        changes.extend(self.plans().map(|plan| Change::Plan(plan.id.clone())));
        changes.extend(self.work.terminal_ids().cloned().map(Change::Terminal));
        let has_info = self.title().or(self.updated_at()).is_some() || self.meta().is_some();
        let parts = [
            (self.background().is_some(), Change::Background),
            (!self.commands().is_empty(), Change::Commands),
            (!self.modes().is_empty() || self.mode().is_some(), Change::Modes),
            (!self.settings().is_empty(), Change::Settings),
            (has_info, Change::Info),
            (*self.usage() != Usage::default(), Change::Usage),
            (self.notice().is_some(), Change::Notice),
            (*self.state() != State::Idle, Change::State),
        ];
        changes.extend(parts.into_iter().filter_map(|(is_held, change)| is_held.then_some(change)));
        self.changes = changes;
        previous
    }
}
