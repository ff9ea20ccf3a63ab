//! What goes over an open socket, as a peer that is not ours sees it.

use acp_sansio::websocket::{Options, Server};
use acp_sansio::{Closed, Error, Limits};
use serde_json::json;
use tungstenite::Message;
use tungstenite::protocol::frame::Frame;
use tungstenite::protocol::frame::coding::{Data, OpCode};

use crate::rig::*;

fn taking(message: usize) -> Serving {
    let mut options = Options::default();
    options.message = message;
    Serving::new(Server::new().options(options))
}

fn fragment(kind: Data, payload: impl Into<Vec<u8>>, last: bool) -> Message {
    Message::Frame(Frame::message(payload.into(), OpCode::Data(kind), last))
}

#[test]
fn bad_messages_are_answered_binary_ones_ignored_and_the_socket_stays_open() {
    let serving = Serving::new(Server::new());
    let mut client = serving.bare();
    client.0.send(Message::binary(r#"{"jsonrpc":"2.0","id":1,"method":"binary"}"#)).unwrap();
    client.0.send("".into()).unwrap();
    client.0.send(r#"{"jsonrpc":"2.0","id":"#.into()).unwrap();
    assert_eq!(client.next()["error"]["code"], -32700);
    client.initialize();
}

#[test]
fn a_message_may_span_lines_and_fragments_around_a_ping() {
    let serving = Serving::new(Server::new());
    let mut client = serving.bare();
    let params = json!({ "protocolVersion": 1 });
    let hello = json!({ "jsonrpc": "2.0", "id": 1, "method": "initialize", "params": params });
    let text = format!("{hello:#}\r\n");
    client.0.send(fragment(Data::Text, &text[..20], false)).unwrap();
    client.0.send(Message::Ping("there?".into())).unwrap();
    assert_eq!(client.frame(), Message::Pong("there?".into()));
    client.0.send(fragment(Data::Continue, &text[20..], true)).unwrap();
    assert_eq!(client.next()["result"]["protocolVersion"], 1);
}

#[test]
fn messages_of_every_length_class_arrive_whole() {
    let serving = Serving::new(Server::new());
    for length in [1, 2, 3, 4, 70_000, 20 << 20] {
        let text = "é".repeat(length / 2) + &"x".repeat(length % 2);
        assert!(dial_and_ask(&serving.url, &text).unwrap() == text, "{length}");
    }
    assert_eq!(Options::default().message, Limits::default().message);
}

#[test]
fn a_message_past_the_limit_ends_the_connection_and_both_sides_hear_why() {
    let serving = taking(1000);
    let error = dial_and_ask(&serving.url, &"x".repeat(8 << 20)).unwrap_err();
    assert!(error.to_string().contains("too long"), "{error}");
    assert!(serving.end().unwrap_err().to_string().contains("Options::message"));
}

#[test]
fn fragments_count_together_against_the_limit() {
    let serving = taking(1000);
    let mut client = serving.bare();
    client.0.send(fragment(Data::Text, [b' '; 600], false)).unwrap();
    client.0.send(fragment(Data::Continue, [b' '; 600], false)).unwrap();
    assert_eq!(client.close_code(), 1009);
}

#[test]
fn a_frame_that_breaks_the_rules_closes_with_its_code() {
    let serving = Serving::new(Server::new());
    for (frame, code) in
        [(fragment(Data::Text, [0xff], true), 1007), (fragment(Data::Continue, "{}", true), 1002)]
    {
        let mut client = serving.bare();
        client.0.send(frame).unwrap();
        assert_eq!(client.close_code(), code);
        drop(client);
        serving.end().unwrap_err();
    }
}

#[test]
fn a_close_is_answered_and_is_a_clean_end() {
    let serving = Serving::new(Server::new());
    let mut client = serving.bare();
    client.initialize();
    client.0.close(None).unwrap();
    assert_eq!(client.close_code(), 1000);
    serving.end().unwrap();
}

#[test]
fn a_server_that_leaves_without_a_close_frame_fails_open_calls() {
    let url = bare_server(|mut agent| assert_eq!(agent.next()["method"], "initialize"));
    let error = dial_and_ask(url, "hi").unwrap_err();
    assert!(matches!(error, Error::Closed(Closed::Remote)), "{error:?}");
}

#[test]
fn pongs_for_a_peer_that_does_not_read_are_merged() {
    const PINGS: usize = 200_000;
    let serving = Serving::new(Server::new());
    let mut client = serving.bare();
    for _ in 0..PINGS {
        client.0.write(Message::Ping([0; 125].to_vec().into())).unwrap();
    }
    client.request("initialize", json!({ "protocolVersion": 1 }));
    let pongs = std::iter::repeat_with(|| client.frame()).take_while(Message::is_pong).count();
    assert!((1..PINGS).contains(&pongs), "{pongs}");
}
