//! The traffic checker and the transcript format.

use acp_sansio::Side::{self, Agent, Client};
use acp_sansio::testing::Checker;
use acp_sansio::testing::transcript::{self, Entry, Recorder};

use crate::pair::*;

fn result(id: i64, result: Value) -> Value {
    json!({ "jsonrpc": "2.0", "id": id, "result": result })
}

/// Each finding as its line, side and rule, or `note`. A string stands for itself on the wire.
fn findings(lines: impl IntoIterator<Item = (Side, Value)>) -> Vec<String> {
    let (mut checker, mut found) = (Checker::new(), Vec::new());
    for (number, (from, line)) in (1..).zip(lines) {
        found.extend(checker.check(
            number,
            from,
            line.as_str().map_or(line.to_string(), Into::into),
        ));
    }
    found.extend(checker.finish());
    let rule = |it: &acp_sansio::testing::Finding| it.breach().map_or("note", |it| it.rule.id());
    found.iter().map(|it| format!("{} {} {}", it.line, it.side, rule(it))).collect()
}

fn handshake(asked: Value, agreed: u16) -> [(Side, Value); 2] {
    [
        (Client, raw_request(0, "initialize", json!({ "protocolVersion": asked }))),
        (Agent, result(0, json!({ "protocolVersion": agreed }))),
    ]
}

/// The findings for lines 5 and on of a connection that has the session `s`.
fn in_session(lines: impl IntoIterator<Item = (Side, Value)>) -> Vec<String> {
    let session =
        [(Client, request(1, &new_session())), (Agent, result(1, json!({ "sessionId": "s" })))];
    findings(handshake(json!(1), 1).into_iter().chain(session).chain(lines))
}

#[test]
fn a_breach_names_its_line_side_and_rule_and_checking_goes_on() {
    let found = in_session([
        (Client, request(2, &prompt("s"))),
        (Agent, request(2, &write_file("s"))),
        (Client, result(2, json!({}))),
        (Agent, request(3, &permission("s"))),
        (Client, result(3, json!(RequestPermissionResponse::selected("other")))),
        (Agent, update("t", chunk("a"))),
        (Agent, result(2, json!({ "stopReason": "end_turn" }))),
        (Agent, result(2, json!({ "stopReason": "end_turn" }))),
    ]);
    let expected = [
        "6 agent gate.method",
        "9 client perm.answer",
        "10 agent session.active",
        "12 agent rpc.one-response",
    ];
    assert_eq!(found, expected);
}

#[test]
fn unknown_methods_fields_and_kinds_are_notes_and_are_given_once() {
    let video = json!({ "sessionId": "s", "prompt": [{ "type": "video" }] });
    let found = in_session([
        (Agent, raw_notification("vendor/notify", json!({}))),
        (Agent, raw_notification("vendor/notify", json!({}))),
        (Agent, update("s", json!({ "sessionUpdate": "cursor_update", "cursorId": "c" }))),
        (Agent, update("s", merged(chunk("a"), json!({ "extra": 1, "messageId": null })))),
        (Client, raw_request(2, "session/prompt", video)),
    ]);
    assert_eq!(
        found,
        ["5 agent note", "7 agent note", "8 agent note", "9 client note", "9 agent note"]
    );
}

#[test]
fn a_session_that_a_raw_call_made_is_adopted_with_its_early_updates() {
    let found = in_session([
        (Client, raw_request(2, "session/fork", attach("s"))),
        (Agent, update("fork", chunk("history"))),
        (Agent, update("nobody", chunk("history"))),
        (Agent, result(2, json!({ "sessionId": "fork" }))),
        (Client, request(3, &prompt("fork"))),
        (Agent, result(3, json!({ "stopReason": "end_turn" }))),
    ]);
    assert_eq!(found, ["5 client note", "7 agent session.active"]);
}

#[test]
fn the_answer_to_a_bad_line_is_not_a_second_breach() {
    let error =
        |id| json!({ "jsonrpc": "2.0", "id": id, "error": { "code": -32700, "message": "?" } });
    let found = in_session([
        (Client, json!("{not json")),
        (Agent, error(json!(null))),
        (Client, json!(r#"{"id":7,"method":"m","params":oops}"#)),
        (Agent, error(json!(7))),
        (
            Agent,
            json!({ "method": "session/update", "params": { "sessionId": "s", "update": chunk("a") } }),
        ),
        (Client, error(json!(null))),
    ]);
    let expected = [
        "5 client rpc.envelope",
        "7 client rpc.envelope",
        "9 agent rpc.envelope",
        "10 client rpc.one-response",
    ];
    assert_eq!(found, expected);
}

#[test]
fn one_early_or_unreadable_request_sets_off_no_chain_of_breaches() {
    let [offer, answer] = handshake(json!(1), 1);
    let new = (Client, request(1, &new_session()));
    let rest = [(Agent, result(1, json!({ "sessionId": "s" }))), (Agent, update("s", chunk("a")))];
    let pipelined = [offer, new.clone(), answer].into_iter().chain(rest.clone());
    assert_eq!(findings(pipelined), ["2 client init.first"]);
    let unreadable = handshake(json!("1"), 1).into_iter().chain([new]).chain(rest);
    assert_eq!(findings(unreadable), ["1 client rpc.shape", "2 agent note"]);
}

#[test]
fn under_an_unknown_version_only_json_rpc_is_checked() {
    let rest =
        [(Agent, raw_notification("session/update", json!({}))), (Agent, result(5, json!({})))];
    let under = |agreed| findings(handshake(json!(99), agreed).into_iter().chain(rest.clone()));
    assert_eq!(under(99), ["2 agent note", "4 agent rpc.one-response"]);
    assert_eq!(under(1), ["3 agent rpc.shape", "4 agent rpc.one-response"]);
}

#[test]
fn a_finding_is_one_line_whatever_the_peer_calls_things() {
    let line = raw_notification("a\n\x1b[2J", json!({})).to_string();
    let text = Checker::new().check(1, Agent, line)[0].to_string();
    assert!(text.starts_with("line 1: agent: breach: `a\\n\\u{1b}[2J`"), "{text}");
}

#[test]
fn a_recording_reads_back_line_for_line() {
    let (mut recorder, mut file) = (Recorder::new(Agent), Vec::new());
    "é\"\\\r\n\nlast".as_bytes().chunks(1).for_each(|byte| recorder.feed(byte, &mut file));
    recorder.end(&mut file);
    recorder.end(&mut file);
    let lines = (1..).zip(["é\"\\\r", "", "last"].map(|line| Entry::new(Agent, line)));
    assert_eq!(transcript::parse(&file).unwrap(), Vec::from_iter(lines));
}

#[test]
fn a_transcript_may_be_untidy_and_a_bad_line_is_named() {
    let untidy = "\u{feff}{ \"at\": 1, \"line\": \"x\", \"from\": \"client\" }\r\n\r\n";
    assert_eq!(transcript::parse(untidy.as_bytes()).unwrap(), [(1, Entry::new(Client, "x"))]);
    for (line, cause) in [
        (&b"{\"from\":\"client\",\"li"[..], "cut short"),
        (b"{\"from\":\"editor\",\"line\":\"\"}", "`from`"),
        (b"{\"from\":\"agent\",\"line\":{}}", "`line`"),
        (b"{\0\"\0", "UTF-8"),
    ] {
        let error = transcript::parse(&[untidy.as_bytes(), line].concat()).unwrap_err().to_string();
        assert!(error.starts_with("line 3 ") && error.contains(cause), "{error}");
    }
}

#[test]
fn each_value_that_a_connection_would_forgive_is_a_breach_with_its_path() {
    let diff = json!({ "type": "diff", "path": "/a", "new_text": "b" });
    let call = json!({ "toolCallId": "t", "title": "T", "status": "done", "kind": "bash", "content": [diff] });
    let entry = json!({ "content": "c", "priority": "urgent", "status": "pending" });
    let mut lines = Vec::from(handshake(json!(1), 1));
    lines.extend([
        (Client, request(1, &new_session())),
        (Agent, result(1, json!({ "sessionId": "s", "models": {} }))),
        (Agent, update("s", merged(call, json!({ "sessionUpdate": "tool_call" })))),
        (Agent, update("s", json!({ "sessionUpdate": "plan", "entries": [entry] }))),
    ]);
    let mut checker = Checker::new();
    let found =
        (1..).zip(lines).flat_map(|(at, (from, it))| checker.check(at, from, it.to_string()));
    let mut found: Vec<_> = found.map(|it| (it.breach().is_some(), it.to_string())).collect();
    found.sort();
    let expected = [
        (false, "`models` is unknown"),
        (true, "`update.content[].newText` is missing"),
        (true, "`update.kind` is not one of `read`"),
        (true, "`update.status` is not one of `pending`"),
        (true, "`update.entries[].priority` is not one of `high`"),
    ];
    assert_eq!(found.len(), expected.len(), "{found:#?}");
    for ((is_breach, text), (breach, part)) in found.iter().zip(expected) {
        assert!(*is_breach == breach && text.contains(part), "{text}");
    }
}
