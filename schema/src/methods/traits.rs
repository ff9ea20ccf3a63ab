//! The handler traits.

use super::table::Handle;
use super::{Catalog, Method, Row, Side};
use crate::choices;
use crate::emit::doc_comment;

/// A trait, with the rows that name it.
pub(super) struct Trait<'a> {
    pub(super) name: &'a str,
    /// The side that implements it.
    pub(super) side: Side,
    /// `None` for `Agent` and `Client`, which every handler has.
    pub(super) step: Option<&'a str>,
    pub(super) unstable: bool,
    pub(super) rows: Vec<&'a Row>,
    pub(super) members: Vec<Member<'a>>,
}

/// A method that a trait serves.
pub(super) struct Member<'a> {
    pub(super) method: &'a Method,
    pub(super) handle: Handle,
}

impl Member<'_> {
    pub(super) fn function(&self) -> String {
        match self.handle {
            Handle::Form => "elicit_form".into(),
            Handle::Url => "elicit_url".into(),
            _ => self.method.function(),
        }
    }

    /// The name of its last argument.
    pub(super) fn handle_name(&self) -> &'static str {
        if self.handle == Handle::Session { "session" } else { "peer" }
    }
}

/// The version's traits, in the order of the table.
pub(super) fn of<'a>(catalog: &Catalog<'a>) -> Vec<Trait<'a>> {
    let mut traits = Vec::<Trait<'a>>::new();
    for name in catalog.rows.iter().flat_map(|row| &row.served_by) {
        let rows: Vec<_> = catalog
            .rows
            .iter()
            .copied()
            .filter(|row| row.served_by.as_ref() == Some(name))
            .collect();
        let member =
            |row: &&Row| Some(Member { method: catalog.method_of(row)?, handle: row.handle? });
        let members: Vec<_> = rows.iter().filter_map(member).collect();
        if let (Some(first), false) = (members.first(), traits.iter().any(|it| it.name == name)) {
            let (side, unstable) = (first.method.sender.peer(), first.method.unstable);
            traits.push(Trait {
                name,
                side,
                step: rows[0].step.as_deref(),
                unstable,
                rows,
                members,
            });
        }
    }
    traits
}

pub(super) fn declarations(catalog: &Catalog<'_>, unstable: bool) -> String {
    of(catalog)
        .iter()
        .filter(|it| it.unstable == unstable)
        .map(|it| declaration(catalog, it))
        .collect()
}

fn declaration(catalog: &Catalog<'_>, item: &Trait<'_>) -> String {
    let Trait { name, step, members, .. } = item;
    let owner = format!("trait {name}");
    let mut doc = doc_comment(0, catalog.docs.first(&[&owner, &members[0].method.params]));
    if let Some(step) = step {
        doc += &format!("///\n/// Switch it on with the builder's `{step}`.\n");
    }
    // Members that are no rows of the table, or that have defaults of their own, are written out.
    let templates = [format!("{name}.{}", catalog.version.name()), name.to_string()];
    let written: Vec<_> = templates.iter().filter_map(|name| catalog.template(name)).collect();
    let indent = |line: &str| if line.is_empty() { "\n".into() } else { format!("    {line}\n") };
    let mut body: Vec<String> =
        written.iter().map(|text| text.lines().map(indent).collect()).collect();
    for member in members.iter().filter(|member| member.handle != Handle::Own) {
        if !written.iter().any(|text| text.contains(&format!("fn {}(", member.function()))) {
            let doc =
                catalog.docs.of_member(&owner, &member.function(), Some(&member.method.params));
            body.push(doc_comment(1, doc) + &signature(item.side, member));
        }
    }
    let (body, bound) = (
        body.join("\n"),
        choices::supertrait(name).map(|it| format!(": {it}")).unwrap_or_default(),
    );
    format!(
        r#"{doc}#[expect(async_fn_in_trait, reason = "whether a future is `Send` is left to each handler")]
#[allow(unused_variables, reason = "the names are documentation")]
pub trait {name}{bound} {{
{body}}}

"#
    )
}

fn signature(side: Side, member: &Member<'_>) -> String {
    let (function, handle) = (member.function(), member.handle_name());
    let handle_type = match member.handle {
        Handle::Session => format!("{side:?}Session"),
        _ => format!("{:?}Handle", side.peer()),
    };
    let params = match member.handle {
        Handle::Form => "FormRequest",
        Handle::Url => "UrlRequest",
        _ => &member.method.params,
    };
    let start = format!("    async fn {function}(&self");
    match &member.method.result {
        Some(result) => format!(
            "{start}, request: {params}, {handle}: {handle_type}) -> Result<{result}, RpcError>;\n"
        ),
        None => format!(
            "{start}, notification: {params}, {handle}: {handle_type}) -> Result<(), RpcError> {{\n        Ok(())\n    }}\n"
        ),
    }
}
