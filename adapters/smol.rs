//! Transports for smol. They rest on `async-io`, so they also run under any other executor.

#[cfg(feature = "websocket")]
#[path = "websocket/smol.rs"]
pub mod websocket;

use std::io;
use std::pin::Pin;
use std::task::{Context, Poll};

use futures_io::{AsyncRead, AsyncWrite};

use crate::io::{Channel, READ_SIZE, Sink, Source, open};
use crate::process::Launch;

/// This process's stdin and stdout, which may be pipes, sockets, files or a terminal. Their mode is
/// not changed. Nothing else may use them meanwhile, so log to stderr.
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
    Channel::new(Box::new(Stream(Box::pin(reader))), Box::new(Stream(Box::pin(writer))))
}

struct Stream<S>(Pin<Box<S>>);

impl<S: AsyncRead + Send> Source for Stream<S> {
    fn poll_read(&mut self, cx: &mut Context<'_>, buffer: &mut Vec<u8>) -> Poll<io::Result<usize>> {
        buffer.resize(READ_SIZE, 0);
        self.0.as_mut().poll_read(cx, buffer)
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
        self.0.as_mut().poll_close(cx)
    }
}

#[cfg(windows)]
type Registered = ();
#[cfg(unix)]
type Registered = async_io::Async<crate::io::descriptor::Descriptor>;

#[cfg(unix)]
mod watch {
    use super::{Context, Poll, Registered, io};
    use crate::io::descriptor::{Descriptor, Direction};

    impl crate::io::polled::Watch for Registered {
        fn new(descriptor: Descriptor) -> io::Result<Self> {
            Self::new_nonblocking(descriptor)
        }

        fn descriptor(&self) -> &Descriptor {
            self.get_ref()
        }

        fn poll_ready(&mut self, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
            match self.get_ref().direction {
                Direction::In => self.poll_readable(cx),
                Direction::Out => self.poll_writable(cx),
            }
        }
    }
}
