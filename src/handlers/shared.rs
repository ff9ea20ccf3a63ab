//! What the dispatcher and the handles share.

use std::mem;
use std::sync::{Arc, Mutex};
use std::task::{Wake, Waker};

use super::HandlerRole;
use super::active_handler::ActiveHandler;
use super::call::CallSlot;
use super::prompt::EarlyPrompts;
use super::sender::Senders;
use super::signal::Signal;
use super::streams::{Pace, Streams};
use crate::jsonrpc::{CallId, IdMap};
use crate::protocol::Connection;
use crate::schema::SessionId;
use crate::transport::SharedConnection;
use crate::{Error, lock};

pub(super) struct Shared<R: HandlerRole> {
    state: Mutex<DriverState<R>>,
    pub(super) signal: Arc<Signal>,
    pub(super) active: Arc<ActiveHandler>,
    pub(super) pace: Arc<Pace>,
}

pub(super) struct DriverState<R: HandlerRole> {
    pub(super) connection: Connection<R>,
    pub(super) slots: IdMap<CallId, CallSlot<R>>,
    pub(super) early_prompts: EarlyPrompts<R>,
    pub(super) streams: Streams<R::StreamItem>,
    /// What an agent answers `initialize` with.
    pub(super) handshake: Option<Box<R::OwnHandshake>>,
    /// Why `initialize` failed.
    pub(super) failure: Option<Error>,
    pub(super) senders: Senders,
    /// The dispatcher has looked at the connection for the last time before it parks.
    pub(super) settled: bool,
    /// Woken once the lock is released.
    pub(super) to_wake: Vec<Waker>,
}

impl<R: HandlerRole> Shared<R> {
    pub(super) fn new(mut connection: Connection<R>) -> Arc<Self> {
        let signal = Arc::new(Signal::default());
        connection.set_waker(&signal.clone().into());
        connection.use_clock();
        let pace = Arc::new(Pace::new(signal.clone()));
        let state = DriverState {
            streams: Streams::new(connection.limits().retained, pace.clone()),
            connection,
            slots: IdMap::default(),
            early_prompts: EarlyPrompts::default(),
            handshake: None,
            failure: None,
            senders: Senders::default(),
            settled: false,
            to_wake: Vec::new(),
        };
        let active = Arc::new(ActiveHandler::new(signal.clone()));
        Arc::new(Self { state: Mutex::new(state), signal, active, pace })
    }

    /// The connection, for a transport's own thread to move bytes for.
    pub(super) fn for_transport(self: Arc<Self>) -> SharedConnection {
        SharedConnection::new(move |work| {
            self.change(|state| {
                work(&mut state.connection);
                state.moved();
            });
        })
    }

    /// For a look that leaves the dispatcher nothing to do, and for the dispatcher itself.
    #[inline]
    pub(super) fn with<T>(&self, work: impl FnOnce(&mut DriverState<R>) -> T) -> T {
        let mut state = lock(&self.state);
        let value = work(&mut state);
        if !state.to_wake.is_empty() {
            let (last, others) = (state.to_wake.pop(), state.to_wake.drain(..).collect::<Vec<_>>());
            drop(state);
            others.into_iter().chain(last).for_each(Waker::wake);
        }
        value
    }

    /// For anything that may make output or events.
    #[inline]
    pub(super) fn change<T>(&self, work: impl FnOnce(&mut DriverState<R>) -> T) -> T {
        let (value, unseen) = self.with(|state| (work(state), mem::take(&mut state.settled)));
        if unseen {
            self.signal.wake_by_ref();
        }
        value
    }
}

impl<R: HandlerRole> DriverState<R> {
    /// Gives each of the session's streams an event, which has this place and size.
    pub(super) fn push_to_streams(
        &mut self,
        session: &SessionId,
        place_and_size: (u64, usize),
        event: impl Fn() -> Option<R::StreamItem>,
    ) {
        let start_of = |turn| self.connection.turn_start(session, turn);
        self.streams.push(session, place_and_size, event, start_of, &mut self.to_wake);
    }

    /// Makes everybody who waits on the peer look again.
    pub(super) fn wake_all(&mut self) {
        self.wake_senders();
        for id in self.slots.ids() {
            self.to_wake.extend(self.slots.get_mut(&id).and_then(|slot| slot.waker.take()));
        }
        self.streams.wake_all(&mut self.to_wake);
    }
}
