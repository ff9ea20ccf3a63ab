//! Several agents and the keyboard on one thread: a `mio` loop around the bare core.
//!
//! ```text
//! editor_loop COMMAND... [--and COMMAND...]...
//! ```
//!
//! `agent.rs` is the part to copy: it moves bytes between one agent's pipes and its connection.

#[cfg(unix)]
mod agent;
#[cfg(unix)]
mod editor;
#[cfg(unix)]
mod pane;
#[cfg(unix)]
mod terminal;

use std::process::{Command, ExitCode};

#[cfg(unix)]
use editor::run;

#[cfg(not(unix))]
fn run(_: Vec<Command>) -> acp_sansio::Result<ExitCode> {
    Err(std::io::Error::other("this example polls pipes, which takes Unix").into())
}

fn main() -> ExitCode {
    let words: Vec<_> = std::env::args_os().skip(1).collect();
    let commands = words.split(|word| word == "--and").map(|words| {
        let (program, arguments) = words.split_first().filter(|(word, _)| *word != "--help")?;
        let mut command = Command::new(program);
        command.args(arguments);
        Some(command)
    });
    let Some(commands) = commands.collect() else {
        eprintln!("usage: editor_loop COMMAND... [--and COMMAND...]...");
        return ExitCode::from(2);
    };
    run(commands).unwrap_or_else(|error| {
        eprintln!("editor_loop: {error}");
        ExitCode::FAILURE
    })
}
