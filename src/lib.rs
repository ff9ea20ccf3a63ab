//! An SDK for the [Agent Client Protocol](https://agentclientprotocol.com), for editors (clients)
//! and coding agents alike, on any runtime or none.
//!
//! | To | Start from |
//! | --- | --- |
//! | write an agent | [`v1::Agent`] and [`v1::agent`] |
//! | write a client | [`v1::Client`] and [`v1::client`] |
//! | give either a transport | the module `blocking`, `tokio`, `smol`, `memory` or `websocket` |
//! | do without `async` | `blocking::Connection`, or `blocking::Pump` on a GUI thread |
//! | drive it from your own loop | [`v1::ClientConnection`] or [`v1::AgentConnection`] |
//! | show a session | [`conversation`] |
//! | build or read a message | [`v1::schema`] |
//!
//! Under all of these is [`rpc::Connection`], a state machine with no I/O, thread or clock:
//!
//! ```
//! use acp_sansio::Event;
//! use acp_sansio::v1::{AgentConnection, ClientRequest, schema::*};
//!
//! let mut agent = AgentConnection::default();
//! agent.receive(br#"{"jsonrpc":"2.0","id":0,"method":"initialize","#);
//! agent.receive(b"\"params\":{\"protocolVersion\":1}}\n");
//! while let Some(event) = agent.poll_event() {
//!     // Dropping any other request answers it with an error.
//!     if let Event::Request(ClientRequest::Initialize(_, reply)) = event {
//!         agent.respond(reply, &InitializeResponse::new(ProtocolVersion::V1))?;
//!     }
//! }
//! assert!(agent.outbound().starts_with(br#"{"jsonrpc":"2.0","id":0,"result":"#));
//! # Ok::<(), acp_sansio::Error>(())
//! ```
//!
//! A send that would break one of the protocol's [rules](Rule) is refused with nothing written, or
//! goes in a lesser form. A peer's breach is reported as a [`Diagnostic`], and mostly delivered. All that is kept has a
//! [limit](Limits).
//!
//! # Features
//!
//! | Feature | Adds |
//! | --- | --- |
//! | `blocking` (default) | stdio, child processes and streams with no runtime |
//! | `tokio`, `smol` | the same on those runtimes; `smol`'s works under any executor |
//! | `io` | only what those three share: the launcher and the in-memory connection |
//! | `host` | file and terminal services for a client |
//! | `websocket`, `websocket-tls` | remote agents, over `ws://` and `wss://` |
//! | `websocket-tls-no-provider` | `wss://` with a `rustls` provider that you bring |
//! | `testing` | seeded simulation, scripted peers, a traffic checker, `Arbitrary` |
//! | `unstable` | the unstable schema, once switched on at run time |
//! | `v2` | the preview of protocol version 2 |
//! | `simd` | a faster JSON parser, with the same results |
#![cfg_attr(docsrs, feature(doc_cfg))]
#![cfg_attr(not(feature = "io"), forbid(unsafe_code))]
#![cfg_attr(
    not(all(
        feature = "blocking",
        feature = "host",
        feature = "testing",
        feature = "unstable",
        feature = "v2"
    )),
    allow(
        dead_code,
        unused_imports,
        reason = "the core is the same in every build, and features use parts of it"
    )
)]

mod breach;
pub mod conversation;
mod error;
mod exit;
pub mod handlers;
mod jsonrpc;
mod limits;
mod lock;
#[cfg(doctest)]
mod manual;
#[cfg(feature = "v2")]
pub mod negotiate;
mod printable;
mod protocol;
pub mod rpc;
#[rustfmt::skip]
mod rule;
mod schema;
#[cfg(feature = "testing")]
pub mod testing;
pub mod transport;
pub mod v1;
#[cfg(feature = "v2")]
pub mod v2;
mod wire;

#[cfg(feature = "blocking")]
#[allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "an adapter")]
#[path = "../adapters/blocking/mod.rs"]
pub mod blocking;
#[allow(clippy::disallowed_types, reason = "an adapter")]
#[path = "../adapters/entropy.rs"]
mod entropy;
#[cfg(feature = "host")]
#[allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "an adapter")]
#[path = "../adapters/host/mod.rs"]
pub mod host;
#[cfg(feature = "io")]
#[allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "an adapter")]
#[path = "../adapters/io/mod.rs"]
pub mod io;
#[cfg(feature = "io")]
#[allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "an adapter")]
#[path = "../adapters/memory.rs"]
pub mod memory;
#[cfg(feature = "io")]
#[allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "an adapter")]
#[path = "../adapters/process/mod.rs"]
pub mod process;
#[cfg(feature = "smol")]
#[allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "an adapter")]
#[path = "../adapters/smol.rs"]
pub mod smol;
#[cfg(feature = "tokio")]
#[allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "an adapter")]
#[path = "../adapters/tokio.rs"]
pub mod tokio;
#[cfg(feature = "websocket")]
#[allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "an adapter")]
#[path = "../adapters/websocket/mod.rs"]
pub mod websocket;

pub use breach::Breach;
pub use error::{Closed, Error, Loss, Result};
pub use limits::{Limit, Limits};
use lock::lock;
pub use printable::Printable;
pub use protocol::{Capability, Config, Side};
#[doc(inline)]
pub use rpc::{Diagnostic, ErrorCode, Event, Notification, Reply, Request, RpcError};
pub use rule::Rule;
/// The crate whose values are in `_meta`, raw messages and raw tool input.
pub use serde_json;

/// Keeps a public trait from being implemented outside this crate.
trait Sealed {}
