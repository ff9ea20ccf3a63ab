//! Writing envelopes into the outbox, within the limits.

use std::cell::Cell;

use super::{Body, Direction, Outgoing, RequestId, RpcError};
use crate::wire::Outbox;
use crate::{Breach, Closed, Error, Limit, Limits, Result, Rule, wire::json};

pub(super) type Tap = Box<dyn FnMut(Direction, &[u8]) + Send>;

/// A peer that logs each line it reads to its output would trade complaints with us for ever.
const COMPLAINTS_IN_A_ROW: usize = 32;

pub(crate) struct Output {
    pub(super) outbox: Outbox,
    pub(super) tap: Option<Tap>,
    /// Why nothing more can be sent.
    pub(crate) ended: Option<Closed>,
    /// A send was turned away, and its caller waits for `Event::Writable`.
    pub(super) owes_writable: bool,
    /// Lines without an id that were answered since the peer's last real message.
    pub(super) complaints: usize,
    budget: usize,
    message_limit: usize,
}

impl Output {
    pub(super) fn new(limits: &Limits) -> Self {
        Self {
            outbox: Outbox::default(),
            tap: None,
            ended: None,
            owes_writable: false,
            complaints: 0,
            budget: limits.output,
            message_limit: limits.message,
        }
    }

    #[inline]
    pub(super) fn is_blocked(&self) -> bool {
        self.outbox.unsent().len() > self.budget
    }

    #[inline]
    pub(crate) fn check_open(&self) -> Result<()> {
        self.ended.as_ref().map_or(Ok(()), |cause| Err(cause.clone().into()))
    }

    pub(crate) fn notify(&mut self, notification: Outgoing<'_>) -> Result<()> {
        self.send(None, notification)
    }

    pub(super) fn send(&mut self, id: Option<&RequestId>, message: Outgoing<'_>) -> Result<()> {
        if self.is_blocked() && !message.urgent && self.ended.is_none() {
            self.owes_writable = true;
            return Err(Error::Blocked);
        }
        self.frame(message.method, self.message_limit, id, |out| {
            out.extend_from_slice(b",\"method\":");
            json::write(out, message.method)?;
            out.extend_from_slice(b",\"params\":");
            let start = out.len();
            write_body(out, message.body)?;
            match out[start..] {
                [b'{' | b'[', ..] => {}
                // JSON-RPC has no null params, which is how a unit struct encodes.
                [b'n', ..] => drop(out.splice(start.., *b"{}")),
                _ => {
                    return Err(serde::ser::Error::custom(
                        "params have to be an object or an array",
                    ));
                }
            }
            Ok(())
        })
    }

    pub(crate) fn result(&mut self, id: &RequestId, body: &dyn Body) -> Result<()> {
        let (limit, encoding) = (self.message_limit, Cell::new(false));
        let guard = Answering { output: self, id, encoding: &encoding };
        guard.output.frame("", limit, Some(id), |out| {
            out.extend_from_slice(b",\"result\":");
            encoding.set(true);
            let written = write_body(out, body);
            encoding.set(false);
            written
        })
    }

    /// An error is the last resort, so no limit applies. It is lost only with the output itself.
    pub(super) fn error(&mut self, id: &RequestId, error: &RpcError) {
        let written = self.frame("", usize::MAX, Some(id), |out| {
            out.extend_from_slice(b",\"error\":");
            json::write(out, error)
        });
        debug_assert!(written.is_ok() || self.ended.is_some());
    }

    /// Answers a line that has no id. Nobody waits for that, so it never adds to a backlog.
    pub(super) fn complain(&mut self, error: &RpcError) {
        if self.outbox.unsent().len() <= self.budget / 16 && self.complaints < COMPLAINTS_IN_A_ROW {
            self.complaints += 1;
            self.error(&RequestId::Null, error);
        }
    }

    #[inline]
    fn frame(
        &mut self,
        method: &str,
        limit: usize,
        id: Option<&RequestId>,
        rest: impl FnOnce(&mut Vec<u8>) -> serde_json::Result<()>,
    ) -> Result<()> {
        self.check_open()?;
        let unfit = |error| Error::Refused(Breach::new(Rule::Shape, method, error));
        let frame = self.outbox.push(|out| {
            let start = out.len();
            out.extend_from_slice(b"{\"jsonrpc\":\"2.0\"");
            if let Some(id) = id {
                out.extend_from_slice(b",\"id\":");
                json::write(out, id).map_err(unfit)?;
            }
            rest(out).map_err(unfit)?;
            out.push(b'}');
            if out.len() - start > limit { Err(Error::Limit(Limit::Message)) } else { Ok(()) }
        })?;
        if let Some(tap) = &mut self.tap {
            tap(Direction::Sent, frame);
        }
        Ok(())
    }
}

/// Answers with an error if a user's `Serialize` panics, as the request's token is already spent.
struct Answering<'a> {
    output: &'a mut Output,
    id: &'a RequestId,
    encoding: &'a Cell<bool>,
}

impl Drop for Answering<'_> {
    fn drop(&mut self) {
        if self.encoding.get() {
            self.output.error(self.id, &RpcError::internal("The result could not be encoded"));
        }
    }
}

#[inline]
fn write_body(out: &mut Vec<u8>, body: &dyn Body) -> serde_json::Result<()> {
    let mut from = out.len();
    body.write(out)?;
    // An extension's type may hold pretty-printed raw JSON, where a newline is only spacing.
    while let Some(at) = memchr::memchr(b'\n', &out[from..]) {
        from += at;
        out[from] = b' ';
    }
    Ok(())
}
