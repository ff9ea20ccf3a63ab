//! The traits and handles, on both sides at once.

use std::cell::RefCell;
use std::sync::{Arc, Mutex};

use acp_sansio::rpc::Direction;
use acp_sansio::v2::{self, Accepted, AgentSession, ClientSession, SessionEvent};
use acp_sansio::{Result, memory};
use futures_lite::future::{block_on, zip};

use crate::pair::*;

/// Does what the prompt says.
pub(crate) struct Actor;

impl v2::Agent for Actor {
    async fn accept(
        &self,
        request: &PromptRequest,
        session: &AgentSession,
    ) -> Result<Accepted, RpcError> {
        match request.prompt[0].as_text() {
            Some("reject") => Err(RpcError::auth_required()),
            Some("again") => Ok(Accepted::Before("stored".into())),
            _ => Ok(Accepted::New(session.peer().fresh_message_id())),
        }
    }

    async fn prompt(
        &self,
        request: PromptRequest,
        session: AgentSession,
    ) -> Result<IdleStateUpdate, RpcError> {
        match request.prompt[0].as_text().unwrap_or_default() {
            "panic" => panic!("as told"),
            "wait" => {
                session.say("waiting").await?;
                session.cancelled().await;
            }
            "ask" => {
                let allowed = session
                    .requires_action(session.confirm(ToolCallUpdate::new("t").title("Run")))
                    .await?;
                session.say(allowed.to_string()).await?;
            }
            "tire" => {
                let waiting = session.requires_action(std::future::pending::<Result<()>>());
                assert!(futures_lite::future::poll_once(waiting).await.is_none());
            }
            "tool" => {
                session.say("a").await?;
                session.say("b").await?;
                session.update(ToolCallUpdate::new("t")).await?;
                session.say("c").await?;
            }
            "redo" => {
                session.update(SessionUpdate::agent_message("x", "draft")).await?;
                session.update(AgentMessage::new("x").content(["final"])).await?;
            }
            text => session.say(text).await?,
        }
        Ok(StopReason::EndTurn.into())
    }
}

struct Historian;

impl v2::Agent for Historian {
    async fn prompt(&self, _: PromptRequest, _: AgentSession) -> Result<IdleStateUpdate, RpcError> {
        Ok(StopReason::EndTurn.into())
    }

    async fn resume_session(
        &self,
        _: ResumeSessionRequest,
        session: AgentSession,
    ) -> Result<ResumeSessionResponse, RpcError> {
        let work = async |live: AgentSession| {
            Ok(live.say("live").await.map(|()| StopReason::EndTurn)?.into())
        };
        session.start_work(work).await?;
        session.update(UserMessage::new("old").content(["hello"])).await?;
        Ok(ResumeSessionResponse::new())
    }
}

/// Answers every question with this outcome, or never.
struct Answers(Option<Value>);

impl v2::Client for Answers {
    async fn request_permission(
        &self,
        _: RequestPermissionRequest,
        session: ClientSession,
    ) -> Result<RequestPermissionResponse, RpcError> {
        let Some(outcome) = &self.0 else {
            session.cancel()?;
            return std::future::pending().await;
        };
        Ok(typed(json!({ "outcome": outcome })))
    }
}

/// Runs `main` in a new session, and returns what the agent sent once that was made.
fn run(
    agent: impl v2::Agent,
    client: impl v2::Client,
    main: impl AsyncFnOnce(ClientSession) -> Result<()>,
) -> Vec<Value> {
    let ((near, far), wire) = (memory::pair(), Arc::new(Mutex::new(Vec::new())));
    let tapped = wire.clone();
    let agent = v2::agent(info(), agent).tap(move |direction, frame| {
        if direction == Direction::Sent {
            tapped.lock().unwrap().push(serde_json::from_slice(frame).unwrap());
        }
    });
    let client = v2::client(info(), client)
        .run(near, async |agent| main(agent.start_session("/work").await?).await);
    let (served, ran) = block_on(zip(agent.serve(far), client));
    ran.and(served).unwrap();
    wire.lock().unwrap().split_off(2)
}

fn gists(wire: &[Value]) -> Vec<String> {
    wire.iter().map(gist).collect()
}

#[test]
fn a_handler_that_only_speaks_gets_the_whole_sequence() {
    let wire = run(Actor, (), async |session| {
        let answer = session.ask("hi").await?;
        assert_eq!((&*answer.text, answer.stop_reason), ("hi", StopReason::EndTurn));
        Ok(())
    });
    assert_eq!(
        gists(&wire),
        ["user_message", "running", "result", "agent_message_chunk", "idle end_turn"]
    );
}

#[test]
fn speech_goes_on_in_one_message_until_a_tool_call_or_the_next_turn() {
    let wire = run(Actor, (), async |session| {
        assert_eq!(session.ask("tool").await?.text, "abc");
        session.prompt("d").await.map(drop)
    });
    let chunks = wire.iter().filter(|it| gist(it) == "agent_message_chunk");
    let ids: Vec<_> = chunks.map(|it| &it["params"]["update"]["messageId"]).collect();
    assert!(
        ids[0] == ids[1] && ids[1] != ids[2] && ids[2] != ids[3] && ids[0] != ids[3],
        "{ids:?}"
    );
}

#[test]
fn asking_gives_each_turn_its_own_text_as_last_replaced() {
    run(Actor, (), async |session| {
        let (first, second) = zip(session.ask("redo"), session.ask("two")).await;
        assert_eq!([first?.text, second?.text], ["final", "two"]);
        Ok(())
    });
}

#[test]
fn accepting_can_reject_or_name_a_stored_message_and_a_panic_ends_the_turn() {
    let wire = run(Actor, (), async |session| {
        assert!(session.prompt("reject").await.unwrap_err().is_auth_required());
        assert_eq!(session.submit("again").await?.as_str(), "stored");
        assert_eq!(
            session.prompt("panic").await.unwrap_err().code(),
            Some(ErrorCode::INTERNAL_ERROR)
        );
        Ok(())
    });
    assert_eq!(
        gists(&wire),
        ["-32000", "result", "user_message", "running", "result", "idle error"]
    );
}

#[test]
fn a_cancel_ends_the_turn_in_the_future_and_in_the_stream() {
    run(Actor, (), async |session| {
        let (mut updates, turn) = (session.updates(), session.prompt("wait"));
        while !matches!(
            updates.next().await,
            Some(Ok(SessionEvent::Update(SessionUpdate::AgentMessageChunk(_))))
        ) {}
        session.cancel_and_wait().await?;
        assert_eq!(turn.await?.stop_reason, StopReason::Cancelled);
        assert_matches!(
            updates.next().await,
            Some(Ok(SessionEvent::Update(SessionUpdate::StateUpdate(_))))
        );
        assert_matches!(updates.next().await, Some(Ok(SessionEvent::TurnEnded(Ok(_)))));
        Ok(())
    });
}

#[test]
fn a_cancel_under_an_open_question_frees_both_sides() {
    let wire = run(Actor, Answers(None), async |session| {
        let answer = session.ask("ask").await?;
        assert_eq!((&*answer.text, answer.stop_reason), ("false", StopReason::Cancelled));
        Ok(())
    });
    let rest = [
        "requires_action",
        "session/request_permission",
        "$/cancel_request",
        "agent_message_chunk",
        "idle cancelled",
    ];
    assert_eq!(gists(&wire[3..]), rest);
}

#[test]
fn v2_perm_not_approval_is_all_but_an_allowing_option_that_was_offered() {
    let selected = |id| json!({ "outcome": "selected", "optionId": id });
    let others = [
        selected("reject"),
        selected("other"),
        json!({ "outcome": "cancelled" }),
        json!({ "outcome": "_sure" }),
    ];
    for outcome in others.into_iter().chain([selected("allow")]) {
        run(Actor, Answers(Some(outcome.clone())), async |session| {
            let allowed = session.ask("ask").await.is_ok_and(|answer| answer.text == "true");
            assert_eq!(allowed, outcome == selected("allow"), "{outcome}");
            Ok(())
        });
    }
}

#[test]
fn submitting_returns_at_the_insertion_and_idle_waits_for_the_work() {
    let wire = run(Actor, (), async |session| {
        session.submit("wait").await?;
        let order = RefCell::new(Vec::new());
        let idle = async { session.idle().await.map(|()| order.borrow_mut().push("idle")) };
        let cancel = async { session.cancel().map(|()| order.borrow_mut().push("cancel")) };
        let (idle, cancel) = zip(idle, cancel).await;
        assert_eq!(order.take(), ["cancel", "idle"]);
        idle.and(cancel)
    });
    assert_eq!(gist(wire.last().unwrap()), "idle cancelled");
}

#[test]
fn a_replay_goes_ahead_of_what_other_handles_send_meanwhile() {
    let wire = run(Historian, (), async |session| {
        session.peer().session("old").load("/work").await.map(drop)
    });
    let expected = [
        "user_message",
        "replay_complete",
        "idle",
        "result",
        "running",
        "agent_message_chunk",
        "idle end_turn",
    ];
    assert_eq!(gists(&wire), expected);
}

#[test]
fn the_default_agent_lists_resumes_and_closes_its_active_sessions() {
    run(Actor, (), async |session| {
        let list = async |cwd| {
            let request = ListSessionsRequest::new().cwd(AbsolutePath::new(cwd).unwrap());
            session.peer().list_sessions(request).await.map(|it| it.sessions.len())
        };
        assert_eq!((list("/work").await?, list("/else").await?), (1, 0));
        session.resume("/work").await?;
        session.close().await?;
        assert_eq!(list("/work").await?, 0);
        assert_eq!(
            session.resume("/work").await.unwrap_err().code(),
            Some(ErrorCode::RESOURCE_NOT_FOUND)
        );
        Ok(())
    });
}

#[test]
fn the_futures_are_send_when_the_handlers_are() {
    fn spawnable<F: Future + Send + 'static>(future: F) -> F {
        future
    }
    let (near, far) = memory::pair();
    let (agent, client) = v2::client(info(), ()).connect(near);
    let ask = spawnable(async move { agent.start_session("/work").await?.ask("hi").await });
    let (answer, _) =
        block_on(zip(ask, zip(spawnable(client), spawnable(v2::agent(info(), Actor).serve(far)))));
    assert_eq!(answer.unwrap().text, "hi");
}

#[test]
fn a_cancel_spares_a_question_that_background_work_asked() {
    struct Watcher;
    impl v2::Agent for Watcher {
        async fn prompt(
            &self,
            _: PromptRequest,
            session: AgentSession,
        ) -> Result<IdleStateUpdate, RpcError> {
            let question =
                RequestPermissionRequest::new(session.id(), "Go on?", permission().options);
            let answer = session.peer().call_in_background(&question).await?;
            session.say(json!(answer.outcome)["outcome"].to_string()).await?;
            Ok(StopReason::EndTurn.into())
        }
    }
    struct CancelsFirst;
    impl v2::Client for CancelsFirst {
        async fn request_permission(
            &self,
            _: RequestPermissionRequest,
            session: ClientSession,
        ) -> Result<RequestPermissionResponse, RpcError> {
            session.cancel()?;
            Ok(RequestPermissionResponse::selected("yes"))
        }
    }
    run(Watcher, CancelsFirst, async |session| {
        let answer = session.ask("go").await?;
        assert_eq!((&*answer.text, answer.stop_reason), ("\"selected\"", StopReason::Cancelled));
        Ok(())
    });
}

#[test]
fn a_client_that_hangs_up_in_a_turn_lets_the_agent_end() {
    let wire = run(Actor, (), async |session| session.submit("wait").await.map(drop));
    assert_eq!(gists(&wire[..3]), ["user_message", "running", "result"]);
}

#[test]
fn giving_up_on_the_user_reports_running_again() {
    let wire = run(Actor, (), async |session| session.prompt("tire").await.map(drop));
    assert_eq!(gists(&wire[3..]), ["requires_action", "running", "idle end_turn"]);
}
