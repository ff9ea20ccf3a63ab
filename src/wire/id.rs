//! Request ids, as they stand on the wire.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::wire::json::{self, Decode, Invalid, Node};

/// The id of a request. Each direction has ids of its own, and `1` is not `"1"`.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum RequestId {
    /// Discouraged by JSON-RPC. This crate never sends a request with it.
    Null,
    /// The form this crate sends, counting up from 0.
    Number(i64),
    /// Any text, often a UUID.
    String(Arc<str>),
}

impl RequestId {
    /// The bytes that it holds beyond its own size.
    pub(crate) fn len(&self) -> usize {
        match self {
            Self::String(text) => text.len(),
            _ => 0,
        }
    }
}

impl From<i64> for RequestId {
    fn from(number: i64) -> Self {
        Self::Number(number)
    }
}

impl From<&str> for RequestId {
    fn from(text: &str) -> Self {
        Self::String(text.into())
    }
}

impl fmt::Display for RequestId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Null => f.write_str("null"),
            Self::Number(number) => number.fmt(f),
            Self::String(text) => write!(f, "{text:?}"),
        }
    }
}

impl Decode for RequestId {
    fn decode(node: Node<'_>) -> Result<Self, Invalid> {
        match node.as_str() {
            Some(text) => Ok(text.into()),
            None if node.is_null() => Ok(Self::Null),
            None => i64::decode(node)
                .map(Self::Number)
                .map_err(|_| Invalid::expected("a string or a 64-bit integer")),
        }
    }
}

impl Serialize for RequestId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Null => serializer.serialize_unit(),
            Self::Number(number) => serializer.serialize_i64(*number),
            Self::String(text) => serializer.serialize_str(text),
        }
    }
}

impl<'de> Deserialize<'de> for RequestId {
    fn deserialize<D: Deserializer<'de>>(parser: D) -> Result<Self, D::Error> {
        json::deserialize(parser)
    }
}
