//! JSON-RPC: ids, responses, errors and `$/cancel_request`.

use crate::pair::*;

#[test]
fn id_type_is_echoed_exactly() {
    let mut end = bare();
    for id in [json!(1), json!("1"), json!(i64::MIN), json!(i64::MAX), json!("é\n"), json!(null)] {
        end.hear(raw_request(id.clone(), "m", json!({})));
        drop(end.event());
        assert_eq!(end.errors(), json!([[id, -32601]]));
    }
}

#[test]
fn rpc_envelope_an_invalid_request_is_answered_and_rpc_survive_holds() {
    let mut end = bare();
    for (message, id) in [
        (json!({ "jsonrpc": "2.0", "id": 1, "method": 5 }), json!(1)),
        (json!({ "jsonrpc": "2.0", "id": 2, "params": {} }), json!(2)),
        (json!({ "jsonrpc": "2.0", "id": 1.5, "method": "m" }), json!(null)),
        (json!({ "jsonrpc": "2.0", "id": [], "method": "m" }), json!(null)),
    ] {
        end.hear(message);
        end.turns_down(Rule::Envelope);
        assert_eq!(end.errors(), json!([[id, -32600]]));
    }
    end.hear(json!({ "type": "extra", "params": null, "method": "m", "id": 3 }));
    assert_matches!(end.event(), Event::Request((it, _)) if it.params == json!({}));
}

#[test]
fn rpc_envelope_our_params_are_an_object_or_an_array() {
    let mut end = bare();
    end.refuses(Rule::Shape, |end| end.request_raw("m", &json!("text")));
    end.refuses(Rule::Shape, |end| end.notify_raw("m", &json!(7)));
    end.request_raw("m", &json!(null)).unwrap();
    assert_eq!(end.outbound(), b"{\"jsonrpc\":\"2.0\",\"id\":0,\"method\":\"m\",\"params\":{}}\n");
}

#[test]
fn rpc_shape_is_kept_in_params_and_results_and_quotes_no_value() {
    let mut pair = Pair::plain();
    pair.agent.hear(raw_request(
        1,
        "session/prompt",
        json!({ "sessionId": "s", "prompt": "hunter2" }),
    ));
    pair.agent.turns_down(Rule::Shape);
    let said = pair.agent.said();
    assert_eq!(said[0]["error"], json!({ "code": -32602, "message": "`prompt` is not an array" }));

    let (call, _reply) = pair.start_turn();
    pair.client.hear(response(call, json!({})));
    assert_eq!(pair.client.result(call).unwrap_err().rule(), Some(Rule::Shape));
    assert!(!pair.client.is_busy(&"s".into()));

    let usage = UsageUpdate::new(1, 2).cost(Cost::new(f64::NAN, "USD")).into();
    pair.agent.refuses(Rule::Shape, |agent| agent.update(&"s".into(), &usage));
}

#[test]
fn rpc_no_reply_however_bad_the_notification() {
    let mut agent = Pair::plain().agent;
    for method in ["session/cancel", "$/cancel_request", "session/new", "_unknown", "$/unknown"] {
        agent.hear(raw_notification(method, json!({})));
    }
    assert_eq!(agent.events().len(), 5);
    assert!(agent.said().is_empty());
}

#[test]
fn rpc_direction_a_standard_method_has_one_sender_kind_and_type() {
    let Pair { mut client, mut agent } = Pair::capable();
    forbids(&mut client, &mut agent, &read_file("s"), Rule::Direction, -32601);
    forbids(&mut agent, &mut client, &prompt("s"), Rule::Direction, -32601);
    client.refuses(Rule::Direction, |it| it.request_raw("session/prompt", &json!(prompt("s"))));
    agent.hear(raw_request(1, "session/cancel", json!({ "sessionId": "s" })));
    assert_eq!(agent.errors(), json!([[1, -32601]]));
}

#[test]
fn rpc_one_response_a_second_or_stray_one_is_reported_and_not_answered() {
    let mut end = bare();
    let call = end.request_raw("m", &json!({})).unwrap();
    end.said();
    end.hear(json!({ "jsonrpc": "2.0", "id": "0", "result": 1 }));
    end.hear(json!({ "jsonrpc": "2.0", "error": { "code": -32700, "message": "?" } }));
    end.hear(response(call, json!(2)));
    end.hear(response(call, json!(3)));
    let stray = |event| assert_matches!(event, Event::Diagnostic(Diagnostic::StrayResponse { .. }));
    stray(end.event());
    stray(end.event());
    assert_eq!(end.result(call).unwrap(), 2);
    stray(end.event());
    assert!(end.said().is_empty());
}

#[test]
fn rpc_one_response_a_token_works_only_on_its_own_connection() {
    let (mut own, mut other) = (bare(), bare());
    own.hear(raw_request(1, "m", json!({})));
    let Event::Request((_, reply)) = own.event() else { panic!() };
    other.refuses(Rule::OneResponse, |other| other.respond(reply, &json!(1)));
    assert_eq!(own.errors(), json!([[1, -32601]]));
}

#[test]
fn id_per_direction_a_reused_id_is_reported_and_both_are_answered() {
    let mut end = bare();
    let call = end.request_raw("m", &json!({})).unwrap();
    end.said();
    end.hear(raw_request(0, "m", json!({})));
    end.hear(raw_request(0, "m", json!({})));
    assert_matches!(end.event(), Event::Request(_));
    end.tolerates(Rule::IdReuse);
    assert_matches!(end.event(), Event::Request(_));
    assert_eq!(end.errors(), json!([[0, -32601], [0, -32601]]));
    end.hear(response(call, json!(1)));
    assert_eq!(end.result(call).unwrap(), 1);
}

#[test]
fn a_log_line_with_an_id_settles_nothing() {
    let mut end = bare();
    let call = end.request_raw("m", &json!({})).unwrap();
    end.hear(json!({ "id": 0, "level": "info" }));
    assert_matches!(end.event(), Event::Diagnostic(Diagnostic::Noise { .. }));
    end.hear(json!({ "id": 0, "result": 1, "error": null }));
    assert_eq!(end.result(call).unwrap(), 1);
}

#[test]
fn err_unknown_code_is_an_ordinary_failure_and_a_bad_err_shape_is_a_breach() {
    let mut end = bare();
    let mut answered = |members: Value| {
        let call = end.request_raw("m", &json!({})).unwrap();
        end.hear(merged(members, json!({ "jsonrpc": "2.0", "id": wire_id(call) })));
        end.result(call).unwrap_err()
    };
    let error = answered(json!({ "error": { "code": 400, "message": "no", "data": [1] } }));
    assert_matches!(error, Error::Peer(it) if it == RpcError::new(ErrorCode(400), "no").data(json!([1])));
    for members in
        [json!({}), json!({ "error": "no" }), json!({ "error": { "code": "E", "message": "" } })]
    {
        assert_eq!(answered(members).rule(), Some(Rule::Envelope));
    }
}

#[test]
fn a_null_result_reads_as_empty_where_every_field_is_optional() {
    let mut agent = Pair::capable().agent;
    let write = agent.request(&write_file("s")).unwrap();
    agent.hear(response(write, json!(null)));
    assert_eq!(agent.result(write).unwrap(), WriteTextFileResponse::new());
    let read = agent.request(&read_file("s")).unwrap();
    agent.hear(response(read, json!(null)));
    assert_eq!(agent.result(read).unwrap_err().rule(), Some(Rule::Shape));
}

#[test]
fn cancelreq_answer_is_a_result_or_the_code_for_cancelled() {
    for (ending, code) in [(0, json!(null)), (1, json!(-32800)), (2, json!(-32800))] {
        let mut end = bare();
        end.hear(raw_request("a", "m", json!({})));
        end.hear(withdrawal("unknown"));
        end.hear(withdrawal("a"));
        end.hear(withdrawal("a"));
        let Event::Request((_, reply)) = end.event() else { panic!() };
        assert!(reply.is_cancelled());
        assert_matches!(&end.events()[..], [Event::Withdrawn(id)] if *id == reply.id());
        match ending {
            0 => end.respond(reply, &json!("partial")).unwrap(),
            1 => end.reject(reply, RpcError::internal("aborted")).unwrap(),
            _ => drop(reply),
        }
        assert_eq!(end.errors(), json!([["a", code]]));
    }
}

#[test]
fn a_cancelled_call_stays_open_and_an_abandoned_one_ends_in_silence() {
    let mut end = bare();
    let [kept, abandoned] = [(); 2].map(|()| end.request_raw("m", &json!({})).unwrap());
    end.said();
    end.cancel_call(kept).unwrap();
    end.abandon(abandoned);
    end.abandon(abandoned);
    assert_eq!(end.said(), [withdrawal(0), withdrawal(1)]);
    end.hear(failure(abandoned, -32800));
    end.hear(failure(kept, -32800));
    assert_eq!(end.result(kept).unwrap_err().code(), Some(ErrorCode::REQUEST_CANCELLED));
    end.cancel_call(kept).unwrap();
    assert_eq!(end.usage(), Default::default());
}
