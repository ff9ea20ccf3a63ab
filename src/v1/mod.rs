//! Version 1 of the protocol.

mod connection;
mod messages;
mod rules;
pub mod schema;

pub use connection::{AgentConnection, AgentEvent, ClientConnection, ClientEvent};
pub use messages::{
    AgentNotification, AgentRequest, AgentResponse, AgentRole, ClientNotification, ClientRequest,
    ClientResponse, ClientRole,
};
