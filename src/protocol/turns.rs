//! The one record of turns, keyed by the request that started each.
//!
//! A turn is entered when its prompt is sent or admitted. It leaves once it has ended and nothing
//! waits on it any more. Whoever needs to know of turns asks here: `prompts` queues and cancels
//! them, and `reported_turns` and `awaited_turns` follow those that outlive their responses.

use std::collections::BTreeMap;

use super::RequestKey;
use crate::schema::{MessageId, SessionId};

/// How far a turn has come.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Stage {
    /// The agent keeps the prompt back, behind an earlier turn.
    Queued,
    /// The prompt has been sent or delivered, and has no response.
    Open,
    /// The agent has acknowledged the prompt, and has yet to report that the work has ended.
    Running,
    /// The client has that acknowledgement, for this message, and waits for the report.
    Inserted(MessageId),
    /// It has ended. A client keeps it until the application has taken that event, and an agent
    /// while its report waits for a replay.
    Ended,
}

#[derive(Debug)]
struct Turn {
    stage: Stage,
    cancelled: bool,
    /// Its session was forgotten, so it does not count for one that is opened under the same id.
    orphaned: bool,
    /// For a client: the place in the input after which updates are its own, once that is known.
    start: Option<u64>,
}

/// How many of a session's turns are in each condition, so that no lookup has to walk them.
#[derive(Debug, Default)]
struct Tally {
    unfinished: isize,
    stopping: isize,
    open: isize,
    running: isize,
    inserted: isize,
    ended: isize,
}

impl Tally {
    fn count(&mut self, turn: &Turn, step: isize) {
        let step_if = |condition| if condition { step } else { 0 };
        let unfinished = !turn.orphaned && turn.stage != Stage::Ended;
        self.unfinished += step_if(unfinished);
        self.stopping += step_if(unfinished && turn.cancelled);
        match turn.stage {
            Stage::Queued => {}
            Stage::Open => self.open += step,
            Stage::Running => self.running += step_if(unfinished),
            Stage::Inserted(_) => self.inserted += step,
            Stage::Ended => self.ended += step,
        }
    }
}

/// One session's turns. Keys count up, so the oldest is first.
#[derive(Debug, Default)]
struct SessionTurns {
    turns: BTreeMap<RequestKey, Turn>,
    tally: Tally,
    latest_start: u64,
}

#[derive(Debug, Default)]
pub(super) struct Turns(BTreeMap<SessionId, SessionTurns>);

/// Changing the record.
impl Turns {
    pub(super) fn open(&mut self, session: &SessionId, key: RequestKey) {
        let SessionTurns { turns, tally, .. } = self.0.entry(session.clone()).or_default();
        let turn = Turn { stage: Stage::Open, cancelled: false, orphaned: false, start: None };
        tally.count(&turn, 1);
        turns.insert(key, turn);
    }

    pub(super) fn set_stage(&mut self, session: &SessionId, key: RequestKey, stage: Stage) {
        self.change(session, key, |turn| turn.stage = stage);
    }

    /// Gives the turn its start, unless it has one.
    pub(super) fn set_start(&mut self, session: &SessionId, key: RequestKey, start: u64) {
        if let Some(SessionTurns { turns, latest_start, .. }) = self.0.get_mut(session)
            && let Some(turn) = turns.get_mut(&key)
        {
            *latest_start = *turn.start.get_or_insert(start);
        }
    }

    /// Marks the session's turns cancelled, and returns those that were not yet, oldest first.
    pub(super) fn cancel(&mut self, session: &SessionId) -> Vec<RequestKey> {
        // An earlier cancel covered all that came before it, so a flood of cancels walks no queue.
        let newest_first = self.of(session).rev().take_while(|(_, turn)| !turn.cancelled);
        let mut keys: Vec<_> = newest_first.map(|(key, _)| *key).collect();
        keys.reverse();
        keys.iter().for_each(|key| self.change(session, *key, |turn| turn.cancelled = true));
        keys
    }

    /// The session is no longer active. Its turns still have to be seen out.
    pub(super) fn forget(&mut self, session: &SessionId) {
        let newest_first = self.of(session).rev().take_while(|(_, turn)| !turn.orphaned);
        for key in newest_first.map(|(key, _)| *key).collect::<Vec<_>>() {
            self.change(session, key, |turn| turn.orphaned = true);
        }
    }

    pub(super) fn remove(&mut self, session: &SessionId, key: RequestKey) {
        let Some(SessionTurns { turns, tally, .. }) = self.0.get_mut(session) else { return };
        turns.remove(&key).inspect(|turn| tally.count(turn, -1));
        if turns.is_empty() {
            self.0.remove(session);
        }
    }

    fn change(&mut self, session: &SessionId, key: RequestKey, change: impl FnOnce(&mut Turn)) {
        if let Some(SessionTurns { turns, tally, .. }) = self.0.get_mut(session)
            && let Some(turn) = turns.get_mut(&key)
        {
            tally.count(turn, -1);
            change(turn);
            tally.count(turn, 1);
        }
    }
}

/// Asking about one turn.
impl Turns {
    pub(super) fn stage(&self, session: &SessionId, key: RequestKey) -> Option<&Stage> {
        Some(&self.get(session, key)?.stage)
    }

    pub(super) fn is_running(&self, session: &SessionId, key: RequestKey) -> bool {
        self.stage(session, key) == Some(&Stage::Running)
    }

    /// Whether the turn is the only one that runs in a session which is still active.
    pub(super) fn is_last_running(&self, session: &SessionId, key: RequestKey) -> bool {
        self.get(session, key).is_some_and(|turn| !turn.orphaned)
            && self.tally(session, |it| it.running) == 1
    }

    pub(super) fn is_cancelled(&self, session: &SessionId, key: RequestKey) -> bool {
        self.get(session, key).is_some_and(|turn| turn.cancelled)
    }

    pub(super) fn start(&self, session: &SessionId, key: RequestKey) -> Option<u64> {
        self.get(session, key)?.start
    }

    /// The next turn that has not ended.
    pub(super) fn unfinished_after(
        &self,
        session: &SessionId,
        key: RequestKey,
    ) -> Option<RequestKey> {
        let mut later = self.0.get(session)?.turns.range(key..).skip(1);
        later.find(|(_, turn)| turn.stage != Stage::Ended).map(|(key, _)| *key)
    }

    fn get(&self, session: &SessionId, key: RequestKey) -> Option<&Turn> {
        self.0.get(session)?.turns.get(&key)
    }
}

/// Asking about a session.
impl Turns {
    /// How many sessions have turns.
    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    pub(super) fn sessions(&self) -> Vec<SessionId> {
        self.0.keys().cloned().collect()
    }

    /// The session's turns at any stage, oldest first.
    pub(super) fn keys(&self, session: &SessionId) -> Vec<RequestKey> {
        self.of(session).map(|(key, _)| *key).collect()
    }

    /// How many turns the session has, at any stage.
    pub(super) fn count(&self, session: &SessionId) -> usize {
        self.0.get(session).map_or(0, |it| it.turns.len())
    }

    /// Whether a turn has not ended.
    pub(super) fn is_busy(&self, session: &SessionId) -> bool {
        self.tally(session, |it| it.unfinished) > 0
    }

    /// Whether just one turn has not ended.
    pub(super) fn is_alone(&self, session: &SessionId) -> bool {
        self.tally(session, |it| it.unfinished) == 1
    }

    /// The start that a turn was last given.
    pub(super) fn latest_start(&self, session: &SessionId) -> u64 {
        self.0.get(session).map_or(0, |it| it.latest_start)
    }

    /// Whether a turn was cancelled and has not ended.
    pub(super) fn is_stopping(&self, session: &SessionId) -> bool {
        self.tally(session, |it| it.stopping) > 0
    }

    /// Whether there are turns that have not ended, and all of them were cancelled.
    pub(super) fn are_all_stopping(&self) -> bool {
        let mut busy =
            self.0.values().map(|it| &it.tally).filter(|it| it.unfinished > 0).peekable();
        busy.peek().is_some() && busy.all(|it| it.stopping == it.unfinished)
    }

    /// How many prompts have been sent or delivered, and have no response.
    pub(super) fn unanswered(&self, session: &SessionId) -> usize {
        self.tally(session, |it| it.open)
    }

    /// The turns whose messages have been inserted, oldest first.
    pub(super) fn inserted(&self, session: &SessionId) -> Vec<(RequestKey, MessageId)> {
        let inserted = self.of(session).filter_map(|(key, turn)| match &turn.stage {
            Stage::Inserted(message) => Some((*key, message.clone())),
            _ => None,
        });
        inserted.take(self.tally(session, |it| it.inserted)).collect()
    }

    /// Whether a client still waits for a prompt's response, or for the end of its work.
    pub(super) fn is_awaited(&self, session: &SessionId) -> bool {
        self.tally(session, |it| it.open + it.inserted) > 0
    }

    /// The turns that have ended and are still kept, oldest first.
    pub(super) fn ended(&self, session: &SessionId) -> Vec<RequestKey> {
        let ended = self.of(session).filter(|(_, turn)| turn.stage == Stage::Ended);
        ended.map(|(key, _)| *key).take(self.tally(session, |it| it.ended)).collect()
    }

    /// The queued prompt that nothing is ahead of. Work that no prompt started is ahead of all.
    pub(super) fn next_to_start(&self, session: &SessionId) -> Option<RequestKey> {
        let (key, turn) = self.of(session).next()?;
        (turn.stage == Stage::Queued && self.tally(session, |it| it.running + it.ended) == 0)
            .then_some(*key)
    }

    fn of(&self, session: &SessionId) -> impl DoubleEndedIterator<Item = (&RequestKey, &Turn)> {
        self.0.get(session).into_iter().flat_map(|it| &it.turns)
    }

    fn tally(&self, session: &SessionId, read: fn(&Tally) -> isize) -> usize {
        self.0.get(session).map_or(0, |it| read(&it.tally).unsigned_abs())
    }
}
