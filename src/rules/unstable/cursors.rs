//! The points in a session's history that a fork may start from.
//!
//! Only a session that was made on this connection has had all its cursors announced here. Of any
//! other, and of one with more cursors than the limit, an unknown cursor is the agent's to judge.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::Change;
use crate::Rule;
use crate::rules::check::LONGEST_ID;
use crate::rules::{Check, Effect, Ledger};
use crate::schema::{CursorAnchor, CursorId, CursorUpdate, SessionId};

/// What a `cursor_update` says.
#[derive(Debug, Clone)]
pub(crate) struct Announcement {
    pub(super) session: SessionId,
    id: CursorId,
    anchor: Option<u64>,
    forkable: Option<bool>,
}

#[derive(Debug)]
struct Cursor {
    anchor: Option<u64>,
    forkable: bool,
}

#[derive(Debug, Default)]
struct History {
    cursors: BTreeMap<CursorId, Cursor>,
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

    pub(super) fn start(&mut self, session: &SessionId) {
        let history = History { complete: true, ..History::default() };
        self.sessions.entry(session.clone()).or_insert(history);
    }

    pub(super) fn announce(&mut self, update: &Announcement, most: usize) {
        let history = self.sessions.entry(update.session.clone()).or_default();
        if let Some(cursor) = history.cursors.get_mut(&update.id) {
            cursor.anchor = cursor.anchor.or(update.anchor);
            cursor.forkable = update.forkable.unwrap_or(cursor.forkable);
        } else if self.count >= most || update.id.as_str().len() > LONGEST_ID {
            history.complete = false;
        } else if let Some(forkable) = update.forkable.or(history.complete.then_some(false)) {
            history.cursors.insert(update.id.clone(), Cursor { anchor: update.anchor, forkable });
            self.count += 1;
        }
    }

    pub(super) fn forget(&mut self, session: &SessionId) {
        self.count -= self.sessions.remove(session).map_or(0, |history| history.cursors.len());
    }

    /// `Some(None)` if the cursor is known not to have been announced.
    fn find(&self, session: &SessionId, id: &CursorId) -> Option<Option<&Cursor>> {
        let history = self.sessions.get(session)?;
        let cursor = history.cursors.get(id);
        (history.complete || cursor.is_some()).then_some(cursor)
    }
}

impl Ledger {
    pub(crate) fn check_cursor(
        &self,
        session: &SessionId,
        update: &CursorUpdate,
        check: &mut Check<'_>,
    ) -> Effect {
        let (id, anchor) = (update.cursor_id.clone(), update.anchor.as_ref().map(fingerprint));
        match (self.unstable.cursors.find(session, &id), anchor) {
            (Some(None), None) => {
                check.breach(Rule::CursorAnchor, format_args!("new cursor `{id}` has no anchor"));
            }
            (Some(Some(Cursor { anchor: Some(old), .. })), Some(new)) if *old != new => {
                check.breach(Rule::CursorAnchor, format_args!("cursor `{id}` was moved"));
            }
            _ => {}
        }
        let allows = update.capabilities.as_set().is_some_and(|it| it.fork.is_some());
        let forkable = (!update.capabilities.is_keep()).then_some(allows);
        let session = session.clone();
        Effect::Unstable(Change::Cursor(Announcement { session, id, anchor, forkable }))
    }

    /// The source need not be active: a saved session can be forked too.
    pub(crate) fn check_fork(
        &self,
        source: &SessionId,
        cursor: Option<&CursorId>,
        check: &mut Check<'_>,
    ) {
        self.check_not_child(source, check);
        if let Some(id) = cursor
            && let Some(known) = self.unstable.cursors.find(source, id)
            && known.is_none_or(|cursor| !cursor.forkable)
        {
            let detail = format!("the session has no cursor `{id}` that allows a fork");
            check.breach(Rule::ForkCursor, detail);
        }
    }
}

/// Stands in for an anchor, whose size is the peer's choice. The hasher has fixed keys.
fn fingerprint(anchor: &CursorAnchor) -> u64 {
    let place = match anchor {
        CursorAnchor::UserMessage(it)
        | CursorAnchor::AgentMessage(it)
        | CursorAnchor::AgentThought(it)
        | CursorAnchor::SessionMessage(it) => (it.message_id.as_str(), it.position.as_str()),
        CursorAnchor::ToolCall(it) => (it.tool_call_id.as_str(), it.position.as_str()),
        CursorAnchor::Compaction(it) => (it.compaction_id.as_str(), it.position.as_str()),
        CursorAnchor::Unknown(_) => ("", ""),
    };
    let mut hasher = DefaultHasher::new();
    (anchor.tag(), place).hash(&mut hasher);
    hasher.finish()
}
