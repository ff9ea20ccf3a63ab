//! Requests that the peer is still waiting on.
//!
//! An entry is made when a request is admitted and removed when its answer is written, so none is
//! answered twice. Answers may leave in any order.

use std::collections::BTreeSet;

use super::{Cancellation, IdMap, ReplyId};
use crate::wire::{RequestId, Subject};

/// How far a request has come on its way to the application.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Delivery {
    /// The layer above keeps it back.
    Parked,
    /// It waits in the inbox.
    Queued,
    Delivered,
}

/// One of the peer's requests, with the state `S` that the layer above keeps for it.
#[derive(Debug)]
pub(crate) struct OpenRequest<S> {
    pub(crate) state: S,
    pub(super) cancellation: Cancellation,
    pub(super) subject: Subject,
    pub(super) delivery: Delivery,
    pub(super) size: usize,
}

impl<S> OpenRequest<S> {
    pub(crate) fn id(&self) -> ReplyId {
        self.cancellation.reply_id()
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.cancellation.is_cancelled()
    }
}

#[derive(Debug)]
pub(super) struct OpenRequests<S> {
    next: u64,
    open: IdMap<ReplyId, OpenRequest<S>>,
    /// A set of pairs, because a careless peer may have two requests open under one id.
    by_wire_id: BTreeSet<(RequestId, ReplyId)>,
    /// How many are not merely waiting in the inbox.
    active: usize,
    bytes: usize,
}

impl<S> OpenRequests<S> {
    pub(super) fn new() -> Self {
        Self { next: 0, open: IdMap::default(), by_wire_id: BTreeSet::new(), active: 0, bytes: 0 }
    }

    pub(super) fn next_id(&mut self) -> ReplyId {
        self.next += 1;
        ReplyId(self.next)
    }

    pub(super) fn len(&self) -> usize {
        self.open.len()
    }

    pub(super) fn active(&self) -> usize {
        self.active
    }

    pub(super) fn bytes(&self) -> usize {
        self.bytes
    }

    pub(super) fn ids(&self) -> Vec<ReplyId> {
        self.open.ids()
    }

    pub(super) fn insert(&mut self, request: OpenRequest<S>) {
        self.by_wire_id.insert((request.cancellation.request_id().clone(), request.id()));
        self.active += usize::from(request.delivery != Delivery::Queued);
        self.bytes += request.size;
        self.open.insert(request.id(), request);
    }

    pub(super) fn get(&self, id: ReplyId) -> Option<&OpenRequest<S>> {
        self.open.get(&id)
    }

    pub(super) fn set_delivery(&mut self, id: ReplyId, to: Delivery) -> Option<&OpenRequest<S>> {
        let request = self.open.get_mut(&id)?;
        self.active += usize::from(to != Delivery::Queued);
        self.active -= usize::from(request.delivery != Delivery::Queued);
        request.delivery = to;
        Some(request)
    }

    /// The latest request that has this id on the wire.
    pub(super) fn named(&self, id: &RequestId) -> Option<ReplyId> {
        let range = (id.clone(), ReplyId(0))..=(id.clone(), ReplyId(u64::MAX));
        self.by_wire_id.range(range).next_back().map(|(_, reply)| *reply)
    }

    /// Lets the peer use the request's id again, while the entry stays.
    pub(super) fn free_wire_id(&mut self, id: ReplyId) {
        if let Some(request) = self.open.get(&id) {
            self.by_wire_id.remove(&(request.cancellation.request_id().clone(), id));
        }
    }

    pub(super) fn take(&mut self, id: ReplyId) -> Option<OpenRequest<S>> {
        let request = self.open.remove(&id)?;
        self.by_wire_id.remove(&(request.cancellation.request_id().clone(), id));
        self.active -= usize::from(request.delivery != Delivery::Queued);
        self.bytes -= request.size;
        Some(request)
    }
}

/// Work that waits to be cancelled must not outlive the connection.
impl<S> Drop for OpenRequests<S> {
    fn drop(&mut self) {
        for id in self.open.ids() {
            self.open[&id].cancellation.cancel();
        }
    }
}
