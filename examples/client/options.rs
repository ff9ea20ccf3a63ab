//! The command line.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;
use std::{env, fs, path};

use acp_sansio::v1::schema::AbsolutePath;
use lexopt::prelude::*;

pub(crate) const HELP: &str = "\
A terminal client for any ACP agent.

Usage: client [OPTIONS] [-- COMMAND...]

COMMAND starts the agent. Without one you get the example agent, which keeps notes.

Options:
  -p, --prompt TEXT  Send one prompt and exit. Without it, chat until the input ends
      --cwd DIR      The session's directory, to which the files served to the agent
                     are confined [default: the current one]
      --protocol V   The version to speak: 1, 2 (a preview), or auto for 2 if the agent
                     has it. The last two need `--features v2` [default: 1]
  -y, --yes          Allow every tool call and command without asking. Commands are
                     not sandboxed
  -v, --verbose      Show the agent's stderr, and what is amiss in its messages
  -h, --help         Show this

Ctrl-C cancels the turn, and a second one quits. The end of input answers no.
Exit status: 0 done, 1 failed or stopped short, 2 bad usage, 130 cancelled.
";

#[derive(Clone, Copy)]
pub(crate) enum Protocol {
    V1,
    #[cfg(feature = "v2")]
    V2,
    #[cfg(feature = "v2")]
    Auto,
}

fn protocol(name: &str) -> Result<Protocol, &'static str> {
    match name {
        "1" => Ok(Protocol::V1),
        #[cfg(feature = "v2")]
        "2" => Ok(Protocol::V2),
        #[cfg(feature = "v2")]
        "auto" => Ok(Protocol::Auto),
        _ if ["2", "auto"].contains(&name) => Err("build with `--features v2` for that"),
        _ => Err("it is 1, 2 or auto"),
    }
}

pub(crate) struct Options {
    pub(crate) protocol: Protocol,
    pub(crate) prompt: Option<String>,
    pub(crate) cwd: AbsolutePath,
    pub(crate) yes: bool,
    pub(crate) verbose: bool,
    program: OsString,
    arguments: Vec<OsString>,
}

impl Options {
    /// `None` if the user asked for help.
    pub(crate) fn parse() -> Result<Option<Self>, Box<dyn std::error::Error>> {
        let (mut prompt, mut cwd, mut yes, mut verbose) = (None, PathBuf::from("."), false, false);
        let (mut command, mut version) = (Vec::new(), Protocol::V1);
        let mut parser = lexopt::Parser::from_env();
        loop {
            if let Some(mut rest) = parser.try_raw_args()
                && rest.next_if(|argument| argument == "--").is_some()
            {
                command.extend(rest);
            }
            match parser.next()? {
                Some(Short('p') | Long("prompt")) => prompt = Some(parser.value()?.string()?),
                Some(Long("protocol")) => version = parser.value()?.parse_with(protocol)?,
                Some(Long("cwd")) => cwd = parser.value()?.into(),
                Some(Short('y') | Long("yes")) => yes = true,
                Some(Short('v') | Long("verbose")) => verbose = true,
                Some(Short('h') | Long("help")) => return Ok(None),
                Some(other) => return Err(other.unexpected().into()),
                None => break,
            }
        }
        if prompt.as_ref().is_some_and(|prompt| prompt.trim().is_empty()) {
            return Err("the prompt is empty".into());
        }
        fs::read_dir(&cwd).map_err(|error| format!("cannot use `{}`: {error}", cwd.display()))?;
        // Agents compare paths as text, so `..` has to go. Windows drops it in `absolute`, and its
        // canonical form is one that many programs do not take.
        let cwd = if cfg!(windows) { path::absolute(cwd) } else { fs::canonicalize(cwd) }?;
        if command.is_empty() {
            command = vec![env::current_exe()?.into(), crate::AS_AGENT.into()];
        }
        let (program, cwd) = (command.remove(0), AbsolutePath::new(cwd)?);
        Ok(Some(Self { protocol: version, prompt, cwd, yes, verbose, program, arguments: command }))
    }

    /// It starts in our directory, so that relative paths in it mean what the user typed.
    pub(crate) fn agent(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.args(&self.arguments);
        command
    }
}
