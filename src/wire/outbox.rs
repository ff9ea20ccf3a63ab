//! Frames that wait to be written, end to end in one buffer so that they share writes.

#[derive(Debug, Default)]
pub(crate) struct Outbox {
    buffer: Vec<u8>,
    sent: usize,
}

/// Takes an unfinished frame back, also when a user's `Serialize` panics in the middle of it.
struct Draft<'a> {
    buffer: &'a mut Vec<u8>,
    keep: usize,
}

impl Drop for Draft<'_> {
    fn drop(&mut self) {
        self.buffer.truncate(self.keep);
    }
}

impl Outbox {
    #[inline]
    pub(crate) fn unsent(&self) -> &[u8] {
        &self.buffer[self.sent..]
    }

    /// Adds what `write` appends as one frame, and returns it. On an error nothing is added.
    #[inline]
    pub(crate) fn push<E>(
        &mut self,
        write: impl FnOnce(&mut Vec<u8>) -> Result<(), E>,
    ) -> Result<&[u8], E> {
        // Under a slow reader, this keeps the buffer within a third over what is unsent.
        if self.sent * 4 > self.buffer.len() {
            self.buffer.drain(..std::mem::take(&mut self.sent));
        }
        let start = self.buffer.len();
        let mut draft = Draft { buffer: &mut self.buffer, keep: start };
        write(draft.buffer)?;
        let end = draft.buffer.len();
        draft.buffer.push(b'\n');
        draft.keep = end + 1;
        drop(draft);
        Ok(&self.buffer[start..end])
    }

    pub(crate) fn advance(&mut self, count: usize) {
        self.sent += count.min(self.unsent().len());
        if self.sent == self.buffer.len() {
            self.buffer.clear();
            self.sent = 0;
        }
    }

    pub(crate) fn release_over(&mut self, keep: usize) {
        super::release_over(&mut self.buffer, keep);
    }
}
