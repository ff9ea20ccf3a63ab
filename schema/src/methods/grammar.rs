//! The methods that a grammar has.

use anyhow::{Context, Result, bail};
use heck::ToSnakeCase;
use serde_json::{Map, Value};

use super::Side;
use crate::choices;

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Method {
    pub(super) sender: Side,
    /// Its name on the wire.
    pub(super) name: String,
    pub(super) params: String,
    /// `None` for a notification.
    pub(super) result: Option<String>,
    /// Its name in the event enums and the method table.
    pub(super) variant: String,
    pub(crate) unstable: bool,
}

impl Method {
    /// The name of its call, and of its trait's method.
    pub(super) fn function(&self) -> String {
        self.variant.to_snake_case()
    }

    /// The enum in which the other side gets it.
    pub(super) fn event(&self) -> String {
        let kind = if self.result.is_some() { "Request" } else { "Notification" };
        format!("{:?}{kind}", self.sender)
    }
}

pub(crate) fn read(definitions: &Map<String, Value>) -> Result<Vec<Method>> {
    let mut methods = Vec::new();
    for (params, schema) in definitions.iter().filter(|(name, _)| !name.ends_with("Response")) {
        let Some(name) = schema["x-method"].as_str() else { continue };
        // `x-side` is the side that handles the method.
        let sender = match schema["x-side"].as_str() {
            Some("agent" | "proxy") => Side::Client,
            Some("client") => Side::Agent,
            Some("protocol") => continue,
            _ => bail!("in `{params}`: the generator does not know its `x-side`"),
        };
        let result = params.strip_suffix("Request").map(|stem| {
            let result = format!("{stem}Response");
            let fits = definitions.get(&result).is_some_and(|it| it["x-method"] == name);
            fits.then_some(result).with_context(|| format!("in `{params}`: it has no response"))
        });
        let method = Method {
            sender,
            name: name.into(),
            params: params.clone(),
            result: result.transpose()?,
            variant: choices::method_name(params).into(),
            unstable: false,
        };
        if let Some(variant) = choices::sent_by_proxy(params) {
            methods.push(Method { sender: Side::Agent, variant: variant.into(), ..method.clone() });
        }
        methods.push(method);
    }
    methods.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(methods)
}
