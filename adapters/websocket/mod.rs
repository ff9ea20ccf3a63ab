//! Remote agents over WebSocket, one message in each text frame.
//!
//! This module has the settings and the transport. Open one with `connect`, `listen` or `upgraded`
//! in the `websocket` module of your adapter: `blocking`, `tokio` or `smol`.
//!
//! `tungstenite`, which reads the frames, shows them through `log` to a program that asks for the
//! level `trace`. It is given no URL or header to log.
#![cfg_attr(
    not(any(feature = "blocking", feature = "smol", feature = "tokio")),
    allow(dead_code, unused_imports, reason = "only the adapters open a socket")
)]

mod access;
mod client;
mod close;
mod cookies;
mod frames;
mod head;
mod keepalive;
mod listener;
pub(crate) mod raw;
mod refusal;
mod server;
mod socket;
mod stream;
mod subprotocol;
mod tail;
#[cfg(feature = "websocket-tls-no-provider")]
mod tls;
mod upgrade;

use std::io;
use std::time::Duration;

#[cfg(feature = "websocket-tls-no-provider")]
pub use rustls;
pub use tungstenite::http;

use crate::Limits;
pub use client::Endpoint;
pub use close::{Close, CloseWatch};
pub use cookies::Cookies;
pub use listener::Listener;
pub use refusal::Refusal;
pub use server::{Admission, Server};
pub use socket::WebSocket;

/// The bounds on one socket, for a client and a server alike.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// The longest message taken in: the default of [`Limits::message`], so raise the two together.
    /// A longer one is not buffered, and ends the connection with close code 1009.
    pub message: usize,
    /// The time for connecting, TLS and the upgrade together: 10 seconds.
    pub handshake: Duration,
    /// How long a peer may stay silent, though pinged six times, before it counts as gone: a minute.
    /// `None` sends no pings, so the peer may in turn give up on a handler that blocks.
    ///
    /// Pings go out from the timer's thread, whatever the handlers are doing. Time in which we
    /// are not reading does not count. A peer with much of ours to read ahead of the pings gets this
    /// time once more for each 256 KiB, up to five times in all, and anew whenever it takes more.
    pub keep_alive: Option<Duration>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            message: Limits::default().message,
            handshake: Duration::from_secs(10),
            keep_alive: Some(Duration::from_secs(60)),
        }
    }
}

/// Fails `step` of a handshake if it takes longer than `limit`.
async fn within<T>(limit: Duration, step: impl Future<Output = io::Result<T>>) -> io::Result<T> {
    let late = async {
        async_io::Timer::after(limit).await;
        let message = format!("no answer within {limit:?}, the limit of `Options::handshake`");
        Err(io::Error::new(io::ErrorKind::TimedOut, message))
    };
    futures_lite::future::or(step, late).await
}

/// Keeps the kind of an error that came from the socket.
fn io_error(error: tungstenite::Error) -> io::Error {
    match error {
        tungstenite::Error::Io(error) => error,
        error => io::Error::new(io::ErrorKind::InvalidData, error),
    }
}
