//! Ready-made file and terminal services for a client.
//!
//! A [`Host`] answers `fs/read_text_file`, `fs/write_text_file` and the five `terminal/*` methods.
//! It needs no runtime, and does its work on threads of its own, so that a slow disk or a silent
//! command never holds up the connection.
//!
//! | You drive the connection with | Use |
//! | --- | --- |
//! | the handler traits | `v1::client(info, handler).host(host)` |
//! | `blocking::Connection` or `blocking::Pump` | `Host::serve` |
//! | a loop of your own | [`Host::start`] |
//!
//! There are no sessions to register. Files, and a command's working directory, are confined to the
//! [roots](crate::rpc::Connection::roots) that the connection saw you give the session. A
//! session without any is refused. Commands are killed when their session or connection ends.
//!
//! **A command is not sandboxed.** It runs as the user, with this process's environment, and can
//! reach whatever they can. So none runs unless [`Host::approve_commands`] lets it.

mod events;
mod files;
mod handlers;
mod output;
mod roots;
mod sessions;
mod terminal;
mod terminals;
mod work;

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use async_lock::Semaphore;

use crate::v1::schema::ClientCapabilities;
pub use events::Answer;
pub use terminal::Terminal;
pub use terminals::Proposal;
use work::JobQueue;

type FileHook<T> = Arc<dyn Fn(&Path, &str) -> T + Send + Sync>;
type UnsavedHook = Arc<dyn Fn(&Path) -> Option<String> + Send + Sync>;
type CommandHook = Arc<dyn Fn(&Proposal) -> bool + Send + Sync>;

/// File and terminal services, with their limits and hooks.
///
/// Files are served one at a time in the order they were asked for, and clones share that queue, so
/// give each connection a host of its own. Hooks run on the host's threads and may block, as to ask
/// the user. The paths they get have passed the check, and start with a root as you named it.
#[derive(Clone)]
pub struct Host {
    unsaved: UnsavedHook,
    approve_write: FileHook<bool>,
    written: FileHook<()>,
    approve_command: Option<CommandHook>,
    missing_as_empty: Option<bool>,
    most_read: usize,
    most_output: usize,
    slots: Arc<Semaphore>,
    files: JobQueue,
    outputs: JobQueue,
}

impl Host {
    /// A host that reads and writes files, and runs no commands yet.
    pub fn new() -> Self {
        Self {
            unsaved: Arc::new(|_| None),
            approve_write: Arc::new(|_, _| true),
            written: Arc::new(|_, _| ()),
            approve_command: None,
            missing_as_empty: None,
            most_read: 16 << 20,
            most_output: 1 << 20,
            slots: Arc::new(Semaphore::new(128)),
            files: JobQueue::default(),
            outputs: JobQueue::default(),
        }
    }

    /// Serves terminals, and runs each command for which `approve` returns true.
    #[must_use]
    pub fn approve_commands(
        mut self,
        approve: impl Fn(&Proposal) -> bool + Send + Sync + 'static,
    ) -> Self {
        self.approve_command = Some(Arc::new(approve));
        self
    }

    /// Asks `buffer` before each read, and takes the text it gives in place of the file's.
    #[must_use]
    pub fn unsaved(
        mut self,
        buffer: impl Fn(&Path) -> Option<String> + Send + Sync + 'static,
    ) -> Self {
        self.unsaved = Arc::new(buffer);
        self
    }

    /// Makes only those writes for whose path and text `approve` returns true. This is the place
    /// to guard files that get executed, such as Git's hooks.
    #[must_use]
    pub fn approve_writes(
        mut self,
        approve: impl Fn(&Path, &str) -> bool + Send + Sync + 'static,
    ) -> Self {
        self.approve_write = Arc::new(approve);
        self
    }

    /// Calls `written` with the path and text after each write, before the agent hears of it, so
    /// that an open buffer can follow.
    #[must_use]
    pub fn on_written(mut self, written: impl Fn(&Path, &str) + Send + Sync + 'static) -> Self {
        self.written = Arc::new(written);
        self
    }

    /// Whether a file that does not exist reads as empty, instead of failing with -32002. Unless
    /// set, it does only for Gemini CLI, which reads a file before creating it and gives up on any
    /// error.
    #[must_use]
    pub fn missing_as_empty(mut self, empty: bool) -> Self {
        self.missing_as_empty = Some(empty);
        self
    }

    /// The most bytes that one read may give: 16 MiB unless set. A larger file can be read in parts.
    #[must_use]
    pub fn max_read(mut self, bytes: usize) -> Self {
        self.most_read = bytes;
        self
    }

    /// The most bytes of output that a terminal keeps, whatever the agent asks: 1 MiB unless set.
    #[must_use]
    pub fn max_output(mut self, bytes: usize) -> Self {
        self.most_output = bytes;
        self
    }

    /// The most terminals that may be waiting for approval or unreleased: 128 unless set.
    #[must_use]
    pub fn max_terminals(mut self, count: usize) -> Self {
        self.slots = Arc::new(Semaphore::new(count));
        self
    }

    /// Switches on what this host serves, in the capabilities for `initialize`.
    pub fn advertise(&self, capabilities: &mut ClientCapabilities) {
        capabilities.fs.read_text_file = true;
        capabilities.fs.write_text_file = true;
        capabilities.terminal |= self.approve_command.is_some();
    }
}

impl Default for Host {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Host {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let runs_commands = self.approve_command.is_some();
        f.debug_struct("Host").field("runs_commands", &runs_commands).finish_non_exhaustive()
    }
}
