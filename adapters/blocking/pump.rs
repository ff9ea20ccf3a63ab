//! The core's events for a thread that must never block, such as a window's.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use std::{io, mem};

use serde::Serialize;

use super::Handle;
use super::shared::SharedDriver;
use crate::rpc::{self, AgentRole, Call, ClientRole, Event, Role, Version};
use crate::schema::SessionId;
use crate::transport::Transport;
use crate::{Notification, Reply, Request, Result, RpcError};

/// One end of a connection for a GUI. A background thread does the I/O and calls `wake` when there
/// are events; the window takes them with [`events`](Self::events), a frame's worth at a time.
///
/// ```no_run
/// use acp_sansio::v1::schema::{InitializeRequest, ProtocolVersion};
/// use acp_sansio::{blocking, v1};
/// use std::{process::Command, time::Duration};
///
/// # fn request_repaint() {}
/// let agent = blocking::spawn(Command::new("my-agent"))?;
/// let pump = blocking::Pump::new(v1::ClientConnection::default(), agent, request_repaint)?;
/// pump.request(&InitializeRequest::new(ProtocolVersion::V1))?;
///
/// // In each frame:
/// for event in pump.events(Duration::from_millis(4)) {
///     println!("{event:?}");
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// No method waits for the peer. While too much is unsent, requests and notifications fail with
/// [`Error::Blocked`](crate::Error::Blocked) until [`Event::Writable`]; answers and cancels always
/// go. Dropping the pump ends the connection and kills a child's tree at once; to let the child
/// exit by itself, [`close`](Self::close) first.
#[derive(Debug)]
pub struct Pump<R: Role> {
    handle: Handle<R>,
    window: Arc<Window>,
}

/// What the background thread knows of the thread that takes events.
#[derive(Debug, Default)]
struct Window {
    /// It is taking events, and should not have to compete for the connection.
    taking: AtomicBool,
    /// It has been woken and has not come yet.
    woken: AtomicBool,
}

impl<R: Role> Pump<R> {
    /// Runs `core` over any transport. Fails only if the background thread cannot be started.
    ///
    /// `wake` is called on that thread, with no lock held, when there are events to take, and not
    /// again until [`events`](Self::events) has been used. It is called once more when the pump
    /// [stops](Self::is_stopped).
    pub fn new(
        core: rpc::Connection<R>,
        transport: impl Transport + Send + 'static,
        mut wake: impl FnMut() + Send + 'static,
    ) -> io::Result<Self> {
        let (shared, helper) = SharedDriver::new(core, Box::new(transport), true);
        let (weak, window) = (Arc::downgrade(&shared), Arc::<Window>::default());
        let pump = Self { handle: Handle { shared, timeout: None }, window: window.clone() };
        let mut told_stopped = false;
        helper.start(move |cx| {
            let shared = weak.upgrade()?;
            let mut state = shared.lock();
            let taking = window.taking.load(Ordering::SeqCst);
            let moved = state.exchange(cx, !taking);
            let just_stopped = state.is_stopped() && !mem::replace(&mut told_stopped, true);
            let (has_event, large) = (state.core.has_event(), state.core.take_large_line());
            drop(state);
            if moved {
                cx.waker().wake_by_ref();
            }
            if just_stopped || (has_event && !taking && !window.woken.swap(true, Ordering::SeqCst))
            {
                wake();
            }
            // With no lock held, so that it costs the window no frame.
            if let Some(line) = large {
                line.decode(|line| shared.with(|state| state.core.receive_decoded(line)));
            }
            None
        })?;
        Ok(pump)
    }

    /// The events that are ready, in wire order, for as long as `budget` lasts. There is always
    /// time for one, and the time you spend on each counts. For a budget of events, add
    /// [`take`](Iterator::take). If any are left over, `wake` is called again.
    ///
    /// The iterator does not borrow the pump. Reading pauses until it is dropped.
    pub fn events(&self, budget: Duration) -> Events<R> {
        self.window.taking.store(true, Ordering::SeqCst);
        let mut state = self.handle.shared.lock();
        state.note_taker();
        Events {
            taken_before: state.taken_bytes,
            handle: self.handle(),
            window: self.window.clone(),
            deadline: Instant::now().checked_add(budget),
            started: false,
        }
    }

    /// Starts a call. Its end comes as an [`Event::Response`].
    pub fn request<Q: Request>(&self, params: &Q) -> Result<Call<Q::Response>> {
        self.with(|core| core.request(params))
    }

    /// Sends a notification.
    pub fn notify<N: Notification>(&self, params: &N) -> Result<()> {
        self.with(|core| core.notify(params))
    }

    /// Answers a request, however many frames after it came.
    pub fn respond<T: Serialize + 'static>(&self, reply: Reply<T>, result: &T) -> Result<()> {
        self.handle.respond(reply, result)
    }

    /// Answers a request with an error.
    pub fn reject<T>(&self, reply: Reply<T>, error: RpcError) -> Result<()> {
        self.handle.reject(reply, error)
    }

    /// Lends the core, as [`Handle::with`] does.
    pub fn with<T>(&self, work: impl FnOnce(&mut rpc::Connection<R>) -> T) -> T {
        self.handle.with(work)
    }

    /// A handle for a worker thread. Its sends and calls do wait.
    pub fn handle(&self) -> Handle<R> {
        self.handle.clone()
    }

    /// Ends the connection, and returns at once. [`Event::Closed`] follows, and the background
    /// thread writes what is unsent and stops the peer if it is our child. Before that, the requests
    /// whose tokens you hold are withdrawn, and get [`Limits::grace`](crate::Limits::grace) to be
    /// answered or dropped. It does the same by itself when the peer ends the connection.
    pub fn close(&self) {
        self.with(rpc::Connection::close_after_answers);
    }

    /// Cancels every turn, and closes once they have ended, as [`rpc::Connection::shutdown`] does.
    /// Go on taking events meanwhile.
    pub fn shutdown(&self) {
        self.handle.shutdown();
    }

    /// Whether the connection has ended, its transport is closed and a child's tree is gone.
    pub fn is_stopped(&self) -> bool {
        self.handle.shared.lock().is_stopped()
    }
}

impl<V: Version> Pump<ClientRole<V>> {
    /// Asks the agent to stop the session's turn, as [`rpc::Connection::cancel`] does.
    pub fn cancel(&self, session: &SessionId) -> Result<()> {
        self.handle.cancel(session)
    }
}

impl<V: Version> Pump<AgentRole<V>> {
    /// Sends a `session/update`, as [`rpc::Connection::update`] does.
    pub fn update(&self, session: &SessionId, update: &V::SessionUpdate) -> Result<()> {
        self.with(|core| core.update(session, update))
    }
}

impl<R: Role> Drop for Pump<R> {
    fn drop(&mut self) {
        self.handle.shared.helper.dismiss();
        drop(self.handle.shared.with(|state| state.cut_off()));
    }
}

/// One frame's events, from [`Pump::events`].
#[derive(Debug)]
pub struct Events<R: Role> {
    handle: Handle<R>,
    window: Arc<Window>,
    deadline: Option<Instant>,
    started: bool,
    taken_before: usize,
}

impl<R: Role> Iterator for Events<R> {
    type Item = Event<R>;

    fn next(&mut self) -> Option<Event<R>> {
        if self.started && self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            return None;
        }
        self.started = true;
        self.handle.shared.lock().take_event(None).map(|event| *event)
    }
}

impl<R: Role> Drop for Events<R> {
    fn drop(&mut self) {
        let mut state = self.handle.shared.lock();
        let taken = state.taken_bytes.wrapping_sub(self.taken_before);
        state.core.fit_window_to(taken);
        drop(state);
        self.window.woken.store(false, Ordering::SeqCst);
        self.window.taking.store(false, Ordering::SeqCst);
        self.handle.shared.helper.summon();
    }
}
