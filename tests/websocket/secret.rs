//! The secret that keeps other users of the machine out of a default server.

use acp_sansio::blocking::websocket;
use acp_sansio::websocket::{Endpoint, Server};
use tungstenite::client::IntoClientRequest;

use crate::rig::*;

#[test]
fn knowing_the_address_is_not_enough() {
    for server in [Server::new(), Server::new().allow_any_origin()] {
        let serving = Serving::new(server);
        assert_eq!(refused_with(format!("ws://{}/acp", serving.address)), 401);
        assert_eq!(dial_and_ask(&serving.url, "hi").unwrap(), "hi");
    }
}

#[test]
fn nor_is_it_behind_the_users_own_http_server() {
    let request = "ws://localhost/acp".into_client_request().unwrap();
    assert_eq!(Server::new().admit(&request).unwrap_err().status(), 401);
}

#[test]
fn only_the_whole_secret_of_this_server_passes_in_the_query_or_as_a_bearer_token() {
    let server = Server::new();
    let (secret, serving) = (server.secret().unwrap(), Serving::new(server.clone()));
    let bare = format!("ws://{}/acp", serving.address);
    assert_eq!(serving.url, format!("{bare}?token={secret}"));
    let bearing = |value: String| Endpoint::new(&bare).header("Authorization", value);
    assert_eq!(dial_and_ask(bearing(format!("bearer {secret}")), "hi").unwrap(), "hi");
    assert_eq!(dial_and_ask(format!("{bare}?a=1&token={secret}&b"), "hi").unwrap(), "hi");

    for wrong in ["", &secret[..31], &format!("{secret}0"), Server::new().secret().unwrap()] {
        assert_eq!(refused_with(format!("{bare}?token={wrong}")), 401);
        assert_eq!(refused_with(bearing(format!("Bearer {wrong}"))), 401);
    }
    assert_eq!(refused_with(bearing(format!("Basic {secret}"))), 401);
    assert_eq!(refused_with(Endpoint::new(&serving.url).header("Origin", "null")), 403);
}

#[test]
fn opening_to_everyone_is_a_step_that_leaves_a_hook_in_force() {
    for server in [Server::new().allow_unauthorized(), Server::new().allow_unauthorized_network()] {
        let serving = Serving::new(server);
        assert_eq!(serving.url, format!("ws://{}/acp", serving.address));
        assert_eq!(dial_and_ask(&serving.url, "hi").unwrap(), "hi");
    }
    assert!(Server::new().allow_network().secret().is_some());
    let hooked = Serving::new(Server::new().authorize(|_| false).allow_unauthorized());
    assert_eq!(refused_with(&hooked.url), 401);
}

#[test]
fn nothing_that_a_server_would_log_shows_it() {
    let server = Server::new();
    let secret = server.secret().unwrap();
    let mut listener = websocket::listen(ANY_PORT, server.clone()).unwrap();
    let endpoint =
        Endpoint::new(listener.url()).header("Authorization", format!("Bearer {secret}"));
    let client = std::thread::spawn(|| websocket::connect(endpoint).unwrap());
    let socket = listener.accept().into_inner();
    let shown =
        format!("{server:?} {listener:?} {socket:?} {} {:?}", socket.uri(), socket.headers());
    assert!(!shown.contains(secret), "{shown}");
    client.join().unwrap();
}

#[test]
fn a_client_leaves_no_secret_in_the_log() {
    struct Recorder(std::sync::Mutex<String>);
    impl log::Log for Recorder {
        fn enabled(&self, _: &log::Metadata<'_>) -> bool {
            true
        }
        fn log(&self, record: &log::Record<'_>) {
            self.0.lock().unwrap().push_str(&record.args().to_string());
        }
        fn flush(&self) {}
    }
    static LOG: Recorder = Recorder(std::sync::Mutex::new(String::new()));

    if !is_alone() {
        return;
    }
    log::set_logger(&LOG).unwrap();
    log::set_max_level(log::LevelFilter::Trace);
    let serving = Serving::new(Server::new());
    let endpoint = Endpoint::new(&serving.url).header("Authorization", "sesame");
    assert_eq!(dial_and_ask(endpoint, "hi").unwrap(), "hi");
    let log = LOG.0.lock().unwrap().clone();
    assert!(!log.is_empty() && !log.contains("sesame"), "{log}");
    assert!(!log.contains(serving.url.rsplit_once('=').unwrap().1), "{log}");
}
