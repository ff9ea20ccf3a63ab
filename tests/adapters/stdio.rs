//! Every kind of inherited stdio works, and keeps its mode while in use.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Write};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::process::{self, Command};
use std::thread;

use rustix::fs::{CWD, Mode, OFlags, fcntl_getfl, mkfifoat, open};
use rustix::pty::{OpenptFlags, ioctl_tiocgptpeer, openpt, unlockpt};
use rustix::termios::{OptionalActions, tcgetattr, tcsetattr};

use crate::rig::*;

on_every_adapter!(pipes, non_blocking_pipes, a_socket, a_terminal, files, an_abandoned_named_pipe);

/// In the process under test, echoes stdin and exits. Otherwise returns its command.
async fn echo(adapter: Adapter) -> Command {
    if let Some(command) = rerun() {
        return command;
    }
    let mut stdio = adapter.stdio();
    send(&mut stdio, b"\nready\n").await.unwrap();
    while let Some(bytes) = receive(&mut stdio).await.unwrap() {
        send(&mut stdio, &bytes).await.unwrap();
    }
    close(&mut stdio).await;
    process::exit(0)
}

/// `theirs` are the process's stdin and stdout; `ours` are the other ends.
fn converse(mut echo: Command, theirs: [OwnedFd; 2], ours: [OwnedFd; 2]) {
    let modes = || theirs.each_ref().map(|fd| fcntl_getfl(fd).unwrap());
    let before = modes();
    let [stdin, stdout] = theirs.each_ref().map(|fd| fd.try_clone().unwrap());
    let mut process = echo.stdin(stdin).stdout(stdout).spawn().unwrap();
    let [mut input, output] = ours.map(File::from);
    let mut output = BufReader::new(output).lines().map(Result::unwrap);
    output.find(|line| line == "ready").unwrap();

    thread::scope(|scope| {
        scope.spawn(|| input.write_all(&lines(100_000)).unwrap());
        assert!(output.by_ref().take(100_000).eq((1..=100_000).map(|n| n.to_string())));
    });
    assert_eq!(modes(), before);
    process.kill().unwrap();
    process.wait().unwrap();
}

fn converse_on_pipes(echo: Command, non_blocking: bool) {
    let ((stdin, input), (output, stdout)) = (io::pipe().unwrap(), io::pipe().unwrap());
    let theirs: [OwnedFd; 2] = [stdin.into(), stdout.into()];
    theirs.iter().for_each(|fd| rustix::io::ioctl_fionbio(fd, non_blocking).unwrap());
    converse(echo, theirs, [input.into(), output.into()]);
}

fn twice(fd: impl Into<OwnedFd>) -> [OwnedFd; 2] {
    let fd = fd.into();
    [fd.try_clone().unwrap(), fd]
}

async fn pipes(adapter: Adapter) {
    converse_on_pipes(echo(adapter).await, false);
}

async fn non_blocking_pipes(adapter: Adapter) {
    converse_on_pipes(echo(adapter).await, true);
}

async fn a_socket(adapter: Adapter) {
    let (theirs, ours) = UnixStream::pair().unwrap();
    converse(echo(adapter).await, twice(theirs), twice(ours));
}

async fn a_terminal(adapter: Adapter) {
    let echo = echo(adapter).await;
    let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
    let ours = openpt(flags).unwrap();
    unlockpt(&ours).unwrap();
    let theirs = ioctl_tiocgptpeer(&ours, flags).unwrap();
    let mut raw = tcgetattr(&theirs).unwrap();
    raw.make_raw();
    tcsetattr(&theirs, OptionalActions::Now, &raw).unwrap();
    converse(echo, twice(theirs), twice(ours));
}

async fn files(adapter: Adapter) {
    let (mut echo, folder) = (echo(adapter).await, tempfile::tempdir().unwrap());
    let (input, output) = (folder.path().join("in"), folder.path().join("out"));
    fs::write(&input, lines(100_000)).unwrap();
    echo.stdin(File::open(input).unwrap()).stdout(File::create(&output).unwrap());
    assert!(echo.status().unwrap().success());
    assert!(fs::read(output).unwrap().ends_with(&[&b"ready\n"[..], &lines(100_000)].concat()));
}

async fn an_abandoned_named_pipe(adapter: Adapter) {
    let (mut echo, folder) = (echo(adapter).await, tempfile::tempdir().unwrap());
    let path = folder.path().join("fifo");
    mkfifoat(CWD, &path, Mode::RWXU).unwrap();
    let stdin = open(&path, OFlags::NONBLOCK | OFlags::CLOEXEC, Mode::empty()).unwrap();
    fs::write(&path, "left behind\n").unwrap();
    assert!(echo.stdin(stdin).output().unwrap().stdout.ends_with(b"ready\nleft behind\n"));
}
