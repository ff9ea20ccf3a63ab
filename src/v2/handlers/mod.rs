//! The `async` traits of version 2, and what the handles can do in it.

mod agent;
mod agent_session;
mod capabilities;
mod client_session;
#[path = "../../common/handlers/mod.rs"]
mod common;
#[cfg(feature = "unstable")]
mod unstable;

pub use agent::{Accepted, Agent, agent};
pub use capabilities::*;
#[cfg(feature = "unstable")]
pub(super) use common::unstable as unstable_traits;
pub use common::*;

/// Gives `SessionBuilder` what only this version has.
macro_rules! more_setups {
    () => {
        impl SessionBuilder<ResumeSessionRequest> {
            /// Asks for the session's whole history, as updates ahead of the response.
            pub fn replay(self) -> Self {
                self.with(|request| request.replay_from = Some(ReplayFromStart::new().into()))
            }
        }
    };
}

use more_setups;
