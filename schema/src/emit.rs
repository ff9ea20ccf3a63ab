//! From the model to invocations of the macros in `src/schema/codec`.

use heck::ToSnakeCase;

use crate::choices;
use crate::docs::Lines;
use crate::model::{Bounds, Definition, Field, Presence, Shape, Type, Union, UnionKind, Variant};

pub(crate) const UNSTABLE: &str = r#"#[cfg(feature = "unstable")]"#;
const WIDTH: usize = 100;

pub(crate) fn definition(name: &str, definition: &Definition, docs: Lines<'_>) -> String {
    let mut item = Item { name, docs, text: String::new() };
    item.doc(1, docs.of(name), definition.unstable);
    let invoked = match &definition.shape {
        Shape::Id(bounds) => {
            item.line(1, &format!("pub struct {name}{};", within(*bounds)));
            "id"
        }
        Shape::Newtype(inner) => {
            // A whole result of any shape is there to be looked at, as that of a raw call is.
            let inner = if *inner == Type::Value { "Value".into() } else { inner.to_string() };
            item.line(1, &format!("pub struct {name}(pub {inner});"));
            "newtype"
        }
        Shape::Object { fields, dependency } => {
            item.object(fields, dependency.as_ref());
            "object"
        }
        Shape::Union(union) => item.union(union),
    };
    format!("{invoked}! {{\n{}}}\n", item.text)
}

pub(crate) fn doc_comment(depth: usize, doc: &str) -> String {
    wrapped(depth, ("/// ", "/// "), doc.split_inclusive(' '))
}

/// `pieces` after `lead`, going on after `again` on a new line when one is full.
fn wrapped<'p>(
    depth: usize,
    (lead, again): (&str, &str),
    pieces: impl Iterator<Item = &'p str>,
) -> String {
    let (indent, mut text, mut line) = ("    ".repeat(depth), String::new(), lead.to_owned());
    for piece in pieces {
        if indent.len() + line.len() + piece.trim_end().len() > WIDTH && line != lead {
            text += &format!("{indent}{}\n", line.trim_end());
            line = again.to_owned();
        }
        line += piece;
    }
    format!("{text}{indent}{line}\n")
}

fn within(bounds: Option<Bounds>) -> String {
    bounds.map(|bounds| format!(".within{bounds}")).unwrap_or_default()
}

struct Item<'a> {
    name: &'a str,
    docs: Lines<'a>,
    text: String,
}

impl Item<'_> {
    fn line(&mut self, depth: usize, line: &str) {
        self.text += &format!("{}{line}\n", "    ".repeat(depth));
    }

    fn doc(&mut self, depth: usize, doc: &str, unstable: bool) {
        let doc = if unstable { &format!("{doc} (Feature `unstable`.)") } else { doc };
        self.text += &doc_comment(depth, doc);
    }

    /// A field or variant. Its `clauses` are joined by commas.
    fn member(&mut self, name: &str, ty: Option<&Type>, unstable: bool, clauses: &[String]) {
        let holds = ty.map(Type::unboxed).filter(|ty| matches!(ty, Type::Named(_)));
        self.doc(
            2,
            self.docs.of_member(self.name, name, holds.and_then(Type::reference)),
            unstable,
        );
        if unstable {
            self.line(2, UNSTABLE);
        }
        let text = clauses.join(",\t") + ";";
        let pieces: Vec<_> = text.split_inclusive('\t').map(|it| it.replace('\t', " ")).collect();
        self.text += &wrapped(2, ("", "    "), pieces.iter().map(String::as_str));
    }

    fn object(&mut self, fields: &[Field], dependency: Option<&(String, String)>) {
        if !fields.iter().any(|field| field.argument) {
            self.line(1, "#[derive(Default)]");
        }
        self.line(1, &format!("pub struct {} {{", self.name));
        for field in fields {
            self.member(
                &field.name,
                Some(&field.ty),
                field.unstable,
                &field_clauses(self.name, field),
            );
        }
        let is_flat = |it: &&Field| matches!(it.presence, Presence::Flat | Presence::FlatOptional);
        if let Some(flat) = fields.iter().find(is_flat) {
            self.line(2, &format!("..{}", flat.name));
        }
        self.line(1, "}");
        if let Some((dependent, needed)) = dependency {
            self.line(1, &format!("where {dependent} needs {needed}"));
        }
    }

    /// Returns the macro to invoke.
    fn union(&mut self, union: &Union) -> &'static str {
        let taken = union.variants.iter().any(|variant| variant.name == "Unknown");
        let unknown = if taken { "..Other" } else { "..Unknown" };
        let (invoked, head, rest) = match &union.kind {
            UnionKind::Strings => {
                let open = if union.open.is_some() { " open" } else { "" };
                ("strings", String::new(), Some(format!("{unknown}{open}")))
            }
            UnionKind::Tagged { key, under, implied } => {
                let layout = under.as_ref().map_or("Inline".into(), |it| format!("Under({it:?})"));
                let tag = implied.as_ref().map(|it| format!(", implied {:?}", it.tag));
                let open = union.open.as_ref().map(|needs| format!(" open {needs:?}"));
                let rest = (implied.as_ref().is_none_or(|implied| !implied.takes_unknown))
                    .then(|| format!("{unknown}{}", open.unwrap_or_default()));
                ("tagged", format!(" by {key:?}, {layout}{} =>", tag.unwrap_or_default()), rest)
            }
            UnionKind::Untagged { flat } => {
                ("untagged", if *flat { " flat" } else { "" }.into(), None)
            }
        };
        self.line(1, &format!("pub enum {}{head} {{", self.name));
        for variant in &union.variants {
            let clauses = variant_clauses(union, variant);
            self.member(&variant.name, variant.payload.as_ref(), variant.unstable, &clauses);
        }
        if let Some(rest) = rest {
            self.line(2, &rest);
        }
        self.line(1, "}");
        if let (UnionKind::Strings, [only], None) = (&union.kind, &*union.variants, &union.open) {
            self.line(1, &format!("default {}", only.name));
        }
        invoked
    }
}

fn field_clauses(owner: &str, field: &Field) -> Vec<String> {
    let Field { name, key, ty, reading, .. } = field;
    let whole = field.wrapper.map_or(ty.to_string(), |wrapper| format!("{wrapper}<{ty}>"));
    let presence = format!("{:?}", field.presence).to_snake_case();
    let bounds = match field.bounds {
        Some(bounds) if reading.starts_with("lenient") && field.wrapper.is_some() => {
            format!(".within_or_absent{bounds}")
        }
        bounds => within(bounds),
    };
    let alias = choices::other_key(owner, key).map_or(String::new(), |it| format!(", or {it:?}"));
    let mut clauses =
        vec![format!("{name}: {whole} = {presence}({key:?}, {reading}{alias}){bounds}")];
    if field.secret {
        clauses.push("secret redacted".into());
    }
    let role = if field.argument { "new" } else { "set" };
    clauses.push(match ty {
        Type::Plain(plain) => format!("{role} plain({plain})"),
        Type::List(item) => format!("{role} list({item})"),
        Type::Map(value) => format!("{role} map({value})"),
        _ => format!("{role} into({ty})"),
    });
    clauses
}

fn variant_clauses(union: &Union, variant: &Variant) -> Vec<String> {
    let Variant { name, tag, payload, .. } = variant;
    let held = payload.as_ref().map(|ty| format!("({ty})")).unwrap_or_default();
    let tail = match &union.kind {
        UnionKind::Untagged { .. } => within(variant.bounds),
        UnionKind::Tagged { implied: Some(it), .. } if it.takes_unknown && it.tag == *tag => {
            format!(" = {tag:?} | _")
        }
        _ => format!(" = {tag:?}"),
    };
    let is_unique = union.variants.iter().filter(|other| other.payload == *payload).count() == 1;
    let from = payload.as_ref().filter(|_| is_unique).map(|ty| format!("from {}", ty.unboxed()));
    [format!("{name}{held}{tail}")].into_iter().chain(from).collect()
}
