// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

mod capabilities;
mod messages;
mod methods;

pub use capabilities::Capability;
pub(crate) use methods::Method;

use super::{Check, CheckParams, CheckResult, Effect, Notification, Request, Side, Standard};
use crate::schema::*;
