//! [WebSocket](crate::websocket) transports for tokio. They need a runtime with I/O enabled.

use std::io::{self, ErrorKind};
use std::net::ToSocketAddrs;
use std::task::{Context, Poll, ready};

use ::tokio::io::{AsyncRead, AsyncWrite, Interest};
use ::tokio::net::TcpStream;
use socket2::SockRef;
use tokio_util::compat::TokioAsyncReadCompatExt;

use crate::io::readiness::Way;
use crate::websocket::raw::{self, Watched};
use crate::websocket::{Admission, Endpoint, Listener, Server, WebSocket};

/// Connects to a URL or an [`Endpoint`].
pub async fn connect(endpoint: impl Into<Endpoint>) -> io::Result<WebSocket> {
    endpoint.into().connect(raw::register::<TcpStream>).await
}

/// Listens on `address`, which must be on loopback unless `server` permits more.
pub fn listen(address: impl ToSocketAddrs, server: Server) -> io::Result<Listener> {
    Listener::bind(address, server, raw::register::<TcpStream>)
}

/// Serves a stream that your own HTTP server has upgraded with the response of [`Server::admit`].
/// Have that server set `TCP_NODELAY`, or a round trip can stall for tens of milliseconds.
pub fn upgraded(
    stream: impl AsyncRead + AsyncWrite + Send + 'static,
    admission: Admission,
) -> io::Result<WebSocket> {
    admission.upgraded(raw::upgraded(stream.compat()))
}

impl Watched for TcpStream {
    fn new(socket: std::net::TcpStream) -> io::Result<Self> {
        Self::from_std(socket)
    }

    fn socket(&self) -> SockRef<'_> {
        self.into()
    }

    fn poll_ready(&mut self, cx: &mut Context<'_>, way: Way) -> Poll<io::Result<()>> {
        let interest = ready!(match way {
            Way::In => self.poll_read_ready(cx).map_ok(|()| Interest::READABLE),
            Way::Out => self.poll_write_ready(cx).map_ok(|()| Interest::WRITABLE),
        })?;
        // A refusal is how tokio is told to forget the readiness.
        _ = self.try_io(interest, || Err::<(), _>(ErrorKind::WouldBlock.into()));
        Poll::Ready(Ok(()))
    }
}
