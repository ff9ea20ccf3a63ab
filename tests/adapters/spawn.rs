//! A child process as a transport.

use std::future::poll_fn;
use std::io::ErrorKind;
use std::process::Command;
use std::sync::mpsc;
use std::time::Duration;

use acp_sansio::process::Launch;
use acp_sansio::transport::Transport;
use acp_sansio::v1;
use rustix::process::{Pid, getpgid};

use crate::rig::*;

on_every_adapter!(
    the_exit_follows_all_output,
    the_exit_ends_input_though_a_descendant_holds_the_pipe,
    the_exit_ends_input_though_a_descendant_floods_the_pipe,
    a_child_that_only_closes_its_output_ends_input,
    writing_to_a_dead_child_leads_to_its_exit,
    writing_to_a_deaf_child_fails_with_its_name,
    a_large_message_goes_both_ways,
    closing_lets_a_child_finish_writing,
    closing_terminates_the_tree_and_waits_for_its_cleanup,
    closing_kills_a_tree_that_ignores_the_request,
    closing_waits_as_long_as_the_launcher_was_told,
    an_agent_that_is_left_in_a_turn_gets_the_grace_to_exit,
    dropping_kills_and_reaps,
    a_stderr_flood_is_drained_and_its_tail_bounded,
    the_grace_ends,
);

async fn the_exit_follows_all_output(adapter: Adapter) {
    let mut child = adapter.spawn(sh("seq 100000; echo no key >&2; exit 3")).unwrap();
    assert!(receive_all(&mut child).await == lines(100_000));
    let report = child.exit().unwrap().to_string();
    assert_eq!(report, "`sh` exited with status 3; its stderr ended: no key");
}

async fn the_exit_ends_input_though_a_descendant_holds_the_pipe(adapter: Adapter) {
    let mut child = adapter.spawn(sh("sleep 600 & echo $!; echo bye >&2; kill -9 $$")).unwrap();
    let descendant = String::from_utf8(receive_all(&mut child).await).unwrap();
    let exit = child.exit().unwrap();
    assert_eq!((exit.code, exit.signal, &*exit.stderr), (None, Some(9), "bye\n"));
    close(&mut child).await;
    assert_ends(descendant.trim());
}

async fn the_exit_ends_input_though_a_descendant_floods_the_pipe(adapter: Adapter) {
    let mut child = adapter.spawn(sh("yes & exit 4")).unwrap();
    while receive(&mut child).await.unwrap().is_some() {}
    assert_eq!(child.exit().unwrap().code, Some(4));
}

async fn a_child_that_only_closes_its_output_ends_input(adapter: Adapter) {
    let mut child = adapter.spawn(sh("exec sleep 600 >&-")).unwrap();
    assert_eq!(receive_all(&mut child).await, b"");
    assert_eq!(child.exit().unwrap().to_string(), "`sh` closed its output");
}

async fn writing_to_a_dead_child_leads_to_its_exit(adapter: Adapter) {
    let mut child = adapter.spawn(sh("echo last; exit 5")).unwrap();
    let error = send(&mut child, &lines(500_000)).await.unwrap_err();
    assert!(matches!(error.downcast(), Ok(acp_sansio::Closed::Exited(_))));
    assert_eq!(receive_all(&mut child).await, b"last\n");
    assert_eq!(child.exit().unwrap().code, Some(5));
}

async fn writing_to_a_deaf_child_fails_with_its_name(adapter: Adapter) {
    let mut child = adapter.spawn(sh("exec sleep 600 <&-")).unwrap();
    let error = send(&mut child, &lines(500_000)).await.unwrap_err();
    assert_eq!(error.kind(), ErrorKind::BrokenPipe);
    assert!(error.to_string().starts_with("cannot write to `sh`"), "{error}");
}

async fn a_large_message_goes_both_ways(adapter: Adapter) {
    let mut child = adapter.spawn(sh("sed 1q")).unwrap();
    let message = "wave".repeat(1 << 20);
    send(&mut child, format!("{message}\n").as_bytes()).await.unwrap();
    assert!(receive_line(&mut child).await == message);
}

async fn closing_lets_a_child_finish_writing(adapter: Adapter) {
    let mut child = adapter.spawn(sh("cat; seq 30000 && exit 7")).unwrap();
    let pid = child.child_id().unwrap();
    close(&mut child).await;
    assert_eq!(child.exit().unwrap().code, Some(7));
    assert_eq!(state(pid), None);
}

async fn closing_terminates_the_tree_and_waits_for_its_cleanup(adapter: Adapter) {
    let script = "(trap 'sleep 0.1; echo saved >&2; exit' TERM; sleep 600 & echo up; wait) & wait";
    let mut child = adapter.spawn(sh(script)).unwrap();
    assert_eq!(receive_line(&mut child).await, "up");
    close(&mut child).await;
    let exit = child.exit().unwrap();
    assert_eq!((exit.signal, &*exit.stderr), (Some(15), "saved\n"));
}

async fn closing_kills_a_tree_that_ignores_the_request(adapter: Adapter) {
    let mut child = adapter.spawn(sh("trap '' TERM; sleep 600 & echo $!; wait")).unwrap();
    let descendant = receive_line(&mut child).await;
    close(&mut child).await;
    assert_eq!(child.exit().unwrap().signal, Some(9));
    assert_ends(&descendant);
}

async fn closing_waits_as_long_as_the_launcher_was_told(adapter: Adapter) {
    let launch = Launch::new(sh("cat; sleep 2; exit 7")).waits(FOREVER, Duration::MAX);
    let mut child = adapter.spawn(launch).unwrap();
    close(&mut child).await;
    assert_eq!(child.exit().unwrap().code, Some(7));
}

async fn an_agent_that_is_left_in_a_turn_gets_the_grace_to_exit(adapter: Adapter) {
    let script = r#"
        read -r _; echo '{"id":0,"result":{"protocolVersion":1}}'
        read -r _; echo '{"id":1,"result":{"sessionId":"s"}}'
        cat >/dev/null; sleep 2; echo saved >&2"#;
    let (sender, heard) = mpsc::channel();
    let launch = Launch::new(sh(script)).on_stderr(move |line| _ = sender.send(line.to_owned()));
    let client = v1::client(v1::schema::Implementation::new("test", "1"), ());
    let ran = client.run(adapter.spawn(launch).unwrap(), async |agent| {
        drop(agent.start_session("/work").await?.prompt("go"));
        Ok(())
    });
    ran.await.unwrap();
    assert_eq!(Vec::from_iter(heard), ["saved"]);
}

async fn dropping_kills_and_reaps(adapter: Adapter) {
    let mut child = adapter.spawn(sh("trap '' TERM; sleep 600 & echo $!; wait")).unwrap();
    let (pid, descendant) = (child.child_id().unwrap(), receive_line(&mut child).await);
    drop(child);
    assert_ends(&descendant);
    eventually("the reaping", || state(pid).is_none());
}

async fn a_stderr_flood_is_drained_and_its_tail_bounded(adapter: Adapter) {
    let mut child = adapter.spawn(sh("yes é | head -n 2000000 >&2; printf 'the end' >&2")).unwrap();
    receive_all(&mut child).await;
    let tail = child.exit().unwrap().stderr;
    assert!(tail.ends_with("é\nthe end") && !tail.contains('\u{fffd}'));
    assert!((8000..=8192).contains(&tail.len()), "{}", tail.len());
}

async fn the_grace_ends(adapter: Adapter) {
    let mut child = adapter.spawn(Command::new("cat")).unwrap();
    let mut polls = 0;
    poll_fn(|cx| {
        polls += 1;
        child.poll_grace(cx)
    })
    .await;
    assert!((2..5).contains(&polls), "{polls}");
}

#[test]
fn stderr_is_passed_on_in_lines() {
    let (sender, heard) = mpsc::channel();
    let launch = Launch::new(sh(r"printf 'one\r\n\377\n%9000s\nlast' x >&2"))
        .on_stderr(move |line| sender.send(line.trim().to_owned()).unwrap());
    let _child = Adapter::Blocking.spawn(launch).unwrap();
    assert_eq!(Vec::from_iter(heard), ["one", "\u{fffd}", "", "x", "last"]);
}

#[test]
fn the_child_leads_a_process_group_of_its_own() {
    let child = Adapter::Blocking.spawn(Command::new("cat")).unwrap();
    let pid = Pid::from_raw(child.child_id().unwrap().try_into().unwrap());
    assert_eq!(getpgid(pid).ok(), pid);
}

#[test]
fn a_spawn_error_names_the_program_and_directory_but_no_argument() {
    let mut command = Command::new("no-such-agent");
    command.arg("--key=secret").current_dir("/");
    let error = Adapter::Blocking.spawn(command).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::NotFound);
    let expected = "cannot start `no-such-agent` in `/`: No such file or directory (os error 2)";
    assert_eq!(error.to_string(), expected);
}

#[test]
fn a_blocking_transport_under_another_executor_says_what_to_use() {
    let mut child = Adapter::Blocking.spawn(Command::new("cat")).unwrap();
    let error = Adapter::Smol.run(receive(&mut child)).unwrap_err();
    assert!(error.to_string().contains("outside `blocking::block_on`"), "{error}");
}
