//! Telling a peer that has vanished from one that is busy.

use std::io::Read;
use std::sync::mpsc;
use std::thread::sleep;
use std::time::Duration;

use acp_sansio::blocking::{Connection, websocket};
use acp_sansio::v1::ClientConnection;
use acp_sansio::v1::schema::*;
use acp_sansio::websocket::{Endpoint, Options, Server};
use serde_json::json;
use tungstenite::Message;

use crate::rig::*;

const PATIENCE: Duration = Duration::from_millis(1200);
const PAUSE: Duration = Duration::from_secs(4);

fn impatient() -> Options {
    let mut options = Options::default();
    options.keep_alive = Some(PATIENCE);
    options
}

fn serving() -> Serving {
    Serving::new(Server::new().options(impatient()))
}

#[test]
fn a_server_notices_a_silent_client_without_traffic() {
    let serving = serving();
    let mut client = serving.bare();
    client.initialize();
    assert!(serving.end().unwrap_err().to_string().contains("vanished"));
}

#[test]
fn a_silent_server_fails_open_calls() {
    let (keep, _kept) = mpsc::channel();
    let url = bare_server(move |agent| keep.send(agent).unwrap());
    let error = dial_and_ask(Endpoint::new(url).options(impatient()), "hi").unwrap_err();
    assert!(error.to_string().contains("vanished"), "{error}");
}

/// A server that answers up to the prompt, and then neither reads nor writes.
fn frozen_after_session_new(keep: mpsc::Sender<Bare>) -> String {
    bare_server(move |mut agent| {
        for result in [json!({ "protocolVersion": 1 }), json!({ "sessionId": "s" })] {
            let response = json!({ "jsonrpc": "2.0", "id": agent.next()["id"], "result": result });
            agent.0.send(response.to_string().into()).unwrap();
        }
        keep.send(agent).unwrap();
    })
}

#[test]
fn a_frozen_server_is_noticed_after_a_prompt_of_any_length() {
    let ((keep, _kept), (ended, ends)) = (mpsc::channel(), mpsc::channel());
    let lengths = [20_000, 600_000, 20 << 20];
    for length in lengths {
        let endpoint = Endpoint::new(frozen_after_session_new(keep.clone())).options(impatient());
        let ended = ended.clone();
        std::thread::spawn(move || ended.send(dial_and_ask(endpoint, &"x".repeat(length))));
    }
    for _ in lengths {
        let error = ends.recv_timeout(NEVER).unwrap().unwrap_err();
        assert!(error.to_string().contains("vanished"), "{error}");
    }
}

#[test]
fn a_frozen_client_is_noticed_after_an_answer_of_any_length() {
    let serving = serving();
    let clients = ["count 200", "count 2000000000"].map(|prompt| {
        let mut client = serving.bare();
        client.start_turn(prompt);
        client
    });
    for _ in &clients {
        assert!(serving.end().unwrap_err().to_string().contains("vanished"));
    }
}

#[test]
fn a_peer_that_takes_a_long_message_slowly_stays() {
    let (keep, kept) = mpsc::channel();
    let endpoint = Endpoint::new(frozen_after_session_new(keep)).options(impatient());
    let client = std::thread::spawn(|| dial_and_ask(endpoint, &"x".repeat(40 << 20)));
    let mut agent = kept.recv_timeout(NEVER).unwrap();
    // This takes longer than any silence is borne, and no ping can overtake the message.
    for _ in 0..32 {
        agent.0.get_mut().read_exact(&mut vec![0; 1 << 20]).unwrap();
        sleep(PATIENCE / 5);
    }
    assert!(!client.is_finished());
}

#[test]
fn a_peer_that_only_answers_pings_stays() {
    let serving = serving();
    let mut client = serving.bare();
    for _ in 0..15 {
        assert!(client.0.read().unwrap().is_ping());
    }
    client.initialize();
}

#[test]
fn a_handler_that_holds_its_runtimes_only_thread_loses_no_connection() {
    let serving = serving();
    let endpoint = Endpoint::new(&serving.url).options(impatient());
    let bystander = websocket::connect(endpoint.clone()).unwrap();
    assert_eq!(dial_and_ask(endpoint, &format!("compute {}", PAUSE.as_millis())).unwrap(), "");
    assert_eq!(acp_sansio::blocking::block_on(ask(bystander, "hi")).unwrap(), "hi");
}

#[test]
fn a_blocking_connection_that_nobody_calls_stays() {
    let serving = serving();
    let socket = websocket::connect(Endpoint::new(&serving.url).options(impatient())).unwrap();
    let client = Connection::new(ClientConnection::default(), socket).unwrap();
    client.call(&InitializeRequest::new(ProtocolVersion::V1)).unwrap();
    sleep(PAUSE);
    client.call(&NewSessionRequest::new(AbsolutePath::new("/").unwrap())).unwrap();
    client.close().unwrap();
    serving.end().unwrap();
}

#[test]
fn pings_are_answered_while_nobody_reads_and_messages_before_them_are_kept() {
    let (keep, kept) = mpsc::channel();
    let url = bare_server(move |agent| keep.send(agent).unwrap());
    let socket = websocket::connect(Endpoint::new(url).options(impatient())).unwrap();
    let mut agent = kept.recv_timeout(NEVER).unwrap();
    agent.0.get_ref().set_read_timeout(Some(NEVER)).unwrap();
    agent.request("_early", json!({}));
    agent.0.send(Message::Ping("there?".into())).unwrap();
    assert_eq!(agent.frame(), Message::Pong("there?".into()));

    let client = Connection::new(ClientConnection::default(), socket).unwrap();
    while client.next_event_timeout(Duration::from_millis(10)).is_ok_and(|event| event.is_some()) {}
    assert_eq!(agent.next()["id"], "_early");
}

#[test]
fn a_peer_that_pushes_back_is_not_taken_for_gone_and_loses_nothing() {
    const UPDATES: usize = 100_000;
    let serving = serving();
    let mut client = serving.bare();
    client.start_turn(&format!("count {UPDATES}"));
    sleep(PAUSE);
    for number in 0..UPDATES {
        assert_eq!(client.next()["params"]["update"]["content"]["text"], format!("{number} "));
    }
    assert_eq!(client.next()["result"]["stopReason"], "end_turn");
}
