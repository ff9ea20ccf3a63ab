//! The `async` traits of version 1, and what the handles can do in it.

mod agent;
mod agent_capabilities;
mod agent_session;
mod client;
mod client_capabilities;
mod client_session;
mod setup;
mod terminal;

pub use agent::{Agent, agent};
pub use agent_capabilities::*;
pub use client::{Client, client};
pub use client_capabilities::*;
pub use client_session::{Answer, SessionEvent, Updates};
pub use setup::SessionBuilder;
pub use terminal::TerminalHandle;

use super::schema::*;
use super::{AgentRole, ClientRole};
use crate::handlers::{Peer, Session};

/// A client's handle on its agent.
pub type AgentHandle = Peer<ClientRole>;

/// An agent's handle on its client.
pub type ClientHandle = Peer<AgentRole>;

/// A client's handle on a session.
pub type ClientSession = Session<ClientRole>;

/// An agent's handle on a session. The one that `prompt` is given stands for the turn too.
pub type AgentSession = Session<AgentRole>;

super::schema::methods!(crate::handlers::typed_calls);
