//! The command line.

use std::process::Command;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use crate::Failure;

const USAGE: &str = "usage: probe agent [--driver DRIVER] [--protocol 2]
       probe client [--driver DRIVER] [--protocol 2] [--print] [--turns N] [--cancel-after MS]
             PROMPT -- COMMAND...
       probe serve [--driver DRIVER] ADDRESS
With feature websocket, COMMAND may be the ws:// URL that serve prints.
DRIVER is blocking (the default), or for the handler traits tokio, smol or block-on.
Version 2 needs feature v2, and runs on the handler traits over stdio.";

pub(crate) enum Driver {
    /// Events and blocking calls.
    Blocking,
    /// The handler traits with no runtime.
    BlockOn,
    #[cfg(feature = "smol")]
    Smol,
    #[cfg(feature = "tokio")]
    Tokio,
}

pub(crate) enum Task {
    Stdio(Role),
    /// The agent behind a WebSocket server at this address.
    #[cfg(feature = "websocket")]
    Serve(String),
    /// The client of the agent whose URL is the job's program.
    #[cfg(feature = "websocket")]
    Dial(Job),
}

pub(crate) enum Role {
    Agent,
    Client(Job),
    /// Either of those in version 2.
    #[cfg(feature = "v2")]
    V2(Option<Job>),
}

/// What the client is to do.
pub(crate) struct Job {
    pub prompt: String,
    pub print: bool,
    pub turns: u64,
    cancel_after: Option<Duration>,
    pub program: String,
    arguments: Vec<String>,
}

impl Job {
    pub(crate) fn agent(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.args(&self.arguments);
        command
    }

    /// With `--cancel-after`, runs the cancel that `prepare` makes on another thread when that time
    /// has passed, unless what this returns is dropped first.
    pub(crate) fn cancel_timer<C>(&self, prepare: impl FnOnce() -> C) -> Option<Sender<()>>
    where
        C: FnOnce() -> acp_sansio::Result<()> + Send + 'static,
    {
        let (delay, cancel, (running, ended)) = (self.cancel_after?, prepare(), mpsc::channel());
        thread::spawn(move || {
            if ended.recv_timeout(delay) == Err(RecvTimeoutError::Timeout)
                && let Err(error) = cancel()
            {
                eprintln!("probe: could not cancel: {error}");
            }
        });
        Some(running)
    }
}

pub(crate) fn parse(words: impl Iterator<Item = String>) -> Result<(Driver, Task), Failure> {
    let mut words = words.peekable();
    let role = words.next().ok_or(USAGE)?;
    let driver = match words.next_if_eq("--driver") {
        Some(_) => driver(&words.next().ok_or(USAGE)?)?,
        None => Driver::Blocking,
    };
    match words.next_if_eq("--protocol").and_then(|_| words.next()).as_deref() {
        None | Some("1") => {}
        #[cfg(feature = "v2")]
        Some("2") if role == "agent" => return Ok((driver, Task::Stdio(Role::V2(None)))),
        #[cfg(feature = "v2")]
        Some("2") if role == "client" => {
            return Ok((driver, Task::Stdio(Role::V2(Some(job(words).ok_or(USAGE)?)))));
        }
        Some(_) => return Err(USAGE.into()),
    }
    match role.as_str() {
        "agent" if words.peek().is_none() => Ok((driver, Task::Stdio(Role::Agent))),
        #[cfg(feature = "websocket")]
        "serve" => Ok((driver, Task::Serve(words.next().ok_or(USAGE)?))),
        "client" => match job(words).ok_or(USAGE)? {
            #[cfg(feature = "websocket")]
            job if job.program.starts_with("ws://") => Ok((driver, Task::Dial(job))),
            job => Ok((driver, Task::Stdio(Role::Client(job)))),
        },
        _ => Err(USAGE.into()),
    }
}

fn driver(name: &str) -> Result<Driver, Failure> {
    match name {
        "blocking" => Ok(Driver::Blocking),
        "block-on" => Ok(Driver::BlockOn),
        #[cfg(feature = "smol")]
        "smol" => Ok(Driver::Smol),
        #[cfg(feature = "tokio")]
        "tokio" => Ok(Driver::Tokio),
        _ if ["tokio", "smol"].contains(&name) => {
            Err(format!("this build has no `{name}` driver; build with `--features {name}`").into())
        }
        _ => Err(USAGE.into()),
    }
}

fn job(mut words: impl Iterator<Item = String>) -> Option<Job> {
    let (mut prompt, mut print, mut turns, mut cancel_after) = (None, false, 1, None);
    loop {
        match words.next()?.as_str() {
            "--" => break,
            "--print" => print = true,
            "--turns" => turns = words.next()?.parse().ok().filter(|turns| *turns > 0)?,
            "--cancel-after" => {
                cancel_after = Some(Duration::from_millis(words.next()?.parse().ok()?));
            }
            text if prompt.is_none() => prompt = Some(text.to_owned()),
            _ => return None,
        }
    }
    let (prompt, program) = (prompt?, words.next()?);
    Some(Job { prompt, print, turns, cancel_after, program, arguments: words.collect() })
}
