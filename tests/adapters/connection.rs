//! The blocking connection. Where a test could only fail by hanging, that is the failure.

use std::fs;
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;
use std::{io, thread};

use acp_sansio::rpc::{self, Untyped};
use acp_sansio::transport::Transport;
use acp_sansio::{Closed, Error, Event, Limits, Loss, Reply, blocking};
use serde_json::{Value, json};

use crate::peer::*;
use crate::rig::*;

type Connection = blocking::Connection<Untyped>;

fn over(transport: impl Transport + Send + 'static) -> Connection {
    Connection::new(rpc::Connection::default(), transport).unwrap()
}

fn with_grace(seconds: u64, transport: impl Transport + Send + 'static) -> Connection {
    let mut limits = Limits::default();
    limits.grace = Duration::from_secs(seconds);
    Connection::new(rpc::Connection::new(limits), transport).unwrap()
}

fn with_peer() -> (Connection, Peer) {
    let (peer, transport) = Peer::new();
    (over(transport), peer)
}

/// Against `cat`, a connection is its own peer.
fn mirror() -> Connection {
    over(blocking::spawn(Command::new("cat")).unwrap())
}

fn next_request(connection: &Connection) -> Reply<Value> {
    match connection.next_event() {
        Some(Event::Request((_, reply))) => reply,
        other => panic!("{other:?}"),
    }
}

fn next_note(connection: &Connection) -> String {
    match connection.next_event() {
        Some(Event::Notification(note)) => note.parse::<Note>().unwrap().text,
        other => panic!("{other:?}"),
    }
}

#[test]
fn each_send_arrives_though_the_caller_never_comes_back() {
    let (connection, mut peer) = with_peer();
    for round in 0..200 {
        connection.notify(&note(round)).unwrap();
        assert_eq!(peer.read()["params"]["text"], round.to_string());
    }
}

#[test]
fn a_burst_shares_writes() {
    struct Counting(Arc<AtomicUsize>);
    impl io::Write for Counting {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.0.fetch_add(1, Ordering::SeqCst);
            Ok(bytes.len())
        }
        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
    let (writes, (silent, _open)) = (Arc::default(), io::pipe().unwrap());
    let connection = over(blocking::streams(silent, Counting(Arc::clone(&writes))).unwrap());
    (0..10_000).for_each(|number| connection.notify(&note(number)).unwrap());
    connection.close().unwrap();
    assert!((1..2000).contains(&writes.load(Ordering::SeqCst)), "{writes:?}");
}

#[test]
fn a_computing_request_sees_its_cancel() {
    let connection = mirror();
    let call = connection.request(&Ask([0])).unwrap();
    let reply = next_request(&connection);
    connection.with(|core| core.cancel_call(call)).unwrap();
    eventually("the cancel", || reply.is_cancelled());
}

#[test]
fn a_tight_send_loop_sees_its_cancel() {
    let script = r#"echo '{"id":1,"method":"ask"}'; head -c 3000000 >/dev/null
        echo '{"method":"$/cancel_request","params":{"requestId":1}}'; cat >/dev/null"#;
    let connection = over(blocking::spawn(sh(script)).unwrap());
    let reply = next_request(&connection);
    let sent = (0..5_000_000).take_while(|_| !reply.is_cancelled());
    assert!(sent.map(|number| connection.notify(&note(number)).unwrap()).count() < 5_000_000);
}

#[test]
fn a_token_dropped_while_the_caller_is_away_answers() {
    let (connection, mut peer) = with_peer();
    peer.ask("a");
    let reply = next_request(&connection);
    thread::sleep(Duration::from_millis(20));
    drop(reply);
    assert_eq!(peer.read()["error"]["code"], -32601);
}

#[test]
fn a_send_waits_under_pressure_while_reading_goes_on() {
    let (connection, mut peer) = with_peer();
    let (impatient, big) =
        (connection.with_timeout(Duration::from_millis(50)), "x".repeat(2 << 20));
    connection.notify(&note(&big)).unwrap();
    assert!(matches!(impatient.notify(&note("lost")), Err(Error::Timeout)));

    thread::scope(|scope| {
        scope.spawn(|| {
            peer.note(&big);
            assert!(peer.read()["params"]["text"] == big);
            assert_eq!(peer.read()["params"]["text"], "kept");
        });
        connection.notify(&note("kept")).unwrap();
    });
    assert!(next_note(&connection) == big);
}

#[test]
fn a_call_serves_the_events_before_its_response_and_no_others() {
    let (connection, mut peer) = with_peer();
    peer.note("before");
    peer.ask("theirs");
    let theirs = thread::spawn(move || {
        let (outer, nested) = (peer.read(), peer.read());
        peer.write(json!({ "id": outer["id"], "result": 1 }));
        peer.note("after");
        peer.write(json!({ "id": nested["id"], "result": 2 }));
        (peer.read(), peer)
    });
    let mut notes = Vec::new();
    let result = connection.call_with(&Ask([0]), |event| match event {
        Event::Notification(note) => {
            notes.push(note.params["text"].clone());
            Ok(())
        }
        Event::Request((_, reply)) => {
            connection.respond(reply, &connection.call(&Ask([0]))?.into())
        }
        other => panic!("{other:?}"),
    });
    assert_eq!((result.unwrap(), notes), (1, vec![json!("before")]));
    assert_eq!(theirs.join().unwrap().0, json!({ "jsonrpc": "2.0", "id": "theirs", "result": 2 }));
    assert_eq!(next_note(&connection), "after");
}

#[test]
fn workers_get_their_own_results_while_the_owner_takes_events() {
    let connection = mirror();
    thread::scope(|scope| {
        for worker in 0..4 {
            let handle = connection.handle();
            scope.spawn(move || {
                for number in worker * 1000..worker * 1000 + 500 {
                    assert_eq!(handle.call(&Ask([number])).unwrap(), number);
                }
            });
        }
        for _ in 0..2000 {
            let Some(Event::Request((ask, reply))) = connection.next_event() else { panic!() };
            connection.respond(reply, &ask.params[0]).unwrap();
        }
    });
}

#[test]
fn a_call_that_times_out_is_withdrawn() {
    let (mut connection, mut peer) = with_peer();
    connection.set_timeout(Some(Duration::from_millis(10)));
    assert!(matches!(connection.call(&Ask([0])), Err(Error::Timeout)));
    let id = peer.read()["id"].clone();
    assert_eq!(peer.read()["params"]["requestId"], id);
    assert!(matches!(connection.next_event_timeout(Duration::ZERO), Err(Error::Timeout)));
}

#[test]
fn a_flood_does_not_defeat_a_timeout() {
    let mut connection = over(blocking::spawn(sh(r#"yes '{"method":"note"}'"#)).unwrap());
    connection.set_timeout(Some(Duration::from_millis(50)));
    assert!(matches!(connection.call_with(&Ask([0]), |_| Ok(())), Err(Error::Timeout)));
}

#[test]
fn a_zero_timeout_still_reads() {
    let connection = mirror();
    for _ in 0..3 {
        connection.notify(&note("")).unwrap();
        eventually("the event", || connection.next_event_timeout(Duration::ZERO).is_ok());
    }
}

#[test]
fn a_call_to_a_child_that_dies_fails_with_its_last_words() {
    let connection = over(blocking::spawn(sh("echo no key >&2; exit 3")).unwrap());
    let expected = "`sh` exited with status 3; its stderr ended: no key";
    assert_eq!(connection.call(&Ask([0])).unwrap_err().to_string(), expected);
    assert!(matches!(connection.next_event(), Some(Event::Closed(Closed::Exited(_)))));
    assert!(connection.next_event().is_none());
    assert_eq!(connection.close().unwrap_err().to_string(), expected);
}

#[test]
fn after_a_hang_up_a_worker_may_still_answer_and_a_stuck_one_is_an_error() {
    let (mut peer, transport) = Peer::new();
    let connection = with_grace(3, transport);
    peer.ask("quick");
    peer.ask("stuck");
    peer.hang_up();
    let (quick, _stuck) = (next_request(&connection), next_request(&connection));
    while connection.next_event().is_some() {}

    let handle = connection.handle();
    let closing = thread::spawn(|| connection.close());
    handle.respond(quick, &7.into()).unwrap();
    assert_eq!(peer.read()["result"], 7);
    assert_eq!(peer.read()["id"], "stuck");
    assert!(matches!(closing.join().unwrap(), Err(Error::Lost(Loss::Handler { .. }))));
    assert!(peer.is_at_end());
}

#[test]
fn closing_fails_the_calls_of_other_threads_and_later_sends() {
    let (connection, mut peer) = with_peer();
    let handle = connection.handle();
    let worker = thread::spawn(move || (handle.call(&Ask([0])), handle));
    peer.read();
    drop(connection);
    let (result, handle) = worker.join().unwrap();
    assert!(matches!(result, Err(Error::Closed(Closed::Local))));
    assert!(matches!(handle.notify(&note("")), Err(Error::Closed(Closed::Local))));
}

#[test]
fn closing_gives_up_on_a_child_that_never_reads() {
    let mut child = blocking::spawn(sh("exec sleep 600")).unwrap();
    let pid = child.get_mut().child_id().unwrap();
    let connection = with_grace(1, child);
    connection.notify(&note("x".repeat(4 << 20))).unwrap();
    assert!(matches!(connection.close(), Err(Error::Lost(Loss::Output(_)))));
    assert_eq!(state(pid), None);
}

#[test]
fn an_idle_connection_wakes_no_thread_and_a_closed_one_leaves_none() {
    if !is_alone() {
        return;
    }
    let threads = || fs::read_dir("/proc/self/task").unwrap().map(|task| task.unwrap().path());
    let before = threads().count();
    let connection = mirror();
    connection.request(&Ask([0])).unwrap();
    let _open = next_request(&connection);

    let schedules = || -> Vec<_> {
        let ours = |status: &String| status.starts_with("Name:\tacp-");
        threads()
            .map(|task| fs::read_to_string(task.join("status")).unwrap())
            .filter(ours)
            .map(|status| status.lines().filter(|line| line.contains("ctxt")).collect::<String>())
            .collect()
    };
    eventually("a quiet spell", || {
        let earlier = schedules();
        thread::sleep(Duration::from_millis(200));
        earlier.len() == 3 && schedules() == earlier
    });
    let _kept = connection.handle();
    drop(connection);
    eventually("the threads' end", || threads().count() == before);
}
