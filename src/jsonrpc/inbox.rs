//! What has been read and not yet taken by the application.
//!
//! It is one stream in wire order, kept in two queues. One has the peer's requests, which make
//! output when they are taken. The other has every other event. A response can also be taken ahead
//! of its turn.
//!
//! Events are boxed until they reach the application: one is some 400 bytes, and passes many hands.

use std::collections::VecDeque;

use super::{CallId, Event, IdMap, Inbound, ReplyId};
use crate::Result;
use crate::wire::{RequestId, RpcError, Subject};

/// What is to be done about one of the peer's requests when its place in the stream comes.
pub(super) enum PendingRequest<I: Inbound> {
    Deliver(ReplyId, Box<Event<I>>),
    Refuse(RequestId, Box<(Subject, RpcError)>),
    /// Answer as if the token were dropped, and tell the application if it holds the token. A
    /// request that is never to be delivered rides along, so that its token is not dropped early.
    Dismiss(ReplyId, Option<Box<Event<I>>>),
}

/// An event, with what a driver may need to know of it.
pub(crate) struct Taken<I: Inbound, E> {
    pub(crate) event: Box<Event<I>>,
    /// Its place in the stream, counted from 1. It is 0 for one that was not queued as an event.
    pub(crate) place: u64,
    /// What it counted for against the limits.
    pub(crate) size: usize,
    /// For a response: what the layer above noted of the call's end.
    pub(crate) call_end: Option<E>,
}

impl<I: Inbound, E> From<Box<Event<I>>> for Taken<I, E> {
    fn from(event: Box<Event<I>>) -> Self {
        Self { event, place: 0, size: 0, call_end: None }
    }
}

struct Queued<T> {
    place: u64,
    size: usize,
    item: T,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Queue {
    Requests,
    Events,
}

pub(super) struct Inbox<I: Inbound, E> {
    requests: VecDeque<Queued<PendingRequest<I>>>,
    /// A response taken out of turn leaves a gap, but never at the front.
    events: VecDeque<Queued<Option<Box<Event<I>>>>>,
    gaps: usize,
    /// The place of each queued response, and what was noted of its call's end.
    responses: IdMap<CallId, (u64, E)>,
    last_place: u64,
    request_bytes: usize,
    event_bytes: usize,
}

impl<I: Inbound, E> Inbox<I, E> {
    pub(super) fn new() -> Self {
        let (requests, events, responses) = Default::default();
        Self {
            requests,
            events,
            gaps: 0,
            responses,
            last_place: 0,
            request_bytes: 0,
            event_bytes: 0,
        }
    }

    #[inline]
    pub(super) fn bytes(&self) -> usize {
        self.request_bytes + self.event_bytes
    }

    pub(super) fn request_bytes(&self) -> usize {
        self.request_bytes
    }

    pub(super) fn request_count(&self) -> usize {
        self.requests.len()
    }

    pub(super) fn last_place(&self) -> u64 {
        self.last_place
    }

    #[inline(always)]
    pub(super) fn push(&mut self, item: Event<I>, size: usize) {
        self.push_boxed(Box::new(item), size);
    }

    #[inline]
    pub(super) fn push_boxed(&mut self, item: Box<Event<I>>, size: usize) {
        self.last_place += 1;
        self.event_bytes += size;
        self.events.push_back(Queued { place: self.last_place, size, item: Some(item) });
    }

    pub(super) fn push_response(
        &mut self,
        id: CallId,
        result: Result<I::Response>,
        end: E,
        size: usize,
    ) {
        self.push(Event::Response(id, result), size);
        self.responses.insert(id, (self.last_place, end));
    }

    pub(super) fn push_request(&mut self, item: PendingRequest<I>, size: usize) {
        self.last_place += 1;
        self.request_bytes += size;
        self.requests.push_back(Queued { place: self.last_place, size, item });
    }

    /// The queue that holds the oldest item.
    #[inline]
    pub(super) fn next_queue(&self) -> Option<Queue> {
        match (self.requests.front(), self.events.front()) {
            (Some(request), Some(event)) if event.place < request.place => Some(Queue::Events),
            (Some(_), _) => Some(Queue::Requests),
            (None, event) => event.map(|_| Queue::Events),
        }
    }

    /// Whether the oldest of the requests is one for the application.
    pub(super) fn next_is_to_be_delivered(&self) -> bool {
        matches!(self.requests.front(), Some(Queued { item: PendingRequest::Deliver(..), .. }))
    }

    pub(super) fn peek_event(&self) -> Option<&Event<I>> {
        self.events.front()?.item.as_deref()
    }

    pub(super) fn pop_request(&mut self) -> Option<PendingRequest<I>> {
        let Queued { size, item, .. } = self.requests.pop_front()?;
        self.request_bytes -= size;
        Some(item)
    }

    #[inline]
    pub(super) fn pop_event(&mut self) -> Option<Taken<I, E>> {
        let Queued { place, size, item } = self.events.pop_front()?;
        let event = item?;
        self.event_bytes -= size;
        if self.gaps > 0 {
            self.close_gaps();
        }
        let call_end = match &*event {
            Event::Response(id, _) => self.responses.remove(id).map(|(_, end)| end),
            _ => None,
        };
        Some(Taken { event, place, size, call_end })
    }

    /// Drops the gaps at the front, and all of them once they are the larger part. Closing each at
    /// once would move half the queue every time.
    fn close_gaps(&mut self) {
        while self.events.front().is_some_and(|queued| queued.item.is_none()) {
            self.events.pop_front();
            self.gaps -= 1;
        }
        if self.gaps * 2 > self.events.len() {
            self.events.retain(|queued| queued.item.is_some());
            self.gaps = 0;
        }
    }

    pub(super) fn take_response(&mut self, id: CallId) -> Option<(Result<I::Response>, E)> {
        let (place, end) = self.responses.remove(&id)?;
        let index = self.events.binary_search_by_key(&place, |queued| queued.place).ok()?;
        let item = self.events[index].item.take()?;
        self.event_bytes -= self.events[index].size;
        self.gaps += 1;
        self.close_gaps();
        match *item {
            Event::Response(_, result) => Some((result, end)),
            _ => None,
        }
    }

    #[inline]
    pub(super) fn release_over(&mut self, keep: usize) {
        if self.bytes() == 0 {
            self.requests.shrink_to(keep / size_of::<Queued<PendingRequest<I>>>());
            self.events.shrink_to(keep / size_of::<Queued<Box<Event<I>>>>());
        }
    }
}
