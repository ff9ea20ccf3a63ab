//! The ways in which a connection ends.

use crate::pair::*;

#[test]
fn stdio_pending_what_was_read_is_delivered_before_the_calls_fail() {
    let mut pair = limited(|limits| limits.input = 0);
    let (turn, _work) = pair.start_turn();
    let (_, dialog) = pair.ask("s");
    (0..3).for_each(|_| pair.client.hear(update("s", chunk("last words"))));
    pair.client.receive_end();
    pair.client.hear(update("s", chunk("after the end")));
    assert_matches!(pair.client.request(&new_session()), Err(Error::Closed(Closed::Remote)));

    (0..3).for_each(|_| assert_matches!(pair.client.event(), Event::Notification(_)));
    assert_matches!(pair.client.event(), Event::Withdrawn(id) if id == dialog.id());
    assert_matches!(pair.client.result(turn), Err(Error::Closed(Closed::Remote)));
    assert_matches!(&pair.client.events()[..], [Event::Closed(Closed::Remote)]);
    assert!(!pair.client.wants_read());
}

#[test]
fn stdio_eof_cancels_turns_and_accepted_requests_are_still_answered() {
    let mut agent = Pair::plain().agent;
    for message in [request(1, &new_session()), request(2, &prompt("s")), request(3, &prompt("s"))]
    {
        agent.hear(message);
    }
    agent.receive_end();
    let (new, turn) =
        (token!(agent, ClientRequest::NewSession), token!(agent, ClientRequest::Prompt));
    assert_matches!(&agent.events()[..], [Event::Withdrawn(_), Event::Closed(_)]);
    assert!(turn.is_cancelled() && !new.is_cancelled() && !agent.is_finished());

    agent.update(&"s".into(), &typed(chunk("stopping"))).unwrap();
    drop(turn);
    agent.respond(new, &NewSessionResponse::new("t")).unwrap();
    assert!(!agent.is_finished());
    assert_eq!(outline(&agent.said()), ["result", "session/update", "result", "result"]);
    assert!(agent.is_finished());
}

#[test]
fn a_whole_script_piped_to_an_agent_is_answered() {
    let mut agent = Pair::new(Config::default()).agent;
    agent.hear(request(0, &InitializeRequest::new(ProtocolVersion::V1)));
    agent.receive(request(1, &new_session()).to_string().as_bytes());
    agent.receive_end();
    let reply = token!(agent, ClientRequest::Initialize);
    agent.respond(reply, &InitializeResponse::new(ProtocolVersion::V1)).unwrap();
    token!(agent, ClientRequest::NewSession);
    assert_matches!(agent.event(), Event::Closed(_));
}

#[test]
fn cancelreq_internal_our_close_answers_everything_and_fails_our_calls() {
    let mut pair = Pair::plain();
    let (turn, work) = pair.start_turn();
    let (ask, _dialog) = pair.ask("s");
    pair.agent.hear(request("queued", &new_session()));
    pair.agent.hear(request("refused", &prompt("unknown")));
    pair.agent.close();
    pair.agent.close();
    assert_eq!(
        pair.agent.errors(),
        json!([[wire_id(turn), null], ["queued", -32800], ["refused", -32002]])
    );
    assert!(work.is_cancelled());
    assert_matches!(&pair.agent.events()[..],
        [.., Event::Response(id, Err(Error::Closed(Closed::Local))), Event::Closed(Closed::Local)] if *id == ask.id());
    assert!(pair.agent.is_finished());
}

#[test]
fn a_send_after_the_close_says_so_even_if_output_is_blocked() {
    let mut pair = limited(|limits| limits.output = 0);
    let mut send = |closes: bool| {
        if closes {
            pair.agent.close();
        }
        pair.agent.update(&"s".into(), &typed(chunk("a")))
    };
    send(false).unwrap();
    assert_matches!(send(true), Err(Error::Closed(Closed::Local)));
}

#[test]
fn when_writing_fails_requests_are_cancelled_and_input_is_still_taken() {
    let mut pair = Pair::plain();
    let (_, work) = pair.start_turn();
    let (ask, _dialog) = pair.ask("s");
    pair.agent.update(&"s".into(), &typed(chunk("lost"))).unwrap();
    pair.agent.send_end(Closed::Remote);
    assert!(pair.agent.outbound().is_empty() && work.is_cancelled());
    assert_matches!(pair.agent.respond(work, &StopReason::EndTurn.into()), Err(Error::Closed(_)));
    pair.agent.hear(failure(ask, 1));
    assert_matches!(pair.agent.take_response(ask), Some(Err(Error::Peer(_))));
}

#[test]
fn a_peer_that_dies_in_the_middle_of_its_answer_fails_the_call_with_that_cause() {
    let mut end = bare();
    let call = end.request_raw("m", &json!({})).unwrap();
    end.receive(br#"{"jsonrpc":"2.0","id":0,"result":{"content":"the first ha"#);
    end.receive_end_with(std::io::Error::other("killed").into());
    end.turns_down(Rule::Envelope);
    assert_matches!(end.result(call), Err(Error::Closed(Closed::Io(_))));
}
