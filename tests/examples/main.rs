//! The examples `client` and `agent`, as processes. `cargo test` builds them; to run only these
//! tests, use `cargo build --examples` first.

mod notes;
#[cfg(unix)]
mod scripted;

use std::io::{Read, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;
use std::{env, fs, io, thread};

fn example(name: &str) -> PathBuf {
    let folder = env::current_exe().unwrap().ancestors().nth(2).unwrap().join("examples");
    let path = folder.join(name).with_extension(env::consts::EXE_EXTENSION);
    assert!(path.exists(), "build the examples first: cargo build --examples");
    path
}

/// The client, with its stdout and stderr joined as on a terminal.
struct Client {
    child: Child,
    output: Receiver<Vec<u8>>,
    seen: Vec<u8>,
}

impl Client {
    fn start(folder: &tempfile::TempDir, arguments: &[&str]) -> Self {
        let (mut reader, writer) = io::pipe().unwrap();
        let child = Command::new(example("client"))
            .args(arguments)
            .current_dir(folder)
            .stdin(Stdio::piped())
            .stdout(writer.try_clone().unwrap())
            .stderr(writer)
            .spawn()
            .unwrap();
        let (sender, output) = mpsc::channel();
        thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(count @ 1..) = reader.read(&mut buffer) {
                _ = sender.send(buffer[..count].to_vec());
            }
        });
        Self { child, output, seen: Vec::new() }
    }

    fn types(&mut self, text: &str) -> &mut Self {
        self.child.stdin.as_mut().unwrap().write_all(text.as_bytes()).unwrap();
        self
    }

    fn text(&self) -> String {
        String::from_utf8_lossy(&self.seen).into()
    }

    /// Returns whether there was more.
    fn read(&mut self) -> bool {
        match self.output.recv_timeout(Duration::from_secs(60)) {
            Ok(bytes) => self.seen.extend(bytes),
            Err(RecvTimeoutError::Disconnected) => return false,
            Err(RecvTimeoutError::Timeout) => panic!("the client hangs after:\n{}", self.text()),
        }
        true
    }

    #[track_caller]
    fn shows(&mut self, text: &str) -> &mut Self {
        while !self.text().contains(text) {
            assert!(self.read(), "no {text:?} in:\n{}", self.text());
        }
        self
    }

    #[cfg(unix)]
    fn gets(&mut self, signal: rustix::process::Signal) -> &mut Self {
        rustix::process::kill_process(rustix::process::Pid::from_child(&self.child), signal)
            .unwrap();
        self
    }

    /// Waits for the exit with the input still open.
    #[track_caller]
    fn exits(&mut self, status: i32) -> String {
        while self.read() {}
        assert_eq!(self.child.wait().unwrap().code(), Some(status), "{}", self.text());
        self.text()
    }

    fn ends_input(&mut self) -> &mut Self {
        self.child.stdin = None;
        self
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

fn file(folder: &tempfile::TempDir, name: &str) -> Option<String> {
    fs::read_to_string(folder.path().join(name)).ok()
}
