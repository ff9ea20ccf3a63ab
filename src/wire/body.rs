//! Params and results on their way out.

use serde::Serialize;

use super::json::{self, Decode, Node, Tape};

/// A value that can be written as JSON. It is a trait object so that the send path exists once.
pub(crate) trait Body {
    fn write(&self, out: &mut Vec<u8>) -> serde_json::Result<()>;
}

impl<T: Serialize> Body for T {
    #[inline]
    fn write(&self, out: &mut Vec<u8>) -> serde_json::Result<()> {
        json::write(out, self)
    }
}

/// A value that is kept as its JSON text, so that it takes the room that it does on the wire.
#[derive(Debug, Clone)]
pub(crate) struct Encoded(Vec<u8>);

impl Encoded {
    pub(crate) fn new(value: &dyn Body) -> serde_json::Result<Self> {
        let mut text = Vec::new();
        value.write(&mut text)?;
        Ok(Self(text))
    }

    pub(crate) fn from_text(json: &str) -> Self {
        Self(json.into())
    }

    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    /// Parses the text and shows it to `read`. `None` if it is nested too deeply to parse.
    pub(crate) fn read<T>(&self, read: impl FnOnce(Node<'_>) -> Option<T>) -> Option<T> {
        read(Tape::default().parse(str::from_utf8(&self.0).ok()?).ok()?.root())
    }

    pub(crate) fn decode<T: Decode>(&self) -> Option<T> {
        self.read(|node| T::decode(node).ok())
    }
}

impl Body for Encoded {
    fn write(&self, out: &mut Vec<u8>) -> serde_json::Result<()> {
        out.extend_from_slice(&self.0);
        Ok(())
    }
}
