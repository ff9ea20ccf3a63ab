//! The queues behind a connection's session streams.
//!
//! Nobody may be reading a stream, so its queue fills up to the limit and then ends. A callback's
//! queue holds the dispatcher up instead, and through it the agent. A reader that stops taking events
//! may be waiting for something behind them. After [`STALLED`] its queue may fill to half the limit,
//! and after [`PATIENCE`] it fills up like any.

use std::collections::{BTreeMap, VecDeque};
use std::mem;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};
use std::task::{Context, Poll, Waker};

use super::signal::Signal;
use crate::jsonrpc::{CallId, IN_FLIGHT, OVERHEAD, PATIENCE};
use crate::schema::SessionId;
use crate::{Closed, Error, Limit, Result, lock};

/// The place and size of an event that no stream leaves out, such as the end of a turn.
pub(super) const AFTER_ALL: (u64, usize) = (u64::MAX, 0);

/// The ticks of the clock that show a reader to have stopped. One alone may come at any moment.
const STALLED: u32 = 2;

/// Which queues hold the dispatcher up.
pub(super) struct Pace {
    holding_up: AtomicUsize,
    signal: Arc<Signal>,
}

impl Pace {
    pub(super) fn new(signal: Arc<Signal>) -> Self {
        Self { holding_up: AtomicUsize::new(0), signal }
    }

    #[inline]
    pub(super) fn is_held_up(&self) -> bool {
        self.holding_up.load(Ordering::Acquire) > 0
    }
}

pub(super) struct StreamQueue<E> {
    inner: Mutex<Inner<E>>,
    pace: Arc<Pace>,
}

struct Queued<E> {
    event: E,
    place: u64,
    size: usize,
}

struct Inner<E> {
    events: VecDeque<Queued<E>>,
    bytes: usize,
    /// It takes no update from this place in the input, or from before.
    after: u64,
    /// It is for this turn, whose start is not known yet. Until it is, nothing is given out.
    unplaced_turn: Option<CallId>,
    /// The place of the latest event that there was no room for in that time.
    lost: u64,
    ended: bool,
    error: Option<Error>,
    waker: Option<Waker>,
    reader: Reader,
    holds_up: bool,
}

/// Who takes a queue's events.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Reader {
    Stream,
    /// A callback, which has held the dispatcher up for this many seconds since its last event.
    Callback(u32),
}

impl<E> Inner<E> {
    fn pop(&mut self) -> Option<Queued<E>> {
        self.events.pop_front().inspect(|queued| self.bytes -= queued.size)
    }

    fn end(&mut self, error: Option<Error>, to_wake: &mut Vec<Waker>) {
        if !self.ended {
            (self.ended, self.error) = (true, error);
            to_wake.extend(self.waker.take());
        }
    }

    /// The backlog at which the dispatcher waits for the reader, if it does.
    fn pace(&self, limit: usize) -> Option<usize> {
        match self.reader {
            _ if self.unplaced_turn.is_some() => None,
            Reader::Callback(..STALLED) => Some(IN_FLIGHT.min(limit / 2)),
            Reader::Callback(STALLED..PATIENCE) => Some(limit / 2),
            Reader::Callback(_) | Reader::Stream => None,
        }
    }

    /// Leaves out what came before the turn's start.
    fn start_turn_at(&mut self, start: u64, to_wake: &mut Vec<Waker>) {
        if self.unplaced_turn.take().is_none() {
            return;
        }
        self.after = self.after.max(start);
        if self.lost > self.after {
            self.after = u64::MAX;
            self.end(Some(Limit::Retained.into()), to_wake);
        }
        while self.events.front().is_some_and(|queued| queued.place <= self.after) {
            self.pop();
        }
    }
}

/// The reader's side.
impl<E> StreamQueue<E> {
    pub(super) fn len(&self) -> usize {
        lock(&self.inner).events.len()
    }

    pub(super) fn poll(&self, cx: &mut Context<'_>) -> Poll<Option<Result<E>>> {
        let mut inner = lock(&self.inner);
        let next = if inner.unplaced_turn.is_none() { inner.pop() } else { None };
        if inner.reader != Reader::Stream {
            inner.reader = Reader::Callback(0);
        }
        let polled = match next {
            Some(queued) => Poll::Ready(Some(Ok(queued.event))),
            None if inner.ended => Poll::Ready(inner.error.take().map(Err)),
            None => {
                inner.events.shrink_to(1024);
                inner.waker = Some(cx.waker().clone());
                Poll::Pending
            }
        };
        if inner.bytes <= IN_FLIGHT / 2 {
            self.let_go(inner).into_iter().for_each(Waker::wake);
        }
        polled
    }

    /// The reader has gone.
    pub(super) fn abandon(&self) {
        let mut to_wake = Vec::new();
        self.end(None, &mut to_wake);
        to_wake.into_iter().for_each(Waker::wake);
        let unread = mem::take(&mut lock(&self.inner).events);
        drop(unread);
    }

    /// Lets the dispatcher go on, if this queue holds it up.
    #[inline]
    fn let_go(&self, mut inner: MutexGuard<'_, Inner<E>>) -> Option<Waker> {
        mem::take(&mut inner.holds_up).then(|| {
            self.pace.holding_up.fetch_sub(1, Ordering::AcqRel);
            self.pace.signal.clone().into()
        })
    }
}

/// The connection's side.
impl<E> StreamQueue<E> {
    pub(super) fn end(&self, error: Option<Error>, to_wake: &mut Vec<Waker>) {
        let mut inner = lock(&self.inner);
        inner.end(error, to_wake);
        to_wake.extend(self.let_go(inner));
    }

    /// Says that it is for a callback, which wants only the updates of `turn`, if there is one.
    pub(super) fn serve_callback(&self, turn: Option<CallId>) {
        let mut inner = lock(&self.inner);
        (inner.reader, inner.unplaced_turn) = (Reader::Callback(0), turn);
    }

    /// The call that it is for has ended, and had the updates after `start`.
    pub(super) fn finish(&self, start: u64, to_wake: &mut Vec<Waker>) {
        lock(&self.inner).start_turn_at(start, to_wake);
        self.end(None, to_wake);
    }
}

/// The streams of one connection.
pub(super) struct Streams<E> {
    attached: BTreeMap<SessionId, Vec<Arc<StreamQueue<E>>>>,
    pace: Arc<Pace>,
    limit: usize,
    closed: Option<Closed>,
}

impl<E> Streams<E> {
    pub(super) fn new(limit: usize, pace: Arc<Pace>) -> Self {
        Self { attached: BTreeMap::new(), pace, limit, closed: None }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.attached.is_empty()
    }

    /// A queue for the updates after that place in the input.
    pub(super) fn create(&self, after: u64) -> StreamQueue<E> {
        let inner = Inner {
            events: VecDeque::new(),
            bytes: 0,
            after,
            unplaced_turn: None,
            lost: 0,
            ended: false,
            error: None,
            waker: None,
            reader: Reader::Stream,
            holds_up: false,
        };
        StreamQueue { inner: Mutex::new(inner), pace: self.pace.clone() }
    }

    pub(super) fn attach(&mut self, session: &SessionId, queue: &Arc<StreamQueue<E>>) {
        match &self.closed {
            Some(cause) => queue.end(failure(cause), &mut Vec::new()),
            None => self.attached.entry(session.clone()).or_default().push(queue.clone()),
        }
    }

    /// Takes the session's dropped and failed streams off the list.
    pub(super) fn prune(&mut self, session: &SessionId) {
        if let Some(queues) = self.attached.get_mut(session) {
            queues.retain(|queue| !lock(&queue.inner).ended);
            if queues.is_empty() {
                self.attached.remove(session);
            }
        }
    }

    /// Gives each of the session's streams an event. `start_of` tells a turn's start, once it is known.
    pub(super) fn push(
        &mut self,
        session: &SessionId,
        (place, size): (u64, usize),
        event: impl Fn() -> Option<E>,
        start_of: impl Fn(CallId) -> Option<u64>,
        to_wake: &mut Vec<Waker>,
    ) {
        let size = size.max(OVERHEAD);
        for queue in self.attached.get(session).into_iter().flatten() {
            let mut inner = lock(&queue.inner);
            if let Some(turn) = inner.unplaced_turn {
                match start_of(turn) {
                    Some(start) => inner.start_turn_at(start, to_wake),
                    // Only updates are sorted by their places, and a turn's callback wants no more.
                    None if place == AFTER_ALL.0 => continue,
                    None => {}
                }
            }
            // A lone event is never too much. Until a turn's start is known the oldest events make
            // room, as they are likely to be an earlier turn's.
            let pace = inner.pace(self.limit);
            while pace.is_none() && !inner.events.is_empty() && inner.bytes + size > self.limit {
                if inner.unplaced_turn.is_none() {
                    inner.end(Some(Limit::Retained.into()), to_wake);
                    break;
                }
                inner.lost = inner.pop().map_or(0, |queued| queued.place);
            }
            if let Some(event) = (!inner.ended && place > inner.after).then(&event).flatten() {
                inner.events.push_back(Queued { event, place, size });
                inner.bytes += size;
                let is_behind = pace.is_some_and(|most| inner.bytes > most);
                if is_behind && !mem::replace(&mut inner.holds_up, true) {
                    self.pace.holding_up.fetch_add(1, Ordering::AcqRel);
                }
            }
            if inner.unplaced_turn.is_none() {
                to_wake.extend(inner.waker.take());
            }
        }
    }

    /// A second has passed in which the dispatcher was held up.
    pub(super) fn age(&self, to_wake: &mut Vec<Waker>) {
        for queue in self.attached.values().flatten() {
            let mut inner = lock(&queue.inner);
            if let (Reader::Callback(seconds), true) = (inner.reader, inner.holds_up) {
                inner.reader = Reader::Callback(seconds + 1);
                if matches!(seconds + 1, STALLED | PATIENCE..) {
                    to_wake.extend(queue.let_go(inner));
                }
            }
        }
    }

    pub(super) fn end(&mut self, sessions: &[SessionId], to_wake: &mut Vec<Waker>) {
        for session in sessions {
            for queue in self.attached.remove(session).unwrap_or_default() {
                queue.end(None, to_wake);
            }
        }
    }

    pub(super) fn end_all(&mut self, cause: &Closed, to_wake: &mut Vec<Waker>) {
        self.closed = Some(cause.clone());
        for queue in mem::take(&mut self.attached).into_values().flatten() {
            queue.end(failure(cause), to_wake);
        }
    }

    pub(super) fn wake_all(&self, to_wake: &mut Vec<Waker>) {
        to_wake.extend(
            self.attached.values().flatten().filter_map(|queue| lock(&queue.inner).waker.take()),
        );
    }
}

fn failure(cause: &Closed) -> Option<Error> {
    (!cause.is_clean()).then(|| cause.clone().into())
}
