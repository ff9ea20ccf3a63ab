//! The launcher with no threads.

use std::io::{BufRead, BufReader, ErrorKind, Read, Write};
use std::process::Stdio;

use acp_sansio::process::{Child, Tree};
use rustix::event::{PollFd, PollFlags, poll};

use crate::rig::*;

#[test]
fn its_pipes_never_block() {
    let (mut child, mut stdin, mut stdout) = Child::spawn(sh("sleep 600")).unwrap();
    assert_eq!(stdout.read(&mut [0]).unwrap_err().kind(), ErrorKind::WouldBlock);
    assert_eq!(stdin.write_all(&lines(500_000)).unwrap_err().kind(), ErrorKind::WouldBlock);
    assert!(child.read_stderr() && !child.has_exited());
}

#[test]
fn its_exit_can_be_polled_for_and_keeps_the_pid_until_stopped() {
    let (mut child, ..) = Child::spawn(sh("echo oops >&2; exit 2")).unwrap();
    let notice = child.exit_notice().unwrap();
    poll(&mut [PollFd::new(&notice, PollFlags::IN)], None).unwrap();
    assert!(child.has_exited());
    assert_eq!(state(child.id()), Some('Z'));

    eventually("the stop", || child.stop().is_none());
    assert_eq!(state(child.id()), None);
    assert_eq!(child.exit().to_string(), "`sh` exited with status 2; its stderr ended: oops");
}

#[test]
fn a_tree_is_killed_whole_after_its_command_has_exited() {
    let stdio = [Stdio::null(), Stdio::piped(), Stdio::null()];
    let (mut tree, pipes) = Tree::spawn(sh("sleep 600 & echo $!"), stdio).unwrap();
    let descendant = BufReader::new(pipes.stdout.unwrap()).lines().next().unwrap().unwrap();
    tree.waiter().unwrap()();
    assert!(tree.try_wait().unwrap().unwrap().success());

    let pid = tree.id();
    drop(tree);
    assert_eq!(state(pid), None);
    assert_ends(&descendant);
}
