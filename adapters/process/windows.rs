//! A tree on Windows: a job object, which kills its processes when its last handle closes.

use std::ffi::OsStr;
use std::os::windows::io::AsRawHandle;
use std::path::Path;
use std::process::{Command, ExitStatus};
use std::{env, io};

use process_wrap::std::{ChildWrapper, CommandWrap, CreationFlags, JobObject, KillOnDrop};
use windows::Win32::Foundation::HANDLE;
use windows::Win32::System::Threading::{CREATE_NO_WINDOW, INFINITE, WaitForSingleObject};

use super::Pipes;

#[derive(Debug)]
pub(super) struct Group(Box<dyn ChildWrapper>);

impl Group {
    pub(super) fn spawn(command: Command) -> io::Result<(Self, Pipes)> {
        // With a hidden console of its own, the child opens no window and misses our Ctrl-C.
        let mut job = CommandWrap::from(command)
            .wrap(CreationFlags(CREATE_NO_WINDOW.0))
            .wrap(KillOnDrop)
            .wrap(JobObject)
            .spawn()?;
        let (stdin, stdout) = (job.stdin().take(), job.stdout().take());
        let pipes = Pipes { stdin, stdout, stderr: job.stderr().take() };
        Ok((Self(job), pipes))
    }

    pub(super) fn id(&self) -> u32 {
        self.0.id()
    }

    /// Asks the process, because the job counts as running until it is empty.
    pub(super) fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        self.0.inner_mut().try_wait()
    }

    #[expect(unsafe_code, reason = "`std` can only wait on a child that it borrows mutably")]
    pub(super) fn waiter(&self) -> io::Result<impl FnOnce() + Send + use<>> {
        let process = self.0.process_handle().ok_or(io::ErrorKind::Unsupported)?;
        let process = process.try_clone_to_owned()?;
        // SAFETY: the closure owns the handle, so it stays open for the whole wait.
        Ok(move || _ = unsafe { WaitForSingleObject(HANDLE(process.as_raw_handle()), INFINITE) })
    }

    pub(super) fn terminate(&mut self) {
        self.kill();
    }

    pub(super) fn kill(&mut self) {
        // Should this fail, closing the job kills them.
        _ = self.0.start_kill();
    }

    /// Windows leaves no zombies.
    pub(super) fn release(&mut self) {}
}

pub(super) fn signal(_: ExitStatus) -> Option<i32> {
    None
}

/// Points a bare name at its `.cmd` or `.bat` shim, which is how npm installs programs. `std` only
/// looks for `.exe`, but given the shim's path it runs it with the arguments safely quoted.
pub(super) fn resolve(mut command: Command) -> Command {
    let is = |text: &OsStr, name: &str| text.eq_ignore_ascii_case(name);
    let path = match command.get_envs().find(|(name, _)| is(name, "PATH")) {
        Some((_, path)) => path.map(OsStr::to_owned),
        None => env::var_os("PATH"),
    };
    let directory = command.get_current_dir().map(Path::to_owned);
    let base = directory.as_deref().unwrap_or(Path::new("."));
    let shim = which::which_in(command.get_program(), path, base)
        .ok()
        .filter(|found| found.extension().is_some_and(|end| is(end, "cmd") || is(end, "bat")));
    let Some(shim) = shim else { return command };

    let mut resolved = Command::new(shim);
    resolved.args(command.get_args());
    // There is no getter for `env_clear`, but after it a removal is not recorded.
    const UNUSED: &str = "ACP_SANSIO_UNUSED";
    if !command.env_remove(UNUSED).get_envs().any(|(name, _)| name == UNUSED) {
        resolved.env_clear();
    }
    for (name, value) in command.get_envs() {
        match value {
            Some(value) => resolved.env(name, value),
            None => resolved.env_remove(name),
        };
    }
    if let Some(directory) = directory {
        resolved.current_dir(directory);
    }
    resolved
}
