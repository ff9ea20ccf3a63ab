//! The thread-based drivers under pressure. Where a test could only fail by hanging, that is the
//! failure.

use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Duration;

use acp_sansio::blocking::{self, Pump};
use acp_sansio::rpc::{self, Untyped};
use acp_sansio::v1::{self, AgentSession, schema::*};
use acp_sansio::{Config, Error, Event, Limit, Limits, RpcError, memory};
use serde_json::json;

use crate::peer::*;
use crate::rig::*;

/// Asks for permission, or else says `x` as often as the prompt says, counting as it goes.
#[derive(Default, Clone)]
struct Talker(Arc<AtomicUsize>);

impl v1::Agent for Talker {
    async fn prompt(
        &self,
        request: PromptRequest,
        session: AgentSession,
    ) -> Result<PromptResponse, RpcError> {
        let Ok(count) = request.text().parse::<usize>() else {
            session.confirm(ToolCallUpdate::new("t")).await?;
            return Ok(StopReason::EndTurn.into());
        };
        for _ in 0..count {
            session.say("x").await?;
            self.0.fetch_add(1, SeqCst);
        }
        Ok(StopReason::EndTurn.into())
    }
}

impl Talker {
    fn start(&self) -> acp_sansio::io::Channel {
        let (near, far) = memory::pair();
        let served = v1::agent(Implementation::new("test", "1"), self.clone()).serve(far);
        thread::spawn(|| blocking::block_on(served));
        near
    }

    fn open(&self, config: Config) -> (blocking::Connection<v1::ClientRole>, SessionId) {
        let client = blocking::Connection::new(rpc::Connection::new(config), self.start()).unwrap();
        client.call(&InitializeRequest::new(ProtocolVersion::V1)).unwrap();
        let session = client.call(&NewSessionRequest::new(AbsolutePath::new("/work").unwrap()));
        (client, session.unwrap().session_id)
    }
}

fn retaining(bytes: usize) -> Limits {
    let mut limits = Limits::default();
    (limits.retained, limits.input) = (bytes, bytes / 32);
    limits
}

/// Fails if `work` hangs.
fn in_time<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> T {
    let (done, outcome) = mpsc::channel();
    thread::spawn(move || done.send(work()));
    outcome.recv_timeout(FOREVER).expect("it neither hangs nor panics")
}

#[test]
fn a_slow_callback_on_another_thread_slows_the_agent() {
    let agent = Talker::default();
    let client = v1::client(Implementation::new("test", "1"), ()).config(retaining(1 << 20).into());
    let (handle, connection) = client.connect(agent.start());
    thread::spawn(|| blocking::block_on(connection));
    let (mut seen, mut lead) = (0, 0);
    let on_update = |_| {
        seen += 1;
        if seen % 5000 == 1 {
            thread::sleep(Duration::from_millis(500));
            lead = lead.max(agent.0.load(SeqCst).saturating_sub(seen));
        }
    };
    let turn = async { handle.start_session("/work").await?.prompt_with("15000", on_update).await };
    blocking::block_on(turn).unwrap();
    assert!(seen == 15_000 && lead < 4000, "{seen}, {lead}");
}

#[test]
fn a_callback_may_block_on_a_call_whose_answer_lies_behind_updates() {
    let agent = Talker::default();
    let (handle, connection) =
        v1::client(Implementation::new("test", "1"), ()).connect(agent.start());
    thread::spawn(|| blocking::block_on(connection));
    let seen = in_time(move || {
        let mut seen = 0;
        let on_update = |_| {
            seen += 1;
            if seen == 1 {
                eventually("a backlog", || agent.0.load(SeqCst) > 800);
                let call = || blocking::block_on(async { handle.start_session("/other").await });
                thread::scope(|scope| scope.spawn(call).join()).unwrap().unwrap();
            }
        };
        let turn =
            async { handle.start_session("/work").await?.prompt_with("5000", on_update).await };
        blocking::block_on(turn).unwrap();
        seen
    });
    assert_eq!(seen, 5000);
}

#[test]
fn a_slow_thread_that_takes_events_slows_a_call_on_another() {
    let (client, session) = Talker::default().open(retaining(1 << 20).into());
    assert!(client.next_event_timeout(Duration::ZERO).is_err());
    let handle = client.handle();
    let turn = thread::spawn(move || handle.call(&PromptRequest::new(session, ["10000"])));
    for seen in 0..10_000 {
        assert!(matches!(client.next_event(), Some(Event::Notification(_))));
        if seen == 0 {
            thread::sleep(Duration::from_millis(500));
        }
    }
    turn.join().unwrap().unwrap();
}

#[test]
fn a_plain_call_that_needs_an_answer_fails_and_says_what_to_use() {
    in_time(|| {
        let (client, session) = Talker::default().open(Config::default());
        let error = client.call(&PromptRequest::new(session, ["ask"])).unwrap_err();
        assert!(error.to_string().contains("`call_with`"), "{error}");
        assert!(matches!(client.next_event(), Some(Event::Request(_))));
    });
}

#[test]
fn it_fails_too_if_the_thread_that_took_events_has_stopped() {
    let (client, session) = Talker::default().open(Config::default());
    assert!(client.next_event_timeout(Duration::ZERO).is_err());
    let outcome = in_time(move || client.call(&PromptRequest::new(session, ["ask"])));
    assert!(matches!(outcome, Err(Error::Unattended)), "{outcome:?}");
}

/// Has two ends send each other 20 MiB before either takes an event.
fn flood_each_other(limits: Limits) -> [Result<(), Error>; 2] {
    let (near, far) = memory::pair();
    let ends = [near, far].map(|transport| {
        thread::spawn(move || {
            let end =
                blocking::Connection::<Untyped>::new(rpc::Connection::new(limits), transport)?;
            let filler = json!(["x".repeat(1 << 18)]);
            (0..80).try_for_each(|_| end.notify_raw("m", &filler))?;
            (0..80).for_each(|_| drop(end.next_event()));
            end.close()
        })
    });
    in_time(|| ends.map(|end| end.join().unwrap()))
}

#[test]
fn two_ends_that_both_send_before_they_take_events_finish() {
    flood_each_other(Limits::default()).into_iter().for_each(Result::unwrap);
}

#[test]
fn past_the_limit_one_of_those_sends_fails() {
    let mut limits = retaining(4 << 20);
    limits.grace = Duration::ZERO;
    let ends = flood_each_other(limits);
    assert!(ends.iter().any(|end| matches!(end, Err(Error::Limit(Limit::Retained)))), "{ends:?}");
}

#[test]
fn closing_a_connection_waits_for_the_thread_that_serves_a_request() {
    let (mut peer, transport) = Peer::new();
    let connection =
        blocking::Connection::<Untyped>::new(rpc::Connection::default(), transport).unwrap();
    peer.ask("work");
    let Some(Event::Request((_, reply))) = connection.next_event() else { panic!() };
    let handle = connection.handle();
    let worker = thread::spawn(move || {
        blocking::block_on(reply.cancellation());
        thread::sleep(Duration::from_millis(100));
        handle.respond(reply, &"saved".into())
    });
    connection.close().unwrap();
    assert_eq!(peer.read()["result"], "saved");
    worker.join().unwrap().unwrap();
}

#[test]
fn the_pump_decodes_a_large_message_without_the_windows_thread_or_lock() {
    let (mut peer, transport) = Peer::new();
    let pump = Pump::<Untyped>::new(rpc::Connection::default(), transport, || {}).unwrap();
    let large = json!({ "method": "large", "params": vec![json!({ "a": [1] }); 300_000] });
    peer.note("before");
    let writer = thread::spawn(move || {
        peer.write(large);
        peer.note("after");
        peer.hang_up();
        peer
    });
    // While it is away, the connection has neither its bytes nor its event, and wants no more.
    let (mut heard, mut was_seen_away) = (Vec::new(), false);
    while heard.last().is_none_or(|last| last != "closed") {
        was_seen_away |= pump.with(|core| {
            let usage = core.usage();
            usage.undecoded < 1000
                && usage.undelivered == 0
                && !core.wants_read()
                && !core.has_event()
                && core.closed().is_none()
        });
        heard.extend(pump.events(FOREVER).map(|event| match event {
            Event::Notification(note) => note.method,
            _ => "closed".into(),
        }));
        thread::sleep(Duration::from_micros(200));
    }
    assert_eq!(heard, ["note", "large", "note", "closed"]);
    assert!(was_seen_away);
    writer.join().unwrap();
}

#[test]
fn the_pump_skips_a_large_blank_line_and_answers_a_large_request() {
    let (mut peer, transport) = Peer::new();
    let pump = Pump::<Untyped>::new(rpc::Connection::default(), transport, || {}).unwrap();
    peer.write_line(&" ".repeat(200_000));
    peer.write(json!({ "id": "it", "method": "m", "params": ["x".repeat(200_000)] }));
    let mut events = Vec::new();
    eventually("the request", || {
        events.extend(pump.events(FOREVER));
        !events.is_empty()
    });
    let Event::Request((_, reply)) = events.remove(0) else { panic!() };
    pump.respond(reply, &"done".into()).unwrap();
    assert_eq!(peer.read(), json!({ "jsonrpc": "2.0", "id": "it", "result": "done" }));
}

#[test]
fn output_that_a_child_exits_without_reading_is_lost() {
    let child = Adapter::Blocking.spawn(sh("read line")).unwrap();
    let end = blocking::Connection::<Untyped>::new(rpc::Connection::default(), child).unwrap();
    end.with(|core| {
        core.notify_raw("m", &json!([])).unwrap();
        core.notify_raw("m", &json!(["x".repeat(4 << 20)])).unwrap();
    });
    let outcome = end.close();
    assert!(matches!(outcome, Err(Error::Lost(_))), "{outcome:?}");
}

#[test]
fn session_ids_differ_from_one_connection_to_the_next() {
    let [first, second] = [(); 2].map(|()| Talker::default().open(Config::default()).1);
    assert_ne!(first, second);
}

#[test]
fn little_waits_for_a_window_that_takes_few_events() {
    let agent = Talker::default();
    let pump = Pump::new(v1::ClientConnection::default(), agent.start(), || {}).unwrap();
    let handle = pump.handle();
    handle.call(&InitializeRequest::new(ProtocolVersion::V1)).unwrap();
    let session = handle.call(&NewSessionRequest::new(AbsolutePath::new("/work").unwrap()));
    pump.request(&PromptRequest::new(session.unwrap().session_id, ["50000"])).unwrap();
    let mut taken = 0;
    eventually("sixty frames' events", || {
        taken += pump.events(FOREVER).take(10).count();
        taken >= 600
    });
    let in_flight = agent.0.load(SeqCst) - taken;
    assert!(in_flight < 2500, "{in_flight}");
}
