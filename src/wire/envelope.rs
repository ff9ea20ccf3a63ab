//! Telling what kind of message a line is.

use std::fmt;

use serde::de::{Deserializer, IgnoredAny, MapAccess, Visitor};

use super::{RequestId, RpcError};
use crate::wire::json::{Decode, Node};

pub(crate) enum Envelope<'a> {
    Request {
        id: RequestId,
        method: &'a str,
        params: Node<'a>,
    },
    Notification {
        method: &'a str,
        params: Node<'a>,
    },
    Response {
        id: RequestId,
        result: Result<Node<'a>, Failure>,
    },
    /// Meant as a request, and its sender waits for an answer under this id.
    Invalid {
        id: RequestId,
        detail: &'static str,
    },
    Noise,
}

/// Why a response holds no result.
pub(crate) enum Failure {
    Error(RpcError),
    /// What is wrong with it.
    Malformed(String),
}

impl<'a> Envelope<'a> {
    #[inline]
    pub(crate) fn read(root: Node<'a>) -> Self {
        let Some(members) = root.members() else { return Self::Noise };
        let (mut id, mut method, mut params, mut result, mut error) =
            (None, None, None, None, None);
        let mut jsonrpc = false;
        for (key, value) in members {
            let present = Some(value).filter(|value| !value.is_null());
            match key {
                "jsonrpc" => jsonrpc = true,
                "method" => method = present,
                "params" => params = present,
                "id" => id = Some(value),
                "result" => result = Some(value),
                "error" => error = present,
                _ => {}
            }
        }
        let (has_params, params) = (params.is_some(), params.unwrap_or(Node::EMPTY));
        let answers = result.is_some() || error.is_some();
        let response = |id| Self::Response { id, result: outcome(result, error) };
        match (method.map(Node::as_str), id.map(RequestId::decode)) {
            (Some(Some(method)), None) => Self::Notification { method, params },
            (Some(Some(method)), Some(Ok(id))) => Self::Request { id, method, params },
            (Some(Some(_)), Some(Err(_))) => Self::Invalid {
                id: RequestId::Null,
                detail: "the id is not a string or an integer",
            },
            (Some(None), Some(Ok(id))) => {
                Self::Invalid { id, detail: "the method is not a string" }
            }
            (None, Some(Ok(id))) if jsonrpc && has_params && !answers => {
                Self::Invalid { id, detail: "the request has no method" }
            }
            (None, Some(Ok(id))) if jsonrpc || answers => response(id),
            // Taken as a response so that it is not answered: two peers could keep that up for ever.
            (None, _) if jsonrpc && answers => response(RequestId::Null),
            _ => Self::Noise,
        }
    }
}

fn outcome<'a>(result: Option<Node<'a>>, error: Option<Node<'a>>) -> Result<Node<'a>, Failure> {
    match error.map(RpcError::decode) {
        Some(Ok(error)) => Err(Failure::Error(error)),
        Some(Err(fault)) => Err(Failure::Malformed(format!("in its error, {fault}"))),
        None => {
            result.ok_or_else(|| Failure::Malformed("it has neither a result nor an error".into()))
        }
    }
}

/// What can be made out of a line that cannot be read whole, so that whoever waits on it is told.
#[derive(Debug, Default)]
pub(crate) struct Head {
    pub(crate) id: Option<RequestId>,
    pub(crate) method: Option<String>,
    pub(crate) has_params: bool,
    /// It has a `result` or an `error`.
    pub(crate) answers: bool,
    /// The whole line is an object, so what was not seen is not there.
    pub(crate) complete: bool,
}

impl Head {
    /// Skipping a value has no depth limit and does not look at numbers or escapes, so this gets
    /// further than a full parse does.
    pub(crate) fn scan(text: &str) -> Self {
        let mut head = Self::default();
        head.complete = serde_json::Deserializer::from_str(text).deserialize_map(&mut head).is_ok();
        head
    }
}

impl<'de> Visitor<'de> for &mut Head {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<(), A::Error> {
        let mut id = None;
        loop {
            let key = members.next_key::<String>()?;
            // Only now is it sure that a number was not cut short.
            self.id = id.take().or(self.id.take());
            let Some(key) = key else { return Ok(()) };

            self.has_params |= key == "params";
            self.answers |= key == "result" || key == "error";
            match key.as_str() {
                "id" => id = Some(members.next_value()?),
                "method" => self.method = members.next_value()?,
                _ => members.next_value::<IgnoredAny>().map(drop)?,
            }
        }
    }
}
