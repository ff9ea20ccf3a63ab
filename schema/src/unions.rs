//! From the branches of `anyOf` or `oneOf` to an enum.

use anyhow::{Context, Result, bail, ensure};
use heck::ToUpperCamelCase;
use serde_json::Value;

use crate::choices;
use crate::keywords::Keywords;
use crate::model::{Implied, Type, Union, UnionKind, Variant};
use crate::parse::Parser;

pub(crate) fn read(
    parser: &mut Parser<'_>,
    name: &str,
    branches: &[Value],
    flat: bool,
) -> Result<Union> {
    if branches.iter().any(|branch| branch.get("const").is_some()) {
        return strings(branches);
    }
    let properties = branches.iter().filter_map(|branch| branch["properties"].as_object());
    match properties.flatten().find(|(_, schema)| schema.get("const").is_some()) {
        Some((key, _)) => tagged(parser, name, key, branches),
        None => untagged(parser, name, branches, flat),
    }
}

/// The member that holds the tag.
pub(crate) fn key(union: &Union) -> Option<&str> {
    if let UnionKind::Tagged { key, .. } = &union.kind { Some(key) } else { None }
}

fn variant(tag: &str, payload: Option<Type>) -> Variant {
    let payload = payload.map(|ty| match &ty {
        Type::Named(name) if choices::is_boxed(name) => Type::Boxed(ty.into()),
        _ => ty,
    });
    Variant {
        name: tag.to_upper_camel_case(),
        tag: tag.into(),
        payload,
        bounds: None,
        unstable: false,
    }
}

/// The `const` of a string, or `None` for any string.
fn string_constant(schema: &Value) -> Result<Option<String>> {
    let mut keywords = Keywords::of(schema)?;
    keywords.take("title");
    ensure!(keywords.take_if("type", "string"), "the generator knows only strings as constants");
    let constant = keywords.text("const")?;
    keywords.finish()?;
    Ok(constant)
}

fn strings(branches: &[Value]) -> Result<Union> {
    let mut union = Union { kind: UnionKind::Strings, variants: Vec::new(), open: None };
    for branch in branches {
        match string_constant(branch)? {
            Some(text) => union.variants.push(variant(&text, None)),
            None => union.open = Some(Vec::new()),
        }
    }
    Ok(union)
}

fn tagged(parser: &Parser<'_>, name: &str, key: &str, branches: &[Value]) -> Result<Union> {
    let (mut variants, mut open, mut implied) = (Vec::new(), None, None);
    let mut layouts = Vec::new();
    for branch in branches {
        let mut keywords = Keywords::of(branch)?;
        let title = keywords.text("title")?;
        keywords.take_if("type", "object");
        let (mut properties, mut required) = (keywords.properties()?, keywords.required()?);
        required.retain(|member| member != key);
        let tag = properties.remove(key).as_ref().map(string_constant).transpose()?;
        if !matches!(tag, Some(Some(_))) {
            // Rules out the tags of the other branches, which are tried first.
            keywords.take("not");
        }
        let tag = match tag {
            Some(Some(tag)) => tag,
            Some(None) => {
                required.extend(members_of_first(parser, &mut keywords)?);
                open = Some(required);
                keywords.finish()?;
                continue;
            }
            None => {
                let title = title.context("a variant has neither tag nor title")?;
                let tag = choices::tag_for_title(&title).to_owned();
                let takes_unknown = choices::implied_takes_unknown(name);
                let earlier = implied.replace(Implied { tag: tag.clone(), takes_unknown });
                ensure!(earlier.is_none(), "two variants have no tag");
                tag
            }
        };
        let (payload, layout) = match (keywords.reference()?, required.as_slice()) {
            (payload, []) if properties.is_empty() => (payload, None),
            (None, [only]) if properties.len() == 1 && properties.contains_key(only) => {
                (Some(Keywords::of(&properties[only])?.bare_type()?), Some(only.clone()))
            }
            _ => bail!("the generator does not know the payload of `{tag}`"),
        };
        keywords.finish()?;
        layouts.push(layout);
        variants.push(variant(&tag, payload));
    }
    layouts.dedup();
    ensure!(layouts.len() == 1, "the variants hold their payloads in different ways");
    let kind = UnionKind::Tagged { key: key.into(), under: layouts.remove(0), implied };
    Ok(Union { kind, variants, open })
}

/// If a catch-all has alternatives of its own: the members that satisfy the first.
fn members_of_first(parser: &Parser<'_>, keywords: &mut Keywords) -> Result<Vec<String>> {
    let branches = keywords.branches()?.unwrap_or_default();
    let Some(first) = branches.first() else { return Ok(Vec::new()) };
    let ty = Keywords::of(first)?.reference()?;
    let schema = ty.as_ref().and_then(Type::reference).and_then(|name| parser.all.get(name));
    Keywords::of(schema.context("a catch-all has an unknown alternative")?)?.required()
}

fn untagged(parser: &mut Parser<'_>, name: &str, branches: &[Value], flat: bool) -> Result<Union> {
    let mut variants = Vec::new();
    for branch in branches {
        let mut keywords = Keywords::of(branch)?;
        let title = keywords.text("title")?.context("a variant has neither tag nor title")?;
        let (ty, bounds) = if keywords.get("properties").is_some() {
            keywords.take_if("type", "object");
            let hoisted = choices::hoisted_name(name, &title);
            let shape = parser.object(&hoisted, keywords)?;
            parser.define(&hoisted, shape)?;
            (Type::Named(hoisted), None)
        } else {
            let usage = keywords.usage()?;
            ensure!(!usage.nullable, "the generator does not know a variant that may be null");
            (usage.ty, usage.bounds)
        };
        variants.push(Variant { bounds, ..variant(choices::tag_for_title(&title), Some(ty)) });
    }
    Ok(Union { kind: UnionKind::Untagged { flat }, variants, open: None })
}
