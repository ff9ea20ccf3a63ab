//! Reading the unstable quota types.

use super::{QuotaPool, QuotaPoolState};

impl QuotaPool {
    /// The pool's state, if it was reported, with one that this crate does not know as `Unavailable`.
    pub fn known_state(&self) -> Option<QuotaPoolState> {
        self.state.as_ref().map(|state| match state {
            QuotaPoolState::Unknown(_) => QuotaPoolState::Unavailable,
            known => known.clone(),
        })
    }
}
