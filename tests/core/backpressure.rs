//! Pressure pushes back, and two ends never wait for each other.

use acp_sansio::rpc::{Connection, Untyped};

use crate::pair::*;
use crate::tokens::Wakes;

fn filler(size: usize) -> Value {
    json!(["x".repeat(size)])
}

fn blocked(limits: Limits) -> Connection<Untyped> {
    let mut end = Connection::new(limits);
    end.notify_raw("m", &filler(limits.output)).unwrap();
    assert!(end.is_blocked());
    end
}

/// Offers `message` until the end stops reading, and returns how often it was taken.
fn flood(
    end: &mut Connection<Untyped>,
    takes_events: bool,
    message: impl Fn(usize) -> Value,
) -> usize {
    let taken = (0..50_000).find(|&count| {
        let stopped = !end.wants_read();
        if !stopped {
            end.receive(format!("{}\n", message(count)).as_bytes());
            while takes_events && end.poll_event().is_some() {}
        }
        stopped
    });
    taken.expect("it pushes back")
}

#[test]
fn a_blocked_send_is_told_once_when_to_try_again() {
    let mut end = blocked(limits(|it| it.output = 100));
    assert_matches!(end.notify_raw("m", &json!({})), Err(Error::Blocked));
    assert_matches!(end.request_raw("m", &json!({})), Err(Error::Blocked));
    let (wakes, waker) = Wakes::new();
    end.set_waker(&waker);
    end.advance(1);
    assert!(!end.has_event() && end.wants_read());
    end.advance(100);
    assert_eq!(wakes.count(), 1);
    assert_matches!([end.poll_event(), end.poll_event()], [Some(Event::Writable), None]);
    assert_eq!(wire_id(end.request_raw("m", &json!({})).unwrap()), 0);
}

#[test]
fn answers_and_cancels_go_out_while_blocked() {
    let mut pair = limited(|limits| limits.output = 0);
    let (call, _work) = pair.start_turn();
    let (_, dialog) = pair.ask("s");
    pair.client.notify_raw("_fill", &json!({})).unwrap();
    pair.client.respond(dialog, &RequestPermissionResponse::selected("yes")).unwrap();
    pair.client.cancel(&"s".into()).unwrap();
    pair.client.cancel_call(call).unwrap();
    assert_eq!(
        outline(&pair.client.said()),
        ["_fill", "result", "session/cancel", "$/cancel_request"]
    );
}

#[test]
fn untaken_events_pause_reading_and_none_is_lost() {
    let mut end = Connection::<Untyped>::new(limits(|it| it.input = 1000));
    let taken = flood(&mut end, false, |count| raw_notification("m", json!([count])));
    assert_eq!(taken, 4);
    assert_eq!(std::iter::from_fn(|| end.poll_event()).count(), taken);
    assert!(end.wants_read());
}

#[test]
fn a_flood_of_requests_from_a_peer_that_does_not_read_is_pushed_back_on() {
    for message in [|id| raw_request(id, "m", json!({})), |id| json!({ "id": id, "method": 0 })] {
        let mut end = blocked(limits(|it| (it.output, it.input) = (100, 1000)));
        let unsent = end.usage().unsent;
        let taken = flood(&mut end, true, message);
        assert_eq!(end.usage().unsent, unsent);
        let mut answers = 0;
        while !end.outbound().is_empty() || end.has_event() {
            answers += end.outbound().iter().filter(|&&byte| byte == b'\n').count();
            end.advance(usize::MAX);
            end.poll_event();
        }
        assert_eq!(answers, 1 + taken);
    }
}

#[test]
fn a_flood_stays_bounded_while_we_have_a_call_open() {
    let tiny = limits(|it| (it.output, it.input, it.retained) = (100, 1000, 10_000));
    let mut end = Connection::<Untyped>::new(tiny);
    end.request_raw("m", &filler(100)).unwrap();
    flood(&mut end, true, |id| raw_request(id, "m", json!({})));
    assert!(end.usage().unsent < 4 << 20 && end.usage().undelivered < 20_000, "{end:?}");
}

#[test]
fn reading_ahead_reaches_a_response_behind_untaken_events() {
    let mut end = Connection::<Untyped>::new(limits(|it| it.input = 0));
    let call = end.request_raw("m", &json!({})).unwrap();
    let lines =
        format!("{0}\n{0}\n{1}\n", raw_notification("m", json!({})), response(call, json!(7)));
    end.receive(lines.as_bytes());
    assert!(end.take_response(call).is_none());
    end.set_read_ahead(true);
    assert_matches!(end.take_response(call), Some(Ok(it)) if it == 7);
    assert_eq!(std::iter::from_fn(|| end.poll_event()).count(), 2);
}

#[test]
fn responses_taken_out_of_turn_leave_the_rest_in_order() {
    for stride in [1, 7, 13, 29] {
        let mut end = bare();
        let calls = [(); 30].map(|()| end.request_raw("m", &json!({})).unwrap());
        calls.iter().for_each(|call| end.hear(response(*call, wire_id(*call))));
        let taken: Vec<_> = (0..20).map(|step| (step + 1) * stride % 30).collect();
        for &at in &taken {
            assert_eq!(end.take_response(calls[at]).unwrap().unwrap(), at);
        }
        for at in (0..30).filter(|at| !taken.contains(at)) {
            assert_eq!(end.result(calls[at]).unwrap(), at);
        }
        assert!(!end.has_event() && end.usage().undelivered == 0);
    }
}

#[test]
fn reading_ahead_past_retained_fails_the_call_whatever_fills_it() {
    for message in
        [|_| raw_notification("m", filler(3000)), |id| raw_request(id, "m", filler(3000))]
    {
        let mut end =
            Connection::<Untyped>::new(limits(|it| (it.input, it.retained) = (4000, 10_000)));
        let call = end.request_raw("m", &json!({})).unwrap();
        end.set_read_ahead(true);
        flood(&mut end, false, message);
        assert_matches!(end.take_response(call), Some(Err(Error::Limit(Limit::Retained))));
        assert!(end.closed().is_none());
    }
}

/// An end that sends as fast as it may, and answers each request at length.
struct Talker {
    end: Connection<Untyped>,
    unsent: usize,
    ended: usize,
    failed: usize,
    heard: usize,
}

impl Talker {
    const ROUNDS: usize = 60;

    fn step(&mut self, size: usize, peer: &mut Connection<Untyped>) -> bool {
        let mut moved = false;
        while self.unsent > 0 && !self.end.is_blocked() {
            match self.unsent % 2 {
                0 => drop(self.end.request_raw("m", &filler(size)).unwrap()),
                _ => self.end.notify_raw("m", &filler(size)).unwrap(),
            }
            (self.unsent, moved) = (self.unsent - 1, true);
        }
        while let Some(event) = self.end.poll_event() {
            moved = true;
            match event {
                Event::Request((_, reply)) => self.end.respond(reply, &filler(size)).unwrap(),
                Event::Response(_, result) => {
                    self.ended += 1;
                    self.failed += usize::from(result.is_err());
                }
                Event::Notification(_) => self.heard += 1,
                _ => {}
            }
        }
        let count = if peer.wants_read() { self.end.outbound().len().min(512) } else { 0 };
        peer.receive(&self.end.outbound()[..count]);
        self.end.advance(count);
        moved || count > 0
    }
}

/// Returns how many calls failed.
fn converse(limits: Limits, sizes: [usize; 2]) -> usize {
    let talker = |_| Talker {
        end: Connection::new(limits),
        unsent: 2 * Talker::ROUNDS,
        ended: 0,
        failed: 0,
        heard: 0,
    };
    let [mut a, mut b] = sizes.map(talker);
    while a.step(sizes[0], &mut b.end) | b.step(sizes[1], &mut a.end) {}
    for talker in [&a, &b] {
        assert_eq!(
            [talker.ended, talker.heard],
            [Talker::ROUNDS; 2],
            "{limits:?} {sizes:?}: {:?} {:?}",
            a.end,
            b.end
        );
        assert_eq!(talker.end.usage(), Default::default());
    }
    a.failed + b.failed
}

#[test]
fn two_ends_that_are_both_blocked_lose_nothing_and_finish() {
    for sizes in [[0, 0], [3000, 3000], [10, 3000]] {
        for output in [0, 200, 20_000] {
            for input in [0, 2000] {
                let roomy = limits(|it| (it.output, it.input) = (output, input));
                assert_eq!(converse(roomy, sizes), 0);
                // Now requests may be refused, but each call still ends.
                for (retained, requests) in [(0, 100), (5000, 100), (5000, 1), (1 << 20, 1)] {
                    let mut tiny = roomy;
                    (tiny.retained, tiny.requests) = (retained, requests);
                    converse(tiny, sizes);
                }
            }
        }
    }
}

/// Has two prepared ends write until they are blocked, and then talk until neither can.
fn both_finish(prepare: impl Fn(&mut Connection<Untyped>), once_blocked: &str) {
    let [mut a, mut b] = [(); 2].map(|()| {
        let mut end = Connection::new(limits(|it| (it.output, it.input) = (20_000, 100)));
        prepare(&mut end);
        end.notify_raw("m", &filler(100)).unwrap();
        end.notify_raw("m", &filler(1000)).unwrap();
        end.notify_raw("m", &filler(100_000)).unwrap();
        end.receive(once_blocked.as_bytes());
        Talker { end, unsent: 0, ended: 0, failed: 0, heard: 0 }
    });
    while a.step(0, &mut b.end) | b.step(0, &mut a.end) {}
    assert_eq!([a.heard, b.heard], [3, 3], "{:?} {:?}", a.end, b.end);
    assert_eq!([a.end.usage(), b.end.usage()], [Default::default(); 2]);
}

#[test]
fn two_blocked_ends_finish_though_each_holds_back_a_stray_request() {
    both_finish(|_| {}, &format!("{}\n", raw_request("stray", "m", json!({}))));
}

#[test]
fn two_blocked_ends_finish_though_a_damaged_response_failed_their_calls() {
    // More than could be a third program's.
    let call_often = |end: &mut Connection<Untyped>| {
        for _ in 0..200 {
            end.request_raw("m", &json!({})).unwrap();
        }
    };
    both_finish(call_often, "{\"result\":{]},\"jsonrpc\":\"2.0\",\"id\":0}\n");
}

#[test]
fn two_blocked_ends_finish_though_their_transports_failed_their_calls() {
    let call_and_fail = |end: &mut Connection<Untyped>| {
        for _ in 0..200 {
            let call = end.request_raw("m", &json!({})).unwrap();
            assert!(end.fail_call(&call.id().into(), Error::Timeout));
        }
    };
    both_finish(call_and_fail, "");
}
