//! The grammar: upstream's schemas, checked against the pin, without their prose.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::{Files, read};

/// Each grammar's name, and its source in the upstream package.
pub(crate) const SOURCES: [(&str, &str); 4] = [
    ("v1", "schema/v1/schema.json"),
    ("v1.unstable", "schema/v1/schema.unstable.json"),
    ("v2", "schema/v2/schema.json"),
    ("v2.unstable", "schema/v2/schema.unstable.json"),
];

pub(crate) fn path(name: &str) -> String {
    format!("schema/grammar/{name}.json")
}

/// The grammar files for the upstream `package`, if it is the one that the repository at `root`
/// pins.
pub fn import(root: &Path, package: &Path) -> Result<Files> {
    let pin: Value = serde_json::from_str(&read(&root.join("schema/pin.json"))?)?;
    let mut files = Files::new();
    for (name, source) in SOURCES {
        let text = read(&package.join(source))?;
        let hash = format!("{:x}", Sha256::digest(&text));
        ensure!(
            pin["sha256"][source] == hash,
            "{source} is not the pinned file: it hashes to {hash}"
        );
        let mut schema: Value = serde_json::from_str(&text).context(source)?;
        strip_prose(&mut schema);
        schema.sort_all_objects();
        files.insert(path(name), a_definition_a_line(schema)?);
    }
    Ok(files)
}

fn strip_prose(schema: &mut Value) {
    match schema {
        Value::Array(schemas) => schemas.iter_mut().for_each(strip_prose),
        Value::Object(keywords) => {
            // A property that is named `description` has a schema as its value, not a string.
            keywords.retain(|key, value| key != "description" || !value.is_string());
            let nested = keywords.iter_mut().filter(|(key, _)| !key.starts_with("x-"));
            nested.for_each(|(_, value)| strip_prose(value));
        }
        _ => {}
    }
}

/// So that the diff of an update names the definitions that changed.
fn a_definition_a_line(schema: Value) -> Result<String> {
    fn object(value: &Value) -> Result<String> {
        let mut lines = Vec::new();
        for (key, value) in value.as_object().context("expected an object")? {
            let value = if key == "$defs" { object(value)? } else { value.to_string() };
            lines.push(format!("{}: {value}", Value::from(key.as_str())));
        }
        Ok(format!("{{\n{}\n}}", lines.join(",\n")))
    }
    Ok(object(&schema)? + "\n")
}
