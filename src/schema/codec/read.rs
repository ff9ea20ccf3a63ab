//! Reading one field: first whether it has to be there, then how much is forgiven.

use super::bounds::{Bounds, Measured};
use crate::schema::Patch;
use crate::wire::json::{Decode, Invalid, Node};

/// One of the functions below that take a value alone.
pub(crate) trait Reading<T>: FnOnce(Node<'_>) -> Result<T, Invalid> {}

impl<T, F: FnOnce(Node<'_>) -> Result<T, Invalid>> Reading<T> for F {}

#[inline]
pub(crate) fn required<T>(
    _object: Node<'_>,
    key: &'static str,
    value: Option<Node<'_>>,
    read: impl Reading<T>,
) -> Result<T, Invalid> {
    read(value.ok_or_else(|| Invalid::missing(key))?).map_err(|fault| fault.within(key))
}

#[inline]
pub(crate) fn optional<T: Default>(
    object: Node<'_>,
    key: &'static str,
    value: Option<Node<'_>>,
    read: impl Reading<T>,
) -> Result<T, Invalid> {
    if value.is_some() { required(object, key, value, read) } else { Ok(T::default()) }
}

pub(crate) use optional as defaulted;

/// A union whose members stand among the struct's own.
pub(crate) fn flat<T>(
    object: Node<'_>,
    _key: &'static str,
    _value: Option<Node<'_>>,
    read: impl Reading<T>,
) -> Result<T, Invalid> {
    read(object)
}

/// Like [`flat`], but there only if it has its tag.
pub(crate) fn flat_optional<T: Default>(
    object: Node<'_>,
    _key: &'static str,
    tag: Option<Node<'_>>,
    read: impl Reading<T>,
) -> Result<T, Invalid> {
    if tag.and_then(Node::as_str).is_some() { read(object) } else { Ok(T::default()) }
}

#[inline]
pub(crate) fn strict<T: Decode>(node: Node<'_>) -> Result<T, Invalid> {
    T::decode(node)
}

/// `x-deserialize-default-on-error`.
#[inline]
pub(crate) fn lenient<T: Decode + Default>(node: Node<'_>) -> Result<T, Invalid> {
    Ok(T::decode(node).unwrap_or_default())
}

/// `x-deserialize-default-on-null`.
pub(crate) fn null_as_empty<T: Decode + Default>(node: Node<'_>) -> Result<T, Invalid> {
    Option::decode(node).map(Option::unwrap_or_default)
}

/// A raw value for which `null` is not the same as absent.
pub(crate) fn null_as_value(node: Node<'_>) -> Result<Option<serde_json::Value>, Invalid> {
    Ok(Some(node.to_value()))
}

/// `x-deserialize-skip-invalid-items`.
pub(crate) fn sifted<T: List>(node: Node<'_>) -> Result<T, Invalid> {
    match node.items() {
        Some(items) => Ok(items.flat_map(T::Item::decode).collect::<Vec<_>>().into()),
        None => T::decode(node),
    }
}

/// Both [`lenient`] and [`sifted`].
pub(crate) fn lenient_sifted<T: List + Default>(node: Node<'_>) -> Result<T, Invalid> {
    Ok(sifted(node).unwrap_or_default())
}

/// A field that holds a list.
pub(crate) trait List: Decode + From<Vec<Self::Item>> {
    type Item: Decode;
}

impl<T: Decode> List for Vec<T> {
    type Item = T;
}

impl<T: Decode> List for Option<Vec<T>> {
    type Item = T;
}

impl<T: Decode> List for Patch<Vec<T>> {
    type Item = T;
}

/// Refuses a value that is out of bounds.
pub(crate) fn within<T: Measured>(value: T, bounds: Bounds) -> Result<T, Invalid> {
    if bounds.admit(&value) { Ok(value) } else { Err(Invalid::expected(T::EXPECTED)) }
}

/// [`within`], for a field that is [`lenient`] and may be absent.
pub(crate) fn within_or_absent<T: Measured + Default>(
    value: T,
    bounds: Bounds,
) -> Result<T, Invalid> {
    Ok(within(value, bounds).unwrap_or_default())
}

/// The tag of a union, or `implied` if `object` has none.
#[inline(always)]
pub(crate) fn tag<'a>(
    object: Node<'a>,
    key: &'static str,
    implied: Option<&'static str>,
) -> Result<&'a str, Invalid> {
    let tag = object.get(key);
    tag.and_then(Node::as_str).or(implied).ok_or_else(|| match tag {
        Some(_) => Invalid::expected("a string").within(key),
        None if object.members().is_some() => Invalid::missing(key),
        None => Invalid::expected("an object"),
    })
}
