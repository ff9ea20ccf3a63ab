//! Transports for smol. They rest on `async-io`, so they also run under any other executor.

#[cfg(feature = "websocket")]
#[path = "websocket/smol.rs"]
pub mod websocket;

use std::io;

use futures_io::{AsyncRead, AsyncWrite};

use crate::io::{Channel, open, streams};
use crate::process::Launch;

/// Takes this process's stdin and stdout, which may be pipes, sockets, files or a terminal. From
/// then on other output goes to stderr, other readers find an empty input, and a second call fails.
pub fn stdio() -> io::Result<Channel> {
    open::stdio::<Registered>()
}

/// Starts an agent from a [`Command`](std::process::Command) or a [`Launch`].
pub fn spawn(launch: impl Into<Launch>) -> io::Result<Channel> {
    open::spawn::<Registered>(launch.into())
}

/// Any reader and writer, such as two clones of a socket. Closing closes the writer.
pub fn streams(
    reader: impl AsyncRead + Send + 'static,
    writer: impl AsyncWrite + Send + 'static,
) -> Channel {
    streams::channel(reader, writer)
}

#[cfg(windows)]
type Registered = ();
#[cfg(unix)]
type Registered = async_io::Async<crate::io::descriptor::Descriptor>;

#[cfg(unix)]
mod watch {
    use std::task::{Context, Poll};

    use super::{Registered, io};
    use crate::io::descriptor::Descriptor;
    use crate::io::readiness::Way;

    impl crate::io::polled::Watch for Registered {
        fn new(descriptor: Descriptor) -> io::Result<Self> {
            Self::new_nonblocking(descriptor)
        }

        fn descriptor(&self) -> &Descriptor {
            self.get_ref()
        }

        fn poll_ready(&mut self, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
            match self.get_ref().way {
                Way::In => self.poll_readable(cx),
                Way::Out => self.poll_writable(cx),
            }
        }
    }
}
