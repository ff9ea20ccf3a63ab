//! A sans-IO SDK for the Agent Client Protocol.

mod breach;
pub mod conversation;
mod error;
mod framing;
pub mod handlers;
mod json;
mod limits;
mod lock;
#[cfg(feature = "v2")]
pub mod negotiate;
mod printable;
pub mod rpc;
mod rules;
mod schema;
#[cfg(feature = "testing")]
pub mod testing;
pub mod transport;
pub mod v1;
#[cfg(feature = "v2")]
pub mod v2;

#[cfg(feature = "blocking")]
#[path = "../adapters/blocking/mod.rs"]
pub mod blocking;
#[cfg(feature = "host")]
#[path = "../adapters/host/mod.rs"]
pub mod host;
#[cfg(feature = "io")]
#[path = "../adapters/io/mod.rs"]
pub mod io;
#[cfg(feature = "io")]
#[path = "../adapters/memory.rs"]
pub mod memory;
#[cfg(feature = "io")]
#[path = "../adapters/process/mod.rs"]
pub mod process;
#[cfg(feature = "smol")]
#[path = "../adapters/smol.rs"]
pub mod smol;
#[cfg(feature = "tokio")]
#[path = "../adapters/tokio.rs"]
pub mod tokio;
#[cfg(feature = "websocket")]
#[path = "../adapters/websocket/mod.rs"]
pub mod websocket;

pub use breach::{Breach, Rule};
pub use error::{Closed, Error, Result};
pub use json::Invalid;
pub use limits::{Limit, Limits};
use lock::lock;
pub use printable::Printable;
#[doc(inline)]
pub use rpc::{Diagnostic, ErrorCode, Event, Notification, Reply, Request, RpcError};
pub use rules::{Config, Side};
/// The crate whose values are in `_meta`, raw messages and raw tool input.
pub use serde_json;

#[cfg(all(doctest, feature = "blocking"))]
#[doc = include_str!("../docs/embedding.md")]
struct EmbeddingGuide;

#[cfg(all(doctest, feature = "unstable"))]
#[doc = include_str!("../docs/extensions.md")]
struct ExtensionsGuide;

#[cfg(all(doctest, feature = "blocking", feature = "v2"))]
#[doc = include_str!("../docs/version-2.md")]
struct Version2Guide;

#[cfg(all(doctest, feature = "blocking", feature = "tokio", feature = "websocket"))]
#[doc = include_str!("../docs/transports.md")]
struct TransportsGuide;
