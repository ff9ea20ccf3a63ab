//! Our doc lines. `docs/schema.md` gives the format of their files.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, ensure};

use crate::Files;
use crate::model::Version;

#[derive(Debug, Default)]
pub(crate) struct Docs {
    /// By `Type` or `Type.member`, perhaps after `v2 `. The type `*` stands for any.
    lines: BTreeMap<String, String>,
    used: RefCell<BTreeSet<String>>,
    missing: RefCell<BTreeSet<String>>,
}

impl Docs {
    pub(crate) fn parse(files: &Files) -> Result<Self> {
        let mut docs = Self::default();
        for (path, text) in files {
            let mut owner = "";
            for (index, line) in text.lines().enumerate().filter(|(_, line)| !line.is_empty()) {
                let place = || format!("{path}:{}", index + 1);
                let (name, doc) = line.split_once(':').with_context(|| place() + ": no `:`")?;
                let key = if name.starts_with(' ') {
                    format!("{owner}.{}", name.trim())
                } else {
                    owner = name;
                    name.to_owned()
                };
                if !doc.is_empty() {
                    let earlier = docs.lines.insert(key, doc.trim().into());
                    ensure!(earlier.is_none(), "{}: `{}` has a line already", place(), name.trim());
                }
            }
        }
        Ok(docs)
    }

    pub(crate) fn of(&self, version: Version) -> Lines<'_> {
        Lines { docs: self, version }
    }

    /// Fails if a line was asked for in vain, or never.
    pub(crate) fn finish(self) -> Result<()> {
        let (used, missing) = (self.used.into_inner(), self.missing.into_inner());
        let unused = self.lines.keys().filter(|key| !used.contains(*key));
        let faults: Vec<_> = (missing.iter().map(|key| format!("`{key}` has no doc line")))
            .chain(unused.map(|key| format!("the doc line of `{key}` is unused")))
            .collect();
        ensure!(faults.is_empty(), "in schema/docs:\n{}", faults.join("\n"));
        Ok(())
    }
}

/// The doc lines as one version sees them.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Lines<'a> {
    docs: &'a Docs,
    version: Version,
}

impl<'a> Lines<'a> {
    pub(crate) fn of(self, definition: &str) -> &'a str {
        self.first(&[definition])
    }

    /// The line of a field or variant: its own, or the one for any of its name, or that of the
    /// definition that it `holds`.
    pub(crate) fn of_member(self, owner: &str, member: &str, holds: Option<&str>) -> &'a str {
        let member = member.trim_start_matches("r#");
        let (own, any) = (format!("{owner}.{member}"), format!("*.{member}"));
        self.first(&[own.as_str(), &any].into_iter().chain(holds).collect::<Vec<_>>())
    }

    /// The line of the first of `keys` that has one.
    pub(crate) fn first(self, keys: &[&str]) -> &'a str {
        let Docs { lines, used, missing } = self.docs;
        let found = keys.iter().find_map(|key| {
            let own = lines.get_key_value(&format!("{} {key}", self.version.name()));
            own.or_else(|| lines.get_key_value(*key))
        });
        let Some((key, line)) = found else {
            missing.borrow_mut().insert(keys[0].into());
            return "";
        };
        used.borrow_mut().insert(key.clone());
        line
    }
}
