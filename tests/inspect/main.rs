//! The example `inspect`, run as a user runs it.
#![cfg(unix)]

use std::fs::{self, Permissions};
use std::io::{BufRead, BufReader, Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use acp_sansio::Side;
use acp_sansio::testing::transcript::{self, Entry};
use rustix::process::{Pid, Signal, kill_process};
use tempfile::NamedTempFile;

fn inspect(verb: &str, file: &Path) -> Command {
    let tests = std::env::current_exe().unwrap();
    let program = tests.ancestors().nth(2).unwrap().join("examples/inspect");
    assert!(program.exists(), "build the example first, as a plain `cargo test` does");
    let mut command = Command::new(program);
    command.arg(verb).arg(file).stdin(Stdio::piped()).stdout(Stdio::piped());
    command
}

fn record(script: &str) -> (NamedTempFile, Child) {
    let file = NamedTempFile::new().unwrap();
    fs::write(&file, "old and long ".repeat(1000)).unwrap();
    fs::set_permissions(&file, Permissions::from_mode(0o666)).unwrap();
    let child = inspect("record", file.path()).args(["--", "sh", "-c", script]).spawn().unwrap();
    (file, child)
}

fn lines_of(from: Side, file: &NamedTempFile) -> Vec<String> {
    let entries = transcript::parse(&fs::read(file).unwrap()).unwrap();
    entries.into_iter().filter(|(_, it)| it.from == from).map(|(_, it)| it.line).collect()
}

#[test]
fn record_passes_bytes_the_end_of_input_and_the_status_and_keeps_its_file_private() {
    let (file, mut child) = record("cat; exit 7");
    let long = "x".repeat(1 << 20);
    let input = [b"a\r\n\xff\n\n", long.as_bytes()].concat();
    let (mut stdin, bytes) = (child.stdin.take().unwrap(), input.clone());
    let writer = std::thread::spawn(move || stdin.write_all(&bytes));
    let output = child.wait_with_output().unwrap();
    writer.join().unwrap().unwrap();
    assert!(output.stdout == input);
    assert_eq!(output.status.code(), Some(7));
    for from in [Side::Client, Side::Agent] {
        assert!(lines_of(from, &file) == ["a\r", "\u{fffd}", "", &long]);
    }
    assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn record_forwards_termination_and_ends_as_the_agent_did() {
    let handles = "trap 'echo bye; exit 3' TERM; echo ready; while :; do sleep 0.05; done";
    for (script, last, ending) in
        [(handles, "bye\n", (Some(3), None)), ("echo ready; exec cat", "", (None, Some(15)))]
    {
        let (_file, mut child) = record(script);
        let mut stdout = BufReader::new(child.stdout.take().unwrap());
        stdout.read_line(&mut String::new()).unwrap();
        kill_process(Pid::from_child(&child), Signal::TERM).unwrap();
        assert_eq!(std::io::read_to_string(stdout).unwrap(), last);
        let status = child.wait().unwrap();
        assert_eq!((status.code(), status.signal()), ending);
    }
}

#[test]
fn record_ends_with_the_agent_though_a_descendant_holds_its_output() {
    let (file, mut child) = record("exec 3<&0; cat <&3 & echo last");
    let _still_open = child.stdin.take();
    assert_eq!(child.wait_with_output().unwrap().stdout, b"last\n");
    assert_eq!(lines_of(Side::Agent, &file), ["last"]);
}

#[test]
fn record_closes_its_output_when_the_agent_does() {
    let (_file, mut child) = record("exec cat >/dev/null");
    assert_eq!(child.stdout.take().unwrap().read(&mut [0]).unwrap(), 0);
    assert!(child.wait().unwrap().success());
}

#[test]
fn record_names_a_command_that_does_not_exist() {
    let file = NamedTempFile::new().unwrap();
    let output = inspect("record", file.path()).args(["--", "/no/such/agent"]).output().unwrap();
    assert_eq!(output.status.code(), Some(127));
    assert!(String::from_utf8(output.stderr).unwrap().contains("`/no/such/agent`"));
}

#[test]
fn check_exits_with_its_verdict() {
    let check = |file: &Path| {
        let output = inspect("check", file).output().unwrap();
        (
            output.status.code().unwrap(),
            String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
        )
    };
    let mut text = Vec::new();
    let offer = r#"{"jsonrpc":"2.0","id":0,"method":"initialize","params":{"protocolVersion":1}}"#;
    Entry::new(Side::Client, offer).write(&mut text);
    Entry::new(Side::Agent, r#"{"jsonrpc":"2.0","id":0,"result":{"protocolVersion":1}}"#)
        .write(&mut text);
    let file = NamedTempFile::new().unwrap();
    fs::write(&file, &text).unwrap();
    assert_eq!(check(file.path()), (0, "2 messages, 0 breaches\n".into()));

    Entry::new(Side::Agent, "42").write(&mut text);
    fs::write(&file, &text).unwrap();
    let finding = "line 3: agent: breach: the line is no JSON-RPC message (rule rpc.envelope)";
    assert_eq!(check(file.path()), (1, format!("{finding}\n3 messages, 1 breaches\n")));

    fs::write(&file, offer).unwrap();
    for (path, cause) in
        [(file.path(), "line 1 is not"), (Path::new("/no/such/file"), "No such file")]
    {
        let (code, output) = check(path);
        assert!(code == 2 && output.contains(cause), "{output}");
    }
}

#[test]
fn an_empty_transcript_is_an_error() {
    let file = NamedTempFile::new().unwrap();
    let output = inspect("check", file.path()).stderr(Stdio::piped()).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("no messages"));
}
