//! Turns the protocol's grammar and our doc lines into the message types of `acp-sansio`.
//!
//! `parse` reads each grammar into the `model`, with our `choices` where the grammar is silent.
//! `merge` marks what is unstable and finds what the versions share. `emit` writes invocations of
//! the macros in `src/schema/codec`, and `layout` sorts them into files. `methods` writes all that
//! follows from the method table, and `rules` the enum `Rule`.

mod choices;
mod docs;
mod emit;
mod grammar;
mod keywords;
mod layout;
mod merge;
mod methods;
mod model;
mod parse;
mod rules;
mod unions;

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
pub use grammar::import;
use model::Version;
use serde_json::Value;

/// Text by its path from the root of the repository.
pub type Files = BTreeMap<String, String>;

/// All that the generated source depends on.
#[derive(Debug, Clone)]
pub struct Input {
    /// By name: `v1`, `v1.unstable`, `v2` and `v2.unstable`.
    pub grammars: BTreeMap<String, Value>,
    /// The files of doc lines.
    pub docs: Files,
    /// The method table.
    pub methods: String,
    /// The Rust that each version gets as it is written.
    pub templates: Files,
    /// The pages of the manual that list rules.
    pub rules: Files,
}

impl Input {
    /// Reads `schema/` in the repository at `root`.
    pub fn read(root: &Path) -> Result<Self> {
        let mut grammars = BTreeMap::new();
        for (name, _) in grammar::SOURCES {
            let path = grammar::path(name);
            let grammar = serde_json::from_str(&read(&root.join(&path))?).context(path)?;
            grammars.insert(name.to_owned(), grammar);
        }
        let page = |path: &str| Ok((path.to_owned(), read(&root.join(path))?));
        Ok(Self {
            grammars,
            docs: read_directory(root, "schema/docs", "txt")?,
            methods: read(&root.join("schema/methods.txt"))?,
            templates: read_directory(root, "schema/templates", "rs")?,
            rules: rules::PAGES.into_iter().map(page).collect::<Result<_>>()?,
        })
    }
}

/// The source that `input` gives. Fails, naming the definition, on a construct it does not know,
/// on a method that the table does not gate, and on a doc line that is missing or unused.
pub fn generate(input: &Input) -> Result<Files> {
    let version = |version: Version| {
        let [stable, unstable] = [version.name().into(), format!("{}.unstable", version.name())]
            .map(|name: String| {
                let grammar = input.grammars.get(&name).context("no such grammar");
                grammar.and_then(|grammar| parse::schema(version, grammar)).context(name)
            });
        merge::with_unstable(stable?, unstable?)
    };
    let (mut v1, mut v2) = (version(Version::V1)?, version(Version::V2)?);
    let shared = merge::take_shared(&mut v1, &mut v2);
    let docs = docs::Docs::parse(&input.docs)?;
    let mut files = layout::files(&shared, &v1, &v2, &docs);
    files.append(&mut methods::files(input, &shared, [&v1, &v2], &docs)?);
    files.insert(rules::PATH.into(), rules::source(&input.rules)?);
    docs.finish()?;
    Ok(files)
}

/// The generated source that the repository at `root` holds now.
pub fn generated_files(root: &Path) -> Result<Files> {
    let mut files = Files::new();
    for directory in layout::DIRECTORIES.into_iter().chain(methods::DIRECTORIES).chain(["src"]) {
        files.append(&mut read_directory(root, directory, "rs")?);
    }
    files.retain(|_, source| source.starts_with("// Generated from "));
    Ok(files)
}

fn read_directory(root: &Path, directory: &str, extension: &str) -> Result<Files> {
    let mut files = Files::new();
    for entry in fs::read_dir(root.join(directory)).context(directory.to_owned())? {
        let entry = entry?;
        if entry.path().extension().is_some_and(|found| found == extension) {
            // Git may have checked the file out with CRLF.
            let text = read(&entry.path())?.replace("\r\n", "\n");
            files.insert(format!("{directory}/{}", entry.file_name().display()), text);
        }
    }
    Ok(files)
}

fn read(path: &Path) -> Result<String> {
    fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))
}
