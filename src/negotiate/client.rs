//! Asking for version 2, and falling back to version 1.

use std::future::poll_fn;

use super::handshake::Buffers;
use super::{Agreed, AgreedClient, Handshake};
use crate::rpc::{CallId, Connection, Role};
use crate::transport::Transport;
use crate::{Error, Result, Rule, v1, v2};

/// A client's side of a [`Handshake`].
///
/// It asks for version 2. An agent that answers with 1 has not seen the client's capabilities for
/// that version, so it is initialized again. If either attempt fails, version 1 is asked for on a
/// new connection.
pub type ClientHandshake = Handshake<Offering>;

#[doc(hidden)]
#[derive(Debug)]
pub struct Offering {
    v1: v1::ClientConnection,
    offer_v1: v1::schema::InitializeRequest,
    v2: v2::ClientConnection,
    attempt: Attempt,
    call: CallId,
    /// How the call ended, until all output has been written.
    outcome: Option<Result<()>>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Attempt {
    First,
    Again,
    Anew,
}

/// What a [`ClientHandshake`] has come to.
#[derive(Debug)]
#[non_exhaustive]
#[expect(clippy::large_enum_variant, reason = "there is one for each connection")]
pub enum Step {
    /// The connection is initialized; its `agent()` has the answer.
    Agreed(AgreedClient),
    /// Close the transport, open a new one, and go on with this handshake there. It comes once.
    Reconnect,
}

impl ClientHandshake {
    /// Starts with a connection of each version, on which nothing has been said, and the params
    /// of its `initialize`. It fails if those of version 2 cannot be sent.
    pub fn new(
        v1: v1::ClientConnection,
        offer_v1: v1::schema::InitializeRequest,
        mut v2: v2::ClientConnection,
        offer_v2: v2::schema::InitializeRequest,
    ) -> Result<Self> {
        let (call, limit) =
            (v2.request(&offer_v2)?.id(), v1.limits().message.max(v2.limits().message));
        let side = Offering { v1, offer_v1, v2, attempt: Attempt::First, call, outcome: None };
        let mut handshake = Self::with(side, limit);
        handshake.buffers.collect(&mut handshake.side.v2);
        Ok(handshake)
    }

    /// Deals with what has been received. An error is that of the last attempt, and final.
    pub fn poll(&mut self) -> Option<Result<Step>> {
        let Self { side, buffers } = self;
        if side.outcome.is_none() {
            side.outcome = match side.attempt {
                Attempt::First => answer(buffers, &mut side.v2, side.call),
                _ => answer(buffers, &mut side.v1, side.call),
            };
        }
        let outcome = side.outcome.take_if(|_| buffers.is_written())?;
        match (side.attempt, outcome) {
            (Attempt::First, Ok(())) => {
                Some(Ok(Step::Agreed(Agreed::V2(buffers.hand_over(&mut side.v2)))))
            }
            (_, Ok(())) => Some(Ok(Step::Agreed(Agreed::V1(buffers.hand_over(&mut side.v1))))),
            (Attempt::Anew, Err(error)) => Some(Err(error)),
            (Attempt::First, Err(error)) if error.rule() == Some(Rule::InitVersion) => {
                self.offer_v1(Attempt::Again).err().map(Err)
            }
            (_, Err(_)) => {
                side.v1.renew();
                buffers.restart();
                Some(self.offer_v1(Attempt::Anew).map(|()| Step::Reconnect))
            }
        }
    }

    /// Does the handshake over a transport from `dial`, which is called at most twice, and gives
    /// the transport back with the connection.
    pub async fn run<T, F, E>(mut self, mut dial: impl FnMut() -> F) -> Result<(AgreedClient, T)>
    where
        T: Transport,
        F: Future<Output = Result<T, E>>,
        Error: From<E>,
    {
        loop {
            let transport = dial().await?;
            let (step, mut transport) = self.drive(transport, Self::poll).await;
            if let Ok(Step::Agreed(connection)) = step {
                return Ok((connection, transport));
            }
            poll_fn(|cx| transport.poll_close(cx)).await;
            step?;
        }
    }

    fn offer_v1(&mut self, attempt: Attempt) -> Result<()> {
        let side = &mut self.side;
        (side.call, side.attempt) = (side.v1.request(&side.offer_v1)?.id(), attempt);
        self.buffers.collect(&mut side.v1);
        Ok(())
    }
}

/// Gives the connection one line after another, until its call has ended.
fn answer<R: Role>(
    buffers: &mut Buffers,
    connection: &mut Connection<R>,
    call: CallId,
) -> Option<Result<()>> {
    while buffers.is_written() {
        let Some(line) = buffers.line() else {
            return buffers.ended.clone().map(|cause| Err(cause.into()));
        };
        connection.receive(line);
        buffers.skip();
        let result = connection.take_response(call);
        buffers.drain(connection);
        if let Some(result) = result {
            return Some(result.map(drop));
        }
    }
    None
}
