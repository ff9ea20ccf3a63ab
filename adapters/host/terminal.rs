//! One command. A thread collects its output and another waits for its exit.

use std::fmt;
use std::future::poll_fn;
use std::io::{self, Read};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex, mpsc};
use std::time::Duration;

use async_lock::{OnceCell, SemaphoreGuardArc};
use futures_lite::future;

use super::output::Output;
use crate::io::interrupt::{Interrupt, interruptible};
use crate::io::thread;
use crate::io::timer::Timer;
use crate::lock;
use crate::process::Tree;
use crate::v1::schema::{TerminalExitStatus, TerminalOutputResponse};

/// How long after the exit the output may take to be read, when a descendant keeps it from ending.
const LAST_OUTPUT: Duration = Duration::from_millis(200);
/// How long a kill waits to see the exit. A command that has changed its user does not die of it.
const TO_DIE: Duration = Duration::from_secs(2);

/// A view of a command that the agent started, for showing it. It does not keep the command alive,
/// and still has the output after the agent has released the terminal.
#[derive(Clone)]
pub struct Terminal(Arc<Record>);

struct Record {
    output: Mutex<Output>,
    exit: OnceCell<TerminalExitStatus>,
}

/// The command itself. Dropping this kills its tree, without waiting.
pub(super) struct Running {
    pub terminal: Terminal,
    /// The waiting thread shares it, so whoever drops it last finds the command gone.
    tree: Arc<Mutex<Tree>>,
    _stop_reading: Interrupt,
    _slot: SemaphoreGuardArc,
}

impl Terminal {
    /// The output that is kept, and how the command ended if it has. It is as the command printed
    /// it, terminal escapes included.
    pub fn output(&self) -> TerminalOutputResponse {
        let exit_status = self.0.exit.get().cloned();
        let (text, truncated) = lock(&self.0.output).text(exit_status.is_some());
        TerminalOutputResponse { exit_status, ..TerminalOutputResponse::new(text, truncated) }
    }

    /// Waits, under any executor, until the command has ended and its output has been collected.
    pub async fn exited(&self) -> TerminalExitStatus {
        self.0.exit.wait().await.clone()
    }

    pub(super) async fn died(self) {
        let mut timer = Timer::default();
        let exited = async { drop(self.exited().await) };
        future::or(exited, poll_fn(|cx| timer.poll_after(cx, TO_DIE))).await;
    }
}

impl fmt::Debug for Terminal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Terminal").field("exit", &self.0.exit.get()).finish_non_exhaustive()
    }
}

impl Running {
    pub(super) fn start(
        command: Command,
        limit: usize,
        slot: SemaphoreGuardArc,
    ) -> io::Result<Self> {
        // One pipe for both streams keeps them in the order they were written.
        let (reader, writer) = io::pipe()?;
        let (mut reader, stop_reading) = interruptible(reader)?;
        let stdio = [Stdio::null(), writer.try_clone()?.into(), writer.into()];
        let (tree, _) = Tree::spawn(command, stdio)?;
        let wait = tree.waiter()?;
        let tree = Arc::new(Mutex::new(tree));
        let record = Arc::new(Record { output: Output::new(limit).into(), exit: OnceCell::new() });
        let running = Self {
            terminal: Terminal(record.clone()),
            tree: tree.clone(),
            _stop_reading: stop_reading,
            _slot: slot,
        };

        let (reading, all_read) = mpsc::channel::<()>();
        let collected = record.clone();
        thread::spawn("acp-terminal", move || {
            let (_reading, mut buffer) = (reading, vec![0; 32 * 1024]);
            while let Ok(count @ 1..) = reader.read(&mut buffer) {
                lock(&collected.output).push(&buffer[..count]);
            }
        })?;
        thread::spawn("acp-terminal-wait", move || {
            wait();
            // Either outcome ends the wait: the sender's drop or the timeout.
            _ = all_read.recv_timeout(LAST_OUTPUT);
            let status = lock(&tree).try_wait();
            drop(tree);
            // The status is lost only if other code in this process collected it.
            record
                .exit
                .get_or_init_blocking(|| status.ok().flatten().map(report).unwrap_or_default());
        })?;
        Ok(running)
    }

    pub(super) fn kill(&self) -> Terminal {
        lock(&self.tree).kill();
        self.terminal.clone()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.kill();
    }
}

fn report(status: ExitStatus) -> TerminalExitStatus {
    TerminalExitStatus {
        exit_code: status.code().map(i32::cast_unsigned),
        #[cfg(unix)]
        signal: std::os::unix::process::ExitStatusExt::signal(&status).map(|signal| {
            signal_hook::low_level::signal_name(signal)
                .map_or_else(|| signal.to_string(), Into::into)
        }),
        ..TerminalExitStatus::new()
    }
}
