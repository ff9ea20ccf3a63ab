//! Checking the traffic between two other programs: JSON-RPC here, ACP in `observer`.

use std::collections::{BTreeMap, VecDeque};

use super::finding::{Finding, FindingLog};
use super::observer::{Observe, Observed, Observer, version_in};
use crate::jsonrpc::CANCEL_REQUEST;
use crate::wire::json::{Audit, Decode, Node, Tape};
use crate::wire::repair;
use crate::wire::{Envelope, Head, RequestId};
use crate::{Error, Limit, Result, Rule, Side, v1};

/// The rules of a version, if this build has them.
fn observer(version: u16) -> Option<Box<dyn Observe>> {
    match version {
        1 => Some(Box::new(Observer::<v1::Version1>::new())),
        #[cfg(feature = "v2")]
        2 => Some(Box::new(Observer::<crate::v2::Version2>::new())),
        _ => None,
    }
}

/// Runs both directions of one connection through the rules that our own connections keep.
///
/// It goes on after a breach, and believes the responses: a session that should not have been made
/// exists all the same. What the protocol leaves open is a note, given once: unknown methods,
/// fields and kinds, and anything unstable. On a connection that agrees on a version which this
/// build does not have, only JSON-RPC is checked.
///
/// ```
/// use acp_sansio::testing::Checker;
/// use acp_sansio::{Rule, Side};
///
/// let mut checker = Checker::new();
/// let line = r#"{"jsonrpc":"2.0","method":"session/cancel","params":{"sessionId":"s"}}"#;
/// let findings = checker.check(1, Side::Client, line);
/// assert_eq!(findings[0].breach().map(|breach| breach.rule), Some(Rule::InitFirst));
/// ```
#[derive(Default)]
pub struct Checker {
    tape: Tape,
    traffic: Traffic,
}

struct Traffic {
    findings: FindingLog,
    version: u16,
    rules: Option<Box<dyn Observe>>,
    /// Open requests by sender, each with the others of the same id, oldest first.
    open: [BTreeMap<RequestId, VecDeque<Open>>; 2],
    /// How many lines of each sender's may yet be answered under a null id.
    unreadable: [usize; 2],
    messages: u64,
}

struct Open {
    key: u64,
    line: usize,
    method: String,
    /// The params of `initialize`, whose version is known only from its answer.
    offer: Option<String>,
}

impl Default for Traffic {
    fn default() -> Self {
        let (findings, open, unreadable) = Default::default();
        Self { findings, version: 1, rules: observer(1), open, unreadable, messages: 0 }
    }
}

impl std::fmt::Debug for Checker {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Checker").field("messages", &self.messages()).finish_non_exhaustive()
    }
}

impl Checker {
    /// A checker for a connection on which nothing has been said.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes the next line, which findings will call line `number`, and returns what it brings to
    /// light. That can be about an earlier line, which could not be judged until this one.
    pub fn check(&mut self, number: usize, from: Side, line: impl AsRef<[u8]>) -> Vec<Finding> {
        let (line, traffic) = (line.as_ref().trim_ascii(), &mut self.traffic);
        if line.is_empty() {
            return Vec::new();
        }
        traffic.messages += 1;
        traffic.findings.at = (number, from);
        let text = repair(line).0;
        match self.tape.parse(&text) {
            Ok(document) => {
                if text.as_bytes() != line {
                    let detail = "it has a byte order mark, terminal escapes or invalid Unicode";
                    traffic.findings.note(format_args!("a line had to be repaired: {detail}"));
                }
                let audit = Audit::default();
                traffic.message(from, document.reading_additions(false).audited(&audit).root());
            }
            Err(error) => traffic.unparsed(from, &text, &error.to_string()),
        }
        traffic.findings.take()
    }

    /// How many lines it has taken, blank ones aside.
    pub fn messages(&self) -> u64 {
        self.traffic.messages
    }

    /// The traffic has ended. A request that is still open is a note: a recording may stop anywhere.
    pub fn finish(self) -> Vec<Finding> {
        let Traffic { mut findings, rules, open, .. } = self.traffic;
        if let Some(mut rules) = rules {
            rules.finish(&mut findings);
        }
        for (sender, open) in [Side::Client, Side::Agent].into_iter().zip(open) {
            for (id, requests) in open {
                for Open { line, method, .. } in requests {
                    findings.at = (line, sender.peer());
                    findings.note(format_args!("`{method}` with id {id} was never answered"));
                }
            }
        }
        findings.take()
    }
}

impl Traffic {
    fn message(&mut self, from: Side, root: Node<'_>) {
        let envelope = Envelope::read(root);
        let method = root.get("method").and_then(Node::as_str).unwrap_or_default();
        if !matches!(envelope, Envelope::Noise) {
            self.check_members(root, method);
        }
        match envelope {
            Envelope::Request { id, method, params } => {
                self.request(from, id, method, Some(params))
            }
            Envelope::Notification { method: CANCEL_REQUEST, params } => {
                if !matches!(params.get("requestId").map(RequestId::decode), Some(Ok(_))) {
                    self.findings.breach(Rule::Shape, CANCEL_REQUEST, "it names no request");
                }
            }
            Envelope::Notification { method, params } => self.observe(from, None, method, params),
            Envelope::Response { id, result } => {
                self.response(from, &id, result.map_err(Into::into))
            }
            Envelope::Invalid { id, detail } => {
                self.findings.breach(Rule::Envelope, method, detail);
                self.request(from, id, method, None);
            }
            Envelope::Noise => self.noise(from, "the line is no JSON-RPC message"),
        }
    }

    /// What our own connections let pass in silence.
    fn check_members(&mut self, root: Node<'_>, method: &str) {
        if root.get("jsonrpc").and_then(Node::as_str) != Some("2.0") {
            self.findings.breach(Rule::Envelope, method, "`jsonrpc` is not \"2.0\"");
        }
        if ["result", "error"].iter().all(|key| root.get(key).is_some_and(|it| !it.is_null())) {
            self.findings.breach(Rule::OneResponse, method, "it has both a result and an error");
        }
        for (key, _) in root.members().into_iter().flatten() {
            if !["jsonrpc", "id", "method", "params", "result", "error"].contains(&key) {
                self.findings.note(format_args!("unknown member `{key}` in the envelope"));
            }
        }
    }

    fn unparsed(&mut self, from: Side, text: &str, error: &str) {
        let head = Head::scan(text);
        if head.complete && error.starts_with("recursion limit") {
            self.findings.note(format_args!("not checked: {}", Limit::Nesting));
        } else {
            self.noise(from, &format!("the line is not JSON: {error}"));
        }
        match (head.id, head.method) {
            (Some(id), Some(method)) => self.request(from, id, &method, None),
            (Some(id), None) if head.answers => {
                self.response(from, &id, Err(Limit::Nesting.into()))
            }
            _ => {}
        }
    }

    fn noise(&mut self, from: Side, detail: &str) {
        self.findings.breach(Rule::Envelope, "", detail);
        self.unreadable[from as usize] += 1;
    }

    /// `params` is `None` if they cannot be read.
    fn request(&mut self, from: Side, id: RequestId, method: &str, params: Option<Node<'_>>) {
        let (key, line) = (self.messages, self.findings.at.0);
        if let Some(params) = params {
            self.observe(from, Some(key), method, params);
        }
        if id != RequestId::Null && self.open[from as usize].contains_key(&id) {
            self.findings.breach(Rule::IdReuse, method, format_args!("id {id} is still open"));
        }
        let offer = params.filter(|_| method == "initialize").map(|it| it.to_value().to_string());
        let open = Open { key, line, method: method.to_owned(), offer };
        self.open[from as usize].entry(id).or_default().push_back(open);
    }

    fn observe(&mut self, from: Side, key: Option<u64>, method: &str, params: Node<'_>) {
        if let Some(rules) = &mut self.rules {
            let is_open = |id: &RequestId| self.open[Side::Client as usize].contains_key(id);
            let message = Observed { from, key, method, params, is_open: &is_open };
            rules.message(message, &mut self.findings);
        }
    }

    fn response(&mut self, from: Side, id: &RequestId, result: Result<Node<'_>>) {
        let asker = from.peer() as usize;
        let request = self.open[asker].get_mut(id).and_then(VecDeque::pop_front);
        if self.open[asker].get(id).is_some_and(VecDeque::is_empty) {
            self.open[asker].remove(id);
        }
        let Some(request) = request else {
            if *id == RequestId::Null && result.is_err() && self.unreadable[asker] > 0 {
                return self.unreadable[asker] -= 1;
            }
            return self.findings.breach(
                Rule::OneResponse,
                "",
                format_args!("id {id} is not open"),
            );
        };
        if let Err(Error::Breach(breach)) = &result {
            self.findings.breach(breach.rule, &request.method, &breach.detail);
        }
        if let (Some(offer), Ok(result)) = (&request.offer, &result)
            && let Some(version) = version_in(*result)
            && version != self.version
        {
            self.switch(version, &request, offer);
        }
        if let Some(rules) = &mut self.rules {
            rules.response(request.key, result, &mut self.findings);
        }
    }

    /// Starts again under another version's rules, from the `initialize` that agreed on it.
    fn switch(&mut self, version: u16, request: &Open, offer: &str) {
        (self.version, self.rules) = (version, observer(version));
        if self.rules.is_none() {
            let rest = "so only JSON-RPC is checked from here on";
            return self.findings.note(format_args!("version {version} is not known, {rest}"));
        }
        let at = std::mem::replace(&mut self.findings.at, (request.line, Side::Client));
        if let Ok(offer) = Tape::default().parse(offer) {
            let audit = Audit::default();
            let offer = offer.reading_additions(false).audited(&audit);
            self.observe(Side::Client, Some(request.key), &request.method, offer.root());
        }
        self.findings.at = at;
    }
}
