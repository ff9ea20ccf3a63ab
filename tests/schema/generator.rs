//! The generator, and that its output is what is committed.

use std::path::Path;

use acp_sansio_schema::{Input, generate, generated_files, import};
use serde_json::{Value, json};

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn failure(change: impl FnOnce(&mut Input)) -> String {
    let mut input = Input::read(root()).unwrap();
    change(&mut input);
    format!("{:#}", generate(&input).map(drop).unwrap_err())
}

/// Why the generator stops once `pointer` in the unstable definitions of version 1 gains `key`.
fn failure_with(pointer: &str, key: &str, value: Value) -> String {
    failure(|input| {
        let definitions = &mut input.grammars.get_mut("v1.unstable").unwrap()["$defs"];
        definitions.pointer_mut(pointer).unwrap()[key] = value;
    })
}

#[test]
fn the_generated_source_is_up_to_date() {
    let fresh = generate(&Input::read(root()).unwrap()).unwrap();
    let committed = generated_files(root()).unwrap();
    for path in fresh.keys().chain(committed.keys()) {
        let same = fresh.get(path) == committed.get(path);
        assert!(same, "{path} is stale: run `cargo run -p acp-sansio-schema`");
    }
}

#[test]
fn an_unknown_construct_stops_the_generator_with_the_name_of_the_definition() {
    for (pointer, key, value, cause) in [
        ("/Cost", "patternProperties", json!({}), "`patternProperties`"),
        ("/Cost", "additionalProperties", json!(false), "`additionalProperties`"),
        ("/Cost/properties/currency", "pattern", json!("^A"), "at `currency`"),
        ("/Cost/properties/amount", "format", json!("decimal"), "decimal"),
        ("/Cost/properties/amount", "x-deserialize-twice", json!(true), "x-deserialize-twice"),
        ("/McpCapabilities/properties/sse", "default", json!(true), "`default`"),
        ("/ContentBlock/oneOf/0", "maxProperties", json!(2), "`maxProperties`"),
        ("/SessionId", "pattern", json!("^s"), "`pattern`"),
    ] {
        let message = failure_with(pointer, key, value);
        let definition = pointer.split('/').nth(1).unwrap();
        assert!(message.contains(&format!("in `{definition}`")), "{message}");
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn an_unstable_change_that_is_not_an_addition_stops_the_generator() {
    let message = failure_with("/TextContent/properties/text", "type", json!("boolean"));
    assert!(message.contains("in `TextContent`"), "{message}");
}

#[test]
fn a_missing_or_unused_doc_line_stops_the_generator() {
    let message = failure(|input| {
        input.docs.values_mut().for_each(|text| *text = text.replace("  currency:", "  coin:"));
    });
    assert!(message.contains("`Cost.currency` has no doc line"), "{message}");
    assert!(message.contains("`Cost.coin` is unused"), "{message}");
}

#[test]
fn a_package_other_than_the_pinned_one_is_refused() {
    let package = tempfile::tempdir().unwrap();
    std::fs::create_dir_all(package.path().join("schema/v1")).unwrap();
    std::fs::write(package.path().join("schema/v1/schema.json"), "{}").unwrap();
    let message = import(root(), package.path()).unwrap_err().to_string();
    assert!(message.starts_with("schema/v1/schema.json is not the pinned file"), "{message}");
}

#[test]
fn a_method_without_a_gate_stops_the_generator() {
    let row_gone = failure(|input| {
        let rows = input.methods.lines().filter(|row| !row.starts_with("SetSessionTitle "));
        input.methods = rows.collect::<Vec<_>>().join("\n");
    });
    assert!(row_gone.contains("`session/set_title` has no gate"), "{row_gone}");

    let misspelt = failure(|input| {
        input.methods =
            input.methods.replace("sessionCapabilities.title", "sessionCapabilities.tilte");
    });
    assert!(misspelt.contains("tilte"), "{misspelt}");
}
