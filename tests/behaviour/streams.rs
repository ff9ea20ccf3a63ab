//! A session as a stream.

use acp_sansio::v1::schema::*;
use acp_sansio::v1::{self, AgentSession, ClientHandle, SessionEvent, Updates};
use acp_sansio::{Error, Limit, RpcError, Rule};
use futures_lite::StreamExt;
use futures_lite::future::{block_on, try_zip};
use serde_json::json;

use crate::peers::*;
use crate::rigs::Rig;

async fn take(updates: &mut Updates, count: usize) -> Vec<String> {
    let show = |event| match event {
        Ok(SessionEvent::Update(update)) => text(&update).to_owned(),
        Ok(SessionEvent::TurnEnded(Ok(end))) => end.stop_reason.as_str().to_owned(),
        Ok(SessionEvent::TurnEnded(Err(_))) => "failed".to_owned(),
        Ok(SessionEvent::Attached(Ok(()))) => "attached".to_owned(),
        other => panic!("{other:?}"),
    };
    updates.take(count).map(show).collect().await
}

pub(crate) async fn a_stream_has_updates_and_turn_ends_in_order<R: Rig>() {
    let log = Log::default();
    let agent = agent(&log, async |prompt, session| {
        session.say(prompt).await?;
        session.update_after_response(SessionUpdate::agent_message("after")).await?;
        if prompt == "fail" { Err(RpcError::internal("no")) } else { Ok(()) }
    });
    talk(None::<R>, agent, plain(&log), async |session| {
        let (mut first, mut second) = (session.updates(), session.updates());
        session.peer().start_session(CWD).await?.prompt("elsewhere").await?;
        session.prompt("fail").await.unwrap_err();
        let turn = session.prompt("one");
        let expected = ["fail", "failed", "one", "end_turn", "after"];
        assert_eq!(take(&mut first, 5).await, expected);
        assert_eq!(take(&mut second, 5).await, expected);
        turn.await.map(drop)
    })
    .await;
}

pub(crate) async fn a_stream_shows_where_a_replay_ends<R: Rig>() {
    let log = Log::default();
    let agent = agent(&log, async |_, session| {
        session.update_after_response(SessionUpdate::agent_message("live")).await?;
        Ok(session.say("history").await?)
    });
    talk(None::<R>, agent.load_session(), plain(&log), async |session| {
        let stored = session.peer().session("stored");
        let mut updates = stored.updates();
        stored.load(CWD).await?;
        assert_eq!(take(&mut updates, 3).await, ["history", "attached", "live"]);
        assert!(matches!(stored.load("relative").await, Err(Error::Path(_))));
        Ok(())
    })
    .await;
}

struct Greeter;

impl v1::Agent for Greeter {
    async fn prompt(&self, _: PromptRequest, _: AgentSession) -> Result<PromptResponse, RpcError> {
        Ok(StopReason::EndTurn.into())
    }

    async fn new_session(
        &self,
        _: NewSessionRequest,
        peer: ClientHandle,
    ) -> Result<NewSessionResponse, RpcError> {
        let session = peer.session(peer.fresh_session_id());
        session.say("hello").await?;
        Ok(NewSessionResponse::new(session.id()))
    }
}

pub(crate) async fn a_stream_made_with_its_session_has_the_first_updates<R: Rig>() {
    talk(None::<R>, v1::agent(info(), Greeter), v1::client(info(), ()), async |first| {
        assert_eq!(take(&mut first.updates(), 1).await, ["hello"]);
        let (session, mut updates) = first.peer().start_session(CWD).with_updates().await?;
        assert_eq!(&session.created().unwrap().session_id, session.id());
        assert_ne!(session.id(), first.id());
        session.prompt("go").await?;
        assert_eq!(take(&mut updates, 2).await, ["hello", "end_turn"]);
        Ok(())
    })
    .await;
}

pub(crate) async fn an_unread_stream_ends_at_the_limit_and_the_turn_goes_on<R: Rig>() {
    let log = Log::default();
    let agent = agent(&log, async |_, session| {
        for _ in 0..10_000 {
            session.say("x").await?;
        }
        Ok(())
    });
    talk(None::<R>, agent, plain(&log).config(retaining(1 << 20)), async |session| {
        let mut unread = session.updates();
        assert_eq!(session.ask("go").await?.text.len(), 10_000);
        assert_eq!(take(&mut unread, 2000).await, ["x"; 2000]);
        let end = unread.find(Result::is_err).await;
        assert!(matches!(end, Some(Err(Error::Limit(Limit::Retained)))));
        assert!(unread.next().await.is_none());
        Ok(())
    })
    .await;
}

pub(crate) async fn a_stream_ends_with_its_session<R: Rig>() {
    let log = Log::default();
    let agent = agent(&log, async |_, session| {
        session.update(SubagentUpdate::new("child")).await?;
        Ok(session.peer().session("child").say("from the child").await?)
    });
    talk(None::<R>, agent.close_session(), plain(&log).subagents(), async |session| {
        let child = session.peer().session("child");
        let (mut parent, mut before) = (session.updates(), child.updates());
        session.prompt("go").await?;
        session.close().await?;
        assert_eq!(take(&mut parent, 9).await, ["subagent_update", "end_turn"]);
        assert_eq!(take(&mut before, 9).await, ["from the child"]);
        Ok(())
    })
    .await;
}

pub(crate) async fn asking_collects_the_text_or_fails_at_once<R: Rig>() {
    let log = Log::default();
    let agent = agent(&log, async |_, session| {
        session.say("one, ").await?;
        session.think("hm").await?;
        session.update_after_response(SessionUpdate::agent_message("too late")).await?;
        Ok(session.say("two").await?)
    });
    talk(None::<R>, agent, plain(&log), async |session| {
        assert_eq!(session.ask("go").await?.text, "one, two");
        let image = ImageContent::new("AAAA", "image/png");
        assert_eq!(session.ask(image).await.unwrap_err().rule(), Some(Rule::GateValue));
        Ok(())
    })
    .await;
}

pub(crate) async fn a_refused_prompt_ends_in_the_stream_unless_a_turn_is_open<R: Rig>() {
    let log = Log::default();
    let agent = agent(&log, async |_, _| Ok(()));
    talk(None::<R>, agent, plain(&log), async |session| {
        let mut updates = session.updates();
        drop(session.prompt(ImageContent::new("AAAA", "image/png")));
        drop(session.prompt("first"));
        assert_eq!(
            session.prompt("second").await.unwrap_err().rule(),
            Some(Rule::PromptInProgress)
        );
        assert_eq!(take(&mut updates, 2).await, ["failed", "end_turn"]);
        Ok(())
    })
    .await;
}

pub(crate) async fn a_session_tells_its_directories_on_both_sides<R: Rig>() {
    let log = Log::default();
    let agent = agent(&log, async |_, session| {
        Ok(session.say(format!("{} of {}", session.cwd().unwrap(), session.roots().len())).await?)
    });
    talk(None::<R>, agent.additional_directories(), plain(&log), async |first| {
        let session = first.peer().start_session("/a").directory("/b").await?;
        assert_eq!(session.roots(), [AbsolutePath::new("/a")?, AbsolutePath::new("/b")?]);
        assert_eq!(session.ask("where").await?.text, "/a of 2");
        assert_eq!(first.peer().session("unknown").cwd(), None);
        Ok(())
    })
    .await;
}

/// An agent that answers two `session/new` only after it has sent updates for both.
fn hasty_agent(transport: acp_sansio::io::Channel) {
    let core = acp_sansio::rpc::Connection::<acp_sansio::rpc::Untyped>::default();
    let agent = acp_sansio::blocking::Connection::new(core, transport).unwrap();
    let next_reply = || match agent.next_event() {
        Some(acp_sansio::Event::Request((_, reply))) => reply,
        other => panic!("{other:?}"),
    };
    agent.respond(next_reply(), &json!({ "protocolVersion": 1 })).unwrap();
    let replies = [(next_reply(), "quiet"), (next_reply(), "loud")];
    for session in ["quiet", "loud", "loud", "loud"] {
        let update = SessionNotification::new(session, SessionUpdate::agent_message(session));
        agent.notify_raw("session/update", &json!(update)).unwrap();
    }
    for (reply, session) in replies {
        agent.respond(reply, &json!({ "sessionId": session })).unwrap();
    }
    while agent.next_event().is_some() {}
}

#[test]
fn one_new_sessions_overflow_leaves_the_stream_of_another_whole() {
    let (mut limits, (near, far)) = (acp_sansio::Limits::default(), acp_sansio::memory::pair());
    limits.held_updates = 2;
    let agent = std::thread::spawn(|| hasty_agent(far));
    let client = v1::client(info(), ()).config(acp_sansio::Config::default().limits(limits));
    let client = client.run(near, async |agent| {
        agent.agent().await?;
        let open = || agent.start_session(CWD).with_updates();
        let ((_, mut quiet), (_, mut loud)) = try_zip(open(), open()).await?;
        assert!(matches!(loud.next().await, Some(Err(Error::Limit(Limit::HeldUpdates)))));
        assert_eq!(take(&mut quiet, 1).await, ["quiet"]);
        Ok(())
    });
    block_on(client).unwrap();
    agent.join().unwrap();
}
