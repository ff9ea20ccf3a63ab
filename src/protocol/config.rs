//! The settings of an ACP connection.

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
    pub(super) unstable: bool,
}

impl Config {
    /// Sets [`limits`](Self::limits).
    #[must_use]
    pub fn limits(mut self, limits: Limits) -> Self {
        self.limits = limits;
        self
    }

    /// Sets [`overlapping_prompts`](Self::overlapping_prompts).
    #[must_use]
    pub fn overlapping_prompts(mut self, allow: bool) -> Self {
        self.overlapping_prompts = allow;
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

    pub(crate) fn is_unstable(self) -> bool {
        self.unstable
    }

    /// These settings, with the unstable schema on if it is in `other`.
    pub(crate) fn keeping_unstable_of(self, other: Self) -> Self {
        Self { unstable: self.unstable || other.unstable, ..self }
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
