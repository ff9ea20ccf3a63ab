//! The rules that every version of ACP shares.
//!
//! Both ends keep the same [`Book`], and put every message through it, whichever way it goes. A
//! [`Version`] looks into its own types, notes breaches in a [`Check`], and says what the message
//! does as an [`Effect`]; the [`Ledger`] applies that. What an end then does about it (refusing,
//! queueing, holding, cancelling) is in `receive`, `send`, `turns` and `held`.

mod book;
mod check;
mod conduct;
mod config;
mod directories;
mod effect;
mod elicitation;
mod handshake;
mod held;
mod ledger;
mod receive;
mod seat;
mod send;
mod sessions;
mod subagents;
mod table;
mod terminals;
mod turns;
#[cfg(feature = "unstable")]
pub(crate) mod unstable;
mod version;
#[cfg(feature = "v2")]
mod work;

pub(crate) use book::{Book, Note};
pub(crate) use check::Check;
pub(crate) use conduct::Conduct;
pub use config::Config;
pub(crate) use directories::Directories;
pub(crate) use effect::{Ask, Child, Effect, Outcome, Setup};
pub(crate) use ledger::Ledger;
pub(crate) use seat::{MethodOf, Seat, session_methods};
pub(crate) use table::{method_table, put, stored};
pub use version::Side;
pub(crate) use version::{Method, MethodInfo, Version};
#[cfg(feature = "v2")]
pub(crate) use {
    check::LONGEST_ID,
    conduct::Answered,
    turns::Question,
    work::{Item, Progress, Reported, Works},
};
