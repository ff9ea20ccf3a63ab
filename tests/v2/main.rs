//! Version 2, and programs that speak both versions. A test of a rule is named for it.

mod cancelling;
mod conversation;
#[allow(dead_code, unused_imports, unused_macros, reason = "only its version-neutral half is used")]
#[path = "../core/pair.rs"]
mod ends;
mod handlers;
mod handshake;
mod negotiation;
mod pair;
mod prompts;
mod sessions;
