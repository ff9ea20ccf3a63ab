//! Building values, showing them, and what cannot be written.

use std::collections::BTreeSet;

use acp_sansio::v1::schema::*;
use serde_json::json;

use crate::{bytes, read, written};

#[test]
fn constructors_and_setters_convert_their_arguments() {
    let call = ToolCall::new("t", "Edit")
        .kind(ToolKind::Edit)
        .content(["done"])
        .locations([ToolCallLocation::new(AbsolutePath::new("/a").unwrap()).line(3)])
        .raw_input(json!({ "a": 1 }));
    let expected = json!({
        "sessionUpdate": "tool_call", "toolCallId": "t", "title": "Edit", "kind": "edit",
        "content": [{ "type": "content", "content": { "type": "text", "text": "done" } }],
        "locations": [{ "path": "/a", "line": 3 }],
        "rawInput": { "a": 1 },
    });
    assert_eq!(written(&SessionUpdate::from(call)), expected);
}

#[test]
fn permission_answers_have_short_forms() {
    let selected = json!({ "outcome": { "outcome": "selected", "optionId": "yes" } });
    assert_eq!(written(&RequestPermissionResponse::selected("yes")), selected);
    let cancelled = json!({ "outcome": { "outcome": "cancelled" } });
    assert_eq!(written(&RequestPermissionResponse::cancelled()), cancelled);
    #[cfg(feature = "v2")]
    assert_eq!(written(&acp_sansio::v2::schema::RequestPermissionResponse::cancelled()), cancelled);
}

#[test]
fn defaults_are_written_the_same_with_any_features() {
    assert_eq!(bytes(&McpCapabilities::new()), r#"{"http":false,"sse":false}"#);
    let session = NewSessionRequest::new(AbsolutePath::new("/a").unwrap());
    assert_eq!(bytes(&session), r#"{"cwd":"/a","mcpServers":[]}"#);
    assert_eq!(bytes(&ElicitationSchema::new()), r#"{"properties":{},"type":"object"}"#);
}

#[test]
fn an_id_is_looked_up_by_its_text() {
    let sessions = BTreeSet::from([SessionId::from("a")]);
    assert!(sessions.contains("a") && !sessions.contains("b"));
}

#[test]
fn a_float_that_json_cannot_hold_fails_to_encode() {
    for number in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY] {
        let usage = UsageUpdate::new(1, 2).cost(Cost::new(number, "USD"));
        let error = serde_json::to_string(&usage).unwrap_err().to_string();
        assert!(error.starts_with("`amount` is not a number"), "{error}");
        assert!(serde_json::to_string(&Annotations::new().priority(number)).is_err());
        assert!(serde_json::to_string(&ElicitationContentValue::from(number)).is_err());
    }
}

#[test]
fn a_value_out_of_bounds_fails_to_encode() {
    let error = serde_json::to_string(&Notice::new(NoticeSeverity::Info, "")).unwrap_err();
    assert_eq!(error.to_string(), "`title` is not a string of an allowed length: at least 1");
}

#[test]
fn debug_shows_the_names_of_variables_and_headers_but_not_their_values() {
    let secret = json!([{ "name": "KEY", "value": "hunter2" }]);
    let request: NewSessionRequest = read(json!({ "cwd": "/", "mcpServers": [
        { "name": "a", "command": "a", "args": [], "env": secret },
        { "type": "http", "name": "b", "url": "u", "headers": secret },
        { "type": "pigeon", "env": secret, "headers": secret },
    ] }));
    let method = AuthMethodTerminal::new("id", "Terminal").env([("KEY", "hunter2")]);
    let shown = format!("{request:?} {method:#?}");
    assert_eq!(shown.matches("KEY").count(), 3, "{shown}");
    assert!(!shown.contains("hunter2"), "{shown}");
    assert_eq!(bytes(&request).matches("hunter2").count(), 4);
}

#[test]
fn an_update_stays_small_enough_to_move() {
    // `preserve_order` makes the `serde_json` values in an update larger.
    let most = 176 + 3 * size_of::<Option<serde_json::Value>>();
    assert!(size_of::<SessionUpdate>() <= most, "{}", size_of::<SessionUpdate>());
    #[cfg(feature = "v2")]
    {
        let size = size_of::<acp_sansio::v2::schema::SessionUpdate>();
        assert!(size <= most + 16, "{size}");
    }
}

#[cfg(feature = "v2")]
#[test]
fn definitions_that_mean_the_same_are_one_type_in_both_versions() {
    use acp_sansio::v2::schema as v2;

    assert_eq!(v2::SessionId::new("s"), SessionId::new("s"));
    assert_eq!(v2::Implementation::new("a", "1"), Implementation::new("a", "1"));
    assert_eq!(v2::ToolKind::Read, ToolKind::Read);
}
