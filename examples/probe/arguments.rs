//! The command line.

use std::process::Command;
use std::time::Duration;

use crate::Failure;

const USAGE: &str = "usage: probe agent [--driver DRIVER]
       probe client [--driver DRIVER] [--print] [--turns N] [--cancel-after MS] PROMPT -- COMMAND...
DRIVER is blocking (the default), tokio or smol";

pub(crate) enum Driver {
    Blocking,
}

pub(crate) enum Role {
    Agent,
    Client(Job),
}

/// What the client is to do.
pub(crate) struct Job {
    pub prompt: String,
    pub print: bool,
    pub turns: u64,
    pub cancel_after: Option<Duration>,
    program: String,
    arguments: Vec<String>,
}

impl Job {
    pub(crate) fn agent(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.args(&self.arguments);
        command
    }
}

pub(crate) fn parse(words: impl Iterator<Item = String>) -> Result<(Driver, Role), Failure> {
    let mut words = words.peekable();
    let role = words.next().ok_or(USAGE)?;
    let driver = match words.next_if_eq("--driver") {
        Some(_) => driver(&words.next().ok_or(USAGE)?)?,
        None => Driver::Blocking,
    };
    match role.as_str() {
        "agent" if words.peek().is_none() => Ok((driver, Role::Agent)),
        "client" => Ok((driver, Role::Client(job(words).ok_or(USAGE)?))),
        _ => Err(USAGE.into()),
    }
}

fn driver(name: &str) -> Result<Driver, Failure> {
    match name {
        "blocking" => Ok(Driver::Blocking),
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
