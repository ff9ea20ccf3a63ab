//! From the peer's bytes to the rules.

use super::Connection;
use crate::Closed;
#[cfg(doc)]
use crate::Event;
use crate::jsonrpc::{Diagnostic, OVERHEAD};
use crate::protocol::end::End;
use crate::protocol::{ProtocolState, Role, Side};
use crate::wire::json::{Document, Reader};
use crate::wire::{LineSink, Lines, repair};

/// Reading.
impl<R: Role> Connection<R> {
    /// Whether a driver may have each message decoded just before its event is taken, which keeps
    /// the caches and the allocator warm. An agent has to see a cancel that shares a read with its
    /// prompt, so it decodes all that it reads at once.
    pub(super) const PACED: bool = matches!(R::OWN_SIDE, Side::Client);

    /// Whether to read more. It is false while too much input waits to be taken, and for good once
    /// the input has ended. Bytes given anyway are kept, without bound.
    pub fn wants_read(&self) -> bool {
        self.closed().is_none() && !self.lines.has_backlog() && self.end.rpc.has_room_to_read()
    }

    /// Takes the next bytes of the peer's output, cut anywhere. A cancel among them marks its
    /// token at once, before any event is taken.
    pub fn receive(&mut self, bytes: &[u8]) {
        if self.closed().is_none() {
            self.decode(false, |lines, decoder| lines.feed(bytes, decoder));
        }
    }

    /// Takes one whole message, from a transport that has frames of its own.
    pub fn receive_message(&mut self, message: &[u8]) {
        if self.closed().is_none() {
            self.decode(false, |lines, decoder| lines.feed_message(message, decoder));
        }
    }

    /// The peer's output has ended. All that was read is delivered, a last line without its newline
    /// too; then our open calls fail, turns are marked cancelled, and [`Event::Closed`] comes.
    pub fn receive_end(&mut self) {
        self.receive_end_with(Closed::Remote);
    }

    /// As [`receive_end`](Self::receive_end), with the cause to report.
    pub fn receive_end_with(&mut self, cause: Closed) {
        if self.closed().is_none() {
            self.ending = Some(cause);
            self.decode(false, |lines, decoder| lines.resume(decoder));
        }
    }

    /// As [`receive`](Self::receive), for a driver that is about to take the events.
    pub(crate) fn receive_paced(&mut self, bytes: &[u8]) {
        if self.closed().is_none() {
            self.decode(Self::PACED, |lines, decoder| lines.feed(bytes, decoder));
        }
    }

    /// Decodes all the input that waits and has room. Returns whether there was any.
    pub(crate) fn catch_up(&mut self) -> bool {
        self.decode_backlog(false)
    }

    /// Decodes what is waiting: all that there is room for or, if `paced`, up to the next event.
    #[inline]
    pub(super) fn decode_backlog(&mut self, paced: bool) -> bool {
        let due = self.has_backlog();
        if due {
            self.decode(paced, |lines, decoder| lines.resume(decoder));
        }
        due
    }

    /// Whether input waits that can be decoded now.
    #[inline]
    pub(super) fn has_backlog(&self) -> bool {
        self.lines.has_backlog() && self.end.takes_input()
    }

    #[inline]
    fn decode(&mut self, paced: bool, feed: impl FnOnce(&mut Lines, &mut Decoder<'_, R>)) {
        let mut decoder =
            Decoder { end: &mut self.end, reader: &mut self.reader, paced, is_last: false };
        feed(&mut self.lines, &mut decoder);
        if self.ending.is_some() && !self.lines.has_backlog() {
            self.lines.end(&mut Decoder { is_last: true, ..decoder });
        }
        if let Some(cause) = self.end.fatal.take() {
            self.ending = None;
            self.lines.clear();
            self.end.end_input(cause);
        } else if let Some(cause) = self.ending.take_if(|_| !self.lines.has_backlog()) {
            self.end.end_input(cause);
        }
        if !self.lines.has_backlog() {
            self.release_memory();
        }
    }
}

/// Parses each line, and hands it to the end.
struct Decoder<'a, R: Role> {
    end: &'a mut End<R>,
    reader: &'a mut Reader,
    /// Stop as soon as there is an event to take.
    paced: bool,
    /// The line is the last of the input, and has no newline.
    is_last: bool,
}

impl<R: Role> LineSink for Decoder<'_, R> {
    #[inline]
    fn has_room(&self) -> bool {
        (!self.paced || self.end.rpc.is_inbox_empty()) && self.end.takes_input()
    }

    fn line(&mut self, line: &[u8]) {
        if line.trim_ascii_start().is_empty() {
            return;
        }
        self.end.rpc.tap_input(line);
        if let Ok(text) = simdutf8::basic::from_utf8(line)
            && let Ok(document) = self.reader.parse(text)
        {
            return take(self.end, document, line, text);
        }
        self.retry(line);
    }

    fn oversized(&mut self, start: &[u8]) {
        let incoming = self.end.rpc.take_oversized(start, is_notification::<R>(&self.end.state));
        self.end.receive(incoming, "", OVERHEAD);
    }
}

impl<R: Role> Decoder<'_, R> {
    #[cold]
    fn retry(&mut self, line: &[u8]) {
        let (text, changed) = repair(line);
        match self.reader.parse(&text) {
            Ok(document) => {
                if changed {
                    self.end.rpc.report(Diagnostic::Repaired);
                }
                take(self.end, document, line, &text);
            }
            Err(_) if text.is_empty() && !changed => {}
            Err(error) => {
                let incoming = self.end.rpc.take_damaged(
                    (line, &text),
                    &error,
                    self.is_last,
                    is_notification::<R>(&self.end.state),
                );
                self.end.receive(incoming, "", OVERHEAD);
            }
        }
    }
}

/// `text` is the line as it was parsed, after any repair.
#[inline]
fn take<R: Role>(end: &mut End<R>, document: Document<'_>, line: &[u8], text: &str) {
    let (document, size) =
        (document.reading_additions(end.state.config.unstable), line.len() + OVERHEAD);
    let incoming = end.rpc.take_message(document.root(), line, size);
    end.receive(incoming, text, size);
}

/// Tells the names of the notifications that the peer may send.
fn is_notification<R: Role>(state: &ProtocolState) -> impl FnOnce(&str) -> bool {
    |name| state.find_method(name, R::OWN_SIDE.peer(), false).is_some()
}
