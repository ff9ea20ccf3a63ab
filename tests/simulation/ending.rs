//! Ending is cooperative, and what it cuts short is an error.

use std::future::pending;

use acp_sansio::testing::{Clock, ScriptedPeer};
use acp_sansio::v1::schema::*;
use acp_sansio::v1::{self, AgentSession};
use acp_sansio::{Config, Error, Loss, Result, RpcError};
use futures_lite::future::zip;
use serde_json::json;

use crate::peers::*;

/// A turn that takes `time` seconds to save its work once it is cancelled.
fn saving(
    log: &Log,
    clock: Clock,
    time: u64,
) -> impl AsyncFn(&str, AgentSession) -> Result<(), RpcError> + use<> {
    let log = log.clone();
    async move |what, session| {
        if what == "go" {
            session.cancelled().await;
            clock.sleep(seconds(time)).await;
            session.say("saved").await?;
        }
        log.add(what);
        Ok(())
    }
}

#[track_caller]
fn says(result: Result<()>, words: &str) {
    let error = result.expect_err("something was lost").to_string();
    assert!(error.contains(words), "{error}");
}

#[test]
fn a_sessions_close_waits_for_its_turn_and_so_does_what_follows_it() {
    let (log, (mut sim, near, far)) = (Log::default(), linked());
    let served = agent(saving(&log, sim.clock(), 5)).close_session().load_session().serve(far);
    let clock = sim.clock();
    let ran = v1::client(info(), ()).run(near, async |agent| {
        let session = agent.start_session(CWD).await?;
        let ending = async {
            clock.sleep(seconds(1)).await;
            let (closed, loaded) = zip(session.close(), session.load(CWD).into_future()).await;
            closed.and(loaded)
        };
        let (answer, ended) = zip(session.ask("go"), ending).await;
        ended.and(answer)
    });
    let (served, answer) = sim.run(zip(served, ran)).unwrap();
    served.unwrap();
    let answer = answer.unwrap();
    assert_eq!((&*answer.text, answer.stop_reason), ("saved", StopReason::Cancelled));
    assert_eq!(log.entries(), ["go", "close", "load"]);
}

#[test]
fn a_turn_that_outlasts_its_sessions_close_makes_the_result_an_error() {
    let (log, (mut sim, near, far)) = (Log::default(), linked());
    let (served, clock) =
        (agent(saving(&log, sim.clock(), 60)).close_session().serve(far), sim.clock());
    let ran = v1::client(info(), ()).run(near, async |agent| {
        let session = agent.start_session(CWD).await?;
        drop(session.prompt("go"));
        session.close().await?;
        Ok(clock.now().as_secs())
    });
    let (served, waited) = sim.run(zip(served, ran)).unwrap();
    assert_eq!((waited.unwrap(), log.entries()), (10, vec!["close".to_owned()]));
    says(served, "`session/prompt` was cut short");
}

/// Starts a turn, has `end` end the connection a second later, and gives what the client heard then.
fn end_mid_turn(
    log: &Log,
    (config, time): (Config, u64),
    end: impl FnOnce(&v1::ClientHandle),
) -> (Result<()>, Vec<serde_json::Value>) {
    let (mut sim, near, far) = linked();
    let (handle, served) = agent(saving(log, sim.clock(), time)).config(config).connect(far);
    let (mut client, clock) = (ScriptedPeer::new(near), sim.clock());
    let script = async {
        let session = greet_agent(&mut client).await;
        client.request("session/prompt", prompt(&session, "go"));
        client.flush().await;
        clock.sleep(seconds(1)).await;
        end(&handle);
        let mut heard = Vec::new();
        while let Some(message) = client.receive().await {
            heard.push(message);
        }
        heard
    };
    sim.run(zip(served, script)).unwrap()
}

#[test]
fn closing_the_connection_waits_for_its_turns() {
    let log = Log::default();
    let (served, heard) = end_mid_turn(&log, (Config::default(), 9), |handle| handle.close());
    served.unwrap();
    assert_eq!(heard[0]["params"]["update"]["content"]["text"], "saved");
    assert_eq!(heard[1]["result"]["stopReason"], "cancelled");
}

#[test]
fn a_handler_that_is_dropped_at_a_close_makes_the_result_an_error() {
    let log = Log::default();
    let (served, heard) = end_mid_turn(&log, (Config::default(), 11), |handle| handle.close());
    says(served, "`session/prompt` was cut short");
    assert_eq!((heard.len(), &heard[0]["result"]["stopReason"]), (1, &json!("cancelled")));
}

#[test]
fn a_refusal_that_waits_behind_a_stuck_handler_is_written_at_a_close() {
    let (mut sim, near, far) = linked();
    let (mut agent, clock) = (ScriptedPeer::new(far), sim.clock());
    let client = client(async |_, _| pending().await).write_text_file();
    sim.spawn(client.run(near, async move |agent| {
        agent.start_session(CWD).await?;
        clock.sleep(seconds(1)).await;
        Ok(())
    }));
    let script = async {
        greet_client(&mut agent, json!({ "protocolVersion": 1 })).await;
        agent.request(
            "fs/write_text_file",
            json!({ "sessionId": "s", "path": file(), "content": "" }),
        );
        (0..3).for_each(|_| say(&mut agent, "stuck"));
        let id = agent.request("fs/write_text_file", json!({}));
        agent.skip_to(json!({ "id": id })).await.unwrap()
    };
    assert_eq!(sim.run(script).unwrap()["error"]["code"], -32602);
}

#[test]
fn the_grace_can_be_set() {
    for (grace, time, is_enough) in [(30, 25, true), (2, 3, false)] {
        let config = Config::default().grace(seconds(grace));
        let (served, _) = end_mid_turn(&Log::default(), (config, time), |handle| handle.close());
        match served {
            Ok(()) => assert!(is_enough),
            Err(Error::Lost(Loss::Handler { .. })) => assert!(!is_enough),
            Err(other) => panic!("{other}"),
        }
    }
}

#[test]
fn at_the_end_of_input_a_turn_has_ten_seconds() {
    for (time, is_enough) in [(9, true), (11, false)] {
        let (log, (mut sim, near, far)) = (Log::default(), linked());
        let (clock, saved) = (sim.clock(), log.clone());
        let served = agent(async |_, session| {
            session.cancelled().await;
            clock.sleep(seconds(time)).await;
            saved.add("saved");
            Ok(())
        });
        let mut client = ScriptedPeer::new(near);
        let script = async {
            let session = greet_agent(&mut client).await;
            client.request("session/prompt", prompt(&session, "go"));
            client.hang_up().await;
        };
        let (served, ()) = sim.run(zip(served.serve(far), script)).unwrap();
        assert_eq!((served.is_ok(), log.len() == 1), (is_enough, is_enough), "{served:?}");
    }
}

#[test]
fn an_agents_shutdown_lets_a_turn_call_the_client_and_starts_no_other() {
    let (log, (mut sim, near, far)) = (Log::default(), linked());
    let clock = sim.clock();
    let (handle, served) = agent(async |_, session| {
        session.cancelled().await;
        clock.sleep(seconds(3)).await;
        Ok(session.write_text_file(file(), "saved").await?)
    })
    .connect(far);
    let client = client(async |what, _| {
        log.add(what);
        Ok(())
    })
    .write_text_file();
    let ran = client.run(near, async |agent| {
        let turn = agent.start_session(CWD).await?.prompt("go");
        clock.sleep(seconds(1)).await;
        handle.shutdown();
        let refused = agent.start_session(CWD).await.unwrap_err();
        assert!(refused.to_string().contains("shutting down"), "{refused}");
        turn.await
    });
    let (served, end) = sim.run(zip(served, ran)).unwrap();
    served.unwrap();
    assert_eq!(
        (end.unwrap().stop_reason, log.entries()),
        (StopReason::Cancelled, vec!["write".to_owned()])
    );
}

#[test]
fn a_clients_shutdown_cancels_its_turns_and_hears_them_out() {
    for (time, ends_in_time) in [(3, true), (60, false)] {
        let (log, (mut sim, near, far)) = (Log::default(), linked());
        sim.spawn(agent(saving(&log, sim.clock(), time)).serve(far));
        let ((agent, connection), clock) = (v1::client(info(), ()).connect(near), sim.clock());
        let main = async {
            let (busy, idle) = (agent.start_session(CWD).await?, agent.start_session(CWD).await?);
            let stop = async {
                clock.sleep(seconds(1)).await;
                agent.shutdown();
                assert!(matches!(idle.prompt("more").await, Err(Error::Closed(_))));
            };
            zip(busy.ask("go"), stop).await.0
        };
        let (ended, answer) = sim.run(zip(connection, main)).unwrap();
        ended.unwrap();
        assert_eq!(answer.ok().map(|it| it.text).as_deref(), ends_in_time.then_some("saved"));
        assert!(clock.now() < seconds(13));
    }
}

#[test]
fn output_that_was_never_written_makes_the_result_an_error() {
    for hangs_up in [false, true] {
        let (mut sim, near, far) = linked();
        let (mut client, clock) = (ScriptedPeer::new(near), sim.clock());
        let served = agent(async |_, session| {
            session.say("x".repeat(200_000)).await?;
            clock.sleep(seconds(2)).await;
            session.peer().close();
            Ok(())
        });
        let script = async {
            let session = greet_agent(&mut client).await;
            client.request("session/prompt", prompt(&session, "go"));
            client.flush().await;
            clock.sleep(seconds(if hangs_up { 1 } else { 100 })).await;
            drop(client);
        };
        says(sim.run(zip(served.serve(far), script)).unwrap().0, "never written");
    }
}

#[test]
fn every_update_that_the_agent_sent_is_handled_after_its_end_however_slowly() {
    let (log, (mut sim, near, far)) = (Log::default(), linked());
    let (mut agent, clock) = (ScriptedPeer::new(far), sim.clock());
    let client = client(async |what, session| {
        // The write fails, so the connection is ending before its input has.
        drop(session.peer().notify_raw("_seen", &json!({})).await);
        clock.sleep(seconds(15)).await;
        log.add(what);
        Ok(())
    });
    let ran = client.config(limited(|it| it.input = 1000));
    let ran = ran.run(near, async |agent| agent.start_session(CWD).await?.prompt("go").await);
    let script = async {
        greet_client(&mut agent, json!({ "protocolVersion": 1 })).await;
        agent.expect(json!({ "method": "session/prompt" })).await.unwrap();
        (0..200).for_each(|_| say(&mut agent, "last words"));
        agent.hang_up().await;
    };
    let (ran, ()) = sim.run(zip(ran, script)).unwrap();
    assert!(matches!(ran, Err(Error::Closed(_))), "{ran:?}");
    assert_eq!(log.len(), 200);
}

#[test]
fn a_clients_handler_that_is_dropped_makes_run_fail() {
    for stuck in ["update", "write"] {
        let (mut sim, near, far) = linked();
        sim.spawn(
            agent(async |_, session| {
                session.say("Writing.").await?;
                Ok(session.write_text_file(file(), "text").await?)
            })
            .serve(far),
        );
        let clock = sim.clock();
        let client = client(async |what, _| if what == stuck { pending().await } else { Ok(()) });
        let ran = client.write_text_file().run(near, async |agent| {
            drop(agent.start_session(CWD).await?.prompt("go"));
            clock.sleep(seconds(1)).await;
            Ok(())
        });
        says(sim.run(ran).unwrap(), "was cut short");
    }
}
