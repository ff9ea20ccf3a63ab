//! Looking one message over, and what was found wrong with it.
//!
//! The checks themselves are methods of [`Check`], each in the file of its topic.

use std::collections::BTreeSet;
use std::fmt::Display;

use serde_json::json;

use super::{Effect, Method, ProtocolState, Side, Standard};
use crate::schema::SessionId;
use crate::wire::{ErrorCode, RequestId, RpcError};
use crate::{Breach, Error, Limit, Result, Rule};

/// The peer picks ids, and the limits count them without weighing them.
pub(super) const LONGEST_ID: usize = 4096;

/// Who is looking at a message.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Viewpoint {
    /// It is ours. Some rules bind only us, as the spec leaves the peer free.
    Sender,
    Receiver,
    /// A third party, which cannot tell what a kind that it does not know needs.
    Observer,
}

/// One message being checked against the state.
pub(crate) struct Check<'a> {
    pub(super) state: &'a ProtocolState,
    pub(super) method: &'a str,
    pub(super) sender: Side,
    /// Whether the client has a request open under this id.
    pub(super) is_open: &'a dyn Fn(&RequestId) -> bool,
    pub(super) findings: Findings,
}

/// What a [`Check`] found.
pub(crate) struct Findings {
    pub(super) viewpoint: Viewpoint,
    pub(crate) breaches: Vec<Breach>,
    pub(super) limit: Option<Limit>,
    /// The kinds that an observer did not know.
    pub(crate) unknown_kinds: Vec<String>,
    pub(super) missing_session: Option<SessionId>,
}

impl<'a> Check<'a> {
    #[inline]
    pub(crate) fn new(
        state: &'a ProtocolState,
        method: &'a str,
        sender: Side,
        viewpoint: Viewpoint,
    ) -> Self {
        let (breaches, unknown_kinds) = Default::default();
        let findings =
            Findings { viewpoint, breaches, limit: None, unknown_kinds, missing_session: None };
        Self { state, method, sender, is_open: &|_| false, findings }
    }

    /// Tells it which ids the client has requests open under.
    #[inline]
    pub(crate) fn with_open_requests(self, is_open: &'a dyn Fn(&RequestId) -> bool) -> Self {
        Self { is_open, ..self }
    }

    #[inline]
    pub(crate) fn finish(self) -> Findings {
        self.findings
    }

    /// Finds the method, and checks what can be told from its name. `None` is a raw method.
    #[inline]
    pub(crate) fn look_up(&mut self, is_request: bool) -> Option<Method> {
        let (state, name, sender) = (self.state, self.method, self.sender);
        let find = |sender, is_request| state.find_method(name, sender, is_request);
        let method = find(sender, is_request);
        self.handshake_allows(method, is_request);
        if let Some(method) = method {
            self.gate_method(method);
        } else if [sender, sender.peer()]
            .into_iter()
            .any(|it| find(it, true).or(find(it, false)).is_some())
        {
            let kind = if is_request { "request" } else { "notification" };
            self.breach(
                Rule::Direction,
                format_args!("it is not a {kind} that the {sender} sends"),
            );
        }
        method
    }

    /// Checks the params of the method that was looked up.
    #[inline]
    pub(crate) fn params(
        &mut self,
        method: Option<Method>,
        standard: Option<Standard<'_>>,
    ) -> Effect {
        match (method, standard.filter(|it| it.is_in(self.state.version))) {
            (Some(_), Some(standard)) => standard.params.check(self),
            (Some(_), None) => {
                self.breach(Rule::Direction, "a standard method has to be sent as its own type");
                Effect::None
            }
            (None, standard) => {
                // One of the schema's own types must not pass for a raw message, unchecked.
                if standard.is_some() && !self.findings.has(Rule::Direction) {
                    self.needs_unstable("the method");
                }
                Effect::Raw
            }
        }
    }

    #[inline]
    pub(crate) fn is_ours(&self) -> bool {
        self.findings.viewpoint == Viewpoint::Sender
    }

    pub(crate) fn has_found(&self, rule: Rule) -> bool {
        self.findings.has(rule)
    }

    #[cold]
    pub(crate) fn breach(&mut self, rule: Rule, detail: impl Display) {
        // One of each says enough, and bounds the list whatever the message holds.
        if !self.findings.has(rule) {
            self.findings.breaches.push(Breach::new(rule, self.method, detail));
        }
    }

    /// Whether a kind that the schema does not have may pass. One that starts with `_` is a private
    /// matter between the two applications; nothing that we know of advertises any other.
    pub(crate) fn takes_unknown(&mut self, tag: &str) -> bool {
        let observes = self.findings.viewpoint == Viewpoint::Observer;
        self.findings.unknown_kinds.extend(observes.then(|| tag.to_owned()));
        observes || tag.starts_with('_')
    }

    /// Bounds an id or path that outlives its message. Returns whether it is short enough.
    pub(super) fn keeps(&mut self, what: &str, text: &str) -> bool {
        let fits = text.len() <= LONGEST_ID;
        if !fits {
            self.breach(Rule::Shape, format_args!("{what} is over {LONGEST_ID} bytes"));
        }
        fits
    }

    /// Notes `limit` unless a table of `count` entries has room for one more.
    pub(super) fn room_for_one(&mut self, count: usize, most: usize, limit: Limit) {
        if count >= most {
            self.findings.limit = Some(limit);
        }
    }
}

impl Findings {
    #[inline]
    pub(super) fn is_clean(&self) -> bool {
        self.breaches.is_empty() && self.limit.is_none()
    }

    pub(crate) fn has(&self, rule: Rule) -> bool {
        self.breaches.iter().any(|breach| breach.rule == rule)
    }

    /// Takes back the finding that the session is not active, and returns its id.
    pub(crate) fn excuse_missing_session(&mut self) -> Option<SessionId> {
        self.breaches
            .retain(|it| !matches!(it.rule, Rule::SessionUnknown | Rule::SessionUnannounced));
        self.missing_session.take()
    }

    /// The breach, if any, that keeps the message from being sent or delivered.
    #[inline]
    pub(super) fn fatal(&self) -> Option<&Breach> {
        let ours = self.viewpoint == Viewpoint::Sender;
        let stops = if ours { Rule::stops_sending } else { Rule::stops_delivery };
        self.breaches.iter().find(|breach| stops(breach.rule))
    }

    /// For a message of ours: why it cannot be sent, if it cannot.
    #[inline]
    pub(super) fn into_own_result(self) -> Result<Self> {
        match (self.fatal(), self.limit) {
            (Some(breach), _) => Err(Error::Refused(breach.clone())),
            (None, Some(limit)) => Err(limit.into()),
            (None, None) => Ok(self),
        }
    }

    /// The error with which to turn down a request over `breach`.
    pub(super) fn refusal(&self, breach: &Breach) -> RpcError {
        let code = match breach.rule {
            Rule::InitFirst | Rule::InitRepeat => ErrorCode::INVALID_REQUEST,
            Rule::GateMethod | Rule::SettingsOffered | Rule::Direction => {
                ErrorCode::METHOD_NOT_FOUND
            }
            Rule::SessionUnknown | Rule::TerminalUnknown => ErrorCode::RESOURCE_NOT_FOUND,
            _ => ErrorCode::INVALID_PARAMS,
        };
        let error = RpcError::new(code, breach.detail.replace('\n', " "));
        match &self.missing_session {
            Some(id) if breach.rule == Rule::SessionUnknown => {
                error.data(json!({ "sessionId": id }))
            }
            _ => error,
        }
    }
}

/// The breaches that would recur with every update, of which the application has been told.
#[derive(Debug, Default)]
pub(super) struct Told(BTreeSet<(Rule, Box<str>)>);

impl Told {
    /// Past this many, each is told once more.
    const MOST: usize = 256;

    pub(super) fn is_news(&mut self, breach: &Breach) -> bool {
        if self.0.len() >= Self::MOST {
            self.0.clear();
        }
        self.0.insert((breach.rule, breach.detail.clone()))
    }
}

/// The first item that equals an earlier one.
pub(super) fn repeated<T: Ord + Copy>(items: impl IntoIterator<Item = T>) -> Option<T> {
    let mut seen = BTreeSet::new();
    items.into_iter().find(|item| !seen.insert(*item))
}

pub(crate) fn distinct<T: Ord + Copy>(items: impl IntoIterator<Item = T>) -> bool {
    repeated(items).is_none()
}
