//! An echoing agent behind a WebSocket server, and a client for any remote agent.
//!
//! ```sh
//! cargo run --example websocket --features websocket -- serve 127.0.0.1:7331
//! cargo run --example websocket --features websocket -- prompt URL Hello
//! ```
//!
//! The server's first line is its URL, which holds its secret. Other users of the machine can see a
//! program's arguments, so `prompt` also takes `-` for a URL that it reads from stdin.

use std::error::Error;
use std::io::{self, Write};
use std::process::ExitCode;
use std::{env, thread};

use acp_sansio::blocking::{block_on, websocket};
use acp_sansio::v1::schema::*;
use acp_sansio::v1::{self, AgentSession, ClientSession};
use acp_sansio::websocket::Server;
use acp_sansio::{Printable, RpcError};

fn main() -> ExitCode {
    let arguments: Vec<_> = env::args().skip(1).collect();
    let outcome = match &arguments[..] {
        [command, address] if command == "serve" => serve(address),
        [command, url, text] if command == "prompt" => prompt(url, text),
        _ => Err("usage: websocket serve ADDRESS | websocket prompt URL TEXT".into()),
    };
    outcome.inspect_err(|error| eprintln!("websocket: {error}")).map_or(1, |()| 0).into()
}

fn info() -> Implementation {
    Implementation::new("websocket", env!("CARGO_PKG_VERSION"))
}

fn serve(address: &str) -> Result<(), Box<dyn Error>> {
    let server = Server::new().on_failure(|_, error| eprintln!("websocket: {error}"));
    let mut listener = websocket::listen(address, server)?;
    println!("{}", listener.url());
    loop {
        let socket = listener.accept();
        let started = thread::Builder::new().spawn(move || {
            if let Err(error) = block_on(v1::agent(info(), Echo).serve(socket)) {
                eprintln!("websocket: {error}");
            }
        });
        if let Err(error) = started {
            eprintln!("websocket: cannot serve a client: {error}");
        }
    }
}

struct Echo;

impl v1::Agent for Echo {
    async fn prompt(
        &self,
        request: PromptRequest,
        session: AgentSession,
    ) -> Result<PromptResponse, RpcError> {
        for block in request.prompt {
            session.say(block).await?;
        }
        Ok(StopReason::EndTurn.into())
    }
}

fn prompt(url: &str, text: &str) -> Result<(), Box<dyn Error>> {
    let url = match url {
        "-" => io::stdin().lines().next().ok_or("there is no URL on stdin")??,
        url => url.to_owned(),
    };
    let (socket, here) = (websocket::connect(url)?, env::current_dir()?);
    let turn = v1::client(info(), Printer)
        .run(socket, async |agent| agent.start_session(here).await?.prompt(text).await);
    let end = block_on(turn)?;
    writeln!(io::stdout())?;
    if end.stop_reason != StopReason::EndTurn {
        eprintln!("websocket: the turn ended with {:?}", end.stop_reason);
    }
    Ok(())
}

/// Prints what the agent says as it comes, and permits nothing.
struct Printer;

impl v1::Client for Printer {
    async fn update(&self, note: SessionNotification, _: ClientSession) -> Result<(), RpcError> {
        if let SessionUpdate::AgentMessageChunk(chunk) = &note.update
            && let Some(text) = chunk.content.as_text()
        {
            let mut out = io::stdout().lock();
            write!(out, "{}", Printable(text))?;
            out.flush()?;
        }
        Ok(())
    }
}
