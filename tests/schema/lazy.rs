//! Open values and unknown fields.

use acp_sansio::v1::schema::*;
use serde_json::{Value, json};

#[test]
fn an_open_value_is_written_as_it_came_and_reads_as_a_value() {
    let long = "é".repeat(9000);
    let text = format!(
        r#"{{"z":[null,true,false,0,15,16,2305843009213693951,2305843009213693952,18446744073709551615,-1,0.1,[],{{}}],"":"{long}","a":{{"\n":"\""}}}}"#
    );
    let mut lazy: Lazy<Value> = serde_json::from_str(&text).unwrap();
    assert_eq!(serde_json::to_string(&lazy).unwrap(), text);
    assert_eq!(lazy.clone().to_string(), text);
    let meta: Meta = serde_json::from_str(&text).unwrap();
    assert_eq!(["z", "", "a", "\n"].map(|key| meta.contains_key(key)), [true, true, true, false]);
    let mut value: Value = serde_json::from_str(&text).unwrap();
    assert_eq!(lazy, value);

    (lazy["a"], value["a"]) = (json!(1), json!(1));
    assert_eq!(json!(lazy.clone()), value);
    assert_eq!(lazy.into_inner(), value);
}

#[test]
fn the_outermost_struct_keeps_the_unknown_fields_of_an_object() {
    let given =
        json!({ "id": "m", "name": "M", "type": "boolean", "currentValue": true, "rank": 1 });
    let option: SessionConfigOption = serde_json::from_value(given.clone()).unwrap();
    assert_eq!(json!(option.unknown_fields()), json!({ "rank": 1 }));
    assert_eq!(option.kind, SessionConfigBoolean::new(true).into());
    assert_eq!(json!(option), given);

    let given =
        json!({ "sessionId": "s", "configId": "m", "type": "boolean", "value": true, "why": [] });
    let set: SetSessionConfigOptionRequest = serde_json::from_value(given.clone()).unwrap();
    assert_eq!((json!(set.unknown_fields()), json!(set)), (json!({ "why": [] }), given));
}

#[test]
fn an_unknown_field_never_repeats_the_tag_of_a_union_that_its_value_is_put_in() {
    let given = r#"{"toolCallId":"t","sessionUpdate":{"a":["tool_call",1.5]},"more":1}"#;
    let update = SessionUpdate::from(serde_json::from_str::<ToolCallUpdate>(given).unwrap());
    assert_eq!(
        serde_json::to_string(&update).unwrap(),
        r#"{"sessionUpdate":"tool_call_update","toolCallId":"t","more":1}"#
    );
}

#[test]
fn an_unknown_field_never_repeats_a_field_of_a_variant_that_is_set_later() {
    let given =
        json!({ "id": "m", "name": "M", "type": "select", "currentValue": "a", "options": [] });
    let mut stray = given.clone();
    (stray["type"], stray["currentValue"], stray["options"]) =
        (json!("boolean"), json!(true), json!(7));
    let mut option: SessionConfigOption = serde_json::from_value(stray).unwrap();
    option.kind = SessionConfigSelect::new("a", Vec::<SessionConfigSelectOption>::new()).into();
    assert_eq!(json!(option), given);
}

#[test]
fn debug_shows_no_unknown_field() {
    let given = json!({ "name": "n", "version": "1", "apiKey": "hunter2" });
    let shown = format!("{:?}", serde_json::from_value::<Implementation>(given).unwrap());
    assert!(shown.ends_with(".. }") && !shown.contains("hunter2"), "{shown}");
}
