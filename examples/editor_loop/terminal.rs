//! The keyboard and the screen.
//!
//! Their modes are shared with the shell, so neither is changed. In place of `O_NONBLOCK`, each read
//! and write first asks whether it would block.

use std::fmt::Display;
use std::io;
use std::os::fd::{AsRawFd, BorrowedFd};

use acp_sansio::Printable;
use mio::unix::SourceFd;
use mio::{Interest, Registry, Token};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{Errno, read, retry_on_intr, write};
use rustix::stdio::{stdin, stdout};

const LONGEST_LINE: usize = 16 << 20;
/// With this much unwritten, the screen asks for no more.
const BACKLOG: usize = 64 << 10;
/// What a writable pipe takes without blocking, on every system.
const SAFE_WRITE: usize = 512;

/// Has the keyboard and the screen wake the loop.
pub(crate) fn register(registry: &Registry, token: Token) -> io::Result<()> {
    for (stream, interest) in [(stdin(), Interest::READABLE), (stdout(), Interest::WRITABLE)] {
        match registry.register(&mut SourceFd(&stream.as_raw_fd()), token, interest) {
            // A file cannot be watched, and need not be: it is always ready.
            Err(error) if Errno::from_io_error(&error) == Some(Errno::PERM) => {}
            other => other?,
        }
    }
    Ok(())
}

fn is_ready(stream: BorrowedFd<'_>, flags: PollFlags) -> io::Result<bool> {
    let at_once = Timespec::default();
    Ok(retry_on_intr(|| poll(&mut [PollFd::new(&stream, flags)], Some(&at_once)))? > 0)
}

#[derive(Default)]
pub(crate) struct Keyboard {
    line: Vec<u8>,
    pub has_ended: bool,
}

impl Keyboard {
    /// Reads once, and returns the lines that this completes. `None` if there was nothing to read.
    pub(crate) fn read(&mut self) -> io::Result<Option<Vec<String>>> {
        if self.has_ended || !is_ready(stdin(), PollFlags::IN)? {
            return Ok(None);
        }
        let mut buffer = [0; 16 * 1024];
        let count = retry_on_intr(|| read(stdin(), &mut buffer))?;
        self.has_ended = count == 0;
        let typed = if self.has_ended { b"\n" } else { &buffer[..count] };
        let mut lines = Vec::new();
        for part in typed.split_inclusive(|byte| *byte == b'\n') {
            self.line.extend(part);
            if self.line.len() > LONGEST_LINE {
                return Err(io::Error::other("a line of input is over 16 MiB"));
            } else if part.ends_with(b"\n") {
                lines.push(String::from_utf8_lossy(&std::mem::take(&mut self.line)).trim().into());
            }
        }
        Ok(Some(lines))
    }
}

/// Lines that each start with the number of the agent they are about, or 0 for the editor.
#[derive(Default)]
pub(crate) struct Screen {
    unwritten: Vec<u8>,
    written: usize,
    /// Who has left a line open.
    speaker: Option<usize>,
}

impl Screen {
    /// Adds to the agent's open line, or starts one.
    pub(crate) fn stream(&mut self, number: usize, text: &str) {
        for part in text.split_inclusive('\n') {
            if self.speaker != Some(number) {
                self.end_line();
                self.unwritten.extend(format!("{number}| ").bytes());
            }
            self.unwritten.extend(Printable(part).to_string().bytes());
            self.speaker = Some(number).filter(|_| !part.ends_with('\n'));
        }
    }

    /// Adds a remark on a line of its own.
    pub(crate) fn say(&mut self, number: usize, remark: impl Display) {
        self.end_line();
        for line in remark.to_string().lines() {
            self.unwritten.extend(format!("{number}* {}\n", Printable(line)).bytes());
        }
    }

    pub(crate) fn end_line(&mut self) {
        self.unwritten.extend(self.speaker.take().map(|_| b'\n'));
    }

    pub(crate) fn has_room(&self) -> bool {
        self.unwritten.len() - self.written < BACKLOG
    }

    pub(crate) fn is_written(&self) -> bool {
        self.unwritten.is_empty()
    }

    /// Writes what the screen takes now, up to a limit. Returns whether it took any.
    pub(crate) fn write(&mut self) -> io::Result<bool> {
        let (start, end) = (self.written, self.unwritten.len().min(self.written + BACKLOG));
        while self.written < end && is_ready(stdout(), PollFlags::OUT)? {
            let part = &self.unwritten[self.written..end.min(self.written + SAFE_WRITE)];
            self.written += retry_on_intr(|| write(stdout(), part))?;
        }
        let moved = self.written > start;
        if self.written * 2 >= self.unwritten.len() {
            self.unwritten.drain(..std::mem::take(&mut self.written));
        }
        Ok(moved)
    }
}
