//! The rules that need version 1's own types.

#[path = "../../common/rules.rs"]
mod common;
#[cfg(feature = "unstable")]
#[path = "../../common/unstable_rules.rs"]
mod common_unstable;
mod gates;
mod requests;
mod results;
#[cfg(feature = "unstable")]
mod unstable;
mod updates;

use super::messages::{Method, Params, Results};
use super::schema::{self, ProtocolVersion};
use super::{AgentRole, ClientRole};
use crate::rules::Conduct;
pub(crate) use common::Advertised as V1;

const NUMBER: ProtocolVersion = ProtocolVersion::V1;

impl Conduct for ClientRole {
    type Own = ();
}

impl Conduct for AgentRole {
    type Own = ();
}
