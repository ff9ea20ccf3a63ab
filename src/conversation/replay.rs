//! A load under way. Its replay is a conversation of its own, which takes the place of the history
//! only once it is whole.

use std::mem;

use super::{Author, Change, Content, Conversation, Entry, State, Usage};
use crate::Error;

#[derive(Debug, Clone)]
pub(super) enum Replay {
    /// There was no entry to lose, so the replay shows as it comes. A failure brings `before` back.
    Shown {
        before: Conversation,
    },
    Hidden(Hidden),
}

#[derive(Debug, Clone, Default)]
pub(super) struct Hidden {
    replayed: Conversation,
    live: Live,
    /// The prompts that were sent during the load, too late for its replay.
    prompts: Vec<Content>,
}

/// Which updates may be a turn's. Nothing marks those off from the replay's, so they go to both.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
enum Live {
    #[default]
    None,
    /// A turn was running at the load. Only a replay would bring a message of the user's.
    UntilUser,
    /// A prompt was sent since. The application may not have told us that the load failed. So if that
    /// turn runs to its end first, the load counts as over.
    All,
}

impl Conversation {
    pub(crate) fn start_replay(&mut self) {
        self.drop_replay();
        if self.entries().is_empty() {
            let before = self.replace_with(Self::new());
            self.replay = Some(Box::new(Replay::Shown { before }));
        } else {
            self.hide_replay();
        }
    }

    fn hide_replay(&mut self) {
        let live = if self.state().is_busy() { Live::UntilUser } else { Live::None };
        self.replay = Some(Box::new(Replay::Hidden(Hidden { live, ..Hidden::default() })));
    }

    /// We are sending a prompt, whose turn has to show.
    pub(super) fn prompt_during_replay(&mut self) {
        let Some(replay) = self.replay.take() else { return };
        let hidden = match *replay {
            Replay::Shown { .. } => Hidden { replayed: self.clone(), ..Hidden::default() },
            Replay::Hidden(hidden) => hidden,
        };
        self.replay = Some(Box::new(Replay::Hidden(Hidden { live: Live::All, ..hidden })));
    }

    pub(super) fn add_after_replay(&mut self, prompt: &Content) {
        if let Some(Replay::Hidden(hidden)) = self.replay.as_deref_mut() {
            hidden.prompts.push(prompt.clone());
        }
    }

    pub(super) fn end_turn_during_replay(&mut self) {
        self.replay.take_if(|it| matches!(**it, Replay::Hidden(Hidden { live: Live::All, .. })));
    }

    /// Folds an update into the conversation that it belongs to.
    #[inline]
    pub(crate) fn route<U: Clone>(&mut self, update: U, is_users: bool, fold: fn(U, &mut Self)) {
        let Some(Replay::Hidden(Hidden { replayed, live, prompts })) = self.replay.as_deref_mut()
        else {
            return fold(update, self);
        };
        if is_users && *live == Live::UntilUser {
            *live = Live::None;
            if !replayed.entries().is_empty() {
                *replayed = Self::new();
            }
        }
        let may_be_live = match live {
            Live::None => false,
            Live::UntilUser => self.turns.state.is_busy(),
            Live::All => true,
        };
        let copy = may_be_live.then(|| update.clone());
        fold(update, replayed);
        replayed.take_changes();
        if is_users && *live == Live::All && repeats(replayed, self.transcript.entries(), prompts) {
            *live = Live::None;
        } else if let Some(update) = copy {
            fold(update, self);
        }
    }

    /// Folds what is never replayed, and has to be there however a load ends.
    pub(crate) fn fold_live(&mut self, fold: impl Fn(&mut Self)) {
        if let Some(Replay::Hidden(Hidden { replayed, .. })) = self.replay.as_deref_mut() {
            fold(replayed);
            replayed.take_changes();
        }
        fold(self);
    }

    /// The replay, if there was one, is whole.
    pub(crate) fn finish_replay(&mut self) {
        if let Some(Replay::Hidden(hidden)) = self.replay.take().map(|it| *it) {
            let Hidden { mut replayed, prompts, .. } = hidden;
            prompts.into_iter().for_each(|prompt| replayed.start_turn(prompt));
            replayed.take_open_prompts(self);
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
            self.hide_replay();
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

/// Whether the last words in `replayed` are the user's from the history, and no echo of a new prompt.
/// The replay is then still running.
fn repeats(replayed: &Conversation, history: &[Entry], prompts: &[Content]) -> bool {
    fn users(entry: &Entry) -> Option<&Content> {
        let Entry::Message(message) = entry else { return None };
        (message.author == Author::User).then_some(&message.content)
    }
    let Some(words) = replayed.entries().last().and_then(users).map(Content::text) else {
        return false;
    };
    let starts_so = |content: &Content| content.text().starts_with(&*words);
    !prompts.iter().any(starts_so) && history.iter().filter_map(users).any(starts_so)
}
