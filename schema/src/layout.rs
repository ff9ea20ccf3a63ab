//! Which file each definition goes in, and the modules that tie the files together.

use std::collections::BTreeMap;

use crate::docs::{Docs, Lines};
use crate::emit::{self, UNSTABLE};
use crate::model::{Definition, Definitions, Schema, Version};
use crate::{Files, choices};

pub(crate) const HEADER: &str =
    "// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.\n\n";

pub(crate) const DIRECTORIES: [&str; 4] = [
    "src/schema/shared",
    "src/v1/schema/generated",
    "src/v2/schema/generated",
    "tests/schema/generated",
];

pub(crate) fn files(shared: &Definitions, v1: &Schema, v2: &Schema, docs: &Docs) -> Files {
    let [shared_directory, v1_directory, v2_directory, tests] = DIRECTORIES;
    let mut files = topics(shared_directory, shared, docs.of(Version::V1));
    for (directory, schema, version) in
        [(v1_directory, v1, Version::V1), (v2_directory, v2, Version::V2)]
    {
        files.append(&mut topics(directory, &schema.definitions, docs.of(version)));
        let definitions = shared.iter().chain(&schema.definitions);
        files.insert(format!("{tests}/{}.rs", version.name()), names(definitions));
    }
    files
}

/// Unstable definitions get files of their own and are not public here, so that the feature adds
/// no name to a glob import. They are made public from the module `unstable_types`.
fn topics(directory: &str, definitions: &Definitions, docs: Lines<'_>) -> Files {
    let mut topics = BTreeMap::<_, Vec<_>>::new();
    for (name, definition) in definitions {
        let prefix = if definition.unstable { "unstable_" } else { "" };
        let topic = format!("{prefix}{}", choices::topic(name));
        topics.entry((topic, definition.unstable)).or_default().push((name, definition));
    }
    let mut files = Files::new();
    let (mut modules, mut exports, mut unstable_exports) = <(String, String, String)>::default();
    for ((topic, unstable), definitions) in topics {
        if unstable {
            modules += &format!("{UNSTABLE}\n");
            unstable_exports += &format!("    pub use super::{topic}::*;\n");
        } else {
            exports += &format!("pub use {topic}::*;\n");
        }
        modules += &format!("mod {topic};\n");
        let mut source = format!("{HEADER}use super::*;\n");
        for (name, definition) in definitions {
            source += &format!("\n{}", emit::definition(name, definition, docs));
        }
        files.insert(format!("{directory}/{topic}.rs"), source);
    }
    let unstable = format!(
        "{UNSTABLE}\npub(crate) mod unstable_types {{\n{unstable_exports}}}\n\
         {UNSTABLE}\npub(crate) use unstable_types::*;\n"
    );
    let imports = "use crate::schema::codec::*;\nuse crate::schema::*;\n";
    let source = format!("{HEADER}{modules}\n{exports}\n{unstable}\n{imports}");
    files.insert(format!("{directory}/mod.rs"), source);
    files
}

/// An expression for the tests, which cannot go from a name to a type by themselves.
fn names<'a>(definitions: impl Iterator<Item = (&'a String, &'a Definition)>) -> String {
    let mut source = format!("{HEADER}types! {{\n");
    for (name, definition) in definitions {
        let cfg = if definition.unstable { &format!("{UNSTABLE} ") } else { "" };
        source += &format!("    {cfg}{name}\n");
    }
    source + "}\n"
}
