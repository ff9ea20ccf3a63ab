//! How a connection ends.

use std::future::pending;
use std::time::Duration;

use acp_sansio::v1::SessionEvent;
use acp_sansio::v1::schema::*;
use acp_sansio::{Closed, Config, Error, Loss};
use futures_lite::FutureExt;
use futures_lite::future::zip;
use serde_json::json;

use crate::peers::*;
use crate::rigs::Rig;

pub(crate) async fn a_handle_fails_cleanly_after_the_close<R: Rig>() {
    let (log, kept) = (Log::default(), std::cell::RefCell::new((None, None)));
    let agent = agent(&log, async |_, session| {
        kept.borrow_mut().0 = Some(session);
        Ok(())
    });
    talk(None::<R>, agent, plain(&log), async |session| {
        session.prompt("go").await?;
        kept.borrow_mut().1 = Some(session);
        Ok(())
    })
    .await;
    let (Some(theirs), Some(ours)) = kept.take() else { panic!() };
    assert!(matches!(ours.prompt("go").await, Err(Error::Closed(Closed::Local))));
    assert!(matches!(ours.cancel(), Err(Error::Closed(Closed::Local))));
    assert!(matches!(ours.ask("go").await, Err(Error::Closed(Closed::Local))));
    assert!(ours.updates().next().await.is_none());
    assert!(matches!(theirs.say("hello").await, Err(Error::Closed(Closed::Remote))));
    assert!(matches!(
        theirs.confirm(ToolCallUpdate::new("t")).await,
        Err(Error::Closed(Closed::Remote))
    ));
}

pub(crate) async fn closing_fails_open_calls_and_drops_handlers<R: Rig>() {
    let log = Log::default();
    let agent = agent(&log, async |_, session| {
        let allowed = session.confirm(ToolCallUpdate::new("t")).await;
        session.cancelled().await;
        log.add(format!("allowed: {}", allowed.unwrap_or(false)));
        Ok(())
    });
    talk(None::<R>, agent, plain(&log), async |session| {
        let (mut updates, turn) = (session.updates(), session.prompt("go"));
        log.until("dialog open").await;
        session.peer().close();
        assert!(matches!(turn.await, Err(Error::Closed(Closed::Local))));
        assert!(matches!(updates.next().await, Some(Ok(SessionEvent::TurnEnded(Err(_))))));
        assert!(updates.next().await.is_none());
        Ok(())
    })
    .await;
    assert_eq!(log.entries(), ["dialog open", "dialog closed", "allowed: false"]);
}

pub(crate) async fn closing_does_not_wait_for_a_silent_peer<R: Rig>() {
    let (log, (near, _unread)) = (Log::default(), R::pair().await);
    let stuffed = |hello: &mut InitializeRequest| {
        hello.client_info = Some(info().title("x".repeat(20 << 20)))
    };
    let (agent, connection) = plain(&log).advertise(stuffed).connect(near);
    let waiting = zip(agent.start_session(CWD).into_future(), async { agent.close() });
    let ((call, ()), _) = zip(waiting, connection).await;
    assert!(matches!(call, Err(Error::Closed(Closed::Local))));
}

pub(crate) async fn dropping_the_connection_fails_its_handles<R: Rig>() {
    let (log, (near, far)) = (Log::default(), R::pair().await);
    let (agent_handle, connection) = plain(&log).connect(near);
    let served = agent(&log, async |_, _| Ok(())).serve(far);
    let dropped = async { panic!("ended: {:?}", connection.await) }.or(log.until("holding"));
    let (call, (served, ())) =
        zip(agent_handle.call_raw("_hold", &json!({})), zip(served, dropped)).await;
    assert!(matches!(call, Err(Error::Closed(Closed::Local))));
    served.unwrap();
}

pub(crate) async fn dropping_the_last_handle_closes_the_connection<R: Rig>() {
    let (log, (near, far)) = (Log::default(), R::pair().await);
    let (agent_handle, connection) = plain(&log).connect(near);
    let served = agent(&log, async |_, _| Ok(())).serve(far);
    let work = async move {
        let session = agent_handle.start_session(CWD).await.unwrap();
        drop(agent_handle);
        let mut updates = session.updates();
        drop(session.prompt("go"));
        drop(session);
        assert!(matches!(updates.next().await, Some(Ok(SessionEvent::TurnEnded(Ok(_))))));
    };
    let ((), (ended, served)) = zip(work, zip(connection, served)).await;
    ended.and(served).unwrap();
}

pub(crate) async fn a_handler_that_ignores_the_end_is_dropped<R: Rig>() {
    let log = Log::default();
    let agent = agent(&log, async |_, _| {
        log.add("started");
        let _dropped = log.on_drop("dropped");
        pending().await
    });
    let (near, far) = R::pair().await;
    let client = plain(&log).run(near, async |agent| {
        drop(agent.start_session(CWD).await?.prompt("go"));
        log.until("started").await;
        Ok(())
    });
    let agent = agent.config(Config::default().grace(Duration::from_secs(1)));
    let (served, ran) = zip(agent.serve(far), client).await;
    ran.unwrap();
    assert!(matches!(served, Err(Error::Lost(Loss::Handler { .. }))), "{served:?}");
    let told = "agent: the handler of `session/prompt` failed: it was still running when the grace \
                period ended (code -32603)";
    assert_eq!(log.entries(), ["started", told, "dropped"]);
}
