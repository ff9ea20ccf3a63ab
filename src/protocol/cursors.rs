//! The points in a session's history that a fork may start from. They are unstable.
//!
//! Only a session that was made on this connection has had all its cursors announced here. Of any
//! other, and of one with more cursors than the limit, an unknown cursor is the agent's to judge.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::check::LONGEST_ID;
use super::{Capability, Check, Effect, ProtocolState};
use crate::Rule;
use crate::schema::SessionId;

/// What a `cursor_update` says.
#[derive(Debug, Clone)]
pub(crate) struct CursorChange {
    pub(super) session: SessionId,
    pub(super) id: Arc<str>,
    /// A hash of its anchor, whose size is the peer's choice.
    pub(super) anchor: Option<u64>,
    pub(super) forkable: Option<bool>,
}

#[derive(Debug)]
struct Cursor {
    anchor: Option<u64>,
    forkable: bool,
}

#[derive(Debug, Default)]
struct History {
    cursors: BTreeMap<Arc<str>, Cursor>,
    /// A cursor that is not here was never announced.
    complete: bool,
}

#[derive(Debug, Default)]
pub(super) struct Cursors {
    sessions: BTreeMap<SessionId, History>,
    count: usize,
}

impl Cursors {
    pub(super) fn len(&self) -> usize {
        self.count
    }

    pub(super) fn forget(&mut self, session: &SessionId) {
        self.count -= self.sessions.remove(session).map_or(0, |history| history.cursors.len());
    }

    /// `Some(None)` if the cursor is known not to have been announced.
    fn find(&self, session: &SessionId, id: &str) -> Option<Option<&Cursor>> {
        let history = self.sessions.get(session)?;
        let cursor = history.cursors.get(id);
        (history.complete || cursor.is_some()).then_some(cursor)
    }
}

impl ProtocolState {
    /// A session has been made, so every cursor that it gets will be seen.
    pub(super) fn start_cursors(&mut self, session: &SessionId) {
        if self.config.unstable {
            let history = History { complete: true, ..History::default() };
            self.cursors.sessions.entry(session.clone()).or_insert(history);
        }
    }

    pub(super) fn announce_cursor(&mut self, change: &CursorChange) {
        if !self.sessions.has(&change.session) {
            return;
        }
        let Cursors { sessions, count } = &mut self.cursors;
        let history = sessions.entry(change.session.clone()).or_default();
        if let Some(cursor) = history.cursors.get_mut(&change.id) {
            cursor.anchor = cursor.anchor.or(change.anchor);
            cursor.forkable = change.forkable.unwrap_or(cursor.forkable);
        } else if *count >= self.config.limits.ids || change.id.len() > LONGEST_ID {
            history.complete = false;
        } else if let Some(forkable) = change.forkable.or(history.complete.then_some(false)) {
            history.cursors.insert(change.id.clone(), Cursor { anchor: change.anchor, forkable });
            *count += 1;
        }
    }
}

impl Check<'_> {
    pub(super) fn cursor_change(&mut self, change: CursorChange) -> Effect {
        self.gate_unstable(Rule::GateOutput, Capability::Cursors);
        let id = &change.id;
        match (self.state.cursors.find(&change.session, id), change.anchor) {
            (Some(None), None) => {
                self.breach(Rule::CursorAnchor, format_args!("new cursor `{id}` has no anchor"));
            }
            (Some(Some(Cursor { anchor: Some(old), .. })), Some(new)) if *old != new => {
                self.breach(Rule::CursorAnchor, format_args!("cursor `{id}` was moved"));
            }
            _ => {}
        }
        Effect::Cursor(change.into())
    }

    /// Checks the cursor that a fork of `source` starts at.
    pub(super) fn fork_cursor(&mut self, source: &SessionId, id: &str) {
        if self
            .state
            .cursors
            .find(source, id)
            .is_some_and(|known| known.is_none_or(|it| !it.forkable))
        {
            self.breach(
                Rule::ForkCursor,
                format_args!("the session has no cursor `{id}` that allows a fork"),
            );
        }
    }
}
