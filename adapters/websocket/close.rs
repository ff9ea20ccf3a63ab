//! What a peer says as it closes.

use std::io;
use std::sync::{Arc, OnceLock};

use tungstenite::protocol::CloseFrame;

use crate::Printable;

/// The code and the reason of the peer's close frame.
///
/// With the code 1000 or 1001 the end is clean, as it is with no code. Any other ends the connection
/// with [`Closed::Io`](crate::Closed::Io), whose `io::Error` holds this value.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error(
    "the peer closed the WebSocket with code {code}{}{}{}",
    meaning(*code),
    if reason.is_empty() { "" } else { ": " },
    Printable(reason)
)]
pub struct Close {
    code: u16,
    reason: String,
}

impl Close {
    /// The close code. Those from 4000 are the application's own.
    pub fn code(&self) -> u16 {
        self.code
    }

    /// The peer's own words, which may be empty.
    pub fn reason(&self) -> &str {
        &self.reason
    }

    /// The error that the connection ends with, unless the end is clean.
    pub(super) fn failure(&self) -> Option<io::Error> {
        let is_clean = matches!(self.code, 1000 | 1001);
        (!is_clean).then(|| io::Error::new(io::ErrorKind::ConnectionAborted, self.clone()))
    }
}

fn meaning(code: u16) -> &'static str {
    match code {
        1001 => " (it is going away)",
        1002 => " (a protocol error)",
        1003 => " (it cannot take this kind of data)",
        1007 => " (a message was malformed)",
        1008 => " (against its policy)",
        1009 => " (a message of ours was too long for it)",
        1010 => " (it needs an extension)",
        1011 => " (it failed)",
        1012 => " (it is restarting)",
        1013 => " (try again later)",
        1014 => " (it is a gateway, and the server behind it failed)",
        _ => "",
    }
}

/// Tells how the peer closed a socket that has since been given to a connection, even if cleanly.
#[derive(Debug, Clone)]
pub struct CloseWatch(Arc<OnceLock<Close>>);

impl CloseWatch {
    pub(super) fn new() -> Self {
        Self(Arc::default())
    }

    /// What the peer said, once it has closed with a code before we did.
    pub fn get(&self) -> Option<&Close> {
        self.0.get()
    }

    pub(super) fn record(&self, frame: CloseFrame) -> &Close {
        self.0.get_or_init(|| Close { code: frame.code.into(), reason: frame.reason.to_string() })
    }
}
