//! The kit itself, as its users meet it.

use std::future::pending;
use std::panic::catch_unwind;
use std::time::Duration;

use acp_sansio::testing::transcript::Entry;
use acp_sansio::testing::{Conditions, Dice, Driver, ScriptedPeer, Sim, Stuck, check, replay};
use acp_sansio::transport::{Input, Transport};
use acp_sansio::v1::{self, schema::*};
use acp_sansio::{Error, Event, Loss, RpcError, Side};
use futures_lite::future::{poll_fn, yield_now};
use serde_json::{Value, json};

fn info() -> Implementation {
    Implementation::new("test", "1")
}

/// Asks as many questions as it is told to, and says how each was answered.
struct Asker(usize);

impl v1::Agent for Asker {
    async fn prompt(
        &self,
        _: PromptRequest,
        session: v1::AgentSession,
    ) -> Result<PromptResponse, RpcError> {
        for _ in 0..self.0 {
            let allowed = session.confirm(ToolCallUpdate::new("call")).await?;
            session.say(if allowed { "yes" } else { "no" }).await?;
        }
        Ok(StopReason::EndTurn.into())
    }
}

fn ask(transport: impl Transport) -> impl Future<Output = acp_sansio::Result<v1::Answer>> {
    v1::client(info(), ())
        .run(transport, async |agent| agent.start_session("/w").await?.ask("hi").await)
}

/// A turn with one question, under ids that no live peer of ours would choose.
fn recording() -> Vec<(usize, Entry)> {
    let session = "recorded";
    let options = json!([{ "optionId": "allow", "name": "Allow", "kind": "allow_once" }]);
    let question =
        json!({ "sessionId": session, "toolCall": { "toolCallId": "t" }, "options": options });
    let chunk = json!({ "sessionId": session, "update": SessionUpdate::agent_message("taped") });
    let messages = [
        json!({ "id": "a", "method": "initialize", "params": { "protocolVersion": 1 } }),
        json!({ "id": "a", "result": { "protocolVersion": 1 } }),
        json!({ "id": "b", "method": "session/new", "params": { "cwd": "/", "mcpServers": [] } }),
        json!({ "id": "b", "result": { "sessionId": session } }),
        json!({ "id": "c", "method": "session/prompt", "params": { "sessionId": session, "prompt": [] } }),
        json!({ "id": "q", "method": "session/request_permission", "params": question }),
        json!({ "id": "q", "result": RequestPermissionResponse::selected("allow") }),
        json!({ "method": "session/update", "params": chunk }),
        json!({ "id": "c", "result": { "stopReason": "max_tokens" } }),
    ];
    let entry = |(number, mut message): (usize, Value)| {
        message["jsonrpc"] = "2.0".into();
        let from = if matches!(number, 1 | 3 | 5 | 7) { Side::Client } else { Side::Agent };
        (number, Entry::new(from, message.to_string()))
    };
    (1..).zip(messages).map(entry).collect()
}

#[test]
fn a_failure_names_its_seed_and_that_seed_fails_again() {
    let failure = |seeds: std::ops::Range<u64>, panics: bool| {
        let test = move |sim: &mut Sim| match sim.dice().below(10) {
            7 if panics => panic!("seven"),
            7 => Err("seven".into()),
            _ => Ok(()),
        };
        *catch_unwind(|| check(seeds, test)).unwrap_err().downcast::<String>().unwrap()
    };
    let seed = (0..).find(|&seed| Dice::new(seed).below(10) == 7).unwrap();
    assert_eq!(failure(0..1000, true), format!("failed with seed {seed}: seven"));
    assert_eq!(failure(seed..seed + 1, false), format!("failed with seed {seed}: seven"));
}

#[test]
fn what_cannot_end_is_an_error_and_not_a_hang() {
    let mut sim = Sim::new(0);
    let (near, _silent) = sim.link();
    assert_eq!(sim.run(ask(near)).unwrap_err(), Stuck::Deadlock);

    sim.set_step_limit(100);
    sim.spawn(async {
        loop {
            yield_now().await;
        }
    });
    assert_eq!(sim.run(pending::<()>()), Err(Stuck::Endless(100)));
    assert_eq!(sim.settle(), Err(Stuck::Endless(100)));
}

#[test]
fn a_sleep_takes_virtual_time_and_a_dropped_one_takes_none() {
    let (mut sim, hour) = (Sim::new(0), Duration::from_secs(3600));
    let task = sim.spawn(sim.clock().sleep(hour));
    sim.spawn(futures_lite::future::or(sim.clock().sleep(hour * 9), sim.clock().sleep(hour)));
    assert!(!task.is_finished());
    sim.settle().unwrap();
    assert!(task.is_finished());
    assert_eq!(sim.clock().now().as_secs(), 3600);
}

#[test]
fn a_link_keeps_every_byte_in_pieces_that_follow_from_the_seed() {
    let sent: Vec<u8> = (0..=255).collect();
    let pieces = |seed| {
        let mut sim = Sim::new(seed);
        let (near, mut far) = sim.link();
        let mut writer = ScriptedPeer::new(near);
        writer.send_bytes(&sent);
        sim.spawn(writer.hang_up());
        let mut pieces = Vec::new();
        let read = poll_fn(|cx| {
            while let Input::Bytes(bytes) = std::task::ready!(far.poll_receive(cx)).unwrap() {
                pieces.push(bytes.to_vec());
            }
            ().into()
        });
        sim.run(read).unwrap();
        pieces
    };
    let runs: Vec<_> = (0..50).map(pieces).collect();
    assert!(runs.iter().all(|run| run.concat() == sent));
    assert!(runs.iter().any(|run| run.len() == 256) && runs.iter().any(|run| run.len() < 4));
    assert_eq!(runs, (0..50).map(pieces).collect::<Vec<_>>());
}

#[test]
fn a_fuzzers_bytes_are_the_choices() {
    let dice = Dice::from_bytes(&[3, 1, 2, 9]);
    assert_eq!((dice.remaining(), Dice::new(0).remaining()), (Some(4), None));
    assert_eq!([dice.below(10), dice.below(1), dice.below(1000), dice.below(256)], [3, 0, 258, 9]);
    assert_eq!(dice.remaining(), Some(0));
    assert_eq!(dice.below(1 << 20), Dice::new(0).below(1 << 20));
}

#[test]
fn a_link_that_is_cut_at_any_byte_ends_both_sides() {
    let mut outcomes = [0, 0];
    check(0..200, |sim| {
        let (near, far) = sim.failing_link(2500);
        let agent = sim.spawn(v1::agent(info(), Asker(1)).serve(far));
        match sim.run(ask(near))? {
            Ok(answer) => outcomes[0] += usize::from(answer.text == "no"),
            Err(Error::Closed(_)) => outcomes[1] += 1,
            // The agent's question failed first, and it could still say so.
            Err(error) => assert!(error.code().is_some(), "{error}"),
        }
        match sim.run(agent)? {
            Err(Error::Lost(Loss::Output(_))) => Ok(()),
            served => Ok(served?),
        }
    });
    assert!(outcomes[0] > 10 && outcomes[1] > 10, "{outcomes:?}");
}

#[test]
fn a_bare_connection_meets_a_handler() {
    check(0..20, |sim| {
        let (near, far) = sim.link();
        let agent = sim.spawn(v1::agent(info(), Asker(0)).serve(far));
        let mut client = Driver::new(v1::ClientConnection::default(), near);
        client.request(&InitializeRequest::new(ProtocolVersion::V1))?;
        sim.run(client.flush())?;
        assert_eq!(client.usage().unsent, 0);
        assert!(matches!(sim.run(client.next_event())?, Some(Event::Response(_, Ok(_)))));
        client.close();
        assert!(matches!(sim.run(client.next_event())?, Some(Event::Closed(_))));
        assert!(sim.run(client.next_event())?.is_none());
        drop(client);
        Ok(sim.run(agent)??)
    });
}

#[test]
fn a_script_says_what_it_got_in_place_of_what_it_expected() {
    let mut sim = Sim::new(0);
    let (near, far) = sim.link_with(Conditions::default());
    let (mut one, mut other) = (ScriptedPeer::new(near), ScriptedPeer::new(far));
    other.send_bytes("log\n\n");
    other.notify("a", json!([1, 2]));
    other.notify("a", json!([{ "x": 1, "y": 2 }]));
    sim.spawn(other.hang_up());
    let mut expect = |pattern| sim.run(one.skip_to(pattern)).unwrap().map_err(|it| it.to_string());
    assert_eq!(expect(json!("log")), Ok(json!("log")));
    assert_eq!(expect(json!({ "params": [{ "x": 1 }] })).unwrap()["params"][0]["y"], 2);
    assert_eq!(expect(json!(1)).unwrap_err(), "expected 1, but the peer hung up");
}

#[test]
fn a_recorded_agent_answers_under_the_live_clients_ids() {
    check(0..20, |sim| {
        let (near, far) = sim.link();
        let agent = sim.spawn(replay(recording(), Side::Agent, far));
        let answer = sim.run(ask(near))??;
        assert_eq!((&*answer.text, answer.stop_reason), ("taped", StopReason::MaxTokens));
        assert_eq!(sim.run(agent)??[2]["params"]["sessionId"], "recorded");
        Ok(())
    });
}

#[test]
fn a_recorded_agent_names_the_line_that_the_client_strayed_from() {
    for (entries, expected) in [(9, "expected what line 5 has"), (4, "expected the end")] {
        let mut sim = Sim::new(0);
        let (near, far) = sim.link();
        let agent = sim.spawn(replay(recording()[..entries].to_vec(), Side::Agent, far));
        sim.spawn(v1::client(info(), ()).run(near, async |agent| {
            agent.start_session("/w").await?;
            agent.start_session("/w").await
        }));
        let mismatch = sim.run(agent).unwrap().unwrap_err().to_string();
        assert!(mismatch.starts_with(expected) && mismatch.contains("session/new"), "{mismatch}");
    }
}

#[test]
fn a_recorded_client_serves_an_agent_that_asks_less_or_more() {
    for questions in 0..3 {
        check(0..20, |sim| {
            let (near, far) = sim.link();
            sim.spawn(v1::agent(info(), Asker(questions)).serve(far));
            let heard = sim.run(replay(recording(), Side::Client, near))??;
            let said = |it: &&Value| it["params"]["update"]["content"]["text"] == "yes";
            assert_eq!(heard.iter().filter(said).count(), questions);
            assert_eq!(heard.last().unwrap()["result"]["stopReason"], "end_turn");
            Ok(())
        });
    }
}
