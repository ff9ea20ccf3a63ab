//! Which of the offered subprotocols a server names in its answer.

use acp_sansio::websocket::Server;
use acp_sansio::websocket::http::HeaderValue;
use tungstenite::client::IntoClientRequest;

use crate::rig::*;

/// Each of `offers` is a header of its own.
fn chosen(server: Server, offers: &[&str]) -> Option<String> {
    let mut request = "ws://localhost/acp".into_client_request().unwrap();
    for offer in offers {
        let offer = HeaderValue::from_bytes(offer.as_bytes()).unwrap();
        request.headers_mut().append("sec-websocket-protocol", offer);
    }
    let (response, _) = server.authorize(|_| true).admit(&request).unwrap();
    Some(response.headers().get("sec-websocket-protocol")?.to_str().unwrap().to_owned())
}

#[test]
fn a_client_that_insists_on_an_answer_connects() {
    let serving = Serving::new(Server::new());
    let mut request = serving.url.as_str().into_client_request().unwrap();
    request.headers_mut().insert("sec-websocket-protocol", "chat, acp.v1".parse().unwrap());
    let (socket, response) = tungstenite::client(request, serving.tcp()).unwrap();
    assert_eq!(response.headers()["sec-websocket-protocol"], "acp.v1");
    Bare(socket).initialize();
}

#[test]
fn the_protocols_own_name_comes_first_and_then_the_first_plain_one() {
    for (offers, expected) in [
        (&["acp.v2,acp , acp.v1"][..], "acp.v1"),
        (&["bearer.sesame", "acp.v1"], "acp.v1"),
        (&["chat, acp.v2"], "acp.v2"),
        (&["chat, acp"], "acp"),
        (&["agent-client-protocol, chat"], "agent-client-protocol"),
        (&["bearer.secret, jsonrpc-2.0"], "jsonrpc-2.0"),
        (&["Bearer, sesame"], "Bearer"),
        (&["access_token, sesame"], "access_token"),
        (&["é, , chat"], "chat"),
    ] {
        assert_eq!(chosen(Server::new(), offers).as_deref(), Some(expected), "{offers:?}");
    }
}

#[test]
fn nothing_that_may_be_a_token_is_echoed() {
    assert_eq!(chosen(Server::new(), &[]), None);
    for offer in [
        "",
        "bearer.sesame",
        "acp.token.sesame",
        "acp.v1.s3cr3t",
        "x-api-key, sesame",
        "base64url.bearer.authorization.k8s.io.c2VzYW1l",
        "eyJhbGciOiJub25lIn0.eyJzdWIiOiJtZSJ9.",
        "9f86d081884c7d659a2feaa0c55ad015",
        "123e4567-e89b-12d3-a456-426614174000",
        "hunter2hunter2",
        "aBcDeF",
        "482913",
    ] {
        assert_eq!(chosen(Server::new(), &[offer]), None, "{offer}");
    }
}

#[test]
fn a_server_may_name_one_of_its_own() {
    let server = || Server::new().subprotocol("MyApp.auth2");
    assert_eq!(chosen(server(), &["chat, MyApp.auth2"]).unwrap(), "MyApp.auth2");
    assert_eq!(chosen(server(), &["MyApp.auth2, acp.v1"]).unwrap(), "acp.v1");
}
