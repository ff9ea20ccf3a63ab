//! How each shape of definition is read, written and built, once for every generated type.
//!
//! Generated files import all of this module, and its macros rely on that.

pub(crate) mod bounds;
#[cfg(feature = "testing")]
pub(crate) mod generate;
mod members;
mod object;
pub(crate) mod read;
mod scalar;
mod secret;
mod union;
pub(crate) mod write;

pub(crate) use std::collections::BTreeMap;

#[cfg(feature = "testing")]
pub(crate) use generate::Generate;
pub(crate) use members::{Members, Outer, UnknownFields};
pub(crate) use object::{argument, converted, object, setter, shown};
pub(crate) use scalar::{id, newtype, strings};
pub(crate) use secret::{Redacted, Secret};
pub(crate) use serde::ser::{Serialize, SerializeMap};
pub(crate) use serde_json::Value;
pub(crate) use union::{Inline, Under, first, from_payload, tagged, untagged};

pub(crate) use crate::wire::json::{Decode, Invalid, Node, Remark};
pub(crate) use crate::wire::{RequestId, RpcError};

/// Implements every trait through which a type is read, written or made up.
macro_rules! codec {
    (
        $name:ident,
        decode($node:ident) $decode:block
        serialize($self:ident, $serializer:ident) $serialize:block
        generate($source:ident) $generate:block
    ) => {
        impl Decode for $name {
            fn decode($node: Node<'_>) -> Result<Self, Invalid> $decode
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(parser: D) -> Result<Self, D::Error> {
                $crate::wire::json::deserialize(parser)
            }
        }

        impl Serialize for $name {
            fn serialize<S: serde::Serializer>(&$self, $serializer: S) -> Result<S::Ok, S::Error>
                $serialize
        }

        #[cfg(feature = "testing")]
        impl Generate for $name {
            fn generate($source: &mut arbitrary::Unstructured<'_>) -> arbitrary::Result<Self>
                $generate
        }

        #[cfg(feature = "testing")]
        impl<'a> arbitrary::Arbitrary<'a> for $name {
            fn arbitrary(source: &mut arbitrary::Unstructured<'a>) -> arbitrary::Result<Self> {
                Self::generate(source)
            }
        }
    };
}
pub(crate) use codec;
