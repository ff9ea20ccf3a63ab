//! Initialization and signing in.

use super::{Check, Effect, Ledger, Outcome, Side};
use crate::Rule;
use crate::schema::{AuthMethodId, ProtocolVersion};

#[derive(Debug, Default)]
pub(crate) struct Handshake {
    /// An `initialize` is open.
    pub(super) pending: bool,
    /// One has succeeded.
    pub(crate) done: bool,
    /// The client has made another request since, so it stands.
    pub(super) relied_on: bool,
    /// It is a `proxy/initialize`.
    pub(super) proxied: bool,
    sign_in_methods: Vec<AuthMethodId>,
}

impl Handshake {
    #[inline]
    pub(super) fn check(&self, sender: Side, is_initialize: bool, check: &mut Check<'_>) {
        if is_initialize {
            if self.pending || self.relied_on {
                check
                    .breach(Rule::InitRepeat, "the connection is already initialized, or being so");
            }
        } else if !self.done || (self.pending && sender == Side::Client) {
            check.breach(Rule::InitFirst, "`initialize` has to succeed first");
        }
    }

    pub(super) fn settle(&mut self, outcome: Option<Outcome>) {
        self.pending = false;
        if let Some(Outcome::Initialized(methods)) = outcome {
            self.done = true;
            self.sign_in_methods = methods;
        }
    }
}

impl Check<'_> {
    /// An agent answers any version with its own, so only our own request is held to this.
    pub(crate) fn asked_version(
        &mut self,
        asked: ProtocolVersion,
        spoken: ProtocolVersion,
    ) -> Effect {
        if self.ours && asked != spoken {
            let detail = format!("this connection speaks version {}, not {}", spoken.0, asked.0);
            self.breach(Rule::InitAskLatest, detail);
        }
        Effect::Initialize
    }

    pub(crate) fn answered_version(&mut self, answered: ProtocolVersion, spoken: ProtocolVersion) {
        if answered != spoken {
            let (theirs, ours) = (answered.0, spoken.0);
            let detail = format!("the agent speaks protocol version {theirs}, and we speak {ours}");
            self.breach(Rule::InitVersion, detail);
        }
    }
}

impl Ledger {
    pub(crate) fn check_sign_in(&self, method: &AuthMethodId, check: &mut Check<'_>) -> Effect {
        if !self.handshake.sign_in_methods.contains(method) {
            let detail = format!("`{method}` is not a method that the agent signs in with");
            check.breach(Rule::AuthMethod, detail);
        }
        Effect::None
    }
}
