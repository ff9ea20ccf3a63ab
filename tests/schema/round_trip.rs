//! Valid input survives, and what we write is valid.

use acp_sansio::v1::schema::{SessionNotification, SessionUpdate};
use serde_json::json;

use crate::grammar::every_type;
use crate::samples::Sampler;
use crate::{bytes, read};

#[test]
fn valid_input_in_any_key_order_is_written_back_whole_and_valid() {
    for (grammar, ty) in every_type() {
        let mut sampler = Sampler::new(grammar);
        let variants =
            ["anyOf", "oneOf"].iter().find_map(|key| grammar.definitions[ty.name][key].as_array());
        for _ in 0..30 + 10 * variants.map_or(0, Vec::len) {
            let sample = sampler.valid(ty.name);
            let text = sampler.shuffled(&sample.input);
            let case = format!("{} {}: {text}", grammar.name, ty.name);
            let output = ty.recode(&text).unwrap_or_else(|error| panic!("{case}: {error}"));
            assert_eq!(output, sample.output, "{case}");
            assert!(grammar.allows(ty.name, &output), "{case}");
        }
    }
}

#[test]
fn unknown_fields_are_kept_at_every_depth() {
    let content = json!({ "text": "hi", "type": "text", "new": 1 });
    let update = json!({ "content": content, "sessionUpdate": "agent_message_chunk", "new": {} });
    let given = json!({ "sessionId": "s", "update": update, "new": [] });
    let notification = read::<SessionNotification>(given.clone());
    assert_eq!(notification.update.agent_text(), Some("hi"));
    assert_eq!(json!(notification.unknown_fields()), json!({ "new": [] }));
    assert_eq!(json!(notification), given);
}

#[test]
fn tags_are_written_first() {
    assert_eq!(
        bytes(&SessionNotification::new("s", SessionUpdate::agent_message("hi"))),
        r#"{"sessionId":"s","update":{"sessionUpdate":"agent_message_chunk","content":{"type":"text","text":"hi"}}}"#,
    );
}
