//! From the method table to plain Rust: enums, gates, traits, routes, builder steps and calls.
//!
//! `grammar` finds a version's methods, `table` reads our rows, and [`Catalog`] joins the two. Each
//! other module writes one kind of output.

mod calls;
mod capabilities;
mod events;
mod grammar;
mod listing;
mod messages;
mod names;
mod routes;
mod table;
mod traits;

use anyhow::{Context, Result, ensure};
pub(crate) use grammar::{Method, read};
use table::{Gate, Row, Side};

use crate::docs::{Docs, Lines};
use crate::emit::UNSTABLE;
use crate::layout::HEADER;
use crate::model::{Definition, Definitions, Field, Schema, Shape, Version};
use crate::{Files, Input};

pub(crate) const DIRECTORIES: [&str; 4] = [
    "src/protocol/generated",
    "src/v1/generated",
    "src/v2/generated",
    "tests/simulation/generated",
];

/// All that is known of one version's methods.
struct Catalog<'a> {
    version: Version,
    /// Each method with its first row.
    methods: Vec<(&'a Method, &'a Row)>,
    /// The rows that apply to this version.
    rows: Vec<&'a Row>,
    definitions: [&'a Definitions; 2],
    docs: Lines<'a>,
    templates: &'a Files,
}

pub(crate) fn files(
    input: &Input,
    shared: &Definitions,
    schemas: [&Schema; 2],
    docs: &Docs,
) -> Result<Files> {
    let rows = table::parse(&input.methods)?;
    let catalog =
        |version, schema| Catalog::new(version, schema, shared, &rows, docs, &input.templates);
    let catalogs = [catalog(Version::V1, schemas[0])?, catalog(Version::V2, schemas[1])?];

    let mut files = Files::new();
    let mut add = |directory: &str, name: &str, source: String| {
        let import = if name == "mod" { "" } else { "use super::*;\n\n" };
        files.insert(
            format!("{directory}/{name}.rs"),
            format!("{HEADER}{import}{}\n", source.trim_end()),
        );
    };
    let [protocol, versions @ .., simulation] = DIRECTORIES;
    add(protocol, "mod", PROTOCOL_MODULE.into());
    add(protocol, "methods", names::methods(&catalogs));
    add(protocol, "capabilities", names::capabilities(&rows)?);
    add(protocol, "messages", messages::shared(&catalogs)?);
    for (directory, catalog) in versions.into_iter().zip(&catalogs) {
        add(directory, "mod", catalog.module());
        add(directory, "messages", messages::own(catalog)?);
        add(directory, "capabilities", capabilities::readers(catalog)?);
        add(directory, "events", events::enums(catalog));
        add(directory, "calls", calls::on_handles(catalog));
        add(directory, "traits", traits::declarations(catalog, false));
        add(directory, "unstable_traits", traits::declarations(catalog, true));
        add(directory, "routes", routes::routes(catalog));
        add(directory, "steps", routes::builder_steps(catalog)?);
        for name in ["aliases", "bindings", "unstable_bindings"] {
            add(directory, name, catalog.template(name).context(name)?.into());
        }
    }
    for catalog in &catalogs {
        let path = format!("{simulation}/{}.rs", catalog.version.name());
        files.insert(path, format!("{HEADER}{}", listing::for_simulation(catalog)));
    }
    Ok(files)
}

impl<'a> Catalog<'a> {
    fn new(
        version: Version,
        schema: &'a Schema,
        shared: &'a Definitions,
        rows: &'a [Row],
        docs: &'a Docs,
        templates: &'a Files,
    ) -> Result<Self> {
        let rows: Vec<_> = rows.iter().filter(|row| *row.gate(version) != Gate::Absent).collect();
        let mut methods = Vec::new();
        for method in &schema.methods {
            let row = rows.iter().find(|row| row.method.as_ref() == Some(&method.variant)).with_context(|| {
                let (name, variant, version) = (&method.name, &method.variant, version.name());
                format!("`{name}` has no gate: give `{variant}` a row for {version} in schema/methods.txt")
            })?;
            methods.push((method, *row));
        }
        for name in rows.iter().flat_map(|row| &row.method) {
            let is_known = schema.methods.iter().any(|method| method.variant == *name);
            ensure!(is_known, "in schema/methods.txt: {} has no method `{name}`", version.name());
        }
        let definitions = [&schema.definitions, shared];
        Ok(Self { version, methods, rows, definitions, docs: docs.of(version), templates })
    }

    /// The methods of one kind that `sender` sends.
    fn sent_by(&self, sender: Side, is_request: bool) -> impl Iterator<Item = &'a Method> {
        let methods = self.methods.iter().map(|(method, _)| *method);
        methods.filter(move |it| it.sender == sender && it.result.is_some() == is_request)
    }

    fn method_of(&self, row: &Row) -> Option<&'a Method> {
        self.methods
            .iter()
            .map(|(method, _)| *method)
            .find(|it| row.method.as_ref() == Some(&it.variant))
    }

    fn definition(&self, name: &str) -> Option<&'a Definition> {
        self.definitions.iter().find_map(|it| it.get(name))
    }

    fn is_shared(&self, name: &str) -> bool {
        self.definitions[1].contains_key(name)
    }

    /// The fields of a struct; anything else has none.
    fn fields(&self, name: &str) -> &'a [Field] {
        match self.definition(name).map(|it| &it.shape) {
            Some(Shape::Object { fields, .. }) => fields,
            _ => &[],
        }
    }

    fn field(&self, owner: &str, name: &str) -> Option<&'a Field> {
        self.fields(owner).iter().find(|field| field.name == name)
    }

    fn template(&self, name: &str) -> Option<&'a str> {
        self.templates.get(&format!("schema/templates/{name}.rs")).map(String::as_str)
    }

    fn module(&self) -> String {
        let number = self.version.number();
        format!(
            "{VERSION_MODULE}\ntype ThisVersion = Version{number};\n\nconst NUMBER: ProtocolVersion = ProtocolVersion::V{number};\n"
        )
    }
}

/// The attribute, on a line of its own at this depth, that keeps an unstable item to its feature.
fn cfg(unstable: bool, depth: usize) -> String {
    if unstable { format!("{}{UNSTABLE}\n", "    ".repeat(depth)) } else { String::new() }
}

const PROTOCOL_MODULE: &str = "mod capabilities;
mod messages;
mod methods;

pub use capabilities::Capability;
pub(crate) use methods::Method;

use super::{Check, CheckParams, CheckResult, Effect, Notification, Request, Side, Standard};
use crate::schema::*;
";

const VERSION_MODULE: &str = r#"mod aliases;
mod bindings;
mod calls;
mod capabilities;
mod events;
mod messages;
pub(crate) mod routes;
mod steps;
mod traits;
#[cfg(feature = "unstable")]
mod unstable_bindings;
#[cfg(feature = "unstable")]
pub(super) mod unstable_traits;

pub use aliases::*;
pub use events::*;
pub use traits::*;

use std::borrow::Cow;
use std::sync::Arc;

use bindings::*;
use capabilities::*;
use serde_json::Value;
#[cfg(feature = "unstable")]
use {crate::handlers::UnstableTypes, unstable_bindings::*, unstable_traits::*};

use super::schema::*;
use super::*;
use crate::handlers::{Builder, Elicitation, NotificationJob, Peer, RequestJob, Required, Responder, Routes, Step};
use crate::jsonrpc::{Diagnostic, UntypedReply};
use crate::protocol::{
    Capabilities, Capability, Check, CheckParams, CheckResult, Effect, Lessening, Lesser, Method, NewSession, Notification,
    Notifications, Opening, Outcome, RawMessage, Received, Reply, Request, Requests, Response, ResultSlot,
    Results, Standard, StoredSession, Types, Update,
};
use crate::wire::RpcError;
use crate::wire::json::{Decode, Invalid, Node};
use crate::{Result, Sealed};
"#;
