//! Each grammar, its validator, and our type for each of its definitions.

use std::sync::LazyLock;

use acp_sansio::rpc::{RequestId, RpcError};
use jsonschema::Validator;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

/// One of our types, behind the name that the grammar has for it.
pub(crate) struct Type {
    pub(crate) name: &'static str,
    recode: fn(&str) -> serde_json::Result<String>,
    /// Encodes the arbitrary value that some bytes give.
    #[cfg(feature = "testing")]
    pub(crate) make_up: Option<fn(&[u8]) -> String>,
}

impl Type {
    fn of<T: Serialize + DeserializeOwned>(name: &'static str) -> Self {
        Self {
            name,
            recode: |text| serde_json::from_str::<T>(text).map(|value| crate::bytes(&value)),
            #[cfg(feature = "testing")]
            make_up: None,
        }
    }

    /// Decodes `text`, and gives what that encodes to.
    pub(crate) fn recode(&self, text: &str) -> serde_json::Result<Value> {
        (self.recode)(text).map(|text| crate::parse_written(&text))
    }
}

macro_rules! types {
    ($($(#[$cfg:meta])? $name:ident)*) => {
        vec![$($(#[$cfg])? Type {
            #[cfg(feature = "testing")]
            make_up: Some(crate::arbitrary::make_up::<schema::$name>),
            ..Type::of::<schema::$name>(stringify!($name))
        },)*]
    };
}

#[allow(clippy::needless_update, reason = "without `testing`, no field is left to set")]
fn v1() -> Vec<Type> {
    mod schema {
        pub(super) use acp_sansio::v1::schema::*;
        #[cfg(feature = "unstable")]
        pub(super) use acp_sansio::v1::unstable::*;
    }
    include!("generated/v1.rs")
}

#[cfg(feature = "v2")]
#[allow(clippy::needless_update, reason = "without `testing`, no field is left to set")]
fn v2() -> Vec<Type> {
    mod schema {
        pub(super) use acp_sansio::v2::schema::*;
        #[cfg(feature = "unstable")]
        pub(super) use acp_sansio::v2::unstable::*;
    }
    let mut types = include!("generated/v2.rs");
    types.extend(types!(AbsolutePath));
    types
}

pub(crate) struct Grammar {
    pub(crate) name: &'static str,
    pub(crate) definitions: Map<String, Value>,
    pub(crate) types: Vec<Type>,
    validator: Validator,
}

/// The grammars that this build has types for.
pub(crate) static GRAMMARS: LazyLock<Vec<Grammar>> = LazyLock::new(|| {
    vec![
        Grammar::new("v1", v1()),
        #[cfg(feature = "unstable")]
        Grammar::new("v1.unstable", v1()),
        #[cfg(feature = "v2")]
        Grammar::new("v2", v2()),
        #[cfg(all(feature = "v2", feature = "unstable"))]
        Grammar::new("v2.unstable", v2()),
    ]
});

pub(crate) fn load(name: &str) -> Value {
    let path = format!("{}/schema/grammar/{name}.json", env!("CARGO_MANIFEST_DIR"));
    serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap()
}

impl Grammar {
    fn new(name: &'static str, mut types: Vec<Type>) -> Self {
        use acp_sansio::v1::schema;
        let definitions = load(name)["$defs"].as_object().unwrap().clone();
        types.extend(types!(ProtocolVersion));
        types.extend([Type::of::<RequestId>("RequestId"), Type::of::<RpcError>("Error")]);

        // One validator for all: it is given an object with the definition's name as its one key.
        let reference =
            |name: &String| (name.clone(), json!({ "$ref": format!("#/$defs/{name}") }));
        let properties: Map<_, _> = definitions.keys().map(reference).collect();
        let all = json!({ "$defs": definitions, "properties": properties });
        let validator = jsonschema::draft202012::new(&all).unwrap();

        // Flattened unions have no name in the grammar, and are covered through their owners.
        types.retain(|ty| definitions.contains_key(ty.name));
        Self { name, definitions, types, validator }
    }

    pub(crate) fn allows(&self, definition: &str, value: &Value) -> bool {
        self.validator.is_valid(&json!({ definition: value }))
    }
}

/// Every type with every grammar that defines it.
pub(crate) fn every_type() -> impl Iterator<Item = (&'static Grammar, &'static Type)> {
    GRAMMARS.iter().flat_map(|grammar| grammar.types.iter().map(move |ty| (grammar, ty)))
}

#[test]
fn every_definition_has_a_type_except_envelopes_and_raw_values() {
    for grammar in GRAMMARS.iter() {
        for (name, schema) in &grammar.definitions {
            let raw = name.starts_with("Ext") || name == "ErrorData";
            // `ErrorCode` is covered as a part of `Error`.
            let exempt = raw || schema["x-docs-ignore"] == true || name == "ErrorCode";
            let has_type = grammar.types.iter().any(|ty| ty.name == name);
            assert_eq!(has_type, !exempt, "{} {name}", grammar.name);
        }
    }
}

#[test]
fn each_grammar_validates_whole_messages_and_has_no_prose() {
    for name in ["v1", "v1.unstable", "v2", "v2.unstable"] {
        let grammar = load(name);
        let validator = jsonschema::validator_for(&grammar).unwrap();
        let params = json!({ "sessionId": "s" });
        let cancel = json!({ "jsonrpc": "2.0", "method": "session/cancel", "params": params });
        assert!(validator.is_valid(&cancel), "{name}");
        assert!(!validator.is_valid(&json!({ "jsonrpc": "2.0", "method": 1 })), "{name}");
        assert!(!grammar.to_string().contains(r#""description":""#), "{name}");
    }
}
