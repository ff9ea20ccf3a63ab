//! The pump, driven as a window would: only when it is woken.

use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::Duration;

use acp_sansio::blocking::{self, Handle, Pump};
use acp_sansio::rpc::{self, Untyped};
use acp_sansio::transport::Transport;
use acp_sansio::{Closed, Error, Event};
use serde_json::json;

use crate::peer::*;
use crate::rig::*;

struct Window {
    pump: Pump<Untyped>,
    woken: Receiver<()>,
}

impl Window {
    fn over(transport: impl Transport + Send + 'static) -> Self {
        let (wake, woken) = mpsc::channel();
        let wake = move || _ = wake.send(());
        Self { pump: Pump::new(rpc::Connection::default(), transport, wake).unwrap(), woken }
    }

    fn with_peer() -> (Self, Peer) {
        let (peer, transport) = Peer::new();
        (Self::over(transport), peer)
    }

    fn with_child(script: &str) -> (Self, u32) {
        let mut child = blocking::spawn(sh(script)).unwrap();
        let pid = child.get_mut().child_id().unwrap();
        (Self::over(child), pid)
    }

    fn sleep(&self) {
        self.woken.recv_timeout(FOREVER).expect("a wake");
    }

    fn next_event(&self) -> Event<Untyped> {
        loop {
            self.sleep();
            if let Some(event) = self.pump.events(FOREVER).next() {
                return event;
            }
        }
    }

    fn until_stopped(&self) {
        while !self.pump.is_stopped() {
            self.sleep();
        }
    }
}

#[test]
fn a_silent_peer_wakes_nobody() {
    let (window, _peer) = Window::with_peer();
    window.pump.request(&Ask([0])).unwrap();
    assert_eq!(window.pump.events(FOREVER).count(), 0);
    assert!(window.woken.recv_timeout(Duration::from_millis(100)).is_err());
}

#[test]
fn a_spent_budget_yields_one_event_and_a_wake_for_the_rest() {
    let (window, mut peer) = Window::with_peer();
    (0..100).for_each(|number| peer.note(number));
    for number in 0..100 {
        window.sleep();
        let frame: Vec<_> = window.pump.events(Duration::ZERO).collect();
        let [Event::Notification(note)] = &frame[..] else { panic!("{frame:?}") };
        assert_eq!(note.params["text"], number.to_string());
    }
}

#[test]
fn a_flood_wakes_once_a_frame_and_is_pushed_back() {
    let (window, _) = Window::with_child(r#"yes '{"method":"note"}'"#);
    let limit = window.pump.with(|core| core.limits().input);
    let queued = || window.pump.with(|core| core.usage().undelivered);
    eventually("a full queue", || queued() > limit);
    thread::sleep(Duration::from_millis(50));
    assert!(queued() < limit + 1000);
    assert_eq!(window.woken.try_iter().count(), 1);

    let mut taken = window.pump.events(FOREVER).count();
    while taken < 100_000 {
        window.sleep();
        taken += window.pump.events(FOREVER).count();
    }
}

#[test]
fn a_full_pipe_refuses_a_send_and_says_when_to_try_again() {
    let (window, mut peer) = Window::with_peer();
    window.pump.notify(&note("x".repeat(4 << 20))).unwrap();
    assert!(matches!(window.pump.notify(&note("next")), Err(Error::Blocked)));
    peer.read();
    assert!(matches!(window.next_event(), Event::Writable));
    window.pump.notify(&note("next")).unwrap();
    assert_eq!(peer.read()["params"]["text"], "next");
}

#[test]
fn a_request_is_answered_many_frames_later() {
    let (window, mut peer) = Window::with_peer();
    peer.ask("dialog");
    let Event::Request((_, reply)) = window.next_event() else { panic!() };
    for _ in 0..20 {
        peer.note("");
        assert!(matches!(window.next_event(), Event::Notification(_)));
    }
    window.pump.respond(reply, &true.into()).unwrap();
    assert_eq!(peer.read(), json!({ "jsonrpc": "2.0", "id": "dialog", "result": true }));
}

#[test]
fn a_worker_calls_through_the_pump() {
    let (window, _) = Window::with_child("cat");
    let handle = window.pump.handle();
    let worker = thread::spawn(move || (0..200).all(|n| handle.call(&Ask([n])).unwrap() == n));
    for _ in 0..200 {
        let Event::Request((ask, reply)) = window.next_event() else { panic!() };
        window.pump.respond(reply, &ask.params[0]).unwrap();
    }
    assert!(worker.join().unwrap());
}

#[test]
fn the_wake_callback_may_use_the_connection() {
    let (mut peer, transport) = Peer::new();
    let handle = Arc::new(OnceLock::<Handle<Untyped>>::new());
    let shared = handle.clone();
    let wake = move || _ = shared.wait().notify(&note("woken"));
    let pump = Pump::new(rpc::Connection::default(), transport, wake).unwrap();
    handle.set(pump.handle()).unwrap();
    peer.note("");
    assert_eq!(peer.read()["params"]["text"], "woken");
}

#[test]
fn a_dead_child_is_reported_and_what_it_left_is_stopped() {
    let (window, _) = Window::with_child("sleep 600 & echo $! >&2; exit 3");
    let Event::Closed(Closed::Exited(exit)) = window.next_event() else { panic!() };
    assert_eq!(exit.code, Some(3));
    assert_ends(exit.stderr.trim());
}

#[test]
fn closing_returns_before_a_deaf_child_has_gone() {
    let (window, pid) = Window::with_child("exec sleep 600");
    window.pump.notify(&note("x".repeat(4 << 20))).unwrap();
    window.pump.close();
    assert!(!window.pump.is_stopped());
    assert!(matches!(window.next_event(), Event::Closed(Closed::Local)));
    window.until_stopped();
    assert_eq!(state(pid), None);
}

#[test]
fn dropping_kills_the_child_though_a_handle_lives() {
    let (window, pid) = Window::with_child("trap '' TERM; exec sleep 600");
    let handle = window.pump.handle();
    drop(window);
    eventually("the child's end", || state(pid).is_none());
    assert!(matches!(handle.call(&Ask([0])), Err(Error::Closed(Closed::Local))));
}
