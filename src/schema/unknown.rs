//! Variants that a peer knows and this crate does not.

use std::fmt;

use serde_json::Map;

use super::Meta;
use super::codec::*;

/// A variant of a union under a tag that this crate does not know. It encodes as it arrived.
///
/// A tag that starts with `_` is some program's own; any other belongs to a later schema.
#[derive(Clone, PartialEq, Eq)]
pub struct Unknown {
    tag: String,
    payload: Meta,
}

impl Unknown {
    /// A variant of your own. `payload` holds the members that stand beside the tag. One that
    /// repeats the tag, or a field of a struct that the union is flattened into, is not written.
    pub fn new(tag: impl Into<String>, payload: impl Into<Meta>) -> Self {
        Self { tag: tag.into(), payload: payload.into() }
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
        self.payload.into_inner()
    }

    /// Keeps the members of `object` that nothing around it claims, which includes its tag.
    #[cold]
    pub(crate) fn read(object: Node<'_>, tag: &str, outer: Outer<'_>) -> Self {
        let members = object.members().into_iter().flatten();
        Self::new(tag, Meta::of_members(members.filter(|(key, _)| !outer.claims(key))))
    }

    /// Writes the members that follow the tag.
    pub(crate) fn write<M: SerializeMap>(
        &self,
        map: &mut M,
        outer: Outer<'_>,
    ) -> Result<(), M::Error> {
        self.payload.write_members(map, |key| !outer.claims(key))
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
