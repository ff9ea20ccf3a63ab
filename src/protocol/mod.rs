//! Every rule of ACP with its state, for both ends and every version.
//!
//! Both ends keep the same [`ProtocolState`], and put every message through it, whichever way the
//! message goes. A message's type describes itself to a [`Check`], which notes what is wrong with it
//! and gives its [`Effect`]. `receive` and `send` then refuse the message, or apply the effect.
//!
//! The other files each hold one topic: its state, its checks, and what an end does about it.
//! [`Connection`] is the only way in from outside this folder, but for the checks that a version's
//! types make and for the test kit's observer, which keeps a `ProtocolState` of its own.

mod activity;
mod awaited_turns;
mod call;
mod check;
mod config;
mod connection;
mod cursors;
mod directories;
mod effect;
mod elicitations;
mod end;
mod ending;
mod gates;
#[rustfmt::skip]
mod generated;
mod handshake;
mod held_updates;
mod idempotency;
mod lesser;
mod mcp;
mod message;
mod message_ids;
mod prompts;
mod proxy;
mod questions;
mod receive;
mod replays;
mod reply;
mod reported_turns;
mod role;
mod send;
mod session_close;
mod session_end;
mod sessions;
mod settings;
mod state;
mod subagents;
mod terminals;
mod turn_updates;
mod turns;
#[cfg(feature = "unstable")]
mod unstable;
mod untyped;
mod version;

pub(crate) use activity::{ActivityChange, Item, StateKind, WorkReport};
pub use call::{Call, Response};
pub(crate) use call::{CallEnd, ResultSlot, WhenDropped};
pub(crate) use check::{Check, Findings, Viewpoint, distinct};
pub use config::Config;
pub use connection::Connection;
pub(crate) use effect::{Effect, Outcome, RequestKey, RequestState};
pub(crate) use gates::Capabilities;
pub use generated::Capability;
pub(crate) use generated::Method;
pub(crate) use lesser::{BOOLEAN_CHOICES, Lessening, Lesser};
pub(crate) use message::{CheckParams, CheckResult, Outgoing, Standard};
pub use message::{Notification, RawMessage, Request};
pub(crate) use message_ids::Speech;
pub use reply::Reply;
pub use role::{AgentRole, ClientRole, Role, Side};
pub(crate) use role::{Notifications, Received, Requests, Results, RoleRules, Update};
pub(crate) use session_end::SessionEnd;
pub(crate) use settings::Settings;
pub(crate) use state::ProtocolState;
pub(crate) use subagents::Announcement;
pub use untyped::{Untyped, Verbatim};
pub(crate) use version::Answered;
pub use version::{NewSession, Opening, StoredSession, Types, Version};
