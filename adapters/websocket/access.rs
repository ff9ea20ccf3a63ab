//! Who is let in. These rules look only at the head of a request, whatever it asks for.

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;

use subtle::ConstantTimeEq;
use tungstenite::http::{HeaderValue, Request, StatusCode, Uri, header};

use super::Refusal;

/// The start of the part of a query that holds the secret.
const PARAMETER: &str = "token=";

type Authorize = dyn Fn(&Request<()>) -> bool + Send + Sync;

#[derive(Clone)]
pub(super) struct Access {
    pub origins: Vec<String>,
    pub any_origin: bool,
    /// It takes the place of the secret.
    pub authorize: Option<Arc<Authorize>>,
    /// Without a hook, no secret is asked for.
    pub unauthorized: bool,
    /// Listening beyond loopback needs no hook.
    pub network: bool,
    secret: String,
}

impl Default for Access {
    fn default() -> Self {
        Self {
            origins: Vec::new(),
            any_origin: false,
            authorize: None,
            unauthorized: false,
            network: false,
            // `rand` seeds this generator from the system, and it is fit for secrets.
            secret: format!("{:032x}", rand::random::<u128>()),
        }
    }
}

impl Access {
    /// The secret, if a request has to show it.
    pub(super) fn secret(&self) -> Option<&str> {
        (self.authorize.is_none() && !self.unauthorized).then_some(&self.secret)
    }

    /// What a URL has to end with.
    pub(super) fn query(&self) -> String {
        self.secret().map(|secret| format!("?{PARAMETER}{secret}")).unwrap_or_default()
    }

    pub(super) fn check(&self, request: &Request<()>) -> Result<(), Refusal> {
        if !request.headers().get_all(header::ORIGIN).iter().all(|origin| self.allows(origin)) {
            return Err(Refusal::new(StatusCode::FORBIDDEN, "this origin is not allowed"));
        }
        if self.authorize.as_ref().is_some_and(|authorize| !authorize(request)) {
            return Err(Refusal::new(StatusCode::UNAUTHORIZED, "the request is not authorized"));
        }
        if self.secret().is_some_and(|secret| !shows(request, secret)) {
            let reason = "the request lacks the server's secret; use the whole URL that it gave";
            return Err(Refusal::new(StatusCode::UNAUTHORIZED, reason));
        }
        Ok(())
    }

    fn allows(&self, origin: &HeaderValue) -> bool {
        let is_it = |allowed: &String| allowed.as_bytes().eq_ignore_ascii_case(origin.as_bytes());
        self.any_origin || self.origins.iter().any(is_it)
    }

    /// The `uri` of a request that was let in, without the secret, so that it can be logged.
    pub(super) fn conceal(&self, uri: Uri) -> Uri {
        let (Some(secret), Some(query)) = (self.secret(), uri.query()) else { return uri };
        let rest: Vec<_> = query.split('&').filter(|part| !part.contains(secret)).collect();
        let mark = if rest.is_empty() { "" } else { "?" };
        format!("{}{mark}{}", uri.path(), rest.join("&")).parse().unwrap_or_default()
    }

    pub(super) fn check_address(&self, address: &SocketAddr) -> io::Result<()> {
        if address.ip().to_canonical().is_loopback() || self.authorize.is_some() || self.network {
            return Ok(());
        }
        let message = format!(
            "will not listen on {address}, which other hosts can reach; use a loopback address, \
             `Server::authorize` or `Server::allow_network`"
        );
        Err(io::Error::new(io::ErrorKind::PermissionDenied, message))
    }
}

/// Whether `secret` is in the query or is a bearer token. The time taken tells nothing of it.
fn shows(request: &Request<()>, secret: &str) -> bool {
    let query = request.uri().query().unwrap_or_default();
    let in_query = query.split('&').filter_map(|part| part.strip_prefix(PARAMETER));
    let in_headers = request.headers().get_all(header::AUTHORIZATION).iter().filter_map(|value| {
        let (scheme, token) = value.to_str().ok()?.split_once(' ')?;
        scheme.eq_ignore_ascii_case("bearer").then(|| token.trim())
    });
    in_query.chain(in_headers).any(|shown| shown.as_bytes().ct_eq(secret.as_bytes()).into())
}

#[cfg(test)]
mod tests {
    use crate::websocket::Server;

    /// Here, since through `listen` the permitted cases would open a port to the network.
    #[test]
    fn beyond_loopback_takes_a_hook_or_the_opt_out() {
        let permits = |server: Server, address: &str| {
            server.access.check_address(&address.parse().unwrap()).is_ok()
        };
        for address in ["127.0.0.1:1", "127.8.8.8:1", "[::1]:1", "[::ffff:127.0.0.1]:1"] {
            assert!(permits(Server::new(), address), "{address}");
        }
        for address in ["0.0.0.0:1", "[::]:1", "192.0.2.1:1", "[::ffff:192.0.2.1]:1"] {
            assert!(!permits(Server::new().allow_any_origin(), address), "{address}");
            assert!(!permits(Server::new().allow_unauthorized(), address), "{address}");
            assert!(permits(Server::new().authorize(|_| false), address), "{address}");
            assert!(permits(Server::new().allow_network(), address), "{address}");
            assert!(permits(Server::new().allow_unauthorized_network(), address), "{address}");
        }
    }
}
