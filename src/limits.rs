//! The bounds on what a connection holds.

use std::fmt;
use std::time::Duration;

const MIB: usize = 1 << 20;

/// The bounds on what a connection holds. Sizes are in bytes as on the wire, and a message that
/// is kept counts 256 bytes more than its length.
///
/// Pressure pushes back; it neither drops a message nor ends a healthy connection.
///
/// ```
/// let mut limits = acp_sansio::Limits::default();
/// limits.message = 256 << 20;
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// One message, in either direction: 64 MiB. A longer one is not buffered. If its start tells
    /// what it was, only that request, call or notification fails; otherwise the connection ends.
    pub message: usize,
    /// Unsent output: 1 MiB, which one message may exceed. Past it, sends wait and the peer's new
    /// requests are held back. Answers and cancels always go out.
    pub output: usize,
    /// Input that the application has not taken yet: 4 MiB, which one message may exceed. Past it,
    /// reading pauses. While output is blocked it is four times that, and it reaches up to
    /// [`retained`](Self::retained) while the answer to a call of ours may lie further on.
    pub input: usize,
    /// What is kept of each kind: 128 MiB. Past it in the peer's open requests, reading pauses
    /// until one is answered; if none is, it goes on to four times that, and there requests are
    /// refused. Past it in held updates, in input read past its budget, or in one unread session
    /// stream, that send, call or stream fails.
    pub retained: usize,
    /// The peer's requests being served at once: 16,384. Another waits for an answer to make room,
    /// and is refused if none comes.
    pub requests: usize,
    /// Our calls open at once: 16,384.
    pub calls: usize,
    /// Active sessions, subagents included: 16,384.
    pub sessions: usize,
    /// Updates held until a response is out or in: 16,384.
    pub held_updates: usize,
    /// Live terminals, and outstanding URL elicitations: 16,384 of each. So too the unstable offers
    /// of MCP servers, and the cursors that are remembered; any further cursor goes unchecked.
    pub ids: usize,
    /// How long cancelled work may go on when its session or the connection ends: 10 seconds. It is
    /// counted in whole seconds, at least one, by every driver but a loop of your own.
    pub grace: Duration,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            message: 64 * MIB,
            output: MIB,
            input: 4 * MIB,
            retained: 128 * MIB,
            requests: 16_384,
            calls: 16_384,
            sessions: 16_384,
            held_updates: 16_384,
            ids: 16_384,
            grace: Duration::from_secs(10),
        }
    }
}

impl Limits {
    pub(crate) fn grace_seconds(&self) -> u32 {
        u32::try_from(self.grace.as_millis().div_ceil(1000)).unwrap_or(u32::MAX).max(1)
    }
}

/// The limit that was reached. But for `Nesting`, each is the field of [`Limits`] of that name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Limit {
    /// A message was too long.
    Message,
    /// A message was nested more than 127 deep. This limit is fixed.
    Nesting,
    /// Too much payload is being kept.
    Retained,
    /// Too many of the peer's requests are being served.
    Requests,
    /// Too many of our calls are open.
    Calls,
    /// Too many sessions are active.
    Sessions,
    /// Too many updates are being held.
    HeldUpdates,
    /// Too many terminals, URL elicitations or MCP servers are live.
    Ids,
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (what, field) = match self {
            Self::Nesting => return f.write_str("a message is nested more than 127 deep"),
            Self::Message => ("a message is too long", "message"),
            Self::Retained => ("too much unhandled payload is being kept", "retained"),
            Self::Requests => ("too many requests are being served", "requests"),
            Self::Calls => ("too many calls are open", "calls"),
            Self::Sessions => ("too many sessions are active", "sessions"),
            Self::HeldUpdates => ("too many updates are being held", "held_updates"),
            Self::Ids => ("too many terminals, elicitations or MCP servers are live", "ids"),
        };
        write!(f, "{what}; raise `Limits::{field}` if that is expected")
    }
}
