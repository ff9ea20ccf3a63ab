//! Cancelling a turn, and giving up on a call.

use std::future::pending;

use acp_sansio::v1::SessionEvent;
use acp_sansio::v1::schema::*;
use acp_sansio::{RpcError, Rule};
use futures_lite::FutureExt;
use futures_lite::future::zip;
use serde_json::json;

use crate::peers::*;
use crate::rigs::Rig;

pub(crate) async fn a_cancel_before_the_handler_starts_is_seen<R: Rig>() {
    let log = Log::default();
    let agent = agent(&log, async |_, session| {
        session.cancelled().await;
        log.add(format!("allowed: {}", session.confirm(ToolCallUpdate::new("t")).await?));
        Ok(())
    });
    talk(None::<R>, agent, plain(&log), async |session| {
        let turn = session.prompt("go");
        session.cancel()?;
        assert_eq!(turn.await?.stop_reason, StopReason::Cancelled);
        Ok(())
    })
    .await;
    assert_eq!(log.entries(), ["allowed: false"]);
}

pub(crate) async fn a_cancel_gets_into_a_tight_send_loop<R: Rig>() {
    let log = Log::default();
    let agent = agent(&log, async |_, session| {
        while !session.is_cancelled() {
            session.say("again").await?;
        }
        Ok(())
    });
    talk(None::<R>, agent, plain(&log), async |session| {
        let (mut updates, turn) = (session.updates(), session.prompt("go"));
        updates.next().await.unwrap()?;
        drop(updates);
        session.cancel()?;
        assert_eq!(turn.await?.stop_reason, StopReason::Cancelled);
        Ok(())
    })
    .await;
}

pub(crate) async fn a_cancel_ends_a_pending_permission_on_both_sides<R: Rig>() {
    let log = Log::default();
    let agent = agent(&log, async |_, session| {
        let option = PermissionOption::new("yes", "Yes", PermissionOptionKind::AllowOnce);
        let choice = session.request_permission(ToolCallUpdate::new("t"), [option]).await?;
        log.add(format!("choice: {choice:?}"));
        Ok(())
    });
    talk(None::<R>, agent, plain(&log), async |session| {
        let turn = session.prompt("go");
        log.until("dialog open").await;
        session.cancel()?;
        assert_eq!(turn.await?.stop_reason, StopReason::Cancelled);
        assert_eq!(log.entries(), ["dialog open", "dialog closed", "choice: None"]);
        Ok(())
    })
    .await;
}

pub(crate) async fn a_cancelled_turn_is_cancelled_whatever_its_handler_returns<R: Rig>() {
    let log = Log::default();
    let agent = agent(&log, async |prompt, session| {
        assert_eq!(session.until_cancelled(pending::<()>()).await, None);
        match prompt {
            "succeed" => Ok(()),
            "fail" => Err(RpcError::internal("aborted")),
            _ => panic!("aborted"),
        }
    });
    talk(None::<R>, agent, plain(&log), async |session| {
        for prompt in ["succeed", "fail", "panic"] {
            let turn = session.prompt(prompt);
            session.cancel()?;
            assert_eq!(turn.await?.stop_reason, StopReason::Cancelled);
        }
        Ok(())
    })
    .await;
}

pub(crate) async fn cancel_and_wait_frees_the_session<R: Rig>() {
    let log = Log::default();
    let agent = agent(&log, async |prompt, session| {
        if prompt == "wait" {
            session.cancelled().await;
        }
        Ok(session.say(prompt).await?)
    });
    talk(None::<R>, agent, plain(&log), async |session| {
        session.cancel_and_wait().await?;
        drop(session.prompt("wait"));
        session.cancel_and_wait().await?;
        let answer = session.ask("next").await?;
        assert_eq!((answer.text.as_str(), answer.stop_reason), ("next", StopReason::EndTurn));
        Ok(())
    })
    .await;
}

pub(crate) async fn a_dropped_call_is_withdrawn<R: Rig>() {
    let log = Log::default();
    talk(None::<R>, agent(&log, async |_, _| Ok(())), plain(&log), async |session| {
        let call =
            async { panic!("answered: {:?}", session.peer().call_raw("_hold", &json!({})).await) };
        call.or(log.until("holding")).await;
        log.until("withdrawn").await;
        session.prompt("go").await?;
        assert_eq!(session.peer().usage().calls, 0);
        Ok(())
    })
    .await;
    assert_eq!(log.entries(), ["holding", "withdrawn"]);
}

pub(crate) async fn a_dropped_prompt_keeps_its_session_busy<R: Rig>() {
    let log = Log::default();
    let agent = agent(&log, async |_, session| {
        log.until("finish").await;
        assert!(!session.is_cancelled());
        Ok(())
    });
    talk(None::<R>, agent, plain(&log), async |session| {
        let mut updates = session.updates();
        drop(session.prompt("go"));
        session.peer().call_raw("_echo", &json!({})).await?;
        assert_eq!(session.prompt("more").await.unwrap_err().rule(), Some(Rule::PromptInProgress));
        log.add("finish");
        let Some(Ok(SessionEvent::TurnEnded(end))) = updates.next().await else { panic!() };
        assert_eq!(end?.stop_reason, StopReason::EndTurn);
        session.prompt("more").await.map(drop)
    })
    .await;
}

pub(crate) async fn closing_a_session_cancels_its_turn<R: Rig>() {
    let log = Log::default();
    let agent = agent(&log, async |_, session| {
        Ok(session.confirm(ToolCallUpdate::new("t")).await.map(drop)?)
    });
    talk(None::<R>, agent.close_session(), plain(&log), async |session| {
        let turn = session.prompt("go");
        log.until("dialog open").await;
        session.close().await?;
        assert_eq!(turn.await?.stop_reason, StopReason::Cancelled);
        assert_eq!(log.entries(), ["dialog open", "dialog closed"]);
        assert_eq!(session.prompt("go").await.unwrap_err().rule(), Some(Rule::SessionUnknown));
        assert_eq!(session.peer().usage(), Default::default());
        Ok(())
    })
    .await;
}

/// As when the dialog holds a lock on the screen, which the update handler wants.
pub(crate) async fn a_cancel_closes_a_dialog_that_an_update_waits_for<R: Rig>() {
    let log = Log::default();
    let agent = agent(&log, async |_, session| {
        let talk = async {
            log.until("dialog open").await;
            session.say("one").await?;
            session.say("two").await
        };
        let (asked, said) = zip(session.confirm(ToolCallUpdate::new("t")), talk).await;
        Ok(asked.and(said)?)
    });
    let client = client(&log, async |text, _| {
        log.add(text);
        log.until("dialog closed").await;
        Ok(())
    });
    talk(None::<R>, agent, client, async |session| {
        let turn = session.prompt("go");
        log.until("one").await;
        session.cancel()?;
        assert_eq!(turn.await?.stop_reason, StopReason::Cancelled);
        assert_eq!(log.entries(), ["dialog open", "one", "dialog closed", "two"]);
        Ok(())
    })
    .await;
}

pub(crate) async fn a_prompt_is_sent_unpolled_behind_a_busy_session_and_blocked_output<R: Rig>() {
    let (log, mut limits) = (Log::default(), acp_sansio::Limits::default());
    limits.output = 0;
    let agent = agent(&log, async |text, _| {
        log.add(text);
        Ok(())
    });
    let config = acp_sansio::Config::default().limits(limits).overlapping_prompts(true);
    let client = plain(&log).config(config);
    talk(None::<R>, agent, client, async |session| {
        // The first makes the session busy, and its bytes block the output.
        drop([session.prompt("first"), session.prompt("second")]);
        log.until("second").await;
        Ok(())
    })
    .await;
}

pub(crate) async fn a_prompt_made_before_the_handshake_is_sent_unpolled_in_its_turn<R: Rig>() {
    let (log, (near, far)) = (Log::default(), R::pair().await);
    let agent = agent(&log, async |text, _| {
        log.add(text);
        Ok(())
    });
    let (handle, connection) = plain(&log).connect(near);
    let main = async {
        let session = handle.session("stored");
        let prompt = async {
            drop(session.prompt("go"));
            log.until("go").await;
        };
        zip(session.load(CWD).into_future(), prompt).await.0.unwrap();
        handle.close();
    };
    let ((), (ran, served)) = zip(main, zip(connection, agent.load_session().serve(far))).await;
    served.and(ran).unwrap();
    assert_eq!(log.entries(), ["load", "go"]);
}
