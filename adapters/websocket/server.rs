//! A server's settings, and its answer to an upgrade.

use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{fmt, io};

use tungstenite::handshake::client::generate_key;
use tungstenite::handshake::server::create_response;
use tungstenite::http::{HeaderValue, Request, Response, StatusCode, header};
use tungstenite::protocol::Role;

use super::access::Access;
use super::raw::Raw;
use super::socket::UpgradeFacts;
use super::stream::Stream;
use super::{Options, Refusal, WebSocket, frames, subprotocol};

type Report = dyn Fn(Option<SocketAddr>, &io::Error) + Send + Sync;

/// The rules of a server, for an adapter's `listen` or for [`admit`](Self::admit).
///
/// By default it serves `/acp` on loopback to at most 1,024 clients, none of them a web page,
/// and only to those that show its random secret, which is in its [`url`](Self::url). Clones have
/// the same secret, and count their connections together.
#[derive(Clone)]
#[must_use]
pub struct Server {
    pub(super) path: String,
    pub(super) access: Access,
    subprotocols: Vec<String>,
    max_connections: usize,
    connections: Arc<AtomicUsize>,
    pub(super) options: Options,
    pub(super) report: Arc<Report>,
    #[cfg(feature = "websocket-tls-no-provider")]
    pub(super) tls: Option<Arc<rustls::ServerConfig>>,
}

impl Default for Server {
    fn default() -> Self {
        Self {
            path: "/acp".to_owned(),
            access: Access::default(),
            subprotocols: Vec::new(),
            max_connections: 1024,
            connections: Arc::default(),
            options: Options::default(),
            report: Arc::new(|_, _| {}),
            #[cfg(feature = "websocket-tls-no-provider")]
            tls: None,
        }
    }
}

impl Server {
    /// The default rules, with a new secret.
    pub fn new() -> Self {
        Self::default()
    }

    /// Has `listen` serve `path` in place of `/acp`. Any other gets 404.
    pub fn path(mut self, path: impl Into<String>) -> Self {
        self.path = path.into();
        self
    }

    /// Lets in pages from `origin`, written as browsers send it: `https://app.example:8443`.
    /// Any other request with an `Origin` gets 403, since any page can dial loopback.
    pub fn allow_origin(mut self, origin: impl Into<String>) -> Self {
        self.access.origins.push(origin.into().trim_end_matches('/').to_owned());
        self
    }

    /// Lets in pages from every origin. With [`allow_unauthorized`](Self::allow_unauthorized), any
    /// site that the user visits can then drive the agent.
    pub fn allow_any_origin(mut self) -> Self {
        self.access.any_origin = true;
        self
    }

    /// Answers 401 unless `hook` accepts the request, in place of asking for the secret, and permits
    /// listening beyond loopback. Under `listen`, the request's extensions hold the client's
    /// `SocketAddr`. The hook must not block.
    pub fn authorize(
        mut self,
        hook: impl Fn(&Request<()>) -> bool + Send + Sync + 'static,
    ) -> Self {
        self.access.authorize = Some(Arc::new(hook));
        self
    }

    /// Asks for no secret, so that every program on this machine can drive the agent, those of other
    /// users too. An [`authorize`](Self::authorize) hook still applies.
    pub fn allow_unauthorized(mut self) -> Self {
        self.access.unauthorized = true;
        self
    }

    /// Permits listening beyond loopback with only the secret to keep strangers out. Without TLS,
    /// anyone who can watch the network learns it.
    pub fn allow_network(mut self) -> Self {
        self.access.network = true;
        self
    }

    /// Asks for no secret and permits listening beyond loopback, for when something else keeps
    /// strangers out.
    pub fn allow_unauthorized_network(self) -> Self {
        self.allow_unauthorized().allow_network()
    }

    /// Answers with the subprotocol `name` if a client offers it and not `acp.v1`. Names that read
    /// as plain words, such as `chat`, are answered without this; any other might be a token.
    pub fn subprotocol(mut self, name: impl Into<String>) -> Self {
        self.subprotocols.push(name.into());
        self
    }

    /// Answers 503 while `count` sockets are open. Dropping one frees its place.
    pub fn max_connections(mut self, count: usize) -> Self {
        self.max_connections = count;
        self
    }

    /// Sets the bounds on each socket.
    pub fn options(mut self, options: Options) -> Self {
        self.options = options;
        self
    }

    /// Tells `hook` of each client that `listen` refused or lost during its handshake, and of each
    /// failure to accept one, which has no address. The listener goes on regardless.
    pub fn on_failure(
        mut self,
        hook: impl Fn(Option<SocketAddr>, &io::Error) + Send + Sync + 'static,
    ) -> Self {
        self.report = Arc::new(hook);
        self
    }

    /// Has `listen` serve `wss://`.
    #[cfg(feature = "websocket-tls-no-provider")]
    pub fn tls(mut self, config: impl Into<Arc<rustls::ServerConfig>>) -> Self {
        self.tls = Some(config.into());
        self
    }

    /// The secret that a client has to show, as `token` in the query or as a bearer token in
    /// `Authorization`. There is none with a hook, or with `allow_unauthorized`.
    pub fn secret(&self) -> Option<&str> {
        self.access.secret()
    }

    /// The URL of this server at `address`, which is a host and a port, with its path and its secret.
    /// A listener's `url` knows the address.
    pub fn url(&self, address: impl fmt::Display) -> String {
        let scheme = "ws";
        #[cfg(feature = "websocket-tls-no-provider")]
        let scheme = if self.tls.is_some() { "wss" } else { scheme };
        format!("{scheme}://{address}{}{}", self.path, self.access.query())
    }

    /// Judges a request that your own HTTP server has routed here, by its origin, the secret or the
    /// hook, and the number of connections. Send the response, and give the admission and the
    /// upgraded stream to your adapter's `upgraded`. Where that server listens is up to you.
    pub fn admit<B>(&self, request: &Request<B>) -> Result<(Response<()>, Admission), Refusal> {
        let mut head = Request::new(());
        *head.method_mut() = request.method().clone();
        *head.uri_mut() = request.uri().clone();
        *head.version_mut() = request.version();
        *head.headers_mut() = request.headers().clone();
        *head.extensions_mut() = request.extensions().clone();

        let mut response = create_response(&head)
            .map_err(|error| Refusal::new(StatusCode::UPGRADE_REQUIRED, error))?;
        self.access.check(&head)?;
        let permit = self.permit().ok_or_else(|| {
            Refusal::new(StatusCode::SERVICE_UNAVAILABLE, "the server has too many connections")
        })?;
        let id = HeaderValue::try_from(generate_key()).expect("base64 is a valid header");
        response.headers_mut().insert("acp-connection-id", id);
        if let Some(name) = subprotocol::choose(head.headers(), &self.subprotocols) {
            let name = HeaderValue::from_bytes(name.as_bytes()).expect("it is a part of a header");
            response.headers_mut().insert(header::SEC_WEBSOCKET_PROTOCOL, name);
        }

        let (head, ()) = head.into_parts();
        let (uri, peer) = (self.access.conceal(head.uri), head.extensions.get().copied());
        let handshake = UpgradeFacts { uri, headers: head.headers, peer, permit: Some(permit) };
        Ok((response, Admission { handshake, options: self.options }))
    }

    fn permit(&self) -> Option<ConnectionPermit> {
        let take = |taken| (taken < self.max_connections).then(|| taken + 1);
        self.connections.fetch_update(Ordering::Relaxed, Ordering::Relaxed, take).ok()?;
        Some(ConnectionPermit(self.connections.clone()))
    }
}

impl fmt::Debug for Server {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Server").field("path", &self.path).finish_non_exhaustive()
    }
}

/// One of a server's connections, until it is dropped.
pub(super) struct ConnectionPermit(Arc<AtomicUsize>);

impl Drop for ConnectionPermit {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Ordering::Relaxed);
    }
}

/// Proof that [`Server::admit`] let a request in. It holds one of the server's connections.
pub struct Admission {
    handshake: UpgradeFacts,
    options: Options,
}

impl Admission {
    /// `early` is what followed the request in the same read.
    pub(super) fn open(self, stream: Stream, early: Vec<u8>) -> io::Result<WebSocket> {
        let config = Some(frames::config(&self.options));
        let socket =
            tungstenite::WebSocket::from_partially_read(stream, early, Role::Server, config);
        WebSocket::new(socket, self.handshake, &self.options)
    }

    pub(crate) fn upgraded(self, raw: Box<dyn Raw>) -> io::Result<WebSocket> {
        self.open(Stream::new(raw), Vec::new())
    }
}

impl fmt::Debug for Admission {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Admission").finish_non_exhaustive()
    }
}
