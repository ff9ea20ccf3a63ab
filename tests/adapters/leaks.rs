//! Nothing is left behind by a connection.

use std::fs;
use std::process::Command;

use rustix::io::Errno;
use rustix::process::{WaitId, WaitIdOptions, waitid};

use crate::rig::*;

on_every_adapter!(a_thousand_children_leave_no_process_thread_or_descriptor);

async fn a_thousand_children_leave_no_process_thread_or_descriptor(adapter: Adapter) {
    if !is_alone() {
        return;
    }
    let count = |what| fs::read_dir(format!("/proc/self/{what}")).unwrap().count();
    let (threads, descriptors) = (count("task"), count("fd"));
    for round in 0..1000 {
        let mut child = adapter.spawn(Command::new("cat")).unwrap();
        send(&mut child, b"ahoy\n").await.unwrap();
        assert_eq!(receive_line(&mut child).await, "ahoy");
        if round % 2 == 0 {
            close(&mut child).await;
        }
    }
    // What a reactor sets up on first use.
    let (more_threads, more_descriptors) = match adapter {
        Adapter::Blocking => (0, 2),
        Adapter::Smol => (1, 3),
        Adapter::Tokio => (0, 0),
    };
    eventually("the threads' end", || count("task") <= threads + more_threads);
    eventually("the descriptors' closing", || count("fd") <= descriptors + more_descriptors);
    let any = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    assert_eq!(waitid(WaitId::All, any).unwrap_err(), Errno::CHILD);
}
