//! The agent behind the official WebSocket server.

use agent_client_protocol::{Agent, Client, ConnectTo};
use agent_client_protocol_http::AcpHttpServer;
use axum::serve::ListenerExt;

struct Probe;

impl ConnectTo<Client> for Probe {
    async fn connect_to(self, client: impl ConnectTo<Agent>) -> agent_client_protocol::Result<()> {
        crate::agent::serve(client).await
    }
}

pub async fn serve(address: &str) -> crate::Result {
    let listener = tokio::net::TcpListener::bind(address).await?;
    println!("ws://{}/acp", listener.local_addr()?);
    // axum leaves Nagle's algorithm on, which would stall round trips and flatter the comparison.
    let listener = listener.tap_io(|socket| socket.set_nodelay(true).expect("a TCP socket"));
    Ok(axum::serve(listener, AcpHttpServer::new(|| Probe).into_router()).await?)
}
