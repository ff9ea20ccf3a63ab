//! Telling what a line is. What concerns JSON-RPC alone is dealt with here: noise, damaged lines,
//! stray responses and `$/cancel_request`.

use super::{
    CANCEL_REQUEST, CallId, Diagnostic, Direction, Endpoint, Event, Inbound, OVERHEAD, ReplyId,
    UntypedReply,
};
use crate::wire::json::{Decode, Node};
use crate::wire::{Envelope, ErrorCode, Head, RequestId, RpcError, Subject, repair};
use crate::{Breach, Closed, Error, Limit, Result, Rule};

/// A peer that logs each line it reads to its output would trade complaints with us for ever.
const COMPLAINTS_IN_A_ROW: usize = 32;

/// What the layer above has to deal with.
pub(crate) enum Incoming<'a> {
    /// To be admitted or refused.
    Request {
        method: &'a str,
        params: Node<'a>,
        reply: UntypedReply,
    },
    Notification {
        method: &'a str,
        params: Node<'a>,
    },
    /// The response to a call that is open.
    Response {
        call: CallId,
        result: Result<Node<'a>>,
    },
    /// The peer has withdrawn this request, which has been marked.
    Withdrawn(ReplyId),
    /// A response came whose id cannot be read, so every open call has to fail with this.
    LostResponse(Error),
    /// The connection cannot go on.
    Fatal(Closed),
    Nothing,
}

impl<I: Inbound, S, E> Endpoint<I, S, E> {
    #[inline]
    pub(crate) fn tap_input(&mut self, line: &[u8]) {
        if let Some(tap) = &mut self.output.tap {
            tap(Direction::Received, line);
        }
    }

    /// Takes a line that parsed as `root`, and that counts for `size`.
    #[inline]
    pub(crate) fn take_message<'a>(
        &mut self,
        root: Node<'a>,
        line: &[u8],
        size: usize,
    ) -> Incoming<'a> {
        let envelope = Envelope::read(root);
        if !matches!(envelope, Envelope::Noise | Envelope::Response { id: RequestId::Null, .. }) {
            self.complaints = 0;
        }
        match envelope {
            Envelope::Notification { method: CANCEL_REQUEST, params } => self.take_cancel(params),
            Envelope::Notification { method, params } => Incoming::Notification { method, params },
            Envelope::Request { id, method, params } => self.take_new_request(id, method, params),
            Envelope::Response { id, result } => {
                self.match_response(id, result.map_err(Into::into), size)
            }
            Envelope::Invalid { id, detail } => {
                self.turn_down(Breach::new(Rule::Envelope, "", detail));
                self.refuse(
                    id,
                    Subject::default(),
                    RpcError::new(ErrorCode::INVALID_REQUEST, detail),
                );
                Incoming::Nothing
            }
            Envelope::Noise => self.skip_noise(line, ErrorCode::INVALID_REQUEST, "Invalid request"),
        }
    }

    /// Takes a line that did not parse, even as its repaired `text`. `is_last` says that it ends the
    /// input, and `is_notification` knows the methods that nobody can want an answer to.
    #[cold]
    pub(crate) fn take_damaged(
        &mut self,
        (line, text): (&[u8], &str),
        error: &serde_json::Error,
        is_last: bool,
        is_notification: impl FnOnce(&str) -> bool,
    ) -> Incoming<'static> {
        let head = Head::scan(text);
        // The peer died as it answered. Its call is about to fail with the cause of that.
        if is_last && error.is_eof() && head.answers {
            return self.turn_down(Breach::new(Rule::Envelope, "", "it is cut short"));
        }
        // A syntax error gives a position and never quotes the text.
        let syntax = error.to_string();
        let limit = syntax.starts_with("recursion limit").then_some(Limit::Nesting);
        // `jsonrpc` may lie past the damage.
        let is_response = head.answers && !head.complete && text.contains("\"jsonrpc\"");
        if let Some(incoming) = self.fail_unreadable(head, limit, &syntax, is_notification) {
            return incoming;
        }
        self.skip_noise(line, ErrorCode::PARSE_ERROR, "Parse error");
        if !is_response {
            return Incoming::Nothing;
        }
        // The peer has answered one of them.
        self.lose_calls(self.calls.len().saturating_sub(1));
        let detail = format!("a response whose id cannot be read: {syntax}");
        Incoming::LostResponse(Error::Breach(Breach::new(Rule::Envelope, "", detail)))
    }

    /// Takes the `start` of a line that is over the limit.
    #[cold]
    pub(crate) fn take_oversized(
        &mut self,
        start: &[u8],
        is_notification: impl FnOnce(&str) -> bool,
    ) -> Incoming<'static> {
        let (text, _) = repair(start);
        let failed =
            self.fail_unreadable(Head::scan(&text), Some(Limit::Message), "", is_notification);
        failed.unwrap_or_else(|| {
            if text.starts_with('{') || text.trim().is_empty() {
                return Incoming::Fatal(Closed::Limit(Limit::Message));
            }
            self.report(Diagnostic::Limit(Limit::Message));
            Incoming::Nothing
        })
    }

    fn take_new_request<'a>(
        &mut self,
        id: RequestId,
        method: &'a str,
        params: Node<'a>,
    ) -> Incoming<'a> {
        if !self.has_room_to_admit() {
            self.report(Diagnostic::Limit(Limit::Retained));
            self.refuse(id, Subject::read(method, params), RpcError::internal(Limit::Retained));
            return Incoming::Nothing;
        }
        if self.has_request_named(&id) {
            let breach = Breach::new(Rule::IdReuse, method, format_args!("id {id} is still open"));
            self.report(Diagnostic::Breach { breach, delivered: true });
        }
        let reply = UntypedReply::new(self.requests.next_id(), id, &self.mailbox);
        Incoming::Request { method, params, reply }
    }

    fn match_response<'a>(
        &mut self,
        id: RequestId,
        result: Result<Node<'a>>,
        size: usize,
    ) -> Incoming<'a> {
        if let Some(call) = self.calls.named(&id) {
            return Incoming::Response { call, result };
        }
        if matches!(id, RequestId::Number(_)) {
            self.find_lost_call();
        }
        let error = match result {
            Err(Error::Peer(error)) => Some(error),
            _ => None,
        };
        self.inbox.push(Event::Diagnostic(Diagnostic::StrayResponse { id, error }), size);
        Incoming::Nothing
    }

    fn take_cancel(&mut self, params: Node<'_>) -> Incoming<'static> {
        let Some(Ok(id)) = params.get("requestId").map(RequestId::decode) else {
            return self.turn_down(Breach::new(Rule::Shape, CANCEL_REQUEST, "it names no request"));
        };
        let Some(reply) = self.requests.named(&id) else { return Incoming::Nothing };
        self.withdraw(reply);
        Incoming::Withdrawn(reply)
    }

    /// Fails whatever the line was. `None` if its head does not tell.
    fn fail_unreadable(
        &mut self,
        head: Head,
        limit: Option<Limit>,
        syntax: &str,
        is_notification: impl FnOnce(&str) -> bool,
    ) -> Option<Incoming<'static>> {
        let method = head.method.as_deref().unwrap_or_default();
        let breach = Breach::new(Rule::Envelope, method, format_args!("not JSON: {syntax}"));
        let asks = head.method.is_some() || (head.has_params && !head.answers);
        match head.id {
            Some(id) if asks => {
                let error = match limit {
                    Some(limit) => RpcError::new(ErrorCode::INVALID_REQUEST, limit),
                    None => RpcError::new(ErrorCode::PARSE_ERROR, &breach.detail),
                };
                self.refuse(
                    id,
                    Subject { method: head.method.map(Into::into), session: None },
                    error,
                );
            }
            Some(id) if head.answers => {
                let (error, size) =
                    (limit.map_or(Error::Breach(breach), Error::Limit), id.len() + OVERHEAD);
                return Some(self.match_response(id, Err(error), size));
            }
            None if head.method.is_some() && (head.complete || is_notification(method)) => {}
            _ => return None,
        }
        self.report(
            limit.map_or(Diagnostic::Breach { breach, delivered: false }, Diagnostic::Limit),
        );
        Some(Incoming::Nothing)
    }

    fn skip_noise(&mut self, line: &[u8], code: ErrorCode, message: &str) -> Incoming<'static> {
        self.report(Diagnostic::Noise { start: line[..line.len().min(1024)].to_vec() });
        if self.has_room_to_complain() && self.complaints < COMPLAINTS_IN_A_ROW {
            self.complaints += 1;
            self.output.error(&RequestId::Null, &Subject::default(), &RpcError::new(code, message));
        }
        Incoming::Nothing
    }

    fn turn_down(&mut self, breach: Breach) -> Incoming<'static> {
        self.report(Diagnostic::Breach { breach, delivered: false });
        Incoming::Nothing
    }
}
