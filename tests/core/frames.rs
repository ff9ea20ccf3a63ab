//! Messages as frames: routed by a transport, and passed on as they came.

use std::io;

use acp_sansio::rpc::{CallId, Connection, Frame, FrameKind, RequestId, Role, Verbatim};

use crate::pair::*;

/// The kind, id, method and session of each message that `end` has to send.
fn facts(end: &mut Connection<impl Role>) -> Vec<Value> {
    let show = |it: Frame<'_>| {
        let message: Value = serde_json::from_slice(it.bytes()).unwrap();
        assert_eq!(message["id"], json!(it.id()));
        json!([format!("{:?}", it.kind()), it.id(), it.method(), it.session()])
    };
    std::iter::from_fn(|| end.poll_frame()).map(show).collect()
}

fn text(end: &mut Connection<Verbatim>) -> String {
    String::from_utf8(end.poll_frame().unwrap().bytes().into()).unwrap()
}

fn request_in(end: &mut Connection<Verbatim>, message: &str) -> (Frame<'static>, Reply<Value>) {
    end.receive_message(message.as_bytes());
    let Some(Event::Request(request)) = end.poll_event() else { panic!("no request") };
    request
}

fn response_in(end: &mut Connection<Verbatim>, message: &str) -> (CallId, Frame<'static>) {
    end.receive_message(message.as_bytes());
    let Some(Event::Response(call, Ok(frame))) = end.poll_event() else { panic!("no response") };
    (call, frame)
}

#[test]
fn each_outgoing_message_tells_its_kind_id_method_and_session() {
    let mut pair = Pair::plain();
    let (turn, work) = pair.start_turn();
    pair.agent.update(&"s".into(), &typed(chunk("a\nb"))).unwrap();
    let ask = pair.agent.request(&permission("s")).unwrap();
    pair.agent
        .notify_raw("_about", &json!({ "x": { "sessionId": "no" }, "sessionId": "t" }))
        .unwrap();
    pair.agent.notify_raw("_plain", &json!([1])).unwrap();
    pair.agent.respond(work, &StopReason::EndTurn.into()).unwrap();
    pair.agent.hear(request("lost", &prompt("gone")));
    pair.agent.events();
    assert_eq!(
        facts(&mut pair.agent),
        [
            json!(["Notification", null, "session/update", "s"]),
            json!(["Request", wire_id(ask), "session/request_permission", "s"]),
            json!(["Notification", null, "_about", "t"]),
            json!(["Notification", null, "_plain", null]),
            json!(["Result", wire_id(turn), "session/prompt", "s"]),
            json!(["Error", "lost", "session/prompt", "gone"]),
        ]
    );
    assert!(pair.agent.outbound().is_empty());
}

#[test]
fn the_answer_of_a_dropped_token_is_a_frame_too() {
    let mut pair = Pair::plain();
    let (turn, work) = pair.start_turn();
    drop(work);
    assert_eq!(facts(&mut pair.agent), [json!(["Error", wire_id(turn), "session/prompt", "s"])]);
}

#[test]
fn frames_are_the_outbound_bytes_wherever_those_were_cut() {
    for step in [1, 7, 60, 61, 500] {
        let mut end = bare();
        for number in 0..40 {
            end.notify_raw("m", &json!({ "sessionId": number.to_string() })).unwrap();
        }
        while !end.outbound().is_empty() {
            let bytes = end.outbound().to_vec();
            let frames: Vec<_> = end.outbound_frames().collect();
            let joined: Vec<u8> =
                frames.iter().flat_map(|it| [it.bytes(), b"\n"].concat()).collect();
            assert_eq!(joined, bytes);
            for (frame, number) in frames.iter().rev().zip((0..40).rev()).take(frames.len() - 1) {
                assert_eq!(frame.session(), Some(&*number.to_string()));
            }
            end.advance(step);
        }
    }
}

#[test]
fn taking_frames_ends_a_block() {
    let mut end = Connection::<acp_sansio::rpc::Untyped>::new(limits(|it| it.output = 10));
    end.notify_raw("m", &json!({})).unwrap();
    assert_matches!(end.notify_raw("m", &json!({})), Err(Error::Blocked));
    end.poll_frame().unwrap();
    assert_matches!(end.poll_event(), Some(Event::Writable));
}

#[test]
fn a_request_and_its_response_pass_on_with_only_their_ids_changed() {
    // Nothing of this would survive being decoded and encoded again.
    let odd = r#"{ "z":1.10, "big":123456789012345678901234567890,"id":"inner", "sessionId":"\u0073", "z":2e0 }"#;
    let asked = |id| {
        format!(r#"{{"params":{odd},  "extra":[], "id" : {id},"method":"m\/x","jsonrpc":"2.0"}}"#)
    };
    for (key, body) in [("result", odd), ("error", r#"{"message":"no", "code":7,"more":1.0}"#)] {
        let answered = |id| format!(r#"{{"{key}":{body} ,"jsonrpc":"2.0","id":{id}}}"#);
        let (mut front, mut back) = (Connection::default(), Connection::default());

        let (request, reply) = request_in(&mut front, &asked(r#""theirs""#));
        assert_eq!((request.method(), request.session()), (Some("m/x"), Some("s")));
        assert_eq!((request.kind(), request.body()), (FrameKind::Request, Some(odd)));
        let call = back.forward_request(&request).unwrap();
        assert_eq!(text(&mut back), asked("0"));

        let (ended, response) = response_in(&mut back, &answered("0"));
        assert_eq!((ended, response.body()), (call, Some(body)));
        front.forward_response(reply, &response).unwrap();
        assert_eq!(text(&mut front), answered(r#""theirs""#));
        assert_eq!([front.usage(), back.usage()], [Default::default(); 2]);
    }
}

#[test]
fn a_notification_passes_on_whole_and_on_one_line() {
    let (mut front, mut back) = (Connection::<Verbatim>::default(), Connection::default());
    front.receive_message(
        b"{\"jsonrpc\":\"2.0\",\n\"method\":\"m\",\"params\":[1.0, \"a\\nb\"]}\r\n",
    );
    let Some(Event::Notification(frame)) = front.poll_event() else { panic!("no notification") };
    back.forward_notification(&frame).unwrap();
    assert_eq!(
        back.outbound(),
        b"{\"jsonrpc\":\"2.0\", \"method\":\"m\",\"params\":[1.0, \"a\\nb\"]}\n"
    );
}

#[test]
fn a_frame_of_the_wrong_kind_is_refused_and_its_request_is_still_answered() {
    let (mut front, mut back) = (Connection::default(), Connection::default());
    let (request, reply) = request_in(&mut front, r#"{"jsonrpc":"2.0","id":5,"method":"m"}"#);
    assert_eq!(back.forward_notification(&request).unwrap_err().rule(), Some(Rule::Envelope));
    assert!(back.outbound().is_empty());
    assert_eq!(front.forward_response(reply, &request).unwrap_err().rule(), Some(Rule::Envelope));
    assert_eq!(facts(&mut front), [json!(["Error", 5, "m", null])]);
}

#[test]
fn a_frames_debug_shows_no_payload() {
    let message = r#"{"jsonrpc":"2.0","id":5,"method":"m","params":{"key":"hunter2"}}"#;
    let shown = format!("{:?}", request_in(&mut Connection::default(), message).0);
    assert!(shown.contains("\"m\"") && !shown.contains("hunter2"), "{shown}");
}

#[test]
fn a_transport_fails_one_call_and_the_rest_goes_on() {
    let mut pair = Pair::plain();
    let lost = pair.client.request(&prompt("s")).unwrap();
    let id = pair.client.poll_frame().unwrap().id().unwrap().clone();
    let (other, reply) = pair.start_opening();

    let cause = || Error::from(io::Error::other("502"));
    assert!(pair.client.fail_call(&id, cause()));
    assert_matches!(pair.client.result(lost), Err(Error::Io(it)) if it.to_string() == "502");
    assert!(!pair.client.is_busy(&"s".into()) && pair.client.closed().is_none());
    assert!(!pair.client.fail_call(&id, cause()));
    assert!(!pair.client.fail_call(&RequestId::Null, cause()));

    pair.agent.respond(reply, &NewSessionResponse::new("t")).unwrap();
    pair.settle();
    pair.client.result(other).unwrap();
    let _next_turn = pair.start_turn();
}

#[test]
fn a_verbatim_call_keeps_its_error_whoever_gave_it() {
    let mut end = End::<Verbatim>::new(Limits::default());
    let [answered, failed, fine] = [(); 3].map(|()| end.request_raw("m", &json!({})).unwrap());
    end.hear(failure(answered, 7));
    assert_matches!(end.result(answered), Err(Error::Peer(it)) if it.message == "no");

    end.fail_call(&CallId::from(failed).into(), Error::Peer(RpcError::auth_required()));
    assert_matches!(end.event(), Event::Response(_, Err(it)) if it.is_auth_required());

    end.hear(response(fine, json!([1])));
    assert_eq!(end.result(fine).unwrap(), json!([1]));
}

#[test]
fn a_body_is_found_behind_any_kind_of_member() {
    let members =
        r#""a":1,"b":-2.5e3 ,"c":"\"id\":}","d":[{"id":1}],"e":null,"f":true,"\u0069d":7"#;
    let message = format!(r#" {{ {members},"method":"m","jsonrpc":"2.0","params" :	[0] }} "#);
    let (request, _reply) = request_in(&mut Connection::default(), &message);
    assert_eq!(request.body(), Some("[0]"));
    let mut back = Connection::default();
    back.forward_request(&request).unwrap();
    assert_eq!(text(&mut back), message.trim().replace(":7", ":0"));
}
