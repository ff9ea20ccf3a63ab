//! Handing what was read to the application, in wire order.

use super::Connection;
#[cfg(doc)]
use crate::Limits;
use crate::jsonrpc::{CallId, Diagnostic, Due, Event, IN_FLIGHT, Take, Taken};
use crate::protocol::reply::OwnAnswer;
use crate::protocol::{CallEnd, Role, Side};
use crate::wire::RpcError;
use crate::{Limit, Result};

/// Taking events.
impl<R: Role> Connection<R> {
    /// The next event in wire order. While output is blocked, the stream stops at a request.
    #[inline]
    pub fn poll_event(&mut self) -> Option<Event<R>> {
        self.take_event(Take::All).map(|taken| *taken.event)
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
        if let Some(result) = self.take_response_if_read(id) {
            return Some(result);
        }
        (self.cannot_read_further_ahead() && self.end.rpc.is_awaited(id)).then(|| {
            self.abandon(id);
            Err(Limit::Retained.into())
        })
    }

    /// Says whether somebody who cannot take events is waiting on the peer. Reading then goes on
    /// past [`Limits::input`].
    pub fn set_read_ahead(&mut self, waiting: bool) {
        self.end.rpc.set_read_ahead(waiting);
    }

    pub(crate) fn take_response_if_read(&mut self, id: CallId) -> Option<Result<R::Response>> {
        self.catch_up();
        let (result, end) = self.end.rpc.take_response(id)?;
        self.end.note_taken(id, &end);
        Some(result)
    }

    pub(crate) fn cannot_read_further_ahead(&self) -> bool {
        self.end.rpc.cannot_read_further_ahead()
    }

    /// Whether we are a client, and one of the agent's requests waits to be taken.
    pub(crate) fn keeps_agent_waiting(&self) -> bool {
        R::OWN_SIDE == Side::Client && self.end.rpc.has_waiting_request()
    }

    /// Whether the application has taken a request, and not answered it yet.
    pub(crate) fn is_being_answered(&self) -> bool {
        self.end.rpc.open_requests().into_iter().any(|id| self.end.rpc.is_delivered(id))
    }

    /// The application has just taken events of this size in one go, so twice that may wait for it.
    pub(crate) fn fit_window_to(&mut self, taken: usize) {
        self.window = taken.saturating_mul(2).max(self.window / 2).max(IN_FLIGHT);
    }

    pub(crate) fn has_event_for(&self, take: Take) -> bool {
        self.end.rpc.has_work(take) || self.has_backlog() || self.has_ending_step()
    }

    #[inline]
    pub(crate) fn take_event(&mut self, take: Take) -> Option<Taken<R, CallEnd>> {
        let event = loop {
            self.end.answer_dropped();
            self.decode_backlog(Self::PACED);
            match self.end.rpc.take_due(take) {
                Some(Due::Event(taken)) => {
                    if let (Some(end), Event::Response(id, _)) = (&taken.call_end, &*taken.event) {
                        self.end.note_taken(*id, end);
                    }
                    return Some(taken);
                }
                Some(Due::Overload(id, limit)) => {
                    self.end.answer_unasked(id, OwnAnswer::Error(RpcError::internal(limit)));
                    break Some(Event::Diagnostic(Diagnostic::Limit(limit)));
                }
                Some(Due::Dismissal { id, tell }) => {
                    self.end.answer_unasked(id, OwnAnswer::Dropped);
                    if tell {
                        break Some(Event::Withdrawn(id));
                    }
                }
                Some(Due::Done) => {}
                None if self.catch_up() || self.take_ending_step() => {}
                None => break self.end.rpc.take_change(take),
            }
        };
        if event.is_none() {
            self.release_memory();
        }
        event.map(|event| Box::new(event).into())
    }

    /// The position in wire order of the latest message that has been read. Only a decoded message
    /// has a position, so this decodes what waits.
    pub(crate) fn place_of_latest_input(&mut self) -> u64 {
        self.catch_up();
        self.end.rpc.last_place()
    }

    /// Queues a diagnostic about what the peer sent before this connection took over.
    pub(crate) fn report(&mut self, diagnostic: Diagnostic) {
        self.end.rpc.report(diagnostic);
    }

    /// Queues a diagnostic about a failure that has no caller left to be told.
    pub(crate) fn report_own(&mut self, diagnostic: Diagnostic) {
        self.end.rpc.report_own(diagnostic);
    }
}
