//! The transport that a handshake ends in.

use std::net::SocketAddr;
use std::sync::{Arc, Mutex};
use std::task::{Context, Poll};
use std::{fmt, io};

use tungstenite::Bytes;
use tungstenite::http::{HeaderMap, Uri};
use tungstenite::protocol::Role;

use super::Options;
use super::frames::FrameCodec;
use super::keepalive::Keepalive;
use super::server::ConnectionPermit;
use super::stream::Stream;
use crate::io::{MessageTransport, Messages};
use crate::lock;
use crate::transport::{Input, Transport};

/// An open WebSocket as a [`Transport`].
///
/// Input ends when the peer closes, with or without a close frame, and nothing can be sent after
/// that. Binary frames are ignored. Closing sends a close frame and waits up to a second for the
/// peer's; dropping cuts the connection at once.
pub struct WebSocket {
    messages: Messages<SharedFrames>,
    handshake: UpgradeFacts,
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
        handshake: UpgradeFacts,
        options: &Options,
    ) -> io::Result<Self> {
        let role = if handshake.permit.is_some() { Role::Server } else { Role::Client };
        let frames = Arc::new(Mutex::new(FrameCodec::new(socket, role)));
        let keepalive = options.keep_alive.map(|it| Keepalive::start(&frames, it)).transpose()?;
        Ok(Self { messages: Messages::new(SharedFrames(frames)), handshake, _keepalive: keepalive })
    }

    /// What the client asked for. On a server it is the path and the query.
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
            return stream.poll_push();
        }
        Poll::Ready(Ok(()))
    }

    fn send(&mut self, message: &str) -> io::Result<()> {
        lock(&self.0).send(message)
    }

    fn poll_flush(&mut self, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        lock(&self.0).stream(cx).poll_push()
    }

    fn poll_close(&mut self, cx: &mut Context<'_>) -> Poll<()> {
        lock(&self.0).poll_close(cx)
    }
}
