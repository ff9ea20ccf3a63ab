//! Reply tokens away from their connection.

use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::task::{Context, Wake, Waker};
use std::thread;

use crate::pair::*;

#[derive(Default)]
pub(crate) struct Wakes(AtomicUsize);

impl Wakes {
    pub(crate) fn new() -> (Arc<Self>, Waker) {
        let wakes = Arc::<Self>::default();
        (wakes.clone(), wakes.into())
    }

    pub(crate) fn count(&self) -> usize {
        self.0.load(Ordering::SeqCst)
    }
}

impl Wake for Wakes {
    fn wake(self: Arc<Self>) {
        self.0.fetch_add(1, Ordering::SeqCst);
    }
}

#[test]
fn a_token_dropped_on_another_thread_wakes_the_driver_and_answers() {
    let mut pair = Pair::plain();
    let (call, reply) = pair.start_turn();
    let (wakes, waker) = Wakes::new();
    pair.agent.set_waker(&waker);
    assert!(!pair.agent.has_event());
    thread::spawn(move || drop(reply)).join().unwrap();
    assert_eq!(wakes.count(), 1);
    assert!(pair.agent.has_event());
    assert_eq!(pair.agent.errors(), json!([[wire_id(call), -32603]]));
}

#[test]
fn tokens_dropped_while_the_connection_runs_are_each_answered_once() {
    let mut end = bare();
    (0..2000).for_each(|id| end.hear(raw_request(id, "m", json!({}))));
    let mut events = end.events();
    let halves = [events.split_off(1000), events].map(|half| thread::spawn(move || drop(half)));
    let mut ids = Vec::new();
    while end.usage().requests > 0 {
        ids.extend(end.said().iter().map(|it| it["id"].as_i64().unwrap()));
    }
    halves.into_iter().for_each(|thread| thread.join().unwrap());
    ids.sort_unstable();
    assert_eq!(ids, Vec::from_iter(0..2000));
}

#[test]
fn a_cancellation_ends_with_a_cancel_or_with_the_connection() {
    for drops_connection in [false, true] {
        let mut pair = Pair::plain();
        let (_, reply) = pair.start_turn();
        let (wakes, waker) = Wakes::new();
        let (mut cancellation, mut cx) = (pin!(reply.cancellation()), Context::from_waker(&waker));
        assert!(cancellation.as_mut().poll(&mut cx).is_pending());
        if drops_connection {
            thread::spawn(move || drop(pair)).join().unwrap();
        } else {
            pair.agent.hear(notification(&CancelNotification::new("s")));
        }
        assert_eq!(wakes.count(), 1);
        assert!(cancellation.poll(&mut cx).is_ready());
    }
}
