//! A turn's answer is its own, and an id or an error code means one thing.

use std::io::ErrorKind;

use acp_sansio::testing::{ScriptedPeer, Sim};
use acp_sansio::{Config, ErrorCode, v1};
use futures_lite::future::zip;
use serde_json::json;

use crate::peers::*;

/// Prompts `A` and asks `B` at once. The agent does `steps`: a letter ends that turn, and any other
/// word is said.
fn ask_behind_a_prompt(steps: &str) -> String {
    let (mut sim, near, far) = linked();
    let mut agent = ScriptedPeer::new(far);
    let client = v1::client(info(), ()).config(Config::default().overlapping_prompts(true));
    let ran = client.run(near, async |agent| {
        let session = agent.start_session(CWD).await?;
        drop(session.prompt("A"));
        session.ask("B").await
    });
    let script = async {
        greet_client(&mut agent, json!({ "protocolVersion": 1 })).await;
        let (first, second) = (agent.receive().await.unwrap(), agent.receive().await.unwrap());
        for step in steps.split(' ') {
            match step {
                "A" => agent.respond(&first, json!({ "stopReason": "end_turn" })),
                "B" => agent.respond(&second, json!({ "stopReason": "end_turn" })),
                word => say(&mut agent, word),
            }
        }
        agent.flush().await;
    };
    sim.run(zip(ran, script)).unwrap().0.unwrap().text
}

#[test]
fn an_overlapping_prompt_has_what_was_said_since_the_turn_before_it_ended() {
    for (steps, text) in
        [("one A two B", "two"), ("one A B", ""), ("two B", "two"), ("two B one A", "two")]
    {
        assert_eq!(ask_behind_a_prompt(steps), text, "{steps}");
    }
}

/// Submits `A` and asks `B`. The agent does `steps`, in which `+A` echoes that message, `A` acknowledges
/// it, `run` and `idle` are states, and any other word is said.
#[cfg(feature = "v2")]
fn ask_behind_a_submission(steps: &str) -> String {
    let (mut sim, near, far) = linked();
    let mut agent = ScriptedPeer::new(far);
    let ran = acp_sansio::v2::client(info(), ()).run(near, async |agent| {
        let session = agent.start_session(CWD).await?;
        session.submit("A").await?;
        session.ask("B").await
    });
    let script = async {
        let hello =
            json!({ "protocolVersion": 2, "info": info(), "capabilities": { "session": {} } });
        greet_client(&mut agent, hello).await;
        let mut prompt = agent.receive().await.unwrap();
        for step in steps.split(' ') {
            let state = |state| json!({ "sessionUpdate": "state_update", "state": state });
            match step {
                "A" | "B" => agent.respond(&prompt, json!({ "messageId": step })),
                "+A" | "+B" => update(
                    &mut agent,
                    json!({ "sessionUpdate": "user_message", "messageId": step[1..] }),
                ),
                "run" => update(&mut agent, state("running")),
                "idle" => update(&mut agent, state("idle")),
                word => say(&mut agent, word),
            }
            if step == "A" {
                prompt = agent.receive().await.unwrap();
            }
        }
        agent.flush().await;
    };
    sim.run(zip(ran, script)).unwrap().0.unwrap().text
}

#[cfg(feature = "v2")]
#[test]
fn a_turn_has_what_was_said_since_its_message_was_inserted() {
    for steps in [
        "+A run A one idle +B run B two idle",
        "A +A run one idle B +B run two idle",
        "A +A run one idle +B run two idle B",
        "+A run A one +B B two idle",
        "+A run one idle A run B two idle",
    ] {
        assert_eq!(ask_behind_a_submission(steps), "two", "{steps}");
    }
}

#[test]
fn only_a_file_handlers_missing_file_is_not_found() {
    let missing = || std::io::Error::from(ErrorKind::NotFound);
    let (mut sim, near, far) = linked();
    let served = agent(async |what, session| match what {
        "load" => Err(missing().into()),
        _ => {
            let (read, written) =
                (session.read_text_file(file()).await, session.write_text_file(file(), "").await);
            assert_eq!(
                [read.unwrap_err().code(), written.unwrap_err().code()],
                [Some(ErrorCode::RESOURCE_NOT_FOUND); 2]
            );
            Ok(())
        }
    });
    let client = client(async |_, _| Err(missing().into())).read_text_file().write_text_file();
    let ran = client.run(near, async |agent| {
        agent.start_session(CWD).await?.prompt("go").await?;
        Ok(agent.session("stored").load(CWD).await.unwrap_err().code())
    });
    let (_, code) = sim.run(zip(served.load_session().serve(far), ran)).unwrap();
    assert_eq!(code.unwrap(), Some(ErrorCode::INTERNAL_ERROR));
}

#[test]
fn session_ids_follow_the_seed() {
    let first_id = |seed| {
        let mut sim = Sim::new(seed);
        let (near, far) = sim.link();
        sim.spawn(agent(async |_, _| Ok(())).serve(far));
        sim.run(greet_agent(&mut ScriptedPeer::new(near))).unwrap()
    };
    assert_eq!(first_id(1), first_id(1));
    assert_ne!(first_id(1), first_id(2));
}
