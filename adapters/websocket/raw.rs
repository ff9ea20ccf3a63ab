//! The bytes under a WebSocket: all that differs between the adapters.

use std::io::{self, ErrorKind, Read};
use std::net::{Shutdown, TcpStream};
use std::pin::Pin;
use std::task::{Context, Poll, Waker};

use async_io::Async;
use futures_io::{AsyncRead, AsyncWrite};
use socket2::SockRef;

use crate::io::readiness::{Readiness, Way};

#[cfg(unix)]
const SEND_FLAGS: i32 = crate::io::descriptor::NO_SIGNAL.bits().cast_signed();
#[cfg(windows)]
const SEND_FLAGS: i32 = 0;

/// A byte stream that never blocks. After `WouldBlock` it wakes `waker`. A caller without one is
/// on a thread outside the runtime, and only tries.
pub(crate) trait Raw: Send {
    fn read(&mut self, waker: Option<&Waker>, buffer: &mut [u8]) -> io::Result<usize>;
    fn write(&mut self, waker: Option<&Waker>, bytes: &[u8]) -> io::Result<usize>;
    fn flush(&mut self, waker: Option<&Waker>) -> io::Result<()>;
    /// Ends our direction.
    fn shutdown(&mut self, waker: Option<&Waker>) -> io::Result<()>;
}

/// Hands a socket to an adapter's reactor.
pub(crate) type Register = fn(TcpStream) -> io::Result<Box<dyn Raw>>;

/// Runs a `poll` method in the manner of [`Raw`].
fn attempt<T>(
    waker: Option<&Waker>,
    poll: impl FnOnce(&mut Context<'_>) -> Poll<io::Result<T>>,
) -> io::Result<T> {
    match poll(&mut Context::from_waker(waker.unwrap_or(Waker::noop()))) {
        Poll::Ready(outcome) => outcome,
        Poll::Pending => Err(ErrorKind::WouldBlock.into()),
    }
}

/// The reverse of [`attempt`].
pub(super) fn polled<T>(outcome: io::Result<T>) -> Poll<io::Result<T>> {
    match outcome {
        Err(error) if error.kind() == ErrorKind::WouldBlock => Poll::Pending,
        outcome => Poll::Ready(outcome),
    }
}

/// A runtime's own stream, which the user's HTTP server has upgraded.
#[cfg_attr(
    not(any(feature = "smol", feature = "tokio")),
    allow(dead_code, reason = "only they have such streams")
)]
pub(crate) fn upgraded(stream: impl AsyncRead + AsyncWrite + Send + 'static) -> Box<dyn Raw> {
    Box::new(Upgraded(Box::pin(stream)))
}

struct Upgraded<S>(Pin<Box<S>>);

impl<S: AsyncRead + AsyncWrite + Send> Raw for Upgraded<S> {
    fn read(&mut self, waker: Option<&Waker>, buffer: &mut [u8]) -> io::Result<usize> {
        attempt(waker, |cx| self.0.as_mut().poll_read(cx, buffer))
    }

    fn write(&mut self, waker: Option<&Waker>, bytes: &[u8]) -> io::Result<usize> {
        attempt(waker, |cx| self.0.as_mut().poll_write(cx, bytes))
    }

    fn flush(&mut self, waker: Option<&Waker>) -> io::Result<()> {
        attempt(waker, |cx| self.0.as_mut().poll_flush(cx))
    }

    fn shutdown(&mut self, waker: Option<&Waker>) -> io::Result<()> {
        attempt(waker, |cx| self.0.as_mut().poll_close(cx))
    }
}

/// A non-blocking socket that a reactor watches.
pub(crate) trait Watched: Sized + Send + 'static {
    fn new(socket: TcpStream) -> io::Result<Self>;

    fn socket(&self) -> SockRef<'_>;

    /// Ready when the socket may have become usable since this was last ready.
    fn poll_ready(&mut self, cx: &mut Context<'_>, way: Way) -> Poll<io::Result<()>>;
}

impl Watched for Async<TcpStream> {
    fn new(socket: TcpStream) -> io::Result<Self> {
        Self::new_nonblocking(socket)
    }

    fn socket(&self) -> SockRef<'_> {
        self.into()
    }

    fn poll_ready(&mut self, cx: &mut Context<'_>, way: Way) -> Poll<io::Result<()>> {
        match way {
            Way::In => self.poll_readable(cx),
            Way::Out => self.poll_writable(cx),
        }
    }
}

/// The [`Register`] of the adapter whose reactor `W` is in.
pub(crate) fn register<W: Watched>(socket: TcpStream) -> io::Result<Box<dyn Raw>> {
    socket.set_nonblocking(true)?;
    // Bursts are gathered before they are written, so waiting for more would only add delay.
    socket.set_nodelay(true)?;
    Ok(Box::new(Tcp { watched: W::new(socket)?, readiness: Default::default() }))
}

struct Tcp<W> {
    watched: W,
    /// For each way.
    readiness: [Readiness; 2],
}

impl<W: Watched> Tcp<W> {
    fn transfer(
        &mut self,
        waker: Option<&Waker>,
        way: Way,
        wanted: usize,
        mut call: impl FnMut(SockRef<'_>) -> io::Result<usize>,
    ) -> io::Result<usize> {
        if waker.is_none() {
            // The reactor's thread may be busy with a handler, so what it knows is stale.
            return call(self.watched.socket());
        }
        attempt(waker, |cx| {
            let (poll_ready, call) =
                (|it: &mut W| it.poll_ready(cx, way), |it: &W| call(it.socket()));
            self.readiness[way as usize].poll_transfer(&mut self.watched, wanted, poll_ready, call)
        })
    }
}

impl<W: Watched> Raw for Tcp<W> {
    fn read(&mut self, waker: Option<&Waker>, buffer: &mut [u8]) -> io::Result<usize> {
        self.transfer(waker, Way::In, buffer.len(), |socket| (&*socket).read(buffer))
    }

    fn write(&mut self, waker: Option<&Waker>, bytes: &[u8]) -> io::Result<usize> {
        self.transfer(waker, Way::Out, bytes.len(), |socket| {
            socket.send_with_flags(bytes, SEND_FLAGS)
        })
    }

    fn flush(&mut self, _: Option<&Waker>) -> io::Result<()> {
        Ok(())
    }

    fn shutdown(&mut self, _: Option<&Waker>) -> io::Result<()> {
        self.watched.socket().shutdown(Shutdown::Write)
    }
}
