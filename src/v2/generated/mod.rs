// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

mod aliases;
mod bindings;
mod calls;
mod capabilities;
mod events;
mod messages;
pub(crate) mod routes;
mod steps;
mod traits;
#[cfg(feature = "unstable")]
mod unstable_bindings;
#[cfg(feature = "unstable")]
pub(super) mod unstable_traits;

pub use aliases::*;
pub use events::*;
pub use traits::*;

use std::borrow::Cow;
use std::sync::Arc;

use bindings::*;
use capabilities::*;
use serde_json::Value;
#[cfg(feature = "unstable")]
use {crate::handlers::UnstableTypes, unstable_bindings::*, unstable_traits::*};

use super::schema::*;
use super::*;
use crate::handlers::{Builder, Elicitation, NotificationJob, Peer, RequestJob, Required, Responder, Routes, Step};
use crate::jsonrpc::{Diagnostic, UntypedReply};
use crate::protocol::{
    Capabilities, Capability, Check, CheckParams, CheckResult, Effect, Lessening, Lesser, Method, NewSession, Notification,
    Notifications, Opening, Outcome, RawMessage, Received, Reply, Request, Requests, Response, ResultSlot,
    Results, Standard, StoredSession, Types, Update,
};
use crate::wire::RpcError;
use crate::wire::json::{Decode, Invalid, Node};
use crate::{Result, Sealed};

type ThisVersion = Version2;

const NUMBER: ProtocolVersion = ProtocolVersion::V2;
