//! The core's events and calls for a thread that may block.

use std::ops::{ControlFlow, Deref};
use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{io, mem};

use super::Handle;
use super::shared::{Driver, Lifetime, SharedDriver};
use crate::rpc::{self, CallId, Event, Role};
use crate::transport::Transport;
use crate::{Request, Result};

/// One end of a connection, with blocking methods. Sending is on the [`Handle`] it dereferences to.
///
/// ```no_run
/// use acp_sansio::v1::schema::*;
/// use acp_sansio::{Event, blocking, v1};
///
/// let agent = blocking::spawn(std::process::Command::new("my-agent"))?;
/// let client = blocking::Connection::new(v1::ClientConnection::default(), agent)?;
/// client.call(&InitializeRequest::new(ProtocolVersion::V1))?;
/// let session = client.call(&NewSessionRequest::new(AbsolutePath::new("/project")?))?.session_id;
/// let end = client.call_with(&PromptRequest::new(session, ["What is here?"]), |event| {
///     if let Event::Notification(notification) = event {
///         println!("{notification:?}");
///     }
///     Ok(())
/// })?;
/// println!("{:?}", end.stop_reason);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// The thread that waits does the I/O. A helper thread steps in only while no thread is waiting: it
/// writes what was sent, and reads on so that [`Reply::is_cancelled`](crate::Reply::is_cancelled)
/// turns true under a turn that computes. An idle connection uses no CPU.
///
/// Dropping it does what [`close`](Self::close) does.
#[derive(Debug)]
pub struct Connection<R: Role> {
    handle: Handle<R>,
}

impl<R: Role> Connection<R> {
    /// Runs `core` over any transport. Fails only if the helper thread cannot be started.
    pub fn new(
        core: rpc::Connection<R>,
        transport: impl Transport + Send + 'static,
    ) -> io::Result<Self> {
        let (shared, helper) = SharedDriver::new(core, Box::new(transport), false);
        let weak = Arc::downgrade(&shared);
        helper.start(move |cx| {
            weak.upgrade()?.lock().attend(cx);
            None
        })?;
        Ok(Self { handle: Handle { shared, timeout: None } })
    }

    /// A handle for another thread, such as a worker or a Ctrl-C handler.
    pub fn handle(&self) -> Handle<R> {
        self.handle.clone()
    }

    /// Limits how long each call and send may take, as [`Handle::with_timeout`] does. There is no
    /// limit at first. Handles made from now on have the same.
    pub fn set_timeout(&mut self, timeout: Option<Duration>) {
        self.handle.timeout = timeout;
    }

    /// Waits for the next event, in wire order. After [`Event::Closed`] it returns `None`.
    /// [`Event::Writable`] never comes, since sends wait by themselves.
    #[inline]
    pub fn next_event(&self) -> Option<Event<R>> {
        self.next_event_by(None).ok().flatten().map(|event| *event)
    }

    /// As [`next_event`](Self::next_event), but fails with
    /// [`Error::Timeout`](crate::Error::Timeout) if there is none within `timeout`.
    pub fn next_event_timeout(&self, timeout: Duration) -> Result<Option<Event<R>>> {
        Ok(self.next_event_by(Instant::now().checked_add(timeout))?.map(|event| *event))
    }

    /// Makes a call, and gives `on_event` every event that comes before its response.
    ///
    /// `on_event` may use the connection freely, calls included. If it fails, the call is
    /// [abandoned](rpc::Connection::abandon) and its error is returned.
    pub fn call_with<Q: Request>(
        &self,
        params: &Q,
        mut on_event: impl FnMut(Event<R>) -> Result<()>,
    ) -> Result<Q::Response> {
        let deadline = self.deadline();
        let (call, _awaiting) = self.start_awaited(deadline, |core| core.request(params))?;
        self.shared.lock().note_taker();
        let id = call.id();
        loop {
            let step = self.shared.wait(deadline, |state| {
                let ended = |state: &mut Driver<R>| state.passed_on(id).map(ControlFlow::Break);
                ended(state)
                    .or_else(|| take_event(state, Some(id)).map(ControlFlow::Continue))
                    .or_else(|| ended(state))
            })?;
            match step {
                ControlFlow::Break(result) => return call.output(result),
                ControlFlow::Continue(event) => on_event(*event)?,
            }
            // A peer that keeps sending never makes the wait itself time out.
            if deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                return Err(crate::Error::Timeout);
            }
        }
    }

    /// Ends the connection, writes what is unsent, and stops the peer if it is our child.
    ///
    /// The peer's open requests are cancelled, and the threads that hold their tokens get
    /// [`Limits::grace`](crate::Limits::grace) to answer. So drop the tokens that this thread holds
    /// first. No peer can make this wait for ever.
    ///
    /// The result is the connection's [outcome](rpc::Connection::outcome).
    pub fn close(self) -> Result<()> {
        self.finish()
    }

    #[inline]
    fn next_event_by(&self, deadline: Option<Instant>) -> Result<Option<Box<Event<R>>>> {
        let mut is_noted = false;
        self.shared.wait(deadline, |state| {
            if !mem::replace(&mut is_noted, true) {
                state.note_taker();
            }
            match take_event(state, None) {
                None => state.ended.then_some(None),
                event => Some(event),
            }
        })
    }

    fn finish(&self) -> Result<()> {
        self.shared.with(|state| {
            if state.core.closed().is_none() {
                state.core.close_after_answers();
            }
            if state.stage == Lifetime::Open {
                state.stage = Lifetime::Finishing;
            }
        });
        let outcome = self.shared.wait(None, |state| {
            // Dropping an event answers its request.
            while state.take_event(None).is_some() {}
            state.is_stopped().then(|| state.core.outcome())
        })?;
        self.shared.helper.dismiss();
        outcome
    }
}

#[inline]
fn take_event<R: Role>(state: &mut Driver<R>, until: Option<CallId>) -> Option<Box<Event<R>>> {
    loop {
        match state.take_event(until) {
            Some(event) if matches!(*event, Event::Writable) => {}
            event => return event,
        }
    }
}

impl<R: Role> Deref for Connection<R> {
    type Target = Handle<R>;

    fn deref(&self) -> &Handle<R> {
        &self.handle
    }
}

impl<R: Role> Drop for Connection<R> {
    fn drop(&mut self) {
        // Whoever wants the cause calls `close`.
        _ = self.finish();
    }
}
