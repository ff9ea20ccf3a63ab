//! The one source of randomness for ids. It needs only `std`, so every build has it.

use std::hash::{BuildHasher, RandomState};

/// A number that differs in every call and in every run.
pub(crate) fn random() -> u64 {
    RandomState::new().hash_one(())
}
