//! The `editor_loop` example as a process, with real subprocesses for its agents.
#![cfg(target_os = "linux")]

mod editor;

use std::fs::File;
use std::io::{Seek, Write};
use std::thread;
use std::time::Duration;

use editor::*;
use rustix::fs::fcntl_getfl;
use rustix::process::{Pid, Signal, kill_process};
use rustix::pty::{OpenptFlags, ioctl_tiocgptpeer, openpt, unlockpt};
use rustix::termios::tcgetattr;

#[test]
fn two_agents_have_turns_at_once_on_one_thread() {
    let mut editor = Editor::start(&[probe(), probe()]);
    editor.type_line("1 wait");
    editor.type_line("2 ask");
    editor.expect("2* allow Ask?  :1 Yes  :2 No");
    assert!(editor.status(1).contains("Running"));
    assert_eq!(field(editor.process.id(), "Threads").unwrap(), "1");

    editor.type_line("1 :stop");
    editor.expect("1* Cancelled");
    editor.type_line("2 :2");
    editor.expect("2| no");
    editor.type_line(":quit");
    assert!(editor.wait().success());
}

#[test]
fn it_answers_while_one_agent_floods_and_another_does_not_read() {
    let mut editor = Editor::start(&[flooder(), scripted("exec sleep 600"), probe()]);
    editor.type_line(&format!("2 {}", "x".repeat(3 << 20)));
    editor.type_line("1 go");
    editor.expect("1| flood");

    for round in 0..5 {
        editor.type_line(&format!("3 ping {round}"));
        editor.expect(&format!("3| ping {round}"));
        editor.expect("1| flood");
    }
    let unsent: usize = editor.status(2).rsplit(' ').nth(2).unwrap().parse().unwrap();
    assert!(unsent > 2 << 20, "{unsent}");
    assert_eq!(field(editor.process.id(), "Threads").unwrap(), "1");
    editor.type_line(":quit");
    assert!(editor.wait().success());
}

#[test]
fn what_an_agent_was_slow_to_read_reaches_it_whole() {
    let editor = Editor::start(&[probe()]);
    let agent = Pid::from_raw(editor.pid(1).parse().unwrap()).unwrap();
    let prompt: String = (0..400_000).map(|number| format!("{number},")).collect();
    kill_process(agent, Signal::STOP).unwrap();
    editor.type_line(&prompt);
    editor.type_line("after");
    eventually("the first prompt", || editor.status(1).contains("Running, 1 waiting"));

    kill_process(agent, Signal::CONT).unwrap();
    assert!(editor.expect("1| ") == format!("1| {prompt}"));
    editor.expect("1| after");
}

#[test]
fn a_screen_that_is_not_read_holds_the_flood_back_and_the_loop_sleeps() {
    let editor = Editor::start(&[flooder()]);
    editor.type_line("go");
    editor.expect("1| flood");
    let look = || ["State", "voluntary_ctxt_switches"].map(|name| field(editor.process.id(), name));
    eventually("a sleep that lasts", || {
        let before = look();
        thread::sleep(Duration::from_millis(200));
        before == look() && before[0].as_deref() == Some("S (sleeping)")
    });
    // Far more than was buffered, so the flood has started again.
    (0..40_000).for_each(|_| _ = editor.expect("1| flood"));
}

#[test]
fn a_dead_agent_is_reported_though_a_descendant_holds_its_pipes() {
    let dying = scripted("read -r line; sleep 600 & echo out of tea >&2; exit 3");
    let mut editor = Editor::start(&[dying, probe()]);
    editor.type_line("1 hello");
    editor.expect("1* gone: `sh` exited with status 3; its stderr ended: out of tea");
    editor.type_line("2 still here");
    editor.expect("2| still here");
    editor.type_line(":quit");
    assert_eq!(editor.wait().code(), Some(1));
}

#[test]
fn an_agent_that_cannot_start_is_named() {
    let output = command(&[probe(), vec!["/no/such/agent".into()]])
        .stderr(std::process::Stdio::piped())
        .output();
    let output = output.unwrap();
    assert!(String::from_utf8(output.stderr).unwrap().contains("cannot start `/no/such/agent`"));
    assert_eq!(output.status.code(), Some(1));
}

#[test]
fn quitting_or_a_signal_leaves_nothing_running() {
    for signal in [None, Some(Signal::INT)] {
        let note = tempfile::NamedTempFile::new().unwrap();
        let script =
            format!("trap '' TERM; sleep 600 & echo $! >'{}'; wait", note.path().display());
        let mut editor = Editor::start(&[scripted(&script), flooder()]);
        let descendant = || std::fs::read_to_string(&note).unwrap();
        eventually("the descendant", || descendant().ends_with('\n'));
        let pids = [editor.pid(1), editor.pid(2), descendant().trim().into()];
        editor.type_line("2 go");
        editor.expect("2| flood");

        match signal {
            Some(signal) => kill_process(Pid::from_child(&editor.process), signal).unwrap(),
            None => editor.type_line(":quit"),
        }
        assert!(editor.wait().success());
        // Reaping an orphan is the job of `init`, so a zombie counts.
        let has_ended = |pid| field(pid, "State").is_none_or(|state| state.starts_with('Z'));
        eventually("every end", || pids.iter().all(has_ended));
    }
}

#[test]
fn input_from_a_file_is_worked_through_to_its_end() {
    let mut script = tempfile::tempfile().unwrap();
    script.write_all(b"one\r\n\ntwo \x1b[2J\nask").unwrap();
    script.rewind().unwrap();
    let mut editor = Editor::spawn(command(&[probe()]).stdin(script));
    let mut said = editor.rest();
    said.retain(|line| line.starts_with("1| "));
    assert_eq!(said, ["1| one", "1| two \\u{1b}[2J", "1| cancelled"]);
    assert!(editor.wait().success());
}

#[test]
fn a_terminal_keeps_its_modes() {
    let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
    let mut keys = File::from(openpt(flags).unwrap());
    unlockpt(&keys).unwrap();
    let terminal = ioctl_tiocgptpeer(&keys, flags).unwrap();
    let modes =
        || format!("{:?}", (tcgetattr(&terminal).unwrap(), fcntl_getfl(&terminal).unwrap()));
    let (before, end) = (modes(), || terminal.try_clone().unwrap());

    let mut editor = Editor::spawn(command(&[probe()]).stdin(end()).stdout(end()));
    keys.write_all(b"hello\n\x04").unwrap();
    assert!(editor.wait().success());
    assert_eq!(modes(), before);
    let mut shown = std::io::BufRead::lines(std::io::BufReader::new(keys));
    drop(terminal);
    assert!(shown.any(|line| line.unwrap() == "1| hello"));
}
