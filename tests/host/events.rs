//! The host beside a bare core.

use std::sync::mpsc;

use acp_sansio::Event;
use acp_sansio::host::Host;
use acp_sansio::v1::schema::*;
use acp_sansio::v1::{AgentRequest, ClientConnection};
use serde_json::{Value, json};

use crate::rig::PATIENCE;

fn feed(client: &mut ClientConnection, mut message: Value) -> Event<acp_sansio::v1::ClientRole> {
    message["jsonrpc"] = "2.0".into();
    client.receive_message(message.to_string().as_bytes());
    client.poll_event().unwrap()
}

fn sent(client: &mut ClientConnection) -> Value {
    let (message, length) = (serde_json::from_slice(client.outbound()), client.outbound().len());
    client.advance(length);
    message.unwrap()
}

#[test]
fn a_loop_of_its_own_gets_answers_through_the_callback_and_other_requests_back() {
    let (folder, host) = (tempfile::tempdir().unwrap(), Host::new());
    let cwd = AbsolutePath::new(folder.path()).unwrap();
    std::fs::write(cwd.join("a"), "text").unwrap();

    let client = &mut ClientConnection::default();
    let mut hello = InitializeRequest::new(ProtocolVersion::V1);
    host.advertise(&mut hello.client_capabilities);
    client.request(&hello).unwrap();
    let hello = sent(client);
    assert_ne!(hello["params"]["clientCapabilities"]["terminal"], true);
    feed(client, json!({ "id": hello["id"], "result": { "protocolVersion": 1 } }));
    client.request(&NewSessionRequest::new(&cwd)).unwrap();
    let id = sent(client)["id"].take();
    feed(client, json!({ "id": id, "result": { "sessionId": "s" } }));
    assert_eq!(client.roots(&"s".into()), std::slice::from_ref(&cwd));

    let (sender, answers) = mpsc::sync_channel(0);
    let start = |client: &mut ClientConnection, id: u8, method: &str, params: Value| {
        let event = feed(client, json!({ "id": id, "method": method, "params": params }));
        let Event::Request(request) = event else { panic!("{event:?}") };
        let sender = sender.clone();
        host.start(client, request, move |answer| sender.send(answer).unwrap())
    };
    let read = json!({ "sessionId": "s", "path": cwd.join("a") });
    assert!(start(client, 1, "fs/read_text_file", read).is_none());
    let ask = json!({ "sessionId": "s", "toolCall": { "toolCallId": "t" }, "options": [] });
    let other = start(client, 2, "session/request_permission", ask);
    assert!(matches!(other, Some(AgentRequest::RequestPermission(..))));

    answers.recv_timeout(PATIENCE).unwrap().send(client).unwrap();
    assert_eq!(sent(client), json!({ "jsonrpc": "2.0", "id": 1, "result": { "content": "text" } }));
}
