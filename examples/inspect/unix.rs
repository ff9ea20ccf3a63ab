//! Standing in for a process on Unix: its streams, its signals and its exit.

use std::fs::{File, Permissions};
use std::io::{self, PipeReader, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::fs::{OpenOptionsExt, PermissionsExt};
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Command, ExitCode, ExitStatus};
use std::thread;

use acp_sansio::Side;
use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::retry_on_intr;
use rustix::process::{Pid, Signal, kill_process};
use rustix::stdio::{dup2_stdin, dup2_stdout};
use signal_hook::consts::{SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use signal_hook::iterator::Signals;

use crate::record::Log;

pub(crate) fn create_private(path: &Path) -> io::Result<File> {
    let file = File::options().write(true).create(true).truncate(false).mode(0o600).open(path)?;
    // A device or a pipe is not ours to change.
    if file.metadata()?.is_file() {
        file.set_permissions(Permissions::from_mode(0o600))?;
        file.set_len(0)?;
    }
    Ok(file)
}

/// Runs the command until it has exited and what it wrote has been passed on. It stays in our
/// process group, so an editor that kills the group still gets it.
pub(crate) fn relay(command: &mut Command, log: &Log) -> io::Result<ExitStatus> {
    let mut signals = Signals::new([SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    let (exited, running) = io::pipe()?;
    let (no_input, no_output) = (File::open("/dev/null")?, File::create("/dev/null")?);
    let mut child = command.spawn()?;
    let (stdin, stdout) = child.stdin.take().zip(child.stdout.take()).expect("both are piped");

    let input = log.clone();
    thread::spawn(move || {
        input.pump(Side::Client, Stream(io::stdin(), None), stdin);
        report(dup2_stdin(no_input));
    });
    let (output, handle) = (log.clone(), signals.handle());
    let passing = thread::spawn(move || {
        output.pump(Side::Agent, Stream(stdout, Some(exited)), Stream(io::stdout(), None));
        report(dup2_stdout(no_output));
    });

    for signal in &mut signals {
        if child.try_wait()?.is_some() {
            break;
        }
        if let Some(signal) = Signal::from_named_raw(signal).filter(|_| signal != SIGCHLD) {
            report(kill_process(Pid::from_child(&child), signal));
        }
    }
    drop(running);
    // If the editor has stopped reading, a signal still ends the wait.
    thread::spawn(move || {
        _ = passing.join();
        handle.close();
    });
    signals.forever().find(|signal| *signal != SIGCHLD);
    child.wait()
}

pub(crate) fn exit_like(status: ExitStatus) -> ExitCode {
    let Some(signal) = status.signal() else {
        return ExitCode::from(status.code().unwrap_or(1) as u8);
    };
    report(signal_hook::low_level::emulate_default_handler(signal));
    ExitCode::from(128 + signal as u8)
}

fn report(outcome: Result<(), impl std::fmt::Display>) {
    if let Err(error) = outcome {
        eprintln!("inspect: {error}");
    }
}

/// Unbuffered, and waits even in non-blocking mode. Once the second pipe has ended, so does reading
/// when nothing is left: a descendant may hold the agent's output open for ever.
struct Stream<S>(S, Option<PipeReader>);

impl<S: AsFd> Stream<S> {
    fn wait(&self, ready: PollFlags) -> io::Result<bool> {
        let mut watched = vec![PollFd::new(&self.0, ready)];
        watched.extend(self.1.as_ref().map(|exited| PollFd::new(exited, PollFlags::IN)));
        retry_on_intr(|| poll(&mut watched, None))?;
        // The exit may have been seen after the stream was looked at, and before its last bytes.
        if watched[0].revents().is_empty() {
            retry_on_intr(|| poll(&mut watched, None))?;
        }
        Ok(!watched[0].revents().is_empty())
    }
}

impl<S: AsFd> Read for Stream<S> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if !self.wait(PollFlags::IN)? {
            return Ok(0);
        }
        Ok(retry_on_intr(|| rustix::io::read(&self.0, &mut *buffer))?)
    }
}

impl<S: AsFd> Write for Stream<S> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.wait(PollFlags::OUT)?;
        Ok(rustix::io::write(&self.0, bytes)?)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
