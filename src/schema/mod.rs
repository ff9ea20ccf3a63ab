//! What the message types of every protocol version stand on.
//!
//! [`codec`] holds the logic that generated definitions invoke. [`shared`] holds the generated
//! definitions that mean the same in every version. The rest are types written by hand.

pub(crate) mod codec;
pub(crate) mod conveniences;
mod lazy;
mod patch;
mod path;
#[cfg(feature = "unstable")]
mod quota;
mod shared;
mod unknown;
mod version;

pub use lazy::{Lazy, Meta};
pub use patch::Patch;
pub use path::{AbsolutePath, PathError};
pub use shared::*;
pub(crate) use unknown::Kind;
pub use unknown::Unknown;
pub use version::ProtocolVersion;
