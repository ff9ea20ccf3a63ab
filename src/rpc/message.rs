//! The traits that give a method its name and types, and messages that have none.

use std::any::Any;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::RpcError;
use crate::wire::json::{self, Node};

/// The params of a request. The standard ones implement it; implement it for an extension.
///
/// ```
/// #[derive(serde::Serialize, serde::Deserialize)]
/// struct Weather { city: String }
///
/// impl acp_sansio::Request for Weather {
///     const METHOD: &'static str = "_example.com/weather";
///     type Response = f64;
/// }
/// ```
pub trait Request: Serialize + DeserializeOwned + 'static {
    /// The name on the wire. An extension's starts with `_`.
    const METHOD: &'static str;
    /// The result of a call that succeeds.
    type Response: Serialize + DeserializeOwned + 'static;
}

/// The params of a notification. The standard ones implement it; implement it for an extension.
pub trait Notification: Serialize + DeserializeOwned + 'static {
    /// The name on the wire. An extension's starts with `_`.
    const METHOD: &'static str;
}

/// A request or notification whose method is not a standard one.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct RawMessage {
    /// The name on the wire.
    pub method: String,
    /// The params; `{}` if they were absent or null.
    pub params: Value,
}

impl RawMessage {
    pub(crate) fn new(method: &str, params: Node<'_>) -> Self {
        Self { method: method.to_owned(), params: params.to_value() }
    }

    /// Reads the params as an extension's type. The error is the one to answer with.
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, RpcError> {
        from_value(&self.params).map_err(RpcError::invalid_params)
    }
}

/// Peers write "nothing" as `{}` or as `null`, and a type may want either.
pub(super) fn from_value<T: DeserializeOwned>(value: &Value) -> serde_json::Result<T> {
    T::deserialize(value).or_else(|error| match value {
        Value::Null => T::deserialize(serde_json::json!({})).or(Err(error)),
        Value::Object(map) if map.is_empty() => T::deserialize(Value::Null).or(Err(error)),
        _ => Err(error),
    })
}

/// Params or a result on the way out, with its type erased so that the send path exists once.
pub(crate) trait Body {
    fn write(&self, out: &mut Vec<u8>) -> serde_json::Result<()>;
    /// The value, for the rules to look at.
    fn value(&self) -> &dyn Any;
}

impl<T: Serialize + 'static> Body for T {
    fn write(&self, out: &mut Vec<u8>) -> serde_json::Result<()> {
        json::write(out, self)
    }

    fn value(&self) -> &dyn Any {
        self
    }
}

/// A request or notification on the way out.
#[derive(Clone, Copy)]
pub(crate) struct Outgoing<'a> {
    pub(crate) method: &'a str,
    pub(crate) body: &'a dyn Body,
    /// Sent even while output is blocked, as it cannot wait or ends something.
    pub(crate) urgent: bool,
}

impl<'a> Outgoing<'a> {
    pub(crate) fn new(method: &'a str, body: &'a dyn Body) -> Self {
        Self { method, body, urgent: false }
    }

    pub(crate) fn urgent(method: &'a str, body: &'a dyn Body) -> Self {
        Self { method, body, urgent: true }
    }
}
