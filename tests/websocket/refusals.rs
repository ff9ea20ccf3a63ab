//! Whom a server turns away, and what a client will not send.

use std::io::{ErrorKind, Read, Write};
use std::net::{SocketAddr, TcpListener};
use std::sync::mpsc;
use std::time::Duration;

use acp_sansio::blocking::websocket::{connect, listen};
use acp_sansio::websocket::{Endpoint, Options, Server};

use crate::rig::*;

fn handshake_within(limit: Duration) -> Options {
    let mut options = Options::default();
    options.handshake = limit;
    options
}

#[test]
fn a_web_page_is_refused_unless_its_origin_is_allowed() {
    let from = |serving: &Serving, origin| Endpoint::new(&serving.url).header("Origin", origin);
    let closed = Serving::new(Server::new());
    for origin in ["https://app.example", "http://localhost", "null", ""] {
        assert_eq!(refused_with(from(&closed, origin)), 403, "{origin}");
    }

    let listed = Serving::new(Server::new().allow_origin("https://app.example/"));
    assert_eq!(dial_and_ask(from(&listed, "https://app.example"), "hi").unwrap(), "hi");
    for origin in ["https://app.example.test", "http://app.example", "https://app.example:1"] {
        assert_eq!(refused_with(from(&listed, origin)), 403, "{origin}");
    }
    assert_eq!(refused_with(from(&listed, "https://app.example").header("Origin", "null")), 403);

    let open = Serving::new(Server::new().allow_any_origin());
    assert_eq!(dial_and_ask(from(&open, "null"), "hi").unwrap(), "hi");
}

#[test]
fn the_hook_sees_the_request_and_decides() {
    let serving = Serving::new(Server::new().authorize(|request| {
        assert!(request.extensions().get::<SocketAddr>().unwrap().ip().is_loopback());
        request.headers().get("authorization").is_some_and(|value| value == "Bearer sesame")
    }));
    let bearing = |token| Endpoint::new(&serving.url).header("Authorization", token);
    assert_eq!(refused_with(&serving.url), 401);
    assert_eq!(dial_error(bearing("Bearer barley")).kind(), ErrorKind::PermissionDenied);
    assert_eq!(refused_with(bearing("Bearer sesame").header("Origin", "null")), 403);
    assert_eq!(dial_and_ask(bearing("Bearer sesame"), "hi").unwrap(), "hi");
}

#[test]
fn listening_beyond_loopback_is_refused() {
    for address in ["0.0.0.0:0", "[::]:0"] {
        let error = listen(address, Server::new()).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::PermissionDenied);
        assert!(error.to_string().contains("Server::authorize"), "{error}");
    }
}

#[test]
fn a_connection_past_the_limit_is_refused_until_one_ends() {
    let serving = Serving::new(Server::new().max_connections(2));
    let (first, _second) = (serving.bare(), serving.bare());
    assert_eq!(refused_with(&serving.url), 503);
    drop(first);
    serving.end().unwrap();
    assert_eq!(dial_and_ask(&serving.url, "hi").unwrap(), "hi");
}

#[test]
fn what_is_no_upgrade_of_our_path_gets_an_http_error_and_is_reported() {
    let (report, reports) = mpsc::channel();
    let server = Server::new().on_failure(move |_, error| report.send(error.to_string()).unwrap());
    let serving = Serving::new(server);
    let endless = format!("GET /acp HTTP/1.1\r\nCookie: {}", "a".repeat(100_000));
    for (request, status) in [
        ("GET /acp HTTP/1.1\r\nHost: x\r\n\r\n", "426"),
        ("GET /other HTTP/1.1\r\nHost: x\r\n\r\n", "404"),
        ("POST /acp HTTP/1.1\r\nContent-Length: 2\r\n\r\n{}", "400"),
        ("{\"jsonrpc\":\"2.0\"}\n", "400"),
        (&endless, "400"),
    ] {
        assert!(serving.http(request).starts_with(&format!("HTTP/1.1 {status} ")), "{status}");
        assert!(reports.recv_timeout(NEVER).unwrap().contains(status));
    }
    assert_eq!(dial_and_ask(&serving.url, "hi").unwrap(), "hi");
}

#[test]
fn a_stalled_handshake_is_cut_off() {
    let serving = Serving::new(Server::new().options(handshake_within(Duration::from_millis(50))));
    assert_eq!(serving.http("GET /acp HTTP/1.1\r\n"), "");
}

#[test]
fn stalled_handshakes_keep_nobody_out() {
    let _descriptors = crate::load::descriptors();
    let serving = Serving::new(Server::new().options(handshake_within(Duration::MAX)));
    let stalled: Vec<_> = (0..1100).map(|_| serving.tcp()).collect();
    assert_eq!(dial_and_ask(&serving.url, "hi").unwrap(), "hi");
    assert_eq!((&stalled[0]).read(&mut [0]).unwrap(), 0, "the oldest made room");
}

#[test]
fn a_client_gives_up_on_a_silent_server() {
    let silent = TcpListener::bind(ANY_PORT).unwrap();
    let endpoint = Endpoint::new(format!("ws://{}/acp", silent.local_addr().unwrap()));
    let error = dial_error(endpoint.options(handshake_within(Duration::from_millis(50))));
    assert_eq!(error.kind(), ErrorKind::TimedOut);
}

#[test]
fn a_redirect_is_a_refusal_whose_text_cannot_drive_a_terminal() {
    let listener = TcpListener::bind(ANY_PORT).unwrap();
    let url = format!("ws://{}/acp", listener.local_addr().unwrap());
    let client = std::thread::spawn(|| dial_error(url).to_string());
    let mut socket = listener.accept().unwrap().0;
    socket.write_all(b"HTTP/1.1 302 Found\r\nLocation: /elsewhere\r\n\r\n\x1b[2Jmoved").unwrap();
    let error = client.join().unwrap();
    assert!(error.contains("302") && error.contains("moved") && !error.contains('\x1b'), "{error}");
}

#[test]
fn an_answer_that_is_not_to_our_upgrade_is_rejected() {
    let listener = TcpListener::bind(ANY_PORT).unwrap();
    let url = format!("ws://{}/acp", listener.local_addr().unwrap());
    let answer = |right: &str, wrong: &str| {
        let endpoint = Endpoint::new(&url).header("Sec-WebSocket-Protocol", "acp.v1");
        let client = std::thread::spawn(|| connect(endpoint).map(drop));
        let mut socket = listener.accept().unwrap().0;
        let key = &values_of("sec-websocket-key", &read_head(&socket))[0];
        let response = format!(
            "HTTP/1.1 101 \r\nUpgrade: WebSocket\r\nConnection: keep-alive, Upgrade\r\n\
             Sec-WebSocket-Accept: {}\r\nSec-WebSocket-Protocol: acp.v1\r\n\r\n",
            tungstenite::handshake::derive_accept_key(key.as_bytes())
        );
        socket.write_all(response.replace(right, wrong).as_bytes()).unwrap();
        client.join().unwrap()
    };
    answer("Sec-WebSocket-Protocol", "X-None-Chosen").unwrap();
    for (right, wrong, header) in [
        (": WebSocket", ": h2c", "`upgrade`"),
        (", Upgrade", "", "`connection`"),
        ("Accept: ", "Accept: x", "`sec-websocket-accept`"),
        ("acp.v1", "chat", "`sec-websocket-protocol`"),
    ] {
        let error = answer(right, wrong).unwrap_err();
        assert!(error.to_string().contains(header), "{error}");
    }
}

#[test]
fn a_bad_header_or_url_fails_before_connecting_and_shows_no_secret() {
    let listener = TcpListener::bind(ANY_PORT).unwrap();
    let address = listener.local_addr().unwrap();
    let good = || Endpoint::new(format!("ws://{address}/acp?token=secret"));
    for endpoint in [
        good().header("Authorization", "secret\r\nOrigin: null"),
        good().header("Authorization", "secret\n"),
        good().header("A: b\r\nC", "secret"),
        good().header("Sec-WebSocket-Key", "secret"),
        good().header("Content-Length", "1"),
        good().header("Host", "secret.é"),
        format!("ws://{address}/acp HTTP/1.1\r\nA: secret").into(),
        format!("ws://user:secret@{address}/acp").into(),
        format!("http://{address}/acp?secret").into(),
        "ws://127.0.0.1:99999/secret".into(),
    ] {
        let shown = format!("{endpoint:?}");
        let error = dial_error(endpoint);
        assert_eq!(error.kind(), ErrorKind::InvalidInput, "{error}");
        assert!(!format!("{shown} {error}").contains("secret"), "{error}");
    }
    listener.set_nonblocking(true).unwrap();
    assert_eq!(listener.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
}

#[test]
fn each_side_can_read_what_the_other_said_in_the_upgrade() {
    let mut listener = listen(ANY_PORT, Server::new().path("/")).unwrap();
    let endpoint =
        Endpoint::new(listener.url().replace("127.0.0.1", "localhost").replace("/?", "?room=7&"));
    let (address, server) = (listener.address(), std::thread::spawn(move || listener.accept()));
    let dialled = connect(endpoint.header("X-User", "zoë")).unwrap().into_inner();
    let served = server.join().unwrap().into_inner();
    assert_eq!(served.uri(), "/?room=7");
    assert_eq!(served.headers()["x-user"].as_bytes(), "zoë".as_bytes());
    assert_eq!(dialled.peer_address(), Some(address));
    assert!(!dialled.headers()["acp-connection-id"].is_empty());
}
