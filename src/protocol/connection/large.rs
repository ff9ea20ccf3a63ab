//! Decoding a large message away from the connection, for a driver that keeps it behind a lock.

use super::Connection;
use super::input::{Line, parse};
use crate::protocol::state::find_method;
use crate::protocol::{Notifications, Received, Role};
use crate::wire::Envelope;
use crate::wire::json::{Node, Reader};

/// A line of more than this takes long enough to be noticed in a frame.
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

/// Such a line, parsed. If it is a notification, it is decoded too.
pub(crate) struct Decoded<'a, R: Role> {
    line: Line<'a>,
    notification: Option<R::Notification>,
}

impl LargeLine {
    /// Does the slow work, and then calls `give_back`, which has to pass it to its connection.
    pub(crate) fn decode<R: Role>(self, give_back: impl FnOnce(Decoded<'_, R>)) {
        parse(&mut Reader::default(), &self.bytes, self.unstable, |line| {
            let notification =
                line.parsed.as_ref().ok().and_then(|document| {
                    notification::<R>(document.root(), line.text, self.unstable)
                });
            give_back(Decoded { line, notification });
        });
    }
}

fn notification<R: Role>(root: Node<'_>, text: &str, unstable: bool) -> Option<R::Notification> {
    let Envelope::Notification { method: name, params } = Envelope::read(root) else { return None };
    let method = find_method(R::PROTOCOL, unstable, name, R::OWN_SIDE.peer(), false);
    R::Notification::decode(Received { method, name, params, text }).ok()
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
    pub(crate) fn receive_decoded(&mut self, Decoded { line, notification }: Decoded<'_, R>) {
        if matches!(self.aside, Aside::Away) {
            self.aside = Aside::Empty;
            self.end.receive_line(line, notification, false);
            self.resume_decoding();
        }
    }

    pub(super) fn drop_large_line(&mut self) {
        if self.aside.has_a_line() {
            self.aside = Aside::Empty;
        }
    }
}
