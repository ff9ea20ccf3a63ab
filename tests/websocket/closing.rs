//! The code and the reason with which a peer closes.

use std::sync::mpsc;
use std::time::Duration;

use acp_sansio::blocking::{self, Connection, websocket};
use acp_sansio::v1::ClientConnection;
use acp_sansio::v1::schema::*;
use acp_sansio::websocket::{Endpoint, Options, Server};
use acp_sansio::{Closed, Error};
use tungstenite::protocol::CloseFrame;

use crate::rig::*;

const FAILURES: [u16; 14] =
    [1002, 1003, 1007, 1008, 1009, 1010, 1011, 1012, 1013, 1014, 2000, 3000, 4401, 4999];

fn close(peer: &mut Bare, code: u16, reason: &str) {
    peer.0.close(Some(CloseFrame { code: code.into(), reason: reason.into() })).unwrap();
}

/// A server that closes in answer to the first message.
fn closing_with(code: u16, reason: &'static str) -> String {
    bare_server(move |mut agent| {
        agent.next();
        close(&mut agent, code, reason);
    })
}

#[track_caller]
fn assert_tells(error: &Error, code: u16, reason: &str) {
    let text = error.to_string();
    assert!(text.contains(&code.to_string()) && text.contains(reason), "{text}");
    let Error::Closed(Closed::Io(cause)) = error else { panic!("{error:?}") };
    let close = cause.get_ref().unwrap().downcast_ref::<acp_sansio::websocket::Close>().unwrap();
    assert_eq!((close.code(), close.reason()), (code, reason));
}

#[test]
fn a_servers_failure_reaches_the_open_call() {
    for code in FAILURES {
        let error = dial_and_ask(closing_with(code, "token expired"), "hi").unwrap_err();
        assert_tells(&error, code, "token expired");
    }
}

#[test]
fn a_clients_failure_is_the_result_of_serving() {
    let serving = Serving::new(Server::new());
    for code in FAILURES {
        let mut client = serving.bare();
        client.initialize();
        close(&mut client, code, "out of memory");
        assert_tells(&serving.end().unwrap_err(), code, "out of memory");
    }
}

#[test]
fn the_reason_is_told_though_a_write_fails_first() {
    let (gone, has_gone) = mpsc::channel();
    let url = bare_server(move |mut agent| {
        close(&mut agent, 4401, "token expired");
        drop(agent);
        gone.send(()).unwrap();
    });
    let socket = websocket::connect(url).unwrap();
    has_gone.recv_timeout(NEVER).unwrap();
    let client = Connection::new(ClientConnection::default(), socket).unwrap();
    let hello = InitializeRequest::new(ProtocolVersion::V1)
        .client_info(Implementation::new("x".repeat(8 << 20), "1"));
    assert_tells(&client.call(&hello).unwrap_err(), 4401, "token expired");
}

#[test]
fn the_reason_is_told_though_the_close_came_while_nobody_read() {
    let (answered, was_answered) = mpsc::channel();
    let url = bare_server(move |mut agent| {
        close(&mut agent, 1008, "idle for too long");
        answered.send(agent.close_code()).unwrap();
    });
    let mut options = Options::default();
    options.keep_alive = Some(Duration::from_millis(60));
    let socket = websocket::connect(Endpoint::new(url).options(options)).unwrap();
    assert_eq!(was_answered.recv_timeout(NEVER).unwrap(), 1000);
    assert_tells(&blocking::block_on(ask(socket, "hi")).unwrap_err(), 1008, "idle for too long");
}

#[test]
fn a_reason_cannot_drive_a_terminal() {
    let error = dial_and_ask(closing_with(1011, "\x1b[2Jsorry"), "hi").unwrap_err().to_string();
    assert!(error.contains("sorry") && !error.contains('\x1b'), "{error}");
}

#[test]
fn finishing_and_going_away_are_clean_ends_whose_reason_can_be_read() {
    for code in [1000, 1001] {
        let mut socket = websocket::connect(closing_with(code, "good night")).unwrap();
        let watch = socket.get_mut().close_watch();
        assert_eq!(watch.get(), None);
        let error = blocking::block_on(ask(socket, "hi")).unwrap_err();
        assert!(matches!(error, Error::Closed(Closed::Remote)), "{error:?}");
        assert_eq!(watch.get().map(|it| (it.code(), it.reason())), Some((code, "good night")));
    }
}
