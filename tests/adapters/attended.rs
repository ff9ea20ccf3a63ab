//! Handlers that block their thread, under the `blocking` transports.

use std::sync::mpsc::{self, Receiver, Sender};
use std::task::{Context, Poll, ready};
use std::time::Duration;
use std::{io, thread};

use acp_sansio::io::Channel;
use acp_sansio::transport::{Input, Transport};
use acp_sansio::v1::schema::*;
use acp_sansio::v1::{self, AgentSession};
use acp_sansio::{RpcError, blocking};
use serde_json::{Value, json};

use crate::peer::Peer;
use crate::rig::*;

/// Blocks after each word of the prompt until it is told to go on, and then as the word says.
struct Stubborn(Receiver<()>);

impl v1::Agent for Stubborn {
    async fn prompt(
        &self,
        request: PromptRequest,
        session: AgentSession,
    ) -> Result<PromptResponse, RpcError> {
        for word in request.prompt[0].as_text().unwrap().split(' ') {
            // What follows is then not in the round that read the prompt, which another must follow.
            for _ in 0..3 {
                futures_lite::future::yield_now().await;
            }
            session.say(word).await?;
            self.0.recv_timeout(FOREVER).unwrap();
            match word {
                "spin" => eventually("the cancel", || session.is_cancelled()),
                "await" => session.cancelled().await,
                _ => {}
            }
        }
        Ok(StopReason::EndTurn.into())
    }
}

/// Starts a turn, and lets the agent go on from each word once that has arrived.
fn mid_turn(prompt: &str) -> (Peer, Value) {
    let ((mut client, transport), (go_on, told)) = (Peer::new(), mpsc::channel());
    let session = start_turn(&mut client, transport, told, prompt);
    for word in prompt.split(' ') {
        assert_eq!(client.read()["params"]["update"]["content"]["text"], word);
        go_on.send(()).unwrap();
    }
    (client, session)
}

fn start_turn(
    client: &mut Peer,
    transport: impl Transport + Send + 'static,
    told: Receiver<()>,
    prompt: &str,
) -> Value {
    thread::spawn(|| {
        let agent = v1::agent(Implementation::new("stubborn", "1"), Stubborn(told));
        blocking::block_on(agent.serve(transport))
    });
    client.write(json!({ "id": 0, "method": "initialize", "params": { "protocolVersion": 1 } }));
    client.read();
    client.write(
        json!({ "id": 1, "method": "session/new", "params": { "cwd": "/", "mcpServers": [] } }),
    );
    let session = client.read()["result"]["sessionId"].clone();
    let params = json!({ "sessionId": session, "prompt": [{ "type": "text", "text": prompt }] });
    client.write(json!({ "id": 2, "method": "session/prompt", "params": params }));
    session
}

fn assert_cancels(prompt: &str) {
    let (mut client, session) = mid_turn(prompt);
    thread::sleep(Duration::from_millis(50));
    client.write(json!({ "method": "session/cancel", "params": { "sessionId": session } }));
    assert_eq!(client.read()["result"]["stopReason"], "cancelled");
}

#[test]
fn each_send_of_a_blocked_handler_arrives() {
    let (mut client, _) = mid_turn("one two three four");
    assert_eq!(client.read()["result"]["stopReason"], "end_turn");
}

#[test]
fn a_handler_that_never_awaits_sees_its_cancel() {
    assert_cancels("spin");
}

#[test]
fn input_wakes_the_connection_after_the_helper_has_stood_in() {
    assert_cancels("await");
}

/// Keeps what is sent until a flush, and is full whenever the helper tries one.
struct Buffering {
    channel: Channel,
    kept: Vec<u8>,
    helper_refused: Sender<()>,
}

impl Transport for Buffering {
    fn poll_receive(&mut self, cx: &mut Context<'_>) -> Poll<io::Result<Input<'_>>> {
        self.channel.poll_receive(cx)
    }

    fn poll_send(&mut self, _: &mut Context<'_>, bytes: &[u8]) -> Poll<io::Result<usize>> {
        self.kept.extend(bytes);
        Poll::Ready(Ok(bytes.len()))
    }

    fn poll_flush(&mut self, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        if thread::current().name() == Some("acp-helper") {
            self.helper_refused.send(()).unwrap();
            return Poll::Pending;
        }
        while !self.kept.is_empty() {
            let count = ready!(self.channel.poll_send(cx, &self.kept))?;
            self.kept.drain(..count);
        }
        self.channel.poll_flush(cx)
    }

    fn poll_grace(&mut self, _: &mut Context<'_>) -> Poll<()> {
        Poll::Ready(())
    }
}

#[test]
fn a_flush_that_the_helper_began_is_finished() {
    let ((mut client, channel), (helper_refused, told)) = (Peer::new(), mpsc::channel());
    let transport = Buffering { channel: channel.into_inner(), kept: Vec::new(), helper_refused };
    start_turn(&mut client, blocking::Attended::new(transport), told, "await");
    assert_eq!(client.read()["params"]["update"]["content"]["text"], "await");
}
