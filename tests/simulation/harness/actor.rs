//! What one side's application decides to do: mostly sensible, and often not.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use acp_sansio::testing::{Clock, Dice, Sleep};
use acp_sansio::{Config, ErrorCode, RpcError, Side};
use serde_json::{Value, json};

use super::oracle::{Oracle, Oracles};
use super::protocol::{Message, Version};

/// Every id comes from a few, so that messages meet, collide, and can all be cleared away.
pub(crate) const SESSIONS: [&str; 3] = ["s0", "s1", "s2"];
pub(crate) const CHILDREN: [&str; 3] = ["c0", "c1", "c2"];
pub(crate) const ELICITATIONS: [&str; 2] = ["e0", "e1"];
const TERMINALS: [&str; 2] = ["t0", "t1"];

pub(crate) const CALL: &str = "_sim/call";
pub(crate) const NOTE: &str = "_sim/note";
/// Stands for the method of a turn that has outlived its prompt.
pub(crate) const TURN: &str = "a turn";

/// How often each side sends what. An empty name is any method of its own, or of the other side.
const CLIENT: &[(usize, &str)] = &[
    (9, "session/prompt"),
    (4, "session/cancel"),
    (4, "session/new"),
    (1, "session/load"),
    (1, "session/resume"),
    (2, "session/close"),
    (3, CALL),
    (3, NOTE),
    (5, ""),
];
const AGENT: &[(usize, &str)] = &[
    (11, "session/update"),
    (5, "session/request_permission"),
    (3, "elicitation/create"),
    (2, "terminal/create"),
    (1, "terminal/release"),
    (3, CALL),
    (3, NOTE),
    (4, ""),
];

#[derive(Clone)]
pub(crate) struct Actor {
    pub(crate) version: &'static Version,
    pub(crate) side: Side,
    pub(crate) config: Config,
    pub(crate) dice: Dice,
    pub(crate) clock: Clock,
    pub(crate) oracles: Oracles,
    pub(crate) handshake: Rc<Value>,
    /// How many more things it will start.
    pub(crate) fuel: Rc<Cell<usize>>,
    /// It now answers at once and with success, and starts nothing.
    pub(crate) calm: Rc<Cell<bool>>,
    /// It may close the connection.
    pub(crate) quits: bool,
    /// This copy acts from inside a handler.
    pub(crate) nested: bool,
}

impl Actor {
    pub(crate) fn oracle<T>(&self, tell: impl FnOnce(&mut Oracle) -> T) -> T {
        self.oracles.with(self.side, tell)
    }

    /// Whether to start one more thing. A fuzzer's run is no longer than its input.
    pub(crate) fn spend(&self) -> bool {
        self.fuel.replace(self.fuel.get().saturating_sub(1)) > 0 && self.dice.remaining() != Some(0)
    }

    /// True about once in `times`, until it is calm.
    pub(crate) fn one_in(&self, times: usize) -> bool {
        !self.calm.get() && self.dice.one_in(times)
    }

    /// From no time to long enough for all else to come to rest.
    pub(crate) fn pause(&self) -> Sleep {
        self.clock.sleep(Duration::from_micros(*self.dice.pick(&[0, 0, 5, 50, 500, 20_000])))
    }

    /// How many messages to send in a row.
    pub(crate) fn burst(&self) -> usize {
        if self.dice.one_in(10) { 2 + self.dice.below(12) } else { 1 }
    }

    pub(crate) fn session(&self) -> &'static str {
        match self.dice.below(12) {
            0 | 1 => self.child(),
            2..5 => SESSIONS[self.dice.below(SESSIONS.len())],
            _ => SESSIONS[0],
        }
    }

    fn child(&self) -> &'static str {
        CHILDREN[if self.dice.one_in(3) { self.dice.below(CHILDREN.len()) } else { 0 }]
    }

    pub(crate) fn next_message(&self) -> Message {
        self.message_from(self.side)
    }

    /// Something that `sender` might send, if it were careless.
    pub(crate) fn message_from(&self, sender: Side) -> Message {
        let weights = if sender == Side::Client { CLIENT } else { AGENT };
        let mut roll = self.dice.below(weights.iter().map(|(weight, _)| weight).sum());
        let chosen = weights.iter().find(|(weight, _)| {
            roll = roll.wrapping_sub(*weight);
            roll > usize::MAX / 2
        });
        let name = chosen.unwrap().1;
        if name.starts_with('_') {
            return self.message(name, name == CALL, json!({}));
        }
        let method = self.version.method(name, sender).unwrap_or_else(|| {
            let any = || self.dice.pick(&self.version.methods);
            (0..4).map(|_| any()).find(|method| method.sender == sender).unwrap_or_else(any)
        });
        // It would make the connection a proxy's, whose handshake has other rules.
        if method.name == "proxy/initialize" {
            return self.message("initialize", true, self.handshake["client"].clone());
        }
        let params = match (method.name, self.dice.below(4)) {
            ("initialize", _) => self.handshake["client"].clone(),
            (_, 0) => (method.params.make_up)(&self.dice),
            (name, _) => {
                self.plain_params(name).unwrap_or_else(|| (method.params.make_up)(&self.dice))
            }
        };
        self.message(method.name, method.result.is_some(), params)
    }

    /// Params that any version and any peer takes, for the methods that make a run go somewhere.
    pub(crate) fn plain_params(&self, method: &str) -> Option<Value> {
        let text = json!({ "type": "text", "text": "hi" });
        Some(match method {
            "session/new" => json!({ "cwd": "/w", "mcpServers": [] }),
            "session/load" | "session/resume" => {
                json!({ "sessionId": "", "cwd": "/w", "mcpServers": [] })
            }
            "session/prompt" => json!({ "sessionId": "", "prompt": [text] }),
            "session/update" => json!({ "sessionId": "", "update": self.plain_update(text) }),
            "session/request_permission" => json!({
                "sessionId": "", "title": "Run", "toolCall": { "toolCallId": "t" },
                "options": [{ "optionId": "id-0", "name": "Yes", "kind": "allow_once" }],
            }),
            _ => return None,
        })
    }

    fn plain_update(&self, content: Value) -> Value {
        let states = [
            json!({ "state": "running" }),
            json!({ "state": "idle", "stopReason": "end_turn" }),
            json!({ "state": "idle", "stopReason": "cancelled" }),
        ];
        let mut state = self.dice.pick(&states).clone();
        match self.dice.below(5) {
            0 | 2 => json!({
                "sessionUpdate": "subagent_update", "sessionId": "", "state": state,
                "capabilities": { "cancel": {} },
            }),
            1 if !self.version.prompts_are_turns => {
                state["sessionUpdate"] = "state_update".into();
                state
            }
            _ => {
                json!({ "sessionUpdate": "agent_message_chunk", "messageId": "m", "content": content })
            }
        }
    }

    /// Gives the params ids from the few, and a tag by which the oracle follows them.
    pub(crate) fn message(&self, method: &str, is_request: bool, mut params: Value) -> Message {
        self.fill(&mut params, self.session(), self.oracles.next_tag().into());
        if let Some(child) = params.pointer_mut("/update/sessionId") {
            *child = self.child().into();
        }
        if let Some(scope) = params.get_mut("requestId").filter(|_| method == "elicitation/create")
        {
            *scope = self.dice.below(6).into();
        }
        Message::new(method, is_request, params)
    }

    fn fill(&self, body: &mut Value, session: &str, tag: Value) {
        let Some(members) = body.as_object_mut() else { return };
        for (key, ids) in [
            ("sessionId", &[session][..]),
            ("terminalId", &TERMINALS),
            ("elicitationId", &ELICITATIONS),
        ] {
            if let Some(id) = members.get_mut(key) {
                *id = (*self.dice.pick(ids)).into();
            }
        }
        let padding = if self.one_in(12) { self.dice.below(3000) } else { 0 };
        members.insert("_meta".into(), json!({ "n": tag, "pad": " ".repeat(padding) }));
    }

    /// An answer that carries the request's tag.
    pub(crate) fn answer(&self, request: &Message) -> Result<Value, RpcError> {
        let is_handshake = request.method == "initialize";
        if self.one_in(if is_handshake { 40 } else { 10 }) {
            return Err(match self.dice.below(3) {
                0 => RpcError::not_found("gone"),
                1 => RpcError::auth_required(),
                _ => RpcError::new(ErrorCode(500), self.dice.arbitrary::<String>().unwrap()),
            });
        } else if is_handshake {
            return Ok(self.handshake["agent"].clone());
        }
        let method = self.version.exactly(&request.method, self.side.peer(), true);
        let mut result = match method.and_then(|method| method.result.as_ref()) {
            Some(ty) if self.one_in(2) => (ty.make_up)(&self.dice),
            Some(ty) => ty.least(),
            None => json!({}),
        };
        let fresh = self.oracle(|oracle| oracle.sessions_made) + usize::from(self.one_in(4));
        self.fill(
            &mut result,
            SESSIONS[fresh % SESSIONS.len()],
            request.params["_meta"]["n"].clone(),
        );
        Ok(result)
    }
}
