//! The method table.

use anyhow::{Context, Result, bail};
use heck::ToSnakeCase;
use serde_json::{Map, Value};

use crate::choices;
use crate::docs::Lines;
use crate::emit::UNSTABLE;

const SECTIONS: [&str; 4] =
    ["client_requests", "client_notifications", "agent_requests", "agent_notifications"];

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Method {
    section: String,
    name: String,
    params: String,
    result: Option<String>,
    variant: String,
    pub(crate) unstable: bool,
}

pub(crate) fn read(definitions: &Map<String, Value>) -> Result<Vec<Method>> {
    let mut methods = Vec::new();
    for (params, schema) in definitions.iter().filter(|(name, _)| !name.ends_with("Response")) {
        let Some(name) = schema["x-method"].as_str() else { continue };
        // `x-side` is the side that handles the method.
        let sender = match schema["x-side"].as_str() {
            Some("agent" | "proxy") => "client",
            Some("client") => "agent",
            Some("protocol") => continue,
            _ => bail!("in `{params}`: the generator does not know its `x-side`"),
        };
        let result = params.strip_suffix("Request").map(|stem| {
            let result = format!("{stem}Response");
            let fits = definitions.get(&result).is_some_and(|it| it["x-method"] == name);
            fits.then_some(result).with_context(|| format!("in `{params}`: it has no response"))
        });
        let kind = if result.is_some() { "requests" } else { "notifications" };
        let method = Method {
            section: format!("{sender}_{kind}"),
            name: name.into(),
            params: params.clone(),
            result: result.transpose()?,
            variant: choices::method_name(params).into(),
            unstable: false,
        };
        if let Some(variant) = choices::sent_by_proxy(params) {
            let (section, variant) = (format!("agent_{kind}"), variant.into());
            methods.push(Method { section, variant, ..method.clone() });
        }
        methods.push(method);
    }
    methods.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(methods)
}

pub(crate) fn table(methods: &[Method], docs: Lines<'_>) -> String {
    let mut out = String::from(
        "/// Hands every method of this version to the macro `$with`, in sections named for the sender.\n\
         #[rustfmt::skip]\n\
         macro_rules! methods { ($($with:ident)::+) => { $($with)::+! {\n",
    );
    for section in SECTIONS {
        out += &format!("    {section} {{\n");
        for Method { name, params, result, variant, unstable, .. } in
            methods.iter().filter(|method| method.section == section)
        {
            if *unstable {
                out += &format!("        {UNSTABLE}\n");
            }
            let function = variant.to_snake_case();
            let result = result.as_ref().map(|it| format!(" -> {it}")).unwrap_or_default();
            out += &format!("        {variant} {function} {name:?} {params}{result}\n");
            out += &format!("            {:?};\n", docs.of(params));
        }
        out += "    }\n";
    }
    out + "} } }\npub(crate) use methods;\n"
}

/// Gives the params their method's name: each type once, and only those that `is_new` accepts.
pub(crate) fn messages(methods: &[Method], is_new: impl Fn(&str) -> bool) -> String {
    let mut out = String::from("crate::schema::messages! {\n");
    let mut seen = std::collections::BTreeSet::new();
    for Method { name, params, result, unstable, .. } in methods {
        if is_new(params) && seen.insert(params) {
            let cfg = if *unstable { &format!("{UNSTABLE} ") } else { "" };
            let result = result.as_ref().map(|it| format!(" -> {it}")).unwrap_or_default();
            out += &format!("    {cfg}{name:?} {params}{result};\n");
        }
    }
    out + "}\n"
}
