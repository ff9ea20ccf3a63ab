//! Variants that a peer knows and this crate does not.

use std::fmt;

use serde_json::Map;

use super::codec::*;

/// A variant of a union under a tag that this crate does not know. It encodes as it arrived.
///
/// A tag that starts with `_` is some program's own; any other belongs to a later schema.
#[derive(Clone, PartialEq, Eq)]
pub struct Unknown {
    tag: String,
    payload: Map<String, Value>,
}

impl Unknown {
    /// A variant of your own. `payload` holds the members that stand beside the tag, and must not
    /// repeat a field of a struct that the union is flattened into.
    pub fn new(tag: impl Into<String>, payload: Map<String, Value>) -> Self {
        Self { tag: tag.into(), payload }
    }

    /// The value that tells the variant.
    pub fn tag(&self) -> &str {
        &self.tag
    }

    /// Every member but the tag and the fields of an enclosing struct.
    pub fn payload(&self) -> &Map<String, Value> {
        &self.payload
    }

    /// Like [`payload`](Self::payload), by value.
    pub fn into_payload(self) -> Map<String, Value> {
        self.payload
    }

    /// Keeps `object`, which has `tag` under `key`.
    #[cold]
    pub(crate) fn read(object: Node<'_>, key: &str, tag: &str) -> Self {
        let mut unknown = Self::new(tag, object.to_map().unwrap_or_default());
        unknown.disown(&[key]);
        unknown
    }

    /// Writes the members that follow the tag, which was written under `key`.
    pub(crate) fn write<M: SerializeMap>(&self, map: &mut M, key: &str) -> Result<(), M::Error> {
        let mut others = self.payload.iter().filter(|(name, _)| *name != key);
        others.try_for_each(|(name, value)| map.serialize_entry(name, value))
    }

    pub(crate) fn disown(&mut self, keys: &[&str]) {
        self.payload.retain(|name, _| !keys.contains(&name.as_str()));
    }
}

impl fmt::Debug for Unknown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} ", self.tag)?;
        let mut map = f.debug_map();
        for (name, value) in &self.payload {
            // An MCP transport or a way to sign in that is new to us may still carry these.
            let secret = matches!(name.as_str(), "env" | "headers");
            map.entry(name, if secret { &Redacted } else { value });
        }
        map.finish()
    }
}

/// The tag of a union's variant, and whether this build has a type for it. The rules go by these,
/// which are the same in every version.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind<'a> {
    Known(&'a str),
    Unknown(&'a str),
}
