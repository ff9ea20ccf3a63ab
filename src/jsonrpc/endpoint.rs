//! The state of one end, and the steps that the layer above takes on it.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::task::Waker;

use super::calls::Calls;
use super::flow::Flow;
use super::inbox::{Inbox, PendingRequest};
use super::output::Output;
use super::reply::Mailbox;
use super::requests::{Delivery, OpenRequests};
use super::{
    CANCEL_REQUEST, CallId, Cancellation, Diagnostic, Event, Inbound, Message, OVERHEAD,
    OpenRequest, Payload, ReplyId, Tap, UntypedReply, Urgency,
};
use crate::wire::{ErrorCode, Frames, RequestId, RpcError, Subject};
use crate::{Breach, Closed, Error, Limits, Result, Rule};

/// One end's JSON-RPC state. `I` gives the types of its events. The layer above keeps an `S` with
/// each open request, in either direction, and an `E` with each response that waits to be taken.
pub(crate) struct Endpoint<I: Inbound, S, E> {
    pub(super) limits: Limits,
    pub(super) flow: Flow,
    pub(super) calls: Calls<S>,
    pub(super) requests: OpenRequests<S>,
    /// The requests that are admitted and not yet to be delivered.
    parked: BTreeMap<ReplyId, Box<Event<I>>>,
    pub(super) inbox: Inbox<I, E>,
    pub(super) output: Output,
    pub(super) mailbox: Arc<Mailbox>,
    /// Lines without an id that were answered since the peer's last real message.
    pub(super) complaints: usize,
    /// Why no more input is taken.
    pub(super) input_end: Option<Closed>,
    pub(super) told_closed: bool,
    pub(super) delivered: u64,
}

/// What a connection holds at one moment, to set against its [`Limits`].
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Usage {
    /// Bytes of output not yet written.
    pub unsent: usize,
    /// Bytes of input not yet decoded.
    pub undecoded: usize,
    /// The size of the events not yet taken.
    pub undelivered: usize,
    /// The size of the peer's open requests and of held updates.
    pub retained: usize,
    /// The peer's open requests.
    pub requests: usize,
    /// Our open calls, abandoned ones included.
    pub calls: usize,
    /// Sessions, terminals, elicitation ids and held updates.
    pub entries: usize,
}

/// The end as a whole.
impl<I: Inbound, S, E> Endpoint<I, S, E> {
    pub(crate) fn new(limits: Limits) -> Self {
        Self {
            limits,
            flow: Flow::default(),
            calls: Calls::new(),
            requests: OpenRequests::new(),
            parked: BTreeMap::new(),
            inbox: Inbox::new(),
            output: Output::default(),
            mailbox: Arc::default(),
            complaints: 0,
            input_end: None,
            told_closed: false,
            delivered: 0,
        }
    }

    pub(crate) fn set_limits(&mut self, limits: Limits) {
        self.limits = limits;
    }

    pub(crate) fn replace_tap(&mut self, tap: Option<Tap>) -> Option<Tap> {
        std::mem::replace(&mut self.output.tap, tap)
    }

    pub(crate) fn set_waker(&self, waker: &Waker) {
        self.mailbox.set_waker(waker);
    }

    pub(crate) fn wake(&self) {
        self.mailbox.wake();
    }

    /// The figures that this layer knows.
    #[inline]
    pub(crate) fn usage(&self) -> Usage {
        Usage {
            unsent: self.output.unsent().len(),
            undelivered: self.inbox.bytes(),
            retained: self.requests.bytes() + self.kept_bytes(),
            requests: self.requests.len(),
            calls: self.calls.len(),
            ..Usage::default()
        }
    }

    #[inline]
    pub(crate) fn unsent(&self) -> Frames<'_> {
        self.output.frames()
    }

    /// Frees the buffers that are empty and have grown past `keep` bytes.
    #[inline]
    pub(crate) fn release_over(&mut self, keep: usize) {
        self.output.release_over(keep);
        self.inbox.release_over(keep);
    }

    #[inline]
    pub(crate) fn input_end(&self) -> Option<&Closed> {
        self.input_end.as_ref()
    }

    /// Returns false if the input had ended already.
    pub(crate) fn end_input(&mut self, cause: Closed) -> bool {
        let news = self.input_end.is_none();
        self.input_end.get_or_insert(cause);
        news
    }

    #[inline]
    pub(crate) fn output_end(&self) -> Option<&Closed> {
        self.output.end()
    }

    pub(crate) fn end_output(&mut self, cause: Closed) {
        self.output.set_end(cause);
    }

    #[inline]
    pub(crate) fn check_open(&self) -> Result<()> {
        self.output.check_open()
    }

    /// Whether the unsent output has something that would be missed. A call does not count, as it
    /// fails by itself.
    pub(crate) fn owes_output(&self) -> bool {
        self.output.is_owed()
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
        if self.has_room_to_report() {
            self.report(diagnostic);
        }
    }

    #[inline(always)]
    pub(crate) fn deliver_event(&mut self, event: Box<Event<I>>, size: usize) {
        self.inbox.push_boxed(event, size);
    }

    #[inline]
    pub(crate) fn notify(&mut self, notification: &Message<'_>) -> Result<()> {
        self.check_room_to_send(notification.urgency)?;
        self.output.message(None, notification, self.limits.message)?;
        // The urgent ones only cancel, or go with an answer.
        if notification.urgency == Urgency::Waits {
            self.output.owe_latest();
        }
        Ok(())
    }
}

/// Our calls.
impl<I: Inbound, S, E> Endpoint<I, S, E> {
    pub(crate) fn call(&mut self, request: &Message<'_>, state: S) -> Result<CallId> {
        self.check_room_to_call(request.urgency)?;
        self.check_room_to_send(request.urgency)?;
        self.output.message(Some(&self.calls.peek_id().into()), request, self.limits.message)?;
        let id = self.calls.next_id();
        self.calls.open(id, state, self.requests.active() > 0);
        Ok(id)
    }

    /// The id for a call that is answered here and never sent.
    pub(crate) fn unsent_call(&mut self) -> CallId {
        self.calls.next_id()
    }

    pub(crate) fn call_state(&self, id: CallId) -> Option<&S> {
        self.calls.get(id)
    }

    pub(crate) fn call_named(&self, id: &RequestId) -> Option<CallId> {
        self.calls.named(id)
    }

    pub(crate) fn open_calls(&self) -> Vec<CallId> {
        self.calls.ids()
    }

    pub(crate) fn is_awaited(&self, id: CallId) -> bool {
        self.calls.is_awaited(id)
    }

    /// Nobody waits for the call any more. Returns whether somebody did until now.
    pub(crate) fn abandon(&mut self, id: CallId) -> bool {
        self.calls.abandon(id)
    }

    /// The abandoned call that has to end, if one call too many is open.
    pub(crate) fn surplus_call(&self) -> Option<CallId> {
        self.calls.oldest_abandoned().filter(|_| self.calls.len() > self.limits.calls)
    }

    /// Sends `$/cancel_request`, if the call is open.
    pub(crate) fn cancel_call(&mut self, id: CallId) -> Result<()> {
        if self.calls.get(id).is_none() {
            return Ok(());
        }
        let params = serde_json::json!({ "requestId": RequestId::from(id) });
        let (method, payload) = (CANCEL_REQUEST.into(), Payload::Body(&params));
        self.notify(&Message { method, session: None, payload, urgency: Urgency::Frees })
    }

    /// Returns the call's state, and whether somebody was waiting for it.
    pub(crate) fn close_call(&mut self, id: CallId) -> Option<(S, bool)> {
        self.calls.close(id)
    }

    pub(crate) fn deliver_response(
        &mut self,
        id: CallId,
        result: Result<I::Response>,
        end: E,
        size: usize,
    ) {
        self.inbox.push_response(id, result, end, size);
    }

    /// Takes a response that has been delivered, ahead of the events before it.
    pub(crate) fn take_response(&mut self, id: CallId) -> Option<(Result<I::Response>, E)> {
        self.inbox.take_response(id)
    }
}

/// The peer's requests.
impl<I: Inbound, S, E> Endpoint<I, S, E> {
    /// Opens a request. It then has to be delivered, parked or dismissed.
    pub(crate) fn admit(
        &mut self,
        cancellation: Cancellation,
        subject: Subject,
        state: S,
        size: usize,
    ) {
        let (subject, delivery) = (subject.for_response(), Delivery::Parked);
        self.requests.insert(OpenRequest { state, cancellation, subject, delivery, size });
        self.weigh_admitted(size);
    }

    /// Opens work that no request started, to be cancelled and ended as if one had.
    pub(crate) fn admit_own(&mut self, method: &'static str, state: S) -> UntypedReply {
        let reply = UntypedReply::new(self.requests.next_id(), RequestId::Null, &self.mailbox);
        let subject = Subject { method: Some(method.into()), session: None };
        self.admit(reply.cancellation(), subject, state, OVERHEAD);
        self.requests.free_wire_id(reply.id());
        self.requests.set_delivery(reply.id(), Delivery::Delivered);
        reply
    }

    pub(crate) fn deliver(&mut self, id: ReplyId, request: I::Request) {
        self.queue(id, Box::new(Event::Request(request)));
    }

    /// Keeps an admitted request back until it is unparked or dismissed.
    pub(crate) fn park(&mut self, id: ReplyId, request: I::Request) {
        self.parked.insert(id, Box::new(Event::Request(request)));
    }

    pub(super) fn has_parked(&self) -> bool {
        !self.parked.is_empty()
    }

    pub(crate) fn unpark(&mut self, id: ReplyId) {
        if let Some(request) = self.parked.remove(&id) {
            self.queue(id, request);
        }
    }

    fn queue(&mut self, id: ReplyId, request: Box<Event<I>>) {
        if let Some(open) = self.requests.set_delivery(id, Delivery::Queued) {
            self.inbox.push_request(PendingRequest::Deliver(id, request), open.size);
            if open.is_cancelled() {
                self.inbox.push(Event::Withdrawn(id), OVERHEAD);
            }
        }
    }

    /// Has a request answered as cancelled once the events before this point have been taken. One
    /// that is parked is then never delivered.
    pub(crate) fn dismiss_in_order(&mut self, id: ReplyId) {
        let request = self.parked.remove(&id);
        let open = request.as_ref().and_then(|_| self.requests.set_delivery(id, Delivery::Queued));
        let size = open.map_or(OVERHEAD, |open| open.size);
        self.inbox.push_request(PendingRequest::Dismiss(id, request), size);
    }

    /// Has a request that was not admitted answered with `error`, at its place in the stream.
    pub(crate) fn refuse(&mut self, id: RequestId, subject: Subject, error: RpcError) {
        let data = error.data.as_ref().map_or(0, |data| data.to_string().len());
        let (size, refusal) = (id.len() + data + OVERHEAD, (subject.for_response(), error));
        self.inbox.push_request(PendingRequest::Refuse(id, refusal.into()), size);
    }

    pub(crate) fn request(&self, id: ReplyId) -> Option<&OpenRequest<S>> {
        self.requests.get(id)
    }

    /// Whether the request is open, and the application has been given it.
    pub(crate) fn is_delivered(&self, id: ReplyId) -> bool {
        self.requests.get(id).is_some_and(|request| request.delivery == Delivery::Delivered)
    }

    pub(crate) fn method_of(&self, id: ReplyId) -> Option<String> {
        Some(self.requests.get(id)?.subject.method.as_deref().unwrap_or_default().to_owned())
    }

    pub(crate) fn has_request_named(&self, id: &RequestId) -> bool {
        self.requests.named(id).is_some()
    }

    pub(crate) fn open_requests(&self) -> Vec<ReplyId> {
        self.requests.ids()
    }

    /// Marks a request cancelled, and tells the application unless it is parked. It is still owed
    /// an answer.
    pub(crate) fn withdraw(&mut self, id: ReplyId) {
        self.cancel_request(id, |delivery| delivery != Delivery::Parked);
    }

    /// As `withdraw`, for a request that is about to be answered, and so will not be delivered.
    pub(crate) fn withdraw_for_good(&mut self, id: ReplyId) {
        self.cancel_request(id, |delivery| delivery == Delivery::Delivered);
    }

    /// Tells the application of a request that it has been told of before, and is about to be answered.
    pub(crate) fn withdraw_again(&mut self, id: ReplyId) {
        if self.requests.get(id).is_some_and(OpenRequest::is_cancelled) {
            self.inbox.push(Event::Withdrawn(id), OVERHEAD);
        }
    }

    fn cancel_request(&mut self, id: ReplyId, tells: fn(Delivery) -> bool) {
        if self.requests.get(id).is_some_and(|it| it.cancellation.cancel() && tells(it.delivery)) {
            self.inbox.push(Event::Withdrawn(id), OVERHEAD);
        }
    }

    /// Fails if the token is another connection's.
    pub(crate) fn check_token(&self, reply: &UntypedReply) -> Result<()> {
        let foreign = || Breach::new(Rule::OneResponse, "", "the token is another connection's");
        if reply.reports_to(&self.mailbox) { Ok(()) } else { Err(Error::Refused(foreign())) }
    }

    /// The requests whose tokens were dropped since the last call.
    #[inline]
    pub(crate) fn take_dropped(&self) -> Option<Vec<ReplyId>> {
        self.mailbox.has_mail().then(|| self.mailbox.take())
    }

    /// Closes a request, which the caller then has to answer.
    pub(crate) fn close_request(&mut self, id: ReplyId) -> Option<OpenRequest<S>> {
        self.parked.remove(&id);
        let request = self.requests.take(id)?;
        self.weigh_closed(request.delivery == Delivery::Delivered);
        Some(request)
    }

    /// Writes the result or, if it cannot be sent, an error in its place.
    pub(crate) fn write_result(
        &mut self,
        request: &OpenRequest<S>,
        result: Payload<'_>,
    ) -> Result<()> {
        let (id, subject) = (request.cancellation.request_id(), &request.subject);
        let written = self.output.result(id, subject, result, self.limits.message);
        if let Err(error) = &written {
            self.output.error(id, subject, &error.clone().into());
        }
        self.owe_answer(request);
        written
    }

    /// Writes a request's result and leaves the entry open, as the work that the request started.
    pub(crate) fn acknowledge(&mut self, id: ReplyId, result: Payload<'_>) -> Result<()> {
        self.requests.free_wire_id(id);
        let Some(OpenRequest { cancellation, subject, .. }) = self.requests.get(id) else {
            return Ok(());
        };
        self.output.result(cancellation.request_id(), subject, result, self.limits.message)
    }

    pub(crate) fn write_error(
        &mut self,
        request: &OpenRequest<S>,
        mut error: RpcError,
    ) -> Result<()> {
        // A withdrawn request may fail with no other code, whatever aborting it raised.
        if request.is_cancelled() {
            error.code = ErrorCode::REQUEST_CANCELLED;
        }
        self.output.error(request.cancellation.request_id(), &request.subject, &error);
        self.owe_answer(request);
        self.output.check_open()
    }

    fn owe_answer(&mut self, request: &OpenRequest<S>) {
        if !request.is_cancelled() && self.output.end().is_none() {
            self.output.owe_latest();
        }
    }
}
