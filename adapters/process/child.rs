//! An agent for an event loop that owns the descriptors.

use std::fmt;
use std::io::{self, Read};
use std::os::fd::{AsFd, BorrowedFd};
use std::process::{ChildStderr, ChildStdin, ChildStdout};
use std::time::Duration;

use rustix::io::{ioctl_fionbio, ioctl_fionread};

use super::launch::Started;
use super::stderr::{KEPT, Lines, Tail};
use super::{Launch, Tree};
use crate::transport::Exit;

/// How often [`Child::stop`] asks to be called, so that a loop needs no other notice of the exit.
const STOP_TICK: Duration = Duration::from_millis(10);

/// An agent whose pipes you poll yourself. It uses no thread, and no method blocks.
///
/// ```
/// use acp_sansio::process::Child;
///
/// let (mut child, stdin, _stdout) = Child::spawn(std::process::Command::new("cat"))?;
/// // Register `stdin`, `stdout` and `child.stderr()` with the loop, and talk. At the end:
/// drop(stdin);
/// while let Some(pause) = child.stop() {
///     std::thread::sleep(pause); // A real loop makes this its timeout.
/// }
/// assert_eq!(child.exit().code, Some(0));
/// # Ok::<(), std::io::Error>(())
/// ```
///
/// Dropping it kills the whole tree, as dropping a [`Tree`] does.
pub struct Child {
    tree: Tree,
    stderr: ChildStderr,
    stderr_open: bool,
    tail: Tail,
    lines: Lines,
}

impl Child {
    /// Starts the agent, and returns it with our non-blocking ends of its stdin and stdout.
    pub fn spawn(launch: impl Into<Launch>) -> io::Result<(Self, ChildStdin, ChildStdout)> {
        let Started { tree, stdin, stdout, stderr, lines } = launch.into().start()?;
        for pipe in [stdin.as_fd(), stdout.as_fd(), stderr.as_fd()] {
            ioctl_fionbio(pipe, true)?;
        }
        Ok((Self { tree, stderr, stderr_open: true, tail: Tail::default(), lines }, stdin, stdout))
    }

    /// The agent's process id.
    pub fn id(&self) -> u32 {
        self.tree.id()
    }

    /// The pipe to watch; call [`read_stderr`](Self::read_stderr) when it is readable.
    pub fn stderr(&self) -> BorrowedFd<'_> {
        self.stderr.as_fd()
    }

    /// Takes in all that the agent has written to stderr by now, so it suits edge-triggered loops.
    /// Returns `false` once the pipe has ended and needs no more watching.
    pub fn read_stderr(&mut self) -> bool {
        let mut buffer = [0; KEPT];
        // Stopping just past what is there now keeps a flood from holding the loop.
        let mut left = Some(ioctl_fionread(&self.stderr).unwrap_or(0));
        while let (true, Some(most)) = (self.stderr_open, left) {
            match self.stderr.read(&mut buffer) {
                Ok(count @ 1..) => {
                    self.tail.push(&buffer[..count]);
                    self.lines.push(&buffer[..count]);
                    left = most.checked_sub(count as u64);
                }
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => break,
                Ok(0) | Err(_) => {
                    self.stderr_open = false;
                    self.lines.finish();
                }
            }
        }
        self.stderr_open
    }

    /// A descriptor that becomes readable when the agent exits. Ask before [`stop`](Self::stop).
    #[cfg(target_os = "linux")]
    pub fn exit_notice(&self) -> io::Result<std::os::fd::OwnedFd> {
        use rustix::process::{Pid, PidfdFlags, pidfd_open};
        let pid = self.id().try_into().ok().and_then(Pid::from_raw);
        Ok(pidfd_open(pid.ok_or(io::ErrorKind::InvalidInput)?, PidfdFlags::empty())?)
    }

    /// Whether the agent has exited. If so, read what its stdout holds and end the connection
    /// without waiting for the pipe to end: a descendant may keep it open.
    pub fn has_exited(&mut self) -> bool {
        !self.tree.is_running()
    }

    /// The agent's status and the end of its stderr. Stdout ends a moment before the status is
    /// there, so wait for [`has_exited`](Self::has_exited) or the end of [`stop`](Self::stop).
    pub fn exit(&mut self) -> Exit {
        self.read_stderr();
        self.tree.report(self.tail.text())
    }

    /// Takes the next step of [`Tree::stop`]; drop the agent's stdin first. Returns how soon to
    /// call it again, or `None` when the whole tree is gone.
    pub fn stop(&mut self) -> Option<Duration> {
        let pipe_held = self.read_stderr();
        self.tree.stop(pipe_held).map(|_| STOP_TICK)
    }
}

impl fmt::Debug for Child {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Child").field("id", &self.id()).finish_non_exhaustive()
    }
}
