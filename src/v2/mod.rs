//! Version 2 of the protocol. It follows a preview, and may change with it.
//!
//! What you know from [`v1`](crate::v1) is here under the same names. The main difference is that
//! the response to a prompt only acknowledges it, and `state_update` reports the work. A client
//! that wants both in one call sends [`PromptAndWait`]; an agent gets the order right with
//! [`start_turn`](crate::rpc::Connection::start_turn).

mod agent;
mod checks;
mod client;
mod connection;
mod conversation;
#[rustfmt::skip]
mod generated;
pub mod schema;
mod turn;
mod updates;
mod version;

#[doc(no_inline)]
pub use crate::conversation::{Conversation, Phase};
pub use agent::{Accepted, agent};
use agent::{list_active_sessions, resume_active_session, serve_prompt};
pub use client::client;
pub use generated::*;
pub use turn::{PromptAndWait, Turn, TurnEnd};
pub use version::Version2;

pub mod unstable {
    //! The types and handler traits of the unstable schema, as in [version 1](crate::v1::unstable).

    #[cfg(feature = "unstable")]
    pub use {
        super::generated::unstable_traits::*, super::schema::unstable_types::*,
        crate::schema::unstable_types::*,
    };
}
