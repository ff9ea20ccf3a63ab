//! A terminal client for any ACP agent. Run it with `--help`.
//!
//! Only `v1` and `v2` know the protocol's messages. The rest works on a `Conversation`.

mod chat;
mod console;
mod link;
#[path = "../agent/notes.rs"]
mod notes;
mod options;
mod screen;
mod signals;
mod v1;
#[cfg(feature = "v2")]
mod v2;

use std::process::ExitCode;
use std::{env, fmt, io};

use acp_sansio::{Error, Printable};
use options::Options;

/// Makes this program the example agent: Cargo does not build one example for another.
const AS_AGENT: &str = "--be-the-example-agent";

/// Why the client stops short.
#[derive(Debug)]
enum Failure {
    Agent(Error),
    /// The turn was cancelled, and a chat can go on.
    Cancelled,
    /// The user wants out, now.
    Interrupted,
    Other(String),
}

type Result<T> = std::result::Result<T, Failure>;

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Agent(error)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Other(error.to_string())
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Agent(Error::Peer(error)) => write!(f, "the agent answered: {error}"),
            Self::Agent(error) => error.fmt(f),
            Self::Cancelled | Self::Interrupted => f.write_str("cancelled"),
            Self::Other(message) => Printable(message).fmt(f),
        }
    }
}

fn main() -> ExitCode {
    if env::args_os().nth(1).is_some_and(|first| first == AS_AGENT) {
        return notes::serve();
    }
    let options = match Options::parse() {
        Ok(Some(options)) => options,
        Ok(None) => {
            print!("{}", options::HELP);
            return ExitCode::SUCCESS;
        }
        Err(error) => {
            eprintln!("client: {}\nTry `--help`.", Printable(&error.to_string()));
            return ExitCode::from(2);
        }
    };
    match chat::run(&options) {
        Ok(()) => ExitCode::SUCCESS,
        Err(Failure::Cancelled | Failure::Interrupted) => ExitCode::from(130),
        Err(failure) => {
            eprintln!("client: {failure}");
            ExitCode::FAILURE
        }
    }
}
