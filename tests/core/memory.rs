//! Memory grows with neither traffic nor history, and is given back.

use acp_sansio::rpc::{Connection, Untyped};
use allocation_counter::measure;

use crate::pair::*;

const MIB: usize = 1 << 20;

#[test]
fn a_large_message_in_small_pieces_is_copied_few_times_and_its_buffers_are_given_back() {
    let line = format!("{}\n", raw_request(1, "m", json!(["x".repeat(4 * MIB)])));
    let mut end = Connection::<Untyped>::default();
    let used = measure(|| {
        line.as_bytes().chunks(1024).for_each(|piece| end.receive(piece));
        let Some(Event::Request((request, reply))) = end.poll_event() else { panic!() };
        end.respond(reply, &request.params).unwrap();
        while !end.outbound().is_empty() {
            end.advance(1024);
        }
    });
    assert!(used.bytes_total < 10 * line.len() as u64, "{used:?}");
    assert!(used.bytes_current < 64 << 10, "{used:?}");
}

#[test]
fn a_long_queue_of_events_is_given_back_once_it_is_taken() {
    let mut end = Connection::<Untyped>::default();
    let lines = format!("{}\n", raw_notification("m", json!({}))).repeat(50_000);
    let used = measure(|| {
        end.set_read_ahead(true);
        end.receive(lines.as_bytes());
        assert_eq!(std::iter::from_fn(|| end.poll_event()).count(), 50_000);
    });
    assert!(used.bytes_current < MIB as i64, "{used:?}");
}

/// What stays allocated after 500 more rounds, once a few have let the buffers grow.
fn growth(mut round: impl FnMut(String)) -> i64 {
    let mut rounds = |range: std::ops::Range<u32>| range.for_each(|it| round(format!("{it:04}")));
    rounds(0..20);
    measure(|| rounds(20..520)).bytes_current
}

#[test]
fn sessions_that_come_and_go_leave_nothing_behind() {
    let mut pair = Pair::capable();
    let left = growth(|session| {
        pair.open(NewSessionResponse::new(session.as_str()));
        pair.update(&session, subagent(&format!("child of {session}")));
        let (call, dialog) = pair.ask(&session);
        drop(dialog);
        pair.settle();
        pair.agent.result(call).unwrap_err();
        pair.close(&session);
    });
    assert!(left < 1024, "{left}");
}

#[test]
fn turns_terminals_and_forgotten_children_leave_nothing_in_their_session() {
    let mut pair = Pair::capable();
    let left = growth(|id| {
        let turn = pair.start_turn();
        pair.terminal(&id);
        pair.update("s", subagent(&id));
        pair.agent.request(&ReleaseTerminalRequest::new("s", id.as_str())).unwrap();
        pair.client.cancel(&"s".into()).unwrap();
        pair.client.forget(&id.as_str().into());
        pair.agent.forget(&id.into());
        drop(turn);
        while !pair.settle().is_empty()
            | !pair.client.events().is_empty()
            | !pair.agent.events().is_empty()
        {}
    });
    assert!(left < 1024, "{left}");
}

#[test]
fn an_open_value_of_any_shape_is_kept_at_about_its_length() {
    let call = json!({ "sessionUpdate": "tool_call", "toolCallId": "t", "title": "" });
    let places = [
        merged(&call, json!({ "rawOutput": "@" })),
        merged(&call, json!({ "_meta": { "a": "@" } })),
        merged(&call, json!({ "unheardOf": "@" })),
        json!({ "sessionUpdate": "unheard_of", "rows": "@" }),
    ];
    for item in ["0", r#"{"a":0}"#, r#"{"id":71,"ok":true,"at":-0.5}"#] {
        let rows = format!("[{}]", vec![item; MIB / (item.len() + 1) - 100].join(","));
        for place in &places {
            let line = format!("{}\n", update("s", place.clone())).replace(r#""@""#, &rows);
            let (mut client, mut event) = (Pair::plain().client, None);
            let used = measure(|| {
                client.receive(line.as_bytes());
                event = client.poll_event();
            });
            assert_matches!(event, Some(Event::Notification(_)));
            assert!(used.bytes_current < 3 * line.len() as i64 / 2, "{item} {place}: {used:?}");
            assert!(used.bytes_max < 20 * line.len() as u64, "{item} {place}: {used:?}");
        }
    }
}
