//! Structs.

/// Defines a struct. A field is written
///
/// ```text
/// name: Type = presence("key", reading).check(least, most), secret redacted, new kind(Type);
/// ```
///
/// - `presence` is a function of both `read` and `write`; `reading` and `check` are in `read`.
/// - `, or "key"` after `reading` names another key that some peers use.
/// - `new` makes it an argument of the constructor and `set` gives it a setter; for `kind`, see
///   [`argument`].
///
/// After the fields, `..name` tells which one is flattened, and `where a needs b` that `a` may be
/// there only with `b`.
macro_rules! object {
    (
        $(#[doc = $doc:literal])+
        $(#[derive($default:ident)])?
        pub struct $name:ident {
            $(
                $(#[doc = $field_doc:literal])+
                $(#[cfg($cfg:meta)])?
                $field:ident: $ty:ty = $presence:ident($key:literal, $reading:ident $(, or $alias:literal)?)
                $(.$check:ident($least:expr, $most:expr))?
                $(, secret $secret:ident)?
                $(, new $new:ident($new_ty:ty))?
                $(, set $set:ident($set_ty:ty))?;
            )*
            $(..$flat:ident)?
        }
        $(where $dependent:ident needs $needed:ident)?
    ) => {
        $(#[doc = $doc])+
        #[derive(Clone, PartialEq $(, $default)?)]
        #[non_exhaustive]
        pub struct $name {
            $($(#[doc = $field_doc])+ $(#[cfg($cfg)])? pub $field: $ty,)*
            pub(crate) unknown: UnknownFields,
        }

        impl $name {
            const KEYS: &[&str] = &[$($key),*];

            /// Takes what is required, and leaves the rest absent or at its default.
            #[inline]
            pub fn new($($($field: argument!($new $new_ty),)?)*) -> Self {
                Self {$(
                    $(#[cfg($cfg)])?
                    $field: $(converted!($new $new_ty, $field))? $(first!(<$ty>::default(), $set))?,
                )* unknown: UnknownFields::default()}
            }

            /// The fields that came with it and that the schema does not have, if any. They are
            /// written again with the rest.
            #[inline]
            pub fn unknown_fields(&self) -> Option<&Meta> {
                self.unknown.get()
            }

            $($(#[cfg($cfg)])? setter! { $($field_doc)+, $field $(, $set $set_ty)? })*
        }

        impl std::fmt::Debug for $name {
            #[inline]
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                let mut fields = f.debug_struct(stringify!($name));
                $($(#[cfg($cfg)])? fields.field(stringify!($field), shown!(self.$field $(, $secret)?));)*
                self.unknown.finish(&mut fields)
            }
        }

        impl Members for $name {
            #[inline]
            fn read_members(node: Node<'_>, outer: Outer<'_>) -> Result<Self, Invalid> {
                let members = node.members().ok_or_else(|| Invalid::expected("an object"))?;
                $($(#[cfg($cfg)])? let mut $field = None;)*
                let (mut has_others, mut _under_other_key) = (false, None::<Node<'_>>);
                for (key, value) in members {
                    match key {
                        $($(#[cfg($cfg)])? $key $(if first!(node.reads_additions(), $cfg))? => {
                            $field = Some(value)
                        })*
                        $($($alias => _under_other_key = Some(value),)?)*
                        _ => has_others |= !outer.claims(key),
                    }
                }
                $($(if first!($field, $alias).is_none() && _under_other_key.is_some() {
                    node.remark(|| Remark::Forgiven(Invalid::missing($key)));
                    $field = _under_other_key;
                })?)*
                let _object = (node, outer.and_struct(Self::KEYS));
                $(
                    $(#[cfg($cfg)])?
                    let $field: $ty = read::$presence(_object, $key, $field, read::$reading)
                        $(.and_then(|value| {
                            read::$check(value, bounds::Bounds($least, $most))
                                .map_err(|fault| fault.within($key))
                        }))? ?;
                )*
                let unknown = match has_others {
                    false => UnknownFields::default(),
                    true => UnknownFields::read(node, outer, &|key| match key {
                        $($(#[cfg($cfg)])? $key => first!($(first!(node.reads_additions(), $cfg),)? true),)*
                        $($($alias => true,)?)*
                        _ => first!($($flat.claims(key),)? false),
                    }),
                };
                $(let $dependent = $dependent.filter(|_| $needed.is_some());)?
                // Built last and never changed, so that large fields are copied only once.
                Ok(Self { $($(#[cfg($cfg)])? $field,)* unknown })
            }

            #[inline]
            fn write_members<M: SerializeMap>(&self, map: &mut M, outer: Outer<'_>) -> Result<(), M::Error> {
                $(if self.$dependent.is_some() && self.$needed.is_none() {
                    return Err(serde::ser::Error::custom(concat!(
                        "`", stringify!($dependent), "` is set without `", stringify!($needed), "`"
                    )));
                })?
                $(
                    $(bounds::Bounds($least, $most).check::<_, M::Error>($key, &self.$field)?;)?
                    $(#[cfg($cfg)])?
                    write::$presence(map, $key, &self.$field, outer.and_struct(Self::KEYS))?;
                )*
                self.unknown.write(map, |key| outer.claims(key) $(|| self.$flat.claims(key))?)
            }

            #[inline]
            fn claims(&self, key: &str) -> bool {
                Self::KEYS.contains(&key) $(|| self.$flat.claims(key))?
            }
        }

        codec! {
            $name,
            decode(node) { Self::read_members(node, Outer::default()) }
            serialize(self, serializer) { write::object(self, serializer) }
            generate(source) {
                let this = Self {$(
                    $(#[cfg($cfg)])?
                    $field: <$ty>::generate(source)
                        $(.and_then(|value| generate::Fit::fit(value, $least, $most, source)))? ?,
                )* unknown: UnknownFields::default()};
                $(let $dependent = this.$dependent.filter(|_| this.$needed.is_some());
                let this = Self { $dependent, ..this };)?
                Ok(this)
            }
        }
    };
}
pub(crate) use object;

/// The type that a constructor or setter takes for a field.
macro_rules! argument {
    (plain $ty:ty) => { $ty };
    (into $ty:ty) => { impl Into<$ty> };
    (list $ty:ty) => { impl IntoIterator<Item = impl Into<$ty>> };
    (map $ty:ty) => { impl IntoIterator<Item = (impl Into<String>, impl Into<$ty>)> };
}
pub(crate) use argument;

/// The value of an [`argument`].
macro_rules! converted {
    (plain $ty:ty, $value:ident) => {
        $value
    };
    (into $ty:ty, $value:ident) => {
        Into::<$ty>::into($value)
    };
    (list $ty:ty, $value:ident) => {
        $value.into_iter().map(Into::into).collect::<Vec<$ty>>()
    };
    (map $ty:ty, $value:ident) => {
        $value
            .into_iter()
            .map(|(key, value)| (key.into(), value.into()))
            .collect::<BTreeMap<String, $ty>>()
    };
}
pub(crate) use converted;

macro_rules! setter {
    ($($doc:literal)+, $field:ident) => {};
    ($($doc:literal)+, $field:ident, $kind:ident $ty:ty) => {
        $(#[doc = $doc])+
        #[inline]
        #[must_use]
        pub fn $field(mut self, $field: argument!($kind $ty)) -> Self {
            self.$field = converted!($kind $ty, $field).into();
            self
        }
    };
}
pub(crate) use setter;

/// What `Debug` is given for a field.
macro_rules! shown {
    ($value:expr) => {
        &$value
    };
    ($value:expr, redacted) => {
        &Secret::redacted(&$value)
    };
}
pub(crate) use shown;
