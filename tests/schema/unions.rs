//! Unknown variants, implied tags and flattening.

use acp_sansio::v1::schema::*;
use serde_json::json;

use crate::{bytes, read, refusal, written};

#[test]
fn an_unknown_variant_of_a_closed_union_keeps_its_tag_and_payload() {
    let json = json!({ "a": [1, null], "sessionUpdate": "weather", "_meta": null });
    let update: SessionUpdate = read(json.clone());
    let SessionUpdate::Unknown(unknown) = &update else { panic!("{update:?}") };
    assert_eq!((update.tag(), unknown.tag()), ("weather", "weather"));
    assert_eq!(json!(unknown.payload()), json!({ "a": [1, null], "_meta": null }));
    assert_eq!(written(&update), json);
}

#[test]
fn an_unknown_string_is_kept() {
    assert_eq!(read::<StopReason>(json!("bored")), StopReason::Unknown("bored".into()));
    assert_eq!(written(&StopReason::from("bored")), "bored");
    assert_eq!(read::<AuthState>(json!("unknown")), AuthState::Unknown);
    assert_eq!(read::<AuthState>(json!("expired")), AuthState::Other("expired".into()));
}

#[test]
fn a_known_tag_with_a_bad_payload_is_refused() {
    assert_eq!(refusal::<ContentBlock>(json!({ "type": "text" })), "`text` is missing");
    let terminal = json!({ "type": "terminal", "id": "a", "name": "A", "args": 1 });
    assert_eq!(refusal::<AuthMethod>(terminal), "`args` is not an array");
}

#[test]
fn an_mcp_server_is_stdio_without_a_tag_and_unknown_with_a_new_one() {
    let plain = json!({ "name": "n", "command": "npx", "args": [], "env": [] });
    let tagged = |tag| {
        let mut server = plain.clone();
        server["type"] = json!(tag);
        read::<McpServer>(server)
    };
    assert_eq!(read::<McpServer>(plain.clone()), McpServerStdio::new("n", "npx").into());
    assert_eq!(written(&tagged("stdio")), plain);
    assert!(matches!(tagged("pigeon"), McpServer::Unknown(_)));
}

#[test]
fn an_auth_method_of_an_unknown_type_is_the_agents() {
    let method: AuthMethod = read(json!({ "type": "env_var", "id": "key", "name": "Key" }));
    assert_eq!(method, AuthMethodAgent::new("key", "Key").into());
    assert_eq!(method.id(), "key");
}

#[test]
fn a_config_value_has_a_tag_only_when_it_is_a_boolean() {
    assert_eq!(
        bytes(&SetSessionConfigOptionRequest::new("s", "model", "big")),
        r#"{"sessionId":"s","configId":"model","value":"big"}"#,
    );
    assert_eq!(
        bytes(&SetSessionConfigOptionRequest::new("s", "fast", true)),
        r#"{"sessionId":"s","configId":"fast","type":"boolean","value":true}"#,
    );
    let value = |json| read::<SessionConfigValue>(json);
    assert_eq!(value(json!({ "type": "select", "value": "big" })), "big".into());
    let bad = json!({ "type": "boolean", "value": "true" });
    assert_eq!(refusal::<SessionConfigValue>(bad), "`value` is not a boolean");
}

#[test]
fn a_flattened_unknown_variant_does_not_repeat_its_owners_fields() {
    let json = json!({ "message": "old", "mode": "voice", "sessionId": "s" });
    let mut request: CreateElicitationRequest = read(json);
    request.message = "new".into();
    assert_eq!(bytes(&request), r#"{"message":"new","mode":"voice","sessionId":"s"}"#);
}

#[test]
fn an_unknown_stop_reason_does_not_keep_the_tag_of_its_state() {
    let state: StateUpdate = read(json!({ "state": "idle", "stopReason": "nap", "for": 3 }));
    let StateUpdate::Idle(idle) = state else { panic!("{state:?}") };
    assert_eq!(bytes(&idle), r#"{"stopReason":"nap","for":3}"#);
}

#[test]
fn an_elicitation_with_both_scopes_belongs_to_the_session() {
    let scope: ElicitationScope = read(json!({ "requestId": 1, "sessionId": "s" }));
    assert!(matches!(scope, ElicitationScope::Session(it) if it.session_id == "s"));
}

#[cfg(not(feature = "unstable"))]
#[test]
fn unstable_variants_are_unknown_without_the_feature() {
    let update = read(json!({ "sessionUpdate": "cursor_update", "cursorId": "c" }));
    assert!(matches!(update, SessionUpdate::Unknown(_)));
}
