//! An agent at `/acp` of an axum application, beside its other routes.
//!
//! ```sh
//! cargo run --example websocket_axum --features tokio,websocket -- 7331
//! ```

use std::error::Error;

use acp_sansio::RpcError;
use acp_sansio::tokio::websocket;
use acp_sansio::v1::schema::*;
use acp_sansio::v1::{self, AgentSession};
use acp_sansio::websocket::{Admission, Server};
use axum::Router;
use axum::body::Body;
use axum::extract::{Request, State};
use axum::response::Response;
use axum::routing::get;
use axum::serve::ListenerExt;
use hyper_util::rt::TokioIo;

#[tokio::main]
async fn main() -> Result<(), Box<dyn Error>> {
    let port: u16 = std::env::args().nth(1).ok_or("usage: websocket_axum PORT")?.parse()?;
    let listener = tokio::net::TcpListener::bind(("127.0.0.1", port)).await?;
    let rules = Server::new();
    println!("{}", rules.url(listener.local_addr()?));
    let listener = listener.tap_io(|socket| {
        if let Err(error) = socket.set_nodelay(true) {
            eprintln!("websocket_axum: {error}");
        }
    });
    Ok(axum::serve(listener, application(rules)).await?)
}

pub(crate) fn application(rules: Server) -> Router {
    Router::new().route("/health", get(async || "ok")).route("/acp", get(upgrade)).with_state(rules)
}

async fn upgrade(State(rules): State<Server>, request: Request) -> Response {
    match rules.admit(&request) {
        Err(refusal) => refusal.response().map(Body::from),
        Ok((response, admission)) => {
            tokio::spawn(async {
                if let Err(error) = serve(request, admission).await {
                    eprintln!("websocket_axum: {error}");
                }
            });
            response.map(Body::from)
        }
    }
}

async fn serve(request: Request, admission: Admission) -> Result<(), Box<dyn Error>> {
    let stream = TokioIo::new(hyper::upgrade::on(request).await?);
    let socket = websocket::upgraded(stream, admission)?;
    Ok(v1::agent(Implementation::new("greeter", "1"), Greeter).serve(socket).await?)
}

struct Greeter;

impl v1::Agent for Greeter {
    async fn prompt(
        &self,
        _: PromptRequest,
        session: AgentSession,
    ) -> Result<PromptResponse, RpcError> {
        session.say("Hello from axum.").await?;
        Ok(StopReason::EndTurn.into())
    }
}
