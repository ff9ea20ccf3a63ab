//! The transport that a handshake ends in.

use std::net::SocketAddr;
use std::sync::{Arc, Mutex};
use std::task::{Context, Poll};
use std::{fmt, io};

use tungstenite::Bytes;
use tungstenite::http::{HeaderMap, Uri, header};
use tungstenite::protocol::Role;

use super::frames::FrameCodec;
use super::keepalive::Keepalive;
use super::server::ConnectionPermit;
use super::stream::Stream;
use super::{CloseWatch, Options};
use crate::io::{MessageTransport, Messages};
use crate::lock;
use crate::transport::{Input, Transport};

/// The headers whose values `Debug` must not show. A `Referer` may have a page's secret in its query.
static CREDENTIALS: [header::HeaderName; 6] = [
    header::AUTHORIZATION,
    header::COOKIE,
    header::PROXY_AUTHORIZATION,
    header::REFERER,
    header::SEC_WEBSOCKET_PROTOCOL,
    header::SET_COOKIE,
];

/// An open WebSocket as a [`Transport`].
///
/// Input ends when the peer closes, with or without a close frame, and nothing can be sent after
/// that. A close code that tells of a failure is an error that holds a [`Close`](super::Close).
/// Binary frames are ignored. Closing sends a close frame and waits up to a second for the
/// peer's; dropping cuts the connection at once.
pub struct WebSocket {
    messages: Messages<SharedFrames>,
    handshake: UpgradeFacts,
    close: CloseWatch,
    _keepalive: Option<Arc<Keepalive>>,
}

/// What is kept of the upgrade.
pub(super) struct UpgradeFacts {
    pub uri: Uri,
    pub headers: HeaderMap,
    pub peer: Option<SocketAddr>,
    /// On a server, the place that this connection takes up.
    pub permit: Option<ConnectionPermit>,
}

impl WebSocket {
    pub(super) fn new(
        socket: tungstenite::WebSocket<Stream>,
        mut handshake: UpgradeFacts,
        options: &Options,
    ) -> io::Result<Self> {
        let role = if handshake.permit.is_some() { Role::Server } else { Role::Client };
        for (name, value) in &mut handshake.headers {
            value.set_sensitive(CREDENTIALS.contains(name));
        }
        let close = CloseWatch::new();
        let frames = Arc::new(Mutex::new(FrameCodec::new(socket, role, close.clone())));
        let keepalive = options.keep_alive.map(|it| Keepalive::start(&frames, it)).transpose()?;
        Ok(Self {
            messages: Messages::new(SharedFrames(frames)),
            handshake,
            close,
            _keepalive: keepalive,
        })
    }

    /// What the client asked for. On a server it is the path and the query, without the secret.
    pub fn uri(&self) -> &Uri {
        &self.handshake.uri
    }

    /// The headers that the peer sent: on a server those of the request, such as `Authorization`,
    /// and on a client those of the response, such as `Acp-Connection-Id`.
    pub fn headers(&self) -> &HeaderMap {
        &self.handshake.headers
    }

    /// The peer's address. For a socket that your own server upgraded, it is the `SocketAddr` in
    /// the request's extensions, if any.
    pub fn peer_address(&self) -> Option<SocketAddr> {
        self.handshake.peer
    }

    /// Where the peer's close code and reason will be found, after this socket has been used up.
    pub fn close_watch(&self) -> CloseWatch {
        self.close.clone()
    }
}

impl Transport for WebSocket {
    fn poll_receive(&mut self, cx: &mut Context<'_>) -> Poll<io::Result<Input<'_>>> {
        self.messages.poll_receive(cx)
    }

    fn poll_send(&mut self, cx: &mut Context<'_>, bytes: &[u8]) -> Poll<io::Result<usize>> {
        self.messages.poll_send(cx, bytes)
    }

    fn poll_flush(&mut self, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        self.messages.poll_flush(cx)
    }

    fn poll_close(&mut self, cx: &mut Context<'_>) -> Poll<()> {
        self.messages.poll_close(cx)
    }

    fn poll_grace(&mut self, cx: &mut Context<'_>) -> Poll<()> {
        self.messages.poll_grace(cx)
    }
}

impl fmt::Debug for WebSocket {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("WebSocket").field("peer", &self.handshake.peer).finish_non_exhaustive()
    }
}

/// The codec, shared with the keepalive.
struct SharedFrames(Arc<Mutex<FrameCodec>>);

impl MessageTransport for SharedFrames {
    type Message = Bytes;

    fn poll_receive(&mut self, cx: &mut Context<'_>) -> Poll<io::Result<Option<Bytes>>> {
        lock(&self.0).poll_receive(cx)
    }

    fn poll_ready(&mut self, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        let mut frames = lock(&self.0);
        let stream = frames.stream(cx);
        if stream.is_full() || stream.broken.is_some() {
            return frames.poll_flush(cx);
        }
        Poll::Ready(Ok(()))
    }

    fn send(&mut self, message: &str) -> io::Result<()> {
        lock(&self.0).send(message)
    }

    fn poll_flush(&mut self, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        lock(&self.0).poll_flush(cx)
    }

    fn poll_close(&mut self, cx: &mut Context<'_>) -> Poll<()> {
        lock(&self.0).poll_close(cx)
    }
}
