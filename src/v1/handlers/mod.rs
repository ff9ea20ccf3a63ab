//! The `async` traits of version 1, and what the handles can do in it.

mod agent;
mod agent_capabilities;
mod agent_session;
mod client_capabilities;
mod client_session;
#[path = "../../common/handlers/mod.rs"]
mod common;
mod terminal;

pub use agent::{Agent, agent};
pub use agent_capabilities::*;
pub use client_capabilities::*;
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
