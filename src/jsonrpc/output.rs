//! Writing envelopes into the outbox.

use std::borrow::Cow;
use std::cell::Cell;
use std::sync::Arc;

use crate::wire::{
    Body, Frame, FrameKind, Frames, Label, Outbox, RequestId, RpcError, Subject, json,
};
use crate::{Breach, Closed, Error, Limit, Result, Rule};

/// Which way a message went.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    /// From us to the peer.
    Sent,
    /// From the peer to us.
    Received,
}

pub(crate) type Tap = Box<dyn FnMut(Direction, &[u8]) + Send>;

/// What a message holds.
#[derive(Clone, Copy)]
pub(crate) enum Payload<'a> {
    /// Params or a result, to be put in an envelope.
    Body(&'a dyn Body),
    /// Another connection's message, to be passed on.
    Frame(&'a Frame<'a>),
}

/// Which limits a request or notification is exempt from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Urgency {
    /// None: it waits while output is blocked.
    Waits,
    /// It goes out even while output is blocked.
    Now,
    /// It frees something, so the limit on calls does not stop it either.
    Frees,
}

/// A request or notification of ours.
#[derive(Clone)]
pub(crate) struct Message<'a> {
    pub(crate) method: Cow<'static, str>,
    /// The session that it names, if that is known without reading its params.
    pub(crate) session: Option<&'a Arc<str>>,
    pub(crate) payload: Payload<'a>,
    pub(crate) urgency: Urgency,
}

#[derive(Default)]
pub(super) struct Output {
    outbox: Outbox,
    pub(super) tap: Option<Tap>,
    /// Why nothing more can be sent.
    end: Option<Closed>,
    /// How much has to be written to get past the last message that would be missed.
    owed: usize,
}

impl Output {
    #[inline]
    pub(super) fn unsent(&self) -> &[u8] {
        self.outbox.unsent()
    }

    #[inline]
    pub(super) fn frames(&self) -> Frames<'_> {
        self.outbox.frames()
    }

    pub(super) fn advance(&mut self, count: usize) {
        self.outbox.advance(count);
        self.owed = self.owed.saturating_sub(count);
    }

    /// Says that it would be a loss if the latest message were never written.
    #[inline]
    pub(super) fn owe_latest(&mut self) {
        self.owed = self.outbox.unsent().len();
    }

    pub(super) fn is_owed(&self) -> bool {
        self.owed > 0
    }

    #[inline]
    pub(super) fn release_over(&mut self, keep: usize) {
        self.outbox.release_over(keep);
    }

    #[inline]
    pub(super) fn end(&self) -> Option<&Closed> {
        self.end.as_ref()
    }

    pub(super) fn set_end(&mut self, cause: Closed) {
        self.end.get_or_insert(cause);
    }

    #[inline]
    pub(super) fn check_open(&self) -> Result<()> {
        self.end.as_ref().map_or(Ok(()), |cause| Err(cause.clone().into()))
    }

    /// Writes a request or, without an id, a notification.
    pub(super) fn message(
        &mut self,
        id: Option<&RequestId>,
        message: &Message<'_>,
        limit: usize,
    ) -> Result<()> {
        let kind = if id.is_some() { FrameKind::Request } else { FrameKind::Notification };
        let label = Label { kind, id, method: Some(&message.method), session: message.session };
        let params = match message.payload {
            Payload::Body(params) => params,
            Payload::Frame(frame) => return self.pass_on(label, frame, limit),
        };
        self.envelope(label, limit, |out| {
            out.extend_from_slice(b",\"method\":");
            json::write(out, &*message.method)?;
            out.extend_from_slice(b",\"params\":");
            let start = out.len();
            params.write(out)?;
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

    pub(super) fn result(
        &mut self,
        id: &RequestId,
        subject: &Subject,
        result: Payload<'_>,
        limit: usize,
    ) -> Result<()> {
        let label = Label::new(FrameKind::Result, Some(id), subject);
        let result = match result {
            Payload::Body(result) => result,
            Payload::Frame(frame) => {
                return self.pass_on(Label { kind: frame.kind(), ..label }, frame, limit);
            }
        };
        let encoding = Cell::new(false);
        let guard = Answering { output: self, id, subject, encoding: &encoding };
        guard.output.envelope(label, limit, |out| {
            out.extend_from_slice(b",\"result\":");
            encoding.set(true);
            let written = result.write(out);
            encoding.set(false);
            written
        })
    }

    /// An error is the last resort, so no limit applies. It is lost only with the output itself.
    pub(super) fn error(&mut self, id: &RequestId, subject: &Subject, error: &RpcError) {
        let label = Label::new(FrameKind::Error, Some(id), subject);
        let written = self.envelope(label, usize::MAX, |out| {
            out.extend_from_slice(b",\"error\":");
            json::write(out, error)
        });
        debug_assert!(written.is_ok() || self.end.is_some());
    }

    fn pass_on(&mut self, label: Label<'_>, frame: &Frame<'_>, limit: usize) -> Result<()> {
        self.line(label, limit, |out| frame.write(label.id, out))
    }

    #[inline]
    fn envelope(
        &mut self,
        label: Label<'_>,
        limit: usize,
        rest: impl FnOnce(&mut Vec<u8>) -> serde_json::Result<()>,
    ) -> Result<()> {
        self.line(label, limit, |out| {
            out.extend_from_slice(b"{\"jsonrpc\":\"2.0\"");
            if let Some(id) = label.id {
                out.extend_from_slice(b",\"id\":");
                json::write(out, id)?;
            }
            rest(out)?;
            out.push(b'}');
            Ok(())
        })
    }

    #[inline]
    fn line(
        &mut self,
        label: Label<'_>,
        limit: usize,
        write: impl FnOnce(&mut Vec<u8>) -> serde_json::Result<()>,
    ) -> Result<()> {
        self.check_open()?;
        let line = self.outbox.push(label, |out| {
            let start = out.len();
            write(out).map_err(|fault| {
                Error::Refused(Breach::new(Rule::Shape, label.method.map_or("", |it| it), fault))
            })?;
            if out.len() - start > limit {
                return Err(Error::Limit(Limit::Message));
            }
            join_lines(&mut out[start..]);
            Ok(())
        })?;
        if let Some(tap) = &mut self.tap {
            tap(Direction::Sent, line);
        }
        Ok(())
    }
}

/// Answers with an error if a user's `Serialize` panics, as the request's token is already spent.
struct Answering<'a> {
    output: &'a mut Output,
    id: &'a RequestId,
    subject: &'a Subject,
    encoding: &'a Cell<bool>,
}

impl Drop for Answering<'_> {
    fn drop(&mut self) {
        if self.encoding.get() {
            let error = RpcError::internal("The result could not be encoded");
            self.output.error(self.id, self.subject, &error);
        }
    }
}

/// A frame, or raw JSON in an extension's type, may be pretty-printed. A newline in it is spacing.
#[inline]
fn join_lines(mut message: &mut [u8]) {
    while let Some(at) = memchr::memchr(b'\n', message) {
        message[at] = b' ';
        message = &mut message[at..];
    }
}
