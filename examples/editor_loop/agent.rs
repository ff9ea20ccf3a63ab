//! One agent's process and connection, and the bytes between them. Nothing here blocks.

use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::AsRawFd;
use std::process::{ChildStdin, ChildStdout, Command};
use std::sync::Arc;
use std::time::Duration;

use acp_sansio::Closed;
use acp_sansio::process::Child;
use acp_sansio::v1::ClientConnection;
use mio::unix::SourceFd;
use mio::{Interest, Registry, Token};

pub(crate) struct Agent {
    pub core: ClientConnection,
    child: Child,
    stdin: Option<ChildStdin>,
    stdout: Option<ChildStdout>,
    gone: bool,
}

impl Agent {
    /// Starts the agent. Its pipes wake the loop, and `SIGCHLD` has to as well.
    pub(crate) fn spawn(command: Command, registry: &Registry, token: Token) -> io::Result<Self> {
        let (child, stdin, stdout) = Child::spawn(command)?;
        for (pipe, interest) in [
            (stdin.as_raw_fd(), Interest::WRITABLE),
            (stdout.as_raw_fd(), Interest::READABLE),
            (child.stderr().as_raw_fd(), Interest::READABLE),
        ] {
            registry.register(&mut SourceFd(&pipe), token, interest)?;
        }
        let core = ClientConnection::default();
        Ok(Self { core, child, stdin: Some(stdin), stdout: Some(stdout), gone: false })
    }

    pub(crate) fn id(&self) -> u32 {
        self.child.id()
    }

    /// Reads once, so that a flood gets no more of the loop than anyone else. Returns whether
    /// there may be more. While events wait to be taken it reads nothing, and the agent has to wait.
    pub(crate) fn read(&mut self) -> bool {
        self.child.read_stderr();
        // Asked first: an agent that had exited before an empty read has no more to say, even if a
        // descendant keeps the pipe open.
        let exited = self.child.has_exited();
        let Some(stdout) = self.stdout.as_mut().filter(|_| self.core.wants_read()) else {
            return false;
        };
        let mut buffer = [0; 16 * 1024];
        match stdout.read(&mut buffer) {
            Ok(count @ 1..) => self.core.receive(&buffer[..count]),
            Err(error) if error.kind() == ErrorKind::WouldBlock && !exited => return false,
            Err(error) if error.kind() != ErrorKind::WouldBlock => {
                self.core.receive_end_with(error.into());
            }
            _ => self.stdout = None,
        }
        true
    }

    /// Writes what the pipe takes, and returns whether it took any. The rest stays in the
    /// connection, which refuses further prompts once that is too much.
    pub(crate) fn write(&mut self) -> bool {
        let bytes = self.core.outbound();
        let Some(stdin) = self.stdin.as_mut().filter(|_| !bytes.is_empty()) else { return false };
        match stdin.write(bytes) {
            Ok(count) => self.core.advance(count),
            Err(error) if error.kind() == ErrorKind::WouldBlock => return false,
            // The agent has closed its stdin. Its output may still say why.
            Err(_) => self.core.send_end(Closed::Remote),
        }
        true
    }

    /// Once either side has ended the connection, takes the next step in ending the agent's process
    /// tree. Returns how soon to come back.
    pub(crate) fn wind_down(&mut self) -> Option<Duration> {
        if self.gone || (self.stdout.is_some() && self.core.closed().is_none()) {
            return None;
        }
        self.stdin = None;
        self.child.stop().or_else(|| {
            let exit = Closed::Exited(Arc::new(self.child.exit()));
            self.core.receive_end_with(exit.clone());
            self.core.send_end(exit);
            self.gone = true;
            Some(Duration::ZERO)
        })
    }

    /// Whether the whole tree has ended.
    pub(crate) fn is_gone(&self) -> bool {
        self.gone
    }
}
