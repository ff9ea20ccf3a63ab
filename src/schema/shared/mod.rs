// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

mod auth;
mod capabilities;
mod config;
mod content;
mod elicitation;
mod errors;
mod forms;
mod initialize;
mod mcp;
mod permissions;
mod plans;
mod sessions;
mod state;
mod terminals;
mod tools;
mod turns;
#[cfg(feature = "unstable")]
mod unstable_capabilities;
#[cfg(feature = "unstable")]
mod unstable_cursors;
#[cfg(feature = "unstable")]
mod unstable_mcp;
#[cfg(feature = "unstable")]
mod unstable_providers;
#[cfg(feature = "unstable")]
mod unstable_proxy;
#[cfg(feature = "unstable")]
mod unstable_sessions;
#[cfg(feature = "unstable")]
mod unstable_turns;
mod updates;

pub use auth::*;
pub use capabilities::*;
pub use config::*;
pub use content::*;
pub use elicitation::*;
pub use errors::*;
pub use forms::*;
pub use initialize::*;
pub use mcp::*;
pub use permissions::*;
pub use plans::*;
pub use sessions::*;
pub use state::*;
pub use terminals::*;
pub use tools::*;
pub use turns::*;
pub use updates::*;

#[cfg(feature = "unstable")]
pub(crate) mod unstable_types {
    pub use super::unstable_capabilities::*;
    pub use super::unstable_cursors::*;
    pub use super::unstable_mcp::*;
    pub use super::unstable_providers::*;
    pub use super::unstable_proxy::*;
    pub use super::unstable_sessions::*;
    pub use super::unstable_turns::*;
}
#[cfg(feature = "unstable")]
pub(crate) use unstable_types::*;

use crate::schema::codec::*;
use crate::schema::*;
