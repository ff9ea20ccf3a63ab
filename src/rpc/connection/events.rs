//! Handing what was read to the application, in wire order.

use super::Connection;
#[cfg(doc)]
use crate::Limits;
use crate::rpc::inbox::Lane;
use crate::rpc::{CallId, Event, Role, Take};
use crate::{Limit, Result};

/// Taking events.
impl<R: Role> Connection<R> {
    /// The next event in wire order. While output is blocked, the stream stops at a request.
    #[inline]
    pub fn poll_event(&mut self) -> Option<Event<R>> {
        self.take_event(Take::All).map(|event| *event)
    }

    /// Whether [`poll_event`](Self::poll_event) has work to do.
    pub fn has_event(&self) -> bool {
        self.has_event_for(Take::All)
    }

    /// Takes the result of one call ahead of its turn, leaving the events before it in place.
    ///
    /// While you wait in this way, call [`set_read_ahead`](Self::set_read_ahead). If the events
    /// before the response then pass [`Limits::retained`], the call is abandoned and fails.
    pub fn take_response(&mut self, call: impl Into<CallId>) -> Option<Result<R::Response>> {
        let id = call.into();
        self.decode_backlog(false);
        if let Some((_, result)) = self.core.rpc.inbox.take_response(id) {
            return Some(result);
        }
        // This caller takes no requests either, so they count as much as the other events.
        let rpc = &self.core.rpc;
        (rpc.read_ahead && !rpc.has_room() && rpc.calls.is_awaited(id)).then(|| {
            self.abandon(id);
            Err(Limit::Retained.into())
        })
    }

    /// Says whether somebody who cannot take events is waiting on the peer. Reading then goes on
    /// past [`Limits::input`].
    pub fn set_read_ahead(&mut self, waiting: bool) {
        self.core.rpc.read_ahead = waiting;
    }

    pub(crate) fn has_event_for(&self, take: Take) -> bool {
        self.core.rpc.mailbox.has_mail()
            || self.owes_writable()
            || self.core.open_lane(take).is_some()
            || (self.lines.has_backlog() && self.core.takes_input())
            || (take == Take::All && self.owes_closed())
    }

    #[inline]
    pub(crate) fn take_event(&mut self, take: Take) -> Option<Box<Event<R>>> {
        loop {
            self.core.collect_dropped();
            self.decode_backlog(R::PACED);
            match self.core.open_lane(take) {
                Some(Lane::Events) => return self.core.rpc.inbox.pop_event(),
                Some(Lane::Work) => match self.core.do_work() {
                    None => continue,
                    event => return event,
                },
                None if self.decode_backlog(false) => {}
                None if self.owes_writable() => {
                    self.core.rpc.output.owes_writable = false;
                    return Some(Event::Writable.into());
                }
                None if take == Take::All && self.owes_closed() => {
                    self.told_closed = true;
                    return self.core.rpc.ended.clone().map(Event::Closed).map(Box::new);
                }
                None => {
                    self.release_memory();
                    return None;
                }
            }
        }
    }

    fn owes_writable(&self) -> bool {
        self.core.rpc.output.owes_writable && !self.is_blocked()
    }

    fn owes_closed(&self) -> bool {
        !self.told_closed && self.core.rpc.ended.is_some() && self.core.rpc.inbox.bytes() == 0
    }
}
