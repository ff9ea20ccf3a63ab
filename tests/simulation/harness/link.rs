//! One end's transport: it stalls, fails, and slips in lines that no sound peer would send.

use std::io::{self, ErrorKind};
use std::pin::Pin;
use std::task::{Context, Poll, ready};

use acp_sansio::testing::{Conditions, Pipe, Sim, Sleep};
use acp_sansio::transport::{Input, Transport};
use serde_json::{Value, json};

use super::actor::{Actor, CALL};
use super::protocol::Message;

/// Each is once in so many, or never for 0.
#[derive(Clone, Copy, Default)]
pub(crate) struct Faults {
    pub(crate) stalls: usize,
    pub(crate) forgeries: usize,
    /// Of one direction alone.
    pub(crate) failures: usize,
}

pub(crate) struct Link {
    pipe: Pipe,
    actor: Actor,
    faults: Faults,
    stall: Option<Sleep>,
    between_lines: bool,
    forged: Vec<u8>,
}

impl Link {
    /// What two links lie on. If it `breaks`, it does so within about the bytes of one run.
    pub(crate) fn pipes(sim: &Sim, breaks: bool) -> (Pipe, Pipe) {
        let dice = sim.dice();
        let is_fuzzed = dice.remaining().is_some();
        let cut_after = breaks.then(|| dice.below(if is_fuzzed { 6000 } else { 12_000 }));
        let mut conditions = Conditions::pick(&dice);
        conditions.cut_after = cut_after;
        if is_fuzzed {
            // Each read takes choices, so a few bytes at a time would use the input up within the
            // handshake. Reads still end at any byte, and a writer still has to wait.
            conditions.piece = conditions.piece.max(200);
            conditions.capacity = conditions.capacity.max(128);
        }
        sim.link_with(conditions)
    }

    pub(crate) fn new(pipe: Pipe, actor: &Actor, faults: Faults) -> Self {
        let actor = actor.clone();
        Self { pipe, actor, faults, stall: None, between_lines: false, forged: Vec::new() }
    }

    /// A line, and the message that a tolerant reader would make of it.
    fn forge(&self) -> (Vec<u8>, Value) {
        let Actor { dice, oracles, side, .. } = &self.actor;
        let id = format!("forged-{}", oracles.next_tag());
        let envelope = |Message { method, is_request, params }: &Message, id: &str| {
            let id = if *is_request { format!(r#""id":"{id}","#) } else { String::new() };
            format!(r#"{{"jsonrpc":"2.0",{id}"method":"{method}","params":{params}}}"#)
        };
        let request = |method: &str| json!({ "id": id, "method": method });
        let start =
            |method| format!(r#"{{"jsonrpc":"2.0","id":"{id}","method":"{method}","params":"#);
        let whole =
            |line: String| (line.clone().into_bytes(), serde_json::from_str(&line).unwrap());
        let (call, agreed) = (1 + dice.below(12), self.actor.oracle(|oracle| oracle.agreed));
        match dice.below(16) {
            0 => (format!("[log] {id}").into(), Value::Null),
            1 => ([b"\xff\x00", id.as_bytes()].concat(), Value::Null),
            2 => (format!(r#"[{{"id":"{id}"}}]"#).into(), Value::Null),
            3 => ((start(CALL) + r#"{"a":"#).into(), request(CALL)),
            4 => ((start(CALL) + &"[".repeat(200) + &"]".repeat(200) + "}").into(), request(CALL)),
            5 => ((start("session/new") + r#"{"cwd":7}}"#).into(), request("session/new")),
            6 => whole(envelope(&self.actor.message(CALL, true, json!({})), "twice")),
            7 if agreed => {
                whole(json!({ "jsonrpc": "2.0", "id": call, "result": 7, "by": id }).to_string())
            }
            8 if agreed => (format!(r#"{{"jsonrpc":"2.0","result":{{"{id}"#).into(), Value::Null),
            9 => {
                let params = json!({ "requestId": call, "by": id });
                whole(envelope(&Message::new("$/cancel_request", false, params), ""))
            }
            roll => {
                let (line, message) = whole(envelope(&self.actor.message_from(side.peer()), &id));
                let mark = if roll == 10 { "\u{feff}" } else { "" };
                ([mark.as_bytes(), &line, b"\r"].concat(), message)
            }
        }
    }
}

impl Transport for Link {
    fn poll_receive(&mut self, cx: &mut Context<'_>) -> Poll<io::Result<Input<'_>>> {
        if let Some(stall) = &mut self.stall {
            ready!(Pin::new(stall).poll(cx));
            self.stall = None;
        }
        if self.between_lines && self.actor.one_in(self.faults.forgeries) && self.actor.spend() {
            let (line, message) = self.forge();
            self.forged = [&line[..], b"\n"].concat();
            self.actor.oracle(|oracle| {
                oracle.forged(line, message);
                oracle.read(self.forged.len());
            });
            return Poll::Ready(Ok(Input::Bytes(&self.forged)));
        }
        let input = ready!(self.pipe.poll_receive(cx))?;
        if let Input::Bytes(bytes) = input {
            self.between_lines = bytes.ends_with(b"\n");
            self.actor.oracle(|oracle| oracle.read(bytes.len()));
            if self.between_lines && self.actor.one_in(self.faults.stalls) {
                self.stall = Some(self.actor.pause());
            }
            if self.between_lines && self.actor.one_in(self.faults.failures) {
                let failed = Err(io::Error::other("the link failed"));
                return Poll::Ready(if self.actor.dice.one_in(2) {
                    failed
                } else {
                    Ok(Input::End)
                });
            }
        }
        Poll::Ready(Ok(input))
    }

    fn poll_send(&mut self, cx: &mut Context<'_>, bytes: &[u8]) -> Poll<io::Result<usize>> {
        let mut sent = ready!(self.pipe.poll_send(cx, bytes));
        if self.actor.one_in(self.faults.failures * 4) {
            sent = Err(ErrorKind::BrokenPipe.into());
        }
        self.actor.oracle(|oracle| oracle.written(sent.as_ref().ok().copied()));
        Poll::Ready(sent)
    }

    fn poll_close(&mut self, cx: &mut Context<'_>) -> Poll<()> {
        self.pipe.poll_close(cx)
    }

    fn poll_grace(&mut self, cx: &mut Context<'_>) -> Poll<()> {
        self.pipe.poll_grace(cx)
    }

    fn id_seed(&mut self) -> u64 {
        self.pipe.id_seed()
    }
}
