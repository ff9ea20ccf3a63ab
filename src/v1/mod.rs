//! Version 1 of the protocol.

#[path = "../common/chat.rs"]
mod chat;
mod connection;
mod conversation;
#[path = "../common/ends.rs"]
mod ends;
mod handlers;
mod messages;
mod rules;
pub mod schema;
pub mod unstable;

#[doc(no_inline)]
pub use crate::conversation::Conversation;
pub use chat::{Chat, Handled, Phase};
pub use ends::{AgentConnection, AgentEvent, ClientConnection, ClientEvent};
pub use handlers::*;
pub use messages::{
    AgentNotification, AgentRequest, AgentResponse, AgentRole, ClientNotification, ClientRequest,
    ClientResponse, ClientRole,
};
