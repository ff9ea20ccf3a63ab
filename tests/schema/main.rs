//! The message types against the grammar, as an independent validator reads it.

#[cfg(feature = "testing")]
mod arbitrary;
mod building;
mod generator;
mod grammar;
mod lazy;
mod leniency;
mod patches;
mod paths;
mod round_trip;
mod samples;
mod unions;
#[cfg(feature = "unstable")]
mod unstable;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

fn read<T: DeserializeOwned>(json: Value) -> T {
    serde_json::from_str(&json.to_string()).unwrap()
}

fn refusal<T: DeserializeOwned + std::fmt::Debug>(json: Value) -> String {
    serde_json::from_value::<T>(json).unwrap_err().to_string()
}

fn bytes(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap()
}

fn written(value: &impl Serialize) -> Value {
    parse_written(&bytes(value))
}

/// Parses what we wrote, in which no key may stand twice in one object.
fn parse_written(text: &str) -> Value {
    let value: Value = serde_json::from_str(text).unwrap();
    assert_eq!(value.to_string().len(), text.len(), "a key is repeated in {text}");
    value
}
