//! Writing JSON: `serde_json`, with long strings escaped many bytes at a time.
//!
//! `serde_json` looks at a string byte by byte and has no hook for that, but it has one for byte
//! arrays. So [`Rerouted`] passes a string off as bytes, and [`Escaper`] writes it as the
//! string it is. Everything else is untouched, and the output is the same to the byte.

use std::io;

use serde::ser::{self, Serialize, Serializer};
use serde_json::ser::Formatter;

use super::escape::{self, is_plain};

/// Below this length the detour pays only for a string that needs no escapes.
const LONG: usize = 48;

/// Appends `value` to `out` as compact JSON.
#[inline]
pub(crate) fn write<T: Serialize + ?Sized>(out: &mut Vec<u8>, value: &T) -> serde_json::Result<()> {
    let mut serializer = serde_json::Serializer::with_formatter(out, Escaper);
    value.serialize(Rerouted(&mut serializer))
}

struct Escaper;

impl Formatter for Escaper {
    #[inline]
    fn write_byte_array<W: io::Write + ?Sized>(
        &mut self,
        out: &mut W,
        text: &[u8],
    ) -> io::Result<()> {
        out.write_all(b"\"")?;
        if text.len() < LONG { out.write_all(text) } else { escape::write(out, text) }?;
        out.write_all(b"\"")
    }
}

/// A serializer, or a value to give to one, whose strings take the detour at any depth.
struct Rerouted<T>(T);

impl<T: Serialize + ?Sized> Serialize for Rerouted<&T> {
    #[inline]
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(Rerouted(serializer))
    }
}

macro_rules! unchanged {
    ($($method:ident($($argument:ident: $ty:ty),*);)*) => {$(
        #[inline]
        fn $method(self $(, $argument: $ty)*) -> Result<S::Ok, S::Error> {
            self.0.$method($($argument),*)
        }
    )*};
}

macro_rules! around_a_value {
    ($($method:ident($($argument:ident: $ty:ty),*);)*) => {$(
        #[inline]
        fn $method<T: Serialize + ?Sized>(self $(, $argument: $ty)*, value: &T) -> Result<S::Ok, S::Error> {
            self.0.$method($($argument,)* &Rerouted(value))
        }
    )*};
}

macro_rules! compound {
    ($($method:ident($($argument:ident: $ty:ty),*) -> $state:ident;)*) => {$(
        type $state = Rerouted<S::$state>;

        #[inline]
        fn $method(self $(, $argument: $ty)*) -> Result<Self::$state, S::Error> {
            self.0.$method($($argument),*).map(Rerouted)
        }
    )*};
}

type Name = &'static str;

impl<S: Serializer> Serializer for Rerouted<S> {
    type Ok = S::Ok;
    type Error = S::Error;

    #[inline]
    fn serialize_str(self, text: &str) -> Result<S::Ok, S::Error> {
        if text.len() < LONG && !is_plain(text.as_bytes()) {
            self.0.serialize_str(text)
        } else {
            self.0.serialize_bytes(text.as_bytes())
        }
    }

    fn serialize_bytes(self, bytes: &[u8]) -> Result<S::Ok, S::Error> {
        self.0.collect_seq(bytes)
    }

    unchanged! {
        serialize_bool(value: bool);
        serialize_i8(value: i8);
        serialize_i16(value: i16);
        serialize_i32(value: i32);
        serialize_i64(value: i64);
        serialize_i128(value: i128);
        serialize_u8(value: u8);
        serialize_u16(value: u16);
        serialize_u32(value: u32);
        serialize_u64(value: u64);
        serialize_u128(value: u128);
        serialize_f32(value: f32);
        serialize_f64(value: f64);
        serialize_char(value: char);
        serialize_none();
        serialize_unit();
        serialize_unit_struct(name: Name);
        serialize_unit_variant(name: Name, index: u32, variant: Name);
    }

    around_a_value! {
        serialize_some();
        serialize_newtype_struct(name: Name);
        serialize_newtype_variant(name: Name, index: u32, variant: Name);
    }

    compound! {
        serialize_seq(len: Option<usize>) -> SerializeSeq;
        serialize_tuple(len: usize) -> SerializeTuple;
        serialize_tuple_struct(name: Name, len: usize) -> SerializeTupleStruct;
        serialize_tuple_variant(name: Name, index: u32, variant: Name, len: usize) -> SerializeTupleVariant;
        serialize_map(len: Option<usize>) -> SerializeMap;
        serialize_struct(name: Name, len: usize) -> SerializeStruct;
        serialize_struct_variant(name: Name, index: u32, variant: Name, len: usize) -> SerializeStructVariant;
    }
}

macro_rules! parts {
    ($($state:ident::$method:ident($($key:ident)?) $({ $($more:tt)* })?;)*) => {$(
        impl<S: ser::$state> ser::$state for Rerouted<S> {
            type Ok = S::Ok;
            type Error = S::Error;

            #[inline]
            fn $method<T: Serialize + ?Sized>(&mut self, $($key: Name,)? value: &T) -> Result<(), S::Error> {
                // Raw values and exact numbers reach `serde_json` as a string under a marked key.
                $(if $key.starts_with("$serde_json::private") {
                    return self.0.$method($key, value);
                })?
                self.0.$method($($key,)? &Rerouted(value))
            }

            #[inline]
            fn end(self) -> Result<S::Ok, S::Error> {
                self.0.end()
            }

            $($($more)*)?
        }
    )*};
}

parts! {
    SerializeSeq::serialize_element();
    SerializeTuple::serialize_element();
    SerializeTupleStruct::serialize_field();
    SerializeTupleVariant::serialize_field();
    SerializeStruct::serialize_field(key);
    SerializeStructVariant::serialize_field(key);
    SerializeMap::serialize_value() {
        #[inline]
        fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<(), S::Error> {
            self.0.serialize_key(key)
        }
    };
}
