//! A value that outlives its message, in about the room that it took there.
//!
//! A `serde_json::Value` can take nearly a hundred times that, and a tape eight times. Text would
//! have to be escaped to be kept, and parsed again to be written. So each value is a header, which
//! is one number in LEB128 with its kind in the low three bits, and then its text or its parts.

use std::cell::Cell;

use serde::ser::{Error as _, Serialize, SerializeMap, SerializeSeq, Serializer};
use serde_json::Number;

use super::Node;

/// The rest of the header is 0 for null, 1 for false and 2 for true.
const LITERAL: u64 = 0;
/// The rest is the number.
const SMALL_NUMBER: u64 = 1;
/// The rest is the length of the text that follows.
const NUMBER: u64 = 2;
const STRING: u64 = 3;
/// The rest is how many items or members follow.
const ARRAY: u64 = 4;
const OBJECT: u64 = 5;

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Packed(Box<[u8]>);

impl Packed {
    pub(crate) fn new(node: Node<'_>) -> Self {
        Self::build(|out| pack(node, out))
    }

    /// An object with these members.
    pub(crate) fn object<'a>(members: impl Iterator<Item = (&'a str, Node<'a>)> + Clone) -> Self {
        Self::build(|out| pack_members(members, out))
    }

    fn build(write: impl FnOnce(&mut Vec<u8>)) -> Self {
        let mut out = Vec::with_capacity(120);
        write(&mut out);
        Self(out.into())
    }

    /// Whether it is a boolean, a number or a string.
    pub(crate) fn is_scalar(&self) -> bool {
        !matches!(Cursor(Cell::new(&self.0)).header(), (LITERAL, 0) | (ARRAY | OBJECT, _))
    }

    /// Whether an object has a member named `key`.
    pub(crate) fn has_member(&self, key: &str) -> bool {
        let cursor = Cursor(Cell::new(&self.0));
        (0..cursor.header().1).any(|_| {
            let name = cursor.take(cursor.header().1 as usize);
            cursor.skip();
            name == key.as_bytes()
        })
    }

    /// Writes those members of an object whose keys are `wanted`.
    pub(crate) fn write_members<M: SerializeMap>(
        &self,
        map: &mut M,
        wanted: impl Fn(&str) -> bool,
    ) -> Result<(), M::Error> {
        let cursor = Cursor(Cell::new(&self.0));
        let (_, count) = cursor.header();
        cursor.write_members(count, map, wanted)
    }
}

impl Serialize for Packed {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Cursor(Cell::new(&self.0)).serialize(serializer)
    }
}

fn pack(node: Node<'_>, out: &mut Vec<u8>) {
    if let Some(text) = node.as_str() {
        pack_text(STRING, text, out);
    } else if let Some(members) = node.members() {
        pack_members(members, out);
    } else if let Some(items) = node.items() {
        pack_header(ARRAY, items.clone().count() as u64, out);
        items.for_each(|item| pack(item, out));
    } else if let Some(number) = node.as_number() {
        match number.as_u64().filter(|small| small.leading_zeros() >= 3) {
            Some(small) => pack_header(SMALL_NUMBER, small, out),
            None => pack_text(NUMBER, &number.to_string(), out),
        }
    } else {
        pack_header(LITERAL, node.as_bool().map_or(0, |it| 1 + u64::from(it)), out);
    }
}

fn pack_members<'a>(members: impl Iterator<Item = (&'a str, Node<'a>)> + Clone, out: &mut Vec<u8>) {
    pack_header(OBJECT, members.clone().count() as u64, out);
    for (key, value) in members {
        pack_text(STRING, key, out);
        pack(value, out);
    }
}

fn pack_text(kind: u64, text: &str, out: &mut Vec<u8>) {
    pack_header(kind, text.len() as u64, out);
    out.extend_from_slice(text.as_bytes());
}

#[inline]
fn pack_header(kind: u64, rest: u64, out: &mut Vec<u8>) {
    let mut header = rest << 3 | kind;
    while header >= 0x80 {
        out.push(header as u8 | 0x80);
        header >>= 7;
    }
    out.push(header as u8);
}

/// Serializing it writes the next value, and moves on.
struct Cursor<'a>(Cell<&'a [u8]>);

impl<'a> Cursor<'a> {
    fn take(&self, count: usize) -> &'a [u8] {
        let (taken, rest) = self.0.get().split_at_checked(count).unwrap_or_default();
        self.0.set(rest);
        taken
    }

    /// The kind of the next value, and the rest of its header.
    #[inline]
    fn header(&self) -> (u64, u64) {
        let length = self.0.get().iter().take_while(|byte| **byte >= 0x80).count() + 1;
        let bytes = self.take(length).iter().rev();
        let header = bytes.fold(0, |header, byte| header << 7 | u64::from(byte & 0x7f));
        (header & 7, header >> 3)
    }

    fn text<E: serde::ser::Error>(&self, length: u64) -> Result<&'a str, E> {
        simdutf8::basic::from_utf8(self.take(length as usize)).map_err(E::custom)
    }

    fn skip(&self) {
        match self.header() {
            (NUMBER | STRING, length) => _ = self.take(length as usize),
            (ARRAY, count) => (0..count).for_each(|_| self.skip()),
            (OBJECT, count) => (0..2 * count).for_each(|_| self.skip()),
            _ => {}
        }
    }

    fn write_members<M: SerializeMap>(
        &self,
        count: u64,
        map: &mut M,
        wanted: impl Fn(&str) -> bool,
    ) -> Result<(), M::Error> {
        for _ in 0..count {
            match self.text(self.header().1)? {
                key if wanted(key) => map.serialize_entry(key, self)?,
                _ => self.skip(),
            }
        }
        Ok(())
    }
}

impl Serialize for Cursor<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.header() {
            (LITERAL, 0) => serializer.serialize_unit(),
            (LITERAL, truth) => serializer.serialize_bool(truth == 2),
            (SMALL_NUMBER, number) => serializer.serialize_u64(number),
            (NUMBER, length) => self
                .text(length)?
                .parse::<Number>()
                .map_err(S::Error::custom)?
                .serialize(serializer),
            (STRING, length) => serializer.serialize_str(self.text(length)?),
            (ARRAY, count) => {
                let mut items = serializer.serialize_seq(Some(count as usize))?;
                (0..count).try_for_each(|_| items.serialize_element(self))?;
                items.end()
            }
            (_, count) => {
                let mut map = serializer.serialize_map(Some(count as usize))?;
                self.write_members(count, &mut map, |_| true)?;
                map.end()
            }
        }
    }
}
