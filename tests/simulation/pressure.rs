//! An honest burst waits, and only what is over a limit fails.

use std::cell::Cell;
use std::pin::pin;
use std::time::Duration;

use acp_sansio::testing::ScriptedPeer;
use acp_sansio::v1::schema::*;
use acp_sansio::v1::{self, AgentSession, SessionEvent};
use acp_sansio::{Config, Error, Limit, Result, RpcError};
use futures_lite::future::{poll_once, zip};
use futures_util::future::join_all;
use serde_json::json;

use crate::peers::*;

const KIB: usize = 1024;

/// The default limit on what is kept, with KiB for MiB.
fn scaled_down() -> Config {
    limited(|it| (it.retained, it.input) = (128 * KIB, 4 * KIB))
}

async fn say_often(session: &AgentSession, count: usize) -> Result<(), RpcError> {
    for _ in 0..count {
        session.say("x").await?;
    }
    Ok(())
}

#[test]
fn a_burst_of_requests_waits_for_slow_handlers() {
    for config in [scaled_down(), limited(|it| it.requests = 16)] {
        let (log, (mut sim, near, far)) = (Log::default(), linked());
        sim.spawn(
            agent(async |_, session| {
                let writes = (0..600).map(|_| session.write_text_file(file(), "x".repeat(KIB)));
                Ok(join_all(writes).await.into_iter().collect::<Result<()>>()?)
            })
            .serve(far),
        );
        let (clock, most) = (sim.clock(), Cell::new(0));
        let client = client(async |what, session| {
            most.set(most.get().max(session.peer().usage().retained));
            clock.sleep(Duration::from_millis(500)).await;
            log.add(what);
            Ok(())
        });
        let client = client.config(config).write_text_file();
        let ran =
            client.run(near, async |agent| agent.start_session(CWD).await?.prompt("go").await);
        sim.run(ran).unwrap().unwrap();
        assert_eq!(log.len(), 600);
        assert!(most.get() <= config.limits.retained + 2 * KIB, "{most:?}");
    }
}

/// Sends `count` prompts of 4 KiB at once, whose turns do `work`. Gives how many were refused.
fn refused_prompts(count: usize, work: &'static str) -> usize {
    let (mut sim, near, far) = linked();
    let clock = sim.clock();
    let agent = agent(async move |_, session| {
        match work {
            "sleep" => clock.sleep(seconds(5)).await,
            "ask" => _ = session.confirm(ToolCallUpdate::new("t")).await?,
            _ => session.cancelled().await,
        }
        Ok(())
    });
    sim.spawn(agent.config(scaled_down()).images().serve(far));
    let ran = v1::client(info(), ()).run(near, async |agent| {
        let sessions = join_all((0..count).map(|_| agent.start_session(CWD).into_future())).await;
        let sessions = sessions.into_iter().collect::<Result<Vec<_>>>()?;
        let image = ImageContent::new("A".repeat(4 * KIB), "image/png");
        let turns: Vec<_> = sessions.iter().map(|it| it.prompt(image.clone())).collect();
        if work == "wait" {
            sessions.iter().try_for_each(|session| session.cancel())?;
        }
        Ok(join_all(turns).await.iter().filter(|end| end.is_err()).count())
    });
    sim.run(ran).unwrap().unwrap()
}

#[test]
fn a_burst_of_large_prompts_is_served_whatever_the_turns_wait_for() {
    for work in ["sleep", "ask", "wait"] {
        assert_eq!(refused_prompts(40, work), 0, "{work}");
    }
    assert_eq!(refused_prompts(400, "sleep"), 0);
}

#[test]
fn prompts_are_refused_only_when_what_the_turns_wait_for_lies_behind_too_many() {
    for work in ["ask", "wait"] {
        assert!((1..100).contains(&refused_prompts(200, work)), "{work}");
    }
}

#[test]
fn a_stream_that_overflows_gives_what_it_held_and_costs_no_other() {
    let (mut sim, near, far) = linked();
    let agent = agent(async |what, session| {
        say_often(&session, if what == "load" { 1000 } else { 200 }).await
    });
    sim.spawn(agent.load_session().serve(far));
    let ran = v1::client(info(), ()).config(scaled_down()).run(near, async |agent| {
        let (stored, mut others) = (agent.session("stored"), Vec::new());
        let mut replay = stored.updates();
        stored.load(CWD).await?;
        for _ in 0..3 {
            let (session, updates) = agent.start_session(CWD).with_updates().await?;
            session.prompt("go").await?;
            others.push(updates);
        }
        let mut held = 0;
        let end = loop {
            match replay.next().await {
                Some(Ok(_)) => held += 1,
                end => break end,
            }
        };
        assert!(matches!(end, Some(Err(Error::Limit(Limit::Retained)))) && held > 200, "{held}");
        for mut updates in others {
            for _ in 0..200 {
                assert!(matches!(updates.next().await, Some(Ok(SessionEvent::Update(_)))));
            }
        }
        Ok(())
    });
    sim.run(ran).unwrap().unwrap();
}

#[test]
fn the_unread_stream_of_a_closed_session_costs_no_other() {
    let (mut sim, near, far) = linked();
    let agent = agent(async |what, session| say_often(&session, what.parse().unwrap_or(0)).await);
    sim.spawn(agent.close_session().serve(far));
    let ran = v1::client(info(), ()).config(scaled_down()).run(near, async |agent| {
        let (closed, _unread) = agent.start_session(CWD).with_updates().await?;
        closed.prompt("280").await?;
        closed.close().await?;
        agent.start_session(CWD).await?.ask("200").await
    });
    assert_eq!(sim.run(ran).unwrap().unwrap().text.len(), 200);
}

#[test]
fn a_loads_callback_has_no_limit() {
    let (mut sim, near, far) = linked();
    sim.spawn(agent(async |_, session| say_often(&session, 5000).await).load_session().serve(far));
    let mut count = 0;
    let ran = v1::client(info(), ()).config(scaled_down()).run(near, async |agent| {
        agent.session("stored").load(CWD).each_update(|_| count += 1).await
    });
    sim.run(ran).unwrap().unwrap();
    assert_eq!(count, 5000);
}

#[test]
fn a_turn_whose_future_is_polled_seldom_slows_the_agent() {
    let (mut sim, near, far) = linked();
    sim.spawn(agent(async |_, session| say_often(&session, 2000).await).serve(far));
    let clock = sim.clock();
    let ran = v1::client(info(), ()).config(scaled_down()).run(near, async |agent| {
        let session = agent.start_session(CWD).await?;
        let mut turn = pin!(session.ask("go"));
        loop {
            match poll_once(&mut turn).await {
                Some(answer) => return answer,
                None => clock.sleep(seconds(3)).await,
            }
        }
    });
    assert_eq!(sim.run(ran).unwrap().unwrap().text.len(), 2000);
}

#[test]
fn a_turn_whose_future_is_put_aside_holds_up_no_call_for_good() {
    let (mut sim, near, far) = linked();
    sim.spawn(agent(async |_, session| say_often(&session, 2000).await).serve(far));
    let clock = sim.clock();
    let ran = v1::client(info(), ()).config(scaled_down()).run(near, async |agent| {
        let session = agent.start_session(CWD).await?;
        let mut turn = pin!(session.ask("go"));
        assert!(poll_once(&mut turn).await.is_none());
        clock.sleep(seconds(1)).await;
        agent.start_session(CWD).await?.prompt("go").await?;
        Ok(turn.await)
    });
    assert!(matches!(sim.run(ran).unwrap().unwrap(), Err(Error::Limit(Limit::Retained))));
}

#[test]
fn a_cancel_under_a_flood_has_few_updates_to_wait_for() {
    let (log, (mut sim, near, far)) = (Log::default(), linked());
    sim.spawn(
        agent(async |_, session| {
            while !session.is_cancelled() {
                session.say("x").await?;
            }
            Ok(())
        })
        .serve(far),
    );
    let clock = sim.clock();
    let client = client(async |_, _| {
        clock.sleep(Duration::from_millis(1)).await;
        log.add("");
        Ok(())
    });
    let ran = client.run(near, async |agent| {
        let session = agent.start_session(CWD).await?;
        let turn = session.prompt("go");
        clock.sleep(seconds(1)).await;
        let before = log.len();
        session.cancel()?;
        turn.await.map(|_| log.len() - before)
    });
    let in_flight = sim.run(ran).unwrap().unwrap();
    assert!(in_flight < 2000, "{in_flight}");
}

#[test]
fn a_send_that_is_pending_has_sent_nothing() {
    let (log, (mut sim, near, far)) = (Log::default(), linked());
    let served = agent(async |_, session| {
        let mut dropped = 0;
        for number in 0..3000 {
            match poll_once(session.say(format!("{number} "))).await {
                Some(sent) => sent.map(|()| log.add(format!("{number} ")))?,
                None => dropped += 1,
            }
        }
        assert!(dropped > 0);
        Ok(())
    });
    let ran = v1::client(info(), ())
        .run(near, async |agent| agent.start_session(CWD).await?.ask("go").await);
    let (_, answer) = sim.run(zip(served.serve(far), ran)).unwrap();
    assert!(answer.unwrap().text == log.entries().concat());
}

#[test]
fn a_slow_reader_costs_no_request_though_we_have_a_call_open() {
    let (mut sim, near, far) = linked();
    let (mut agent, clock) = (ScriptedPeer::new(far), sim.clock());
    let client =
        client(async |_, _| Err(RpcError::not_found("x".repeat(2 * KIB)))).read_text_file();
    let client =
        client.config(limited(|it| (it.retained, it.input, it.output) = (16 * KIB, KIB, KIB)));
    sim.spawn(client.run(near, async |agent| agent.start_session(CWD).await?.prompt("go").await));
    let script = async {
        greet_client(&mut agent, json!({ "protocolVersion": 1 })).await;
        agent.expect(json!({ "method": "session/prompt" })).await?;
        for _ in 0..300 {
            agent.request("fs/read_text_file", json!({ "sessionId": "s", "path": file() }));
        }
        agent.flush().await;
        clock.sleep(seconds(3)).await;
        for _ in 0..300 {
            agent.expect(json!({ "error": { "code": -32002 } })).await?;
        }
        Ok::<_, Box<dyn std::error::Error>>(())
    };
    sim.run(script).unwrap().unwrap();
}

#[cfg(feature = "v2")]
mod replays {
    use acp_sansio::v2::{self, schema::*};

    use super::{CWD, Result, RpcError, info, limited, linked, seconds, zip};

    /// Takes three seconds over a replay, and streams all that time.
    struct Busy(acp_sansio::testing::Clock);

    impl v2::Agent for Busy {
        async fn prompt(
            &self,
            _: PromptRequest,
            session: v2::AgentSession,
        ) -> Result<IdleStateUpdate, RpcError> {
            self.0.sleep(seconds(2)).await;
            for _ in 0..500 {
                session.say("x").await?;
            }
            Ok(StopReason::EndTurn.into())
        }

        async fn resume_session(
            &self,
            _: ResumeSessionRequest,
            _: v2::AgentSession,
        ) -> Result<ResumeSessionResponse, RpcError> {
            self.0.sleep(seconds(3)).await;
            Ok(ResumeSessionResponse::new())
        }
    }

    #[test]
    fn a_load_during_a_fast_turn_slows_it() {
        let (mut sim, near, far) = linked();
        let agent =
            v2::agent(info(), Busy(sim.clock())).config(limited(|it| it.held_updates = 100));
        sim.spawn(agent.serve(far));
        let clock = sim.clock();
        let ran = v2::client(info(), ()).run(near, async |agent| {
            let session = agent.start_session(CWD).await?;
            let load = async {
                clock.sleep(seconds(1)).await;
                session.load(CWD).await
            };
            let (answer, loaded) = zip(session.ask("go"), load).await;
            loaded.and(answer)
        });
        assert_eq!(sim.run(ran).unwrap().unwrap().text.len(), 500);
    }
}
