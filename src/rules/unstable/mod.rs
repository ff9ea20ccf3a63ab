//! The rules of the unstable schema, for every version.
//!
//! While `Config::unstable` is off no unstable message gets this far, so nothing is kept.

mod cursors;
mod mcp;
mod proxy;

use std::any::Any;
use std::collections::BTreeSet;

use super::{Book, Check, Effect, Ledger, Method, Outcome, Side, Version};
use crate::schema::{McpRequestId, McpServerAcpId, SessionConfigId, SessionId};
use crate::{Breach, Rule};

/// Something unstable that has to be advertised.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Feature {
    Fork,
    Archive,
    Status,
    Options,
    Providers,
    Quota,
    Mcp,
    Cursors,
    Suggestions,
}

/// What an unstable message does that no stable one does.
#[derive(Debug, Clone)]
pub(crate) enum Change {
    Cursor(cursors::Announcement),
    McpRequest(McpServerAcpId, McpRequestId),
    /// A proxy initializes its successor.
    Forward,
}

#[derive(Debug, Default)]
pub(super) struct State {
    cursors: cursors::Cursors,
    servers: mcp::Servers,
    /// The successor has been initialized for the `proxy/initialize` that is open.
    forwarded: bool,
}

impl State {
    pub(super) fn len(&self) -> usize {
        self.cursors.len() + self.servers.len()
    }

    pub(super) fn forget(&mut self, session: &SessionId) {
        self.cursors.forget(session);
        self.servers.forget(session);
    }
}

impl Ledger {
    pub(super) fn open_unstable(&mut self, effect: &Effect) {
        let State { cursors, servers, forwarded } = &mut self.unstable;
        match effect {
            Effect::Initialize => *forwarded = false,
            Effect::Create(directories) | Effect::Attach { directories, .. } => {
                servers.offer(&directories.servers)
            }
            Effect::Unstable(Change::Cursor(cursor)) if self.sessions.has(&cursor.session) => {
                cursors.announce(cursor, self.config.limits.ids);
            }
            Effect::Unstable(Change::McpRequest(server, id)) => servers.open(server, id),
            _ => {}
        }
    }

    pub(super) fn settle_unstable(&mut self, effect: &Effect, outcome: Option<&Outcome>) {
        let State { cursors, servers, forwarded } = &mut self.unstable;
        match (effect, outcome) {
            _ if !self.config.unstable => {}
            (Effect::Initialize, None) => self.handshake.proxied = false,
            (Effect::Create(directories), Some(Outcome::Created(session, _))) => {
                cursors.start(session);
                servers.settle(&directories.servers, Some(session));
            }
            (Effect::Attach { directories, session, .. }, Some(Outcome::Attached(_))) => {
                servers.settle(&directories.servers, Some(session));
            }
            (Effect::Create(directories) | Effect::Attach { directories, .. }, _) => {
                servers.settle(&directories.servers, None);
            }
            (Effect::Unstable(Change::McpRequest(server, id)), _) => servers.close(server, id),
            (Effect::Unstable(Change::Forward), Some(_)) => *forwarded = true,
            _ => {}
        }
    }

    /// Checks that `what`, which is unstable, may be sent at all. The finding goes first: with the
    /// switch off the peer's unstable capabilities were not read, so any gate would mislead.
    pub(crate) fn check_switch(&self, what: &str, check: &mut Check<'_>) {
        if !self.config.unstable {
            let detail = format!(
                "{what} is unstable; switch on `Config::unstable`, or `unstable()` on the builder"
            );
            check.breaches.insert(0, Breach::new(Rule::UnstableSwitch, check.method, detail));
        }
    }
}

impl<V: Version> Book<V> {
    /// Keeps one of the schema's own types from passing for a raw message, unchecked.
    pub(super) fn check_raw(
        &self,
        (name, sender, is_request): (&str, Side, bool),
        params: &dyn Any,
        check: &mut Check<'_>,
    ) {
        let is_typed = V::Method::find(name, sender, is_request).and_then(|method| {
            self.version.check(&self.ledger, method, params, &mut Check::new(name, true))
        });
        if is_typed.is_some() {
            self.ledger.check_switch("the method", check);
        }
    }
}

impl Check<'_> {
    pub(crate) fn initial_options<'o>(&mut self, ids: impl Iterator<Item = &'o SessionConfigId>) {
        if let Some(id) = repeated(ids) {
            self.breach(Rule::OptionsInitial, format_args!("option `{id}` is given twice"));
        }
    }

    /// Notes a breach unless both sides take a block of this kind in a suggestion.
    pub(crate) fn suggested(&mut self, allowed: bool, kind: &str) {
        if !allowed {
            self.breach(Rule::SuggestList, format_args!("not both sides take `{kind}` blocks"));
        }
    }
}

fn repeated<T: Ord + Copy>(mut items: impl Iterator<Item = T>) -> Option<T> {
    let mut seen = BTreeSet::new();
    items.find(|item| !seen.insert(*item))
}
