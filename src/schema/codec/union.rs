//! Unions, told apart by a tag or by their shape.

use serde::ser::{Serialize, SerializeMap};

use super::{Members, Outer, read};
use crate::wire::json::{Decode, Invalid, Node};

/// The layout of a union whose payloads have their members beside the tag.
pub(crate) struct Inline;

impl Inline {
    #[inline]
    pub(crate) fn read<T: Members>(self, object: Node<'_>, outer: Outer<'_>) -> Result<T, Invalid> {
        T::read_members(object, outer)
    }

    #[inline]
    pub(crate) fn write<M: SerializeMap>(
        self,
        map: &mut M,
        payload: &impl Members,
        outer: Outer<'_>,
    ) -> Result<(), M::Error> {
        payload.write_members(map, outer)
    }

    pub(crate) fn claims(self, payload: &impl Members, key: &str) -> bool {
        payload.claims(key)
    }
}

/// The layout of a union whose payloads are the value of one member.
pub(crate) struct Under(pub(crate) &'static str);

impl Under {
    pub(crate) fn read<T: Decode>(self, object: Node<'_>, outer: Outer<'_>) -> Result<T, Invalid> {
        read::required((object, outer), self.0, object.get(self.0), read::strict)
    }

    pub(crate) fn write<M: SerializeMap>(
        self,
        map: &mut M,
        payload: &impl Serialize,
        _outer: Outer<'_>,
    ) -> Result<(), M::Error> {
        map.serialize_entry(self.0, payload)
    }

    pub(crate) fn claims<T>(self, _payload: &T, key: &str) -> bool {
        key == self.0
    }
}

/// Defines a union that is told apart by the string under `key`.
///
/// The `implied` tag is assumed when there is none, and is not written. A tag followed by `| _`
/// takes in every unknown one. Otherwise the variant after `..` keeps those; it is `open` if the
/// grammar allows them, given the listed members.
macro_rules! tagged {
    (
        $(#[doc = $doc:literal])+
        pub enum $name:ident by $key:literal, $layout:expr $(, implied $implied:literal)? => {
            $(
                $(#[doc = $variant_doc:literal])+
                $(#[cfg($cfg:meta)])?
                $variant:ident $(($payload:ty))? = $tag:literal $(| $rest:tt)? $(, from $from:ty)?;
            )+
            $(..$unknown:ident $(open $needs:tt)?)?
        }
    ) => {
        $(#[doc = $doc])+
        #[derive(Debug, Clone, PartialEq)]
        #[non_exhaustive]
        #[allow(clippy::large_enum_variant, reason = "the large variants are the common ones")]
        pub enum $name {
            $($(#[doc = $variant_doc])+ $(#[cfg($cfg)])? $variant $(($payload))?,)+
            $(
                /// A variant that this crate does not know, with all that it carried.
                $unknown(Unknown),
            )?
        }

        impl $name {
            const IMPLIED: Option<&str> = first!($(Some($implied),)? None);

            #[doc = concat!("The name of the variant on the wire, under `", $key, "`.")]
            #[inline]
            pub fn tag(&self) -> &str {
                match self {
                    $($(#[cfg($cfg)])? Self::$variant { .. } => $tag,)+
                    $(Self::$unknown(unknown) => unknown.tag(),)?
                }
            }

            #[inline]
            #[allow(dead_code, reason = "the rules ask only some unions")]
            pub(crate) fn kind(&self) -> Kind<'_> {
                $(if let Self::$unknown(unknown) = self {
                    return Kind::Unknown(unknown.tag());
                })?
                Kind::Known(self.tag())
            }
        }

        $($(#[cfg($cfg)])? from_payload! { $name::$variant $(, $from)? })+

        impl Members for $name {
            #[inline]
            fn read_members(node: Node<'_>, outer: Outer<'_>) -> Result<Self, Invalid> {
                let (tag, _outer) = (read::tag(node, $key, Self::IMPLIED)?, outer.and_tag(&$key));
                #[allow(clippy::wildcard_in_or_patterns, reason = "the tag is named for `tag()`")]
                match tag {
                    $($(#[cfg($cfg)])? $tag $(| $rest)? $(if first!(node.reads_additions(), $cfg))? => {
                        Ok(Self::$variant $(($layout.read::<$payload>(node, _outer)?))?)
                    })+
                    $(_ => Ok(Self::$unknown(Unknown::read(node, tag, _outer))),)?
                }
            }

            fn write_members<M: SerializeMap>(&self, map: &mut M, outer: Outer<'_>) -> Result<(), M::Error> {
                if Self::IMPLIED != Some(self.tag()) {
                    map.serialize_entry($key, self.tag())?;
                }
                let _outer = outer.and_tag(&$key);
                match self {
                    $($(#[cfg($cfg)])? Self::$variant $((first!(payload, $payload)))? => {
                        $($layout.write(map, first!(payload, $payload), _outer)?;)?
                    })+
                    $(Self::$unknown(unknown) => unknown.write(map, _outer)?,)?
                }
                Ok(())
            }

            #[inline]
            fn claims(&self, key: &str) -> bool {
                key == $key || match self {
                    $($(#[cfg($cfg)])? Self::$variant $((first!(payload, $payload)))? => {
                        first!($($layout.claims(first!(payload, $payload), key),)? false)
                    })+
                    $(Self::$unknown(_) => true,)?
                }
            }
        }

        codec! {
            $name,
            decode(node) { Self::read_members(node, Outer::default()) }
            serialize(self, serializer) { write::object(self, serializer) }
            generate(source) {
                generate::one_of(source, &[
                    $($(#[cfg($cfg)])? |_source| Ok(Self::$variant $((<$payload>::generate(_source)?))?),)+
                    $($(|source| generate::unknown(source, &$needs).map(Self::$unknown),)?)?
                ])
            }
        }
    };
}
pub(crate) use tagged;

/// Defines a union whose variant is the first that fits. A `flat` one can be flattened.
macro_rules! untagged {
    (
        $(#[doc = $doc:literal])+
        pub enum $name:ident $($flat:ident)? {$(
            $(#[doc = $variant_doc:literal])+
            $variant:ident($payload:ty) $(.within($least:expr, $most:expr))? $(, from $from:ty)?;
        )+}
    ) => {
        $(#[doc = $doc])+
        #[derive(Debug, Clone, PartialEq)]
        #[non_exhaustive]
        pub enum $name {
            $($(#[doc = $variant_doc])+ $variant($payload),)+
        }

        $(from_payload! { $name::$variant $(, $from)? })+

        untagged! { @members $($flat)? [$name: $($variant)+] }

        codec! {
            $name,
            decode(node) {
                $(if let Ok(payload) = <$payload>::decode(node)
                    $(.and_then(|value| read::within(value, bounds::Bounds($least, $most))))?
                {
                    return Ok(Self::$variant(payload));
                })+
                Err(Invalid::expected(concat!("in any form of `", stringify!($name), "`")))
            }
            serialize(self, serializer) {
                match self {$(Self::$variant(payload) => {
                    $(bounds::Bounds($least, $most).check::<_, S::Error>(stringify!($name), payload)?;)?
                    payload.serialize(serializer)
                })+}
            }
            generate(source) {
                generate::one_of(source, &[$(|source| {
                    <$payload>::generate(source)
                        $(.and_then(|value| generate::Fit::fit(value, $least, $most, source)))?
                        .map(Self::$variant)
                },)+])
            }
        }
    };
    (@members [$($unused:tt)+]) => {};
    (@members flat [$name:ident: $($variant:ident)+]) => {
        impl Members for $name {
            fn read_members(node: Node<'_>, outer: Outer<'_>) -> Result<Self, Invalid> {
                $(if let Ok(payload) = Members::read_members(node, outer) {
                    return Ok(Self::$variant(payload));
                })+
                Err(Invalid::expected(concat!("in any form of `", stringify!($name), "`")))
            }

            fn write_members<M: SerializeMap>(&self, map: &mut M, outer: Outer<'_>) -> Result<(), M::Error> {
                match self {
                    $(Self::$variant(payload) => payload.write_members(map, outer),)+
                }
            }

            fn claims(&self, key: &str) -> bool {
                match self {
                    $(Self::$variant(payload) => payload.claims(key),)+
                }
            }
        }
    };
}
pub(crate) use untagged;

macro_rules! from_payload {
    ($name:ident::$variant:ident) => {};
    ($name:ident::$variant:ident, $payload:ty) => {
        id!(@from $name: $payload, |payload| Self::$variant(payload.into()));
    };
}
pub(crate) use from_payload;

/// Its first argument. The others only tie it to a repetition of the calling macro.
macro_rules! first {
    ($first:ident $(, $($others:tt)*)?) => {
        $first
    };
    ($first:expr $(, $($others:tt)*)?) => {
        $first
    };
}
pub(crate) use first;
