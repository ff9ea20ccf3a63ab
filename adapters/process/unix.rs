//! A tree on Unix: a process group.
//!
//! The group's id is its leader's pid, which the system may hand out again once the leader has been
//! reaped. So an exit is only peeked at, and the leader is reaped after the last signal.

use std::io;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus};

use rustix::io::retry_on_intr;
use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process_group, waitid};

use super::Pipes;

#[derive(Debug)]
pub(super) struct Group {
    leader: Child,
    /// The pid is no longer ours to signal.
    reaped: bool,
}

impl Group {
    pub(super) fn spawn(mut command: Command) -> io::Result<(Self, Pipes)> {
        let mut leader = command.process_group(0).spawn()?;
        let (stdin, stdout) = (leader.stdin.take(), leader.stdout.take());
        let pipes = Pipes { stdin, stdout, stderr: leader.stderr.take() };
        Ok((Self { leader, reaped: false }, pipes))
    }

    pub(super) fn id(&self) -> u32 {
        self.leader.id()
    }

    pub(super) fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        if self.reaped {
            return self.leader.try_wait();
        }
        peek(Pid::from_child(&self.leader), WaitIdOptions::NOHANG)
            .inspect_err(|_| self.reaped = true)
    }

    pub(super) fn waiter(&self) -> io::Result<impl FnOnce() + Send + use<>> {
        let pid = (!self.reaped).then(|| Pid::from_child(&self.leader));
        // A failure means that the process is gone, which is what was waited for.
        Ok(move || _ = pid.map(|pid| peek(pid, WaitIdOptions::empty())))
    }

    pub(super) fn terminate(&mut self) {
        self.signal(Signal::TERM);
    }

    pub(super) fn kill(&mut self) {
        self.signal(Signal::KILL);
    }

    fn signal(&mut self, signal: Signal) {
        if self.try_wait().is_ok() && !self.reaped {
            // It fails when nobody is left whom we may signal, and then there is no more to do.
            _ = kill_process_group(Pid::from_child(&self.leader), signal);
        }
    }

    /// Reaps the leader if it has exited. No signal is sent after that.
    pub(super) fn release(&mut self) {
        self.reaped = self.reaped || !matches!(self.leader.try_wait(), Ok(None));
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        self.kill();
        // A leader that we may not kill, because it changed its user, is not waited for.
        if !self.reaped && self.leader.kill().is_ok() {
            _ = self.leader.wait();
        }
    }
}

fn peek(pid: Pid, options: WaitIdOptions) -> io::Result<Option<ExitStatus>> {
    let options = options | WaitIdOptions::EXITED | WaitIdOptions::NOWAIT;
    let status = retry_on_intr(|| waitid(WaitId::Pid(pid), options))?;
    Ok(status.map(|status| {
        let code = status.exit_status().unwrap_or(0);
        ExitStatus::from_raw(status.terminating_signal().unwrap_or(code << 8))
    }))
}

pub(super) fn signal(status: ExitStatus) -> Option<i32> {
    status.signal()
}

/// The system searches `PATH` by itself.
pub(super) fn resolve(command: Command) -> Command {
    command
}
