//! Version 2 of the protocol. It follows a preview, and may change with it.
//!
//! What you know from [`v1`](crate::v1) is here under the same names. The main difference is that
//! the response to a prompt only acknowledges it, and `state_update` reports the work. A client
//! that wants both in one call sends [`PromptAndWait`]; an agent gets the order right with
//! [`AgentConnection::start_turn`].

#![allow(clippy::duplicate_mod, reason = "`src/common` is compiled once for each version's types")]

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
mod turn;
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
pub use turn::{PromptAndWait, Turn, TurnEnd};
