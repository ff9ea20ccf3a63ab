//! What the dispatcher and the handles share.

use std::collections::BTreeMap;
use std::mem;
use std::sync::{Arc, Mutex};
use std::task::{Context, Poll, Wake, Waker};

use super::HandlerRole;
use super::active_handler::{ActiveHandler, HandlerId, Wait};
use super::call::CallSlot;
use super::prompt::EarlyPrompts;
use super::signal::Signal;
use super::updates::Streams;
use crate::jsonrpc::{CallId, IdMap, WRITE_BATCH};
use crate::protocol::Connection;
use crate::transport::SharedConnection;
use crate::{Error, Result, lock};

pub(super) struct Shared<R: HandlerRole> {
    state: Mutex<DriverState<R>>,
    pub(super) signal: Arc<Signal>,
    pub(super) active: Arc<ActiveHandler>,
}

pub(super) struct DriverState<R: HandlerRole> {
    pub(super) connection: Connection<R>,
    pub(super) slots: IdMap<CallId, CallSlot<R>>,
    pub(super) early_prompts: EarlyPrompts<R>,
    pub(super) streams: Streams<R::StreamItem>,
    /// What an agent answers `initialize` with.
    pub(super) handshake: Option<Box<R::OwnHandshake>>,
    /// How many session ids have been made up.
    pub(super) session_ids: u64,
    /// Why `initialize` failed.
    pub(super) failure: Option<Error>,
    /// Sends that wait for room or for the handshake, by their places in the line.
    senders: BTreeMap<u64, Waker>,
    last_place: u64,
    /// The amount of unsent output at which a sender yields.
    yield_at: usize,
    /// The dispatcher has looked at the connection for the last time before it parks.
    pub(super) settled: bool,
    /// Woken once the lock is released.
    pub(super) to_wake: Vec<Waker>,
}

impl<R: HandlerRole> Shared<R> {
    pub(super) fn new(mut connection: Connection<R>) -> Arc<Self> {
        let signal = Arc::new(Signal::default());
        connection.set_waker(&signal.clone().into());
        let state = DriverState {
            streams: Streams::new(connection.limits().retained),
            connection,
            slots: IdMap::default(),
            early_prompts: EarlyPrompts::default(),
            handshake: None,
            session_ids: 0,
            failure: None,
            senders: BTreeMap::new(),
            last_place: 0,
            yield_at: WRITE_BATCH,
            settled: false,
            to_wake: Vec::new(),
        };
        let active = Arc::new(ActiveHandler::new(signal.clone()));
        Arc::new(Self { state: Mutex::new(state), signal, active })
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

/// One send, which leaves the line of those that wait when it is dropped.
pub(super) struct Sender<'a, R: HandlerRole> {
    shared: &'a Shared<R>,
    wait: Wait,
    place: Option<u64>,
    /// Its first place, if it has waited for the handshake.
    early_place: Option<u64>,
}

impl<'a, R: HandlerRole> Sender<'a, R> {
    #[inline]
    pub(super) fn new(shared: &'a Shared<R>, handler: HandlerId) -> Self {
        Self { shared, wait: Wait::new(handler), place: None, early_place: None }
    }

    /// Tries `send` until it is neither blocked nor ahead of the handshake.
    #[inline]
    pub(super) fn poll<T>(
        &mut self,
        cx: &mut Context<'_>,
        send: impl FnOnce(&mut DriverState<R>) -> Result<T>,
    ) -> Poll<Result<T>> {
        self.shared.change(|state| {
            if let Some(error) = &state.failure {
                return Poll::Ready(Err(error.clone()));
            }
            if state.may_send() {
                return Poll::Ready(send(state));
            }
            self.shared.active.note_wait(&mut self.wait, cx)?;
            match self.place.and_then(|place| state.senders.get_mut(&place)) {
                Some(waker) => waker.clone_from(cx.waker()),
                None => {
                    let place = *self.place.insert(state.next_place());
                    state.senders.insert(place, cx.waker().clone());
                    if state.awaits_handshake() {
                        state
                            .early_prompts
                            .other_sends
                            .insert(*self.early_place.get_or_insert(place));
                    }
                }
            }
            Poll::Pending
        })
    }
}

impl<R: HandlerRole> Drop for Sender<'_, R> {
    #[inline]
    fn drop(&mut self) {
        if let Some(place) = self.place {
            self.shared.with(|state| state.senders.remove(&place));
        }
        if let Some(place) = self.early_place {
            self.shared.change(|state| {
                state.early_prompts.other_sends.remove(&place);
                state.send_due_prompts();
            });
        }
    }
}

impl<R: HandlerRole> DriverState<R> {
    /// The next place in the line of sends that wait.
    pub(super) fn next_place(&mut self) -> u64 {
        self.last_place += 1;
        self.last_place
    }

    /// Whether a send would go or fail now, rather than wait.
    #[inline]
    pub(super) fn may_send(&self) -> bool {
        let connection = &self.connection;
        (connection.is_initialized() && !connection.is_blocked())
            || connection.send_ended().is_some()
            || (connection.closed().is_some() && !connection.is_blocked())
    }

    /// Whether the sender has had its share. Its next share starts here.
    #[inline]
    pub(super) fn should_yield(&mut self) -> bool {
        let unsent = self.connection.unsent();
        let spent = unsent >= self.yield_at;
        if spent {
            self.yield_at = unsent + WRITE_BATCH;
        }
        spent
    }

    /// Bytes have moved.
    pub(super) fn moved(&mut self) {
        self.yield_at = self.connection.unsent() + WRITE_BATCH;
        if !self.senders.is_empty() && self.may_send() {
            self.wake_senders();
        }
    }

    fn wake_senders(&mut self) {
        self.to_wake.extend(mem::take(&mut self.senders).into_values());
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
