//! A peer that keeps no rules and does what a test says.

use std::collections::VecDeque;
use std::future::poll_fn;
use std::task::{Context, Poll};

use serde_json::{Value, json};

use super::Pipe;
use crate::transport::{Input, Transport};
use crate::wire::{LineSink, Lines};
use crate::{Limits, RpcError};

/// The peer did not do what a script or a transcript expected. It quotes the messages.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("expected {expected}, but {found}")]
pub struct Mismatch {
    expected: String,
    found: String,
}

impl Mismatch {
    pub(super) fn new(expected: String, found: Option<&Value>) -> Self {
        let found = found.map_or("the peer hung up".into(), |found| format!("got {found}"));
        Self { expected, found }
    }
}

/// Either side of a connection, as plain JSON and bytes. It keeps no rules, so it can play a peer
/// that breaks them.
///
/// Sends are queued, and bytes move while one of its futures is awaited. What is sent after the
/// other side has hung up goes nowhere.
///
/// ```
/// use acp_sansio::testing::{ScriptedPeer, check};
/// use acp_sansio::v1::{self, schema::Implementation};
/// use serde_json::json;
///
/// check(0..20, |sim| {
///     let (near, far) = sim.link();
///     let (_agent, client) = v1::client(Implementation::new("editor", "1"), ()).connect(near);
///     sim.spawn(client);
///     let mut agent = ScriptedPeer::new(far);
///     sim.run(async {
///         let hello = agent.expect(json!({ "method": "initialize" })).await?;
///         agent.respond(&hello, json!({ "protocolVersion": 1 }));
///         let id = agent.request("fs/read_text_file", json!({ "sessionId": "s", "path": "/a" }));
///         agent.expect(json!({ "id": id, "error": { "code": -32601 } })).await
///     })??;
///     Ok(())
/// });
/// ```
#[derive(Debug)]
pub struct ScriptedPeer<T = Pipe> {
    transport: T,
    lines: Lines,
    received: Received,
    ended: bool,
    unsent: VecDeque<u8>,
    requests: i64,
}

#[derive(Debug, Default)]
struct Received(VecDeque<Value>);

impl LineSink for Received {
    fn has_room(&self) -> bool {
        true
    }

    fn line(&mut self, line: &[u8]) {
        if !line.trim_ascii().is_empty() {
            let text = |_| String::from_utf8_lossy(line).into();
            self.0.push_back(serde_json::from_slice(line).unwrap_or_else(text));
        }
    }

    fn oversized(&mut self, head: &[u8]) {
        self.line(head);
    }
}

impl<T: Transport> ScriptedPeer<T> {
    /// A peer at this end of a link.
    pub fn new(transport: T) -> Self {
        let (lines, received) = (Lines::new(Limits::default().message), Received::default());
        Self { transport, lines, received, ended: false, unsent: VecDeque::new(), requests: 0 }
    }

    /// Sends exactly these bytes, with no newline added.
    pub fn send_bytes(&mut self, bytes: impl AsRef<[u8]>) {
        self.unsent.extend(bytes.as_ref());
    }

    /// Sends any JSON as one line.
    pub fn send(&mut self, message: &Value) {
        self.send_bytes(format!("{message}\n"));
    }

    /// Sends a request, and returns its id. Ids count up from 0.
    pub fn request(&mut self, method: &str, params: Value) -> i64 {
        let id = self.requests;
        self.requests += 1;
        self.send(&json!({ "jsonrpc": "2.0", "id": id, "method": method, "params": params }));
        id
    }

    /// Sends a notification.
    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(&json!({ "jsonrpc": "2.0", "method": method, "params": params }));
    }

    /// Answers a request that was received.
    pub fn respond(&mut self, request: &Value, result: Value) {
        self.send(&json!({ "jsonrpc": "2.0", "id": request["id"], "result": result }));
    }

    /// Answers a request that was received with an error.
    pub fn reject(&mut self, request: &Value, error: RpcError) {
        self.send(&json!({ "jsonrpc": "2.0", "id": request["id"], "error": error }));
    }

    /// The next message, or `None` once the other side has hung up. A line that is not JSON comes
    /// as a string. Dropping the future loses nothing.
    pub async fn receive(&mut self) -> Option<Value> {
        self.until(|peer| !peer.received.0.is_empty() || peer.ended).await;
        self.received.0.pop_front()
    }

    /// The next message, which has to fit `pattern`: an object in it matches any that has at least
    /// its members, and an array matches item by item.
    pub async fn expect(&mut self, pattern: Value) -> Result<Value, Mismatch> {
        match self.receive().await {
            Some(message) if fits(&message, &pattern) => Ok(message),
            other => Err(Mismatch::new(pattern.to_string(), other.as_ref())),
        }
    }

    /// Skips messages until one fits `pattern`.
    pub async fn skip_to(&mut self, pattern: Value) -> Result<Value, Mismatch> {
        while let Some(message) = self.receive().await {
            if fits(&message, &pattern) {
                return Ok(message);
            }
        }
        Err(Mismatch::new(pattern.to_string(), None))
    }

    /// Waits until all that was sent has been written.
    pub async fn flush(&mut self) {
        self.until(|peer| peer.unsent.is_empty()).await;
    }

    /// Writes all that was sent, and closes the transport. Dropping the peer writes no more.
    pub async fn hang_up(mut self) {
        self.flush().await;
        poll_fn(|cx| self.transport.poll_close(cx)).await;
    }

    async fn until(&mut self, done: impl Fn(&Self) -> bool) {
        poll_fn(|cx| {
            let flushed = self.poll_write(cx).is_ready();
            // Reading too, as the other side may not read until it has written.
            while !(done(self) && flushed) && self.read(cx) {}
            if done(self) && (flushed || !self.unsent.is_empty()) {
                return Poll::Ready(());
            }
            Poll::Pending
        })
        .await;
    }

    fn poll_write(&mut self, cx: &mut Context<'_>) -> Poll<()> {
        while !self.unsent.is_empty() {
            match std::task::ready!(self.transport.poll_send(cx, self.unsent.as_slices().0)) {
                Ok(0) | Err(_) => self.unsent.clear(),
                Ok(count) => drop(self.unsent.drain(..count)),
            }
        }
        self.transport.poll_flush(cx).map(drop)
    }

    fn read(&mut self, cx: &mut Context<'_>) -> bool {
        if self.ended {
            return false;
        }
        match self.transport.poll_receive(cx) {
            Poll::Pending => return false,
            Poll::Ready(Ok(Input::Bytes(bytes))) => self.lines.feed(bytes, &mut self.received),
            Poll::Ready(Ok(Input::Message(message))) => self.received.line(message),
            Poll::Ready(Ok(Input::End) | Err(_)) => {
                self.lines.end(&mut self.received);
                self.ended = true;
            }
        }
        true
    }
}

fn fits(value: &Value, pattern: &Value) -> bool {
    match (value, pattern) {
        (Value::Object(members), Value::Object(wanted)) => wanted
            .iter()
            .all(|(key, pattern)| members.get(key).is_some_and(|value| fits(value, pattern))),
        (Value::Array(items), Value::Array(wanted)) => {
            items.len() == wanted.len() && items.iter().zip(wanted).all(|(a, b)| fits(a, b))
        }
        _ => value == pattern,
    }
}
