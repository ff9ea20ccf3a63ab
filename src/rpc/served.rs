//! Requests the peer is still waiting on.
//!
//! An entry is made when a request is admitted and removed when its answer is written, so none is
//! answered twice. Answers may leave in any order.

use std::collections::{BTreeMap, BTreeSet};

use super::{Cancellation, ReplyId, RequestId};

/// How far a request has come.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stage {
    /// The rules keep it back.
    Parked,
    Queued,
    Delivered,
}

#[derive(Debug)]
pub(crate) struct Served<N> {
    pub(crate) status: Cancellation,
    pub(crate) note: N,
    pub(crate) stage: Stage,
    pub(super) size: usize,
    /// It has had its response, and stands for the work that it started.
    #[cfg(feature = "v2")]
    pub(crate) responded: bool,
}

#[derive(Debug)]
pub(crate) struct ServedRequests<N> {
    next: u64,
    open: BTreeMap<ReplyId, Served<N>>,
    /// A set of pairs, because a careless peer may have two requests open under one id.
    by_wire_id: BTreeSet<(RequestId, ReplyId)>,
    /// Those that are not merely queued.
    pub(super) active: usize,
    pub(super) bytes: usize,
}

impl<N> ServedRequests<N> {
    pub(super) fn new() -> Self {
        Self { next: 0, open: BTreeMap::new(), by_wire_id: BTreeSet::new(), active: 0, bytes: 0 }
    }

    pub(super) fn next_id(&mut self) -> ReplyId {
        self.next += 1;
        ReplyId(self.next)
    }

    pub(super) fn len(&self) -> usize {
        self.open.len()
    }

    pub(crate) fn admit(&mut self, status: &Cancellation, note: N, size: usize) -> ReplyId {
        let id = status.reply_id();
        self.by_wire_id.insert((status.request_id().clone(), id));
        self.open.insert(
            id,
            Served {
                status: status.clone(),
                note,
                stage: Stage::Parked,
                size,
                #[cfg(feature = "v2")]
                responded: false,
            },
        );
        self.active += 1;
        self.bytes += size;
        id
    }

    pub(crate) fn get(&self, id: ReplyId) -> Option<&Served<N>> {
        self.open.get(&id)
    }

    pub(crate) fn get_mut(&mut self, id: ReplyId) -> Option<&mut Served<N>> {
        self.open.get_mut(&id)
    }

    pub(super) fn set_stage(&mut self, id: ReplyId, stage: Stage) -> Option<&Served<N>> {
        let served = self.open.get_mut(&id)?;
        self.active += usize::from(stage != Stage::Queued);
        self.active -= usize::from(served.stage != Stage::Queued);
        served.stage = stage;
        Some(served)
    }

    pub(crate) fn named(&self, id: &RequestId) -> impl DoubleEndedIterator<Item = ReplyId> {
        let range = (id.clone(), ReplyId(0))..=(id.clone(), ReplyId(u64::MAX));
        self.by_wire_id.range(range).map(|(_, reply)| *reply)
    }

    /// Frees the id of a request that has had its response and stays open as the work it started.
    #[cfg(feature = "v2")]
    pub(crate) fn unname(&mut self, status: &Cancellation) {
        self.open.get_mut(&status.reply_id()).into_iter().for_each(|it| it.responded = true);
        self.by_wire_id.remove(&(status.request_id().clone(), status.reply_id()));
    }

    pub(super) fn ids(&self) -> Vec<ReplyId> {
        self.open.keys().copied().collect()
    }

    pub(crate) fn take(&mut self, id: ReplyId) -> Option<Served<N>> {
        let served = self.open.remove(&id)?;
        self.by_wire_id.remove(&(served.status.request_id().clone(), id));
        self.active -= usize::from(served.stage != Stage::Queued);
        self.bytes -= served.size;
        Some(served)
    }
}

/// Work that waits to be cancelled must not outlive the connection.
impl<N> Drop for ServedRequests<N> {
    fn drop(&mut self) {
        for served in self.open.values() {
            served.status.cancel();
        }
    }
}
