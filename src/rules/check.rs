//! What was found wrong with one message.

use std::fmt::Display;

use serde_json::json;

use crate::rpc::{ErrorCode, RequestId, RpcError};
use crate::schema::{AbsolutePath, SessionId};
use crate::{Breach, Limit, Rule};

/// The peer picks these, and the limits count them without weighing them.
pub(crate) const LONGEST_ID: usize = 4096;

pub(crate) struct Check<'a> {
    pub(super) method: &'a str,
    /// The message is ours. Some rules bind only us, as the spec leaves the peer free.
    pub(crate) ours: bool,
    /// Whether the client has a request open under this id.
    pub(crate) is_open: &'a dyn Fn(&RequestId) -> bool,
    pub(crate) breaches: Vec<Breach>,
    pub(crate) limit: Option<Limit>,
    /// For an observer, which cannot tell what a kind that it does not know needs: those it met.
    pub(crate) unknown_kinds: Option<Vec<String>>,
    missing_session: Option<SessionId>,
}

impl<'a> Check<'a> {
    #[inline]
    pub(crate) fn new(method: &'a str, ours: bool) -> Self {
        let (breaches, limit, missing_session) = (Vec::new(), None, None);
        Self {
            method,
            ours,
            is_open: &|_| false,
            breaches,
            limit,
            unknown_kinds: None,
            missing_session,
        }
    }

    /// The findings, no longer borrowing the state.
    pub(super) fn detach(self) -> Check<'static> {
        let Self { ours, breaches, limit, missing_session, .. } = self;
        Check { breaches, limit, missing_session, ..Check::new("", ours) }
    }

    #[cold]
    pub(crate) fn breach(&mut self, rule: Rule, detail: impl Display) {
        // One of each says enough, and bounds the list whatever the message holds.
        if self.breaches.iter().all(|breach| breach.rule != rule) {
            self.breaches.push(Breach::new(rule, self.method, detail));
        }
    }

    /// Notes a breach of `rule` unless the capability at `path` was advertised.
    #[inline]
    pub(crate) fn gate(&mut self, rule: Rule, advertised: bool, path: &str) {
        if !advertised {
            self.breach(rule, format_args!("`{path}` was not advertised in `initialize`"));
        }
    }

    /// Whether a kind that the schema does not have may pass. One that starts with `_` is a private
    /// matter between the two applications; nothing that we know of advertises any other.
    pub(crate) fn takes_unknown(&mut self, tag: &str) -> bool {
        self.unknown_kinds.as_mut().map(|kinds| kinds.push(tag.to_owned())).is_some()
            || tag.starts_with('_')
    }

    pub(crate) fn absolute<'p>(&mut self, paths: impl IntoIterator<Item = &'p AbsolutePath>) {
        if !paths.into_iter().all(AbsolutePath::is_absolute) {
            self.breach(Rule::PathAbsolute, "a path is not absolute");
        }
    }

    /// Bounds an id or path that outlives its message. Returns whether it is short enough.
    pub(super) fn keeps(&mut self, what: &str, text: &str) -> bool {
        let fits = text.len() <= LONGEST_ID;
        if !fits {
            self.breach(Rule::Shape, format_args!("{what} is over {LONGEST_ID} bytes"));
        }
        fits
    }

    pub(crate) fn within(&mut self, count: usize, most: usize, limit: Limit) {
        if count >= most {
            self.limit = Some(limit);
        }
    }

    pub(super) fn inactive(&mut self, rule: Rule, session: &SessionId) {
        self.breach(rule, format_args!("session `{session}` is not active on this connection"));
        self.missing_session = Some(session.clone());
    }

    /// Takes back the finding that the session is not active, and returns its id.
    #[cfg(feature = "testing")]
    pub(crate) fn excuse_missing_session(&mut self) -> Option<SessionId> {
        self.breaches
            .retain(|it| !matches!(it.rule, Rule::SessionUnknown | Rule::SessionUnannounced));
        self.missing_session.take()
    }

    #[inline]
    pub(crate) fn is_clean(&self) -> bool {
        self.breaches.is_empty() && self.limit.is_none()
    }

    /// The breach, if any, that keeps the message from being sent or delivered.
    #[inline]
    pub(crate) fn fatal(&self) -> Option<&Breach> {
        let stops = if self.ours { Rule::stops_sending } else { Rule::stops_delivery };
        self.breaches.iter().find(|breach| stops(breach.rule))
    }

    /// The error with which to turn down a request over `breach`.
    pub(super) fn refusal(&self, breach: &Breach) -> RpcError {
        let code = match breach.rule {
            Rule::InitFirst | Rule::InitRepeat => ErrorCode::INVALID_REQUEST,
            Rule::GateMethod | Rule::Direction => ErrorCode::METHOD_NOT_FOUND,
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
