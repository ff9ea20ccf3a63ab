//! The one future that drives a connection, its transport and its handlers.

use std::any::Any;
use std::future::poll_fn;
use std::mem;
use std::pin::{Pin, pin};
use std::sync::Arc;
use std::task::{Context, Poll};

use super::notifications::{Deferred, Notifications};
use super::shared::Shared;
use super::signal::TaskWaker;
use super::tasks::{Name, Tasks, guard};
use super::{HandlerRole, NotificationJob, Peer, RequestJob, Routes};
use crate::rpc::{Diagnostic, Event, RawMessage, ReplyId, RpcError, Take};
use crate::rules::Effect;
use crate::transport::{Lease, Link, Transport};
use crate::{Closed, Result};

/// Rounds of reading, handling and writing before the executor's other tasks get a turn.
const ROUNDS: usize = 8;
/// Events in one round.
const EVENTS: usize = 1024;
/// Requests and responses in one round. Writing their answers early lets a peer with many calls in
/// flight work on the first while we make the rest.
const EXCHANGES: usize = 16;

/// The tasks that are not request handlers.
const NOTIFICATION: usize = usize::MAX;
const MAIN: usize = usize::MAX - 1;

/// Ends the connection for all its handles, however the dispatcher goes away.
pub(super) struct Finally<R: HandlerRole>(pub(super) Arc<Shared<R>>);

impl<R: HandlerRole> Drop for Finally<R> {
    fn drop(&mut self) {
        self.0.with(|state| {
            state.connection.close();
            state.connection.send_end(Closed::Local);
            while let Some(event) = state.connection.poll_event() {
                if let Event::Response(id, result) = event {
                    state.settle(id, result, true);
                }
            }
            for id in state.slots.keys().copied().collect::<Vec<_>>() {
                state.release(id);
            }
            let cause = state.connection.closed().unwrap_or(&Closed::Local);
            state.streams.end_all(cause, &mut state.to_wake);
            state.wake_all();
        });
    }
}

/// Drives the connection to its end, and `main` beside it. If `main` ends, the connection is
/// closed; if the connection ends first, `main` is left unfinished.
pub(super) async fn drive<R: HandlerRole, H, L: Routes<R, H>, M: Future>(
    finally: Finally<R>,
    handler: H,
    transport: impl Transport,
    main: Pin<&mut M>,
) -> (Result<()>, Option<M::Output>) {
    let (shared, handler) = (&finally.0, &handler);
    let limit = shared.with(|state| state.connection.limits().retained);
    let main_waker = TaskWaker::new(MAIN, &shared.signal);
    main_waker.wake();
    let mut dispatcher = Dispatcher {
        shared,
        link: Link::new(transport),
        lease: Lease(shared.clone()),
        tasks: Tasks::new(shared.signal.clone(), shared.scope.clone()),
        notifications: Notifications::new(
            TaskWaker::new(NOTIFICATION, &shared.signal),
            limit,
            shared.scope.clone(),
        ),
        serve: |job| Box::pin(serve::<R, H, L>(handler, job)),
        notify: |job| notify::<R, H, L>(handler, job),
        report: |diagnostic| L::diagnostic(handler, diagnostic),
        main: Main { future: main, waker: main_waker, output: None },
        woken: Vec::new(),
        resumed: false,
        ending: false,
        drained: true,
        exchanges: 0,
    };
    poll_fn(|cx| dispatcher.poll(cx)).await;
    let (mut transport, output) = dispatcher.finish();
    let outcome = shared.with(|state| match (&state.failure, state.connection.closed()) {
        (Some(failure), _) => Err(failure.clone()),
        (None, Some(cause)) if !cause.is_clean() => Err(cause.clone().into()),
        _ => Ok(()),
    });
    drop(finally);
    poll_fn(|cx| transport.poll_close(cx)).await;
    (outcome, output)
}

/// As [`drive`], with nothing beside the connection.
pub(super) async fn drive_alone<R: HandlerRole, H, L: Routes<R, H>>(
    finally: Finally<R>,
    handler: H,
    transport: impl Transport,
) -> Result<()> {
    drive::<R, H, L, _>(finally, handler, transport, pin!(std::future::pending::<()>())).await.0
}

async fn serve<R: HandlerRole, H, L: Routes<R, H>>(handler: &H, mut job: RequestJob<R>) {
    L::request(handler, &mut job).await;
    job.finish_unrouted();
}

async fn notify<R: HandlerRole, H, L: Routes<R, H>>(
    handler: &H,
    mut job: NotificationJob<R>,
) -> Result<(), RpcError> {
    L::notification(handler, &mut job).await
}

struct Main<'a, M: Future> {
    future: Pin<&'a mut M>,
    waker: TaskWaker,
    output: Option<M::Output>,
}

struct Dispatcher<'a, R: HandlerRole, T, M: Future, Serve, Notify, Report, SF, NF> {
    shared: &'a Arc<Shared<R>>,
    link: Link<T>,
    lease: Lease,
    tasks: Tasks<SF>,
    notifications: Notifications<Box<Event<R>>, NF>,
    serve: Serve,
    notify: Notify,
    report: Report,
    main: Main<'a, M>,
    woken: Vec<usize>,
    /// A caller has been given its result, and should run before the next message is handled.
    resumed: bool,
    /// The first grace period has started.
    ending: bool,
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
        for _ in 0..ROUNDS {
            let received = shared.with(|state| {
                state.settled = false;
                self.drained && self.link.poll_receive(cx, &mut state.connection)
            });

            self.link.transport.lend(Some(&self.lease));
            self.exchanges = 0;
            self.drained = false;
            for _ in 0..EVENTS {
                self.drained = !self.step();
                if self.drained || self.exchanges == EXCHANGES {
                    break;
                }
            }
            self.run_woken();
            self.link.transport.lend(None);

            let take = self.take();
            let idle = !self.notifications.is_running() && !self.notifications.has_backlog();
            let (finished, ending, period, busy) = shared.with(|state| {
                let connection = &mut state.connection;
                self.link.poll_send(cx, connection);
                let finished = idle && connection.is_finished() && self.link.is_flushed();
                let ending = connection.closed().is_some() || connection.send_ended().is_some();
                let period = !finished && self.link.poll_period(cx, connection);
                let busy = take.is_some_and(|take| connection.has_event_for(take))
                    || (connection.wants_read() && !self.link.is_listening());
                state.settled = true;
                state.moved();
                (finished, ending, period, busy)
            });
            if finished {
                return Poll::Ready(());
            }
            if period || (ending && !mem::replace(&mut self.ending, true)) {
                self.age();
            }
            let backlog = !self.notifications.is_running() && self.notifications.has_backlog();
            if !received
                && self.drained
                && !period
                && !busy
                && !backlog
                && shared.signal.park(cx.waker())
            {
                return Poll::Pending;
            }
        }
        cx.waker().wake_by_ref();
        Poll::Pending
    }

    /// Which of the connection's events can be dealt with now.
    #[inline]
    fn take(&self) -> Option<Take> {
        let notifications = &self.notifications;
        if !notifications.is_running()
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
        let (event, (place, size), streamed) = self.shared.with(|state| {
            let event = state.connection.take_event(take);
            (event, state.connection.core.rpc.inbox.last_taken, !state.streams.is_empty())
        });
        let Some(event) = event else { return false };
        let resumed = mem::take(&mut self.resumed) && !matches!(*event, Event::Response(..));
        if resumed {
            self.run_woken();
        }
        self.exchanges += usize::from(matches!(*event, Event::Request(_) | Event::Response(..)));
        match *event {
            Event::Notification(ref notification) => {
                if let Some(session) = R::updated(notification).filter(|_| streamed || resumed) {
                    let event = || R::update_event(notification);
                    self.shared.with(|state| {
                        state.streams.push(session, (place, size), event, &mut state.to_wake)
                    });
                }
                if in_turn {
                    self.start_notification(event);
                } else {
                    self.defer(Deferred::Notification(event), size);
                }
            }
            Event::Response(id, result) => {
                self.shared.with(|state| state.settle(id, result, in_turn));
                self.resumed = true;
                if !in_turn {
                    self.defer(Deferred::Response(id), crate::rpc::OVERHEAD);
                }
            }
            Event::Request(ref request) => {
                let cancellation = R::ticket(request).cancellation();
                let (reply, name) = (cancellation.reply_id(), name(R::view_request(request)));
                let future = (self.serve)(RequestJob::new(event, Peer::new(self.shared)));
                let failure = self.tasks.start(reply, name, future);
                self.report(failure);
                if self.tasks.is_running(reply) && self.is_question(reply) {
                    self.tasks.stop_on(cancellation);
                }
            }
            Event::Withdrawn(reply) => self.withdrawn(reply),
            Event::Diagnostic(diagnostic) => self.report(Some(diagnostic)),
            Event::Writable => {}
            Event::Closed(cause) => {
                self.shared.with(|state| state.streams.end_all(&cause, &mut state.to_wake))
            }
        }
        true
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
        let name = name(R::view_notification(notification));
        let future = |origin| {
            let peer = Peer { origin, ..Peer::new(self.shared) };
            (self.notify)(NotificationJob::new(event, peer))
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

    /// Whether the user is being asked. Nobody wants the answer once the question is withdrawn, and
    /// its dialog must not wait for that event: a notification handler may be waiting for the dialog.
    fn is_question(&self, reply: ReplyId) -> bool {
        self.shared.with(|state| {
            let served = state.connection.core.rpc.served.get(reply);
            served.is_some_and(|served| matches!(served.note.effect, Effect::Ask { .. }))
        })
    }

    /// Nobody wants the answer to what has been answered already.
    fn withdrawn(&mut self, reply: ReplyId) {
        if self.shared.with(|state| state.connection.core.rpc.served.get(reply).is_none()) {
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
            self.shared.with(|state| state.connection.close());
        }
    }

    fn age(&mut self) {
        let overdue = self.tasks.age();
        self.stop(overdue);
        let failure = self.notifications.age();
        self.report(failure.map(|failure| *failure));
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
        (self.link.transport, self.main.output)
    }
}

#[inline]
fn name((standard, params): (Option<&'static str>, &dyn Any)) -> Name {
    let raw =
        || params.downcast_ref().map(|raw: &RawMessage| raw.method.clone()).unwrap_or_default();
    standard.map_or_else(|| Name::Owned(raw()), Name::Borrowed)
}
