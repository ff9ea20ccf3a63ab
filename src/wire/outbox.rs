//! Messages that wait to be written, end to end in one buffer so that they share writes.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::collections::vec_deque::Iter;
use std::convert::Infallible;
use std::fmt;
use std::sync::Arc;

use super::{Frame, FrameKind, RequestId, Subject};

#[derive(Debug, Default)]
pub(crate) struct Outbox {
    buffer: Vec<u8>,
    /// Where the unsent part of `buffer` starts.
    sent: usize,
    /// How many bytes have been written since the connection began.
    written: u64,
    runs: VecDeque<Run>,
}

/// What is known of some messages in a row. Notifications with one subject share a run, so a stream
/// of updates adds nothing here.
#[derive(Debug)]
struct Run {
    /// Where its last message ends, in bytes since the connection began.
    end: u64,
    kind: FrameKind,
    id: Option<RequestId>,
    subject: Subject,
}

/// What is known of a message that is being added.
#[derive(Clone, Copy)]
pub(crate) struct Label<'a> {
    pub(crate) kind: FrameKind,
    pub(crate) id: Option<&'a RequestId>,
    pub(crate) method: Option<&'a Cow<'static, str>>,
    pub(crate) session: Option<&'a Arc<str>>,
}

impl<'a> Label<'a> {
    pub(crate) fn new(kind: FrameKind, id: Option<&'a RequestId>, subject: &'a Subject) -> Self {
        Self { kind, id, method: subject.method.as_ref(), session: subject.session.as_ref() }
    }
}

/// Takes an unfinished message back, also when a user's `Serialize` panics in the middle of it.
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

    #[inline]
    pub(crate) fn frames(&self) -> Frames<'_> {
        Frames { bytes: self.unsent(), position: self.written, runs: self.runs.iter() }
    }

    /// Adds what `write` appends as one message, and returns it. On an error nothing is added.
    #[inline]
    pub(crate) fn push<E>(
        &mut self,
        label: Label<'_>,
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
        self.record(label);
        Ok(&self.buffer[start..end])
    }

    /// Adds a frame that was taken from another outbox.
    pub(crate) fn push_frame(&mut self, frame: &Frame<'_>) {
        let copy = |out: &mut Vec<u8>| {
            out.extend_from_slice(frame.bytes());
            Ok::<_, Infallible>(())
        };
        let Ok(_) = self.push(Label::new(frame.kind, frame.id(), &frame.subject), copy);
    }

    #[inline]
    fn record(&mut self, Label { kind, id, method, session }: Label<'_>) {
        let end = self.written + self.unsent().len() as u64;
        match self.runs.back_mut() {
            Some(run)
                if (kind, run.kind) == (FrameKind::Notification, FrameKind::Notification)
                    && run.subject.method.as_ref() == method
                    && run.subject.session.as_ref() == session =>
            {
                run.end = end;
            }
            _ => {
                let subject = Subject { method: method.cloned(), session: session.cloned() };
                self.runs.push_back(Run { end, kind, id: id.cloned(), subject });
            }
        }
    }

    pub(crate) fn advance(&mut self, count: usize) {
        let count = count.min(self.unsent().len());
        self.sent += count;
        self.written += count as u64;
        self.runs.drain(..self.runs.partition_point(|run| run.end <= self.written));
        if self.sent == self.buffer.len() {
            self.buffer.clear();
            self.sent = 0;
        }
    }

    #[inline]
    pub(crate) fn release_over(&mut self, keep: usize) {
        super::release_over(&mut self.buffer, keep);
        if self.runs.is_empty() && self.runs.capacity() * size_of::<Run>() > keep {
            self.runs = VecDeque::new();
        }
    }
}

/// The output that has not been written, as [`Frame`]s from the oldest on. Looking takes nothing
/// away: a frame that has been sent counts as its length and one byte more, for its newline.
#[derive(Clone)]
pub struct Frames<'a> {
    bytes: &'a [u8],
    position: u64,
    runs: Iter<'a, Run>,
}

impl<'a> Frames<'a> {
    /// The frames that are left, each ended by a newline.
    #[inline]
    pub fn as_bytes(&self) -> &'a [u8] {
        self.bytes
    }
}

impl<'a> Iterator for Frames<'a> {
    type Item = Frame<'a>;

    fn next(&mut self) -> Option<Frame<'a>> {
        let Run { end, kind, id, subject } = self.runs.clone().next()?;
        let length = match kind {
            FrameKind::Notification => memchr::memchr(b'\n', self.bytes)?,
            _ => (end - self.position) as usize - 1,
        };
        let (id, subject, bytes) = (id.clone(), subject.clone(), self.bytes[..length].into());
        let mut frame = Frame { kind: *kind, id, subject, bytes };
        if frame.session().is_none() && matches!(kind, FrameKind::Request | FrameKind::Notification)
        {
            frame.subject.session = frame.find_session();
        }
        self.bytes = &self.bytes[length + 1..];
        self.position += length as u64 + 1;
        if self.position == *end {
            self.runs.next();
        }
        Some(frame)
    }
}

impl fmt::Debug for Frames<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Frames").field("bytes", &self.bytes.len()).finish_non_exhaustive()
    }
}
