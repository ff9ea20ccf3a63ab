//! An application on a bare connection: one task moves bytes and takes events, another acts.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::future::poll_fn;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};
use std::time::Duration;

use acp_sansio::rpc::{CallId, Connection, Usage};
use acp_sansio::testing::{Driver, Sim, Sleep, Task};
use acp_sansio::{Event, Notification, Request, Result, Side};

use serde_json::json;

use super::actor::TURN;
use super::oracle::tag;
use super::protocol::{AnyRole, Message, Sender, Token};
use super::{Actor, Link, Player};

struct App<R: AnyRole> {
    actor: Actor,
    /// Gone once the connection has finished.
    end: Option<Driver<R, Link>>,
    /// The tag of each open call, and whether it may be given up.
    calls: BTreeMap<CallId, (u64, bool)>,
    held: Vec<(Message, Box<dyn Token<R>>)>,
    /// The task that acts is still there to answer what is held.
    acting: bool,
    /// It moves bytes but takes no events until then, and may wait for a call in that way.
    deaf: Option<(Sleep, Option<CallId>)>,
    pump: Waker,
}

struct Bare<R: AnyRole> {
    app: Rc<RefCell<App<R>>>,
    pump: Task<()>,
}

pub(crate) fn start<R: AnyRole>(sim: &mut Sim, actor: Actor, link: Link) -> Box<dyn Player> {
    let mut connection = Connection::<R>::new(actor.config);
    connection.set_tap(actor.oracles.tap(R::SIDE));
    let app = Rc::new(RefCell::new(App {
        actor: actor.clone(),
        end: Some(Driver::new(connection, link)),
        calls: BTreeMap::new(),
        held: Vec::new(),
        acting: true,
        deaf: None,
        pump: Waker::noop().clone(),
    }));
    let (pumped, acting) = (app.clone(), app.clone());
    let pump = sim.spawn(poll_fn(move |cx| pumped.borrow_mut().pump(cx)));
    sim.spawn(async move {
        let opening = ["initialize", "session/new"];
        for method in opening.into_iter().filter(|_| !actor.one_in(12)) {
            if R::SIDE == Side::Client {
                let params =
                    actor.plain_params(method).unwrap_or(actor.handshake["client"].clone());
                acting.borrow_mut().send(&actor.message(method, true, params));
            }
            actor.clock.sleep(Duration::from_millis(if actor.one_in(6) { 0 } else { 50 })).await;
        }
        while actor.spend() {
            acting.borrow_mut().act();
            actor.pause().await;
        }
        let app = &mut *acting.borrow_mut();
        app.acting = false;
        while !app.held.is_empty() {
            app.answer_one();
        }
    });
    Box::new(Bare { app, pump })
}

impl<R: AnyRole> Sender for &mut Connection<R> {
    type Output = Result<Option<CallId>>;

    fn request<Q: Request>(self, params: Q) -> Self::Output {
        Connection::request(self, &params).map(|call| Some(call.id()))
    }

    fn notify<N: Notification>(self, params: N) -> Self::Output {
        Connection::notify(self, &params).map(|()| None)
    }

    fn raw(self, Message { method, is_request, params }: &Message) -> Self::Output {
        match is_request {
            true => self.request_raw(method, params).map(|call| Some(call.id())),
            false => self.notify_raw(method, params).map(|()| None),
        }
    }
}

impl<R: AnyRole> App<R> {
    /// Sleeps only as the contract of `Connection` allows, so a wake that is missed is a hang.
    fn pump(&mut self, cx: &mut Context<'_>) -> Poll<()> {
        self.pump.clone_from(cx.waker());
        let Some(end) = &mut self.end else { return Poll::Ready(()) };
        let mut busy = end.poll_transport(cx);
        let (usage, limits) = (end.usage(), *end.limits());
        let reads_on =
            end.wants_read() && usage.undelivered > limits.retained.max(4 * limits.input);
        self.actor.oracle(|oracle| oracle.require(!reads_on, "it reads on past every budget"));

        if let Some((sleep, awaited)) = &mut self.deaf {
            let result = awaited.and_then(|call| Some((call, end.take_response(call)?)));
            let over = result.is_some() || Pin::new(sleep).poll(cx).is_ready();
            if over {
                end.set_read_ahead(false);
                self.deaf = None;
            }
            result.into_iter().for_each(|(call, result)| self.ended(call, result, false));
            busy |= over;
        } else if end.has_event() {
            for _ in 0..*self.actor.dice.pick(&[1, 3, 100]) {
                self.take_event();
            }
            busy = true;
        } else if end.is_finished() {
            self.end = None;
            return Poll::Ready(());
        }
        if busy {
            cx.waker().wake_by_ref();
        }
        Poll::Pending
    }

    fn take_event(&mut self) {
        let Some(end) = &mut self.end else { return };
        let Some(event) = end.poll_event() else { return };
        let (actor, blocked) = (&self.actor, end.is_blocked());
        match event {
            Event::Request(request) => {
                let (mut message, token) = R::open_request(request);
                actor.oracle(|oracle| {
                    oracle.require(!blocked, "a request was delivered while output was blocked");
                    oracle.delivered(&message);
                });
                let token = if actor.one_in(3) {
                    Some(token)
                } else {
                    R::start_turn(end, &mut message, token)
                };
                let Some(token) = token else { return };
                if self.acting && message.method != "initialize" && actor.one_in(2) {
                    self.held.push((message, token));
                } else {
                    self.answer(&message, token);
                }
            }
            Event::Notification(notification) => {
                actor.oracle(|oracle| oracle.delivered(&R::open_notification(notification)));
            }
            Event::Response(call, result) => self.ended(call, result, true),
            Event::Diagnostic(diagnostic) => actor.oracle(|oracle| oracle.diagnostic(&diagnostic)),
            Event::Writable => actor.oracle(|oracle| oracle.blocked = false),
            other => actor.oracle(|oracle| oracle.trace(format_args!("is told {other:?}"))),
        }
    }

    fn ended(&mut self, call: CallId, result: Result<R::Response>, in_turn: bool) {
        let (tag, _) = self.calls.remove(&call).unwrap_or((u64::MAX, false));
        self.actor.oracle(|oracle| oracle.call_ended(tag, &result.map(R::open_response), in_turn));
    }

    fn act(&mut self) {
        let Some(end) = &mut self.end else { return };
        let (actor, dice) = (&self.actor, &self.actor.dice);
        let calls: Vec<_> =
            self.calls.iter().filter(|(_, call)| call.1).map(|(id, _)| *id).collect();
        let call = calls.get(dice.below(calls.len())).copied();
        match (dice.below(40), call) {
            (0..9, _) if !self.held.is_empty() => return self.answer_one(),
            (9 | 10, Some(call)) => {
                end.abandon(call);
                if let Some((tag, _)) = self.calls.remove(&call) {
                    actor.oracle(|it| it.call_abandoned(tag));
                }
            }
            (11 | 12, Some(call)) => drop(end.cancel_call(call)),
            (13 | 14, call) => {
                end.set_read_ahead(call.is_some());
                self.deaf = Some((actor.pause(), call));
            }
            (15, _) if actor.one_in(3) => drop(R::adopt(end, actor.session())),
            (16, _) if actor.one_in(3) => R::forget(end, actor.session()),
            (17, _) if actor.quits && actor.one_in(2) => end.shutdown(),
            (17, _) if actor.quits => end.close(),
            (21, _) => {
                let turn = R::start_work(end, actor.session());
                self.held.extend(turn.map(|turn| (Message::new(TURN, true, json!({})), turn)));
            }
            (18..21, _) if R::SIDE == Side::Agent => {
                let params = actor.plain_params("session/update").unwrap_or_default();
                let update = actor.message("session/update", false, params).params;
                let sent = match self.held.last() {
                    Some((_, token)) => token.follow(end, &update),
                    None => R::update::<()>(end, None, &update),
                };
                sent.unwrap_or_else(|error| actor.oracle(|oracle| oracle.failed(u64::MAX, &error)));
            }
            _ => (0..actor.burst()).for_each(|_| self.send(&self.actor.next_message())),
        }
        self.pump.wake_by_ref();
    }

    fn send(&mut self, message: &Message) {
        let Some(end) = &mut self.end else { return };
        let (tag, before) = (tag(&message.params).unwrap_or(u64::MAX), end.usage());
        let sent = R::send(&mut **end, message);
        let (after, limit) = (end.usage(), end.limits().calls);
        self.actor.oracle(|oracle| match sent {
            Ok(Some(call)) => {
                oracle.call_started(tag, &message.method);
                oracle.require(after.calls <= limit.max(before.calls), "too many calls are open");
                self.calls.insert(call, (tag, message.method != "initialize"));
            }
            Ok(None) => {}
            Err(error) => {
                oracle.require(before == after, "a send that failed changed something");
                oracle.failed(tag, &error);
            }
        });
        self.pump.wake_by_ref();
    }

    fn answer_one(&mut self) {
        let (message, token) = self.held.swap_remove(self.actor.dice.below(self.held.len()));
        self.answer(&message, token);
    }

    fn answer(&mut self, request: &Message, token: Box<dyn Token<R>>) {
        let Some(end) = &mut self.end else { return };
        if self.actor.one_in(if request.method == "initialize" { 50 } else { 10 }) {
            // The pump is not woken from here: that is for the token to do.
            return self.actor.oracle(|oracle| oracle.saw("dropped token"));
        }
        let sent = match self.actor.answer(request) {
            Ok(result) => token.respond(end, &result),
            Err(error) => token.reject(end, error),
        };
        sent.unwrap_or_else(|error| self.actor.oracle(|oracle| oracle.failed(u64::MAX, &error)));
        self.pump.wake_by_ref();
    }
}

impl<R: AnyRole> Bare<R> {
    fn change(&self, change: impl FnOnce(&mut Connection<R>)) {
        let app = &mut *self.app.borrow_mut();
        app.end.as_deref_mut().map(change);
        app.pump.wake_by_ref();
    }
}

impl<R: AnyRole> Player for Bare<R> {
    fn usage(&self) -> Usage {
        self.app.borrow().end.as_deref().map(Connection::usage).unwrap_or_default()
    }

    fn send(&self, _: &mut Sim, message: Message) {
        self.app.borrow_mut().send(&message);
    }

    fn forget(&self, session: &str) {
        self.change(|end| R::forget(end, session));
    }

    fn close(&self) {
        self.change(Connection::close);
    }

    fn has_ended(&self) -> bool {
        self.pump.is_finished()
    }
}
