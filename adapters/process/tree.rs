//! A process with its descendants, and the steps that end them.

use std::io;
use std::process::{ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use super::system::{self, Group};
use crate::Printable;
use crate::transport::Exit;

const TO_EXIT: Duration = Duration::from_secs(1);
const TO_TERMINATE: Duration = Duration::from_secs(2);
const TO_DIE: Duration = Duration::from_secs(1);
/// As good as for ever, and short enough to be added to an `Instant`.
const LONGEST_WAIT: Duration = Duration::from_secs(365 * 24 * 60 * 60);

/// A running command and all that it starts. It uses no thread, and no method blocks.
///
/// Dropping it kills the whole tree and waits for the command itself to be gone, which is at once
/// unless it is stuck in the kernel.
#[derive(Debug)]
pub struct Tree {
    group: Group,
    program: String,
    step: StopStage,
    /// The waits that the user has set, to exit and then to terminate.
    waits: Option<(Duration, Duration)>,
    /// What the command gets beyond the default wait, because it is in the middle of something.
    extra_time: Duration,
}

/// Our ends of those streams of a [`Tree`] that were [`Stdio::piped`].
#[derive(Debug)]
pub struct Pipes {
    /// What the command reads.
    pub stdin: Option<ChildStdin>,
    /// What it prints.
    pub stdout: Option<ChildStdout>,
    /// What it logs.
    pub stderr: Option<ChildStderr>,
}

/// How far stopping has come, and when the next step is due.
#[derive(Debug, Clone, Copy)]
enum StopStage {
    Running,
    Waiting(Instant),
    Terminated(Instant),
    Killed(Instant),
}

impl Tree {
    /// Starts `command` with the given stdin, stdout and stderr. The error names the program.
    pub fn spawn(command: Command, stdio: [Stdio; 3]) -> io::Result<(Self, Pipes)> {
        let program = command.get_program().to_string_lossy().into_owned();
        // A missing directory and a missing program give the same error.
        let place = command.get_current_dir().map_or_else(String::new, |directory| {
            format!(" in `{}`", Printable(&directory.to_string_lossy()))
        });
        let mut command = system::resolve(command);
        let [stdin, stdout, stderr] = stdio;
        command.stdin(stdin).stdout(stdout).stderr(stderr);
        match Group::spawn(command) {
            Ok((group, pipes)) => {
                let (step, extra_time) = (StopStage::Running, Duration::ZERO);
                Ok((Self { group, program, step, waits: None, extra_time }, pipes))
            }
            Err(error) => {
                let message = format!("cannot start `{}`{place}: {error}", Printable(&program));
                Err(io::Error::new(error.kind(), message))
            }
        }
    }

    /// The command's process id. It is not reused until [`stop`](Self::stop) has finished or the
    /// tree is dropped, even if the command exits sooner.
    pub fn id(&self) -> u32 {
        self.group.id()
    }

    /// The command's status, if it has exited. Its descendants may still run. Fails if other code
    /// in this process collected the status first, as ignoring `SIGCHLD` does.
    pub fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        self.group.try_wait()
    }

    /// A function for another thread to call, which returns when the command has exited. Then
    /// [`try_wait`](Self::try_wait) has the status.
    pub fn waiter(&self) -> io::Result<impl FnOnce() + Send + use<>> {
        self.group.waiter()
    }

    /// Sets how long [`stop`](Self::stop) waits for the command to exit by itself, and then for the
    /// tree to end once it has been terminated.
    pub fn set_waits(&mut self, to_exit: Duration, to_terminate: Duration) {
        self.waits = Some((to_exit.min(LONGEST_WAIT), to_terminate.min(LONGEST_WAIT)));
    }

    pub(crate) fn allow_time_to_exit(&mut self, time: Duration) {
        self.extra_time = time.min(LONGEST_WAIT);
    }

    fn waits(&self) -> (Duration, Duration) {
        self.waits.unwrap_or((TO_EXIT + self.extra_time, TO_TERMINATE))
    }

    /// Asks the whole tree to end, with `SIGTERM`. Windows has no way to ask, so there it kills.
    pub fn terminate(&mut self) {
        if let StopStage::Running | StopStage::Waiting(_) = self.step {
            self.group.terminate();
            self.step = StopStage::Terminated(Instant::now() + self.waits().1);
        }
    }

    /// Kills the whole tree.
    pub fn kill(&mut self) {
        if !matches!(self.step, StopStage::Killed(_)) {
            self.group.kill();
            self.step = StopStage::Killed(Instant::now() + TO_DIE);
        }
    }

    /// Takes the next step towards ending the tree, whose stdin you have closed: by default it gets a
    /// second to exit, is terminated, gets two more, and is killed. Call [`terminate`](Self::terminate) or
    /// [`kill`](Self::kill) first to start from there.
    ///
    /// `pipe_held` says whether an output pipe has yet to end. That is how descendants that outlive
    /// the command are seen, and given their two seconds.
    ///
    /// Returns `None` when it is done. Otherwise call it again when the command exits, when the
    /// pipe ends, or at the returned time, whichever is first.
    pub fn stop(&mut self, pipe_held: bool) -> Option<Instant> {
        let now = Instant::now();
        loop {
            let running = self.is_running();
            match self.step {
                StopStage::Running => self.step = StopStage::Waiting(now + self.waits().0),
                StopStage::Waiting(due) | StopStage::Killed(due) if running && now < due => {
                    return Some(due);
                }
                StopStage::Terminated(due) if (running || pipe_held) && now < due => {
                    return Some(due);
                }
                StopStage::Waiting(_) => self.terminate(),
                StopStage::Terminated(_) => self.kill(),
                StopStage::Killed(_) => {
                    self.group.release();
                    return None;
                }
            }
        }
    }

    pub(super) fn is_running(&mut self) -> bool {
        matches!(self.try_wait(), Ok(None))
    }

    /// How things stand, for a command that has exited or closed its output.
    pub(crate) fn report(&mut self, stderr: String) -> Exit {
        let status = self.try_wait().ok().flatten();
        let (code, signal) = (status.and_then(|s| s.code()), status.and_then(system::signal));
        Exit::new(self.program.clone(), code, signal, stderr)
    }
}
