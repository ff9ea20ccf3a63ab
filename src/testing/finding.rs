//! What a [`Checker`](super::Checker) has to say.

use std::collections::BTreeSet;
use std::fmt::{self, Display};

use crate::breach::clip;
use crate::{Breach, Printable, Rule, Side};

/// A breach of a rule, or a note on something that the protocol leaves open.
///
/// `Display` gives one line, with control characters escaped and no content quoted.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Finding {
    /// The number of the line.
    pub line: usize,
    /// The side at fault, or that the note is about.
    pub side: Side,
    kind: Kind,
}

#[derive(Debug, Clone, PartialEq, Eq)]
enum Kind {
    Breach(Breach),
    Note(Box<str>),
}

impl Finding {
    /// The breach; `None` for a note.
    pub fn breach(&self) -> Option<&Breach> {
        match &self.kind {
            Kind::Breach(breach) => Some(breach),
            Kind::Note(_) => None,
        }
    }
}

impl Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (label, text) = match &self.kind {
            Kind::Breach(breach) => ("breach", breach.to_string()),
            Kind::Note(note) => ("note", Printable(note).to_string()),
        };
        // A newline in a peer's name for something must not start a finding of its own.
        write!(f, "line {}: {}: {label}: {}", self.line, self.side, text.replace('\n', "\\n"))
    }
}

/// Past this many different notes, they may repeat.
const NOTES_REMEMBERED: usize = 4096;

pub(super) struct FindingLog {
    /// The line and side that the next finding is about.
    pub(super) at: (usize, Side),
    fresh: Vec<Finding>,
    noted: BTreeSet<(usize, Box<str>)>,
}

impl Default for FindingLog {
    fn default() -> Self {
        Self { at: (0, Side::Client), fresh: Vec::new(), noted: BTreeSet::new() }
    }
}

impl FindingLog {
    pub(super) fn breach(&mut self, rule: Rule, method: &str, detail: impl Display) {
        self.add(Breach::new(rule, method, detail));
    }

    pub(super) fn add(&mut self, breach: Breach) {
        self.push(Kind::Breach(breach));
    }

    pub(super) fn note(&mut self, note: impl Display) {
        let key = (self.at.1 as usize, clip(&note.to_string()));
        if !self.noted.contains(&key) {
            self.push(Kind::Note(key.1.clone()));
            if self.noted.len() < NOTES_REMEMBERED {
                self.noted.insert(key);
            }
        }
    }

    fn push(&mut self, kind: Kind) {
        self.fresh.push(Finding { line: self.at.0, side: self.at.1, kind });
    }

    pub(super) fn take(&mut self) -> Vec<Finding> {
        self.fresh.sort_by_key(|finding| finding.line);
        std::mem::take(&mut self.fresh)
    }
}
