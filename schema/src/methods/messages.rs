//! Tying each type of params and results to its method and its checks.

use std::collections::BTreeSet;

use anyhow::{Context, Result};

use super::table::ParamsCheck;
use super::{Catalog, Method, Row, cfg};

/// For the types that the versions share.
pub(super) fn shared(catalogs: &[Catalog<'_>; 2]) -> Result<String> {
    impls(&catalogs[0], true, "&[1, 2]")
}

/// For the types that are one version's own.
pub(super) fn own(catalog: &Catalog<'_>) -> Result<String> {
    impls(catalog, false, &format!("&[{}]", catalog.version.number()))
}

fn impls(catalog: &Catalog<'_>, shared: bool, versions: &str) -> Result<String> {
    let (mut out, mut seen) = (String::new(), BTreeSet::new());
    for (method, row) in &catalog.methods {
        let (Method { params, result, .. }, cfg) = (method, cfg(method.unstable, 0));
        if !seen.insert(params) {
            continue;
        }
        if catalog.is_shared(params) == shared {
            out += &format!("{cfg}{}", message(catalog, method, versions));
            let check = params_check(catalog, method, row)
                .with_context(|| format!("in the row of `{}`", method.variant))?;
            out.extend(
                check
                    .into_iter()
                    .chain(opening(catalog, params))
                    .map(|item| format!("{cfg}{item}")),
            );
        }
        if let Some(result) =
            result.as_ref().filter(|it| catalog.is_shared(it) == shared && !row.has_own_result)
        {
            out += &format!("{cfg}impl CheckResult for {result} {{}}\n\n");
        }
    }
    Ok(out)
}

fn message(
    catalog: &Catalog<'_>,
    Method { name, params, result, .. }: &Method,
    versions: &str,
) -> String {
    let (kind, response) = match result {
        Some(result) => ("Request", format!("    type Response = {result};\n")),
        None => ("Notification", String::new()),
    };
    let session = match catalog.field(params, "session_id") {
        Some(field) if field.wrapper.is_some() => "self.session_id.as_ref()",
        Some(_) => "Some(&self.session_id)",
        None => "None",
    };
    format!(
        "impl {kind} for {params} {{
    const METHOD: &'static str = {name:?};
{response}
    #[inline]
    fn standard(&self) -> Option<Standard<'_>> {{
        Some(Standard::new(self, {versions}, {session}))
    }}
}}

"
    )
}

/// `None` if it is written by hand.
fn params_check(catalog: &Catalog<'_>, method: &Method, row: &Row) -> Result<Option<String>> {
    let params = &method.params;
    let (name, arguments) = match &row.params {
        ParamsCheck::Own => return Ok(None),
        ParamsCheck::None => return Ok(Some(format!("impl CheckParams for {params} {{}}\n\n"))),
        ParamsCheck::Call(name, arguments) => (name, arguments),
    };
    let (mut passed, mut takes_unstable) = (Vec::new(), false);
    for argument in arguments {
        let (field, call) = argument.split_once('.').unwrap_or((argument, ""));
        if field == "self" {
            passed.push(argument.clone());
            continue;
        }
        let field = catalog
            .field(params, field)
            .with_context(|| format!("`{params}` has no field `{field}`"))?;
        takes_unstable |= field.unstable;
        passed.push(format!("{}self.{argument}", if call.is_empty() { "&" } else { "" }));
    }
    let (cfg, passed) = (cfg(takes_unstable, 1), passed.join(", "));
    Ok(Some(format!(
        "impl CheckParams for {params} {{
{cfg}    fn check(&self, check: &mut Check<'_>) -> Effect {{
        check.{name}({passed})
    }}
}}

"
    )))
}

/// The `Opening` of a request that gives a session its MCP servers; no other opens one.
fn opening(catalog: &Catalog<'_>, params: &str) -> Vec<String> {
    if catalog.field(params, "mcp_servers").is_none() {
        return Vec::new();
    }
    let names_session =
        catalog.field(&params.replace("Request", "Response"), "session_id").is_some();
    let makes = if names_session { "NewSession" } else { "StoredSession" };
    let options = cfg(catalog.field(params, "config_options").is_some_and(|it| it.unstable), 1);
    let opening = format!(
        "impl Opening for {params} {{
    type Version = ThisVersion;
    type Makes = {makes};

    fn directories(&self) -> (&AbsolutePath, &[AbsolutePath]) {{
        (&self.cwd, &self.additional_directories)
    }}

    fn servers(&self) -> &[McpServer] {{
        &self.mcp_servers
    }}

    fn system_prompt_kinds(&self) -> Option<(&SystemPromptMode, Vec<Kind<'_>>)> {{
        self.system_prompt.as_ref().map(|it| (&it.mode, it.content.iter().map(ContentBlock::kind).collect()))
    }}

{options}    fn initial_options(&self) -> Vec<(&SessionConfigId, Kind<'_>)> {{
        self.config_options.iter().map(|it| (&it.config_id, it.value.kind())).collect()
    }}

    fn add_directory(&mut self, path: AbsolutePath) {{
        self.additional_directories.push(path);
    }}

    fn add_server(&mut self, server: McpServer) {{
        self.mcp_servers.push(server);
    }}

    fn set_system_prompt(&mut self, mode: SystemPromptMode, text: String) {{
        self.system_prompt = Some(SystemPrompt::new(mode, [text]));
    }}

{options}    fn add_option(&mut self, option: SessionConfigId, value: SessionConfigValue) {{
        self.config_options.push(InitialSessionConfigOption::new(option, value));
    }}
}}

"
    );
    vec![format!("impl Sealed for {params} {{}}\n\n"), opening]
}
