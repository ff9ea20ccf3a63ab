//! The rules that need version 2's own types, and what each end does that version 1's does not.

mod agent;
mod client;
#[path = "../../common/rules.rs"]
mod common;
#[cfg(feature = "unstable")]
#[path = "../../common/unstable_rules.rs"]
mod common_unstable;
mod desk;
mod gates;
mod requests;
mod results;
mod screen;

mod turns;
#[cfg(feature = "unstable")]
mod unstable;
mod updates;

use super::messages::{Method, Params, Results};
use super::schema::{self, ProtocolVersion};
pub(crate) use common::Advertised as V2;

const NUMBER: ProtocolVersion = ProtocolVersion::V2;
pub(super) use desk::Speech;
