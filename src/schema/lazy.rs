//! Values to which the protocol gives no shape.

use std::fmt;
use std::ops::{Deref, DerefMut};
use std::sync::OnceLock;

use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::{Map, Value};

use crate::Sealed;
use crate::wire::json::{self, Decode, Invalid, Node, Packed};

/// The `_meta` of a message: data that the protocol carries but gives no meaning.
///
/// Custom data belongs here. Leave other programs' keys alone, and put in no credentials.
pub type Meta = Lazy<Map<String, Value>>;

/// A `serde_json` value or map that is built only when somebody looks at it.
///
/// It dereferences to that, and converts from and into it. One that was received takes about its
/// length on the wire until then, and is written again without being built. Building can take up to
/// a hundred times that length.
///
/// ```
/// use acp_sansio::serde_json::{self, json};
/// use acp_sansio::v1::schema::ToolCall;
///
/// let mut call = ToolCall::new("call-1", "Count").raw_input(json!({ "path": "/a" }));
/// assert_eq!(call.raw_input.as_ref().unwrap()["path"], "/a");
/// call.raw_output = Some(json!(3).into());
/// ```
pub struct Lazy<T>(Box<Held<T>>);

/// At least one of the two is there.
struct Held<T> {
    packed: Option<Packed>,
    built: OnceLock<T>,
}

/// What a [`Lazy`] can hold: a `Value` or a `Map`.
#[expect(private_bounds, reason = "the bound seals the trait")]
pub trait Json: Sealed + Serialize + Clone + PartialEq + Default + fmt::Debug {
    #[doc(hidden)]
    fn from_value(value: Value) -> Self;
}

impl Sealed for Value {}

impl Json for Value {
    fn from_value(value: Value) -> Self {
        value
    }
}

impl Sealed for Map<String, Value> {}

impl Json for Map<String, Value> {
    fn from_value(value: Value) -> Self {
        if let Value::Object(map) = value { map } else { Self::new() }
    }
}

impl<T: Json> Lazy<T> {
    fn packed(packed: Packed) -> Self {
        Self(Box::new(Held { packed: Some(packed), built: OnceLock::new() }))
    }

    fn build(&self) -> T {
        T::from_value(serde_json::to_value(&self.0.packed).unwrap_or_default())
    }

    /// The value itself.
    pub fn into_inner(mut self) -> T {
        self.0.built.take().unwrap_or_else(|| self.build())
    }
}

impl Lazy<Value> {
    /// Whether it is a boolean, a number or a string, which is told without building it.
    pub(crate) fn is_scalar(&self) -> bool {
        let built = || self.is_boolean() || self.is_number() || self.is_string();
        self.0.packed.as_ref().map_or_else(built, Packed::is_scalar)
    }
}

impl Meta {
    /// One with no keys.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether it has this key, which is told without building it.
    pub fn contains_key(&self, key: &str) -> bool {
        self.0.packed.as_ref().map_or_else(|| Map::contains_key(self, key), |it| it.has_member(key))
    }

    pub(crate) fn of_members<'a>(
        members: impl Iterator<Item = (&'a str, Node<'a>)> + Clone,
    ) -> Self {
        Self::packed(Packed::object(members))
    }

    /// Writes the members whose keys are `wanted` among those of another object.
    pub(crate) fn write_members<M: SerializeMap>(
        &self,
        map: &mut M,
        wanted: impl Fn(&str) -> bool,
    ) -> Result<(), M::Error> {
        if let Some(packed) = &self.0.packed {
            return packed.write_members(map, wanted);
        }
        let mut members = self.iter().filter(|(key, _)| wanted(key));
        members.try_for_each(|(key, value)| map.serialize_entry(key, value))
    }
}

impl<T: Json> Deref for Lazy<T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.0.built.get_or_init(|| self.build())
    }
}

impl<T: Json> DerefMut for Lazy<T> {
    fn deref_mut(&mut self) -> &mut T {
        if self.0.packed.is_some() {
            *self = std::mem::take(self).into_inner().into();
        }
        self.0.built.get_mut().expect("a value that is not packed is built")
    }
}

impl<T: Json> From<T> for Lazy<T> {
    fn from(value: T) -> Self {
        Self(Box::new(Held { packed: None, built: value.into() }))
    }
}

/// So that a setter takes whatever a `Value` is commonly made from.
macro_rules! from_what_value_takes {
    ($($ty:ty),*) => {$(
        impl From<$ty> for Lazy<Value> {
            fn from(value: $ty) -> Self {
                Value::from(value).into()
            }
        }
    )*};
}

from_what_value_takes!(&str, String, bool, i32, i64, u32, u64, usize, f64, Map<String, Value>, Meta);

impl<T: Into<Value>> From<Vec<T>> for Lazy<Value> {
    fn from(items: Vec<T>) -> Self {
        Value::from(items).into()
    }
}

impl<T: Json + Into<Value>> From<Lazy<T>> for Value {
    fn from(lazy: Lazy<T>) -> Self {
        lazy.into_inner().into()
    }
}

impl From<Meta> for Map<String, Value> {
    fn from(meta: Meta) -> Self {
        meta.into_inner()
    }
}

impl FromIterator<(String, Value)> for Meta {
    fn from_iter<I: IntoIterator<Item = (String, Value)>>(members: I) -> Self {
        Map::from_iter(members).into()
    }
}

impl IntoIterator for Meta {
    type Item = (String, Value);
    type IntoIter = serde_json::map::IntoIter;

    fn into_iter(self) -> Self::IntoIter {
        self.into_inner().into_iter()
    }
}

impl<'a> IntoIterator for &'a Meta {
    type Item = (&'a String, &'a Value);
    type IntoIter = serde_json::map::Iter<'a>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<T: Json> Default for Lazy<T> {
    fn default() -> Self {
        T::default().into()
    }
}

impl<T: Json> Clone for Lazy<T> {
    fn clone(&self) -> Self {
        self.0.packed.clone().map_or_else(|| T::clone(self).into(), Self::packed)
    }
}

impl<T: Json> PartialEq for Lazy<T> {
    fn eq(&self, other: &Self) -> bool {
        (self.0.packed.is_some() && self.0.packed == other.0.packed) || **self == **other
    }
}

impl<T: Json + Eq> Eq for Lazy<T> {}

impl<T: ?Sized> PartialEq<T> for Lazy<Value>
where
    Value: PartialEq<T>,
{
    fn eq(&self, other: &T) -> bool {
        **self == *other
    }
}

impl PartialEq<Map<String, Value>> for Meta {
    fn eq(&self, other: &Map<String, Value>) -> bool {
        **self == *other
    }
}

impl<T: Json> fmt::Debug for Lazy<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        T::fmt(self, f)
    }
}

/// As JSON, which `{:#}` spreads over lines.
impl<T: Json> fmt::Display for Lazy<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let write =
            if f.alternate() { serde_json::to_string_pretty } else { serde_json::to_string };
        f.write_str(&write(self).map_err(|_| fmt::Error)?)
    }
}

impl<T: Json> Serialize for Lazy<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.0.packed {
            Some(packed) => packed.serialize(serializer),
            None => T::serialize(self, serializer),
        }
    }
}

impl Decode for Lazy<Value> {
    fn decode(node: Node<'_>) -> Result<Self, Invalid> {
        Ok(Self::packed(Packed::new(node)))
    }
}

impl Decode for Meta {
    fn decode(node: Node<'_>) -> Result<Self, Invalid> {
        node.members().map(Self::of_members).ok_or_else(|| Invalid::expected("an object"))
    }
}

impl<'de> Deserialize<'de> for Lazy<Value> {
    fn deserialize<D: Deserializer<'de>>(parser: D) -> Result<Self, D::Error> {
        json::deserialize(parser)
    }
}

impl<'de> Deserialize<'de> for Meta {
    fn deserialize<D: Deserializer<'de>>(parser: D) -> Result<Self, D::Error> {
        json::deserialize(parser)
    }
}
