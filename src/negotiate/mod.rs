//! Programs that speak both versions.
//!
//! A connection speaks one version. What is here runs the handshake, and then hands you that
//! version's connection, initialized and with nothing between it and the transport.
//!
//! | | Agent | Client |
//! | --- | --- | --- |
//! | handler traits | [`serve`], [`accept`] | [`connect`] |
//! | a core over a transport, as for `blocking` | [`AgentHandshake::run`] | [`ClientHandshake::run`] |
//! | a core and your own loop | [`AgentHandshake::poll`] | [`ClientHandshake::poll`] |

mod agent;
mod builders;
mod client;
mod handshake;

pub use agent::AgentHandshake;
pub use builders::{accept, connect, serve};
pub use client::{ClientHandshake, Step};
pub use handshake::Handshake;

/// One thing or another, by the version that was agreed on.
#[derive(Debug)]
pub enum Agreed<A, B> {
    /// Version 1.
    V1(A),
    /// Version 2.
    V2(B),
}

/// An initialized core of either version, for an agent.
pub type AgreedAgent = Agreed<crate::v1::AgentConnection, crate::v2::AgentConnection>;

/// An initialized core of either version, for a client.
pub type AgreedClient = Agreed<crate::v1::ClientConnection, crate::v2::ClientConnection>;
