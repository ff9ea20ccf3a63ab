//! Driving a transport by hand, under each adapter.

use std::future::poll_fn;
use std::process::Command;
use std::time::{Duration, Instant};
use std::{env, fs, io, thread};

use acp_sansio::blocking::Attended;
use acp_sansio::io::Channel;
use acp_sansio::process::Launch;
use acp_sansio::transport::{Input, Transport};

/// Long enough that only a hang reaches it.
pub(crate) const FOREVER: Duration = Duration::from_secs(60);

#[derive(Clone, Copy)]
pub(crate) enum Adapter {
    Blocking,
    Smol,
    Tokio,
}

impl Adapter {
    pub(crate) fn run<T>(self, future: impl Future<Output = T>) -> T {
        match self {
            Self::Blocking => acp_sansio::blocking::block_on(future),
            Self::Smol => smol::block_on(future),
            Self::Tokio => {
                let runtime = tokio::runtime::Builder::new_current_thread().enable_io().build();
                runtime.unwrap().block_on(future)
            }
        }
    }

    pub(crate) fn spawn(self, launch: impl Into<Launch>) -> io::Result<Channel> {
        match self {
            Self::Blocking => acp_sansio::blocking::spawn(launch).map(Attended::into_inner),
            Self::Smol => acp_sansio::smol::spawn(launch),
            Self::Tokio => acp_sansio::tokio::spawn(launch),
        }
    }

    pub(crate) fn stdio(self) -> Channel {
        let channel = match self {
            Self::Blocking => acp_sansio::blocking::stdio().map(Attended::into_inner),
            Self::Smol => acp_sansio::smol::stdio(),
            Self::Tokio => acp_sansio::tokio::stdio(),
        };
        channel.unwrap()
    }
}

/// Makes three tests of each `async fn(Adapter)`.
macro_rules! on_every_adapter {
    ($($test:ident),* $(,)?) => {$(
        mod $test {
            use crate::rig::Adapter::{Blocking, Smol, Tokio};
            #[test] fn blocking() { Blocking.run(super::$test(Blocking)) }
            #[test] fn smol() { Smol.run(super::$test(Smol)) }
            #[test] fn tokio() { Tokio.run(super::$test(Tokio)) }
        }
    )*};
}

pub(crate) fn sh(script: &str) -> Command {
    let mut command = Command::new("sh");
    command.args(["-c", script]);
    command
}

/// The command that runs the current test again in a process of its own; `None` in that process.
pub(crate) fn rerun() -> Option<Command> {
    const MARK: &str = "ADAPTERS_TEST_RERUN";
    env::var_os(MARK).is_none().then(|| {
        let mut command = Command::new(env::current_exe().unwrap());
        let test = thread::current().name().unwrap().to_owned();
        command.args(["--exact", &test, "--nocapture"]).env(MARK, "1");
        command
    })
}

/// Whether the current test has this process to itself. If not, it is run in one that it has.
pub(crate) fn is_alone() -> bool {
    let Some(mut alone) = rerun() else { return true };
    let output = alone.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    false
}

pub(crate) async fn send(channel: &mut impl Transport, mut bytes: &[u8]) -> io::Result<()> {
    while !bytes.is_empty() {
        bytes = &bytes[poll_fn(|cx| channel.poll_send(cx, bytes)).await?..];
    }
    poll_fn(|cx| channel.poll_flush(cx)).await
}

pub(crate) async fn receive(channel: &mut impl Transport) -> io::Result<Option<Vec<u8>>> {
    let owned = |input: Input<'_>| match input {
        Input::Bytes(bytes) | Input::Message(bytes) => Some(bytes.to_vec()),
        Input::End => None,
        other => unreachable!("{other:?}"),
    };
    poll_fn(|cx| channel.poll_receive(cx).map_ok(owned)).await
}

pub(crate) async fn receive_line(channel: &mut impl Transport) -> String {
    let mut line = Vec::new();
    while !line.ends_with(b"\n") {
        line.extend(receive(channel).await.unwrap().expect("a whole line"));
    }
    String::from_utf8(line).unwrap().trim_end().to_owned()
}

pub(crate) async fn receive_all(channel: &mut impl Transport) -> Vec<u8> {
    let mut all = Vec::new();
    while let Some(bytes) = receive(channel).await.unwrap() {
        all.extend(bytes);
    }
    all
}

pub(crate) async fn close(channel: &mut impl Transport) {
    poll_fn(|cx| channel.poll_close(cx)).await;
}

/// Numbered lines, so that a loss or a swap shows.
pub(crate) fn lines(count: usize) -> Vec<u8> {
    (1..=count).flat_map(|number| format!("{number}\n").into_bytes()).collect()
}

#[track_caller]
pub(crate) fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < FOREVER, "never happened: {what}");
        thread::sleep(Duration::from_millis(5));
    }
}

/// The state letter of a process: `Z` for a zombie, and `None` once it is reaped.
pub(crate) fn state(pid: impl std::fmt::Display) -> Option<char> {
    fs::read_to_string(format!("/proc/{pid}/stat")).ok()?.rsplit(") ").next()?.chars().next()
}

/// Reaping an orphan is the job of `init`, so a zombie counts.
pub(crate) fn assert_ends(pid: &str) {
    eventually("the descendant's end", || matches!(state(pid), None | Some('Z')));
}
