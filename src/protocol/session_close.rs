//! A close waits for its session's turns.
//!
//! The agent's application is given the request only when those turns, which it has cancelled, have
//! ended or have outlasted the grace period. So a turn can still save its work, with all that the
//! session has. Later requests about the session wait behind the close.
//!
//! With no clock that wait might never end. The bare core therefore delivers a close at once, and
//! answers the turns that are still open when the close is answered.

use std::collections::BTreeMap;

use super::end::End;
use super::{Effect, RequestKey, Role};
use crate::jsonrpc::ReplyId;
use crate::schema::SessionId;

#[derive(Debug, Default)]
pub(super) struct WaitingCloses(BTreeMap<SessionId, WaitingClose>);

#[derive(Debug, Default)]
struct WaitingClose {
    /// The close, and the requests behind it.
    requests: Vec<ReplyId>,
    seconds: u32,
}

impl WaitingCloses {
    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    pub(super) fn has(&self, session: &SessionId) -> bool {
        self.0.contains_key(session)
    }
}

impl<R: Role> End<R> {
    /// Whether a request with this effect, which names `session`, has to wait for that one's turns.
    pub(super) fn waits_for_turns(&self, effect: &Effect, session: &SessionId) -> bool {
        let closes_busy = matches!(effect, Effect::Close(_)) && self.state.turns.is_busy(session);
        (closes_busy && self.rpc.has_clock()) || self.closes.has(session)
    }

    pub(super) fn park_until_turns_end(
        &mut self,
        session: SessionId,
        id: ReplyId,
        request: R::Request,
    ) {
        self.closes.0.entry(session).or_default().requests.push(id);
        self.rpc.park(id, request);
    }

    /// Delivers the session's close, if one waits and no turn is left.
    pub(super) fn release_close(&mut self, session: &SessionId) {
        if self.closes.has(session) && !self.state.turns.is_busy(session) {
            let waiting = self.closes.0.remove(session).unwrap_or_default();
            waiting.requests.into_iter().for_each(|id| self.rpc.unpark(id));
        }
    }

    /// A second has passed.
    pub(super) fn age_closes(&mut self) {
        self.closes.0.values_mut().for_each(|close| close.seconds += 1);
        let waiting: Vec<_> =
            self.closes.0.iter().map(|(id, it)| (id.clone(), it.seconds)).collect();
        for (session, seconds) in waiting {
            if seconds >= self.state.config.limits.grace_seconds() {
                for key in self.state.turns.keys(&session) {
                    if let RequestKey::Theirs(id) = key {
                        self.cut_short(id);
                    }
                }
            }
            // The application may also have forgotten the session.
            self.release_close(&session);
        }
    }
}
