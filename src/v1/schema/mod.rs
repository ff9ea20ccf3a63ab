//! The messages of version 1, under the names that the protocol's schema gives them.
//!
//! Build a struct with `new`, which takes what is required, and chain a setter for anything else.
//! Read it through its public fields.
//!
//! ```
//! use acp_sansio::v1::schema::{SessionUpdate, ToolCall, ToolKind};
//!
//! let update = SessionUpdate::from(ToolCall::new("call-1", "Run the tests").kind(ToolKind::Execute));
//! assert_eq!(update.tag(), "tool_call");
//! ```
//!
//! Reading is as tolerant as the schema allows: unknown fields are ignored, and unknown variants
//! are kept as [`Unknown`]. Writing fails on a number or length that the schema forbids, such as a
//! NaN. Every type has `Serialize` and `Deserialize`, and `Arbitrary` with the feature `testing`.

mod conveniences;
mod generated;
#[path = "generated/methods.rs"]
mod table;

pub use generated::*;
pub(crate) use table::methods;

pub use crate::schema::*;
