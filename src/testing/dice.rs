//! The one source of every choice in a simulation.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use arbitrary::{Arbitrary, Unstructured};

use crate::lock;

/// Choices that follow from a seed, or from a fuzzer's input. Clones draw from the same sequence.
#[derive(Debug, Clone)]
pub struct Dice(Arc<Mutex<Source>>);

#[derive(Debug)]
struct Source {
    /// What is left of a fuzzer's input.
    given: Option<VecDeque<u8>>,
    generator: fastrand::Rng,
}

impl Dice {
    /// The same seed gives the same choices.
    pub fn new(seed: u64) -> Self {
        let source = Source { given: None, generator: fastrand::Rng::with_seed(seed) };
        Self(Arc::new(Mutex::new(source)))
    }

    /// Choices are read from `bytes`, so that a small change there is a small change to the run.
    /// When the bytes run out, choices go on as with seed 0.
    pub fn from_bytes(bytes: &[u8]) -> Self {
        let dice = Self::new(0);
        lock(&dice.0).given = Some(bytes.to_vec().into());
        dice
    }

    /// How many of the bytes given to [`from_bytes`](Self::from_bytes) are unread, or `None` if
    /// the choices follow from a seed. Wind a run down at 0: what follows costs a fuzzer time, and
    /// is nothing that it can steer.
    pub fn remaining(&self) -> Option<usize> {
        lock(&self.0).given.as_ref().map(VecDeque::len)
    }

    /// A number less than `bound`, or 0 if that is 0.
    pub fn below(&self, bound: usize) -> usize {
        if bound <= 1 {
            return 0;
        }
        let (source, bound) = (&mut *lock(&self.0), bound as u64);
        let width = (bound - 1).ilog2() as usize / 8 + 1;
        let Some(given) = source.given.as_mut().filter(|given| given.len() >= width) else {
            return source.generator.u64(..bound) as usize;
        };
        let number = given.drain(..width).fold(0, |high, low| high << 8 | u64::from(low));
        (number % bound) as usize
    }

    /// True about once in `times`, and never if that is 0.
    pub fn one_in(&self, times: usize) -> bool {
        times > 0 && self.below(times) == times - 1
    }

    /// One of `choices`.
    ///
    /// # Panics
    ///
    /// If there is none.
    pub fn pick<'a, T>(&self, choices: &'a [T]) -> &'a T {
        &choices[self.below(choices.len())]
    }

    /// A made-up value, such as any of the protocol's types. Most are small.
    pub fn arbitrary<T: for<'a> Arbitrary<'a>>(&self) -> arbitrary::Result<T> {
        let length = *self.pick(&[1, 4, 16, 16, 64, 256]);
        let bytes: Vec<_> = (0..length).map(|_| self.below(256) as u8).collect();
        T::arbitrary(&mut Unstructured::new(&bytes))
    }
}
