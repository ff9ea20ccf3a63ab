//! The running example, and the agents to give it.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

/// Long enough that only a hang reaches it.
const FOREVER: Duration = Duration::from_secs(60);

pub(crate) fn example(name: &str) -> String {
    let path = env::current_exe().unwrap().parent().unwrap().with_file_name("examples").join(name);
    assert!(path.exists(), "run `cargo build --example {name}`, or a plain `cargo test`");
    path.into_os_string().into_string().unwrap()
}

pub(crate) fn probe() -> Vec<String> {
    vec![example("probe"), "agent".into()]
}

/// An agent that opens the session `s` and then runs `script`.
pub(crate) fn scripted(script: &str) -> Vec<String> {
    let opening = r#"read -r line; echo '{"id":0,"result":{"protocolVersion":1}}'
        read -r line; echo '{"id":1,"result":{"sessionId":"s"}}'"#;
    vec!["sh".into(), "-c".into(), format!("{opening}\n{script}")]
}

/// An agent that answers its first prompt with text, for ever.
pub(crate) fn flooder() -> Vec<String> {
    let content = serde_json::json!({ "type": "text", "text": "flood ".repeat(40) + "\n" });
    let update = format!(r#"{{"sessionUpdate":"agent_message_chunk","content":{content}}}"#);
    let params = format!(r#"{{"sessionId":"s","update":{update}}}"#);
    scripted(&format!(
        r#"read -r line; exec yes '{{"jsonrpc":"2.0","method":"session/update","params":{params}}}'"#
    ))
}

pub(crate) fn command(agents: &[Vec<String>]) -> Command {
    let mut command = Command::new(example("editor_loop"));
    command.args(agents.join(&"--and".to_owned())).stdin(Stdio::piped()).stdout(Stdio::piped());
    command
}

/// Its screen is read only as far as the test asks.
pub(crate) struct Editor {
    pub process: Child,
    lines: Receiver<String>,
}

impl Editor {
    /// Returns when every agent is ready.
    pub(crate) fn start(agents: &[Vec<String>]) -> Self {
        let editor = Self::spawn(&mut command(agents));
        agents.iter().for_each(|_| _ = editor.expect("* ready"));
        editor
    }

    pub(crate) fn spawn(command: &mut Command) -> Self {
        let mut process = command.spawn().unwrap();
        let (screen, (show, lines)) = (process.stdout.take(), mpsc::sync_channel(0));
        thread::spawn(move || {
            BufReader::new(screen?).lines().try_for_each(|line| show.send(line.unwrap())).ok()
        });
        Self { process, lines }
    }

    pub(crate) fn type_line(&self, line: &str) {
        self.process.stdin.as_ref().unwrap().write_all(format!("{line}\n").as_bytes()).unwrap();
    }

    /// The next line that holds `text`.
    #[track_caller]
    pub(crate) fn expect(&self, text: &str) -> String {
        let deadline = Instant::now() + FOREVER;
        while Instant::now() < deadline
            && let Ok(line) = self.lines.recv_timeout(FOREVER)
        {
            if line.contains(text) {
                return line;
            }
        }
        panic!("never shown: {text}");
    }

    pub(crate) fn status(&self, agent: usize) -> String {
        self.type_line(&format!("{agent} :status"));
        self.expect(&format!("{agent}* pid "))
    }

    pub(crate) fn pid(&self, agent: usize) -> String {
        self.status(agent).split([' ', ',']).nth(2).unwrap().into()
    }

    /// Reads the screen to its end.
    pub(crate) fn rest(&self) -> Vec<String> {
        let next = || match self.lines.recv_timeout(FOREVER) {
            Err(RecvTimeoutError::Timeout) => panic!("the screen never ended"),
            line => line.ok(),
        };
        std::iter::from_fn(next).collect()
    }

    pub(crate) fn wait(&mut self) -> ExitStatus {
        eventually("the editor's exit", || self.process.try_wait().unwrap().is_some());
        self.process.wait().unwrap()
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        // After a failure, this has it end its agents.
        if let Ok(None) = self.process.try_wait() {
            let editor = rustix::process::Pid::from_child(&self.process);
            rustix::process::kill_process(editor, rustix::process::Signal::TERM).unwrap();
        }
    }
}

#[track_caller]
pub(crate) fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let deadline = Instant::now() + FOREVER;
    while !holds() {
        assert!(Instant::now() < deadline, "never happened: {what}");
        thread::sleep(Duration::from_millis(20));
    }
}

/// A field of `/proc/PID/status`, unless the process is gone.
pub(crate) fn field(pid: impl std::fmt::Display, name: &str) -> Option<String> {
    let status = fs::read_to_string(format!("/proc/{pid}/status")).ok()?;
    status.lines().find_map(|line| Some(line.strip_prefix(name)?.strip_prefix(':')?.trim().into()))
}
