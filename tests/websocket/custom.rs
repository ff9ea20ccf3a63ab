//! A message transport of the user's own.

use std::io;
use std::task::{Context, Poll};
use std::time::Duration;

use acp_sansio::io::{MessageTransport, Messages};
use acp_sansio::v1::schema::*;
use acp_sansio::v1::{self, ClientHandle};
use acp_sansio::{RpcError, blocking};
use serde_json::{Value, json};

use crate::rig::info;

/// Its input ends after the last frame, and it never finishes closing.
struct Scripted<'a> {
    frames: std::vec::IntoIter<String>,
    sent: &'a mut Vec<Value>,
}

impl MessageTransport for Scripted<'_> {
    type Message = String;

    fn poll_receive(&mut self, _: &mut Context<'_>) -> Poll<io::Result<Option<String>>> {
        Poll::Ready(Ok(self.frames.next()))
    }

    fn poll_ready(&mut self, _: &mut Context<'_>) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }

    fn send(&mut self, message: &str) -> io::Result<()> {
        self.sent.push(serde_json::from_str(message)?);
        Ok(())
    }

    fn poll_close(&mut self, _: &mut Context<'_>) -> Poll<()> {
        Poll::Pending
    }
}

struct Slow;

impl v1::Agent for Slow {
    async fn prompt(
        &self,
        _: PromptRequest,
        _: v1::AgentSession,
    ) -> Result<PromptResponse, RpcError> {
        unreachable!("no turn is started")
    }

    async fn new_session(
        &self,
        request: NewSessionRequest,
        peer: ClientHandle,
    ) -> Result<NewSessionResponse, RpcError> {
        smol::Timer::after(Duration::from_millis(20)).await;
        Ok(NewSessionResponse::new(peer.fresh_session_id()).meta(request.meta.unwrap()))
    }
}

#[test]
fn slow_handlers_finish_after_the_end_of_input_whatever_shape_their_frames_had() {
    let request = |id, method, params| json!({ "jsonrpc": "2.0", "id": id, "method": method, "params": params });
    let open = |id, tag: &str| {
        request(id, "session/new", json!({ "cwd": "/", "mcpServers": [], "_meta": { "tag": tag } }))
    };
    let long = format!("/{}", "x".repeat(100_000));
    let frames = vec![
        request(0, "initialize", json!({ "protocolVersion": 1 })).to_string(),
        format!("{:#}", open(1, "/lines")),
        open(2, &long).to_string(),
        open(3, "/short").to_string(),
    ];
    let mut sent = Vec::new();
    let transport = Messages::new(Scripted { frames: frames.into_iter(), sent: &mut sent });
    blocking::block_on(v1::agent(info(), Slow).serve(transport)).unwrap();

    sent.sort_by_key(|answer| answer["id"].as_u64());
    let tags: Vec<_> = sent[1..].iter().map(|answer| &answer["result"]["_meta"]["tag"]).collect();
    assert_eq!(tags, ["/lines", &long, "/short"]);
}
