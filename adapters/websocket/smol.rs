//! [WebSocket](crate::websocket) transports for smol. They also run under any other executor.

use std::io;
use std::net::{TcpStream, ToSocketAddrs};

use async_io::Async;
use futures_io::{AsyncRead, AsyncWrite};

use crate::websocket::{Admission, Endpoint, Listener, Server, WebSocket, raw};

/// Connects to a URL or an [`Endpoint`].
pub async fn connect(endpoint: impl Into<Endpoint>) -> io::Result<WebSocket> {
    endpoint.into().connect(raw::register::<Async<TcpStream>>).await
}

/// Listens on `address`, which must be on loopback unless `server` permits more.
pub fn listen(address: impl ToSocketAddrs, server: Server) -> io::Result<Listener> {
    Listener::bind(address, server, raw::register::<Async<TcpStream>>)
}

/// Serves a stream that your own HTTP server has upgraded with the response of [`Server::admit`].
/// Have that server set `TCP_NODELAY`, or a round trip can stall for tens of milliseconds.
pub fn upgraded(
    stream: impl AsyncRead + AsyncWrite + Send + 'static,
    admission: Admission,
) -> io::Result<WebSocket> {
    admission.upgraded(raw::upgraded(stream))
}
