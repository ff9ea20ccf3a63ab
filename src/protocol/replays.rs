//! An agent's replays, in a version where it reports its work.
//!
//! A resume that asks for the history gets that, a marker, the current state and then its response.
//! Live updates of the session are held from when the application is given it until it has been
//! answered. Once many are held, their sender is told to wait.

use std::collections::{BTreeMap, BTreeSet};

use super::end::End;
use super::{Check, Role, Update, Viewpoint, WorkReport};
use crate::jsonrpc::{PATIENCE, ReplyId, Urgency};
use crate::schema::SessionId;
use crate::{Error, Result, Rule};

#[derive(Debug, Default)]
pub(super) struct Replays {
    /// The open resumes that asked for a replay.
    open: BTreeMap<SessionId, BTreeSet<ReplyId>>,
    /// A live update was turned away, and its sender waits for `Event::Writable`.
    has_waiting_sender: bool,
    /// For how many seconds it has waited while no history went out.
    stalled: u32,
}

impl Replays {
    pub(super) fn len(&self) -> usize {
        self.open.len()
    }

    #[inline]
    pub(super) fn has(&self, session: &SessionId, request: Option<ReplyId>) -> bool {
        self.open.get(session).zip(request).is_some_and(|(open, id)| open.contains(&id))
    }

    #[inline]
    pub(super) fn holds_up_a_sender(&self) -> bool {
        self.has_waiting_sender
    }
}

impl Check<'_> {
    /// Checks a place to replay from that the schema does not have. An agent that took it for the
    /// start would replay the wrong history.
    pub(crate) fn unknown_replay_start(&mut self, tag: &str) {
        if self.findings.viewpoint == Viewpoint::Receiver || !self.takes_unknown(tag) {
            self.breach(Rule::ResumeCursor, format_args!("`{tag}` is no place to replay from"));
        }
    }
}

impl<R: Role> End<R> {
    pub(super) fn start_replay(&mut self, session: &SessionId, id: ReplyId) {
        if self.state.reports_work() {
            self.replays.open.entry(session.clone()).or_default().insert(id);
        }
    }

    /// The resume that live updates of the session have to wait for.
    #[inline]
    pub(super) fn running_replay(&self, session: &SessionId) -> Option<ReplyId> {
        self.replays.open.get(session)?.iter().rev().copied().find(|id| self.rpc.is_delivered(*id))
    }

    /// Sends an update of the application's. One that is `live` waits for any replay of the session.
    #[inline]
    pub(super) fn update(
        &mut self,
        session: &SessionId,
        update: &R::SessionUpdate,
        live: bool,
    ) -> Result<()> {
        match self.running_replay(session) {
            None => self.send_update(session, update, Urgency::Waits)?,
            Some(replay) if live => {
                self.check_room_for_live_update(session)?;
                self.hold_live(replay, session, update.clone(), true)?;
            }
            Some(_) => {
                self.replays.stalled = 0;
                self.send_update(session, update, Urgency::Waits)?;
            }
        }
        if update.ends_message() {
            self.state.message_ids.end_message(session);
        }
        Ok(())
    }

    /// Has the sender wait once half of the room for held updates is used, which leaves the rest to
    /// other sessions. A turn that was cancelled goes on, and so does one that the replay may be
    /// waiting for, as for a lock that it holds. Either fails at the limit.
    fn check_room_for_live_update(&mut self, session: &SessionId) -> Result<()> {
        self.rpc.check_open()?;
        let limits = self.state.config.limits;
        let is_crowded = self.held.len() >= limits.held_updates / 2
            || self.rpc.kept_bytes() > limits.retained / 2;
        if is_crowded && self.replays.stalled < PATIENCE && !self.state.turns.is_stopping(session) {
            self.replays.has_waiting_sender = true;
            return Err(Error::Blocked);
        }
        Ok(())
    }

    /// Something has changed for the senders of live updates that were told to wait.
    pub(super) fn retry_live_updates(&mut self) {
        if std::mem::take(&mut self.replays.has_waiting_sender) {
            self.rpc.owe_writable();
        }
    }

    /// A second has passed.
    pub(super) fn age_replays(&mut self) {
        if self.replays.has_waiting_sender
            && !self.rpc.has_enough_unsent()
            && !self.rpc.is_blocked()
        {
            self.replays.stalled += 1;
        }
        if self.replays.stalled >= PATIENCE {
            self.retry_live_updates();
        }
    }

    /// A load or resume is about to be answered. Sends what has to come before a success.
    pub(super) fn finish_resume(
        &mut self,
        session: &SessionId,
        id: ReplyId,
        replay: bool,
        succeeds: bool,
    ) {
        if let Some(open) = self.replays.open.get_mut(session)
            && open.remove(&id)
        {
            if open.is_empty() {
                self.replays.open.remove(session);
            }
            self.replays.stalled = 0;
            self.retry_live_updates();
        }
        if replay && self.running_replay(session).is_none() {
            for turn in self.state.turns.ended(session) {
                self.start_next_prompt(session, turn);
            }
        }
        if succeeds && replay && self.state.owes_marker(session) {
            self.report_now(session, WorkReport::ReplayComplete);
        }
        if succeeds && self.state.activities.owes_state(session) {
            self.report_now(session, WorkReport::Current);
        }
    }
}
