//! Who may connect.

use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{fmt, io};

use tungstenite::handshake::client::generate_key;
use tungstenite::handshake::server::create_response;
use tungstenite::http::{HeaderValue, Request, Response, StatusCode, header};
use tungstenite::protocol::Role;

use super::raw::Raw;
use super::socket::UpgradeFacts;
use super::stream::Stream;
use super::{Options, Refusal, WebSocket, frames};

type Authorize = dyn Fn(&Request<()>) -> bool + Send + Sync;
type Report = dyn Fn(Option<SocketAddr>, &io::Error) + Send + Sync;

/// The rules of a server, for an adapter's `listen` or for [`admit`](Self::admit).
///
/// By default it serves `/acp` on loopback to at most 1,024 clients, none of them a web page.
/// Clones count their connections together.
#[derive(Clone)]
#[must_use]
pub struct Server {
    pub(super) path: String,
    origins: Vec<String>,
    any_origin: bool,
    authorize: Option<Arc<Authorize>>,
    open: bool,
    max_connections: usize,
    connections: Arc<AtomicUsize>,
    pub(super) options: Options,
    pub(super) report: Arc<Report>,
    #[cfg(feature = "websocket-tls")]
    pub(super) tls: Option<Arc<rustls::ServerConfig>>,
}

impl Default for Server {
    fn default() -> Self {
        Self {
            path: "/acp".to_owned(),
            origins: Vec::new(),
            any_origin: false,
            authorize: None,
            open: false,
            max_connections: 1024,
            connections: Arc::default(),
            options: Options::default(),
            report: Arc::new(|_, _| {}),
            #[cfg(feature = "websocket-tls")]
            tls: None,
        }
    }
}

impl Server {
    /// The default rules.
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
        self.origins.push(origin.into().trim_end_matches('/').to_owned());
        self
    }

    /// Lets in every web page. Without [`authorize`](Self::authorize), any site that the user
    /// visits can then drive the agent.
    pub fn allow_any_origin(mut self) -> Self {
        self.any_origin = true;
        self
    }

    /// Answers 401 unless `hook` accepts the request, and permits listening beyond loopback. Under
    /// `listen`, the request's extensions hold the client's `SocketAddr`. The hook must not block.
    pub fn authorize(
        mut self,
        hook: impl Fn(&Request<()>) -> bool + Send + Sync + 'static,
    ) -> Self {
        self.authorize = Some(Arc::new(hook));
        self
    }

    /// Permits listening beyond loopback with no [`authorize`](Self::authorize) hook, for when
    /// something else keeps strangers out.
    pub fn allow_unauthorized_network(mut self) -> Self {
        self.open = true;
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
    #[cfg(feature = "websocket-tls")]
    pub fn tls(mut self, config: impl Into<Arc<rustls::ServerConfig>>) -> Self {
        self.tls = Some(config.into());
        self
    }

    /// Judges a request that your own HTTP server has routed here, by its origin, the authorization
    /// hook and the number of connections. Send the response, and give the admission and the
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
        if !head.headers().get_all(header::ORIGIN).iter().all(|origin| self.allows(origin)) {
            return Err(Refusal::new(StatusCode::FORBIDDEN, "this origin is not allowed"));
        }
        if self.authorize.as_ref().is_some_and(|authorize| !authorize(&head)) {
            return Err(Refusal::new(StatusCode::UNAUTHORIZED, "the request is not authorized"));
        }
        let permit = self.permit().ok_or_else(|| {
            Refusal::new(StatusCode::SERVICE_UNAVAILABLE, "the server has too many connections")
        })?;
        let id = HeaderValue::try_from(generate_key()).expect("base64 is a valid header");
        response.headers_mut().insert("acp-connection-id", id);

        let (head, ()) = head.into_parts();
        let peer = head.extensions.get().copied();
        let handshake =
            UpgradeFacts { uri: head.uri, headers: head.headers, peer, permit: Some(permit) };
        Ok((response, Admission { handshake, options: self.options }))
    }

    fn allows(&self, origin: &HeaderValue) -> bool {
        let is_it = |allowed: &String| allowed.as_bytes().eq_ignore_ascii_case(origin.as_bytes());
        self.any_origin || self.origins.iter().any(is_it)
    }

    fn permit(&self) -> Option<ConnectionPermit> {
        let take = |taken| (taken < self.max_connections).then(|| taken + 1);
        self.connections.fetch_update(Ordering::Relaxed, Ordering::Relaxed, take).ok()?;
        Some(ConnectionPermit(self.connections.clone()))
    }

    pub(super) fn check_address(&self, address: &SocketAddr) -> io::Result<()> {
        if address.ip().to_canonical().is_loopback() || self.authorize.is_some() || self.open {
            return Ok(());
        }
        let message = format!(
            "will not listen on {address}, where anyone who can reach it could drive the agent; \
             use a loopback address, `Server::authorize` or `Server::allow_unauthorized_network`"
        );
        Err(io::Error::new(io::ErrorKind::PermissionDenied, message))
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

#[cfg(test)]
mod tests {
    use super::Server;

    /// Here, since through `listen` the permitted cases would open a port to the network.
    #[test]
    fn beyond_loopback_takes_a_hook_or_the_opt_out() {
        let permits =
            |server: Server, address: &str| server.check_address(&address.parse().unwrap()).is_ok();
        for address in ["127.0.0.1:1", "127.8.8.8:1", "[::1]:1", "[::ffff:127.0.0.1]:1"] {
            assert!(permits(Server::new(), address), "{address}");
        }
        for address in ["0.0.0.0:1", "[::]:1", "192.0.2.1:1", "[::ffff:192.0.2.1]:1"] {
            assert!(!permits(Server::new().allow_any_origin(), address), "{address}");
            assert!(permits(Server::new().authorize(|_| false), address), "{address}");
            assert!(permits(Server::new().allow_unauthorized_network(), address), "{address}");
        }
    }
}
