//! Decoding a large message away from the connection, for a driver that keeps it behind a lock.

use super::Connection;
use super::input::{Line, parse};
use crate::jsonrpc::{Incoming, UntypedReply};
use crate::protocol::end::End;
use crate::protocol::state::find_method;
use crate::protocol::{Notifications, Received, Requests, Role};
use crate::wire::Envelope;
use crate::wire::json::{Node, Reader};

/// A longer line takes so long to decode that a window which waits for it may stutter.
pub(super) const LARGE: usize = 128 << 10;

/// Where a large line is. No later line is decoded until it has been dealt with.
#[derive(Debug, Default)]
pub(super) enum Aside {
    /// They are decoded like any other.
    #[default]
    Off,
    Empty,
    Waiting(Vec<u8>),
    Away,
}

impl Aside {
    #[inline]
    pub(super) fn has_a_line(&self) -> bool {
        matches!(self, Self::Waiting(_) | Self::Away)
    }
}

/// A line that has been taken out of its connection.
pub(crate) struct LargeLine {
    bytes: Vec<u8>,
    unstable: bool,
}

/// Such a line, parsed. If it is a request or notification, it is decoded too.
pub(crate) struct Decoded<'a, R: Role> {
    line: Line<'a>,
    message: Option<Box<Message<R>>>,
}

pub(super) enum Message<R: Role> {
    Notification(R::Notification),
    /// Its token answers nothing, and has to be exchanged for the connection's.
    Request(R::Request),
}

impl LargeLine {
    /// Does the slow work, and then calls `give_back`, which has to pass it to its connection.
    pub(crate) fn decode<R: Role>(self, give_back: impl FnOnce(Decoded<'_, R>)) {
        parse(&mut Reader::default(), &self.bytes, self.unstable, |line| {
            let document = line.parsed.as_ref().ok();
            let message =
                document.and_then(|it| Message::read(it.root(), line.text, self.unstable));
            give_back(Decoded { line, message: message.map(Box::new) });
        });
    }
}

impl<R: Role> Message<R> {
    fn read(root: Node<'_>, text: &str, unstable: bool) -> Option<Self> {
        let received = |name, params, is_request| {
            let method = find_method(R::PROTOCOL, unstable, name, R::OWN_SIDE.peer(), is_request);
            Received { method, name, params, text }
        };
        match Envelope::read(root) {
            Envelope::Notification { method, params } => {
                R::Notification::decode(received(method, params, false))
                    .map(Self::Notification)
                    .ok()
            }
            Envelope::Request { id, method, params } => {
                let reply = UntypedReply::stand_in(id);
                R::Request::decode(received(method, params, true), reply).map(Self::Request).ok()
            }
            _ => None,
        }
    }
}

impl<R: Role> End<R> {
    #[cold]
    pub(super) fn receive_decoded(
        &mut self,
        incoming: Incoming<'_>,
        decoded: Message<R>,
        text: &str,
        size: usize,
    ) {
        match (incoming, decoded) {
            (Incoming::Notification { method, .. }, Message::Notification(notification)) => {
                self.receive_notification(method, size, |_| Ok(notification));
            }
            (Incoming::Request { method: name, params, reply }, Message::Request(request)) => {
                let message = Received { method: None, name, params, text };
                self.receive_request(message, Some(request), reply, size);
            }
            (incoming, _) => self.receive(incoming, text, size),
        }
    }
}

impl<R: Role> Connection<R> {
    /// Has each large line wait for [`take_large_line`](Self::take_large_line) from now on.
    pub(crate) fn set_large_lines_aside(&mut self) {
        self.aside = Aside::Empty;
    }

    pub(crate) fn take_large_line(&mut self) -> Option<LargeLine> {
        let Aside::Waiting(bytes) = &mut self.aside else { return None };
        let line =
            LargeLine { bytes: std::mem::take(bytes), unstable: self.config().is_unstable() };
        self.aside = Aside::Away;
        Some(line)
    }

    /// Takes the line back, unless the connection was closed in the meantime.
    pub(crate) fn receive_decoded(&mut self, Decoded { line, message }: Decoded<'_, R>) {
        if matches!(self.aside, Aside::Away) {
            self.aside = Aside::Empty;
            self.end.receive_line(line, message, false);
            self.resume_decoding();
        }
    }

    pub(super) fn drop_large_line(&mut self) {
        if self.aside.has_a_line() {
            self.aside = Aside::Empty;
        }
    }
}
