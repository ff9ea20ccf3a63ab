//! What is handled before what, and that no handler can wait on the peer in vain.

use acp_sansio::v1::schema::*;
use acp_sansio::{Config, Error, Limit, Limits, Rule};
use futures_lite::StreamExt;
use futures_lite::future::{yield_now, zip};
use futures_util::stream::FuturesUnordered;
use serde_json::json;

use crate::peers::*;
use crate::rigs::Rig;

pub(crate) async fn a_request_handler_can_await_the_peer<R: Rig>() {
    let log = Log::default();
    log.add("allow");
    let agent = agent(&log, async |_, session| {
        let allowed = session.confirm(ToolCallUpdate::new("t")).await?;
        Ok(session.say(format!("allowed: {allowed}")).await?)
    });
    talk(None::<R>, agent, plain(&log), async |session| {
        assert_eq!(session.ask("go").await?.text, "allowed: true");
        Ok(())
    })
    .await;
}

pub(crate) async fn updates_are_handled_before_the_response_that_follows_them<R: Rig>() {
    let (log, numbers) = (Log::default(), (0..3000).map(|n| n.to_string()).collect::<Vec<_>>());
    let agent = agent(&log, async |_, session| {
        for number in &numbers {
            session.say(number.as_str()).await?;
        }
        Ok(())
    });
    let client = client(&log, async |text, _| {
        yield_now().await;
        log.add(text);
        Ok(())
    });
    talk(None::<R>, agent, client, async |session| {
        session.prompt("go").await?;
        assert_eq!(log.entries(), numbers);
        Ok(())
    })
    .await;
}

/// The agent says `first` and `second`, and the client's handler does `wait` on the first.
async fn waiting_in_the_first_update<R: Rig>(
    wait: impl AsyncFn(acp_sansio::v1::ClientSession),
) -> Vec<String> {
    let log = Log::default();
    let agent = agent(&log, async |prompt, session| {
        for word in prompt.split(' ') {
            session.say(word).await?;
        }
        Ok(())
    });
    let client = client(&log, async |text, session| {
        if text == "first" {
            wait(session).await;
        }
        log.add(text);
        Ok(())
    });
    talk(None::<R>, agent, client, async |session| {
        session.prompt("first second").await?;
        log.add("returned");
        // The answer to this follows whatever the wait made the agent say.
        session.peer().call_raw("_echo", &json!({})).await.map(drop)
    })
    .await;
    log.entries()
}

pub(crate) async fn a_notification_handler_can_await_the_peer<R: Rig>() {
    let log = waiting_in_the_first_update::<R>(async |session| {
        assert_eq!(session.peer().call_raw("_echo", &json!([1])).await.unwrap(), json!([1]));
    });
    assert_eq!(log.await, ["first", "second", "returned"]);
}

pub(crate) async fn a_notification_handler_can_await_a_call_that_calls_back<R: Rig>() {
    let log = waiting_in_the_first_update::<R>(async |session| {
        let params = json!([session.id()]);
        assert_eq!(session.peer().call_raw("_back", &params).await.unwrap(), params);
    });
    assert_eq!(log.await, ["echo", "first", "second", "returned", "meanwhile"]);
}

pub(crate) async fn a_notification_handler_can_run_a_whole_turn<R: Rig>() {
    let log = waiting_in_the_first_update::<R>(async |session| {
        let other = session.peer().start_session(CWD).await.unwrap();
        assert_eq!(other.ask("inner").await.unwrap().text, "inner");
        session.cancel_and_wait().await.unwrap();
    });
    assert_eq!(log.await, ["first", "second", "returned", "inner"]);
}

pub(crate) async fn a_notification_handler_can_await_a_stored_handle_under_any_combinator<
    R: Rig,
>() {
    let (log, stored) = (Log::default(), std::cell::OnceCell::<acp_sansio::v1::AgentHandle>::new());
    let agent = agent(&log, async |_, session| {
        session.say("first").await?;
        Ok(session.say("second").await?)
    });
    let client = client(&log, async |text, _| {
        let echo = async |n: u32| stored.get().unwrap().call_raw("_echo", &json!([n])).await;
        echo(0).await?;
        // This gives each future a waker of its own.
        let polls = &std::cell::Cell::new(0);
        let counted = |n| {
            let mut call = Box::pin(echo(n));
            std::future::poll_fn(move |cx| {
                polls.set(polls.get() + 1);
                call.as_mut().poll(cx)
            })
        };
        let calls: FuturesUnordered<_> = (0..500).map(counted).collect();
        assert_eq!(calls.filter(Result::is_ok).count().await, 500);
        assert!(polls.get() < 10 * 500, "{polls:?}");
        log.add(text);
        Ok(())
    });
    talk(None::<R>, agent, client, async |session| {
        stored.set(session.peer().clone()).unwrap();
        session.prompt("go").await?;
        assert_eq!(log.entries(), ["first", "second"]);
        Ok(())
    })
    .await;
}

pub(crate) async fn a_call_beside_a_waiting_notification_handler_waits_its_turn<R: Rig>() {
    let (log, stored) = (Log::default(), std::cell::OnceCell::<acp_sansio::v1::AgentHandle>::new());
    let agent = agent(&log, async |_, session| Ok(session.say("update").await?));
    let client = client(&log, async |text, _| {
        for _ in 0..20 {
            stored.get().unwrap().call_raw("_echo", &json!([])).await?;
        }
        log.add(text);
        Ok(())
    });
    talk(None::<R>, agent, client, async |session| {
        stored.set(session.peer().clone()).unwrap();
        let mut turn: FuturesUnordered<_> = [session.prompt("go")].into_iter().collect();
        turn.next().await.unwrap()?;
        assert_eq!(log.entries(), ["update"]);
        Ok(())
    })
    .await;
}

pub(crate) async fn a_request_waits_until_earlier_notifications_have_started<R: Rig>() {
    let log = Log::default();
    let agent = agent(&log, async |_, session| {
        session.say("first").await?;
        session.say("second").await?;
        Ok(session.peer().call_raw("_echo", &json!({})).await.map(drop)?)
    });
    let client = client(&log, async |text, _| {
        log.add(format!("start {text}"));
        match text {
            "first" => {
                for _ in 0..100 {
                    yield_now().await
                }
            }
            _ => log.until("echo").await,
        }
        log.add(format!("end {text}"));
        Ok(())
    });
    talk(None::<R>, agent, client, async |session| session.prompt("go").await.map(drop)).await;
    assert_eq!(log.entries(), ["start first", "end first", "start second", "echo", "end second"]);
}

pub(crate) async fn a_waiting_notification_handler_fails_at_the_payload_limit<R: Rig>() {
    let (log, seen) = (Log::default(), std::cell::Cell::new(0));
    let agent = agent(&log, async |_, session| {
        session.say("first").await?;
        log.until("holding").await;
        for _ in 0..2000 {
            session.say("more").await?;
        }
        Ok(())
    });
    let client = client(&log, async |text, session| {
        if text == "first" {
            let held = session.peer().call_raw("_hold", &json!({})).await;
            log.add(format!("limit: {}", matches!(held, Err(Error::Limit(Limit::Retained)))));
        }
        seen.set(seen.get() + 1);
        Ok(())
    });
    talk(None::<R>, agent, client.config(retaining(100_000)), async |session| {
        session.prompt("go").await.map(drop)
    })
    .await;
    assert!(log.has("limit: true"));
    assert_eq!(seen.get(), 2001);
}

pub(crate) async fn other_requests_are_served_while_a_dialog_is_open<R: Rig>() {
    let log = Log::default();
    let agent = agent(&log, async |_, session| {
        let meanwhile = async {
            log.until("dialog open").await;
            session.say("still here").await?;
            session.peer().call_raw("_echo", &json!({})).await
        };
        let (allowed, echoed) = zip(session.confirm(ToolCallUpdate::new("t")), meanwhile).await;
        assert!(allowed? && echoed?.is_object());
        Ok(())
    });
    let client = client(&log, async |text, _| {
        log.add(text);
        Ok(())
    });
    talk(None::<R>, agent, client, async |session| {
        let turn = session.prompt("go");
        log.until("echo").await;
        session.peer().start_session(CWD).await?;
        log.add("allow");
        turn.await.map(drop)
    })
    .await;
    assert_eq!(log.entries(), ["dialog open", "still here", "echo", "allow", "dialog closed"]);
}

pub(crate) async fn a_sessions_turns_run_one_at_a_time<R: Rig>() {
    let log = Log::default();
    let agent = || {
        agent(&log, async |prompt, session| {
            log.add(format!("start {prompt}"));
            session.peer().call_raw("_echo", &json!({})).await?;
            log.add(format!("end {prompt}"));
            Ok(())
        })
    };
    let eager = plain(&log).config(Config::default().overlapping_prompts(true));
    talk(None::<R>, agent(), eager, async |session| {
        let (first, second) = zip(session.prompt("a"), session.prompt("b")).await;
        first.and(second).map(drop)
    })
    .await;
    assert_eq!(log.entries(), ["start a", "echo", "end a", "start b", "echo", "end b"]);

    talk(None::<R>, agent(), plain(&log), async |session| {
        let (first, second) = zip(session.prompt("a"), session.prompt("b")).await;
        assert_eq!(second.unwrap_err().rule(), Some(Rule::PromptInProgress));
        first.map(drop)
    })
    .await;
}

pub(crate) async fn both_sides_can_flood_each_other<R: Rig>() {
    let (log, big) = (Log::default(), json!(["x".repeat(300_000)]));
    let mut limits = Limits::default();
    (limits.input, limits.output) = (1000, 1000);
    let config = Config::default().limits(limits);
    macro_rules! flood {
        ($peer:expr) => {
            for _ in 0..3 {
                let call = || $peer.call_raw("_echo", &big);
                let (first, (second, third)) = zip(call(), zip(call(), call())).await;
                assert!(first? == big && second? == big && third? == big);
            }
        };
    }
    let agent = agent(&log, async |_, session| {
        flood!(session.peer());
        Ok(())
    });
    talk(None::<R>, agent.config(config), plain(&log).config(config), async |session| {
        let turn = session.prompt("go");
        flood!(session.peer());
        turn.await.map(drop)
    })
    .await;
}

pub(crate) async fn a_notification_handler_can_await_a_thread_that_awaits_the_peer<R: Rig>() {
    let log = waiting_in_the_first_update::<R>(async |session| {
        let (done, result) = tokio::sync::oneshot::channel();
        std::thread::spawn(move || {
            done.send(futures_lite::future::block_on(async {
                session.peer().start_session(CWD).await?.ask("aside").await
            }))
        });
        assert_eq!(result.await.unwrap().unwrap().text, "aside");
    });
    assert_eq!(log.await, ["first", "second", "returned", "aside"]);
}

pub(crate) async fn a_handle_kept_from_a_notification_handler_waits_its_turn<R: Rig>() {
    let (log, kept) = (Log::default(), std::cell::Cell::new(None));
    let agent = agent(&log, async |prompt, session| Ok(session.say(prompt).await?));
    let client = client(&log, async |text, session| {
        kept.set(Some(session));
        for _ in 0..100 {
            yield_now().await;
        }
        log.add(text);
        Ok(())
    });
    talk(None::<R>, agent, client, async |session| {
        session.prompt("one").await?;
        kept.take().unwrap().prompt("two").await?;
        assert_eq!(log.entries(), ["one", "two"]);
        Ok(())
    })
    .await;
}
