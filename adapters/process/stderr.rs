//! What is done with a child's stderr: its end is kept, and its lines are passed on.

use std::collections::VecDeque;

/// The most that is kept of the tail, and of an unfinished line.
pub(crate) const KEPT: usize = 8 * 1024;

/// The last bytes of a stream.
#[derive(Default)]
pub(crate) struct Tail(VecDeque<u8>);

impl Tail {
    pub(crate) fn push(&mut self, bytes: &[u8]) {
        let bytes = &bytes[bytes.len().saturating_sub(KEPT)..];
        self.0.drain(..(self.0.len() + bytes.len()).saturating_sub(KEPT));
        self.0.extend(bytes);
    }

    /// The tail from its first whole character.
    pub(crate) fn text(&self) -> String {
        let bytes: Vec<u8> = self.0.iter().copied().skip_while(is_continuation).collect();
        String::from_utf8_lossy(&bytes).into_owned()
    }
}

fn is_continuation(byte: &u8) -> bool {
    byte & 0xC0 == 0x80
}

type Listener = Box<dyn FnMut(&str) + Send>;

/// Cuts a stream into lines for a listener, if there is one.
#[derive(Default)]
pub(crate) struct Lines {
    listener: Option<Listener>,
    line: Vec<u8>,
}

impl Lines {
    pub(crate) fn to(listener: impl FnMut(&str) + Send + 'static) -> Self {
        Self { listener: Some(Box::new(listener)), line: Vec::new() }
    }

    pub(crate) fn push(&mut self, bytes: &[u8]) {
        if self.listener.is_none() {
            return;
        }
        for byte in bytes {
            if *byte == b'\n' {
                self.line.pop_if(|last| *last == b'\r');
                self.emit();
                continue;
            }
            // A character has at most three continuation bytes to wait for.
            if self.line.len() >= KEPT + if is_continuation(byte) { 3 } else { 0 } {
                self.emit();
            }
            self.line.push(*byte);
        }
    }

    /// Passes on a last line that lacks its newline.
    pub(crate) fn finish(&mut self) {
        if !self.line.is_empty() {
            self.emit();
        }
    }

    fn emit(&mut self) {
        if let Some(listener) = &mut self.listener {
            listener(&String::from_utf8_lossy(&self.line));
        }
        self.line.clear();
    }
}
