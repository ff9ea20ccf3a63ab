//! Random instances of a definition, made from the grammar alone.

use fastrand::Rng;
use serde_json::{Map, Value, json};

use crate::grammar::Grammar;

/// An instance, and exactly what decoding and encoding it should give.
#[derive(Debug, Clone)]
pub(crate) struct Sample {
    pub(crate) input: Value,
    pub(crate) output: Value,
}

impl From<Value> for Sample {
    fn from(value: Value) -> Self {
        Self { input: value.clone(), output: value }
    }
}

pub(crate) struct Sampler<'a> {
    grammar: &'a Grammar,
    rng: Rng,
}

impl<'a> Sampler<'a> {
    pub(crate) fn new(grammar: &'a Grammar) -> Self {
        Self { grammar, rng: Rng::with_seed(1) }
    }

    /// A sample that the validator accepts. A few tries miss, on `not` and `if`.
    pub(crate) fn valid(&mut self, name: &str) -> Sample {
        let grammar = self.grammar;
        let mut tries = (0..200).map(|_| self.definition(name));
        let valid = tries.find(|sample| grammar.allows(name, &sample.input));
        valid.unwrap_or_else(|| panic!("no valid sample of {} {name}", grammar.name))
    }

    /// `value` as text, with the keys of every object in a random order.
    pub(crate) fn shuffled(&mut self, value: &Value) -> String {
        match value {
            Value::Array(items) => {
                let items: Vec<_> = items.iter().map(|item| self.shuffled(item)).collect();
                format!("[{}]", items.join(","))
            }
            Value::Object(members) => {
                let member = |(key, value)| format!("{}:{}", json!(key), self.shuffled(value));
                let mut members: Vec<_> = members.iter().map(member).collect();
                self.rng.shuffle(&mut members);
                format!("{{{}}}", members.join(","))
            }
            _ => value.to_string(),
        }
    }

    fn definition(&mut self, name: &str) -> Sample {
        let sample = self.value(&self.grammar.definitions[name], name);
        // The data of an error is kept raw.
        if name == "Error" { sample.input.into() } else { sample }
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        self.rng.choice(choices).unwrap().clone()
    }

    fn value(&mut self, schema: &Value, owner: &str) -> Sample {
        if let Some(target) = schema["$ref"].as_str() {
            return self.definition(target.trim_start_matches("#/$defs/"));
        }
        if schema.get("properties").is_some() {
            return self.object(schema, owner);
        }
        if let Some(part) = self.part(schema, owner) {
            return part;
        }
        if let Some(constant) = schema.get("const") {
            return constant.clone().into();
        }
        let ty = match &schema["type"] {
            Value::Array(types) => &types[usize::from(self.rng.u8(..4) == 0)],
            ty => ty,
        };
        let raw = json!({ "k": [null, 1, -2.5, { "type": "text" }], "none": null });
        match ty.as_str() {
            None => self.pick(&[raw, json!("text"), json!([]), json!(false)]).into(),
            Some("null") => Value::Null.into(),
            Some("boolean") => json!(self.rng.bool()).into(),
            Some("string") => {
                self.pick(&[json!("_x"), json!("/a b"), json!("\"é\n😀"), json!("")]).into()
            }
            Some("number") => self.pick(&[json!(0.1), json!(0.75), json!(-1234.5)]).into(),
            Some("integer") => self.integer(schema).into(),
            Some("array") => {
                let items = self.several(&schema["items"], owner);
                Sample {
                    input: items.iter().map(|item| item.input.clone()).collect(),
                    output: items.into_iter().map(|item| item.output).collect(),
                }
            }
            Some(_) => match &schema["additionalProperties"] {
                Value::Null => json!({}).into(),
                Value::Bool(_) => self.pick(&[raw, json!({})]).into(),
                value => {
                    let mut map = Sample::from(json!({}));
                    for (key, item) in ["a", "type"].into_iter().zip(self.several(value, owner)) {
                        (map.input[key], map.output[key]) = (item.input, item.output);
                    }
                    map
                }
            },
        }
    }

    fn several(&mut self, schema: &Value, owner: &str) -> Vec<Sample> {
        (0..self.rng.u8(..3)).map(|_| self.value(schema, owner)).collect()
    }

    fn integer(&mut self, schema: &Value) -> Value {
        let extreme = match schema["format"].as_str().unwrap() {
            "uint16" => json!(u16::MAX),
            "uint32" => json!(u32::MAX),
            "uint64" => json!(u64::MAX),
            "int32" => json!(i32::MIN),
            _ => json!(i64::MIN),
        };
        self.pick(&[extreme, json!(1), json!(7)])
    }

    /// A sample of what `schema` includes, or of one of its alternatives.
    fn part(&mut self, schema: &Value, owner: &str) -> Option<Sample> {
        let parts = ["allOf", "anyOf", "oneOf"].iter().find_map(|key| schema[key].as_array())?;
        let part = self.rng.choice(parts)?;
        Some(self.value(part, owner))
    }

    fn object(&mut self, schema: &Value, owner: &str) -> Sample {
        let (mut input, mut output) = (Map::new(), Map::new());
        for (key, property) in schema["properties"].as_object().unwrap() {
            let required = is_required(schema, key);
            if required || self.rng.u8(..4) > 0 {
                let sample = self.value(property, owner);
                input.insert(key.clone(), sample.input);
                if required || !self.means_absent(owner, key, property, &sample.output) {
                    output.insert(key.clone(), sample.output);
                }
            } else if let Some(default) = property.get("default") {
                output.insert(key.clone(), default.clone());
            }
        }
        if let Some(Sample { input: Value::Object(part), output: kept }) = self.part(schema, owner)
        {
            output.retain(|key, _| !part.contains_key(key));
            output.extend(kept.as_object().unwrap().clone());
            input.extend(part);
        }
        if schema["title"] == "other" {
            input.insert("extra".into(), json!({ "kept": null }));
            return Value::from(input).into();
        }
        let mut output = Value::from(output);
        drop_unstable_default(&mut output);
        Sample { input: input.into(), output }
    }

    fn means_absent(&self, owner: &str, key: &str, property: &Value, value: &Value) -> bool {
        if value.is_null() {
            return !is_three_state(self.grammar, owner, key);
        }
        let is_map = property["type"] == "object" && *value == json!({});
        let is_list = property["type"] == "array" && *value == json!([]);
        (is_map || is_list) && property.get("default").is_none()
    }
}

pub(crate) fn is_required(schema: &Value, key: &str) -> bool {
    schema["required"].as_array().is_some_and(|keys| keys.contains(&key.into()))
}

/// The one unstable field that has a default is not written at it.
fn drop_unstable_default(value: &mut Value) {
    if let Value::Object(members) = value {
        members.retain(|key, value| key != "acp" || *value != false);
        members.values_mut().for_each(drop_unstable_default);
    }
}

fn is_three_state(grammar: &Grammar, owner: &str, key: &str) -> bool {
    if owner == "CursorUpdate" {
        return key != "anchor";
    }
    if grammar.name.starts_with("v1") {
        let whole = matches!(owner, "CompactionUpdate" | "SubagentUpdate" | "SessionMessage");
        return whole || owner == "SessionInfoUpdate" && key != "_meta";
    }
    // Version 2 marks the updates that patch.
    grammar.definitions["SessionUpdate"]["anyOf"].as_array().unwrap().iter().any(|update| {
        update["allOf"][0]["$ref"] == format!("#/$defs/{owner}")
            && update["x-state"].to_string().contains("upsert")
    })
}
