//! The invariants. An oracle sees one end's frames and what its application was told, and knows
//! nothing of the crate's state but [`Usage`].

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use acp_sansio::rpc::{Direction, Usage};
use acp_sansio::{Config, Diagnostic, Error, Side};
use serde_json::Value;

use super::order::Order;
use super::protocol::{Message, Version};
use super::traffic::Traffic;

/// What a handler panics with when it means to.
pub(crate) const ON_PURPOSE: &str = "on purpose";

/// No actor makes a longer one, its padding included.
const LONGEST_OWN_UPDATE: usize = 4096;

/// Both oracles.
#[derive(Clone)]
pub(crate) struct Oracles {
    oracles: Arc<Mutex<[Oracle; 2]>>,
    tags: Arc<AtomicU64>,
}

impl Oracles {
    pub(crate) fn new(client: Oracle, agent: Oracle) -> Self {
        Self { oracles: Arc::new(Mutex::new([client, agent])), tags: Arc::default() }
    }

    pub(crate) fn next_tag(&self) -> u64 {
        self.tags.fetch_add(1, Ordering::Relaxed)
    }

    pub(crate) fn with<T>(&self, side: Side, tell: impl FnOnce(&mut Oracle) -> T) -> T {
        tell(&mut self.oracles.lock().unwrap()[usize::from(side == Side::Agent)])
    }

    /// Whether the version has turns that outlive their prompts, and the client may never be told of
    /// the end of one: the agent reports by hand, or a line or a limit has misled an end.
    pub(crate) fn may_leave_a_turn_unreported(&self) -> bool {
        self.with(Side::Agent, |it| {
            !(it.version.prompts_are_turns || (it.order.dispatched && it.faithful))
        })
    }

    pub(crate) fn tap(&self, side: Side) -> impl FnMut(Direction, &[u8]) + Send + use<> {
        let oracles = self.clone();
        move |direction, frame| {
            if direction == Direction::Received {
                return oracles.with(side, |oracle| oracle.received(frame));
            }
            let message = oracles.with(side, |oracle| oracle.sent(frame));
            oracles.with(side.peer(), |oracle| oracle.coming(frame.to_vec(), message));
        }
    }
}

pub(crate) fn tag(body: &Value) -> Option<u64> {
    body["_meta"]["n"].as_u64()
}

pub(crate) struct Oracle {
    pub(super) version: &'static Version,
    pub(super) side: Side,
    pub(super) config: Config,
    pub(super) unstable: bool,
    pub(super) handshake: Value,
    pub(super) verbose: bool,
    /// The first invariant that was broken. A panic here could be caught by the dispatcher.
    pub(super) verdict: Option<String>,
    /// The handshake has succeeded.
    pub(super) agreed: bool,
    /// Each end hears all that the other says and nothing else, so they agree on the state.
    pub(super) faithful: bool,
    pub(super) sessions_made: usize,
    pub(super) traffic: Traffic,
    pub(super) order: Order,
    /// What happened at least once, to show that a set of seeds reaches it.
    pub(super) seen: BTreeSet<String>,
    /// The calls that have started and not ended.
    calls: BTreeMap<u64, String>,
    /// A send was blocked, and no `Event::Writable` has come since.
    pub(super) blocked: bool,
}

impl Oracle {
    pub(crate) fn new(
        version: &'static Version,
        side: Side,
        (config, unstable): (Config, bool),
        handshake: Value,
        verbose: bool,
    ) -> Self {
        let (traffic, order, seen, calls) = Default::default();
        Self {
            version,
            side,
            config,
            unstable,
            handshake,
            verbose,
            verdict: None,
            agreed: false,
            faithful: false,
            sessions_made: 0,
            traffic,
            order,
            seen,
            calls,
            blocked: false,
        }
    }

    pub(crate) fn trace(&self, what: impl Display) {
        if self.verbose {
            let what = what.to_string();
            eprintln!("{:6} {}", self.side.to_string(), what.split("    ").collect::<String>());
        }
    }

    pub(crate) fn require(&mut self, holds: bool, otherwise: impl Display) {
        if !holds && self.verdict.is_none() {
            self.trace(format_args!("BROKEN: {otherwise}"));
            self.verdict = Some(format!("{}: {otherwise}", self.side));
        }
    }

    pub(crate) fn saw(&mut self, what: &str) {
        if !self.seen.contains(what) {
            self.seen.insert(what.into());
        }
    }

    pub(crate) fn call_started(&mut self, call: u64, method: &str) {
        self.trace(format_args!("starts call {call}, {method}"));
        self.calls.insert(call, method.into());
    }

    pub(crate) fn call_abandoned(&mut self, call: u64) {
        self.trace(format_args!("abandons call {call}"));
        self.saw("abandoned");
        self.calls.remove(&call);
    }

    /// `in_turn` is false for a result that was taken ahead of the events before it.
    pub(crate) fn call_ended(&mut self, call: u64, result: &Result<Value, Error>, in_turn: bool) {
        self.trace(format_args!("call {call} ends: {result:?}"));
        let was_open = self.calls.remove(&call).is_some();
        self.require(was_open, format_args!("call {call} ended twice, or after it was abandoned"));
        if let (Some(offered), Ok(result)) = (self.traffic.offered.remove(&call), result)
            && result["outcome"]["outcome"] == "selected"
        {
            let chosen = &result["outcome"]["optionId"];
            self.require(offered.contains(chosen), format_args!("{chosen} passed for permission"));
            self.saw("chosen");
        }
        match result.as_ref().map(tag) {
            Ok(Some(answered)) => {
                self.require(answered == call, format_args!("call {call} got {answered}'s result"));
                if in_turn {
                    self.result_in_turn(call);
                }
            }
            Ok(None) => {}
            Err(error) => self.failed(call, error),
        }
    }

    /// A send or a call has failed.
    pub(crate) fn failed(&mut self, message: u64, error: &Error) {
        self.trace(format_args!("{message} fails: {error}"));
        match error {
            Error::Refused(breach) => self.saw(breach.rule.id()),
            Error::Breach(breach) => self.saw(&format!("peer {}", breach.rule)),
            Error::Limit(limit) => self.saw(&format!("{limit:?}")),
            Error::Blocked => {
                self.blocked = true;
                self.saw("blocked");
            }
            _ => {}
        }
        if matches!(error, Error::Refused(_) | Error::Blocked) {
            let written = self.traffic.has_sent(message);
            self.require(!written, format_args!("{message} was refused, and sent all the same"));
        }
    }

    pub(crate) fn diagnostic(&mut self, diagnostic: &Diagnostic) {
        self.trace(format_args!("is told: {diagnostic}"));
        match diagnostic {
            Diagnostic::Limit(limit) => self.saw(&format!("{limit:?}")),
            Diagnostic::Breach { breach, .. } => self.saw(&format!("peer {}", breach.rule)),
            Diagnostic::Lessened(_) => self.saw("lessened"),
            Diagnostic::HandlerFailed { error, .. } if error.message.contains("panicked") => {
                self.require(error.message.contains(ON_PURPOSE), error);
                self.saw("panicked");
            }
            _ => {}
        }
    }

    /// The application has been given a request or a notification.
    pub(crate) fn delivered(&mut self, message: &Message) {
        self.trace(format_args!("is given {} {:?}", message.method, tag(&message.params)));
        self.saw(&message.method);
        if let Some(tag) = tag(&message.params) {
            self.delivered_in_order(tag, message.is_request);
            if message.is_request {
                self.serving(tag);
            }
        }
    }

    /// Holds after every step.
    pub(crate) fn check_limits(&mut self, usage: Usage) {
        let limits = self.config.limits;
        let message = self.traffic.longest_line.min(limits.message) + 256;
        // Open requests may take four times the limit and one message, and held updates once more.
        let lone_update = message.max(LONGEST_OWN_UPDATE.min(limits.message) + 256);
        let retained = 4 * limits.retained + message + limits.retained.max(lone_update);
        // Releasing a terminal or an abandoned session is never refused.
        let calls = limits.calls + limits.ids + limits.sessions;
        // Held updates and queued turns join the events at once, as do withdrawals and failed calls.
        let read_ahead = limits.retained.max(4 * limits.input);
        let undelivered = read_ahead + retained + 4 * message + 256 * calls;
        for (what, used, most) in [
            ("undecoded input", usage.undecoded, limits.message + self.traffic.longest_read),
            ("undelivered input", usage.undelivered, undelivered),
            ("retained payload", usage.retained, retained),
            ("open calls", usage.calls, calls),
        ] {
            self.require(used <= most, format_args!("{what} is at {used}, over {most}"));
        }
        // A session has up to six: itself, its work, its state, a key, its turns and its questions.
        let entries = 6 * limits.sessions + 3 * limits.ids + limits.held_updates;
        let most = entries + 2 * (usage.requests + usage.calls);
        self.require(usage.entries <= most, format_args!("{usage:?} has over {most} entries"));
    }

    /// Holds when nothing more happens by itself on a connection that is open.
    pub(crate) fn check_at_rest(&mut self, usage: Usage) {
        self.check_traffic_at_rest(usage);
        self.check_calls_ended();
    }

    /// The part of that which holds even if there was no handshake, which a handle's sends wait for.
    pub(crate) fn check_traffic_at_rest(&mut self, usage: Usage) {
        let idle = Usage::default();
        let mut busy = usage;
        busy.entries = 0;
        self.require(busy == idle, format_args!("both sides wait, and this one holds {usage:?}"));
        self.require(!self.blocked, "a blocked send was never told that it can go");
        self.check_all_answered(false);
        self.check_all_delivered();
    }

    /// Holds once the connection has ended.
    pub(crate) fn check_ended(&mut self) {
        self.check_all_answered(true);
        self.check_calls_ended();
    }

    fn check_calls_ended(&mut self) {
        let open = std::mem::take(&mut self.calls);
        self.require(open.is_empty(), format_args!("calls never ended: {open:?}"));
    }
}
