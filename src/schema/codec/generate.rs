//! Making up values that the grammar allows, for `Arbitrary`.
//!
//! Values are small, and any input yields one, even an empty input.

use std::collections::BTreeMap;

use arbitrary::{Result, Unstructured};
use serde_json::{Map, Value};

use crate::schema::{Lazy, Meta, Patch, Unknown};
use crate::wire::{ErrorCode, RequestId, RpcError};

const MOST_ITEMS: usize = 3;
const MOST_CHARS: usize = 24;
const MOST_DEPTH: usize = 3;

/// Like `Arbitrary`, which cannot be implemented for the `serde_json` types, and which would give
/// floats that JSON cannot hold.
pub(crate) trait Generate: Sized {
    fn generate(source: &mut Unstructured<'_>) -> Result<Self>;
}

pub(crate) fn one_of<T>(
    source: &mut Unstructured<'_>,
    choices: &[fn(&mut Unstructured<'_>) -> Result<T>],
) -> Result<T> {
    source.choose(choices)?(source)
}

fn several<T, C: FromIterator<T>>(
    source: &mut Unstructured<'_>,
    most: usize,
    mut item: impl FnMut(&mut Unstructured<'_>) -> Result<T>,
) -> Result<C> {
    (0..source.int_in_range(0..=most)?).map(|_| item(source)).collect()
}

/// Mostly one of a few, so that messages made up apart refer to the same things.
pub(crate) fn id(source: &mut Unstructured<'_>) -> Result<String> {
    match source.int_in_range(0..=4)? {
        4 => String::generate(source),
        few => Ok(format!("id-{few}")),
    }
}

/// A variant of nobody's, with the members that the grammar `needs` of any.
pub(crate) fn unknown(source: &mut Unstructured<'_>, needs: &[&str]) -> Result<Unknown> {
    let mut payload = Map::generate(source)?;
    for key in needs {
        payload.insert((*key).to_owned(), id(source)?.into());
    }
    Ok(Unknown::new("_custom", payload))
}

fn value(source: &mut Unstructured<'_>, depth: usize) -> Result<Value> {
    Ok(match source.int_in_range(0..=if depth < MOST_DEPTH { 6 } else { 4 })? {
        0 => bool::generate(source)?.into(),
        1 => i64::generate(source)?.into(),
        2 => f64::generate(source)?.into(),
        3 => String::generate(source)?.into(),
        4 if depth > 0 => Value::Null,
        // At the top, null would read back as absent.
        4 => false.into(),
        5 => several(source, MOST_ITEMS, |source| value(source, depth + 1))?,
        _ => object(source, depth + 1)?.into(),
    })
}

fn object(source: &mut Unstructured<'_>, depth: usize) -> Result<Map<String, Value>> {
    // No field of the protocol starts with `x-`.
    several(source, MOST_ITEMS, |source| Ok((format!("x-{}", id(source)?), value(source, depth)?)))
}

macro_rules! generate {
    ($($(<$item:ident>)? for $ty:ty, |$source:ident| $make:expr;)*) => {$(
        impl$(<$item: Generate>)? Generate for $ty {
            fn generate($source: &mut Unstructured<'_>) -> Result<Self> {
                $make
            }
        }
    )*};
}

generate! {
    for bool, |source| source.arbitrary();
    for u16, |source| source.arbitrary();
    for u32, |source| source.arbitrary();
    for u64, |source| source.arbitrary();
    for i32, |source| source.arbitrary();
    for i64, |source| source.arbitrary();
    // Never whole, so that it does not read back as an integer.
    for f64, |source| Ok((f64::from(i32::generate(source)?) + 0.5) / 1000.0);
    for String, |source| several(source, MOST_CHARS, |source| match source.arbitrary::<u8>()? {
        ascii @ ..128 => Ok(char::from(ascii)),
        letter @ ..240 => Ok(char::from(b'a' + letter % 26)),
        _ => source.arbitrary(),
    });
    for Value, |source| value(source, 0);
    for Map<String, Value>, |source| object(source, 1);
    for Lazy<Value>, |source| Value::generate(source).map(Self::from);
    for Meta, |source| Map::generate(source).map(Self::from);
    // Version 2 has no null id.
    for RequestId, |source| one_of(source, &[
        |source| Ok(i64::generate(source)?.into()),
        |source| Ok(id(source)?.as_str().into()),
    ]);
    // The codes to which version 2 ties a shape of `data` are far outside this range.
    for RpcError, |source| {
        let mut error = Self::new(ErrorCode(source.int_in_range(-32_002..=999)?), id(source)?);
        error.data = Generate::generate(source)?;
        Ok(error)
    };
    <T> for Box<T>, |source| T::generate(source).map(Box::new);
    <T> for Option<T>, |source| bool::generate(source)?.then(|| T::generate(source)).transpose();
    <T> for Patch<T>, |source| one_of(source, &[
        |_| Ok(Self::Keep),
        |_| Ok(Self::Clear),
        |source| T::generate(source).map(Self::Set),
    ]);
    <T> for Vec<T>, |source| several(source, MOST_ITEMS, T::generate);
    <T> for BTreeMap<String, T>, |source| {
        several(source, MOST_ITEMS, |source| Ok((id(source)?, T::generate(source)?)))
    };
}

/// A value that can be brought within bounds.
pub(crate) trait Fit: Sized {
    fn fit(self, least: f64, most: f64, source: &mut Unstructured<'_>) -> Result<Self>;
}

macro_rules! fit_numbers {
    ($($ty:ty),*) => {$(
        impl Fit for $ty {
            fn fit(self, least: f64, most: f64, _: &mut Unstructured<'_>) -> Result<Self> {
                Ok(self.clamp(least as Self, most as Self))
            }
        }
    )*};
}

fit_numbers!(f64, u16, u32);

impl Fit for String {
    fn fit(self, least: f64, most: f64, _: &mut Unstructured<'_>) -> Result<Self> {
        Ok(format!("{self:x<0$}", least as usize).chars().take(most as usize).collect())
    }
}

impl<T: Generate> Fit for Vec<T> {
    fn fit(mut self, least: f64, most: f64, source: &mut Unstructured<'_>) -> Result<Self> {
        while self.len() < least as usize {
            self.push(T::generate(source)?);
        }
        self.truncate(most as usize);
        Ok(self)
    }
}

impl<T: Fit> Fit for Option<T> {
    fn fit(self, least: f64, most: f64, source: &mut Unstructured<'_>) -> Result<Self> {
        self.map(|value| value.fit(least, most, source)).transpose()
    }
}
