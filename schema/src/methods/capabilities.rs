//! Reading and writing a capability at its path in `initialize`.

use std::collections::BTreeMap;

use anyhow::{Context, Result};

use super::{Catalog, Row, Side, cfg};
use crate::model::{Field, Type};

/// The way from one half of `initialize` to a capability.
pub(super) struct Place<'a> {
    fields: Vec<&'a Field>,
    /// The key to look for, if the last field is a `_meta`.
    key: Option<&'a str>,
}

impl<'a> Place<'a> {
    /// `None` if the row has no capability in this version.
    pub(super) fn of(catalog: &Catalog<'a>, row: &'a Row) -> Result<Option<Self>> {
        let (Some(path), Some((side, _))) = (row.path(catalog.version), &row.capability) else {
            return Ok(None);
        };
        let half = catalog.fields(half_of(*side));
        let holder = format!("{side:?}Capabilities");
        let holder = half.iter().find(|field| field.ty.reference() == Some(&holder));
        let mut place = Self { fields: Vec::from_iter(holder), key: None };
        for key in path.split('.') {
            let last = place.fields.last().context("`initialize` has no capabilities")?;
            let inner = catalog.fields(last.ty.reference().unwrap_or_default());
            match inner.iter().find(|field| field.key == key) {
                Some(field) => place.fields.push(field),
                None if last.ty == Type::Object => place.key = Some(key),
                // The ways to sign in stand beside the capabilities.
                None => {
                    let field = half.iter().find(|field| field.key == path);
                    let version = catalog.version.name();
                    place.fields = vec![
                        field.with_context(|| format!("{version} has no capability `{path}`"))?,
                    ];
                }
            }
        }
        Ok(Some(place))
    }

    pub(super) fn is_unstable(&self) -> bool {
        self.fields.iter().any(|field| field.unstable)
    }

    /// An expression for whether `hello` advertises it.
    fn test(&self) -> String {
        let (mut source, mut is_option) = (String::from("hello"), false);
        for Field { name, wrapper, .. } in &self.fields {
            source += &match (is_option, wrapper.is_some()) {
                (false, false) => format!(".{name}"),
                (false, true) => format!(".{name}.as_ref()"),
                (true, false) => format!(".map(|it| &it.{name})"),
                (true, true) => format!(".and_then(|it| it.{name}.as_ref())"),
            };
            is_option |= wrapper.is_some();
        }
        match (self.fields.last().map(|field| &field.ty), self.key, is_option) {
            (_, Some(key), _) => format!("{source}.is_some_and(|it| it.contains_key({key:?}))"),
            (Some(Type::List(_)), ..) => format!("!{source}.is_empty()"),
            (Some(Type::Plain(_)), _, false) => source,
            (Some(Type::Plain(_)), _, true) => format!("{source} == Some(&true)"),
            _ => format!("{source}.is_some()"),
        }
    }

    /// The place in `hello` as something to assign to, with what leads there filled in.
    pub(super) fn target(&self) -> String {
        let mut source = String::from("hello");
        for (index, field) in self.fields.iter().enumerate() {
            source += &format!(".{}", field.name);
            if field.wrapper.is_some() && index + 1 < self.fields.len() {
                source += ".get_or_insert_default()";
            }
        }
        source
    }

    /// A statement that advertises it in `hello`.
    pub(super) fn advertise(&self) -> String {
        match self.fields.last().map(|field| &field.ty) {
            Some(Type::Plain(_)) => format!("{} = true;", self.target()),
            _ => format!("{}.get_or_insert_default();", self.target()),
        }
    }
}

fn half_of(side: Side) -> &'static str {
    if side == Side::Client { "InitializeRequest" } else { "InitializeResponse" }
}

pub(super) fn readers(catalog: &Catalog<'_>) -> Result<String> {
    let mut out = String::new();
    for side in [Side::Client, Side::Agent] {
        let mut lines = BTreeMap::new();
        for row in &catalog.rows {
            if let (Some(place), Some((owner, name))) = (Place::of(catalog, row)?, &row.capability)
                && *owner == side
            {
                let cfg = cfg(place.is_unstable(), 1);
                lines.insert(
                    name,
                    format!("{cfg}    offered.set(Capability::{name}, {});\n", place.test()),
                );
            }
        }
        let (name, half, lines) =
            (side.name(), half_of(side), lines.into_values().collect::<String>());
        out += &format!(
            "/// What the {name} has advertised.
pub(super) fn {name}_capabilities(hello: &{half}) -> Capabilities {{
    let mut offered = Capabilities::default();
{lines}    offered
}}

"
        );
    }
    Ok(out)
}
