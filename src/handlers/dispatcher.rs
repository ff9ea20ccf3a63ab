//! The one future that drives a connection, its transport and its handlers.

use std::future::poll_fn;
use std::mem;
use std::pin::{Pin, pin};
use std::sync::Arc;
use std::task::{Context, Poll};

use super::notifications::{Deferred, NotificationRunner};
use super::shared::{DriverState, Shared};
use super::signal::TaskWaker;
use super::tasks::{Tasks, guard};
use super::{HandlerRole, NotificationJob, Peer, RequestJob, Routes};
use crate::jsonrpc::{
    CallId, Diagnostic, EXCHANGES_PER_WRITE, Event, OVERHEAD, ReplyId, Take, Taken,
};
use crate::protocol::{Notifications, Requests};
use crate::transport::{SharedConnection, Transport, TransportDriver};
use crate::wire::RpcError;
use crate::{Closed, Result};

/// Rounds of reading, handling and writing before the executor's other tasks get a turn.
const ROUNDS: usize = 8;
/// Events in one round.
const EVENTS: usize = 1024;
/// After a round with this many, the other tasks get their turn at once. One of them may be reading
/// a stream, or be about to cancel.
const MANY_EVENTS: usize = 128;

/// The tasks that are not request handlers.
const NOTIFICATION: usize = usize::MAX;
const MAIN: usize = usize::MAX - 1;

/// The application's handler, and the routes to it.
pub(super) struct Handlers<H, L> {
    pub(super) handler: H,
    pub(super) routes: L,
}

/// Ends the connection for all its handles, however the dispatcher goes away.
pub(super) struct Finally<R: HandlerRole>(pub(super) Arc<Shared<R>>);

impl<R: HandlerRole> Drop for Finally<R> {
    fn drop(&mut self) {
        self.0.with(|state| {
            state.connection.close();
            state.connection.send_end(Closed::Local);
            while let Some(Taken { event, call_end, .. }) = state.connection.take_event(Take::All) {
                if let (Event::Response(id, result), Some(end)) = (*event, call_end) {
                    state.settle(id, result, end, true);
                }
            }
            for id in state.slots.ids() {
                state.release(id);
            }
            let cause = state.connection.closed().unwrap_or(&Closed::Local);
            state.streams.end_all(cause, &mut state.to_wake);
            state.wake_all();
        });
    }
}

/// How a connection went.
pub(super) struct Ended {
    outcome: Result<()>,
    /// The part of that which no call has failed with.
    pub(super) lost: Result<()>,
}

/// Drives the connection to its end, and `main` beside it. If `main` ends, the connection is
/// closed; if the connection ends first, `main` is left unfinished.
pub(super) async fn drive<R: HandlerRole, H, L: Routes<R, H>, M: Future>(
    finally: Finally<R>,
    handlers: Handlers<H, L>,
    transport: impl Transport,
    main: Pin<&mut M>,
) -> (Ended, Option<M::Output>) {
    let (shared, Handlers { handler, routes }) = (&finally.0, &handlers);
    let limit = shared.with(|state| state.connection.limits().retained);
    let main_waker = TaskWaker::new(MAIN, &shared.signal);
    main_waker.wake();
    let mut dispatcher = Dispatcher {
        shared,
        driver: TransportDriver::new(transport),
        for_transport: shared.clone().for_transport(),
        tasks: Tasks::new(shared.signal.clone(), shared.active.clone()),
        notifications: NotificationRunner::new(
            TaskWaker::new(NOTIFICATION, &shared.signal),
            limit,
            shared.active.clone(),
        ),
        serve: |job| Box::pin(routes.request(handler, job)),
        notify: |job| routes.notification(handler, job),
        report: |diagnostic| routes.diagnostic(handler, diagnostic),
        main: Main { future: main, waker: main_waker, output: None },
        woken: Vec::new(),
        resumed: false,
        drained: true,
        exchanges: 0,
    };
    poll_fn(|cx| dispatcher.poll(cx)).await;
    let (mut transport, output) = dispatcher.finish();
    let ended = shared.with(|DriverState { connection, failure, .. }| {
        if let Some(time) = connection.time_owed_to_peer() {
            transport.allow_time_to_exit(time);
        }
        let outcome = failure.clone().map_or_else(|| connection.outcome(), Err);
        Ended { outcome, lost: connection.check_nothing_lost() }
    });
    drop(finally);
    poll_fn(|cx| transport.poll_close(cx)).await;
    (ended, output)
}

/// As [`drive`], with nothing beside the connection.
pub(super) async fn drive_alone<R: HandlerRole, H, L: Routes<R, H>>(
    finally: Finally<R>,
    handlers: Handlers<H, L>,
    transport: impl Transport,
) -> Result<()> {
    drive(finally, handlers, transport, pin!(std::future::pending::<()>())).await.0.outcome
}

/// What one look at the connection gave.
enum Next<R: HandlerRole> {
    Event {
        event: Box<Event<R>>,
        place: u64,
        size: usize,
        streamed: bool,
    },
    /// A response, which is in its call's slot by now.
    Settled(CallId),
}

struct Main<'a, M: Future> {
    future: Pin<&'a mut M>,
    waker: TaskWaker,
    output: Option<M::Output>,
}

struct Dispatcher<'a, R: HandlerRole, T, M: Future, Serve, Notify, Report, SF, NF> {
    shared: &'a Arc<Shared<R>>,
    driver: TransportDriver<T>,
    for_transport: SharedConnection,
    tasks: Tasks<SF>,
    notifications: NotificationRunner<Box<Event<R>>, NF>,
    serve: Serve,
    notify: Notify,
    report: Report,
    main: Main<'a, M>,
    woken: Vec<usize>,
    /// A caller has been given its result, and should run before the next message is handled.
    resumed: bool,
    /// The last round ran out of events, so more input is welcome.
    drained: bool,
    exchanges: usize,
}

impl<R, T, M, Serve, Notify, Report, SF, NF> Dispatcher<'_, R, T, M, Serve, Notify, Report, SF, NF>
where
    R: HandlerRole,
    T: Transport,
    M: Future,
    Serve: Fn(RequestJob<R>) -> Pin<Box<SF>>,
    Notify: Fn(NotificationJob<R>) -> NF,
    Report: Fn(Diagnostic),
    SF: Future<Output = ()>,
    NF: Future<Output = Result<(), RpcError>>,
{
    fn poll(&mut self, cx: &mut Context<'_>) -> Poll<()> {
        let shared = self.shared;
        shared.signal.unpark();
        self.driver.note_wake();
        for _ in 0..ROUNDS {
            let received = shared.with(|state| {
                state.settled = false;
                self.drained && self.driver.poll_receive(cx, &mut state.connection)
            });

            self.driver.transport.lend(Some(&self.for_transport));
            self.exchanges = 0;
            self.drained = false;
            let mut events = 0;
            while events < EVENTS && !self.drained && self.exchanges < EXCHANGES_PER_WRITE {
                self.drained = !self.step();
                events += 1;
            }
            self.run_woken();
            self.driver.transport.lend(None);

            let take = self.take();
            let is_held_up = take.is_none() && shared.pace.is_held_up();
            let is_handling = self.notifications.is_running();
            let idle = !is_handling && !self.notifications.has_backlog();
            let (finished, ticked, is_hurried, busy) = shared.with(|state| {
                let connection = &mut state.connection;
                self.driver.poll_send(cx, connection);
                let finished = idle
                    && connection.is_finished()
                    && !connection.has_event()
                    && self.driver.is_flushed();
                let is_hurried = is_handling && connection.hurries_notifications();
                let wants_clock = is_hurried || is_held_up;
                let ticked = !finished && self.driver.poll_clock(cx, connection, wants_clock);
                let busy = take.is_some_and(|take| connection.has_event_for(take))
                    || (connection.wants_more_input() && !self.driver.is_listening());
                state.settled = true;
                state.moved();
                (finished, ticked, is_hurried, busy)
            });
            if finished {
                return Poll::Ready(());
            }
            if ticked && is_hurried {
                self.age_notification();
            }
            if ticked && is_held_up {
                shared.with(|state| state.streams.age(&mut state.to_wake));
            }
            let backlog = !self.notifications.is_running() && self.notifications.has_backlog();
            if !received
                && self.drained
                && !ticked
                && !busy
                && !backlog
                && shared.signal.park(cx.waker())
            {
                return Poll::Pending;
            }
            if events >= MANY_EVENTS {
                break;
            }
        }
        cx.waker().wake_by_ref();
        Poll::Pending
    }

    /// Which of the connection's events can be dealt with now.
    #[inline]
    fn take(&self) -> Option<Take> {
        let notifications = &self.notifications;
        if self.shared.pace.is_held_up() {
            None
        } else if !notifications.is_running()
            || (notifications.has_waited() && !notifications.is_starved())
        {
            Some(Take::All)
        } else {
            (!notifications.has_backlog()).then_some(Take::NextRequest)
        }
    }

    /// Deals with one event. Returns whether there was one.
    #[inline]
    fn step(&mut self) -> bool {
        if self.notifications.has_backlog() && self.step_backlog() {
            return true;
        }
        let Some(take) = self.take() else { return false };
        let in_turn = !self.notifications.is_running();
        let next = self.shared.with(|state| {
            let Taken { event, place, size, call_end } = state.connection.take_event(take)?;
            let Some(end) = call_end else {
                return Some(Next::Event {
                    event,
                    place,
                    size,
                    streamed: !state.streams.is_empty(),
                });
            };
            // Under the same lock, so that no stream is made between a turn's end and its delivery.
            let Event::Response(id, result) = *event else { return None };
            state.settle(id, result, end, in_turn);
            Some(Next::Settled(id))
        });
        match next {
            None => return false,
            Some(Next::Event { event, place, size, streamed }) => {
                self.handle(event, (place, size), streamed, in_turn)
            }
            Some(Next::Settled(id)) => {
                self.exchanges += 1;
                self.resumed = true;
                if !in_turn {
                    self.defer(Deferred::Response(id), OVERHEAD);
                }
            }
        }
        true
    }

    /// `streamed` says that some session has a stream, and `in_turn` that no notification handler
    /// is running.
    #[inline]
    fn handle(
        &mut self,
        event: Box<Event<R>>,
        (place, size): (u64, usize),
        streamed: bool,
        in_turn: bool,
    ) {
        let resumed = mem::take(&mut self.resumed);
        if resumed {
            self.run_woken();
        }
        match *event {
            Event::Notification(ref notification) => {
                if let Some(session) =
                    R::updated_session(notification).filter(|_| streamed || resumed)
                {
                    let item = || R::item_for_update(notification);
                    self.shared.with(|state| state.push_to_streams(session, (place, size), item));
                }
                if in_turn {
                    self.start_notification(event);
                } else {
                    self.defer(Deferred::Notification(event), size);
                }
            }
            Event::Request(ref request) => {
                self.exchanges += 1;
                let (reply, name) = (request.reply().id(), request.method());
                let (cancellation, stop) =
                    (request.reply().cancellation(), request.reply().cancellation());
                let peer = Peer { request: Some(cancellation), ..Peer::new(self.shared) };
                let failure = self.tasks.start(reply, name, (self.serve)(RequestJob(event, peer)));
                self.report(failure);
                // Nobody wants the answer to a question once it is withdrawn. Its dialog must not
                // wait for that event, as a notification handler may be waiting for the dialog.
                if self.tasks.is_running(reply)
                    && self.shared.with(|state| state.connection.only_waits(reply))
                {
                    self.tasks.stop_on(stop);
                }
            }
            Event::Withdrawn(reply) => self.withdrawn(reply),
            Event::Diagnostic(diagnostic) => self.report(Some(diagnostic)),
            Event::Closed(cause) => {
                self.shared.with(|state| state.streams.end_all(&cause, &mut state.to_wake))
            }
            Event::Writable => self.shared.with(DriverState::writable),
            Event::Response(..) => {}
        }
    }

    fn step_backlog(&mut self) -> bool {
        match self.notifications.next_deferred() {
            Some(Deferred::Notification(notification)) => self.start_notification(notification),
            Some(Deferred::Response(id)) => {
                self.shared.with(|state| state.release(id));
                self.run_woken();
            }
            None => return false,
        }
        true
    }

    #[inline]
    fn start_notification(&mut self, event: Box<Event<R>>) {
        let Event::Notification(notification) = &*event else { return };
        let name = notification.method();
        let future = |handler| {
            let peer = Peer { handler, ..Peer::new(self.shared) };
            (self.notify)(NotificationJob(event, peer))
        };
        if let Some(failure) = self.notifications.start(name, future) {
            self.report(Some(*failure));
        }
    }

    fn defer(&mut self, deferred: Deferred<Box<Event<R>>>, size: usize) {
        self.notifications.defer(deferred, size);
        if self.notifications.is_starved() {
            self.shared.with(|state| state.wake_all());
        }
    }

    /// Stops the handler of a request that the core has answered in its place.
    fn withdrawn(&mut self, reply: ReplyId) {
        if !self.shared.with(|state| state.connection.is_open(reply)) {
            self.stop([reply]);
        }
    }

    fn run_woken(&mut self) {
        self.resumed = false;
        let mut woken = mem::take(&mut self.woken);
        self.shared.signal.take(&mut woken);
        for task in woken.drain(..) {
            let failure = match task {
                NOTIFICATION => {
                    self.notifications.waker.dequeued();
                    self.notifications.poll().map(|failure| *failure)
                }
                MAIN => {
                    self.poll_main();
                    None
                }
                key => self.tasks.resume(key),
            };
            self.report(failure);
        }
        self.woken = woken;
    }

    fn poll_main(&mut self) {
        let Main { future, waker, output } = &mut self.main;
        waker.dequeued();
        if output.is_none()
            && let Poll::Ready(value) = future.as_mut().poll(&mut waker.context())
        {
            *output = Some(value);
            self.shared.with(|state| state.connection.close_after_answers());
        }
    }

    fn age_notification(&mut self) {
        let grace = self.shared.with(|state| state.connection.limits().grace_seconds());
        let dropped = self.notifications.age(grace);
        self.report(dropped.map(|it| self.shared.with(|state| state.connection.lose_handler(it))));
    }

    fn stop(&mut self, replies: impl IntoIterator<Item = ReplyId>) {
        for reply in replies {
            let failure = self.tasks.stop(reply);
            self.report(failure);
        }
    }

    #[inline]
    fn report(&self, diagnostic: Option<Diagnostic>) {
        // A panic of the hook has nowhere left to be reported but the panic handler.
        diagnostic.map(|diagnostic| guard("", || (self.report)(diagnostic)));
    }

    fn finish(mut self) -> (T, Option<M::Output>) {
        self.stop(self.tasks.all());
        (self.driver.transport, self.main.output)
    }
}
