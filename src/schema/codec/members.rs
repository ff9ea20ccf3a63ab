//! Types whose members stand in one object beside others: after a tag, or among the fields of an
//! enclosing struct. Of all the types that share an object, one keeps its unknown fields: the
//! outermost struct.

use std::fmt;

use serde::ser::SerializeMap;

use crate::schema::Meta;
use crate::wire::json::{Invalid, Node, Remark};

pub(crate) trait Members: Sized {
    fn read_members(object: Node<'_>, outer: Outer<'_>) -> Result<Self, Invalid>;

    fn write_members<M: SerializeMap>(&self, map: &mut M, outer: Outer<'_>)
    -> Result<(), M::Error>;

    /// Whether the member under `key` is part of this value.
    fn claims(&self, key: &str) -> bool;
}

/// The types around a value that share its object.
#[derive(Clone, Copy, Default)]
pub(crate) struct Outer<'a> {
    /// The keys of the nearest.
    keys: &'a [&'a str],
    further: Option<&'a Outer<'a>>,
    has_struct: bool,
}

impl<'a> Outer<'a> {
    /// What is around the payload of a union with this tag.
    #[inline]
    pub(crate) fn and_tag(&'a self, key: &'a &'a str) -> Self {
        Self { keys: std::slice::from_ref(key), further: Some(self), has_struct: self.has_struct }
    }

    /// What is around the flattened field of a struct with these keys.
    #[inline]
    pub(crate) fn and_struct(&'a self, keys: &'a [&'a str]) -> Self {
        Self { keys, further: Some(self), has_struct: true }
    }

    #[inline]
    pub(crate) fn claims(&self, key: &str) -> bool {
        self.keys.contains(&key) || self.further.is_some_and(|it| it.claims(key))
    }
}

/// The members of an object that no type has a field for.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct UnknownFields(Option<Meta>);

impl UnknownFields {
    #[cold]
    pub(crate) fn read(
        object: Node<'_>,
        outer: Outer<'_>,
        is_known: &dyn Fn(&str) -> bool,
    ) -> Self {
        let members = object.members().filter(|_| !outer.has_struct).into_iter().flatten();
        let unknown = members.filter(|(key, _)| !is_known(key) && !outer.claims(key));
        unknown.clone().for_each(|(_, value)| value.remark(|| Remark::UnknownField));
        Self(unknown.clone().next().map(|_| Meta::of_members(unknown)))
    }

    #[inline]
    pub(crate) fn get(&self) -> Option<&Meta> {
        self.0.as_ref()
    }

    /// Leaves out the keys that are `taken`: the value may have been put in a union since it was
    /// read, or its flattened field may have become another variant.
    #[inline]
    pub(crate) fn write<M: SerializeMap>(
        &self,
        map: &mut M,
        taken: impl Fn(&str) -> bool,
    ) -> Result<(), M::Error> {
        self.get().map_or(Ok(()), |fields| fields.write_members(map, |key| !taken(key)))
    }

    /// Ends a struct's `Debug`. There is no telling which of these hold secrets, so none is shown.
    pub(crate) fn finish(&self, fields: &mut fmt::DebugStruct<'_, '_>) -> fmt::Result {
        if self.0.is_some() { fields.finish_non_exhaustive() } else { fields.finish() }
    }
}

impl fmt::Debug for UnknownFields {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.finish(&mut f.debug_struct("UnknownFields"))
    }
}

impl<T: Members> Members for Box<T> {
    fn read_members(object: Node<'_>, outer: Outer<'_>) -> Result<Self, Invalid> {
        T::read_members(object, outer).map(Box::new)
    }

    fn write_members<M: SerializeMap>(
        &self,
        map: &mut M,
        outer: Outer<'_>,
    ) -> Result<(), M::Error> {
        T::write_members(self, map, outer)
    }

    fn claims(&self, key: &str) -> bool {
        T::claims(self, key)
    }
}

impl<T: Members> Members for Option<T> {
    fn read_members(object: Node<'_>, outer: Outer<'_>) -> Result<Self, Invalid> {
        T::read_members(object, outer).map(Some)
    }

    fn write_members<M: SerializeMap>(
        &self,
        map: &mut M,
        outer: Outer<'_>,
    ) -> Result<(), M::Error> {
        self.as_ref().map_or(Ok(()), |value| value.write_members(map, outer))
    }

    fn claims(&self, key: &str) -> bool {
        self.as_ref().is_some_and(|value| value.claims(key))
    }
}
