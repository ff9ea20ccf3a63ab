//! One side of a recorded transcript, played against a live peer.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use serde_json::Value;

use super::transcript::Entry;
use super::{Mismatch, ScriptedPeer};
use crate::transport::Transport;
use crate::{RpcError, Side};

/// The ids that the answering side makes up, and the other side repeats.
const HANDED_OUT: [&str; 2] = ["sessionId", "terminalId"];

/// Stands in for `side` of a transcript, and gives every message that the live peer sent. The
/// entries are those of [`transcript::parse`](super::transcript::parse).
///
/// It sends that side's lines in order, each once the peer has done what came before it. Request,
/// session and terminal ids become those of the live peer, and other lines go out byte for byte.
/// Messages are told apart by method and id; their contents need not be as recorded.
///
/// - **As the agent**, it needs the client to send the recorded requests and notifications, and
///   fails at a request that is not the next. It ends when the client hangs up.
/// - **As the client**, it lets the agent work in its own way. A recorded request that the agent
///   does without is passed over. An extra one gets the first answer recorded for its method, or
///   -32601. It hangs up after the last entry.
pub async fn replay(
    entries: Vec<(usize, Entry)>,
    side: Side,
    transport: impl Transport,
) -> Result<Vec<Value>, Mismatch> {
    let line = |(number, Entry { from, line })| {
        let message = serde_json::from_str(&line).unwrap_or(Value::Null);
        Line { number, ours: from == side, text: line, message }
    };
    let lines: Vec<_> = entries.into_iter().map(line).collect();
    let mut player = Player {
        peer: ScriptedPeer::new(transport),
        lines: &lines,
        side,
        received: Vec::new(),
        unclaimed: VecDeque::new(),
        open: BTreeSet::new(),
        requests: BTreeMap::new(),
        handed_out: BTreeMap::new(),
    };
    for (index, line) in lines.iter().enumerate() {
        if line.ours { player.send(line) } else { player.wait_for(index).await? }
    }
    if side == Side::Agent {
        loop {
            if let Some(extra) = player.unclaimed.drain(..).find(|it| kind(it) == Kind::Request) {
                return Err(Mismatch::new("the end of the transcript".into(), Some(&extra)));
            }
            if !player.receive().await {
                break;
            }
        }
    }
    player.peer.hang_up().await;
    Ok(player.received)
}

struct Line {
    number: usize,
    ours: bool,
    text: String,
    /// Null if the line is not JSON.
    message: Value,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Request,
    Notification,
    Response,
    Noise,
}

fn kind(message: &Value) -> Kind {
    match (message["method"].is_string(), message["id"].is_null()) {
        (true, false) => Kind::Request,
        (true, true) => Kind::Notification,
        (false, false) => Kind::Response,
        (false, true) => Kind::Noise,
    }
}

fn stands_for(live: &Value, recorded: &Value) -> bool {
    let key = if kind(recorded) == Kind::Response { "id" } else { "method" };
    kind(live) == kind(recorded) && live[key] == recorded[key]
}

/// Ids are kept as their JSON text.
struct Player<'a, T> {
    peer: ScriptedPeer<T>,
    lines: &'a [Line],
    side: Side,
    received: Vec<Value>,
    /// What the peer sent that no line has been matched with yet.
    unclaimed: VecDeque<Value>,
    /// Our requests that the peer has not answered.
    open: BTreeSet<String>,
    /// The live id of each of the peer's recorded requests, or `None` if it was passed over.
    requests: BTreeMap<String, Option<Value>>,
    handed_out: BTreeMap<(&'static str, String), Value>,
}

impl<T: Transport> Player<'_, T> {
    fn send(&mut self, line: &Line) {
        let mut message = line.message.clone();
        let id = message["id"].to_string();
        match kind(&message) {
            Kind::Response => match self.requests.remove(&id) {
                Some(Some(live)) => message["id"] = live,
                Some(None) => return,
                None => {}
            },
            Kind::Request => _ = self.open.insert(id),
            Kind::Notification | Kind::Noise => {}
        }
        if message["method"] == "elicitation/create"
            && let Some(scope) = message.pointer_mut("/params/requestId")
            && let Some(Some(live)) = self.requests.get(&scope.to_string())
        {
            scope.clone_from(live);
        }
        self.rename(&mut message);
        if message == line.message {
            self.peer.send_bytes(format!("{}\n", line.text));
        } else {
            self.peer.send(&message);
        }
    }

    fn rename(&self, value: &mut Value) {
        for key in HANDED_OUT {
            if let Some(id) = value.get_mut(key)
                && let Some(live) = self.handed_out.get(&(key, id.to_string()))
            {
                id.clone_from(live);
            }
        }
        match value {
            Value::Object(members) => members.values_mut().for_each(|value| self.rename(value)),
            Value::Array(items) => items.iter_mut().for_each(|value| self.rename(value)),
            _ => {}
        }
    }

    async fn wait_for(&mut self, index: usize) -> Result<(), Mismatch> {
        let Line { number, message: recorded, .. } = &self.lines[index];
        let (wanted, drives) = (kind(recorded), self.side == Side::Client);
        if wanted == Kind::Noise || (wanted == Kind::Notification && drives) {
            return Ok(());
        }
        let mismatch = |found: Option<&Value>| {
            Mismatch::new(format!("what line {number} has, {recorded}"), found)
        };
        loop {
            let found = self.unclaimed.iter().position(|live| stands_for(live, recorded));
            if let Some(live) = found.and_then(|found| self.unclaimed.remove(found)) {
                self.learn(recorded, &live);
                return Ok(());
            }
            while let Some(extra) = self.take_extra_request(index) {
                if !drives {
                    return Err(mismatch(Some(&extra)));
                }
                self.improvise(&extra);
            }
            if drives && wanted == Kind::Request && self.open.is_empty() {
                self.requests.insert(recorded["id"].to_string(), None);
                return Ok(());
            }
            if !self.receive().await {
                return Err(mismatch(None));
            }
        }
    }

    /// A live request that the peer's lines from `index` up to our next do not account for.
    fn take_extra_request(&mut self, index: usize) -> Option<Value> {
        // A client that is busy with our request may already have sent its next.
        if self.side == Side::Agent && kind(&self.lines[index].message) == Kind::Response {
            return None;
        }
        let coming = || self.lines[index..].iter().take_while(|line| !line.ours);
        let is_extra = |live: &Value| {
            kind(live) == Kind::Request
                && (self.side == Side::Client
                    || coming().all(|line| !stands_for(live, &line.message)))
        };
        self.unclaimed.remove(self.unclaimed.iter().position(is_extra)?)
    }

    fn improvise(&mut self, request: &Value) {
        let mut rest = self.lines.iter();
        let asked = rest.find(|line| !line.ours && stands_for(request, &line.message));
        let answer = asked.and_then(|asked| {
            rest.find(|Line { ours, message, .. }| {
                *ours && kind(message) == Kind::Response && message["id"] == asked.message["id"]
            })
        });
        match answer.map(|line| line.message.clone()) {
            Some(mut answer) => {
                answer["id"].clone_from(&request["id"]);
                self.peer.send(&answer);
            }
            None => self.peer.reject(request, RpcError::method_not_found()),
        }
    }

    fn learn(&mut self, recorded: &Value, live: &Value) {
        if kind(recorded) == Kind::Request {
            self.requests.insert(recorded["id"].to_string(), Some(live["id"].clone()));
        }
        for key in HANDED_OUT {
            if let Some((was, is)) = recorded["result"].get(key).zip(live["result"].get(key)) {
                self.handed_out.insert((key, was.to_string()), is.clone());
            }
        }
    }

    /// Returns false once the peer has hung up.
    async fn receive(&mut self) -> bool {
        let Some(live) = self.peer.receive().await else { return false };
        if kind(&live) == Kind::Response {
            self.open.remove(&live["id"].to_string());
        }
        if self.side == Side::Agent || kind(&live) != Kind::Notification {
            self.unclaimed.push_back(live.clone());
        }
        self.received.push(live);
        true
    }
}
