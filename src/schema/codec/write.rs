//! Writing one field, by whether it has to be there.

use std::collections::BTreeMap;

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::{Members, Outer};
use crate::schema::Patch;

#[inline]
pub(crate) fn object<S: Serializer>(value: &impl Members, to: S) -> Result<S::Ok, S::Error> {
    let mut map = to.serialize_map(None)?;
    value.write_members(&mut map, Outer::default())?;
    map.end()
}

#[inline]
pub(crate) fn required<M: SerializeMap, T: Serialize + ?Sized>(
    map: &mut M,
    key: &str,
    value: &T,
    _around: Outer<'_>,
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
    _around: Outer<'_>,
) -> Result<(), M::Error> {
    if value.is_absent() { Ok(()) } else { map.serialize_entry(key, value) }
}

pub(crate) fn flat<M: SerializeMap>(
    map: &mut M,
    _key: &str,
    value: &impl Members,
    around: Outer<'_>,
) -> Result<(), M::Error> {
    value.write_members(map, around)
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
