//! Extension and raw methods, unknown data, and the tap.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc;

use acp_sansio::rpc::Direction;
use serde::{Deserialize, Serialize};

use crate::pair::*;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Weather {
    city: String,
}

impl acp_sansio::Request for Weather {
    const METHOD: &'static str = "_example.com/weather";
    type Response = f64;
}

#[test]
fn ext_underscore_a_typed_extension_goes_there_and_back() {
    let mut pair = Pair::plain();
    let params = Weather { city: "Oslo".into() };
    let call = pair.client.request(&params).unwrap();
    assert_eq!(pair.settle(), [raw_request(2, "_example.com/weather", json!({ "city": "Oslo" }))]);
    let Event::Request(ClientRequest::Raw(message, reply)) = pair.agent.event() else { panic!() };
    assert_eq!(message.parse::<Weather>().unwrap(), params);
    assert_eq!(message.parse::<Vec<u8>>().unwrap_err().code, ErrorCode::INVALID_PARAMS);
    pair.agent.respond(reply.typed::<Weather>(), &-0.1).unwrap();
    pair.settle();
    assert_eq!(pair.client.result(call).unwrap(), -0.1);

    let call = pair.client.request(&params).unwrap();
    pair.client.hear(response(call, json!("hunter2")));
    assert_matches!(pair.client.result(call), Err(it @ Error::Breach(_)) if !it.to_string().contains("hunter2"));
}

#[test]
fn ext_underscore_any_unknown_name_arrives_raw_and_is_not_found_if_ignored() {
    let mut pair = Pair::plain();
    pair.agent.notify_raw("vendor/notify", &json!({ "a": 1 })).unwrap();
    let call = pair.agent.request_raw("vendor/drain", &json!({})).unwrap();
    pair.settle();
    assert_matches!(pair.client.event(), Event::Notification(AgentNotification::Raw(it))
        if it.method == "vendor/notify" && it.params == json!({ "a": 1 }));
    drop(pair.client.event());
    pair.settle();
    assert_eq!(pair.agent.result(call).unwrap_err().code(), Some(ErrorCode::METHOD_NOT_FOUND));
}

#[test]
fn a_session_made_by_a_raw_call_is_adopted_and_its_early_replay_is_no_breach() {
    let mut pair = Pair::plain();
    let call = pair.client.request_raw("session/fork", &attach("s")).unwrap();
    pair.settle();
    let reply = token!(pair.agent, ClientRequest::Raw);
    pair.agent.adopt(&"fork".into()).unwrap();
    pair.update("fork", chunk("history"));
    pair.agent.respond(reply, &json!({ "sessionId": "fork" })).unwrap();
    pair.settle();
    pair.client.result(call).unwrap();

    pair.client.refuses(Rule::SessionUnknown, |client| client.request(&prompt("fork")));
    pair.client.adopt(&"fork".into()).unwrap();
    pair.client.request(&SetSessionModeRequest::new("fork", "any")).unwrap();
    pair.settle();
    token!(pair.agent, ClientRequest::SetSessionMode);
}

#[test]
fn ext_closed_variants_an_unknown_or_unstable_update_keeps_its_payload() {
    let mut client = Pair::plain().client;
    let cursor = json!({ "sessionUpdate": "cursor_update", "cursorId": "c" });
    for kind in [json!({ "sessionUpdate": "weather", "sky": [1] }), cursor] {
        client.hear(update("s", kind.clone()));
        assert_matches!(client.event(), Event::Notification(AgentNotification::Update(it))
            if matches!(it.update, SessionUpdate::Unknown(_)) && json!(it.update) == kind);
    }
}

#[test]
fn the_tap_sees_every_frame_as_it_is_and_no_refused_one() {
    let mut end = bare();
    let (sender, frames) = mpsc::channel();
    end.set_tap(move |direction, frame| sender.send((direction, frame.to_vec())).unwrap());
    end.notify_raw("m", &json!([])).unwrap();
    end.notify_raw("m", &json!(1)).unwrap_err();
    end.receive(b"\nno\xff");
    end.receive(b"ise\n");
    let sent = br#"{"jsonrpc":"2.0","method":"m","params":[]}"#;
    assert_eq!(frames.try_recv(), Ok((Direction::Sent, sent.to_vec())));
    assert_eq!(frames.try_recv(), Ok((Direction::Received, b"no\xffise".to_vec())));
    assert_matches!(frames.try_recv(), Ok((Direction::Sent, _)));
    assert!(frames.try_recv().is_err());
}

#[derive(Deserialize)]
struct Explosive;

impl Serialize for Explosive {
    fn serialize<S: serde::Serializer>(&self, _: S) -> Result<S::Ok, S::Error> {
        panic!("in the middle of a frame")
    }
}

impl acp_sansio::Request for Explosive {
    const METHOD: &'static str = "_explode";
    type Response = Self;
}

#[test]
fn a_panic_while_encoding_leaves_no_half_frame() {
    let mut end = bare();
    catch_unwind(AssertUnwindSafe(|| end.request(&Explosive))).unwrap_err();
    assert_eq!(end.usage(), Default::default());
}

#[test]
fn a_panic_while_encoding_a_result_still_answers() {
    let mut end = bare();
    end.hear(raw_request(1, "_explode", json!({})));
    let Event::Request((_, reply)) = end.event() else { panic!() };
    let respond = || end.respond(reply.typed::<Explosive>(), &Explosive);
    catch_unwind(AssertUnwindSafe(respond)).unwrap_err();
    assert_eq!(end.errors(), json!([[1, -32603]]));
}
