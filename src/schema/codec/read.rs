//! Reading one field: first whether it has to be there, then how much is forgiven.

use super::bounds::{Bounds, Measured};
use super::{Members, Outer};
use crate::schema::{Lazy, Patch};
use crate::wire::json::{Decode, Invalid, Node, Remark};

/// One of the functions below that take a value alone.
pub(crate) trait Reading<T>: FnOnce(Node<'_>) -> Result<T, Invalid> {}

impl<T, F: FnOnce(Node<'_>) -> Result<T, Invalid>> Reading<T> for F {}

/// A struct's object, with the types around a field that is flattened into it.
pub(crate) type Object<'a> = (Node<'a>, Outer<'a>);

#[inline]
pub(crate) fn required<T>(
    _object: Object<'_>,
    key: &'static str,
    value: Option<Node<'_>>,
    read: impl Reading<T>,
) -> Result<T, Invalid> {
    // In place, which for a large value is quicker than `map_err`.
    let mut outcome = read(value.ok_or_else(|| Invalid::missing(key))?);
    if let Err(fault) = &mut outcome {
        fault.lies_within(key);
    }
    outcome
}

#[inline]
pub(crate) fn optional<T: Default>(
    object: Object<'_>,
    key: &'static str,
    value: Option<Node<'_>>,
    read: impl Reading<T>,
) -> Result<T, Invalid> {
    if value.is_some() { required(object, key, value, read) } else { Ok(T::default()) }
}

pub(crate) use optional as defaulted;

/// A union whose members stand among the struct's own.
pub(crate) fn flat<T: Members>(
    (object, around): Object<'_>,
    _key: &'static str,
    _value: Option<Node<'_>>,
    _read: impl Reading<T>,
) -> Result<T, Invalid> {
    T::read_members(object, around)
}

/// Like [`flat`], but there only if it has its tag.
pub(crate) fn flat_optional<T: Members + Default>(
    object: Object<'_>,
    key: &'static str,
    tag: Option<Node<'_>>,
    read: impl Reading<T>,
) -> Result<T, Invalid> {
    if tag.and_then(Node::as_str).is_some() {
        flat(object, key, tag, read)
    } else {
        Ok(T::default())
    }
}

/// Gives up on a value that does not fit.
#[inline]
fn forgiven<T>(node: Node<'_>, read: Result<T, Invalid>) -> Option<T> {
    read.map_err(|fault| node.remark(|| Remark::Forgiven(fault))).ok()
}

#[inline]
pub(crate) fn strict<T: Decode>(node: Node<'_>) -> Result<T, Invalid> {
    T::decode(node)
}

/// `x-deserialize-default-on-error`.
#[inline]
pub(crate) fn lenient<T: Decode + Default>(node: Node<'_>) -> Result<T, Invalid> {
    Ok(forgiven(node, T::decode(node)).unwrap_or_default())
}

/// `x-deserialize-default-on-null`.
pub(crate) fn null_as_empty<T: Decode + Default>(node: Node<'_>) -> Result<T, Invalid> {
    Option::decode(node).map(Option::unwrap_or_default)
}

/// A raw value for which `null` is not the same as absent.
pub(crate) fn null_as_value(node: Node<'_>) -> Result<Option<Lazy<serde_json::Value>>, Invalid> {
    Lazy::decode(node).map(Some)
}

/// `x-deserialize-skip-invalid-items`.
pub(crate) fn sifted<T: List>(node: Node<'_>) -> Result<T, Invalid> {
    match node.items() {
        Some(items) => {
            Ok(items.filter_map(|it| forgiven(it, T::Item::decode(it))).collect::<Vec<_>>().into())
        }
        None => T::decode(node),
    }
}

/// Both [`lenient`] and [`sifted`].
pub(crate) fn lenient_sifted<T: List + Default>(node: Node<'_>) -> Result<T, Invalid> {
    Ok(forgiven(node, sifted(node)).unwrap_or_default())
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
