//! Putting a handler, its capabilities and a transport together.

use std::fmt;

use super::dispatcher::{Finally, Handlers};
use super::shared::Shared;
use super::{Baseline, HandlerRole, Routes, Step};
use crate::Result;
use crate::jsonrpc::{CallId, Direction};
use crate::protocol::{Capability, Config, Connection};

/// Sends a client's half of the handshake.
pub(super) type Open<R, Hello> = fn(&mut Connection<R>, Hello) -> Result<CallId>;

/// One end of a connection, before it has a transport: the role `R`, the handler `H`, and the
/// capabilities `L` that are switched on. Start from [`v1::agent`](crate::v1::agent) or
/// [`v1::client`](crate::v1::client).
#[must_use]
pub struct Builder<R: HandlerRole, H, L = Baseline> {
    handlers: Handlers<H, L>,
    setup: Box<Setup<R>>,
}

/// The part of a builder that its steps do not change the type of.
pub(super) struct Setup<R: HandlerRole> {
    /// Nothing has been said on it, unless negotiation has initialized it.
    pub(super) connection: Connection<R>,
    pub(super) handshake: R::OwnHandshake,
    /// What a client sends in place of `initialize`.
    pub(super) open: Option<Open<R, R::OwnHandshake>>,
}

impl<R: HandlerRole, H> Builder<R, H> {
    pub(crate) fn new(handler: H, handshake: R::OwnHandshake) -> Self {
        let setup = Box::new(Setup { connection: Connection::default(), handshake, open: None });
        Self { handlers: Handlers { handler, routes: Baseline::default() }, setup }
    }
}

impl<R: HandlerRole, H, L> Builder<R, H, L> {
    /// Sets the limits and options. On a builder that negotiation gave, they hold from here on.
    pub fn config(mut self, config: Config) -> Self {
        let connection = &mut self.setup.connection;
        connection.set_config(config.keeping_steps_of(connection.config()));
        self
    }

    /// Treats the peer as if it had advertised `capability`, as [`Config::assume`] does.
    pub fn assume(mut self, capability: Capability) -> Self {
        self.setup.connection.assume(capability);
        self
    }

    /// Shows `tap` every frame in both directions from here on. Frames can hold secrets. It runs
    /// under the connection's lock, so it must not use a handle.
    pub fn tap(mut self, tap: impl FnMut(Direction, &[u8]) + Send + 'static) -> Self {
        self.setup.connection.set_tap(tap);
        self
    }

    pub(crate) fn step<S: Step<R, H>>(self, step: S) -> Builder<R, H, L::With<S>>
    where
        L: Routes<R, H>,
    {
        let Handlers { handler, routes } = self.handlers;
        Builder { handlers: Handlers { handler, routes: routes.with(step) }, setup: self.setup }
    }

    pub(super) fn setup(&mut self) -> &mut Setup<R> {
        &mut self.setup
    }

    /// The handler and our half of the handshake, for negotiation to answer or offer with.
    pub(crate) fn parts(&self) -> (&H, &R::OwnHandshake) {
        (&self.handlers.handler, &self.setup.handshake)
    }

    /// Takes the connection out for negotiation, or puts the initialized one back.
    pub(crate) fn replace_connection(&mut self, connection: Connection<R>) -> Connection<R> {
        std::mem::replace(&mut self.setup.connection, connection)
    }

    /// Shares the connection with the handles that are about to be made.
    pub(super) fn start(self) -> (Finally<R>, Handlers<H, L>, R::OwnHandshake) {
        let Setup { connection, handshake, .. } = *self.setup;
        (Finally(Shared::new(connection)), self.handlers, handshake)
    }
}

impl<R: HandlerRole, H, L> fmt::Debug for Builder<R, H, L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Builder")
            .field("config", &self.setup.connection.config())
            .finish_non_exhaustive()
    }
}
