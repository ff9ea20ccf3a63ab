//! Sockets that the user's own HTTP server has upgraded.

#[expect(dead_code, reason = "the example's `main`")]
#[path = "../../examples/websocket_axum.rs"]
mod example;

use std::net::{TcpListener, TcpStream};
use std::thread;

use acp_sansio::websocket::{Admission, Endpoint, Server};
use acp_sansio::{blocking, smol, v1};
use tungstenite::handshake::machine::TryParse;
use tungstenite::handshake::server::{Request, write_response};

use crate::rig::*;

#[test]
fn axum_serves_an_agent_under_the_same_rules() {
    let runtime = tokio::runtime::Runtime::new().unwrap();
    let listener = runtime.block_on(tokio::net::TcpListener::bind(ANY_PORT)).unwrap();
    let url = format!("ws://{}/acp", listener.local_addr().unwrap());
    let rules = Server::new().max_connections(1).authorize(|head| head.uri().query().is_none());
    runtime.spawn(axum::serve(listener, example::application(rules)).into_future());

    assert_eq!(refused_with(Endpoint::new(&url).header("Origin", "https://app.example")), 403);
    assert_eq!(refused_with(format!("{url}?stranger")), 401);
    let only = blocking::websocket::connect(&url).unwrap();
    assert_eq!(refused_with(&url), 503);
    assert_eq!(blocking::block_on(ask(only, "hi")).unwrap(), "Hello from axum.");
}

/// Plays the HTTP server by hand for one client, which asks for an echo.
fn upgrade_for(serve: impl FnOnce(TcpStream, Admission) -> acp_sansio::Result<()>) {
    let listener = TcpListener::bind(ANY_PORT).unwrap();
    let rules = Server::new().path("/any/path");
    let url = rules.url(listener.local_addr().unwrap());
    let client = thread::spawn(|| dial_and_ask(url, "hi"));
    let mut socket = listener.accept().unwrap().0;
    let (_, request) = Request::try_parse(read_head(&socket).as_bytes()).unwrap().unwrap();
    let (response, admission) = rules.admit(&request).unwrap();
    write_response(&mut socket, &response).unwrap();
    serve(socket, admission).unwrap();
    assert_eq!(client.join().unwrap().unwrap(), "hi");
}

#[test]
fn a_blocking_server_hands_over_its_socket() {
    upgrade_for(|socket, admission| {
        let socket = blocking::websocket::upgraded(socket, admission)?;
        blocking::block_on(v1::agent(info(), Obliging).serve(socket))
    });
}

#[test]
fn a_smol_server_hands_over_its_stream() {
    upgrade_for(|socket, admission| {
        let socket = smol::websocket::upgraded(::smol::Async::new(socket)?, admission)?;
        ::smol::block_on(v1::agent(info(), Obliging).serve(socket))
    });
}
