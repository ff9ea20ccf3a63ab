//! Calls of ours that the peer has yet to answer.

use std::collections::BTreeSet;

use super::IdMap;
use crate::wire::RequestId;

/// Names one of our calls. Ids count up from 0 and are never reused on a connection.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CallId(i64);

impl From<CallId> for RequestId {
    fn from(call: CallId) -> Self {
        Self::Number(call.0)
    }
}

/// The open calls, each with the state `S` that the layer above keeps for it.
#[derive(Debug)]
pub(super) struct Calls<S> {
    next: i64,
    /// Each with whether a request was being served when it was made, whose handler may wait for it.
    open: IdMap<CallId, (S, bool)>,
    made_while_serving: usize,
    /// Nobody waits for these. They stay open because their responses may still change the state.
    abandoned: BTreeSet<CallId>,
}

impl<S> Calls<S> {
    pub(super) fn new() -> Self {
        Self { next: 0, open: IdMap::default(), made_while_serving: 0, abandoned: BTreeSet::new() }
    }

    pub(super) fn peek_id(&self) -> CallId {
        CallId(self.next)
    }

    pub(super) fn next_id(&mut self) -> CallId {
        self.next += 1;
        CallId(self.next - 1)
    }

    pub(super) fn len(&self) -> usize {
        self.open.len()
    }

    pub(super) fn ids(&self) -> Vec<CallId> {
        self.open.ids()
    }

    pub(super) fn open(&mut self, id: CallId, state: S, while_serving: bool) {
        self.made_while_serving += usize::from(while_serving);
        self.open.insert(id, (state, while_serving));
    }

    pub(super) fn any_made_while_serving(&self) -> bool {
        self.made_while_serving > 0
    }

    pub(super) fn get(&self, id: CallId) -> Option<&S> {
        self.open.get(&id).map(|(state, _)| state)
    }

    /// The open call that has this id on the wire.
    pub(super) fn named(&self, id: &RequestId) -> Option<CallId> {
        match id {
            RequestId::Number(number) => {
                Some(CallId(*number)).filter(|id| self.open.contains_key(id))
            }
            _ => None,
        }
    }

    /// Returns whether somebody was waiting for it until now.
    pub(super) fn abandon(&mut self, id: CallId) -> bool {
        self.open.contains_key(&id) && self.abandoned.insert(id)
    }

    pub(super) fn is_awaited(&self, id: CallId) -> bool {
        self.open.contains_key(&id) && !self.abandoned.contains(&id)
    }

    pub(super) fn oldest_abandoned(&self) -> Option<CallId> {
        self.abandoned.first().copied()
    }

    /// Returns the call's state, and whether somebody was waiting for it.
    pub(super) fn close(&mut self, id: CallId) -> Option<(S, bool)> {
        let (state, while_serving) = self.open.remove(&id)?;
        self.made_while_serving -= usize::from(while_serving);
        Some((state, !self.abandoned.remove(&id)))
    }
}
