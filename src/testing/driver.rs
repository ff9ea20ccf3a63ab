//! A bare connection on a transport.

use std::fmt;
use std::future::poll_fn;
use std::ops::{Deref, DerefMut};
use std::task::{Context, Poll};

use super::Pipe;
use crate::rpc::{Connection, Event, Role};
use crate::transport::{Transport, TransportDriver};

/// Moves the bytes of a bare [`Connection`], to which it dereferences, so that code written for
/// the core can meet any peer in a [`Sim`](super::Sim). Bytes move only while one of its futures
/// is awaited, and dropping it hangs up.
///
/// ```
/// use acp_sansio::testing::{Driver, check};
/// use acp_sansio::rpc::{Connection, Event, Untyped};
///
/// check(0..20, |sim| {
///     let (near, far) = sim.link();
///     let mut server = Driver::new(Connection::<Untyped>::default(), far);
///     sim.spawn(async move {
///         while let Some(Event::Request((request, reply))) = server.next_event().await {
///             server.respond(reply, &request.params).unwrap();
///         }
///     });
///     let mut caller = Driver::new(Connection::<Untyped>::default(), near);
///     caller.request_raw("echo", &[7].into())?;
///     let answer = sim.run(caller.next_event())?;
///     assert!(matches!(answer, Some(Event::Response(_, Ok(echo))) if echo[0] == 7));
///     Ok(())
/// });
/// ```
pub struct Driver<R: Role, T = Pipe> {
    connection: Connection<R>,
    link: TransportDriver<T>,
}

impl<R: Role, T: Transport> Driver<R, T> {
    /// Puts `connection` on `transport`.
    pub fn new(mut connection: Connection<R>, transport: T) -> Self {
        connection.use_clock();
        Self { connection, link: TransportDriver::new(transport) }
    }

    /// Moves bytes until there is an event. `None` once the connection
    /// [is finished](Connection::is_finished). Dropping the future loses nothing.
    pub async fn next_event(&mut self) -> Option<Event<R>> {
        self.until(|connection| match connection.poll_event() {
            None => connection.is_finished().then_some(None),
            event => Some(event),
        })
        .await
    }

    /// Moves bytes until all output has been written, or never can be.
    pub async fn flush(&mut self) {
        self.until(|connection| connection.outbound().is_empty().then_some(())).await;
    }

    /// Writes what the transport takes and reads once, for a test with a loop of its own. If this
    /// returns false nothing happened, and `cx` is woken when something can.
    pub fn poll_transport(&mut self, cx: &mut Context<'_>) -> bool {
        let Self { connection, link } = self;
        connection.set_waker(cx.waker());
        link.poll_send(cx, connection)
            | link.poll_receive(cx, connection)
            | link.poll_clock(cx, connection, false)
    }

    async fn until<V>(&mut self, mut done: impl FnMut(&mut Connection<R>) -> Option<V>) -> V {
        poll_fn(|cx| {
            let moved = self.poll_transport(cx);
            match done(&mut self.connection) {
                Some(value) => return Poll::Ready(value),
                // Looking for an event can make output, or room for input.
                None if moved || self.poll_transport(cx) => cx.waker().wake_by_ref(),
                None => {}
            }
            Poll::Pending
        })
        .await
    }
}

impl<R: Role, T> Deref for Driver<R, T> {
    type Target = Connection<R>;

    fn deref(&self) -> &Connection<R> {
        &self.connection
    }
}

impl<R: Role, T> DerefMut for Driver<R, T> {
    fn deref_mut(&mut self) -> &mut Connection<R> {
        &mut self.connection
    }
}

impl<R: Role, T> fmt::Debug for Driver<R, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Driver").field(&self.connection).finish()
    }
}
