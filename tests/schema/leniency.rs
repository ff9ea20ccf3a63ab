//! What is forgiven on reading, field by field as the grammar annotates it.

use acp_sansio::v1::schema::*;
use serde_json::{Value, json};

use crate::grammar::{Grammar, Type, every_type};
use crate::samples::{Sampler, is_required};
use crate::{read, refusal};

/// One property of one struct, in a valid instance.
struct Case {
    grammar: &'static Grammar,
    ty: &'static Type,
    key: &'static str,
    property: &'static Value,
    required: bool,
    instance: Value,
}

impl Case {
    fn has(&self, annotation: &str) -> bool {
        self.property[format!("x-deserialize-{annotation}")] == true
    }

    fn with(&self, value: Option<Value>) -> Value {
        let mut members = self.instance.as_object().unwrap().clone();
        members.remove(self.key);
        members.extend(value.map(|value| (self.key.to_owned(), value)));
        members.into()
    }

    fn recode(&self, value: Option<Value>) -> Option<Value> {
        self.ty.recode(&self.with(value).to_string()).ok()
    }

    /// `None` for a raw value, which may be anything.
    fn invalid_value(&self) -> Option<Value> {
        let invalid = |it: &Value| !self.grammar.allows(self.ty.name, &self.with(Some(it.clone())));
        [json!(1.5), json!("text")].into_iter().find(invalid)
    }

    fn name(&self) -> String {
        format!("{} {}.{} in {}", self.grammar.name, self.ty.name, self.key, self.instance)
    }
}

fn cases(wanted: impl Fn(&Case) -> bool) -> Vec<Case> {
    let mut cases = Vec::new();
    // An error's data is kept raw, whatever its code.
    for (grammar, ty) in every_type().filter(|(_, ty)| ty.name != "Error") {
        let schema = &grammar.definitions[ty.name];
        let mut sampler = Sampler::new(grammar);
        for (key, property) in schema["properties"].as_object().into_iter().flatten() {
            let (required, instance) = (is_required(schema, key), sampler.valid(ty.name).input);
            cases.push(Case { grammar, ty, key, property, required, instance });
        }
    }
    cases.retain(wanted);
    assert!(cases.len() > 10);
    cases
}

#[test]
fn default_on_error_reads_an_invalid_value_as_absent_or_empty() {
    for case in cases(|case| case.has("default-on-error")) {
        let Some(invalid) = case.invalid_value() else { continue };
        let expected = case.recode(case.required.then(|| json!([])));
        assert_eq!(case.recode(Some(invalid)), expected, "{}", case.name());
        assert!(expected.is_some() || case.property["minItems"] == 1, "{}", case.name());
    }
}

#[test]
fn any_other_invalid_value_is_refused() {
    for case in cases(|case| !case.has("default-on-error")) {
        let Some(invalid) = case.invalid_value() else { continue };
        assert_eq!(case.recode(Some(invalid)), None, "{}", case.name());
    }
}

#[test]
fn a_missing_required_key_is_refused_whatever_its_annotations() {
    for case in cases(|case| case.required) {
        assert_eq!(case.recode(None), None, "{}", case.name());
    }
}

#[test]
fn an_invalid_item_is_dropped_only_with_skip_invalid_items() {
    for case in
        cases(|case| case.instance[case.key].is_array() && case.property["items"].is_object())
    {
        let valid = case.instance[case.key].clone();
        let mut items = valid.as_array().unwrap().clone();
        items.insert(0, json!(1.5));
        let expected = match (case.has("skip-invalid-items"), case.has("default-on-error")) {
            (true, _) => Some(case.recode(Some(valid)).unwrap()),
            (false, true) => Some(case.recode(None).unwrap()),
            (false, false) => None,
        };
        assert_eq!(case.recode(Some(items.into())), expected, "{}", case.name());
    }
}

#[test]
fn default_on_null_reads_null_as_empty() {
    for case in cases(|case| case.has("default-on-null")) {
        let empty = if case.property["type"] == "array" { json!([]) } else { json!({}) };
        let expected = case.recode(Some(empty)).unwrap();
        assert_eq!(case.recode(Some(Value::Null)), Some(expected), "{}", case.name());
    }
}

#[test]
fn a_refusal_names_the_place_and_does_not_quote_the_value() {
    let prompt = json!({ "sessionId": "s", "prompt": [{ "type": "text", "text": ["secret"] }] });
    assert_eq!(refusal::<PromptRequest>(prompt), "`prompt.text` is not a string");
    assert_eq!(refusal::<SessionUpdate>(json!({})), "`sessionUpdate` is missing");
    assert_eq!(refusal::<SessionUpdate>(json!([])), "expected an object");
}

#[test]
fn a_whole_number_may_be_written_as_a_float() {
    assert_eq!(read::<UsageUpdate>(json!({ "used": 2.0, "size": 1e3 })), UsageUpdate::new(2, 1000));
}

#[test]
fn a_value_out_of_bounds_is_invalid() {
    let notice = json!({ "severity": "info", "title": "" });
    assert_eq!(refusal::<Notice>(notice), "`title` is not a string of an allowed length");
}

#[cfg(feature = "v2")]
#[test]
fn bounds_follow_the_leniency_of_their_field() {
    use acp_sansio::v2::schema::{IdempotencyKey, PromptRequest, ToolCallLocation};

    assert_eq!(read::<ToolCallLocation>(json!({ "path": "/a", "line": 0 })).line, None);
    assert!(
        refusal::<PromptRequest>(json!({ "sessionId": "s", "prompt": [] })).contains("`prompt`")
    );
    assert_eq!(read::<IdempotencyKey>(json!("é".repeat(255))).as_str().len(), 510);
    assert!(refusal::<IdempotencyKey>(json!("k".repeat(256))).contains("length"));
}
