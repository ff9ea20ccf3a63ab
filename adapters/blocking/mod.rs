//! ACP on plain threads, with no runtime.
//!
//! Take a transport from [`stdio`], [`spawn`] or [`streams`], or any other, and pick a driver:
//!
//! | Driver | For |
//! | --- | --- |
//! | [`Connection`] | a loop over events, and calls that block |
//! | [`Pump`] | a GUI thread, which must never block |
//! | [`block_on`] | the handler traits |

mod attended;
mod connection;
mod handle;
mod helper;
mod park;
mod pump;
#[cfg(unix)]
mod reactor;
mod shared;
mod waiting;
#[cfg(feature = "websocket")]
#[path = "../websocket/blocking.rs"]
pub mod websocket;

use std::io::{self, Read, Write};
use std::pin::pin;
use std::task::Poll;

use crate::io::{Channel, open, threaded};
use crate::process::Launch;
pub use attended::Attended;
pub use connection::Connection;
pub use handle::Handle;
use park::Parker;
pub use pump::{Events, Pump};
#[cfg(unix)]
use reactor::Registered;
#[cfg(windows)]
type Registered = ();

/// Takes this process's stdin and stdout, which may be pipes, sockets, files or a terminal. From
/// then on other output goes to stderr, other readers find an empty input, and a second call fails.
///
/// The transport is for this module's drivers; under another executor it fails and says so.
pub fn stdio() -> io::Result<Attended> {
    open::stdio::<Registered>().map(Attended::new)
}

/// Starts an agent from a [`Command`](std::process::Command) or a [`Launch`].
///
/// The transport is for this module's drivers; under another executor it fails and says so.
pub fn spawn(launch: impl Into<Launch>) -> io::Result<Attended> {
    open::spawn::<Registered>(launch.into()).map(Attended::new)
}

/// Any blocking reader and writer, each served by a thread. Closing drops the writer. The reader is
/// dropped when its current read returns, so shut a socket down yourself if its peer may stay.
pub fn streams(
    reader: impl Read + Send + 'static,
    writer: impl Write + Send + 'static,
) -> io::Result<Attended> {
    Ok(Attended::new(Channel::new(threaded::source(reader, None)?, threaded::sink(writer, None)?)))
}

/// Runs `future` to its end on this thread, which also does the I/O of this module's transports.
pub fn block_on<T>(future: impl IntoFuture<Output = T>) -> T {
    let mut future = pin!(future.into_future());
    let mut parker = Parker::new();
    loop {
        match parker.enter(|cx| future.as_mut().poll(cx)) {
            Poll::Ready(value) => return value,
            Poll::Pending => parker.park(None),
        }
    }
}
