//! The `async` traits of version 1, and what the handles can do in it.

mod agent;
mod agent_capabilities;
mod agent_session;
mod client_capabilities;
mod client_session;
#[path = "../../common/handlers/mod.rs"]
mod common;
mod terminal;
#[cfg(feature = "unstable")]
mod unstable;

pub use agent::{Agent, agent};
pub use agent_capabilities::*;
pub use client_capabilities::*;
#[cfg(feature = "unstable")]
pub(super) use common::unstable as unstable_traits;
pub use common::*;
pub use terminal::TerminalHandle;

/// Gives `SessionBuilder` this version's other requests.
macro_rules! more_setups {
    () => {
        setup!(LoadSessionRequest);
        attach!(LoadSessionRequest);
    };
}

use more_setups;
