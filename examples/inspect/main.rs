//! Records the traffic between an editor and an agent, and checks it against the protocol's rules.
//!
//! ```text
//! cargo build --release --features testing --example inspect
//! ```

mod check;
mod record;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

use std::fmt::Display;
use std::path::Path;
use std::process::{Command, ExitCode};

use acp_sansio::Printable;

const USAGE: &str = "\
usage: inspect record FILE -- COMMAND...
       inspect check FILE

record  Runs COMMAND, an agent, and passes its input, output and exit status through. Have the
        editor start this in the agent's place. FILE gets every line of both sides, secrets
        included, and is readable by its owner alone.
check   Prints each breach and note in FILE, then `N messages, M breaches`. Exits with 0 for no
        breach, 1 for some, and 2 if FILE cannot be read.";

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    match &arguments[..] {
        [verb, file] if verb == "check" && file != "--help" => check::run(Path::new(file)),
        [verb, file, dashes, program, rest @ ..] if verb == "record" && dashes == "--" => {
            record::run(Path::new(file), Command::new(program).args(rest))
        }
        [help] | [_, help] if help == "--help" || help == "-h" => {
            println!("{USAGE}");
            ExitCode::SUCCESS
        }
        _ => {
            eprintln!("{USAGE}");
            ExitCode::from(2)
        }
    }
}

/// Says on stderr what could not be done with `subject`, and why.
fn complain(verb: &str, subject: impl AsRef<Path>, cause: impl Display) {
    let subject = subject.as_ref().to_string_lossy();
    eprintln!("inspect: cannot {verb} `{}`: {cause}", Printable(&subject));
}
