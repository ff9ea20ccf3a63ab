//! A whole message as its bytes, with the few facts that routing it takes.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use serde::de::{DeserializeOwned, IgnoredAny};

use super::RequestId;
use super::json::{self, Node};

/// A response's frame repeats the method and session of its request. The peer picks their lengths,
/// so longer ones are left out.
const LONGEST_REPEATED: usize = 512;

/// What kind of message a [`Frame`] is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FrameKind {
    /// A message that is owed a response.
    Request,
    /// A message that gets no response.
    Notification,
    /// The response to a request that succeeded.
    Result,
    /// The response to a request that failed.
    Error,
}

/// One message as its bytes, with its kind, id, method and session at hand. `Debug` does not show
/// the bytes. Those of a message that was read are as they came, but for space around them and for
/// what had to be [repaired](crate::Diagnostic::Repaired).
#[derive(Clone, PartialEq, Eq)]
pub struct Frame<'a> {
    pub(super) kind: FrameKind,
    pub(super) id: Option<RequestId>,
    pub(super) subject: Subject,
    pub(super) bytes: Cow<'a, [u8]>,
}

/// What a message is about.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Subject {
    pub(crate) method: Option<Cow<'static, str>>,
    pub(crate) session: Option<Arc<str>>,
}

impl Subject {
    /// The subject of a message that was read.
    pub(crate) fn read(method: &str, params: Node<'_>) -> Self {
        Self { method: Some(method.to_owned().into()), session: session_in(params) }
    }

    /// The subject that the response to this request is given.
    pub(crate) fn for_response(self) -> Self {
        Self {
            method: self.method.filter(|it| it.len() <= LONGEST_REPEATED),
            session: self.session.filter(|it| it.len() <= LONGEST_REPEATED),
        }
    }
}

/// The `sessionId` of some params.
pub(crate) fn session_in(params: Node<'_>) -> Option<Arc<str>> {
    params.get("sessionId")?.as_str().map(Into::into)
}

impl<'a> Frame<'a> {
    /// The frame of a message that was read as `text`.
    pub(crate) fn received(
        kind: FrameKind,
        id: Option<RequestId>,
        subject: Subject,
        text: &str,
    ) -> Frame<'static> {
        Frame { kind, id, subject, bytes: text.trim_ascii().as_bytes().to_vec().into() }
    }

    /// What kind of message it is.
    pub fn kind(&self) -> FrameKind {
        self.kind
    }

    /// The id of a request, or of the request that a response answers.
    pub fn id(&self) -> Option<&RequestId> {
        self.id.as_ref()
    }

    /// The method of a request or notification. A response that we send has its request's, unless
    /// that could not be read or is over 512 bytes. A response that was received has none.
    pub fn method(&self) -> Option<&str> {
        self.subject.method.as_deref()
    }

    /// The `sessionId` in the params. A response has one on the same terms as its
    /// [`method`](Self::method).
    pub fn session(&self) -> Option<&str> {
        self.subject.session.as_deref()
    }

    /// The whole message, without a newline at its end.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The params, the result or the error, exactly as it stands in the message. Finding it takes a
    /// pass over the bytes.
    pub fn body(&self) -> Option<&str> {
        let key = match self.kind {
            FrameKind::Request | FrameKind::Notification => "params",
            FrameKind::Result => "result",
            FrameKind::Error => "error",
        };
        members_named(key, &self.bytes).pop()
    }

    /// The same frame, no longer borrowing its bytes.
    pub fn into_owned(self) -> Frame<'static> {
        let Self { kind, id, subject, bytes } = self;
        Frame { kind, id, subject, bytes: bytes.into_owned().into() }
    }

    pub(crate) fn subject(&self) -> &Subject {
        &self.subject
    }

    /// Finds the session of a message whose sender did not know it, as for an extension.
    pub(super) fn find_session(&self) -> Option<Arc<str>> {
        let session = members_named("sessionId", self.body()?.as_bytes()).pop()?;
        serde_json::from_str::<String>(session).ok().map(Into::into)
    }

    /// Appends the message as it is, except that `id` replaces its own.
    pub(crate) fn write(
        &self,
        id: Option<&RequestId>,
        out: &mut Vec<u8>,
    ) -> serde_json::Result<()> {
        let mut copied = 0;
        if let Some(id) = id {
            // Parsers disagree on which of two `id` members counts, so every one is replaced.
            for old in members_named("id", &self.bytes) {
                let start = old.as_ptr().addr() - self.bytes.as_ptr().addr();
                out.extend_from_slice(&self.bytes[copied..start]);
                json::write(out, id)?;
                copied = start + old.len();
            }
        }
        out.extend_from_slice(&self.bytes[copied..]);
        Ok(())
    }
}

impl fmt::Debug for Frame<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Frame");
        fields.field("kind", &self.kind).field("id", &self.id);
        fields.field("method", &self.method()).field("session", &self.session());
        fields.finish_non_exhaustive()
    }
}

/// The text of each member named `key`, as a part of `object`. Anything but an object has none.
///
/// `serde_json`'s `RawValue` would do this, but its feature changes how a `Value` is read in every
/// crate of the user's build.
fn members_named<'a>(key: &str, object: &'a [u8]) -> Vec<&'a str> {
    let (mut found, mut opener) = (Vec::new(), '{');
    let mut rest = simdutf8::basic::from_utf8(object).unwrap_or_default();
    while let Some((name, _)) = value_after::<String>(opener, &mut rest)
        && let Some((IgnoredAny, value)) = value_after(':', &mut rest)
    {
        found.extend((name == key).then_some(value));
        opener = ',';
    }
    found
}

/// Takes `mark` and the value behind it off the start of `rest`, and gives the value with its text.
fn value_after<'a, T: DeserializeOwned>(mark: char, rest: &mut &'a str) -> Option<(T, &'a str)> {
    let start = rest.trim_ascii_start().strip_prefix(mark)?.trim_ascii_start();
    let mut values = serde_json::Deserializer::from_str(start).into_iter();
    let (value, text) = (values.next()?.ok()?, start.get(..values.byte_offset())?);
    *rest = &start[text.len()..];
    Some((value, text))
}
