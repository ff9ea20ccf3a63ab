//! A table under ids that we count up, for what is open and has to be found once or twice.
#![allow(clippy::disallowed_types, reason = "this hasher has no random seed")]

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hash, Hasher};
use std::ops::{Deref, DerefMut};

/// An empty table keeps room for this many entries.
const KEPT: usize = 128;

/// A hash map that is the same in every run, and gives its memory back when it is empty. No peer
/// chooses its keys, so none can make them collide.
#[derive(Debug)]
pub(crate) struct IdMap<K, V>(HashMap<K, V, BuildHasherDefault<CountHasher>>);

impl<K: Copy + Ord + Hash, V> IdMap<K, V> {
    #[inline]
    pub(crate) fn remove(&mut self, id: &K) -> Option<V> {
        let value = self.0.remove(id);
        if self.0.is_empty() && self.0.capacity() > 2 * KEPT {
            self.0.shrink_to(KEPT);
        }
        value
    }

    /// The ids, oldest first.
    pub(crate) fn ids(&self) -> Vec<K> {
        let mut ids: Vec<K> = self.0.keys().copied().collect();
        ids.sort_unstable();
        ids
    }
}

impl<K, V> Default for IdMap<K, V> {
    fn default() -> Self {
        Self(HashMap::default())
    }
}

impl<K, V> Deref for IdMap<K, V> {
    type Target = HashMap<K, V, BuildHasherDefault<CountHasher>>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<K, V> DerefMut for IdMap<K, V> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

/// Spreads one counter over 64 bits, by Fibonacci hashing.
#[derive(Default)]
pub(crate) struct CountHasher(u64);

impl Hasher for CountHasher {
    #[inline]
    fn write_u64(&mut self, count: u64) {
        self.0 = (self.0 ^ count).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    }

    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}
