//! Writing one field, by whether it has to be there.

use std::collections::BTreeMap;

use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::schema::Patch;

/// A type whose members can stand in an object beside others: after a tag, or among the fields of
/// an enclosing struct.
pub(crate) trait Members {
    fn write_members<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error>;

    /// Drops `keys` from an unknown variant's payload, because the enclosing type writes them.
    fn disown(&mut self, keys: &[&str]);
}

impl<T: Members> Members for Box<T> {
    fn write_members<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        T::write_members(self, map)
    }

    fn disown(&mut self, keys: &[&str]) {
        T::disown(self, keys);
    }
}

impl<T: Members> Members for Option<T> {
    fn write_members<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        self.as_ref().map_or(Ok(()), |value| value.write_members(map))
    }

    fn disown(&mut self, keys: &[&str]) {
        if let Some(value) = self {
            value.disown(keys);
        }
    }
}

#[inline]
pub(crate) fn object<S: Serializer>(value: &impl Members, to: S) -> Result<S::Ok, S::Error> {
    let mut map = to.serialize_map(None)?;
    value.write_members(&mut map)?;
    map.end()
}

#[inline]
pub(crate) fn required<M: SerializeMap, T: Serialize + ?Sized>(
    map: &mut M,
    key: &str,
    value: &T,
) -> Result<(), M::Error> {
    map.serialize_entry(key, value)
}

// Spelled out even at its default, for peers that read it without applying the schema's.
pub(crate) use required as defaulted;

#[inline]
pub(crate) fn optional<M: SerializeMap, T: Serialize + Optional>(
    map: &mut M,
    key: &str,
    value: &T,
) -> Result<(), M::Error> {
    if value.is_absent() { Ok(()) } else { map.serialize_entry(key, value) }
}

pub(crate) fn flat<M: SerializeMap>(
    map: &mut M,
    _key: &str,
    value: &impl Members,
) -> Result<(), M::Error> {
    value.write_members(map)
}

pub(crate) use flat as flat_optional;

/// A field that is left out when it holds nothing.
pub(crate) trait Optional {
    fn is_absent(&self) -> bool;
}

macro_rules! optional_when {
    ($($(<$item:ident>)? for $ty:ty, |$value:ident| $absent:expr;)*) => {$(
        impl$(<$item>)? Optional for $ty {
            #[inline]
            fn is_absent(&self) -> bool {
                let $value = self;
                $absent
            }
        }
    )*};
}

optional_when! {
    for bool, |flag| !flag;
    <T> for Option<T>, |value| value.is_none();
    <T> for Patch<T>, |patch| patch.is_keep();
    <T> for Vec<T>, |list| list.is_empty();
    <T> for BTreeMap<String, T>, |map| map.is_empty();
}
