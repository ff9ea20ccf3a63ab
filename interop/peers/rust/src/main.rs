//! The probe (see ../../README.md) on the official Rust SDK.
//!
//! It runs on `ByteStreams` over tokio pipes, the fastest way found to use the SDK.
//! `PROBE_TRANSPORT=builtin` selects the SDK's own `Stdio` and `AcpAgent` transports instead.

mod agent;
mod client;
#[cfg(feature = "websocket")]
mod websocket;

use std::os::fd::AsFd;
use std::process::{self, Stdio};
use std::time::Duration;
use std::{env, io};

use agent_client_protocol::{self as acp, AcpAgent, AcpAgentConfig, ByteStreams, ConnectTo, Role};
use tokio::io::{AsyncRead, AsyncWrite, BufReader};
use tokio::net::unix::pipe;
use tokio_util::compat::{TokioAsyncReadCompatExt, TokioAsyncWriteCompatExt};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

const USAGE: &str = "usage: probe agent | probe client [OPTIONS] PROMPT -- AGENT_COMMAND...";

fn main() -> Result {
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()?;
    let builtin = env::var("PROBE_TRANSPORT").is_ok_and(|name| name == "builtin");
    let mut args = env::args().skip(1);
    let result = match args.next().as_deref() {
        #[cfg(feature = "websocket")]
        Some("serve") => runtime.block_on(websocket::serve(&args.next().ok_or(USAGE)?)),
        Some("agent") => runtime.block_on(run_agent(builtin)),
        Some("client") => runtime.block_on(run_client(args, builtin)),
        _ => Err(USAGE.into()),
    };
    if let Err(error) = result {
        eprintln!("{error}");
        process::exit(1);
    }
    Ok(())
}

fn streams<R: Role>(
    output: impl AsyncWrite + Send + 'static,
    input: impl AsyncRead + Send + 'static,
) -> impl ConnectTo<R> {
    let input = BufReader::with_capacity(64 << 10, input);
    ByteStreams::new(output.compat_write(), input.compat())
}

/// Fails unless both stdout and stdin are pipes.
fn stdio_pipes() -> io::Result<(pipe::Sender, pipe::Receiver)> {
    use std::os::unix::fs::FileTypeExt;
    let output = std::fs::File::from(io::stdout().as_fd().try_clone_to_owned()?);
    // Checked first, because the conversions below make the descriptors non-blocking.
    if !output.metadata()?.file_type().is_fifo() {
        return Err(io::ErrorKind::InvalidInput.into());
    }
    let input = pipe::Receiver::from_owned_fd(io::stdin().as_fd().try_clone_to_owned()?)?;
    Ok((pipe::Sender::from_file(output)?, input))
}

async fn run_agent(builtin: bool) -> Result {
    if !builtin && let Ok((output, input)) = stdio_pipes() {
        return Ok(agent::serve(streams(output, input)).await?);
    }
    Ok(agent::serve(acp::Stdio::new()).await?)
}

async fn run_client(mut args: impl Iterator<Item = String>, builtin: bool) -> Result {
    let mut options = client::Options {
        turns: 1,
        ..Default::default()
    };
    while let Some(arg) = args.next() {
        match arg.as_str() {
            "--" => break,
            "--print" => options.print = true,
            "--turns" => options.turns = args.next().ok_or(USAGE)?.parse()?,
            "--cancel-after" => {
                let millis = args.next().ok_or(USAGE)?.parse()?;
                options.cancel_after = Some(Duration::from_millis(millis));
            }
            _ => options.prompt = arg,
        }
    }
    let program = args.next().ok_or(USAGE)?;
    #[cfg(feature = "websocket")]
    if program.starts_with("ws://") {
        let agent = agent_client_protocol_http::HttpClient::with_endpoint(program)?;
        println!("{}", client::run(agent, options).await?);
        return Ok(());
    }
    if builtin {
        let agent = AcpAgent::new(AcpAgentConfig::new(program).args(args));
        println!("{}", client::run(agent, options).await?);
        return Ok(());
    }
    let mut child = tokio::process::Command::new(program)
        .args(args)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .kill_on_drop(true)
        .spawn()?;
    let transport = streams(child.stdin.take().unwrap(), child.stdout.take().unwrap());
    println!("{}", client::run(transport, options).await?);
    let _ = tokio::time::timeout(Duration::from_secs(2), child.wait()).await;
    Ok(())
}
