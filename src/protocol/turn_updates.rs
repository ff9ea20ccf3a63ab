//! Which of a session's updates belong to one of a client's turns.
//!
//! No update names its prompt, so a turn has those from its *start* up to its end. A start is a place
//! in the input, and a turn that is alone in its session starts when it is sent. For any other it is
//! known only later:
//!
//! - Where work is reported, it is where the turn's message was inserted: see `awaited_turns`.
//! - In version 1 it is the end of the turn before. If that one is still open when this one ends, the
//!   agent has run them side by side, and this one has shared its start.

use super::Role;
use super::end::End;
use crate::jsonrpc::CallId;
use crate::schema::SessionId;

/// The start of a turn that has every update from when it was sent.
const WHEN_SENT: u64 = 0;
/// The start of a turn whose message was never inserted.
const NEVER: u64 = u64::MAX;

impl<R: Role> End<R> {
    /// Our prompt has gone.
    pub(super) fn start_if_alone(&mut self, session: &SessionId, id: CallId) {
        let (turns, activities) = (&mut self.state.turns, &self.state.activities);
        if turns.is_alone(session) && !activities.may_be_busy(session) {
            turns.set_start(session, id.into(), WHEN_SENT);
        }
    }

    /// Our turn is ending at this place in the input. Returns its start.
    pub(super) fn end_turn_updates(&mut self, session: &SessionId, id: CallId) -> u64 {
        let (reports_work, turns) = (self.state.reports_work(), &mut self.state.turns);
        match turns.start(session, id.into()) {
            start if reports_work => start.unwrap_or(NEVER),
            None => turns.latest_start(session),
            Some(start) => {
                if let Some(next) = turns.unfinished_after(session, id.into()) {
                    turns.set_start(session, next, self.rpc.last_place());
                }
                start
            }
        }
    }
}
