//! The error that a response carries.

use std::fmt;

use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

use crate::wire::json::{self, Decode, Invalid, Node};

/// The code of an [`RpcError`]. Any number can arrive; one without a constant is an ordinary
/// failure. Keep your own codes outside `-32899..=-32000`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct ErrorCode(pub i32);

impl ErrorCode {
    /// The text was not JSON.
    pub const PARSE_ERROR: Self = Self(-32700);
    /// The message was not a request, or came at the wrong time.
    pub const INVALID_REQUEST: Self = Self(-32600);
    /// The receiver does not know the method, or did not advertise it.
    pub const METHOD_NOT_FOUND: Self = Self(-32601);
    /// The params are malformed, or hold a value that the receiver does not take.
    pub const INVALID_PARAMS: Self = Self(-32602);
    /// The receiver failed.
    pub const INTERNAL_ERROR: Self = Self(-32603);
    /// Either side gave the request up.
    pub const REQUEST_CANCELLED: Self = Self(-32800);
    /// The user has to sign in first.
    pub const AUTH_REQUIRED: Self = Self(-32000);
    /// There is no such session, file or terminal.
    pub const RESOURCE_NOT_FOUND: Self = Self(-32002);
    /// A usage quota is spent. From the unstable schema.
    pub const QUOTA_EXCEEDED: Self = Self(-32003);
    /// The service is busy, and a later try may work. From the unstable schema.
    pub const OVERLOADED: Self = Self(-32004);
    /// The agent speaks no version up to the one asked for. From version 2.
    pub const UNSUPPORTED_PROTOCOL_VERSION: Self = Self(-32022);
}

impl fmt::Display for ErrorCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A JSON-RPC error: the answer to a request that failed.
///
/// `Display` shows the code, the message and the data, with control characters escaped.
#[derive(Debug, Clone, thiserror::Error)]
#[non_exhaustive]
pub struct RpcError {
    /// What kind of failure it is.
    pub code: ErrorCode,
    /// One short sentence.
    pub message: String,
    /// Details, in a shape that depends on the code and the peer.
    pub data: Option<Value>,
    /// It was made from an I/O error of the kind `NotFound`.
    pub(crate) is_missing_file: bool,
}

impl PartialEq for RpcError {
    fn eq(&self, other: &Self) -> bool {
        (self.code, &self.message, &self.data) == (other.code, &other.message, &other.data)
    }
}

impl RpcError {
    /// An error without data.
    pub fn new(code: ErrorCode, message: impl fmt::Display) -> Self {
        Self { code, message: message.to_string(), data: None, is_missing_file: false }
    }

    /// Adds details.
    #[must_use]
    pub fn data(mut self, data: impl Into<Value>) -> Self {
        self.data = Some(data.into());
        self
    }

    /// We failed, through no fault of the request.
    pub fn internal(message: impl fmt::Display) -> Self {
        Self::new(ErrorCode::INTERNAL_ERROR, message)
    }

    /// The request holds a value that we do not take.
    pub fn invalid_params(message: impl fmt::Display) -> Self {
        Self::new(ErrorCode::INVALID_PARAMS, message)
    }

    /// The request names a session, file or terminal that does not exist.
    pub fn not_found(message: impl fmt::Display) -> Self {
        Self::new(ErrorCode::RESOURCE_NOT_FOUND, message)
    }

    /// We do not serve the method.
    pub fn method_not_found() -> Self {
        Self::new(ErrorCode::METHOD_NOT_FOUND, "Method not found")
    }

    /// The user has to sign in first.
    pub fn auth_required() -> Self {
        Self::new(ErrorCode::AUTH_REQUIRED, "Authentication required")
    }

    /// The request was given up before it was done.
    pub fn cancelled() -> Self {
        Self::new(ErrorCode::REQUEST_CANCELLED, "Request cancelled")
    }
}

impl fmt::Display for RpcError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} (code {})", crate::Printable(&self.message), self.code)?;
        match &self.data {
            Some(data) => write!(f, ": {}", crate::Printable(&data.to_string())),
            None => Ok(()),
        }
    }
}

impl Decode for RpcError {
    fn decode(node: Node<'_>) -> Result<Self, Invalid> {
        let field = |name| node.get(name).ok_or_else(|| Invalid::missing(name));
        Ok(Self {
            code: ErrorCode(i32::decode(field("code")?).map_err(|fault| fault.within("code"))?),
            message: String::decode(field("message")?).map_err(|fault| fault.within("message"))?,
            data: node.get("data").map(Node::to_value),
            is_missing_file: false,
        })
    }
}

impl Serialize for RpcError {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("code", &self.code.0)?;
        map.serialize_entry("message", &self.message)?;
        if let Some(data) = &self.data {
            map.serialize_entry("data", data)?;
        }
        map.end()
    }
}

impl<'de> Deserialize<'de> for RpcError {
    fn deserialize<D: Deserializer<'de>>(parser: D) -> Result<Self, D::Error> {
        json::deserialize(parser)
    }
}
