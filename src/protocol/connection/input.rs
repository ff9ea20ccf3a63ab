//! From the peer's bytes to the rules.

use super::Connection;
use super::large::{Aside, LARGE, Message};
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
        self.closed().is_none() && !self.has_undecoded_lines() && self.end.rpc.has_room_to_read()
    }

    /// As [`wants_read`](Self::wants_read), for a driver, which keeps little in flight. An agent
    /// reads all that it may, since that is how it sees a cancel.
    #[inline]
    pub(crate) fn wants_more_input(&self) -> bool {
        self.wants_read() && !(Self::PACED && self.end.rpc.has_enough_waiting(self.window))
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
            self.pending_end = Some(cause);
            self.resume_decoding();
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
        self.lines.has_backlog() && self.end.takes_input() && !self.aside.has_a_line()
    }

    pub(super) fn resume_decoding(&mut self) {
        self.decode(false, |lines, decoder| lines.resume(decoder));
    }

    /// Whether a whole line has been read and not yet decoded.
    #[inline]
    pub(crate) fn has_undecoded_lines(&self) -> bool {
        self.lines.has_backlog() || self.aside.has_a_line()
    }

    #[inline]
    fn decode(&mut self, paced: bool, feed: impl FnOnce(&mut Lines, &mut Decoder<'_, R>)) {
        let Self { end, lines, reader, aside, .. } = self;
        let mut decoder = Decoder { end, reader, aside, paced, is_last: false };
        feed(lines, &mut decoder);
        if self.pending_end.is_some() && !lines.has_backlog() && !decoder.aside.has_a_line() {
            lines.end(&mut Decoder { is_last: true, ..decoder });
        }
        let has_decoded_all = !self.has_undecoded_lines();
        if let Some(cause) = self.end.fatal.take() {
            self.pending_end = None;
            self.lines.clear();
            self.end.end_input(cause);
        } else if let Some(cause) = self.pending_end.take_if(|_| has_decoded_all) {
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
    aside: &'a mut Aside,
    /// Stop as soon as there is an event to take.
    paced: bool,
    /// The line is the last of the input, and has no newline.
    is_last: bool,
}

impl<R: Role> LineSink for Decoder<'_, R> {
    #[inline]
    fn has_room(&self) -> bool {
        (!self.paced || self.end.rpc.is_inbox_empty())
            && self.end.takes_input()
            && !self.aside.has_a_line()
    }

    fn line(&mut self, line: &[u8]) {
        if self.sets_aside(line) {
            *self.aside = Aside::Waiting(line.to_vec());
        } else {
            let Self { end, reader, is_last, .. } = self;
            parse(reader, line, end.state.config.unstable, |line| {
                end.receive_line(line, None, *is_last)
            });
        }
    }

    fn gathered(&mut self, line: &mut Vec<u8>) {
        if self.sets_aside(line) {
            *self.aside = Aside::Waiting(std::mem::take(line));
        } else {
            self.line(line);
        }
    }

    fn oversized(&mut self, start: &[u8]) {
        let incoming = self.end.rpc.take_oversized(start, is_notification::<R>(&self.end.state));
        self.end.receive(incoming, "", OVERHEAD);
    }
}

impl<R: Role> Decoder<'_, R> {
    #[inline]
    fn sets_aside(&self, line: &[u8]) -> bool {
        line.len() > LARGE && matches!(self.aside, Aside::Empty) && !self.is_last && !is_blank(line)
    }
}

/// A line that is not blank, and what the JSON library made of it.
pub(super) struct Line<'a> {
    bytes: &'a [u8],
    /// The line as it was parsed, after any repair.
    pub(super) text: &'a str,
    was_repaired: bool,
    pub(super) parsed: serde_json::Result<Document<'a>>,
}

#[inline]
fn is_blank(line: &[u8]) -> bool {
    line.trim_ascii_start().is_empty()
}

/// Parses a line for `take`, unless it is blank.
#[inline]
pub(super) fn parse(
    reader: &mut Reader,
    bytes: &[u8],
    unstable: bool,
    take: impl FnOnce(Line<'_>),
) {
    if is_blank(bytes) {
        return;
    }
    if let Ok(text) = simdutf8::basic::from_utf8(bytes)
        && let Ok(document) = reader.parse(text)
    {
        let parsed = Ok(document.reading_additions(unstable));
        return take(Line { bytes, text, was_repaired: false, parsed });
    }
    parse_repaired(reader, bytes, unstable, take);
}

#[cold]
fn parse_repaired(reader: &mut Reader, bytes: &[u8], unstable: bool, take: impl FnOnce(Line<'_>)) {
    let (text, was_repaired) = repair(bytes);
    let parsed = reader.parse(&text).map(|document| document.reading_additions(unstable));
    take(Line { bytes, text: &text, was_repaired, parsed });
}

impl<R: Role> End<R> {
    /// `decoded` is the message in the line, if that work has been done already.
    #[inline]
    pub(super) fn receive_line(
        &mut self,
        line: Line<'_>,
        decoded: Option<Box<Message<R>>>,
        is_last: bool,
    ) {
        let Line { bytes, text, was_repaired, parsed } = line;
        self.rpc.tap_input(bytes);
        match &parsed {
            Ok(document) => {
                if was_repaired {
                    self.rpc.report(Diagnostic::Repaired);
                }
                let size = bytes.len() + OVERHEAD;
                let incoming = self.rpc.take_message(document.root(), bytes, size);
                match decoded {
                    Some(decoded) => self.receive_decoded(incoming, *decoded, text, size),
                    None => self.receive(incoming, text, size),
                }
            }
            Err(_) if text.is_empty() && !was_repaired => {}
            Err(error) => {
                let is_notification = is_notification::<R>(&self.state);
                let incoming =
                    self.rpc.take_damaged((bytes, text), error, is_last, is_notification);
                self.receive(incoming, "", OVERHEAD);
            }
        }
    }
}

/// Tells the names of the notifications that the peer may send.
fn is_notification<R: Role>(state: &ProtocolState) -> impl FnOnce(&str) -> bool {
    |name| state.find_method(name, R::OWN_SIDE.peer(), false).is_some()
}
