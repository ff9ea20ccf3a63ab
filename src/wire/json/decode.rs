//! Typed values from a [`Node`].

use std::collections::BTreeMap;
use std::fmt;

use serde::de::{Deserializer, Error as _};
use serde_json::{Map, Value};

use super::{Node, Tape};

/// A type that can be read from parsed JSON.
pub(crate) trait Decode: Sized {
    fn decode(node: Node<'_>) -> Result<Self, Invalid>;
}

/// `Deserialize`, for a type that has [`Decode`].
pub(crate) fn deserialize<'de, T: Decode, D: Deserializer<'de>>(parser: D) -> Result<T, D::Error> {
    let mut tape = Tape::default();
    let document = tape.record(parser, "")?;
    T::decode(document.root()).map_err(D::Error::custom)
}

/// Why a JSON value does not fit its type: where, and what was expected. It never quotes the value.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Invalid(Box<Fault>);

#[derive(Debug, Clone, PartialEq, Eq)]
struct Fault {
    /// Field names, innermost first.
    path: Vec<&'static str>,
    /// `None` for a field that is missing.
    expected: Option<&'static str>,
}

impl Invalid {
    /// The value is not `expected`, which is a phrase such as "a string".
    #[cold]
    pub(crate) fn expected(expected: &'static str) -> Self {
        Self(Box::new(Fault { path: Vec::new(), expected: Some(expected) }))
    }

    #[cold]
    pub(crate) fn missing(field: &'static str) -> Self {
        Self(Box::new(Fault { path: vec![field], expected: None }))
    }

    /// The same fault, as seen from the object that has the value under `field`.
    #[cold]
    pub(crate) fn within(mut self, field: &'static str) -> Self {
        self.lies_within(field);
        self
    }

    #[cold]
    pub(crate) fn lies_within(&mut self, field: &'static str) {
        self.0.path.push(field);
    }

    /// Tells the fault of a value that stands at the path `place`, which may be empty.
    pub(crate) fn at(&self, place: &str) -> String {
        let steps = [place].into_iter().chain(self.0.path.iter().rev().copied());
        let path = steps.filter(|step| !step.is_empty()).collect::<Vec<_>>().join(".");
        match self.0.expected {
            None => format!("`{path}` is missing"),
            Some(expected) if path.is_empty() => format!("expected {expected}"),
            Some(expected) => format!("`{path}` is not {expected}"),
        }
    }
}

impl fmt::Display for Invalid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.at(""))
    }
}

macro_rules! scalars {
    ($($ty:ty, $expected:literal, |$node:ident| $read:expr;)*) => {$(
        impl Decode for $ty {
            #[inline]
            fn decode($node: Node<'_>) -> Result<Self, Invalid> {
                $read.ok_or_else(|| Invalid::expected($expected))
            }
        }
    )*};
}

scalars! {
    bool, "a boolean", |node| node.as_bool();
    String, "a string", |node| node.as_str().map(str::to_owned);
    f64, "a number", |node| node.as_number().and_then(|number| number.as_f64());
    u16, "an unsigned 16-bit integer", |node| integer(node);
    u32, "an unsigned 32-bit integer", |node| integer(node);
    u64, "an unsigned 64-bit integer", |node| integer(node);
    i32, "a 32-bit integer", |node| integer(node);
    i64, "a 64-bit integer", |node| integer(node);
    Map<String, Value>, "an object", |node| node.to_map();
}

fn integer<T: TryFrom<i128>>(node: Node<'_>) -> Option<T> {
    node.as_integer()?.try_into().ok()
}

impl Decode for Value {
    fn decode(node: Node<'_>) -> Result<Self, Invalid> {
        Ok(node.to_value())
    }
}

impl<T: Decode> Decode for Option<T> {
    #[inline]
    fn decode(node: Node<'_>) -> Result<Self, Invalid> {
        if node.is_null() { Ok(None) } else { T::decode(node).map(Some) }
    }
}

impl<T: Decode> Decode for Box<T> {
    fn decode(node: Node<'_>) -> Result<Self, Invalid> {
        T::decode(node).map(Box::new)
    }
}

impl<T: Decode> Decode for Vec<T> {
    fn decode(node: Node<'_>) -> Result<Self, Invalid> {
        let items = node.items().ok_or_else(|| Invalid::expected("an array"))?;
        let mut list = Vec::with_capacity(items.clone().take(64).count());
        for item in items {
            list.push(T::decode(item)?);
        }
        Ok(list)
    }
}

impl<T: Decode> Decode for BTreeMap<String, T> {
    fn decode(node: Node<'_>) -> Result<Self, Invalid> {
        let members = node.members().ok_or_else(|| Invalid::expected("an object"))?;
        members.map(|(key, value)| Ok((key.to_owned(), T::decode(value)?))).collect()
    }
}
