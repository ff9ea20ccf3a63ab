//! Definitions as Rust will have them.

use std::collections::BTreeMap;
use std::fmt;

use crate::methods::Method;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Version {
    V1,
    V2,
}

impl Version {
    pub(crate) fn number(self) -> u8 {
        match self {
            Self::V1 => 1,
            Self::V2 => 2,
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::V1 => "v1",
            Self::V2 => "v2",
        }
    }
}

pub(crate) type Definitions = BTreeMap<String, Definition>;

#[derive(Debug, Default)]
pub(crate) struct Schema {
    pub(crate) definitions: Definitions,
    pub(crate) methods: Vec<Method>,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Definition {
    pub(crate) shape: Shape,
    pub(crate) unstable: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Shape {
    Id(Option<Bounds>),
    Newtype(Type),
    Object {
        fields: Vec<Field>,
        /// The first field may be there only with the second.
        dependency: Option<(String, String)>,
    },
    Union(Union),
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Union {
    pub(crate) kind: UnionKind,
    pub(crate) variants: Vec<Variant>,
    /// If the grammar allows unknown variants: the members that they must have.
    pub(crate) open: Option<Vec<String>>,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum UnionKind {
    Strings,
    Tagged {
        key: String,
        /// The member that holds the payload, unless that stands beside the tag.
        under: Option<String>,
        implied: Option<Implied>,
    },
    Untagged {
        flat: bool,
    },
}

/// The variant of a tagged union that is written without its tag.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Implied {
    pub(crate) tag: String,
    /// Whether an unknown tag means this variant too.
    pub(crate) takes_unknown: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Variant {
    pub(crate) name: String,
    pub(crate) tag: String,
    pub(crate) payload: Option<Type>,
    pub(crate) bounds: Option<Bounds>,
    pub(crate) unstable: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Field {
    pub(crate) name: String,
    pub(crate) key: String,
    pub(crate) ty: Type,
    /// `Option` or `Patch`.
    pub(crate) wrapper: Option<&'static str>,
    pub(crate) presence: Presence,
    /// A function of `codec::read`.
    pub(crate) reading: &'static str,
    pub(crate) bounds: Option<Bounds>,
    /// Whether `new` takes it.
    pub(crate) argument: bool,
    pub(crate) secret: bool,
    pub(crate) unstable: bool,
}

/// Each is a function of `codec::read` and `codec::write`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Presence {
    Required,
    Optional,
    Defaulted,
    Flat,
    FlatOptional,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Bounds {
    pub(crate) least: Option<f64>,
    pub(crate) most: Option<f64>,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Type {
    /// A number or `bool`.
    Plain(&'static str),
    String,
    Value,
    /// An object with any members.
    Object,
    Named(String),
    Boxed(Box<Type>),
    List(Box<Type>),
    Map(Box<Type>),
}

impl Type {
    /// The definition that this is, or holds.
    pub(crate) fn reference(&self) -> Option<&str> {
        match self {
            Self::Named(name) => Some(name),
            Self::Boxed(inner) | Self::List(inner) | Self::Map(inner) => inner.reference(),
            _ => None,
        }
    }

    pub(crate) fn unboxed(&self) -> &Self {
        if let Self::Boxed(inner) = self { inner } else { self }
    }
}

impl Shape {
    /// The definitions that this one is made of.
    pub(crate) fn references(&self) -> Vec<&str> {
        let types: Vec<_> = match self {
            Self::Id(_) => Vec::new(),
            Self::Newtype(inner) => vec![inner],
            Self::Object { fields, .. } => fields.iter().map(|field| &field.ty).collect(),
            Self::Union(union) => union.variants.iter().flat_map(|it| &it.payload).collect(),
        };
        types.into_iter().filter_map(Type::reference).collect()
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Plain(name) => f.write_str(name),
            Self::String => f.write_str("String"),
            Self::Value => f.write_str("Lazy<Value>"),
            Self::Object => f.write_str("Meta"),
            Self::Named(name) => f.write_str(name),
            Self::Boxed(inner) => write!(f, "Box<{inner}>"),
            Self::List(item) => write!(f, "Vec<{item}>"),
            Self::Map(value) => write!(f, "BTreeMap<String, {value}>"),
        }
    }
}

impl fmt::Display for Bounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let end = |end: Option<f64>, none: &str| end.map_or(none.into(), |end| format!("{end:?}"));
        write!(f, "({}, {})", end(self.least, "f64::MIN"), end(self.most, "f64::MAX"))
    }
}
