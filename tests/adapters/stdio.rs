//! Every kind of inherited stdio works, keeps its mode while in use, and is the connection's alone.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::process::{self, Command, Stdio};
use std::thread;

use acp_sansio::io::Channel;
use rustix::fs::{CWD, Mode, OFlags, fcntl_getfl, mkfifoat, open};
use rustix::pty::{OpenptFlags, ioctl_tiocgptpeer, openpt, unlockpt};
use rustix::termios::{OptionalActions, tcgetattr, tcsetattr};

use crate::rig::*;

on_every_adapter!(pipes, non_blocking_pipes, a_socket, a_terminal, files, an_abandoned_named_pipe);
on_every_adapter!(
    others_use_neither_pipes_nor_a_socket_nor_files,
    the_peer_sees_the_end_while_the_process_and_its_children_live,
    a_second_call_fails_and_leaves_the_first_alone,
    input_that_the_standard_library_read_ahead_is_not_lost,
    held_locks_of_the_standard_library_stop_nothing,
);

/// In the process under test, echoes stdin and exits. Otherwise returns its command.
async fn echo(adapter: Adapter) -> Command {
    if let Some(command) = rerun() {
        return command;
    }
    echo_and_exit(adapter.stdio()).await
}

async fn echo_and_exit(mut stdio: Channel) -> ! {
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

/// What the process sent once it was ready. The test harness has written before that.
fn after_ready(output: &[u8]) -> &str {
    str::from_utf8(output).unwrap().split_once("\nready\n").expect("the process got ready").1
}

/// A pipe that holds `text` and then ends.
fn holding(text: &str) -> io::PipeReader {
    let (reader, mut writer) = io::pipe().unwrap();
    writer.write_all(text.as_bytes()).unwrap();
    reader
}

async fn others_use_neither_pipes_nor_a_socket_nor_files(adapter: Adapter) {
    let Some(mut noisy) = rerun() else {
        print!("noise 1, ");
        let stdio = adapter.stdio();
        println!("noise 2,");
        assert!(sh("echo noise 3; cat").status().unwrap().success());
        assert_eq!(io::read_to_string(io::stdin()).unwrap(), "");
        echo_and_exit(stdio).await
    };
    let mut check = |stdin: Stdio, stdout: Stdio, output: &mut dyn Read| {
        let ended = noisy.stdin(stdin).stdout(stdout).output().unwrap();
        noisy.stdin(Stdio::null()).stdout(Stdio::null());
        let output = io::read_to_string(output).unwrap();
        assert!(!output.contains("noise"), "{output}");
        assert_eq!(after_ready(output.as_bytes()), "cancel\n");
        assert_eq!(String::from_utf8(ended.stderr).unwrap(), "noise 1, noise 2,\nnoise 3\n");
    };

    let (mut output, stdout) = io::pipe().unwrap();
    check(holding("cancel\n").into(), stdout.into(), &mut output);

    let (theirs, mut ours) = UnixStream::pair().unwrap();
    ours.write_all(b"cancel\n").unwrap();
    ours.shutdown(std::net::Shutdown::Write).unwrap();
    let [stdin, stdout] = twice(theirs);
    check(stdin.into(), stdout.into(), &mut ours);

    let folder = tempfile::tempdir().unwrap();
    let (input, output) = (folder.path().join("in"), folder.path().join("out"));
    fs::write(&input, "cancel\n").unwrap();
    let (stdin, stdout) = (File::open(input).unwrap(), File::create(&output).unwrap());
    check(stdin.into(), stdout.into(), &mut File::open(output).unwrap());
}

async fn the_peer_sees_the_end_while_the_process_and_its_children_live(adapter: Adapter) {
    let Some(mut lingering) = rerun() else {
        let mut stdio = adapter.stdio();
        // Both stay until the test closes the socket that is their stderr.
        let mut child = sh("cat <&2").spawn().unwrap();
        send(&mut stdio, b"\nready\nlast\n").await.unwrap();
        close(&mut stdio).await;
        child.wait().unwrap();
        process::exit(0)
    };
    let ((theirs, ours), (stderr, leash)) =
        (UnixStream::pair().unwrap(), UnixStream::pair().unwrap());
    let [stdin, stdout] = twice(theirs);
    let mut process =
        lingering.stdin(stdin).stdout(stdout).stderr(OwnedFd::from(stderr)).spawn().unwrap();
    drop(lingering);
    ours.set_read_timeout(Some(FOREVER)).unwrap();
    assert_eq!(after_ready(io::read_to_string(ours).unwrap().as_bytes()), "last\n");
    assert!(process.try_wait().unwrap().is_none());
    drop(leash);
    assert!(process.wait().unwrap().success());
}

/// Runs the process under test to its end on `input`, and gives what it sent.
fn answer_to(mut command: Command, input: &str) -> String {
    let ended = command.stdin(holding(input)).output().unwrap();
    assert!(ended.status.success(), "{}", String::from_utf8_lossy(&ended.stderr));
    after_ready(&ended.stdout).to_owned()
}

async fn a_second_call_fails_and_leaves_the_first_alone(adapter: Adapter) {
    let Some(command) = rerun() else {
        let stdio = adapter.stdio();
        assert_eq!(acp_sansio::smol::stdio().unwrap_err().kind(), io::ErrorKind::ResourceBusy);
        echo_and_exit(stdio).await
    };
    assert_eq!(answer_to(command, "first\n"), "first\n");
}

async fn input_that_the_standard_library_read_ahead_is_not_lost(adapter: Adapter) {
    let Some(command) = rerun() else {
        assert_eq!(io::stdin().lines().next().unwrap().unwrap(), "preamble");
        echo_and_exit(adapter.stdio()).await
    };
    // More than the library's buffer holds, so the rest has to follow in order.
    let messages = String::from_utf8(lines(3000)).unwrap();
    assert!(answer_to(command, &format!("preamble\n{messages}")) == messages);
}

async fn held_locks_of_the_standard_library_stop_nothing(adapter: Adapter) {
    let Some(command) = rerun() else {
        let _held = (io::stdin().lock(), io::stdout().lock());
        echo_and_exit(adapter.stdio()).await
    };
    assert_eq!(answer_to(command, "first\n"), "first\n");
}
