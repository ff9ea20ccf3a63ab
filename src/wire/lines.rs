//! Cutting a byte stream into lines.
//!
//! A line that arrives whole is handed on without a copy. What the sink sees does not depend on
//! how the stream was split.

use std::mem;

/// How much of an oversized line the sink is shown.
const HEAD: usize = 64 << 10;

pub(crate) trait LineSink {
    /// Whether it takes another line now.
    fn has_room(&self) -> bool;
    fn line(&mut self, line: &[u8]);
    /// As `line`, for one that was put together here. The sink may keep the buffer.
    fn gathered(&mut self, line: &mut Vec<u8>) {
        self.line(line);
    }
    /// A line that starts with `head` is over the limit. The rest of it is thrown away.
    fn oversized(&mut self, head: &[u8]);
}

#[derive(Debug)]
pub(crate) struct Lines {
    limit: usize,
    /// The start of a line whose end has not come.
    partial: Vec<u8>,
    discarding: bool,
    /// Bytes that the sink had no room for, from `spent` on.
    backlog: Vec<u8>,
    spent: usize,
}

impl Lines {
    pub(crate) fn new(limit: usize) -> Self {
        Self { limit, partial: Vec::new(), discarding: false, backlog: Vec::new(), spent: 0 }
    }

    pub(crate) fn set_limit(&mut self, limit: usize) {
        self.limit = limit;
    }

    #[inline]
    pub(crate) fn has_backlog(&self) -> bool {
        !self.backlog.is_empty()
    }

    pub(crate) fn buffered(&self) -> usize {
        self.partial.len() + self.backlog.len() - self.spent
    }

    pub(crate) fn feed(&mut self, mut bytes: &[u8], sink: &mut impl LineSink) {
        self.resume(sink);
        if !self.has_backlog() {
            bytes = self.split(bytes, sink);
        }
        self.backlog.extend_from_slice(bytes);
    }

    /// Feeds one whole message, which may be spread over several lines.
    pub(crate) fn feed_message(&mut self, message: &[u8], sink: &mut impl LineSink) {
        if self.buffered() == 0 && sink.has_room() {
            return self.end_line(message, sink);
        }
        // To JSON, the two are alike both between tokens and inside a string.
        self.backlog.extend(message.iter().map(|&byte| if byte == b'\n' { b'\r' } else { byte }));
        self.feed(b"\n", sink);
    }

    /// Goes on with the backlog for as long as the sink has room.
    pub(crate) fn resume(&mut self, sink: &mut impl LineSink) {
        if self.has_backlog() {
            let backlog = mem::take(&mut self.backlog);
            self.spent = backlog.len() - self.split(&backlog[self.spent..], sink).len();
            self.backlog = backlog;
            // Dropping the start only once it is the larger part moves each byte once on average.
            if self.spent * 2 >= self.backlog.len() {
                self.backlog.drain(..mem::take(&mut self.spent));
            }
        }
    }

    /// The stream has ended, so a line that lacks its newline is as whole as it will get.
    pub(crate) fn end(&mut self, sink: &mut impl LineSink) {
        if !self.partial.is_empty() {
            self.end_line(&[], sink);
        }
    }

    pub(crate) fn release_over(&mut self, keep: usize) {
        super::release_over(&mut self.partial, keep);
        super::release_over(&mut self.backlog, keep);
    }

    /// The bytes that the sink has not been given.
    pub(crate) fn into_rest(mut self) -> Vec<u8> {
        self.partial.extend_from_slice(&self.backlog[self.spent..]);
        self.partial
    }

    pub(crate) fn clear(&mut self) {
        *self = Self::new(self.limit);
    }

    /// Returns what the sink had no room for.
    fn split<'a>(&mut self, mut bytes: &'a [u8], sink: &mut impl LineSink) -> &'a [u8] {
        // What is thrown away needs no room, and must not count as input that is still to come.
        while !bytes.is_empty() && (self.discarding || sink.has_room()) {
            let Some(end) = memchr::memchr(b'\n', bytes) else {
                self.extend(bytes, sink);
                return &[];
            };
            self.end_line(&bytes[..end], sink);
            bytes = &bytes[end + 1..];
        }
        bytes
    }

    fn end_line(&mut self, last: &[u8], sink: &mut impl LineSink) {
        if self.partial.is_empty() && !self.discarding && last.len() <= self.limit {
            return sink.line(last);
        }
        self.extend(last, sink);
        if !mem::take(&mut self.discarding) {
            sink.gathered(&mut self.partial);
            self.partial.clear();
        }
    }

    fn extend(&mut self, bytes: &[u8], sink: &mut impl LineSink) {
        if self.discarding {
            return;
        }
        if self.partial.len() + bytes.len() <= self.limit {
            return self.partial.extend_from_slice(bytes);
        }
        let mut head = mem::take(&mut self.partial);
        let length = HEAD.min(self.limit);
        head.extend_from_slice(&bytes[..length.saturating_sub(head.len())]);
        self.discarding = true;
        sink.oversized(&head[..length]);
    }
}
