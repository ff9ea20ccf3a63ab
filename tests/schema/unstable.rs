//! What is particular to the unstable schema.

use acp_sansio::v1::unstable::*;
use serde_json::json;

use crate::{read, written};

#[test]
fn null_in_an_mcp_answer_is_a_value() {
    for json in
        [json!({ "result": null }), json!({ "error": { "code": 1, "message": "m", "data": null } })]
    {
        assert_eq!(written(&read::<MessageMcpResponse>(json.clone())), json);
    }
}

#[test]
fn a_tool_call_without_its_session_is_dropped_on_reading_and_fails_to_encode() {
    let request = MessageMcpRequest::new("server", "1", "tools/list");
    let mut json = written(&request);
    json["toolCallId"] = json!("t");
    assert_eq!(read::<MessageMcpRequest>(json), request);

    let error = serde_json::to_string(&request.tool_call_id("t")).unwrap_err();
    assert_eq!(error.to_string(), "`tool_call_id` is set without `session_id`");
}

#[test]
fn debug_hides_the_headers_of_a_provider() {
    let request = SetProviderRequest::new("main", LlmProtocol::Openai, "https://example.com");
    let shown = format!("{:?}", request.headers([("Authorization", "hunter2")]));
    assert!(
        shown.contains(r#""Authorization": <redacted>"#) && !shown.contains("hunter2"),
        "{shown}"
    );
}
