use std::fs::{self, Permissions};
use std::io::Read;
use std::os::unix::fs::{FileTypeExt, PermissionsExt};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Barrier, Mutex};

use acp_sansio::host::Host;
use acp_sansio::v1::schema::*;
use acp_sansio::{ErrorCode, Event};

use crate::rig::*;

fn part(rig: &Rig, line: Option<u32>, limit: Option<u32>) -> acp_sansio::Result<String> {
    let mut request = ReadTextFileRequest::new(SESSION, rig.path("work/a"));
    (request.line, request.limit) = (line, limit);
    Ok(rig.agent.call(&request)?.content)
}

#[test]
fn line_and_limit_select_lines_with_their_endings_and_bom() {
    each(|rig| {
        let text = "\u{feff}one\r\ntwo\n\nfour";
        rig.write("work/a", text).unwrap();
        assert_eq!(rig.get("work/a"), text);
        for (line, limit, expected) in [
            (None, None, text),
            (Some(0), Some(1), "\u{feff}one\r\n"),
            (Some(2), Some(2), "two\n\n"),
            (Some(4), Some(u32::MAX), "four"),
            (Some(u32::MAX), None, ""),
            (None, Some(0), ""),
        ] {
            assert_eq!(part(&rig, line, limit).unwrap(), expected, "{line:?} {limit:?}");
        }
    });
}

#[test]
fn what_cannot_be_read_names_the_cause() {
    each(|rig| {
        rig.put("work/binary", b"ELF\0\x01");
        rig.put("work/latin", b"caf\xe9");
        rig.put("work/wide", b"\xff\xfea\0");
        assert_eq!(refused(rig.read("work/none"), "work/none").code, ErrorCode::RESOURCE_NOT_FOUND);
        refused(rig.read("work/binary"), "binary");
        refused(rig.read("work/latin"), "other than UTF-8");
        refused(rig.read("work/wide"), "UTF-16");
        refused(rig.read("work"), "is a directory");
        refused(rig.write("work", ""), "is a directory");
        refused(rig.write("work/new/", ""), "is a directory");
    });
}

#[test]
fn a_missing_file_reads_as_empty_on_request_or_for_gemini() {
    let is_empty = |rig: Rig| assert_eq!(rig.read("work/no/such").unwrap(), "");
    each_with(|| Host::new().missing_as_empty(true), is_empty);
    each_as("gemini-cli", Host::new, is_empty);
    let strict = || Host::new().missing_as_empty(false);
    each_as("gemini-cli", strict, |rig| drop(refused(rig.read("work/none"), "cannot read")));
}

#[test]
fn a_huge_file_is_refused_whole_and_served_in_parts() {
    let host = || Host::new().max_read(8);
    each_with(host, |rig| {
        rig.put("work/a", "one\ntwo\nthree\n");
        refused(rig.read("work/a"), "more than 8 bytes");
        assert_eq!(part(&rig, None, Some(2)).unwrap(), "one\ntwo\n");
        assert_eq!(part(&rig, Some(3), None).unwrap(), "three\n");
    });
}

#[test]
fn a_fifo_is_refused_without_waiting_for_its_other_end() {
    each(|rig| {
        assert_eq!(rig.run(&shell("mkfifo fifo")).output, "");
        refused(rig.read("work/fifo"), "not a regular file");
        refused(rig.write("work/fifo", "x"), "not a regular file");
        assert!(fs::metadata(rig.at("work/fifo")).unwrap().file_type().is_fifo());
    });
}

#[test]
fn a_write_makes_folders_keeps_permissions_and_replaces_the_file_whole() {
    each(|rig| {
        let path = rig.at("work/x/y/run");
        rig.write("work/x/y/run", "old").unwrap();
        fs::set_permissions(&path, Permissions::from_mode(0o750)).unwrap();
        let mut reader = fs::File::open(&path).unwrap();
        rig.write("work/x/y/run", "new").unwrap();

        let mut seen = String::new();
        reader.read_to_string(&mut seen).unwrap();
        assert_eq!([seen, rig.get("work/x/y/run")], ["old", "new"]);
        assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o777, 0o750);
        assert_eq!(fs::read_dir(rig.at("work/x/y")).unwrap().count(), 1);

        fs::set_permissions(&path, Permissions::from_mode(0o444)).unwrap();
        refused(rig.write("work/x/y/run", "newer"), "cannot write");
        assert_eq!(rig.get("work/x/y/run"), "new");
    });
}

#[test]
fn a_write_keeps_hard_links_and_extended_attributes() {
    each(|rig| {
        rig.put("work/a", "old");
        fs::hard_link(rig.at("work/a"), rig.at("work/b")).unwrap();
        for text in ["longer than before", "short", ""] {
            rig.write("work/a", text).unwrap();
            assert_eq!([rig.get("work/a"), rig.get("work/b")], [text, text]);
        }

        rig.put("work/c", "old");
        let (path, mut tag) = (rig.at("work/c"), [0; 3]);
        rustix::fs::setxattr(&path, "user.tag", b"red", rustix::fs::XattrFlags::CREATE).unwrap();
        rig.write("work/c", "new").unwrap();
        rustix::fs::getxattr(&path, "user.tag", &mut tag).unwrap();
        assert_eq!((&tag, &*rig.get("work/c")), (b"red", "new"));
    });
}

#[test]
fn a_queued_write_is_skipped_if_the_agent_withdraws_it_and_made_if_the_connection_ends() {
    let dialog = Arc::new(Barrier::new(2));
    let host = || {
        let dialog = dialog.clone();
        Host::new().approve_commands(|_| true).approve_writes(move |path, _| {
            (0..2).filter(|_| path.ends_with("slow")).for_each(|_| _ = dialog.wait());
            true
        })
    };
    each_with(host, |rig| {
        let queue_behind_a_dialog = |path| {
            let write = |path| WriteTextFileRequest::new(SESSION, rig.path(path), "text");
            rig.agent.request(&write("work/slow")).unwrap();
            dialog.wait();
            rig.agent.request(&write(path)).unwrap()
        };
        let withdrawn = queue_behind_a_dialog("work/withdrawn");
        rig.agent.with(|core| core.abandon(withdrawn.id()));
        rig.run(&shell("true"));
        dialog.wait();

        queue_behind_a_dialog("work/last");
        rig.run(&shell("true"));
        rig.hang_up_client();
        dialog.wait();
        eventually(|| rig.at("work/last").exists());
        assert!(!rig.at("work/withdrawn").exists());
    });
}

#[test]
fn requests_that_are_not_awaited_take_effect_in_order() {
    each(|rig| {
        for count in 0..50 {
            let write = WriteTextFileRequest::new(SESSION, rig.path("work/a"), count.to_string());
            rig.agent.request(&write).unwrap();
        }
        assert_eq!(rig.read("work/a").unwrap(), "49");
    });
}

#[test]
fn hooks_supply_buffers_veto_writes_and_hear_of_them() {
    let host = || {
        let buffer = Arc::new(Mutex::new("one\nunsaved\n".to_owned()));
        let reloaded = buffer.clone();
        Host::new()
            .unsaved(move |path| path.ends_with("a").then(|| buffer.lock().unwrap().clone()))
            .approve_writes(|path, _| !path.ends_with("hooks/pre-commit"))
            .on_written(move |_, text| *reloaded.lock().unwrap() = format!("reloaded {text}"))
    };
    each_with(host, |rig| {
        assert_eq!(part(&rig, Some(2), None).unwrap(), "unsaved\n");
        rig.write("work/a", "saved").unwrap();
        refused(rig.write("work/hooks/pre-commit", "x"), "declined");
        assert_eq!(rig.read("work/a").unwrap(), "reloaded saved");
        assert!(!rig.at("work/hooks").exists());
    });
}

#[test]
fn a_hook_that_panics_fails_only_its_request() {
    let host = || Host::new().unsaved(|path| path.ends_with("bad").then(|| panic!("on purpose")));
    each_with(host, |rig| {
        rig.put("work/good", "fine");
        refused(rig.read("work/bad"), "panicked");
        assert_eq!(rig.read("work/good").unwrap(), "fine");
    });
}

#[test]
fn a_read_that_takes_long_holds_up_neither_the_connection_nor_terminals() {
    let disk = Arc::new(Barrier::new(2));
    let host = || {
        let disk = disk.clone();
        Host::new().approve_commands(|_| true).unsaved(move |_| {
            disk.wait();
            Some("at last".into())
        })
    };
    each_with(host, |rig| {
        rig.agent.request(&ReadTextFileRequest::new(SESSION, rig.path("work/a"))).unwrap();
        assert_eq!(rig.run(&shell("printf meanwhile")).output, "meanwhile");
        disk.wait();
        let answer = rig.agent.next_event_timeout(PATIENCE);
        assert!(format!("{answer:?}").contains("at last"), "{answer:?}");
    });
}

#[test]
fn answers_do_not_pile_up_for_an_agent_that_asks_faster_than_it_reads() {
    let served = Arc::new(AtomicUsize::new(0));
    let host = || {
        let served = served.clone();
        Host::new().unsaved(move |_| {
            served.fetch_add(1, Ordering::SeqCst);
            Some("x".repeat(1 << 20))
        })
    };
    each_with(host, |rig| {
        served.store(0, Ordering::SeqCst);
        for _ in 0..40 {
            rig.agent.request(&ReadTextFileRequest::new(SESSION, rig.path("work/a"))).unwrap();
        }
        let mut most_ahead = 0;
        for received in 0..40 {
            let event = rig.agent.next_event_timeout(PATIENCE).unwrap();
            assert!(matches!(event, Some(Event::Response(_, Ok(_)))));
            most_ahead = most_ahead.max(served.load(Ordering::SeqCst) - received);
        }
        assert!(most_ahead < 25, "{most_ahead} MiB were waiting");
    });
}
