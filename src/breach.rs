//! A message that broke a rule.

use std::fmt;

use crate::{Printable, Rule};

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.id())
    }
}

/// A message that broke a rule.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct Breach {
    /// The rule.
    pub rule: Rule,
    /// The method of the message, or of the request it answers. Empty if that is not known.
    pub method: Box<str>,
    /// What was wrong. It may name ids and kinds, and never quotes content.
    pub detail: Box<str>,
}

impl Breach {
    #[cold]
    pub(crate) fn new(rule: Rule, method: &str, detail: impl fmt::Display) -> Self {
        Self { rule, method: clip(method), detail: clip(&detail.to_string()) }
    }
}

/// A peer picks the length of its names and ids, so only their start is repeated.
pub(crate) fn clip(text: &str) -> Box<str> {
    match text.char_indices().nth(300) {
        Some((end, _)) => format!("{}…", &text[..end]).into(),
        None => text.into(),
    }
}

impl fmt::Display for Breach {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.method.is_empty() {
            write!(f, "`{}`: ", Printable(&self.method))?;
        }
        write!(f, "{} (rule {})", Printable(&self.detail), self.rule)
    }
}
