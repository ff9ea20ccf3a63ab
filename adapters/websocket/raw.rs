//! The bytes under a WebSocket: all that differs between the adapters.

use std::io::{self, ErrorKind, Read};
use std::net::{Shutdown, TcpStream};
use std::task::{Context, Poll, Waker};

use async_io::Async;
use socket2::SockRef;

/// Writing to a peer that has left must not raise `SIGPIPE`. Apple's sockets are made that way.
#[cfg(all(unix, not(target_vendor = "apple")))]
const SEND_FLAGS: i32 = rustix::net::SendFlags::NOSIGNAL.bits().cast_signed();
#[cfg(not(all(unix, not(target_vendor = "apple"))))]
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
pub(crate) fn attempt<T>(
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

/// Implements [`Raw`] for `$name`, which holds a runtime's pinned stream, given how it reads.
#[cfg(any(feature = "smol", feature = "tokio"))]
macro_rules! upgraded {
    ($name:ident, $shutdown:ident, $read:expr) => {
        struct $name<S>(std::pin::Pin<Box<S>>);

        impl<S: AsyncRead + AsyncWrite + Send> raw::Raw for $name<S> {
            fn read(&mut self, waker: Option<&Waker>, buffer: &mut [u8]) -> io::Result<usize> {
                raw::attempt(waker, |cx| $read(self.0.as_mut(), cx, buffer))
            }

            fn write(&mut self, waker: Option<&Waker>, bytes: &[u8]) -> io::Result<usize> {
                raw::attempt(waker, |cx| self.0.as_mut().poll_write(cx, bytes))
            }

            fn flush(&mut self, waker: Option<&Waker>) -> io::Result<()> {
                raw::attempt(waker, |cx| self.0.as_mut().poll_flush(cx))
            }

            fn shutdown(&mut self, waker: Option<&Waker>) -> io::Result<()> {
                raw::attempt(waker, |cx| self.0.as_mut().$shutdown(cx))
            }
        }
    };
}
#[cfg(any(feature = "smol", feature = "tokio"))]
pub(crate) use upgraded;

#[derive(Clone, Copy)]
pub(crate) enum Way {
    In,
    Out,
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
    Ok(Box::new(Tcp { watched: W::new(socket)?, exhausted: [false; 2] }))
}

struct Tcp<W> {
    watched: W,
    /// For each way, whether the next attempt would only be refused.
    exhausted: [bool; 2],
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
        let exhausted = &mut self.exhausted[way as usize];
        loop {
            if *exhausted {
                attempt(waker, |cx| self.watched.poll_ready(cx, way))?;
            }
            match polled(call(self.watched.socket()))? {
                Poll::Pending => *exhausted = true,
                Poll::Ready(count) => {
                    // Windows reports readiness again only after a call has been refused.
                    *exhausted = cfg!(unix) && (1..wanted).contains(&count);
                    return Ok(count);
                }
            }
        }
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
