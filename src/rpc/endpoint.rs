//! The JSON-RPC state of one end, and the steps that a role's rules are made of.

use std::sync::Arc;

use super::calls::Calls;
use super::inbox::Inbox;
use super::output::Output;
use super::reply::Mailbox;
use super::served::ServedRequests;
use super::{
    Answer, CallId, Diagnostic, ErrorCode, Event, OVERHEAD, OpenCall, Outgoing, ReplyId, RpcError,
    Rules, Served, Stage, Work,
};
use crate::{Closed, Limit, Limits, Result};

pub(crate) struct Endpoint<R: Rules> {
    pub(crate) limits: Limits,
    pub(crate) calls: Calls<R::Note>,
    pub(crate) served: ServedRequests<R::Note>,
    pub(crate) inbox: Inbox<R>,
    pub(crate) output: Output,
    /// The size of the messages that the rules are holding.
    pub(crate) held_bytes: usize,
    /// Why no more input is taken.
    pub(crate) ended: Option<Closed>,
    /// Set by the rules, to end the connection once the message in hand is dealt with.
    pub(crate) fatal: Option<Closed>,
    pub(super) mailbox: Arc<Mailbox>,
    pub(super) read_ahead: bool,
    /// The weight of the requests refused to get past them since output was last not blocked.
    pub(super) forced: usize,
}

impl<R: Rules> Endpoint<R> {
    pub(super) fn new(limits: Limits) -> Self {
        Self {
            limits,
            calls: Calls::new(),
            served: ServedRequests::new(),
            inbox: Inbox::new(),
            output: Output::new(&limits),
            held_bytes: 0,
            ended: None,
            fatal: None,
            mailbox: Arc::default(),
            read_ahead: false,
            forced: 0,
        }
    }

    /// Whether `size` more bytes may be kept. A lone message always may.
    pub(crate) fn may_retain(&self, size: usize) -> bool {
        let kept = self.served.bytes + self.held_bytes;
        kept == 0 || kept + size <= self.limits.retained
    }

    /// Whether another message may be decoded.
    #[inline]
    pub(super) fn has_room(&self) -> bool {
        let (queued, budget) = (self.inbox.bytes(), self.limits.input);
        if !self.output.is_blocked() {
            return queued <= budget || (self.read_ahead && self.may_read_ahead());
        }
        self.inbox.work_len() <= self.flood_size()
            && (queued <= budget.saturating_mul(4)
                || ((self.read_ahead || self.calls.len() > 0) && self.may_read_ahead()))
    }

    /// More requests held back than this are a flood. A peer cannot know that our limit on requests
    /// is low, and if both ends stopped reading at theirs, each would wait for the other.
    pub(super) fn flood_size(&self) -> usize {
        self.limits.requests.max(Limits::default().calls)
    }

    fn may_read_ahead(&self) -> bool {
        let work = self.served.bytes.max(self.inbox.work_bytes);
        work + self.held_bytes + self.inbox.event_bytes <= self.limits.retained
    }

    /// Reports on the peer's input, whose budget bounds how many of these there can be.
    pub(crate) fn report(&mut self, diagnostic: Diagnostic) {
        let size = match &diagnostic {
            Diagnostic::Noise { start } => start.len(),
            _ => 0,
        };
        self.inbox.push(Event::Diagnostic(diagnostic), size + OVERHEAD);
    }

    /// Reports on our own output, unless the application is not taking events anyway.
    pub(crate) fn report_own(&mut self, diagnostic: Diagnostic) {
        if self.inbox.bytes() <= self.limits.input {
            self.report(diagnostic);
        }
    }

    /// Queues an admitted request for the application.
    pub(crate) fn deliver_request(&mut self, id: ReplyId, request: R::Request) {
        if let Some(served) = self.served.set_stage(id, Stage::Queued) {
            self.inbox.push_work(Work::Deliver(id, Box::new(Event::Request(request))), served.size);
            if served.status.is_cancelled() {
                self.inbox.push(Event::Withdrawn(id), OVERHEAD);
            }
        }
    }

    /// Queues the dismissal of an admitted request, in place of its delivery if `request` is given.
    pub(crate) fn dismiss_in_order(&mut self, id: ReplyId, request: Option<R::Request>) {
        let served = request.as_ref().and_then(|_| self.served.set_stage(id, Stage::Queued));
        let size = served.map_or(OVERHEAD, |served| served.size);
        self.inbox.push_work(Work::Dismiss(id, request.map(Event::Request).map(Box::new)), size);
    }

    /// Whether as many requests are being served as may be.
    pub(crate) fn is_full(&self) -> bool {
        self.served.active >= self.limits.requests
    }

    /// Marks one of the peer's requests cancelled. It is still owed an answer.
    pub(crate) fn withdraw(&mut self, id: ReplyId) {
        if let Some(served) = self.served.get(id)
            && served.status.cancel()
            && served.stage != Stage::Parked
        {
            self.inbox.push(Event::Withdrawn(id), OVERHEAD);
        }
    }

    pub(crate) fn settle(
        &mut self,
        call: OpenCall<R::Note>,
        result: Result<R::Response>,
        size: usize,
    ) {
        if !call.abandoned {
            self.inbox.push_response(call.id, Some(call.note), result, size);
        }
    }

    /// Writes a request. The caller then opens the call under the id returned.
    pub(crate) fn write_request(&mut self, request: Outgoing<'_>) -> Result<CallId> {
        if self.calls.len() >= self.limits.calls && !self.calls.has_abandoned() && !request.urgent {
            return Err(Limit::Calls.into());
        }
        self.output.send(Some(&self.calls.peek_id().into()), request)?;
        Ok(self.calls.next_id())
    }

    /// Sends `$/cancel_request`, if the call is open.
    pub(crate) fn cancel_call(&mut self, id: CallId) -> Result<()> {
        if self.calls.get(id).is_none() {
            return Ok(());
        }
        let params = serde_json::json!({ "requestId": super::RequestId::from(id) });
        self.output.notify(Outgoing::urgent(super::CANCEL_REQUEST, &params))
    }

    /// Whether the token is this connection's.
    #[cfg(feature = "v2")]
    pub(crate) fn owns(&self, ticket: &super::Ticket) -> bool {
        ticket.mailbox.as_ref().is_some_and(|mailbox| Arc::ptr_eq(mailbox, &self.mailbox))
    }

    /// Opens work that no request started, to be cancelled and ended as if one had.
    #[cfg(feature = "v2")]
    pub(crate) fn admit_own(&mut self, note: R::Note) -> super::Ticket {
        let ticket =
            super::Ticket::new(self.served.next_id(), super::RequestId::Null, &self.mailbox);
        let id = self.served.admit(&ticket.cancellation(), note, OVERHEAD);
        self.served.unname(&ticket.cancellation());
        self.served.set_stage(id, Stage::Delivered);
        ticket
    }

    /// Writes the answer or, if it cannot be sent, an error in its place.
    pub(crate) fn write_answer(
        &mut self,
        served: &Served<R::Note>,
        answer: Answer<'_>,
        unanswered: fn() -> RpcError,
    ) -> Result<()> {
        let id = served.status.request_id();
        let error = match answer {
            Answer::Result(body) => {
                let written = self.output.result(id, body);
                return written.inspect_err(|error| self.output.error(id, &error.clone().into()));
            }
            // A withdrawn request may fail with no other code, whatever aborting it raised.
            Answer::Error(error) if served.status.is_cancelled() => {
                RpcError { code: ErrorCode::REQUEST_CANCELLED, ..error }
            }
            Answer::Error(error) => error,
            Answer::Dropped if served.status.is_cancelled() => RpcError::cancelled(),
            Answer::Dropped => unanswered(),
        };
        self.output.error(id, &error);
        self.output.check_open()
    }
}
