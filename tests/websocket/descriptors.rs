//! A `blocking` server in a process that has run out of descriptors.

use std::fs::File;
use std::net::TcpStream;
use std::sync::mpsc;
use std::thread;

use acp_sansio::blocking::{block_on, websocket};
use acp_sansio::v1;
use acp_sansio::websocket::Server;
use rustix::process::{Resource, getrlimit, setrlimit};

use crate::rig::*;

/// Takes every descriptor that is left.
fn exhaust() -> Vec<File> {
    let mut limit = getrlimit(Resource::Nofile);
    limit.current = Some(64);
    setrlimit(Resource::Nofile, limit).unwrap();
    std::iter::from_fn(|| File::open("/dev/null").ok()).collect()
}

fn connected(listener: &websocket::Listener) -> TcpStream {
    let socket = TcpStream::connect(listener.address()).unwrap();
    socket.set_read_timeout(Some(NEVER)).unwrap();
    socket
}

fn talk(client: &mut Bare) {
    client.start_turn("compute 50");
    assert_eq!(client.next()["result"]["stopReason"], "end_turn");
}

#[test]
fn an_established_connection_goes_on() {
    if !is_alone() {
        return;
    }
    let mut listener = websocket::listen(ANY_PORT, Server::new().authorize(|_| true)).unwrap();
    let socket = connected(&listener);
    let client = thread::spawn(|| tungstenite::client("ws://localhost/acp", socket).unwrap().0);
    let socket = listener.accept();
    let mut client = Bare(client.join().unwrap());

    let _taken = exhaust();
    let agent = thread::spawn(|| block_on(v1::agent(info(), Obliging).serve(socket)));
    talk(&mut client);
    drop(client);
    agent.join().unwrap().unwrap();
}

#[test]
fn a_new_client_waits_and_is_served_with_the_first_one_that_is_freed() {
    if !is_alone() {
        return;
    }
    let (report, reports) = mpsc::channel();
    let server = Server::new().authorize(|_| true).on_failure(move |peer, _| _ = report.send(peer));
    let mut listener = websocket::listen(ANY_PORT, server).unwrap();
    let socket = connected(&listener);
    let client = thread::spawn(|| tungstenite::client("ws://localhost/acp", socket).unwrap().0);

    let mut taken = exhaust();
    thread::spawn(move || block_on(v1::agent(info(), Obliging).serve(listener.accept())));
    assert_eq!(reports.recv_timeout(NEVER).unwrap(), None);
    taken.pop();
    talk(&mut Bare(client.join().unwrap()));
}
