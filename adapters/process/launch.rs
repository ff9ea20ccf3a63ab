//! What to start as an agent, and where its stderr goes.

use std::fmt;
use std::io::{self, Write};
use std::process::{ChildStderr, ChildStdin, ChildStdout, Command, Stdio};
use std::time::Duration;

use super::stderr::Lines;
use super::{Pipes, Tree};
use crate::Printable;

/// A command to start as an agent, with options. A plain [`Command`] converts into one.
///
/// All three standard streams are replaced by pipes. Stderr is always read, so that the agent
/// cannot block on it, and its last 8 KiB are kept for the report of the agent's exit.
pub struct Launch {
    command: Command,
    lines: Lines,
    waits: Option<(Duration, Duration)>,
}

/// A started agent, in pieces.
pub(crate) struct Started {
    pub tree: Tree,
    pub stdin: ChildStdin,
    pub stdout: ChildStdout,
    pub stderr: ChildStderr,
    pub lines: Lines,
}

impl Launch {
    /// Starts from `command`, with its arguments, environment and directory.
    pub fn new(command: Command) -> Self {
        Self { command, lines: Lines::default(), waits: None }
    }

    /// Calls `each` with every line of the agent's stderr, without its line ending. Bad UTF-8
    /// becomes U+FFFD and a very long line comes in pieces. Stderr is not read while `each` runs.
    pub fn on_stderr(mut self, each: impl FnMut(&str) + Send + 'static) -> Self {
        self.lines = Lines::to(each);
        self
    }

    /// Copies the agent's stderr to ours, with terminal control codes escaped.
    pub fn forward_stderr(self) -> Self {
        self.on_stderr(|line| {
            // With our own stderr gone there is nowhere left to complain.
            _ = io::stderr().write_all(format!("{}\n", Printable(line)).as_bytes());
        })
    }

    /// Sets how long the agent has to exit once its stdin is closed, and how long its tree then has
    /// between being terminated and being killed. By default these are one second and two, and an
    /// agent that is left in the middle of a turn also gets [`Limits::grace`](crate::Limits::grace)
    /// to exit.
    pub fn waits(mut self, to_exit: Duration, to_terminate: Duration) -> Self {
        self.waits = Some((to_exit, to_terminate));
        self
    }

    pub(crate) fn start(self) -> io::Result<Started> {
        let piped = Stdio::piped;
        let (mut tree, pipes) = Tree::spawn(self.command, [piped(), piped(), piped()])?;
        if let Some((to_exit, to_terminate)) = self.waits {
            tree.set_waits(to_exit, to_terminate);
        }
        let Pipes { stdin: Some(stdin), stdout: Some(stdout), stderr: Some(stderr) } = pipes else {
            unreachable!("all three streams are piped")
        };
        Ok(Started { tree, stdin, stdout, stderr, lines: self.lines })
    }
}

impl From<Command> for Launch {
    fn from(command: Command) -> Self {
        Self::new(command)
    }
}

/// Shows the program alone: arguments and environment often hold keys.
impl fmt::Debug for Launch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let program = self.command.get_program();
        f.debug_struct("Launch").field("program", &program).finish_non_exhaustive()
    }
}
