use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use acp_sansio::ErrorCode;
use acp_sansio::host::Host;
use acp_sansio::v1::schema::*;

use crate::rig::*;

const OUTSIDE: &str = "outside the session's directories";

/// Every entry below `folder`, with the content of files.
fn snapshot(folder: &Path) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
    let mut all = BTreeMap::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        if entry.file_type().unwrap().is_dir() {
            all.extend(snapshot(&entry.path()));
        }
        all.insert(entry.path(), fs::read(entry.path()).ok());
    }
    all
}

#[test]
fn no_way_out_is_read_written_or_entered_and_nothing_is_touched() {
    let host = || {
        Host::new()
            .missing_as_empty(true)
            .unsaved(|_| Some("a buffer".into()))
            .approve_commands(|_| true)
    };
    each_with(host, |rig| {
        rig.put("out/secret", "secret");
        rig.put("work-too/secret", "secret");
        rig.link("work/absolute", rig.at("out"));
        rig.link("work/relative", "../out");
        rig.link("work/dangling", rig.at("out/unmade"));
        rig.link("work/file", "../out/secret");
        let before = snapshot(&rig.at(""));
        for folder in [
            "work/../out",
            "out",
            "work/absolute",
            "work/relative",
            "work/dangling",
            "work/relative/..",
            "work/unmade/../../out",
            "work-too",
        ] {
            for file in ["secret", "new", "new/deep"].map(|name| format!("{folder}/{name}")) {
                assert_eq!(refused(rig.read(&file), OUTSIDE).code, ErrorCode::INVALID_PARAMS);
                refused(rig.write(&file, "x"), OUTSIDE);
            }
            refused(rig.agent.call(&shell("touch ran").cwd(rig.path(folder))), OUTSIDE);
        }
        for file in ["work/file", "work/dangling"] {
            refused(rig.read(file), OUTSIDE);
            refused(rig.write(file, "x"), OUTSIDE);
        }
        assert_eq!(snapshot(&rig.at("")), before);
    });
}

#[test]
fn links_that_stay_inside_work_and_stay_links() {
    each(|rig| {
        rig.put("work/real/a", "one");
        rig.link("work/absolute", rig.at("work/real/a"));
        rig.link("work/round", "../work/real");
        rig.link("work/dangling", rig.at("work/real/b"));
        assert_eq!(rig.read("work/absolute").unwrap(), "one");
        assert_eq!(rig.read("work/real/../round/a").unwrap(), "one");
        rig.write("work/absolute", "two").unwrap();
        rig.write("work/dangling", "three").unwrap();
        assert_eq!([rig.get("work/real/a"), rig.get("work/real/b")], ["two", "three"]);
        assert!(rig.at("work/absolute").is_symlink() && rig.at("work/dangling").is_symlink());
    });
}

#[test]
fn a_loop_of_links_is_refused() {
    each(|rig| {
        rig.link("work/loop", "loop");
        refused(rig.read("work/loop"), OUTSIDE);
    });
}

#[test]
fn a_root_may_be_behind_a_link_and_links_may_lead_to_another_root() {
    let host = || Host::new().unsaved(|path| path.ends_with("alias/open").then(|| "buffer".into()));
    each_with(host, |rig| {
        rig.put("real/a", "one");
        rig.put("extra/b", "two");
        rig.link("alias", "real");
        rig.link("real/over", rig.at("extra"));
        let request = NewSessionRequest::new(rig.path("alias"));
        rig.ask("t", request.additional_directories([rig.path("extra")]));
        for (path, text) in [("alias/a", "one"), ("real/a", "one"), ("alias/over/b", "two")] {
            assert_eq!(rig.read_in("t", path).unwrap(), text);
            refused(rig.read(path), OUTSIDE);
        }
        assert_eq!(rig.read_in("t", "real/open").unwrap(), "buffer");
    });
}

#[test]
fn a_folder_that_keeps_turning_into_a_link_never_leads_out() {
    each(|rig| {
        rig.put("out/a", "secret");
        rig.put("work/folder/a", "fine");
        rig.link("work/link", rig.at("out"));
        let [folder, link, swap] = ["folder", "link", "swap"].map(|name| rig.at("work").join(name));
        let stop = AtomicBool::new(false);
        let seen: Vec<_> = std::thread::scope(|scope| {
            scope.spawn(|| {
                for source in [&folder, &link].iter().cycle() {
                    fs::rename(source, &swap).unwrap();
                    fs::rename(&swap, source).unwrap();
                    if stop.load(Ordering::Relaxed) {
                        break;
                    }
                }
            });
            let seen = (0..1000).filter_map(|_| rig.read("work/swap/a").ok()).collect();
            stop.store(true, Ordering::Relaxed);
            seen
        });
        assert!(seen.iter().all(|text| text == "fine"), "{seen:?}");
    });
}

#[test]
fn a_session_whose_directories_are_unknown_gets_nothing() {
    each(|rig| {
        rig.put("work/a", "one");
        rig.adopt("raw");
        refused(rig.read_in("raw", "work/a"), "has no directories");
        refused(rig.agent.call(&CreateTerminalRequest::new("raw", "true")), "has no directories");
    });
}

#[test]
fn loading_again_replaces_the_roots() {
    each(|rig| {
        rig.put("extra/a", "one");
        let load = || LoadSessionRequest::new(rig.path("work"), SESSION);
        rig.ask(SESSION, load().additional_directories([rig.path("extra")]));
        assert_eq!(rig.read("extra/a").unwrap(), "one");
        rig.ask(SESSION, load());
        refused(rig.read("extra/a"), OUTSIDE);
    });
}

#[test]
fn a_subagent_works_in_its_own_directory_but_cannot_widen_the_roots() {
    each(|rig| {
        rig.put("out/secret", "secret");
        rig.put("work/sub/a", "one");
        let announce = |parent: &str, child: SubagentUpdate| {
            rig.agent.update(&parent.into(), &child.into()).unwrap();
        };
        let wide = SubagentUpdate::new("wide").cwd(rig.path("out"));
        announce(SESSION, wide.additional_directories([rig.path("")]));
        announce(SESSION, SubagentUpdate::new("child").cwd(rig.path("work/sub")));
        announce("child", SubagentUpdate::new("grandchild"));

        refused(rig.read_in("wide", "out/secret"), OUTSIDE);
        refused(rig.agent.call(&CreateTerminalRequest::new("wide", "true")), OUTSIDE);
        assert_eq!(rig.read_in("wide", "work/sub/a").unwrap(), "one");
        assert_eq!(
            rig.run(&CreateTerminalRequest::new("grandchild", "cat").args(["a"])).output,
            "one"
        );
    });
}
