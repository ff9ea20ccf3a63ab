//! Fields that tell absent from null.

use acp_sansio::v1::schema::*;
use serde_json::json;

use crate::{read, written};

#[test]
fn absent_keeps_null_clears_and_a_value_replaces() {
    for (json, expected) in [
        (json!({}), Some("old")),
        (json!({ "title": null }), None),
        (json!({ "title": "new" }), Some("new")),
    ] {
        let update: SessionInfoUpdate = read(json.clone());
        assert_eq!(written(&update), json);
        let mut title = Some("old".to_owned());
        update.title.apply(&mut title);
        assert_eq!(title.as_deref(), expected);
    }
}

#[test]
fn an_invalid_value_keeps() {
    assert_eq!(read::<SessionInfoUpdate>(json!({ "title": 1 })).title, Patch::Keep);
}

#[test]
fn null_changes_nothing_in_a_tool_call_of_version_1() {
    let update = json!({ "toolCallId": "t", "title": null, "content": null, "rawOutput": null });
    assert_eq!(read::<ToolCallUpdate>(update), ToolCallUpdate::new("t"));
}

#[cfg(feature = "v2")]
#[test]
fn null_clears_in_a_tool_call_of_version_2_raw_values_and_meta_too() {
    let json = json!({ "toolCallId": "t", "locations": null, "rawOutput": null, "_meta": null });
    let update: acp_sansio::v2::schema::ToolCallUpdate = read(json.clone());
    assert_eq!((&update.raw_input, &update.raw_output), (&Patch::Keep, &Patch::Clear));
    assert_eq!(update.meta, Patch::Clear);
    assert_eq!(written(&update), json);
}
