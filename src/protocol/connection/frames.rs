//! Messages as frames: for a transport that routes them, and for passing them on.

use serde_json::Value;

use super::Connection;
#[cfg(doc)]
use crate::Event;
use crate::jsonrpc::{CallId, Payload};
use crate::protocol::reply::OwnAnswer;
use crate::protocol::{Outgoing, Reply, Role, Verbatim};
use crate::wire::{Frame, FrameKind, Frames, RequestId};
use crate::{Breach, Error, Result, Rule};

/// For a transport that carries each message by itself, and perhaps on one of several streams.
impl<R: Role> Connection<R> {
    /// [`outbound`](Self::outbound), cut into frames. For each one that has been sent, give
    /// [`advance`](Self::advance) its length and one more. After an advance into the middle of a
    /// message, the first frame holds only the rest of that.
    #[inline]
    pub fn outbound_frames(&mut self) -> Frames<'_> {
        self.end.answer_dropped();
        self.end.rpc.unsent()
    }

    /// Takes the next outgoing message, which then counts as written.
    pub fn poll_frame(&mut self) -> Option<Frame<'static>> {
        let frame = self.outbound_frames().next()?.into_owned();
        self.advance(frame.bytes().len() + 1);
        Some(frame)
    }

    /// Ends one call with `error`, because its request or its response could not be carried. `id` is
    /// that of the request's frame. The call's [`Event::Response`] has the error, and all else goes
    /// on. Returns false if no such call is open.
    pub fn fail_call(&mut self, id: &RequestId, error: Error) -> bool {
        // Its response may have been read already.
        self.catch_up();
        let Some(call) = self.end.rpc.call_named(id) else { return false };
        self.end.rpc.lose_calls(1);
        self.end.fail_call(call, error);
        true
    }
}

/// Passing on what another connection took in. Only the id changes; the frame's other bytes stay, but
/// for a `\n` between two tokens, which becomes a space.
impl Connection<Verbatim> {
    /// Sends a request under an id of this connection. Its response comes as an [`Event::Response`].
    pub fn forward_request(&mut self, request: &Frame<'_>) -> Result<CallId> {
        expect_kind(request, &[FrameKind::Request])?;
        self.start_call(&Outgoing::frame(request))
    }

    /// Sends a notification.
    pub fn forward_notification(&mut self, notification: &Frame<'_>) -> Result<()> {
        expect_kind(notification, &[FrameKind::Notification])?;
        self.end.send_notification(Outgoing::frame(notification))
    }

    /// Answers a request with a result or an error, under that request's id. It is never blocked.
    pub fn forward_response(&mut self, reply: Reply<Value>, response: &Frame<'_>) -> Result<()> {
        match expect_kind(response, &[FrameKind::Result, FrameKind::Error]) {
            Ok(()) => self.spend(reply.into_untyped(), OwnAnswer::plain(Payload::Frame(response))),
            Err(error) => self.reject(reply, error.clone().into()).and(Err(error)),
        }
    }
}

fn expect_kind(frame: &Frame<'_>, kinds: &[FrameKind]) -> Result<()> {
    if kinds.contains(&frame.kind()) {
        return Ok(());
    }
    let detail = format!("a frame of the kind `{:?}` cannot be sent in this way", frame.kind());
    Err(Error::Refused(Breach::new(Rule::Envelope, frame.method().unwrap_or_default(), detail)))
}
