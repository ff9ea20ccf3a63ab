// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

mod auth;
mod capabilities;
mod commands;
mod config;
mod content;
mod elicitation;
mod errors;
mod forms;
mod initialize;
mod mcp;
mod permissions;
mod plans;
#[cfg(feature = "unstable")]
mod providers;
#[cfg(feature = "unstable")]
mod proxy;
mod sessions;
mod state;
mod terminals;
mod tools;
mod turns;
mod updates;

pub use auth::*;
pub use capabilities::*;
pub use commands::*;
pub use config::*;
pub use content::*;
pub use elicitation::*;
pub use errors::*;
pub use forms::*;
pub use initialize::*;
pub use mcp::*;
pub use permissions::*;
pub use plans::*;
#[cfg(feature = "unstable")]
pub use providers::*;
#[cfg(feature = "unstable")]
pub use proxy::*;
pub use sessions::*;
pub use state::*;
pub use terminals::*;
pub use tools::*;
pub use turns::*;
pub use updates::*;

use crate::schema::wire::*;
use crate::schema::*;
