//! The unstable traits and conveniences. Where each is advertised is the version's `unstable`.

mod capabilities;
mod proxy;
mod sessions;

pub use capabilities::*;
pub use proxy::Proxy;

use super::{
    AgentHandle, AgentResponse, AgentRole, AgentSession, ClientHandle, ClientRole, ClientSession,
    SessionBuilder, schema,
};
