//! Messy bytes.

use crate::pair::*;

/// The events that a client gives for `bytes`, which must not depend on how they are split.
fn events_for(bytes: &[u8]) -> Vec<Event<ClientRole>> {
    let run = |size: usize| {
        let mut client = limited(|limits| limits.message = 2000).client;
        bytes.chunks(size).for_each(|piece| client.receive(piece));
        client.receive_end();
        let mut events = client.events();
        assert_matches!(events.pop(), Some(Event::Closed(_)));
        events
    };
    let whole = run(usize::MAX);
    for size in [1, 2, 3, 7, 64, 1999] {
        assert_eq!(format!("{:?}", run(size)), format!("{whole:?}"), "in pieces of {size}");
    }
    whole
}

/// An update whose text stands on the wire as `text`.
fn line(text: &[u8]) -> Vec<u8> {
    let line = update("s", chunk("@")).to_string();
    let (before, after) = line.split_once('@').unwrap();
    [before.as_bytes(), text, after.as_bytes()].concat()
}

/// The text of each update, and a word for each diagnostic.
fn story(bytes: &[u8]) -> Vec<String> {
    let tell = |event| match event {
        Event::Notification(AgentNotification::Update(it)) => {
            typed(json!(it.update)["content"]["text"].take())
        }
        Event::Diagnostic(Diagnostic::Noise { .. }) => "noise".into(),
        Event::Diagnostic(Diagnostic::Breach { breach, .. }) => breach.rule.to_string(),
        Event::Diagnostic(other) => format!("{other:?}"),
        other => panic!("{other:?}"),
    };
    events_for(bytes).into_iter().map(tell).collect()
}

#[test]
fn stdio_frame_takes_crlf_marks_blank_lines_and_a_last_line_without_newline() {
    let mark = "\u{feff}".as_bytes();
    let text = "é👋\u{2028}";
    let bytes = [mark, &line(b"a"), b"\r\n\r\n \t\n", mark, b"\n  ", &line(text.as_bytes())];
    assert_eq!(story(&bytes.concat()), ["a", text]);
}

#[test]
fn invalid_unicode_becomes_the_replacement_character() {
    assert_eq!(story(&line(b"a\xff\xc3")), ["Repaired", "a\u{fffd}\u{fffd}"]);
    let escapes = line(br"\ud83d \udc4b \ud83d\ud83d\udc4b \\ud83d \ud83d");
    assert_eq!(story(&escapes), ["Repaired", "\u{fffd} \u{fffd} \u{fffd}👋 \\ud83d \u{fffd}"]);
}

#[test]
fn terminal_escapes_around_a_message_are_skipped() {
    let bytes = [b"\x1b]0;title\x07\x1b[?25l", &line(b"a")[..], b"\x1b[0m"];
    assert_eq!(story(&bytes.concat()), ["Repaired", "a"]);
}

#[test]
fn a_message_swallowed_by_an_unfinished_escape_is_reported() {
    assert_eq!(story(&[b"\x1b]0;title", &line(b"a")[..]].concat()), ["noise"]);
}

#[test]
fn stdio_clean_noise_is_reported_and_costs_no_neighbour() {
    for noise in
        [&b"Loading..."[..], b"{", b"[]", b"42", b"null", b"\0\xff", br#"{"level":"info"}"#, b"\\"]
    {
        let bytes = [&line(b"a"), noise, &line(b"b")].join(&b'\n');
        assert_eq!(story(&bytes), ["a", "noise", "b"], "{noise:?}");
    }
}

#[test]
fn noise_is_answered_under_a_null_id_and_its_diagnostic_shows_none_of_it() {
    let mut end = bare();
    end.receive(b"password=hunter2\n[{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"m\"}]\n");
    assert_eq!(end.errors(), json!([[null, -32700], [null, -32600]]));
    assert_matches!(end.event(), Event::Diagnostic(it) if !it.to_string().contains("hunter2"));
}

#[test]
fn a_peer_that_logs_what_it_reads_is_not_answered_for_ever() {
    let (mut end, mut rounds) = (bare(), 0);
    end.receive(b"ready\n");
    while let Some(complaint) = end.said().pop() {
        end.receive(format!("read: {complaint}\n").as_bytes());
        rounds += 1;
        assert!(rounds < 100);
    }
    end.hear(raw_notification("m", json!({})));
    end.receive(b"more noise\n");
    assert_eq!(end.errors(), json!([[null, -32700]]));
}

#[test]
fn an_oversized_notification_or_log_line_fails_alone() {
    let head = br#"{"jsonrpc":"2.0","method":"session/update","params":""#;
    for long in [[head, &[b'x'; 5000][..], b"\"}"].concat(), vec![b'x'; 5000]] {
        let bytes = [line(b"a"), long, line(b"b")].join(&b'\n');
        assert_eq!(story(&bytes), ["a", "Limit(Message)", "b"]);
    }
}

/// The object with these members in each of their orders, and whether `bulk` comes last in it.
fn orders(first: &str, second: &str, bulk: &str) -> Vec<(String, bool)> {
    let members = [first, second, bulk];
    [[0, 1, 2], [1, 0, 2], [0, 2, 1], [1, 2, 0], [2, 0, 1], [2, 1, 0]]
        .map(|order| (format!("{{{}}}\n", order.map(|at| members[at]).join(",")), order[2] == 2))
        .into()
}

fn nested(depth: usize) -> String {
    "[".repeat(depth) + &"]".repeat(depth)
}

#[test]
fn an_oversized_request_is_refused_if_its_id_came_first_and_else_ends_the_connection() {
    let params = format!(r#""params":["{}"]"#, "x".repeat(5000));
    for (line, _) in orders(r#""id":7"#, r#""method":"m""#, &params) {
        let mut end = End::<acp_sansio::rpc::Untyped>::new(limits(|it| it.message = 1000));
        for piece in line.as_bytes().chunks(100) {
            end.receive(piece);
            assert!(end.usage().undecoded <= 1000);
        }
        if line.find("\"id\"") < line.find("\"params\"") {
            assert_eq!(end.errors(), json!([[7, -32600]]), "{line:.40}");
            assert!(end.closed().is_none());
        } else {
            assert_matches!(end.event(), Event::Closed(Closed::Limit(Limit::Message)));
        }
    }
}

#[test]
fn an_oversized_or_deep_response_never_leaves_its_call_waiting() {
    let long = format!("\"{}\"", "x".repeat(5000));
    for (result, limit) in [(long, Limit::Message), (nested(200), Limit::Nesting)] {
        for (line, last) in
            orders(r#""id":0"#, r#""jsonrpc":"2.0""#, &format!("\"result\":{result}"))
        {
            let mut end = End::<acp_sansio::rpc::Untyped>::new(limits(|it| it.message = 1000));
            let call = end.request_raw("m", &json!({})).unwrap();
            end.receive(line.as_bytes());
            match end.result(call) {
                Err(Error::Limit(reached)) => assert_eq!(reached, limit),
                Err(Error::Closed(Closed::Limit(Limit::Message))) => {
                    assert!(!last && limit == Limit::Message)
                }
                other => panic!("{other:?}"),
            }
        }
    }
}

#[test]
fn nesting_past_127_is_refused_under_its_own_id_in_any_key_order() {
    for (depth, fits) in [(126, true), (127, false), (100_000, false)] {
        for (line, _) in
            orders(r#""id":7"#, r#""method":"m""#, &format!("\"params\":{}", nested(depth)))
        {
            let mut end = bare();
            end.receive(line.as_bytes());
            if fits {
                assert_matches!(end.event(), Event::Request(_));
            } else {
                assert_matches!(end.event(), Event::Diagnostic(Diagnostic::Limit(Limit::Nesting)));
                assert_eq!(end.errors(), json!([[7, -32600]]));
            }
        }
    }
}

#[test]
fn a_damaged_response_never_leaves_its_call_waiting() {
    for (line, _) in orders(r#""id":0"#, r#""jsonrpc":"2.0""#, r#""result":{"n":NaN}"#) {
        let mut end = bare();
        let call = end.request_raw("m", &json!({})).unwrap();
        end.receive(line.as_bytes());
        assert_matches!(end.take_response(call), Some(Err(Error::Breach(_))));
    }
}

#[test]
fn a_damaged_request_is_answered_under_its_id() {
    let mut end = bare();
    end.receive(b"{\"id\":7,\"method\":\"m\",\"params\":{oops}}\n");
    end.receive(b"{\"params\":[1e999],\"method\":\"m\",\"id\":8}\n");
    assert_eq!(end.errors(), json!([[7, -32700], [8, -32700]]));
}

#[test]
fn whole_messages_may_span_lines_even_while_input_is_paused() {
    let mut end = End::<acp_sansio::rpc::Untyped>::new(limits(|it| it.input = 0));
    for number in 0..3 {
        end.receive_message(format!("{:#}", raw_notification("m", json!([number]))).as_bytes());
    }
    for number in 0..3 {
        assert_matches!(end.event(), Event::Notification(it) if it.params == json!([number]));
    }
    end.is_quiet();
}
