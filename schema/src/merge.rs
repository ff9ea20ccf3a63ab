//! Four grammars into one set of types, with nothing defined twice.

use std::collections::BTreeSet;

use anyhow::{Context, Result, ensure};

use crate::model::{Definition, Definitions, Presence, Schema, Shape};
use crate::unions;

/// `all`, with what is not in `stable` marked as unstable.
pub(crate) fn with_unstable(stable: Schema, mut all: Schema) -> Result<Schema> {
    for method in &mut all.methods {
        method.unstable = !stable.methods.contains(method);
    }
    for (name, definition) in &mut all.definitions {
        definition.unstable = !stable.definitions.contains_key(name);
    }
    for (name, stable) in &stable.definitions {
        let whole = all.definitions.get_mut(name).context("the unstable grammar lacks it");
        whole
            .and_then(|whole| mark_additions(&stable.shape, &mut whole.shape))
            .with_context(|| format!("in `{name}`"))?;
    }
    Ok(all)
}

fn mark_additions(stable: &Shape, whole: &mut Shape) -> Result<()> {
    match (stable, &mut *whole) {
        (Shape::Object { fields: known, .. }, Shape::Object { fields, .. }) => {
            for field in fields.iter_mut().filter(|field| !known.contains(field)) {
                let optional = matches!(field.presence, Presence::Optional | Presence::Defaulted);
                ensure!(optional, "the unstable `{}` is required", field.key);
                field.unstable = true;
                // Switching the feature on must not change what a program writes.
                field.presence = Presence::Optional;
            }
        }
        (Shape::Union(known), Shape::Union(union)) if unions::key(union).is_some() => {
            for variant in &mut union.variants {
                variant.unstable = !known.variants.contains(variant);
            }
        }
        _ => {}
    }
    let mut rest = whole.clone();
    match &mut rest {
        Shape::Object { fields, .. } => fields.retain(|field| !field.unstable),
        Shape::Union(union) => union.variants.retain(|variant| !variant.unstable),
        _ => {}
    }
    ensure!(rest == *stable, "the unstable grammar does more than add fields or tagged variants");
    Ok(())
}

/// Moves out the definitions that are the same in both versions, down to all they are made of.
pub(crate) fn take_shared(v1: &mut Schema, v2: &mut Schema) -> Definitions {
    let (v1, v2) = (&mut v1.definitions, &mut v2.definitions);
    let alike = |name: &&String| v2.get(*name).is_some_and(|it| essence(it) == essence(&v1[*name]));
    let mut names: BTreeSet<String> = v1.keys().filter(alike).cloned().collect();
    // The type of a request fixes the type of its result.
    let parts = |name: &String| {
        let result = name.strip_suffix("Request").map(|stem| format!("{stem}Response"));
        v1[name]
            .shape
            .references()
            .iter()
            .map(ToString::to_string)
            .chain(result)
            .collect::<Vec<_>>()
    };
    let is_apart = |names: &BTreeSet<_>, name: &str| v1.contains_key(name) && !names.contains(name);
    while let Some(name) =
        (names.iter()).find(|name| parts(name).iter().any(|part| is_apart(&names, part)))
    {
        names.remove(&name.clone());
    }

    let mut shared = Definitions::new();
    for name in names {
        let (Some(mut kept), Some(other)) = (v1.remove(&name), v2.remove(&name)) else { continue };
        if let (Shape::Union(kept), Shape::Union(other)) = (&mut kept.shape, other.shape) {
            // `Arbitrary` may give only what both versions allow.
            kept.open.take_if(|needs| Some(&*needs) != other.open.as_ref());
        }
        shared.insert(name, kept);
    }
    shared
}

/// A definition without what makes no difference to its Rust type.
fn essence(definition: &Definition) -> Definition {
    let mut definition = definition.clone();
    match &mut definition.shape {
        Shape::Object { fields, .. } => fields.sort_by(|a, b| a.key.cmp(&b.key)),
        Shape::Union(union) => union.open = None,
        _ => {}
    }
    definition
}
