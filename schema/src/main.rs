//! Writes the generated source; given the unpacked upstream package, writes the grammar first.

use std::path::Path;
use std::{env, fs};

use acp_sansio_schema::{Input, generate, generated_files, import};
use anyhow::{Context, Result, bail};

fn main() -> Result<()> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    match env::args().skip(1).collect::<Vec<_>>().as_slice() {
        [] => {}
        [package] if !package.starts_with('-') => {
            for (path, grammar) in import(&root, Path::new(package))? {
                write(&root.join(path), &grammar)?;
            }
        }
        _ => bail!("usage: cargo run -p acp-sansio-schema [-- UNPACKED_PACKAGE]"),
    }
    let (old, new) = (generated_files(&root)?, generate(&Input::read(&root)?)?);
    for path in old.keys().filter(|path| !new.contains_key(*path)) {
        fs::remove_file(root.join(path)).with_context(|| format!("cannot remove {path}"))?;
    }
    for (path, source) in new.iter().filter(|(path, source)| old.get(*path) != Some(source)) {
        write(&root.join(path), source)?;
    }
    Ok(())
}

fn write(path: &Path, text: &str) -> Result<()> {
    fs::write(path, text).with_context(|| format!("cannot write {}", path.display()))
}
