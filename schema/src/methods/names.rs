//! The enums that name every version's methods and capabilities, for the rules.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, ensure};

use super::{Catalog, Gate, Row, Side};
use crate::emit::doc_comment;
use crate::model::Version;

pub(super) fn methods(catalogs: &[Catalog<'_>; 2]) -> String {
    let all = || {
        catalogs
            .iter()
            .flat_map(|catalog| catalog.methods.iter().map(move |it| (catalog.version, it)))
    };
    let variants: BTreeMap<_, _> =
        all().map(|(_, (method, _))| (&method.variant, method.unstable)).collect();
    let (mut find, mut names, mut gates) = <(String, String, String)>::default();
    for (version, (method, row)) in all() {
        let (number, name, variant) = (version.number(), &method.name, &method.variant);
        let (sender, is_request) = (method.sender, method.result.is_some());
        find += &format!(
            "            ({number}, Side::{sender:?}, {is_request}, {name:?}) => Self::{variant},\n"
        );
        names += &format!("            ({number}, Self::{variant}) => {name:?},\n");
        let capability = row.path(version).and(row.capability.as_ref());
        let gate =
            capability.map_or("None".into(), |(_, name)| format!("Some(Capability::{name})"));
        // A method that one version lacks has a single arm, so the match needs no wildcard.
        let is_last = all()
            .rfind(|(_, (other, _))| other.variant == *variant)
            .is_some_and(|it| it.0 == version);
        let number = if is_last { "_".into() } else { number.to_string() };
        gates += &format!("            ({number}, Self::{variant}) => {gate},\n");
    }
    let list: String = variants.keys().map(|variant| format!("    {variant},\n")).collect();
    let unstable: String = variants
        .iter()
        .map(|(variant, it)| format!("            Self::{variant} => {it},\n"))
        .collect();
    format!(
        r#"/// A standard method of any version.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Method {{
{list}}}

impl Method {{
    #[inline]
    pub(crate) fn find(version: ProtocolVersion, sender: Side, is_request: bool, name: &str) -> Option<Self> {{
        Some(match (version.0, sender, is_request, name) {{
{find}            _ => return None,
        }})
    }}

    /// Its name on the wire, which is empty in a version that does not have it.
    pub(crate) fn name(self, version: ProtocolVersion) -> &'static str {{
        match (version.0, self) {{
{names}            _ => "",
        }}
    }}

    /// The capability that it needs.
    #[inline]
    pub(crate) fn gate(self, version: ProtocolVersion) -> Option<Capability> {{
        match (version.0, self) {{
{gates}        }}
    }}

    #[inline]
    pub(crate) fn is_unstable(self) -> bool {{
        match self {{
{unstable}        }}
    }}
}}"#
    )
}

pub(super) fn capabilities(rows: &[Row]) -> Result<String> {
    let (mut sides, mut paths, mut open) = (BTreeMap::new(), BTreeMap::new(), BTreeSet::new());
    for row in rows {
        let Some((side, name)) = &row.capability else { continue };
        ensure!(sides.insert(name, side).is_none_or(|it| it == side), "both sides have `{name}`");
        for version in [Version::V1, Version::V2] {
            if *row.gate(version) == Gate::Open {
                open.insert(format!("({}, Self::{name})", version.number()));
            }
            let Some(path) = row.path(version) else { continue };
            let is_only = paths.insert((version.number(), name), path).is_none_or(|it| it == path);
            ensure!(is_only, "`{name}` has two paths in {}", version.name());
        }
    }
    ensure!(sides.len() <= 128, "`Capabilities` holds at most 128");
    let variant = |(name, side): (&&String, &&Side)| {
        let places = paths.iter().filter(|((_, it), _)| it == name);
        let places: Vec<_> =
            places.map(|((number, _), path)| format!("`{path}` in version {number}")).collect();
        let doc = format!("The {}'s {}.", side.name(), places.join(", and "));
        format!("{}    {name},\n", doc_comment(1, &doc))
    };
    let list: String = sides.iter().map(variant).collect();
    let side = |(name, side)| format!("            Self::{name} => Side::{side:?},\n");
    let sides: String = sides.iter().map(side).collect();
    let arm =
        |((number, name), path)| format!("            ({number}, Self::{name}) => {path:?},\n");
    let paths: String = paths.into_iter().map(arm).collect();
    let open = Vec::from_iter(open).join("\n            | ");
    Ok(format!(
        r#"/// Something that one of the two sides advertises, in any version.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Capability {{
{list}}}

impl Capability {{
    /// The side that advertises it.
    pub(crate) fn side(self) -> Side {{
        match self {{
{sides}        }}
    }}

    /// Where it stands in that side's capabilities. `None` if the version does not advertise it.
    pub(crate) fn path(self, version: ProtocolVersion) -> Option<&'static str> {{
        Some(match (version.0, self) {{
{paths}            _ => return None,
        }})
    }}

    /// Whether every peer of the version has it.
    pub(crate) fn is_given(self, version: ProtocolVersion) -> bool {{
        matches!((version.0, self), {open})
    }}
}}"#
    ))
}
