//! The end of what a command has printed.

use std::collections::VecDeque;

pub(super) struct Output {
    bytes: VecDeque<u8>,
    limit: usize,
    truncated: bool,
}

impl Output {
    pub(super) fn new(limit: usize) -> Self {
        Self { bytes: VecDeque::new(), limit, truncated: false }
    }

    pub(super) fn push(&mut self, more: &[u8]) {
        let excess = (self.bytes.len() + more.len()).saturating_sub(self.limit);
        let of_held = excess.min(self.bytes.len());
        self.bytes.drain(..of_held);
        self.bytes.extend(&more[excess - of_held..]);
        self.truncated |= excess > 0;
    }

    /// At most `limit` bytes of whole characters, and whether any were dropped before them. Until
    /// the output has `ended`, a character of which only the start has come is held back.
    pub(super) fn text(&mut self, ended: bool) -> (String, bool) {
        let mut bytes = &*self.bytes.make_contiguous();
        if self.truncated {
            let orphans = bytes.iter().take(3).take_while(|byte| **byte & 0xc0 == 0x80).count();
            bytes = &bytes[orphans..];
        }
        let tail = bytes.utf8_chunks().last().map_or(&[][..], |chunk| chunk.invalid());
        if !ended && str::from_utf8(tail).is_err_and(|error| error.error_len().is_none()) {
            bytes = &bytes[..bytes.len() - tail.len()];
        }
        // U+FFFD is longer than the byte it stands for.
        let text = String::from_utf8_lossy(bytes);
        let excess = text.len().saturating_sub(self.limit);
        let start = (excess..).find(|at| text.is_char_boundary(*at)).unwrap_or(text.len());
        (text[start..].to_owned(), self.truncated || start > 0)
    }
}
