//! The list of what one step changed.

use std::ops::Deref;

use smallvec::SmallVec;

use super::Change;

/// What one step changed, in order. It reads as a slice, and a short one takes no allocation.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Changes(SmallVec<[Change; 2]>);

impl Changes {
    pub(super) fn push(&mut self, change: Change) {
        if self.0.last() != Some(&change) {
            self.0.push(change);
        }
    }

    /// Stores `value`, and reports `change` if that made a difference.
    pub(super) fn set<T: PartialEq>(&mut self, held: &mut T, value: T, change: Change) {
        if *held != value {
            *held = value;
            self.push(change);
        }
    }
}

impl Deref for Changes {
    type Target = [Change];

    fn deref(&self) -> &[Change] {
        &self.0
    }
}

impl IntoIterator for Changes {
    type Item = Change;
    type IntoIter = smallvec::IntoIter<[Change; 2]>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl<'a> IntoIterator for &'a Changes {
    type Item = &'a Change;
    type IntoIter = std::slice::Iter<'a, Change>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl Extend<Change> for Changes {
    fn extend<I: IntoIterator<Item = Change>>(&mut self, changes: I) {
        self.0.extend(changes);
    }
}

impl FromIterator<Change> for Changes {
    fn from_iter<I: IntoIterator<Item = Change>>(changes: I) -> Self {
        Self(changes.into_iter().collect())
    }
}

impl From<Changes> for Vec<Change> {
    fn from(changes: Changes) -> Self {
        changes.0.into_vec()
    }
}

impl<const N: usize> PartialEq<[Change; N]> for Changes {
    fn eq(&self, other: &[Change; N]) -> bool {
        **self == *other
    }
}

impl PartialEq<Vec<Change>> for Changes {
    fn eq(&self, other: &Vec<Change>) -> bool {
        **self == **other
    }
}
