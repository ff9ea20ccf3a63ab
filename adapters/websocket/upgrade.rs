//! A client's side of the upgrade.
//!
//! tungstenite's own logs the whole request, with its secrets, and keeps the headers of a response
//! that it rejects to itself.

use std::io::{self, ErrorKind, Write};

use tungstenite::handshake::client::Response;
use tungstenite::handshake::derive_accept_key;
use tungstenite::http::{HeaderMap, HeaderName, Request, StatusCode, header};
use tungstenite::protocol::Role;

use super::stream::Stream;
use super::{Cookies, Options, Refusal, frames, head, io_error, subprotocol};

/// How much of a refusal's body is shown.
const REASON: usize = 200;

/// Gives the open socket and the headers of the response.
pub(super) async fn upgrade(
    mut stream: Stream,
    request: &Request<()>,
    cookies: &Cookies,
    options: &Options,
) -> io::Result<(tungstenite::WebSocket<Stream>, HeaderMap)> {
    // Reading pushes this out, and takes a TLS handshake forward meanwhile.
    stream.write_all(&encode(request))?;
    let (response, early) = head::read::<Response>(&mut stream).await.map_err(io_error)?;
    cookies.store(request, response.headers());
    if response.status() != StatusCode::SWITCHING_PROTOCOLS {
        let reason = String::from_utf8_lossy(&early[..early.len().min(REASON)]);
        return Err(Refusal::new(response.status(), reason.trim()).into());
    }
    if let Some(name) = wrong_header(request.headers(), response.headers()) {
        let message = format!("the server's `{name}` header does not fit our WebSocket upgrade");
        return Err(io::Error::new(ErrorKind::InvalidData, message));
    }
    let config = Some(frames::config(options));
    let socket = tungstenite::WebSocket::from_partially_read(stream, early, Role::Client, config);
    Ok((socket, response.into_parts().0.headers))
}

fn encode(request: &Request<()>) -> Vec<u8> {
    let target = request.uri().path_and_query().map_or("/", |it| it.as_str());
    let mut bytes = format!("GET {target} HTTP/1.1\r\n").into_bytes();
    for (name, value) in request.headers() {
        bytes.extend([usual_case(name).as_bytes(), b": ", value.as_bytes(), b"\r\n"].concat());
    }
    bytes.extend(b"\r\n");
    bytes
}

/// Case should not matter, but some servers know the upgrade's headers only as the RFC prints them.
fn usual_case(name: &HeaderName) -> &str {
    const USUAL: [&str; 7] = [
        "Connection",
        "Host",
        "Origin",
        "Sec-WebSocket-Key",
        "Sec-WebSocket-Protocol",
        "Sec-WebSocket-Version",
        "Upgrade",
    ];
    USUAL.into_iter().find(|usual| name == usual).unwrap_or(name.as_str())
}

/// The first header of the `response` that fails a check of RFC 6455, section 4.1.
fn wrong_header(request: &HeaderMap, response: &HeaderMap) -> Option<HeaderName> {
    let lists = |name, word: &str| {
        let lists = response.get_all(name).iter().filter_map(|list| list.to_str().ok());
        lists.flat_map(|list| list.split(',')).any(|it| it.trim().eq_ignore_ascii_case(word))
    };
    let accept = derive_accept_key(request[header::SEC_WEBSOCKET_KEY].as_bytes());
    let was_offered = |name| subprotocol::offered(request).any(|offered| offered == name);
    let checks = [
        (header::UPGRADE, lists(header::UPGRADE, "websocket")),
        (header::CONNECTION, lists(header::CONNECTION, "upgrade")),
        (
            header::SEC_WEBSOCKET_ACCEPT,
            response.get(header::SEC_WEBSOCKET_ACCEPT).is_some_and(|it| *it == accept),
        ),
        (header::SEC_WEBSOCKET_PROTOCOL, subprotocol::offered(response).all(was_offered)),
    ];
    checks.into_iter().find_map(|(name, holds)| (!holds).then_some(name))
}
