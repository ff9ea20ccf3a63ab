//! From the inbox to the application.

use super::inbox::{PendingRequest, Queue};
use super::requests::Delivery;
use super::{Endpoint, Event, Inbound, ReplyId, Taken};
use crate::Limit;

/// Which events a driver can take at the moment.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Take {
    All,
    /// The next in order, unless it has to wait for a notification to be handled.
    NextRequest,
}

/// The oldest thing in the inbox.
pub(crate) enum Due<I: Inbound, E> {
    Event(Taken<I, E>),
    /// This request has to be answered with an error, as it is over the limit.
    Overload(ReplyId, Limit),
    /// This request has to be answered as if its token were dropped. With `tell`, the application
    /// holds that token and has not heard of the cancel.
    Dismissal {
        id: ReplyId,
        tell: bool,
    },
    /// It has been dealt with here.
    Done,
}

impl<I: Inbound, S, E> Endpoint<I, S, E> {
    /// Whether there is a dropped token, something [due](Self::take_due) or a
    /// [change to tell of](Self::take_change).
    pub(crate) fn has_work(&self, take: Take) -> bool {
        self.mailbox.has_mail()
            || self.owes_writable()
            || self.open_queue(take).is_some()
            || (take == Take::All && self.owes_closed())
    }

    #[inline]
    pub(crate) fn is_inbox_empty(&self) -> bool {
        self.inbox.bytes() == 0
    }

    /// Whether one of the peer's requests waits to be taken.
    pub(crate) fn has_waiting_request(&self) -> bool {
        self.requests.len() > self.requests.active()
    }

    /// How many requests the application has been given.
    pub(crate) fn delivered(&self) -> u64 {
        self.delivered
    }

    /// The place in the stream of the latest thing that was queued.
    pub(crate) fn last_place(&self) -> u64 {
        self.inbox.last_place()
    }

    #[inline]
    pub(crate) fn take_due(&mut self, take: Take) -> Option<Due<I, E>> {
        match self.open_queue(take)? {
            Queue::Events => self.inbox.pop_event().map(Due::Event),
            Queue::Requests => Some(self.take_request().unwrap_or(Due::Done)),
        }
    }

    /// The event that tells of a change in the connection itself, once nothing else is due.
    pub(crate) fn take_change(&mut self, take: Take) -> Option<Event<I>> {
        if self.take_writable() {
            return Some(Event::Writable);
        }
        let cause = self.input_end.clone().filter(|_| take == Take::All && self.owes_closed())?;
        self.told_closed = true;
        Some(Event::Closed(cause))
    }

    /// Whether `Event::Closed` has been taken, every request answered and all output written.
    pub(crate) fn is_finished(&self) -> bool {
        self.told_closed && self.requests.len() == 0 && self.output.unsent().is_empty()
    }

    /// Empties the queue of requests, writing the refusals in it. The rest have been answered.
    pub(crate) fn flush_refusals(&mut self) {
        while let Some(pending) = self.inbox.pop_request() {
            if let PendingRequest::Refuse(id, refusal) = pending {
                self.output.error(&id, &refusal.0, &refusal.1);
            }
        }
    }

    fn owes_closed(&self) -> bool {
        !self.told_closed && self.input_end.is_some() && self.is_inbox_empty() && !self.has_parked()
    }

    /// The queue that `take` can be served from now.
    #[inline]
    fn open_queue(&self, take: Take) -> Option<Queue> {
        self.inbox.next_queue().filter(|queue| match queue {
            Queue::Requests => !self.holds_requests_back(),
            Queue::Events if take == Take::All => true,
            Queue::Events => !matches!(
                self.inbox.peek_event(),
                Some(Event::Notification(_) | Event::Response(..) | Event::Closed(_))
            ),
        })
    }

    /// `None` if nothing is left to do about it.
    fn take_request(&mut self) -> Option<Due<I, E>> {
        match self.inbox.pop_request()? {
            PendingRequest::Deliver(id, event) => {
                let Some(limit) = self.overload() else {
                    self.requests.set_delivery(id, Delivery::Delivered)?;
                    self.delivered += 1;
                    return Some(Due::Event(event.into()));
                };
                let id_length = self.requests.get(id)?.cancellation.request_id().len();
                self.count_refusal(id_length);
                Some(Due::Overload(id, limit))
            }
            PendingRequest::Refuse(id, refusal) => {
                self.count_refusal(id.len());
                self.output.error(&id, &refusal.0, &refusal.1);
                None
            }
            PendingRequest::Dismiss(id, _undelivered) => {
                self.count_refusal(0);
                let request = self.requests.get(id)?;
                let tell = request.cancellation.cancel() && request.delivery == Delivery::Delivered;
                Some(Due::Dismissal { id, tell })
            }
        }
    }
}
