//! Dialling a server.

use std::fmt;
use std::io::{self, ErrorKind};
use std::net::{SocketAddr, TcpStream, ToSocketAddrs};

use async_io::Async;
use tungstenite::client::IntoClientRequest;
use tungstenite::http::{HeaderName, HeaderValue, Request, Uri};

use super::raw::Register;
use super::socket::UpgradeFacts;
use super::stream::Stream;
use super::upgrade::upgrade;
use super::{Cookies, Options, WebSocket, within};
use crate::Printable;

/// Headers that would change what the upgrade means, or where the request ends.
const RESERVED: [&str; 7] = [
    "connection",
    "content-length",
    "sec-websocket-extensions",
    "sec-websocket-key",
    "sec-websocket-version",
    "transfer-encoding",
    "upgrade",
];

/// Where to connect and how, for an adapter's `connect`, which also takes a bare URL.
///
/// A bad URL or header makes `connect` fail with `InvalidInput` before anything is sent. No error
/// and no `Debug` output shows the URL's query or a header's value.
///
/// It keeps the cookies that the server sets, so reconnect with a reference to it, or with a clone.
#[derive(Clone)]
#[must_use]
pub struct Endpoint {
    url: String,
    headers: Vec<(String, String)>,
    cookies: Cookies,
    /// The application chose the jar, and so who shares it.
    given_cookies: bool,
    options: Options,
    #[cfg(feature = "websocket-tls-no-provider")]
    tls: Option<std::sync::Arc<rustls::ClientConfig>>,
}

impl Endpoint {
    /// `url` is `ws://` or `wss://`, with the server's path, by convention `/acp`. Redirects are
    /// not followed and no proxy is used.
    pub fn new(url: impl Into<String>) -> Self {
        Self {
            url: url.into(),
            headers: Vec::new(),
            cookies: Cookies::default(),
            given_cookies: false,
            options: Options::default(),
            #[cfg(feature = "websocket-tls-no-provider")]
            tls: None,
        }
    }

    /// Adds a header to the request, such as `Authorization`. `Host` replaces the URL's.
    ///
    /// A header may name another user, so the endpoint stops sharing cookies with its earlier
    /// clones, unless it was given a jar.
    pub fn header(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        self.headers.push((name.into(), value.into()));
        if !self.given_cookies {
            self.cookies = self.cookies.copy();
        }
        self
    }

    /// Keeps cookies in `jar`, for when each connection has a new endpoint, as with a fresh token.
    pub fn cookies(mut self, jar: &Cookies) -> Self {
        (self.cookies, self.given_cookies) = (jar.clone(), true);
        self
    }

    /// Sets the bounds on the socket.
    pub fn options(mut self, options: Options) -> Self {
        self.options = options;
        self
    }

    /// Uses `config` for `wss://`, in place of one that trusts what the system trusts. The URL must
    /// then be `wss://`.
    #[cfg(feature = "websocket-tls-no-provider")]
    pub fn tls(mut self, config: impl Into<std::sync::Arc<rustls::ClientConfig>>) -> Self {
        self.tls = Some(config.into());
        self
    }

    pub(crate) async fn connect(self, register: Register) -> io::Result<WebSocket> {
        let request =
            self.request().map_err(|reason| io::Error::new(ErrorKind::InvalidInput, reason))?;
        let uri = request.uri().clone();
        let secure = uri.scheme_str() == Some("wss");
        let host = uri.host().unwrap_or_default().trim_matches(['[', ']']).to_owned();
        let port = uri.port_u16().unwrap_or(if secure { 443 } else { 80 });

        within(self.options.handshake, async {
            let (socket, peer) = self.dial(&host, port).await?;
            let raw = register(socket)?;
            #[cfg(feature = "websocket-tls-no-provider")]
            let raw = match secure {
                true => super::tls::client(raw, self.tls.clone(), &host).await?,
                false => raw,
            };
            let (socket, headers) =
                upgrade(Stream::new(raw), &request, &self.cookies, &self.options).await?;
            let handshake = UpgradeFacts { uri, headers, peer: Some(peer), permit: None };
            WebSocket::new(socket, handshake, &self.options)
        })
        .await
    }

    fn request(&self) -> Result<Request<()>, String> {
        let mut request = self.uri()?.into_client_request().map_err(|error| error.to_string())?;
        for (name, value) in &self.headers {
            let bad = |why| format!("cannot send the header `{}`: {why}", Printable(name));
            let name = HeaderName::try_from(name).map_err(|_| bad("that is not a valid name"))?;
            let value = HeaderValue::from_bytes(value.as_bytes())
                .map_err(|_| bad("its value holds a line break or another control character"))?;
            match name.as_str() {
                name if RESERVED.contains(&name) => return Err(bad("the upgrade sets it")),
                "host" if !value.as_bytes().is_ascii() => return Err(bad("it is not ASCII")),
                "host" => _ = request.headers_mut().insert(name, value),
                _ => _ = request.headers_mut().append(name, value),
            }
        }
        self.cookies.apply(&mut request);
        Ok(request)
    }

    fn uri(&self) -> Result<Uri, String> {
        let invalid = |error| format!("the URL is not valid: {error}");
        let uri: Uri = self.url.parse().map_err(invalid)?;
        let scheme = uri.scheme_str().unwrap_or_default().to_ascii_lowercase();
        let authority = uri.authority().map_or("", |authority| authority.as_str());
        let problem = match scheme.as_str() {
            #[cfg(not(feature = "websocket-tls-no-provider"))]
            "wss" => "`wss://` needs the feature `websocket-tls` of `acp-sansio`",
            #[cfg(feature = "websocket-tls-no-provider")]
            "ws" if self.tls.is_some() => "TLS was configured, but the URL starts with `ws://`",
            other if other != "ws" && other != "wss" => {
                "the URL must start with `ws://` or `wss://`"
            }
            _ if authority.contains('@') => {
                "the URL holds credentials; send them in an `Authorization` header"
            }
            _ if uri.port().is_none() && uri.host() != Some(authority) => {
                "the URL's port is not a number up to 65535"
            }
            _ => {
                // The request line needs a path even where the URL has only a query.
                let query = uri.query().map(|query| format!("?{query}")).unwrap_or_default();
                let url = format!("{scheme}://{authority}{}{query}", uri.path());
                return url.parse().map_err(invalid);
            }
        };
        Err(problem.to_owned())
    }

    /// Tries each of the host's addresses, with a share of the time so that a dead one spoils nothing.
    async fn dial(&self, host: &str, port: u16) -> io::Result<(TcpStream, SocketAddr)> {
        let failed = |error: io::Error| {
            let message = format!("cannot reach {} on port {port}: {error}", Printable(host));
            io::Error::new(error.kind(), message)
        };
        let addresses: Vec<_> = match host.parse() {
            Ok(ip) => vec![SocketAddr::new(ip, port)],
            Err(_) => {
                let name = (host.to_owned(), port);
                unblock::unblock(move || name.to_socket_addrs()).await.map_err(failed)?.collect()
            }
        };
        let share = self.options.handshake / addresses.len().clamp(1, 4) as u32;
        let mut last = io::Error::new(ErrorKind::NotFound, "the name has no address");
        for address in addresses {
            match within(share, Async::<TcpStream>::connect(address)).await {
                Ok(socket) => return Ok((socket.into_inner()?, address)),
                Err(error) => last = error,
            }
        }
        Err(failed(last))
    }
}

impl From<&Self> for Endpoint {
    fn from(endpoint: &Self) -> Self {
        endpoint.clone()
    }
}

impl<S: AsRef<str>> From<S> for Endpoint {
    fn from(url: S) -> Self {
        Self::new(url.as_ref())
    }
}

impl fmt::Debug for Endpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Endpoint").field("options", &self.options).finish_non_exhaustive()
    }
}
