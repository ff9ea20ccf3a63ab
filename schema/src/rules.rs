//! The enum `Rule`, from the manual's tables of rules.

use anyhow::{Result, bail};

use crate::Files;
use crate::emit::doc_comment;
use crate::layout::HEADER;

pub(crate) const PAGES: [&str; 3] = ["docs/rules.md", "docs/version-2.md", "docs/extensions.md"];
pub(crate) const PATH: &str = "src/rule.rs";

pub(crate) fn source(pages: &Files) -> Result<String> {
    let (mut variants, mut all, mut ids, mut ours, mut theirs) =
        <(String, String, String, String, String)>::default();
    for line in PAGES.iter().filter_map(|page| pages.get(*page)).flat_map(|text| text.lines()) {
        let cells: Vec<_> = line.split('|').map(str::trim).collect();
        let ["", id, text, kept_by, name, ""] = *cells else { continue };
        let (id, name) = (id.trim_matches('`'), name.trim_matches('`'));
        if !line.starts_with("| `") || !id.contains('.') || name.is_empty() {
            continue;
        }
        let (stops_ours, stops_theirs) = match kept_by.split(';').next().unwrap_or_default() {
            "enforced" => (true, true),
            "enforced, peer reported" => (true, false),
            "reported, peer enforced" => (false, true),
            "reported" => (false, false),
            other => bail!("the rule `{id}` has a variant, but is kept by: {other}"),
        };
        variants += &format!("{}    {name},\n", doc_comment(1, &format!("`{id}`: {text}")));
        all += &format!("        Self::{name},\n");
        ids += &format!("            Self::{name} => {id:?},\n");
        ours += &format!("            Self::{name} => {stops_ours},\n");
        theirs += &format!("            Self::{name} => {stops_theirs},\n");
    }
    let header = HEADER.replace("`schema/`", "the manual's tables of rules");
    Ok(format!(
        "{header}/// A rule of the protocol that a connection watches over.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Rule {{
{variants}}}

impl Rule {{
    /// Every rule, of every version.
    pub const ALL: &[Self] = &[
{all}    ];

    /// The rule's name in the manual's table, such as `gate.method`.
    pub fn id(self) -> &'static str {{
        match self {{
{ids}        }}
    }}

    /// Whether we refuse to send a message that breaks it. If not, it is reported.
    pub(crate) fn stops_sending(self) -> bool {{
        match self {{
{ours}        }}
    }}

    /// Whether a peer's message that breaks it is kept from the application.
    pub(crate) fn stops_delivery(self) -> bool {{
        match self {{
{theirs}        }}
    }}
}}
"
    ))
}
