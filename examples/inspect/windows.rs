//! Standing in for a process on Windows, where a job object ends it when we are ended.

use std::fs::File;
use std::io;
use std::path::Path;
use std::process::{Command, ExitCode, ExitStatus, Stdio};
use std::thread;

use acp_sansio::Side;
use acp_sansio::process::Tree;

use crate::record::Log;

/// The file has the access list of its folder; in a user's profile, that is private.
pub(crate) fn create_private(path: &Path) -> io::Result<File> {
    File::create(path)
}

pub(crate) fn relay(command: &mut Command, log: &Log) -> io::Result<ExitStatus> {
    let mut copy = Command::new(command.get_program());
    copy.args(command.get_args());
    let (mut tree, pipes) = Tree::spawn(copy, [Stdio::piped(), Stdio::piped(), Stdio::inherit()])?;
    let (stdin, stdout) = pipes.stdin.zip(pipes.stdout).expect("both are piped");
    let (input, output) = (log.clone(), log.clone());
    thread::spawn(move || input.pump(Side::Client, io::stdin(), stdin));
    let passing = thread::spawn(move || output.pump(Side::Agent, stdout, io::stdout()));
    tree.waiter()?();
    let status = tree.try_wait()?.ok_or_else(|| io::Error::other("it cannot be waited for"));
    // A descendant may hold the output open.
    tree.kill();
    _ = passing.join();
    status
}

pub(crate) fn exit_like(status: ExitStatus) -> ExitCode {
    std::process::exit(status.code().unwrap_or(1))
}
