//! The traits and handles that read the same in every version, though for its own types. What
//! differs, they take from the version's modules of the same names.

mod agent;
mod agent_session;
mod capabilities;
mod client;
mod client_session;
mod elicitation;
mod setup;
#[cfg(feature = "unstable")]
pub(crate) mod unstable;

pub(crate) use agent::agent_methods;
#[cfg(feature = "v2")]
pub(crate) use agent::answer_initialize;
pub use capabilities::*;
pub use client::Client;
pub use client_session::{Answer, SessionEvent, Updates};
pub use elicitation::{FormRequest, UrlRequest};
pub use setup::SessionBuilder;

use super::super::schema::{self, *};
use super::super::{AgentNotification, AgentResponse, AgentRole, ClientRole};
use crate::handlers::{Peer, Session};

/// A client's handle on its agent.
pub type AgentHandle = Peer<ClientRole>;

/// An agent's handle on its client.
pub type ClientHandle = Peer<AgentRole>;

/// A client's handle on a session.
pub type ClientSession = Session<ClientRole>;

/// An agent's handle on a session. The one that `prompt` is given stands for the turn too.
pub type AgentSession = Session<AgentRole>;

schema::methods!(crate::handlers::typed_calls);
