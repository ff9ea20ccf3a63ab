//! The enums that name every version's methods and capabilities, for the rules.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, ensure};

use super::{Catalog, Row};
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
    let (mut names, mut paths) = (BTreeSet::new(), BTreeMap::new());
    for row in rows {
        let Some((side, name)) = &row.capability else { continue };
        names.insert(name);
        for version in [Version::V1, Version::V2] {
            let Some(path) = row.path(version) else { continue };
            let earlier = paths.insert((version.number(), name), (side, path));
            ensure!(
                earlier.is_none_or(|it| it == (side, path)),
                "`{name}` has two paths in {}",
                version.name()
            );
        }
    }
    ensure!(names.len() <= 128, "`Capabilities` holds at most 128");
    let list: String = names.iter().map(|name| format!("    {name},\n")).collect();
    let arm = |((number, name), (_, path))| {
        format!("            ({number}, Self::{name}) => {path:?},\n")
    };
    let paths: String = paths.into_iter().map(arm).collect();
    Ok(format!(
        r#"/// Something that one of the two sides advertises, in any version.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Capability {{
{list}}}

impl Capability {{
    /// Where it stands in that side's capabilities. `None` if the version does not advertise it.
    pub(crate) fn path(self, version: ProtocolVersion) -> Option<&'static str> {{
        Some(match (version.0, self) {{
{paths}            _ => return None,
        }})
    }}
}}"#
    ))
}
