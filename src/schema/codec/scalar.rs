//! Ids, enums of strings, and other names for one value.

/// Defines an opaque string that is cheap to clone.
macro_rules! id {
    ($(#[doc = $doc:literal])+ pub struct $name:ident $(.within($least:expr, $most:expr))?;) => {
        $(#[doc = $doc])+
        #[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(std::sync::Arc<str>);

        impl $name {
            /// Wraps `text` as it is.
            pub fn new(text: impl Into<std::sync::Arc<str>>) -> Self {
                Self(text.into())
            }

            /// The text, as it stands on the wire.
            #[inline]
            pub fn as_str(&self) -> &str {
                &self.0
            }

            #[inline]
            #[allow(dead_code, reason = "the rules keep only some kinds of id")]
            pub(crate) fn shared(&self) -> &std::sync::Arc<str> {
                &self.0
            }
        }

        id!(@from $name: &str, |text| Self::new(text));
        id!(@from $name: String, |text| Self::new(text));
        id!(@from $name: &Self, |id| id.clone());
        id!(@text $name);

        impl std::borrow::Borrow<str> for $name {
            #[inline]
            fn borrow(&self) -> &str {
                &self.0
            }
        }

        impl PartialEq<str> for $name {
            #[inline]
            fn eq(&self, other: &str) -> bool {
                self.as_str() == other
            }
        }

        impl PartialEq<&str> for $name {
            #[inline]
            fn eq(&self, other: &&str) -> bool {
                self.as_str() == *other
            }
        }

        codec! {
            $name,
            decode(node) {
                let text = node.as_str().ok_or_else(|| Invalid::expected("a string"))?;
                $(read::within(text.to_owned(), bounds::Bounds($least, $most))?;)?
                Ok(Self::new(text))
            }
            serialize(self, serializer) {
                $(bounds::Bounds($least, $most)
                    .check::<_, S::Error>(stringify!($name), &self.to_string())?;)?
                serializer.serialize_str(&self.0)
            }
            generate(source) {
                let text = generate::id(source)?;
                $(let text = generate::Fit::fit(text, $least, $most, source)?;)?
                Ok(Self::new(text))
            }
        }
    };
    (@from $name:ident: $ty:ty, |$value:ident| $convert:expr) => {
        impl From<$ty> for $name {
            #[inline]
            fn from($value: $ty) -> Self {
                $convert
            }
        }
    };
    (@text $name:ident) => {
        impl std::fmt::Display for $name {
            #[inline]
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.as_str())
            }
        }
    };
}
pub(crate) use id;

/// Defines an enum of strings. The variant after `..` keeps any other string; it is `open` if the
/// grammar allows one.
macro_rules! strings {
    (
        $(#[doc = $doc:literal])+
        pub enum $name:ident {
            $($(#[doc = $variant_doc:literal])+ $variant:ident = $text:literal;)+
            ..$unknown:ident $($open:ident)?
        }
        $(default $default:ident)?
    ) => {
        $(#[doc = $doc])+
        #[derive(Debug, Clone, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $name {
            $($(#[doc = $variant_doc])+ $variant,)+
            /// A value that this crate does not know, as it arrived.
            $unknown(String),
        }

        impl $name {
            /// The value as it stands on the wire.
            #[inline]
            pub fn as_str(&self) -> &str {
                match self {
                    $(Self::$variant => $text,)+
                    Self::$unknown(text) => text,
                }
            }
        }

        id!(@from $name: &str, |text| match text {
            $($text => Self::$variant,)+
            _ => Self::$unknown(text.to_owned()),
        });
        id!(@text $name);

        $(impl Default for $name {
            fn default() -> Self {
                Self::$default
            }
        })?

        codec! {
            $name,
            decode(node) {
                let value = node.as_str().map(Self::from).ok_or_else(|| Invalid::expected("a string"))?;
                if first!($(first!(false, $open),)? matches!(value, Self::$unknown(_))) {
                    let listed = concat!("one of" $(, " `", $text, "`")+);
                    node.remark(|| Remark::Forgiven(Invalid::expected(listed)));
                }
                Ok(value)
            }
            serialize(self, serializer) { serializer.serialize_str(self.as_str()) }
            generate(source) {
                Ok((*source.choose(&[$($text,)+ $(first!("_custom", $open))?])?).into())
            }
        }
    };
}
pub(crate) use strings;

/// Defines a type that is another on the wire.
macro_rules! newtype {
    ($(#[$attribute:meta])+ pub struct $name:ident(pub $inner:ty);) => {
        $(#[$attribute])+
        #[derive(Debug, Clone, PartialEq)]
        pub struct $name(pub $inner);

        id!(@from $name: $inner, |inner| Self(inner));

        codec! {
            $name,
            decode(node) { <$inner>::decode(node).map(Self) }
            serialize(self, serializer) { self.0.serialize(serializer) }
            generate(source) { <$inner>::generate(source).map(Self) }
        }
    };
}
pub(crate) use newtype;
