//! The settings of an ACP connection.

use std::time::Duration;

use super::{Capabilities, Capability};
use crate::Limits;

/// The settings of an ACP connection, for either end.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Config {
    /// The bounds on what the connection holds.
    pub limits: Limits,
    /// Lets a session have several prompts at once. Without it a client's second prompt is refused
    /// with [`Rule::PromptInProgress`](crate::Rule::PromptInProgress), and an agent gets a
    /// session's prompts one at a time, each once the one before has ended. A client of version 2
    /// never refuses.
    pub overlapping_prompts: bool,
    /// Has an agent deliver a prompt, or a change of mode or option, for a session that is not
    /// active, in place of answering -32002. The session is then [adopted](crate::rpc::Connection::adopt),
    /// and is forgotten again if every request in it fails. This is for an agent that serves its stored
    /// sessions without a load.
    pub adopt_sessions: bool,
    pub(super) assumed: Capabilities,
    pub(super) unstable: bool,
}

impl Config {
    /// Sets [`limits`](Self::limits).
    #[must_use]
    pub fn limits(mut self, limits: Limits) -> Self {
        self.limits = limits;
        self
    }

    /// Sets [`Limits::grace`], in the limits as they are now.
    #[must_use]
    pub fn grace(mut self, grace: Duration) -> Self {
        self.limits.grace = grace;
        self
    }

    /// Sets [`overlapping_prompts`](Self::overlapping_prompts).
    #[must_use]
    pub fn overlapping_prompts(mut self, allow: bool) -> Self {
        self.overlapping_prompts = allow;
        self
    }

    /// Sets [`adopt_sessions`](Self::adopt_sessions).
    #[must_use]
    pub fn adopt_sessions(mut self, adopt: bool) -> Self {
        self.adopt_sessions = adopt;
        self
    }

    /// Treats the peer as if it had advertised `capability`, for one that is known to have more than
    /// it says. A capability of our own side is not assumed.
    #[must_use]
    pub fn assume(mut self, capability: Capability) -> Self {
        self.assumed.set(capability, true);
        self
    }

    /// Makes the methods, fields and variants of the unstable schema typed like the stable ones.
    /// Until then they arrive as they do without the feature.
    #[cfg(feature = "unstable")]
    #[must_use]
    pub fn unstable(mut self, typed: bool) -> Self {
        self.unstable = typed;
        self
    }

    pub(crate) fn assumes(self, capability: Capability) -> bool {
        self.assumed.has(capability)
    }

    pub(crate) fn is_unstable(self) -> bool {
        self.unstable
    }

    /// These settings, with what a builder's steps have switched on in `other`.
    pub(crate) fn keeping_steps_of(self, other: Self) -> Self {
        let (assumed, unstable) =
            (self.assumed.union(other.assumed), self.unstable || other.unstable);
        Self { assumed, unstable, ..self }
    }
}

impl AsRef<Limits> for Config {
    fn as_ref(&self) -> &Limits {
        &self.limits
    }
}

impl From<Limits> for Config {
    fn from(limits: Limits) -> Self {
        Self::default().limits(limits)
    }
}

impl AsRef<Limits> for Limits {
    fn as_ref(&self) -> &Limits {
        self
    }
}
