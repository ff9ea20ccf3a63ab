//! Calls of ours that the peer has yet to answer.

use std::collections::{BTreeMap, BTreeSet};

use super::CallId;

#[derive(Debug)]
pub(crate) struct OpenCall<N> {
    pub(crate) id: CallId,
    pub(crate) note: N,
    /// Nobody waits for it. It stays open because its response may still change the state.
    pub(crate) abandoned: bool,
}

#[derive(Debug)]
pub(crate) struct Calls<N> {
    next: i64,
    open: BTreeMap<CallId, N>,
    abandoned: BTreeSet<CallId>,
}

impl<N> Calls<N> {
    pub(super) fn new() -> Self {
        Self { next: 0, open: BTreeMap::new(), abandoned: BTreeSet::new() }
    }

    pub(crate) fn next_id(&mut self) -> CallId {
        self.next += 1;
        CallId(self.next - 1)
    }

    pub(super) fn peek_id(&self) -> CallId {
        CallId(self.next)
    }

    pub(super) fn len(&self) -> usize {
        self.open.len()
    }

    pub(crate) fn open(&mut self, id: CallId, note: N) {
        self.open.insert(id, note);
    }

    pub(crate) fn get(&self, id: CallId) -> Option<&N> {
        self.open.get(&id)
    }

    /// Returns whether somebody was waiting for it until now.
    pub(crate) fn abandon(&mut self, id: CallId) -> bool {
        self.open.contains_key(&id) && self.abandoned.insert(id)
    }

    pub(crate) fn take(&mut self, id: CallId) -> Option<OpenCall<N>> {
        let note = self.open.remove(&id)?;
        Some(OpenCall { id, note, abandoned: self.abandoned.remove(&id) })
    }

    pub(super) fn take_oldest(&mut self) -> Option<OpenCall<N>> {
        self.take(*self.open.first_key_value()?.0)
    }

    pub(super) fn is_awaited(&self, id: CallId) -> bool {
        self.open.contains_key(&id) && !self.abandoned.contains(&id)
    }

    pub(super) fn has_abandoned(&self) -> bool {
        !self.abandoned.is_empty()
    }

    pub(super) fn take_oldest_abandoned(&mut self) -> Option<OpenCall<N>> {
        self.take(*self.abandoned.first()?)
    }
}
