//! From a line to the rules, or to whoever has to learn that it could not be read.

use super::{
    CANCEL_REQUEST, CallId, Core, Diagnostic, Direction, ErrorCode, OVERHEAD, RequestId, RpcError,
    Rules, Ticket, Work,
};
use super::{Envelope, Head};
use crate::wire::json::{Decode, Document, Node, Reader};
use crate::wire::{LineSink, repair};
use crate::{Breach, Closed, Error, Limit, Result, Rule};

pub(super) struct Intake<'a, R: Rules> {
    pub(super) core: &'a mut Core<R>,
    pub(super) reader: &'a mut Reader,
    /// Stop as soon as there is an event to take.
    pub(super) paced: bool,
    /// The line is the last of the input, and has no newline.
    pub(super) last: bool,
}

impl<R: Rules> LineSink for Intake<'_, R> {
    #[inline]
    fn has_room(&self) -> bool {
        !(self.paced && self.core.rpc.inbox.bytes() > 0) && self.core.takes_input()
    }

    fn line(&mut self, line: &[u8]) {
        if line.trim_ascii_start().is_empty() {
            return;
        }
        if let Some(tap) = &mut self.core.rpc.output.tap {
            tap(Direction::Received, line);
        }
        match simdutf8::basic::from_utf8(line).ok().and_then(|text| self.reader.parse(text).ok()) {
            Some(document) => self.core.take_message(document, line),
            None => self.retry(line),
        }
    }

    fn oversized(&mut self, head: &[u8]) {
        let (text, _) = repair(head);
        let head = Head::scan(&text);
        let harmless = !text.starts_with('{') && !text.trim().is_empty();
        if !self.core.fail_unreadable(head, Some(Limit::Message), "") {
            if harmless {
                self.core.rpc.report(Diagnostic::Limit(Limit::Message));
            } else {
                self.core.rpc.fatal = Some(Closed::Limit(Limit::Message));
            }
        }
    }
}

impl<R: Rules> Intake<'_, R> {
    #[cold]
    fn retry(&mut self, line: &[u8]) {
        let (text, changed) = repair(line);
        let error = match self.reader.parse(&text) {
            Ok(document) => {
                if changed {
                    self.core.rpc.report(Diagnostic::Repaired);
                }
                return self.core.take_message(document, line);
            }
            Err(_) if text.is_empty() && !changed => return,
            // The peer died as it answered. Its call is about to fail with the cause of that.
            Err(error) if self.last && error.is_eof() && Head::scan(&text).answers => {
                return self.core.turn_down(Breach::new(Rule::Envelope, "", "it is cut short"));
            }
            // A syntax error gives a position and never quotes the text.
            Err(error) => error.to_string(),
        };
        let limit = error.starts_with("recursion limit").then_some(Limit::Nesting);
        let head = Head::scan(&text);
        // `jsonrpc` may lie past the damage.
        let lost_response = head.answers && !head.complete && text.contains("\"jsonrpc\"");
        if self.core.fail_unreadable(head, limit, &error) {
            return;
        }
        self.core.skip_noise(line, ErrorCode::PARSE_ERROR, "Parse error");
        // It answered one of our calls, and there is no telling which.
        while lost_response && let Some(call) = self.core.rpc.calls.take_oldest() {
            let detail = format!("a response whose id cannot be read: {error}");
            let error = Error::Breach(Breach::new(Rule::Envelope, "", detail));
            R::on_response(self.core, call, Err(error), OVERHEAD);
        }
    }
}

impl<R: Rules> Core<R> {
    #[inline]
    pub(super) fn takes_input(&self) -> bool {
        self.rpc.has_room() && self.rpc.fatal.is_none() && !R::is_paused(&self.rules)
    }

    #[inline]
    fn take_message(&mut self, document: Document<'_>, line: &[u8]) {
        #[cfg(feature = "unstable")]
        let document = document.reading_additions(R::reads_unstable(&self.rules));
        let size = line.len() + OVERHEAD;
        let envelope = Envelope::read(document.root());
        if !matches!(envelope, Envelope::Noise | Envelope::Response { id: RequestId::Null, .. }) {
            self.rpc.output.complaints = 0;
        }
        match envelope {
            Envelope::Notification { method: CANCEL_REQUEST, params } => self.take_cancel(params),
            Envelope::Notification { method, params } => {
                R::on_notification(self, method, params, size);
            }
            Envelope::Request { id, method, params } => self.take_request(id, method, params, size),
            Envelope::Response { id, result } => {
                self.take_response(id, result.map_err(Into::into), size)
            }
            Envelope::Invalid { id, detail } => {
                self.turn_down(Breach::new(Rule::Envelope, "", detail));
                self.refuse(id, RpcError::new(ErrorCode::INVALID_REQUEST, detail));
            }
            Envelope::Noise => self.skip_noise(line, ErrorCode::INVALID_REQUEST, "Invalid request"),
        }
    }

    fn take_request(&mut self, id: RequestId, method: &str, params: Node<'_>, size: usize) {
        if !self.rpc.may_retain(size) {
            self.rpc.report(Diagnostic::Limit(Limit::Retained));
            return self.refuse(id, RpcError::internal(Limit::Retained));
        }
        if self.rpc.served.named(&id).next().is_some() {
            let breach = Breach::new(Rule::IdReuse, method, format_args!("id {id} is still open"));
            self.rpc.report(Diagnostic::Breach { breach, delivered: true });
        }
        let ticket = Ticket::new(self.rpc.served.next_id(), id.clone(), &self.rpc.mailbox);
        if let Err(error) = R::on_request(self, method, params, ticket, size) {
            self.refuse(id, error);
        }
    }

    fn take_response(&mut self, id: RequestId, result: Result<Node<'_>>, size: usize) {
        let call = match id {
            RequestId::Number(number) => self.rpc.calls.take(CallId(number)),
            _ => None,
        };
        if let Some(call) = call {
            return R::on_response(self, call, result, size);
        }
        let error = match result {
            Err(Error::Peer(error)) => Some(error),
            _ => None,
        };
        self.rpc
            .inbox
            .push(super::Event::Diagnostic(Diagnostic::StrayResponse { id, error }), size);
    }

    fn take_cancel(&mut self, params: Node<'_>) {
        let Some(Ok(id)) = params.get("requestId").map(RequestId::decode) else {
            return self.turn_down(Breach::new(Rule::Shape, CANCEL_REQUEST, "it names no request"));
        };
        let latest = self.rpc.served.named(&id).next_back();
        if let Some(reply) = latest {
            self.rpc.withdraw(reply);
            R::on_withdrawn(self, reply);
        }
    }

    /// Fails whatever the line was. Returns false if its head does not tell.
    fn fail_unreadable(&mut self, head: Head, limit: Option<Limit>, syntax: &str) -> bool {
        let method = head.method.as_deref().unwrap_or_default();
        let breach = Breach::new(Rule::Envelope, method, format_args!("not JSON: {syntax}"));
        let asks = head.method.is_some() || (head.has_params && !head.answers);
        match head.id {
            Some(id) if asks => {
                let error = match limit {
                    Some(limit) => RpcError::new(ErrorCode::INVALID_REQUEST, limit),
                    None => RpcError::new(ErrorCode::PARSE_ERROR, &breach.detail),
                };
                self.refuse(id, error);
            }
            Some(id) if head.answers => {
                let error = limit.map_or(Error::Breach(breach), Error::Limit);
                let size = id.len() + OVERHEAD;
                self.take_response(id, Err(error), size);
                return true;
            }
            None if head.method.is_some() && (head.complete || R::is_notification(method)) => {}
            _ => return false,
        }
        match limit {
            Some(limit) => self.rpc.report(Diagnostic::Limit(limit)),
            None => self.turn_down(breach),
        }
        true
    }

    fn skip_noise(&mut self, line: &[u8], code: ErrorCode, message: &str) {
        self.rpc.report(Diagnostic::Noise { start: line[..line.len().min(1024)].to_vec() });
        self.rpc.output.complain(&RpcError::new(code, message));
    }

    fn turn_down(&mut self, breach: Breach) {
        self.rpc.report(Diagnostic::Breach { breach, delivered: false });
    }

    fn refuse(&mut self, id: RequestId, error: RpcError) {
        let size =
            id.len() + error.data.as_ref().map_or(0, |data| data.to_string().len()) + OVERHEAD;
        self.rpc.inbox.push_work(Work::Refuse(id, error), size);
    }
}
