//! The invariants of the wire: the grammar, the gates, and one response for each request.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::hash::{DefaultHasher, Hasher};

use acp_sansio::Side;
use serde_json::Value;

use super::actor::SESSIONS;
use super::gates::unadvertised;
use super::oracle::{Oracle, tag};

#[derive(Default)]
pub(crate) struct Traffic {
    /// The ids of the options in each permission request that was sent, by its tag.
    pub(super) offered: BTreeMap<u64, Vec<Value>>,
    /// Lines on their way here, from the peer and from the forger.
    coming: VecDeque<(Vec<u8>, Value)>,
    forged: VecDeque<(Vec<u8>, Value)>,
    /// The requests among them, and those that have come, until they are answered.
    owed: Vec<Owed>,
    /// The methods of our requests that have no response yet, by id.
    asked: BTreeMap<i64, String>,
    sent: BTreeSet<u64>,
    unsent: usize,
    write_failed: bool,
    pub(super) longest_line: usize,
    pub(super) longest_read: usize,
    pub(super) digest: DefaultHasher,
    /// Every line that has come, if somebody wants them.
    pub(super) recording: Option<Vec<u8>>,
}

#[derive(Debug)]
struct Owed {
    id: Value,
    method: String,
    session: Value,
    tag: Option<u64>,
    stage: Stage,
    /// Its turn has been cancelled.
    cancelled: bool,
}

#[derive(Debug, PartialEq, PartialOrd)]
enum Stage {
    Coming,
    Read,
    Delivered,
}

impl Traffic {
    pub(super) fn has_sent(&self, tag: u64) -> bool {
        self.sent.contains(&tag)
    }

    /// Whether a call of ours is making a session.
    pub(super) fn is_creating(&self) -> bool {
        self.asked.values().any(|method| method == "session/new" || method == "session/fork")
    }

    /// Whether a request that closes the session has been read, and not delivered.
    pub(super) fn is_closing(&self, session: &Value) -> bool {
        let closes = |it: &&Owed| it.method == "session/close" || it.method == "session/archive";
        self.owed.iter().filter(closes).any(|it| it.session == *session && it.stage == Stage::Read)
    }

    pub(super) fn has_calls(&self) -> bool {
        !self.asked.is_empty()
    }

    /// Whether this end has a prompt to answer, and waits for an answer itself.
    pub(super) fn has_a_turn_that_may_wait(&self) -> bool {
        self.has_calls()
            && self.owed.iter().any(|it| it.method == "session/prompt" && it.stage > Stage::Coming)
    }

    fn expect(&mut self, line: &[u8], message: &Value) {
        self.longest_line = self.longest_line.max(line.len());
        if let (Some(id), Some(method)) = (message.get("id"), message["method"].as_str()) {
            self.owed.push(Owed {
                id: id.clone(),
                method: method.into(),
                session: message["params"]["sessionId"].clone(),
                tag: tag(&message["params"]),
                stage: Stage::Coming,
                cancelled: false,
            });
        }
    }

    /// What `line` is, if it is the next of either queue. Lines over the limit are passed over.
    fn claim(&mut self, line: &[u8], limit: usize) -> Option<Value> {
        let was_cut =
            |(whole, _): &(Vec<u8>, Value)| whole.len() > line.len() && whole.starts_with(line);
        let cut = self.coming.iter().any(was_cut);
        for queue in [&mut self.coming, &mut self.forged] {
            let next = queue.iter().position(|(line, _)| line.len() <= limit);
            if let Some(next) = next.filter(|&next| queue[next].0 == line) {
                return queue.drain(..=next).next_back().map(|(_, message)| message);
            }
        }
        cut.then_some(Value::Null)
    }
}

impl Oracle {
    pub(crate) fn read(&mut self, bytes: usize) {
        self.traffic.longest_read = self.traffic.longest_read.max(bytes);
    }

    /// `None` if the write failed.
    pub(crate) fn written(&mut self, bytes: Option<usize>) {
        match bytes {
            Some(bytes) => self.traffic.unsent -= bytes,
            None => {
                self.trace("cannot write");
                self.traffic.write_failed = true;
            }
        }
    }

    pub(super) fn coming(&mut self, line: Vec<u8>, message: Value) {
        self.traffic.expect(&line, &message);
        self.traffic.coming.push_back((line, message));
    }

    pub(crate) fn forged(&mut self, line: Vec<u8>, message: Value) {
        self.traffic.expect(&line, &message);
        self.traffic.forged.push_back((line, message));
    }

    pub(super) fn received(&mut self, line: &[u8]) {
        self.trace(format_args!("reads {}", String::from_utf8_lossy(line)));
        self.traffic.recording.iter_mut().for_each(|all| all.extend([line, b"\n"].concat()));
        let Some(message) = self.traffic.claim(line, self.config.limits.message) else {
            return self.require(false, "a line was lost, changed or read out of order");
        };
        let (id, params) = (&message["id"], &message["params"]);
        let Some(method) = message["method"].as_str() else {
            let method = id.as_i64().and_then(|id| self.traffic.asked.remove(&id));
            self.agreed |=
                method.is_some_and(|it| it == "initialize") && message["result"].is_object();
            return self.result_arrived(&message["result"]);
        };
        let fresh = |owed: &&mut Owed| owed.id == *id && owed.stage == Stage::Coming;
        if let Some(owed) = self.traffic.owed.iter_mut().find(fresh) {
            owed.stage = Stage::Read;
        }
        // A client hears whatever needs no capability, even before the handshake.
        let standard = self.version.exactly(method, Side::Agent, false);
        let needs_none = standard.is_none_or(|it| it.unstable && !self.unstable)
            || (method == "session/update" && self.version.prompts_are_turns);
        let is_heard = self.side == Side::Client && message.get("id").is_none() && needs_none;
        let forbidden = self.forbidden(method, params, false).filter(|_| self.agreed || !is_heard);
        if method == "session/cancel" && self.side == Side::Agent && forbidden.is_none() {
            self.cancel("session/prompt", params);
        }
        self.arrived(method, params, forbidden);
    }

    pub(super) fn sent(&mut self, frame: &[u8]) -> Value {
        self.trace(format_args!("sends {}", String::from_utf8_lossy(frame)));
        self.traffic.digest.write(frame);
        let unsent = self.traffic.unsent;
        self.traffic.unsent += frame.len() + 1;
        let message: Value = serde_json::from_slice(frame).unwrap_or_default();
        let has = |key| usize::from(message.get(key).is_some());
        let members = 1 + has("id") + 2 * has("method") + has("result") + has("error");
        let is_envelope = message["jsonrpc"] == "2.0"
            && message.as_object().is_some_and(|it| it.len() == members)
            && has("params") == has("method")
            && has("method") + has("result") + has("error") == 1
            && has("id") + has("method") > 0;
        self.require(is_envelope && !frame.contains(&b'\n'), "a frame is no JSON-RPC message");
        let limits = self.config.limits;
        self.require(
            frame.len() <= limits.message || has("error") > 0,
            "a frame is over the limit",
        );
        match message["method"].as_str() {
            Some(method) => {
                let waits = method.starts_with("_sim") || method == "session/new";
                self.require(!waits || unsent <= limits.output, "a send went past blocked output");
                self.sent_method(method, message["id"].as_i64(), &message["params"]);
            }
            None => self.sent_response(&message),
        }
        message
    }

    fn sent_method(&mut self, method: &str, id: Option<i64>, params: &Value) {
        if method == "$/cancel_request" {
            return self.fits("CancelRequestNotification", params);
        }
        if let Some(subject) = self.forbidden(method, params, true) {
            self.require(false, format_args!("sent `{method}` without {subject}"));
        }
        if let Some(standard) = self.version.exactly(method, self.side, id.is_some()) {
            self.fits(standard.params.name, params);
        }
        if let Some(tag) = tag(params) {
            let first = self.traffic.sent.insert(tag);
            self.require(first, format_args!("{tag} was sent twice"));
            self.sent_in_order(tag, method, params);
            if let ("session/request_permission", Some(options)) =
                (method, params["options"].as_array())
            {
                self.traffic
                    .offered
                    .insert(tag, options.iter().map(|it| it["optionId"].clone()).collect());
            }
        }
        if let Some(id) = id {
            let fresh = self.traffic.asked.insert(id, method.into()).is_none();
            self.require(fresh, format_args!("id {id} is still open"));
        } else if method == "session/cancel" {
            self.cancel("session/request_permission", params);
        }
    }

    fn sent_response(&mut self, response: &Value) {
        let (id, result) = (&response["id"], response.get("result"));
        if result.is_none() {
            self.fits("Error", &response["error"]);
        }
        let Some(index) = self.traffic.owed.iter().position(|owed| owed.id == *id) else {
            let complaint = id.is_null() && result.is_none();
            return self.require(complaint, format_args!("answered {id}, which is not open"));
        };
        let Owed { method, stage, cancelled, .. } = self.traffic.owed.remove(index);
        if cancelled && stage == Stage::Delivered {
            let (result, error) = (&response["result"], &response["error"]["message"]);
            let says_so = result["stopReason"] == "cancelled"
                || result["outcome"]["outcome"] == "cancelled"
                || error.as_str().is_some_and(|error| error.contains("too long"));
            self.require(says_so, format_args!("cancelled `{method}` {id} did not end as such"));
            self.saw(&format!("cancelled {method}"));
        }
        let Some(result) = result else { return };
        self.agreed |= method == "initialize";
        self.sessions_made += usize::from(method == "session/new");
        let standard = self.version.exactly(&method, self.side.peer(), true);
        if let Some(ty) =
            standard.filter(|it| self.unstable || !it.unstable).and_then(|it| it.result.as_ref())
        {
            self.fits(ty.name, result);
        }
    }

    fn fits(&mut self, definition: &str, value: &Value) {
        if let Err(fault) = self.version.grammar.check(definition, value) {
            self.require(false, format_args!("output is outside the grammar: {fault}"));
        }
    }

    /// What a message lacks to be allowed.
    fn forbidden(&self, method: &str, params: &Value, sending: bool) -> Option<&'static str> {
        if !self.agreed {
            return (method != "initialize").then_some("the handshake");
        }
        unadvertised(self.version, &self.handshake, self.unstable, method, params, sending)
    }

    /// A cancel covers the session's open requests of `method`. A subagent may not take one.
    fn cancel(&mut self, method: &str, params: &Value) {
        let session = &params["sessionId"];
        if self.version.prompts_are_turns && SESSIONS.iter().any(|root| session == root) {
            for owed in &mut self.traffic.owed {
                owed.cancelled |=
                    owed.method == method && owed.session == *session && owed.stage > Stage::Coming;
            }
        }
    }

    pub(super) fn serving(&mut self, tag: u64) {
        let Traffic { owed, write_failed, .. } = &mut self.traffic;
        let Some(index) = owed.iter().position(|owed| owed.tag == Some(tag)) else { return };
        owed[index].stage = Stage::Delivered;
        // Answers are no longer seen once the output has gone, and a shared id hides which was.
        let is_served =
            |it: &&Owed| it.stage == Stage::Delivered && it.id != "twice" && !*write_failed;
        let served = owed.iter().filter(is_served).count();
        let is_turn =
            |it: &&Owed| it.method == "session/prompt" && it.session == owed[index].session;
        let turns = owed.iter().filter(is_served).filter(is_turn).count();
        self.require(served <= self.config.limits.requests, "too many requests are being served");
        let serial = self.version.prompts_are_turns && !self.config.overlapping_prompts;
        self.require(turns <= 1 || !serial, "a session runs two turns at once");
    }

    /// Once the connection has `ended`, only what was read is owed, and only if it could be written.
    pub(super) fn check_all_answered(&mut self, ended: bool) {
        let mut owed = std::mem::take(&mut self.traffic.owed);
        owed.retain(|owed| !ended || (owed.stage > Stage::Coming && !self.traffic.write_failed));
        self.require(owed.is_empty(), format_args!("requests were never answered: {owed:?}"));
    }
}
