//! Transports for tokio. They use its I/O driver and need no other.

#[cfg(feature = "websocket")]
#[path = "websocket/tokio.rs"]
pub mod websocket;

use std::io;
use std::pin::Pin;
use std::task::{Context, Poll};

use ::tokio::io::{AsyncRead, AsyncWrite, ReadBuf};

use crate::io::{Channel, READ_SIZE, Sink, Source, open};
use crate::process::Launch;

/// This process's stdin and stdout, which may be pipes, sockets, files or a terminal. Their mode is
/// not changed. Nothing else may use them meanwhile, so log to stderr.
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
    Channel::new(Box::new(Stream(Box::pin(reader))), Box::new(Stream(Box::pin(writer))))
}

struct Stream<S>(Pin<Box<S>>);

impl<S: AsyncRead + Send> Source for Stream<S> {
    fn poll_read(&mut self, cx: &mut Context<'_>, buffer: &mut Vec<u8>) -> Poll<io::Result<usize>> {
        buffer.resize(READ_SIZE, 0);
        let mut buffer = ReadBuf::new(buffer);
        self.0.as_mut().poll_read(cx, &mut buffer).map_ok(|()| buffer.filled().len())
    }
}

impl<S: AsyncWrite + Send> Sink for Stream<S> {
    fn poll_write(&mut self, cx: &mut Context<'_>, bytes: &[u8]) -> Poll<io::Result<usize>> {
        self.0.as_mut().poll_write(cx, bytes)
    }

    fn poll_flush(&mut self, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        self.0.as_mut().poll_flush(cx)
    }

    fn poll_shutdown(&mut self, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        self.0.as_mut().poll_shutdown(cx)
    }
}

#[cfg(windows)]
type Registered = ();
#[cfg(unix)]
type Registered = ::tokio::io::unix::AsyncFd<crate::io::descriptor::Descriptor>;

#[cfg(unix)]
mod watch {
    use ::tokio::io::Interest;

    use super::{Context, Poll, Registered, io};
    use crate::io::descriptor::{Descriptor, Direction};

    impl crate::io::polled::Watch for Registered {
        #[expect(unsafe_code, reason = "tokio has no safe way to register any descriptor")]
        fn new(descriptor: Descriptor) -> io::Result<Self> {
            let interest = match descriptor.direction {
                Direction::In => Interest::READABLE,
                Direction::Out => Interest::WRITABLE,
            };
            // SAFETY: a `Descriptor` owns its file descriptor and never replaces it.
            Ok(unsafe { Self::register_with_interest(descriptor, interest) }?)
        }

        fn descriptor(&self) -> &Descriptor {
            self.get_ref()
        }

        fn poll_ready(&mut self, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
            let readiness = match self.get_ref().direction {
                Direction::In => self.poll_read_ready(cx),
                Direction::Out => self.poll_write_ready(cx),
            };
            readiness.map_ok(|mut guard| guard.clear_ready())
        }
    }
}
