//! Putting a handler, its capabilities and a transport together.

use std::fmt;
use std::marker::PhantomData;
use std::pin::pin;
use std::sync::Arc;

use super::dispatcher::{Finally, drive, drive_alone};
use super::peer::Owner;
use super::shared::Shared;
use super::{
    Baseline, Extension, HandleNotification, HandleRequest, HandlerRole, Peer, Routes, With,
};
use crate::rpc::{Connection, Direction, Notification, Outgoing, Request};
use crate::transport::Transport;
use crate::{Config, Result};

#[cfg(feature = "unstable")]
type Wrap<T> = fn(T) -> (&'static str, Box<dyn crate::rpc::Body>);
type Tap = Box<dyn FnMut(Direction, &[u8]) + Send>;

/// One end of a connection, before it has a transport: the role `R`, the handler `H`, and the
/// capabilities `L` that are switched on. Start from [`v1::agent`](crate::v1::agent) or
/// [`v1::client`](crate::v1::client).
#[must_use]
pub struct Builder<R: HandlerRole, H, L = Baseline> {
    handler: H,
    pub(crate) handshake: Box<R::Handshake>,
    pub(crate) config: Config,
    /// Gives a client another handshake than `initialize`.
    #[cfg(feature = "unstable")]
    pub(crate) wrap_handshake: Option<Wrap<R::Handshake>>,
    tap: Option<Tap>,
    /// The connection, if negotiation has initialized it.
    #[cfg(feature = "v2")]
    agreed: Option<Box<Connection<R>>>,
    routes: PhantomData<fn() -> L>,
}

impl<R: HandlerRole, H, L> Builder<R, H, L> {
    pub(crate) fn new(handler: H, handshake: R::Handshake) -> Self {
        let handshake = Box::new(handshake);
        Self {
            handler,
            handshake,
            config: Config::default(),
            #[cfg(feature = "unstable")]
            wrap_handshake: None,
            tap: None,
            #[cfg(feature = "v2")]
            agreed: None,
            routes: PhantomData,
        }
    }

    /// Sets the limits and options.
    pub fn config(mut self, config: Config) -> Self {
        self.config = Config { unstable: config.unstable || self.config.unstable, ..config };
        self
    }

    /// Makes unstable methods, fields and variants typed, as [`Config::unstable`] does. Every
    /// unstable step does this too, so it is for a side that only calls.
    #[cfg(feature = "unstable")]
    pub fn unstable(mut self) -> Self {
        self.switch_on();
        self
    }

    #[cfg(feature = "unstable")]
    pub(crate) fn switch_on(&mut self) -> &mut Self {
        self.config.unstable = true;
        self
    }

    /// Shows `tap` every frame in both directions. Frames can hold secrets. It runs under the
    /// connection's lock, so it must not use a handle.
    pub fn tap(mut self, tap: impl FnMut(Direction, &[u8]) + Send + 'static) -> Self {
        self.tap = Some(Box::new(tap));
        self
    }

    /// Routes the extension request `Q` to the handler.
    pub fn request<Q: Request>(self) -> Builder<R, H, With<L, Extension<Q, true>>>
    where
        H: HandleRequest<R, Q>,
    {
        self.layer()
    }

    /// Routes the extension notification `N` to the handler.
    pub fn notification<N: Notification>(self) -> Builder<R, H, With<L, Extension<N, false>>>
    where
        H: HandleNotification<R, N>,
    {
        self.layer()
    }

    pub(crate) fn layer<Key>(self) -> Builder<R, H, With<L, Key>> {
        self.wrap(|handler| handler)
    }

    pub(crate) fn wrap<Outer, Layers>(
        self,
        wrap: impl FnOnce(H) -> Outer,
    ) -> Builder<R, Outer, Layers> {
        let Self { handler, handshake, config, tap, .. } = self;
        Builder {
            handler: wrap(handler),
            handshake,
            config,
            #[cfg(feature = "unstable")]
            wrap_handshake: self.wrap_handshake,
            tap,
            #[cfg(feature = "v2")]
            agreed: self.agreed,
            routes: PhantomData,
        }
    }

    /// The connection that it was configured for, with the tap.
    pub(crate) fn connection(&mut self) -> Connection<R> {
        #[cfg(feature = "v2")]
        if let Some(agreed) = self.agreed.take() {
            return *agreed;
        }
        let mut connection = Connection::new(self.config);
        if let Some(tap) = self.tap.take() {
            connection.set_tap(tap);
        }
        connection
    }

    /// Goes on from a connection that is initialized.
    #[cfg(feature = "v2")]
    pub(crate) fn agreed(mut self, connection: Connection<R>) -> Self {
        self.agreed = Some(Box::new(connection));
        self
    }

    #[cfg(feature = "v2")]
    pub(crate) fn handler(&self) -> &H {
        &self.handler
    }

    fn open(mut self) -> (Finally<R>, H, Box<R::Handshake>) {
        (Finally(Shared::new(self.connection())), self.handler, self.handshake)
    }
}

impl<R: HandlerRole, H, L: Routes<R, H>> Builder<R, H, L> {
    /// Starts an agent, which keeps its half of the handshake until the client asks.
    pub(crate) fn listen<T: Transport>(
        self,
        transport: T,
    ) -> (Peer<R>, impl Future<Output = Result<()>> + use<R, H, L, T>) {
        let (finally, handler, handshake) = self.open();
        finally.0.with(|state| state.handshake = Some(handshake));
        (Peer::new(&finally.0), drive_alone::<R, H, L>(finally, handler, transport))
    }

    /// Starts a client, with its `initialize` already sent.
    fn dial(self) -> (Finally<R>, H)
    where
        R::Handshake: Request,
    {
        #[cfg(feature = "unstable")]
        let wrap = self.wrap_handshake;
        let (finally, handler, params) = self.open();
        let method = R::Handshake::METHOD;
        #[cfg(feature = "unstable")]
        let (method, params) = match wrap {
            Some(wrap) => wrap(*params),
            None => (method, params as _),
        };
        finally.0.with(|state| {
            if state.connection.core.rules.book.ledger.handshake.done {
                return;
            }
            match state.start_call(Outgoing::new(method, &*params)) {
                Ok(call) => state.give_up(call),
                Err(error) => {
                    state.failure = Some(error);
                    state.connection.close();
                }
            }
        });
        (finally, handler)
    }

    pub(crate) fn connect_client<T: Transport>(
        self,
        transport: T,
    ) -> (Peer<R>, impl Future<Output = Result<()>> + use<R, H, L, T>)
    where
        R::Handshake: Request,
    {
        let (finally, handler) = self.dial();
        let peer =
            Peer { owner: Some(Arc::new(Owner(finally.0.clone()))), ..Peer::new(&finally.0) };
        (peer, drive_alone::<R, H, L>(finally, handler, transport))
    }

    pub(crate) async fn run_client<T, F: Future<Output = Result<T>>>(
        self,
        transport: impl Transport,
        main: impl FnOnce(Peer<R>) -> F,
    ) -> Result<T>
    where
        R::Handshake: Request,
    {
        let (finally, handler) = self.dial();
        let peer = Peer::new(&finally.0);
        let mut main = pin!(async {
            peer.agreed(|connection| {
                connection.core.rules.book.ledger.handshake.done.then_some(())
            })
            .await?;
            main(peer).await
        });
        // Whatever ended the connection has reached `main` through its calls, if it matters there.
        match drive::<R, H, L, _>(finally, handler, transport, main.as_mut()).await {
            (_, Some(output)) => output,
            (_, None) => main.await,
        }
    }
}

impl<R: HandlerRole> Peer<R> {
    /// An agent's answer to `initialize`, as its builder left it.
    pub(crate) fn handshake(&self) -> Option<Box<R::Handshake>>
    where
        R::Handshake: Clone,
    {
        self.shared.with(|state| state.handshake.clone())
    }
}

impl<R: HandlerRole, H, L> fmt::Debug for Builder<R, H, L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Builder").field("config", &self.config).finish_non_exhaustive()
    }
}
