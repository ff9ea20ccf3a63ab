//! A method on each side's handle for everything that the side sends.

use super::{Catalog, Method, Side, cfg};
use crate::emit::doc_comment;

pub(super) fn on_handles(catalog: &Catalog<'_>) -> String {
    let mut out = String::new();
    for side in [Side::Client, Side::Agent] {
        let methods = catalog.sent_by(side, true).chain(catalog.sent_by(side, false));
        let calls: Vec<_> = methods.map(|method| call(catalog, method)).collect();
        out += &format!("/// Every method that the {} can send.\n", side.name());
        out += &format!("impl Peer<{side:?}Role> {{\n{}}}\n\n", calls.join("\n"));
    }
    out
}

fn call(catalog: &Catalog<'_>, method: &Method) -> String {
    let Method { name, params, result, .. } = method;
    let (verb, send) = if result.is_some() { ("Calls", "call") } else { ("Sends", "notify") };
    let doc = doc_comment(1, &format!("{verb} `{name}`. {}", catalog.docs.of(params)));
    let (cfg, function, result) =
        (cfg(method.unstable, 1), method.function(), result.as_deref().unwrap_or("()"));
    format!(
        "{doc}{cfg}    pub async fn {function}(&self, params: {params}) -> Result<{result}> {{
        self.{send}(&params).await
    }}
"
    )
}
