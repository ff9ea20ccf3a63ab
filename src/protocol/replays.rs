//! An agent's replays, in a version where it reports its work.
//!
//! A resume that asks for the history gets that, a marker, the current state and then its response.
//! Live updates of the session wait until it has been answered.

use std::collections::{BTreeMap, BTreeSet};

use super::end::End;
use super::{Check, Role, Update, Viewpoint, WorkReport};
use crate::jsonrpc::{ReplyId, Urgency};
use crate::schema::SessionId;
use crate::{Result, Rule};

/// The open resumes that asked for a replay.
#[derive(Debug, Default)]
pub(super) struct Replays(BTreeMap<SessionId, BTreeSet<ReplyId>>);

impl Replays {
    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    /// The resume that live updates of the session have to wait for.
    #[inline]
    pub(super) fn latest(&self, session: &SessionId) -> Option<ReplyId> {
        self.0.get(session)?.last().copied()
    }

    #[inline]
    pub(super) fn has(&self, session: &SessionId, request: Option<ReplyId>) -> bool {
        self.0.get(session).zip(request).is_some_and(|(open, id)| open.contains(&id))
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
            self.replays.0.entry(session.clone()).or_default().insert(id);
        }
    }

    /// Sends an update of the application's. One that is `live` waits for any replay of the session.
    #[inline]
    pub(super) fn update(
        &mut self,
        session: &SessionId,
        update: &R::SessionUpdate,
        live: bool,
    ) -> Result<()> {
        match self.replays.latest(session).filter(|_| live) {
            Some(replay) => self.hold_live(replay, session, update.clone(), true)?,
            None => self.send_update(session, update, Urgency::Waits)?,
        }
        if update.ends_message() {
            self.state.message_ids.end_message(session);
        }
        Ok(())
    }

    /// A load or resume is about to be answered. Sends what has to come before a success.
    pub(super) fn finish_resume(
        &mut self,
        session: &SessionId,
        id: ReplyId,
        replay: bool,
        succeeds: bool,
    ) {
        if self.replays.0.get_mut(session).is_some_and(|open| open.remove(&id) && open.is_empty()) {
            self.replays.0.remove(session);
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
