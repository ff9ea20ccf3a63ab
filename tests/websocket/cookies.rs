//! What a client returns of the cookies that a server set.

use std::io::Write;
use std::net::TcpListener;
use std::thread;

use acp_sansio::blocking::websocket::connect;
use acp_sansio::websocket::Cookies;
use acp_sansio::websocket::Endpoint;
use tungstenite::handshake::derive_accept_key;

use crate::rig::*;

struct Balancer(TcpListener);

impl Balancer {
    fn new() -> Self {
        Self(TcpListener::bind(ANY_PORT).unwrap())
    }

    fn endpoint(&self) -> Endpoint {
        Endpoint::new(format!("ws://{}/agents/acp", self.0.local_addr().unwrap()))
    }

    /// Answers one upgrade with `status` and sets `cookies`. Gives the request's `Cookie` headers.
    fn answer(&self, endpoint: &Endpoint, status: u16, cookies: &[&str]) -> Vec<String> {
        let endpoint = endpoint.clone();
        let client = thread::spawn(|| connect(endpoint).is_ok());
        let mut socket = self.0.accept().unwrap().0;
        let head = read_head(&socket);
        let accept = derive_accept_key(values_of("sec-websocket-key", &head)[0].as_bytes());
        let cookies: String = cookies.iter().map(|it| format!("Set-Cookie: {it}\r\n")).collect();
        let response = format!(
            "HTTP/1.1 {status} \r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\
             Sec-WebSocket-Accept: {accept}\r\n{cookies}\r\n"
        );
        socket.write_all(response.as_bytes()).unwrap();
        assert_eq!(client.join().unwrap(), status == 101);
        values_of("cookie", &head)
    }

    fn upgrade(&self, endpoint: &Endpoint, cookies: &[&str]) -> Vec<String> {
        self.answer(endpoint, 101, cookies)
    }
}

#[test]
fn a_reconnect_returns_them_as_they_were_last_set() {
    let server = Balancer::new();
    let endpoint = server.endpoint();
    assert!(
        server.upgrade(&endpoint, &["node=a; HttpOnly", "id=\"x%20y=\"; Max-Age=9999"]).is_empty()
    );
    assert_eq!(server.answer(&endpoint, 503, &["node=b"]), ["node=a; id=\"x%20y=\""]);
    assert_eq!(server.upgrade(&endpoint, &["id=; Max-Age=0"]), ["node=b; id=\"x%20y=\""]);
    let expired = "node=; Expires=Thu, 01 Jan 1970 00:00:00 GMT";
    assert_eq!(server.upgrade(&endpoint, &[expired]), ["node=b"]);
    assert!(server.upgrade(&endpoint, &[]).is_empty());
}

#[test]
fn only_those_for_this_host_path_and_scheme_are_returned() {
    let server = Balancer::new();
    let endpoint = server.endpoint().header("Host", "eu.agent.example:80");
    let cookies = [
        "root=é\t1; Path=/; Domain=.Agent.example",
        "near=1; Path=/agents/acp; Max-Age=99999999999999999999",
        "path=0; Path=/agent",
        "domain=0; Domain=gent.example",
        "secure=0; Secure",
        "no value",
    ];
    server.upgrade(&endpoint, &cookies);
    assert_eq!(server.upgrade(&endpoint, &[]), ["near=1; root=é\t1"]);
}

#[test]
fn the_users_own_come_first_in_the_same_header_and_win() {
    let server = Balancer::new();
    let endpoint = server.endpoint().header("Cookie", "login=mine");
    server.upgrade(&endpoint, &["login=theirs", "node=a"]);
    assert_eq!(server.upgrade(&endpoint, &[]), ["login=mine; node=a"]);
}

#[test]
fn a_server_cannot_fill_the_jar_without_end() {
    let server = Balancer::new();
    let endpoint = server.endpoint();
    let many: Vec<_> = (0..100).map(|number| format!("c{number}=1")).collect();
    let huge = format!("huge={}", "x".repeat(5000));
    server.upgrade(&endpoint, &many.iter().chain([&huge]).map(|it| &**it).collect::<Vec<_>>());
    assert_eq!(server.upgrade(&endpoint, &[]), [many[50..].join("; ")]);
}

#[test]
fn endpoints_with_headers_of_their_own_do_not_share() {
    let server = Balancer::new();
    let base = server.endpoint();
    let [ann, bob] = ["ann", "bob"].map(|name| base.clone().header("Authorization", name));
    server.upgrade(&ann, &["login=ann"]);
    assert!(server.upgrade(&bob, &[]).is_empty());
    assert_eq!(server.upgrade(&ann.header("X-Attempt", "2"), &[]), ["login=ann"]);
}

#[test]
fn a_jar_that_is_given_outlasts_its_endpoints_and_keeps_servers_apart() {
    let (server, other, jar) = (Balancer::new(), Balancer::new(), Cookies::default());
    let to = |server: &Balancer, token| server.endpoint().cookies(&jar).header("X-Token", token);
    server.upgrade(&to(&server, "old"), &["node=sesame"]);
    assert_eq!(server.upgrade(&to(&server, "new"), &[]), ["node=sesame"]);
    assert!(other.upgrade(&to(&other, "new"), &[]).is_empty());
    assert!(!format!("{jar:?}").contains("sesame"));
}
