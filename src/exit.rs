//! The report of a child process, which errors carry and transports make.

use std::fmt;

use crate::Printable;

/// How a child process ended.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Exit {
    /// The program's name, without its arguments.
    pub program: String,
    /// The exit code, if it exited by itself.
    pub code: Option<i32>,
    /// The signal that ended it. With neither this nor a code, it closed its output and ran on.
    pub signal: Option<i32>,
    /// The last of what it wrote to stderr.
    pub stderr: String,
}

impl Exit {
    /// The report for `program`.
    pub fn new(program: String, code: Option<i32>, signal: Option<i32>, stderr: String) -> Self {
        Self { program, code, signal, stderr }
    }
}

impl fmt::Display for Exit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}` ", Printable(&self.program))?;
        match (self.code, self.signal) {
            (Some(code), _) => write!(f, "exited with status {code}")?,
            (None, Some(signal)) => write!(f, "was ended by signal {signal}")?,
            (None, None) => f.write_str("closed its output")?,
        }
        match self.stderr.trim() {
            "" => Ok(()),
            tail => write!(f, "; its stderr ended: {}", Printable(tail)),
        }
    }
}
