//! The sans-IO core, driven in memory. A test of a rule is named for it.

mod backpressure;
#[cfg(feature = "testing")]
mod checker;
mod closing;
mod elicitation;
mod envelopes;
mod errors;
mod extensions;
mod frames;
mod framing;
mod gates;
mod handshake;
mod layers;
mod lesser;
mod limits;
mod manual;
mod memory;
mod pair;
mod sessions;
mod subagents;
mod terminals;
mod tokens;
mod tolerance;
mod turns;
