//! A committed grammar, as an independent validator reads it.

use std::sync::OnceLock;

use jsonschema::Validator;
use serde_json::{Map, Value, json};

pub(crate) struct Grammar {
    text: &'static str,
    validator: OnceLock<Validator>,
}

impl Grammar {
    /// With the feature `unstable`, made-up values have unstable parts.
    pub(crate) fn new(stable: &'static str, unstable: &'static str) -> Self {
        let text = if cfg!(feature = "unstable") { unstable } else { stable };
        Self { text, validator: OnceLock::new() }
    }

    pub(crate) fn check(&self, definition: &str, value: &Value) -> Result<(), String> {
        let validator = self.validator.get_or_init(|| {
            let definitions = &serde_json::from_str::<Value>(self.text).unwrap()["$defs"];
            let names = definitions.as_object().unwrap().keys();
            let properties: Map<_, _> =
                names.map(|name| (name.clone(), json!({ "$ref": format!("#/$defs/{name}") }))).collect();
            let schema =
                json!({ "$defs": definitions, "properties": properties, "additionalProperties": false });
            jsonschema::draft202012::new(&schema).unwrap()
        });
        let named = Map::from_iter([(definition.to_owned(), value.clone())]).into();
        if validator.is_valid(&named) {
            return Ok(());
        }
        validator.validate(&named).map_err(|error| format!("{}: {error}", error.instance_path()))
    }
}
