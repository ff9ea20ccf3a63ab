//! What has been read and not yet taken by the application.
//!
//! It is one stream in wire order, kept in two lanes: what makes output when it is taken, and the
//! rest. A response can also be taken ahead of its turn.
//!
//! Events are boxed until they reach the application: one is some 400 bytes, and passes many hands.

use std::collections::{BTreeMap, VecDeque};

use super::{CallId, Event, ReplyId, RequestId, RpcError, Rules};
use crate::Result;

/// What a kept message counts for beyond its length: about the size of its decoded form.
pub(crate) const OVERHEAD: usize = 256;

/// Whatever makes output when it is taken, and so is held back while output is blocked.
pub(crate) enum Work<R: Rules> {
    Deliver(ReplyId, Box<Event<R>>),
    Refuse(RequestId, RpcError),
    /// Answer as if the token were dropped, and tell the application if it holds the token. A
    /// request that is never to be delivered rides along, so that its token is not dropped early.
    Dismiss(ReplyId, Option<Box<Event<R>>>),
}

/// The end of a call, with its note unless it was answered locally.
type Settled<R> = (Option<<R as Rules>::Note>, Result<<R as super::Inbound>::Response>);

struct Queued<T> {
    place: u64,
    size: usize,
    item: T,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Lane {
    Work,
    Events,
}

pub(crate) struct Inbox<R: Rules> {
    work: VecDeque<Queued<Work<R>>>,
    /// A response taken out of turn leaves a gap, but never at the front.
    events: VecDeque<Queued<Option<Box<Event<R>>>>>,
    gaps: usize,
    /// Where each queued response is, with the note of its call.
    responses: BTreeMap<CallId, (u64, Option<R::Note>)>,
    /// The place of the newest item.
    pub(crate) places: u64,
    pub(super) work_bytes: usize,
    pub(super) event_bytes: usize,
    /// The place of the event taken last, and what it counted for.
    pub(crate) last_taken: (u64, usize),
}

impl<R: Rules> Inbox<R> {
    pub(super) fn new() -> Self {
        Self {
            work: VecDeque::new(),
            events: VecDeque::new(),
            gaps: 0,
            responses: BTreeMap::new(),
            places: 0,
            work_bytes: 0,
            event_bytes: 0,
            last_taken: (0, 0),
        }
    }

    #[inline]
    pub(super) fn bytes(&self) -> usize {
        self.work_bytes + self.event_bytes
    }

    pub(super) fn work_len(&self) -> usize {
        self.work.len()
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, item: Event<R>, size: usize) {
        self.places += 1;
        self.event_bytes += size;
        self.events.push_back(Queued { place: self.places, size, item: Some(Box::new(item)) });
    }

    pub(crate) fn push_response(
        &mut self,
        id: CallId,
        note: Option<R::Note>,
        result: Result<R::Response>,
        size: usize,
    ) {
        self.push(Event::Response(id, result), size);
        self.responses.insert(id, (self.places, note));
    }

    pub(crate) fn push_work(&mut self, item: Work<R>, size: usize) {
        self.places += 1;
        self.work_bytes += size;
        self.work.push_back(Queued { place: self.places, size, item });
    }

    /// The lane that holds the oldest item.
    #[inline]
    pub(super) fn next_lane(&self) -> Option<Lane> {
        match (self.work.front(), self.events.front()) {
            (Some(work), Some(event)) if event.place < work.place => Some(Lane::Events),
            (Some(_), _) => Some(Lane::Work),
            (None, event) => event.map(|_| Lane::Events),
        }
    }

    pub(super) fn peek_event(&self) -> Option<&Event<R>> {
        self.events.front()?.item.as_deref()
    }

    pub(super) fn pop_work(&mut self) -> Option<Work<R>> {
        let Queued { size, item, .. } = self.work.pop_front()?;
        self.work_bytes -= size;
        Some(item)
    }

    #[inline]
    pub(super) fn pop_event(&mut self) -> Option<Box<Event<R>>> {
        let front = self.events.front()?;
        self.last_taken = (front.place, front.size);
        self.event_bytes -= front.size;
        if let Some(Event::Response(id, _)) = front.item.as_deref() {
            self.responses.remove(id);
        }
        if self.gaps > 0 {
            self.close_gaps(1);
        }
        self.events.pop_front()?.item
    }

    /// Drops the gaps that would be at the front without the first `skip` events, and all of them once
    /// they are the larger part. Closing each at once would move half the queue every time.
    fn close_gaps(&mut self, skip: usize) {
        while self.events.get(skip).is_some_and(|queued| queued.item.is_none()) {
            self.events.remove(skip);
            self.gaps -= 1;
        }
        if self.gaps * 2 > self.events.len() {
            self.events.retain(|queued| queued.item.is_some());
            self.gaps = 0;
        }
    }

    pub(super) fn take_response(&mut self, id: CallId) -> Option<Settled<R>> {
        let (place, note) = self.responses.remove(&id)?;
        let index = self.events.binary_search_by_key(&place, |queued| queued.place).ok()?;
        let item = self.events[index].item.take()?;
        self.event_bytes -= self.events[index].size;
        self.gaps += 1;
        self.close_gaps(0);
        match *item {
            Event::Response(_, result) => Some((note, result)),
            _ => None,
        }
    }

    pub(super) fn release_over(&mut self, keep: usize) {
        self.work.shrink_to(keep / size_of::<Queued<Work<R>>>());
        self.events.shrink_to(keep / size_of::<Queued<Box<Event<R>>>>());
    }
}
