use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex};

use acp_sansio::host::Host;
use acp_sansio::v1::schema::*;
use acp_sansio::{ErrorCode, Event, v1};

use crate::rig::*;

fn output(rig: &Rig, id: &TerminalId) -> TerminalOutputResponse {
    rig.agent.call(&TerminalOutputRequest::new(SESSION, id)).unwrap()
}

/// Starts a shell that ignores `SIGTERM` and has a child, and gives the ids of both processes.
fn start_tree(rig: &Rig) -> (TerminalId, Vec<String>) {
    let id = rig.start(&shell("trap '' TERM; sleep 600 & echo $$ $!; wait"));
    eventually(|| output(rig, &id).output.ends_with('\n'));
    let pids: Vec<String> = output(rig, &id).output.split_whitespace().map(Into::into).collect();
    assert!(pids.len() == 2 && pids.iter().all(is_alive), "{pids:?}");
    (id, pids)
}

fn is_alive(pid: &String) -> bool {
    std::fs::read_to_string(format!("/proc/{pid}/stat")).is_ok_and(|stat| !stat.contains(") Z "))
}

#[track_caller]
fn all_end(pids: &[String]) {
    eventually(|| !pids.iter().any(is_alive));
}

#[test]
fn a_command_gets_its_directory_and_environment_and_reports_both_streams_in_order() {
    each(|rig| {
        rig.put("work/sub/a", "in sub\n");
        let request =
            shell("cat a; echo $WORD >&2; cat; echo end; exit 3").cwd(rig.path("work/sub"));
        let result = rig.run(&request.env([EnvVariable::new("WORD", "wörd")]));
        assert_eq!((result.output.as_str(), result.truncated), ("in sub\nwörd\nend\n", false));
        assert_eq!(result.exit_status, Some(TerminalExitStatus::new().exit_code(3)));
        assert_eq!(rig.run(&shell("cat sub/a")).output, "in sub\n");
    });
}

#[test]
fn arguments_stay_arguments() {
    each(|rig| {
        let request = CreateTerminalRequest::new(SESSION, "printf");
        let result = rig.run(&request.args(["[%s]", "a b", "$(touch x); *", ""]));
        assert_eq!(result.output, "[a b][$(touch x); *][]");
        refused(rig.agent.call(&CreateTerminalRequest::new(SESSION, "touch x")), "no shell");
        refused(rig.agent.call(&shell("touch x").cwd(rig.path("work/none"))), "cannot enter");
        refused(rig.agent.call(&shell("touch x").env([EnvVariable::new("A=B", "")])), "`=`");
        assert!(!rig.at("work/x").exists());
    });
}

#[test]
fn output_keeps_its_end_and_is_cut_between_characters() {
    each(|rig| {
        for (script, limit, expected, truncated) in [
            ("printf 'a🦀é'", 7, "a🦀é", false),
            ("printf 'a🦀é'", 6, "🦀é", true),
            ("printf 'a🦀é'", 5, "é", true),
            ("printf 'a🦀é'", 0, "", true),
            (r"printf '\377\377'", 4, "\u{fffd}", true),
        ] {
            let result = rig.run(&shell(script).output_byte_limit(limit));
            assert_eq!((result.output.as_str(), result.truncated), (expected, truncated));
        }
    });
}

#[test]
fn output_is_bounded_whatever_the_agent_asks() {
    each(|rig| {
        let flood = || shell("yes | head -c 3000000; printf end");
        for request in [flood(), flood().output_byte_limit(u64::MAX)] {
            let result = rig.run(&request);
            assert_eq!((result.output.len(), result.truncated), (1 << 20, true));
            assert!(result.output.ends_with("y\nend"));
        }
    });
}

#[test]
fn half_a_character_waits_for_its_other_half() {
    each(|rig| {
        let id = rig
            .start(&shell(r"printf 'a\303'; until [ -e go ]; do sleep 0.01; done; printf '\251'"));
        eventually(|| !output(&rig, &id).output.is_empty());
        assert_eq!(output(&rig, &id), TerminalOutputResponse::new("a", false));
        rig.write("work/go", "").unwrap();
        eventually(|| output(&rig, &id).output == "aé");
    });
}

#[test]
fn kill_ends_the_tree_and_keeps_the_output() {
    each(|rig| {
        let (id, pids) = start_tree(&rig);
        rig.agent.call(&KillTerminalRequest::new(SESSION, &id)).unwrap();
        let exit = rig.agent.call(&WaitForTerminalExitRequest::new(SESSION, &id)).unwrap();
        assert_eq!((exit.exit_code, exit.signal.as_deref()), (None, Some("SIGKILL")));
        assert!(output(&rig, &id).output.starts_with(&pids[0]));
        all_end(&pids);
    });
}

#[test]
fn release_ends_the_tree_answers_a_wait_and_leaves_the_output_to_the_editor() {
    each(|rig| {
        let (id, pids) = start_tree(&rig);
        let view = rig.view(&id).unwrap();
        rig.agent.request(&WaitForTerminalExitRequest::new(SESSION, &id)).unwrap();
        output(&rig, &id);
        rig.agent.call(&ReleaseTerminalRequest::new(SESSION, &id)).unwrap();
        let event = rig.agent.next_event_timeout(PATIENCE).unwrap();
        assert!(
            matches!(
                event,
                Some(Event::Response(_, Ok(v1::ClientResponse::WaitForTerminalExit(_))))
            ),
            "{event:?}"
        );
        all_end(&pids);
        assert!(rig.view(&id).is_none() && view.output().output.starts_with(&pids[0]));
    });
}

#[test]
fn a_descendant_that_outlives_the_command_holds_up_no_wait_and_ends_with_the_release() {
    each(|rig| {
        let result = rig.run(&shell("sleep 600 & echo $!"));
        assert_eq!(result.exit_status.unwrap().exit_code, Some(0));
        assert!(result.output.trim().parse::<u32>().is_ok(), "{:?}", result.output);
        all_end(&[result.output.trim().into()]);
    });
}

#[test]
fn nothing_outlives_its_session() {
    each(|rig| {
        rig.ask("other", NewSessionRequest::new(rig.path("work")));
        let (_, pids) = start_tree(&rig);
        rig.ask("other", CloseSessionRequest::new("other"));
        assert!(pids.iter().all(is_alive));
        rig.ask(SESSION, CloseSessionRequest::new(SESSION));
        all_end(&pids);
    });
}

#[test]
fn nothing_outlives_the_connection_whichever_side_ends_it() {
    for by_client in [true, false] {
        each(|rig| {
            let (id, pids) = start_tree(&rig);
            rig.agent.request(&WaitForTerminalExitRequest::new(SESSION, &id)).unwrap();
            if by_client {
                rig.hang_up_client()
            } else {
                rig.agent.close().unwrap()
            }
            all_end(&pids);
        });
    }
}

#[test]
fn a_wait_can_be_withdrawn() {
    each(|rig| {
        let (id, _) = start_tree(&rig);
        let wait = rig.agent.request(&WaitForTerminalExitRequest::new(SESSION, &id)).unwrap();
        output(&rig, &id);
        rig.agent.with(|core| core.cancel_call(wait)).unwrap();
        let event = rig.agent.next_event_timeout(PATIENCE).unwrap();
        let Some(Event::Response(_, Err(error))) = event else { panic!("{event:?}") };
        assert_eq!(error.code(), Some(ErrorCode::REQUEST_CANCELLED));
    });
}

#[test]
fn no_command_runs_unless_it_is_approved() {
    each_with(Host::new, |rig| {
        drop(refused(rig.agent.call(&shell("touch x")), "approve_commands"))
    });
    let seen = Arc::new(Mutex::new(None));
    let host = || {
        let seen = seen.clone();
        Host::new().approve_commands(move |proposal| {
            *seen.lock().unwrap() = Some((proposal.request.args.clone(), proposal.cwd.clone()));
            false
        })
    };
    each_with(host, |rig| {
        refused(rig.agent.call(&shell("touch x")), "declined");
        assert_eq!(seen.lock().unwrap().take(), Some((shell("touch x").args, rig.at("work"))));
        assert!(!rig.at("work/x").exists());
    });
}

#[test]
fn a_command_that_is_withdrawn_while_the_user_thinks_does_not_run() {
    let step = Arc::new(AtomicUsize::new(0));
    let host = || {
        let step = step.clone();
        Host::new().max_terminals(1).approve_commands(move |proposal| {
            if step.fetch_add(1, SeqCst) == 0 {
                eventually(|| proposal.is_withdrawn());
            }
            true
        })
    };
    each_with(host, |rig| {
        step.store(0, SeqCst);
        let create = rig.agent.request(&shell("touch x")).unwrap();
        eventually(|| step.load(SeqCst) == 1);
        refused(rig.agent.call(&shell("true")), "too many terminals");
        rig.agent.with(|core| core.cancel_call(create)).unwrap();
        // The only slot comes free once the first command has been dealt with.
        eventually(|| rig.agent.call(&shell("true")).is_ok());
        assert!(!rig.at("work/x").exists());
    });
}
