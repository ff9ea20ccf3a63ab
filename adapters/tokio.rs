//! Transports for tokio. They use its I/O driver and need no other.

#[cfg(feature = "websocket")]
#[path = "websocket/tokio.rs"]
pub mod websocket;

use std::io;

use ::tokio::io::{AsyncRead, AsyncWrite};
use tokio_util::compat::{TokioAsyncReadCompatExt, TokioAsyncWriteCompatExt};

use crate::io::{Channel, open, streams};
use crate::process::Launch;

/// Takes this process's stdin and stdout, which may be pipes, sockets, files or a terminal. From
/// then on other output goes to stderr, other readers find an empty input, and a second call fails.
///
/// # Panics
/// On Unix, outside a runtime with I/O enabled.
pub fn stdio() -> io::Result<Channel> {
    open::stdio::<Registered>()
}

/// Starts an agent from a [`Command`](std::process::Command) or a [`Launch`].
///
/// # Panics
/// On Unix, outside a runtime with I/O enabled.
pub fn spawn(launch: impl Into<Launch>) -> io::Result<Channel> {
    open::spawn::<Registered>(launch.into())
}

/// Any reader and writer, such as the halves of a socket. Closing shuts the writer down.
pub fn streams(
    reader: impl AsyncRead + Send + 'static,
    writer: impl AsyncWrite + Send + 'static,
) -> Channel {
    streams::channel(reader.compat(), writer.compat_write())
}

#[cfg(windows)]
type Registered = ();
#[cfg(unix)]
type Registered = ::tokio::io::unix::AsyncFd<crate::io::descriptor::Descriptor>;

#[cfg(unix)]
mod watch {
    use std::task::{Context, Poll};

    use ::tokio::io::Interest;

    use super::{Registered, io};
    use crate::io::descriptor::Descriptor;
    use crate::io::readiness::Way;

    impl crate::io::polled::Watch for Registered {
        #[expect(unsafe_code, reason = "tokio has no safe way to register any descriptor")]
        fn new(descriptor: Descriptor) -> io::Result<Self> {
            let interest = match descriptor.way {
                Way::In => Interest::READABLE,
                Way::Out => Interest::WRITABLE,
            };
            // SAFETY: a `Descriptor` owns its file descriptor and never replaces it.
            Ok(unsafe { Self::register_with_interest(descriptor, interest) }?)
        }

        fn descriptor(&self) -> &Descriptor {
            self.get_ref()
        }

        fn poll_ready(&mut self, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
            let readiness = match self.get_ref().way {
                Way::In => self.poll_read_ready(cx),
                Way::Out => self.poll_write_ready(cx),
            };
            readiness.map_ok(|mut guard| guard.clear_ready())
        }
    }
}
