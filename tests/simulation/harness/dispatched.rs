//! An application with handlers, which call the peer, delay, fail and panic, and with tasks
//! beside the connection that do much the same.

use std::panic::resume_unwind;
use std::time::Duration;

use acp_sansio::handlers::{HandlerRole, Peer, Session};
use acp_sansio::rpc::Usage;
use acp_sansio::testing::{Sim, Task};
use acp_sansio::{Notification, Request, Result, RpcError, Side};
use futures_lite::FutureExt;
use futures_lite::future::BoxedLocal;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::oracle::{ON_PURPOSE, tag};
use super::protocol::{AnyRole, Message, Sender, json};
use super::{Actor, Player};

const SESSION_ACTION: &str = "a session action";

/// A role that has handlers.
pub(crate) trait Handled: AnyRole + HandlerRole {
    /// Does something through a session's handle, which has ways of its own to send and to wait.
    async fn session_action(actor: &Actor, peer: &Peer<Self>) -> Result<()>;
    /// Reads a session's stream, if the role has them, for as long as it lasts.
    async fn watch(_actor: Actor, _peer: Peer<Self>) {}
    /// Ends the session's turns without the agent, if the role can.
    fn give_up(_session: Session<Self>) {}
}

impl<R: Handled> Sender for Peer<R> {
    type Output = BoxedLocal<Result<Value>>;

    fn request<Q: Request>(self, params: Q) -> Self::Output {
        async move { Ok(json(&self.call(&params).await?)) }.boxed_local()
    }

    fn notify<N: Notification>(self, params: N) -> Self::Output {
        async move { Peer::notify(&self, &params).await.map(|()| Value::Null) }.boxed_local()
    }

    fn raw(self, message: &Message) -> Self::Output {
        let (method, params) = (message.method.clone(), message.params.clone());
        if message.is_request {
            return async move { self.call_raw(&method, &params).await }.boxed_local();
        }
        async move { self.notify_raw(&method, &params).await.map(|()| Value::Null) }.boxed_local()
    }
}

/// Tells the oracle when a future ends, in whatever way.
struct Finally<F: FnMut()>(F);

impl<F: FnMut()> Drop for Finally<F> {
    fn drop(&mut self) {
        self.0();
    }
}

impl Actor {
    /// Awaits a send or a call, unless it tires of that.
    async fn attend(
        &self,
        call: u64,
        name: &str,
        in_turn: bool,
        work: impl Future<Output = Result<Value>>,
    ) {
        self.oracle(|oracle| oracle.call_started(call, name));
        let ended = std::cell::Cell::new(false);
        let _dropped = Finally(|| {
            if !ended.get() {
                self.oracle(|oracle| oracle.call_abandoned(call));
            }
        });
        let work = async {
            let result = work.await;
            ended.set(true);
            self.oracle(|oracle| oracle.call_ended(call, &result, in_turn));
        };
        if self.one_in(8) {
            work.or(self.pause()).await;
        } else if self.nested
            && self.side == Side::Client
            && matches!(name, SESSION_ACTION | "session/prompt")
        {
            work.or(self.break_own_cycle()).await;
        } else {
            work.await;
        }
    }

    /// A client's handler that waits for a turn waits for ever if the turn ahead of that one waits for
    /// the handler. This ends such a wait, once all else has come to rest, and fails any other.
    async fn break_own_cycle(&self) {
        // The second hour is for a wait whose cycle another handler has broken a moment ago.
        for _ in 0..2 {
            self.clock.sleep(Duration::from_secs(3600)).await;
            let is_cycle = self.oracles.with(Side::Agent, |agent| {
                agent.traffic.has_a_turn_that_may_wait()
                    || (!agent.version.prompts_are_turns && agent.traffic.has_calls())
            });
            if is_cycle || self.oracles.may_leave_a_turn_unreported() {
                return;
            }
        }
        self.oracle(|oracle| oracle.require(false, "a handler waits for a turn in vain"));
    }

    async fn send<R: Handled>(&self, peer: &Peer<R>, message: Message, in_turn: bool) {
        let call = tag(&message.params).unwrap_or_else(|| self.oracles.next_tag());
        self.attend(call, &message.method, in_turn, R::send(peer.clone(), &message)).await;
    }

    async fn act<R: Handled>(&self, peer: &Peer<R>, in_turn: bool) {
        if self.one_in(5) {
            let work = async { R::session_action(self, peer).await.map(|()| Value::Null) };
            return self.attend(self.oracles.next_tag(), SESSION_ACTION, in_turn, work).await;
        } else if self.quits && self.one_in(40) {
            return if self.one_in(2) { peer.close() } else { peer.shutdown() };
        }
        let mut burst = async {}.boxed_local();
        for _ in 0..self.burst() {
            let (actor, peer, message) = (self.clone(), peer.clone(), self.next_message());
            let send = async move { actor.send(&peer, message, in_turn).await };
            burst = async move { futures_lite::future::zip(burst, send).await.0 }.boxed_local();
        }
        burst.await;
    }

    async fn delay<R: Handled>(&self, peer: &Peer<R>, calls: bool, in_turn: bool) {
        while self.one_in(2) {
            match self.dice.below(16) {
                0 => resume_unwind(Box::new(ON_PURPOSE)),
                1..4 => self.pause().await,
                4..8 => _ = peer.until_cancelled(self.pause()).await,
                _ if calls && self.spend() => {
                    Self { nested: true, ..self.clone() }.act(peer, in_turn).await
                }
                _ => {}
            }
        }
    }

    /// The body of every request handler.
    pub(crate) async fn serve<R: Handled, T: DeserializeOwned>(
        &self,
        method: &str,
        params: &impl Serialize,
        peer: &Peer<R>,
    ) -> Result<T, RpcError> {
        let request = Message::new(method, true, json(params));
        self.oracle(|oracle| oracle.delivered(&request));
        self.delay(peer, true, !self.oracle(|oracle| oracle.order.impatient)).boxed_local().await;
        T::deserialize(self.answer(&request)?).map_err(RpcError::internal)
    }

    /// The body of every notification handler.
    pub(crate) async fn handle<R: Handled>(
        &self,
        method: &str,
        params: &impl Serialize,
        peer: &Peer<R>,
    ) -> Result<(), RpcError> {
        let notification = Message::new(method, false, json(params));
        let impatient = self.oracle(|oracle| {
            oracle.delivered(&notification);
            oracle.handling(tag(&notification.params).is_some());
            oracle.order.impatient
        });
        let _handled = Finally(|| self.oracle(|oracle| oracle.handled()));
        self.delay(peer, impatient, false).boxed_local().await;
        if self.one_in(20) { Err(RpcError::internal(ON_PURPOSE)) } else { Ok(()) }
    }
}

struct Dispatched<R: Handled> {
    actor: Actor,
    peer: Peer<R>,
    tasks: Vec<Task<()>>,
}

/// Runs a connection that has `actor` for its handler.
pub(crate) fn run<R: Handled>(
    sim: &mut Sim,
    actor: Actor,
    (peer, connection): (Peer<R>, impl Future<Output = Result<()>> + 'static),
) -> Box<dyn Player> {
    let impatient = actor.dice.one_in(2);
    actor.oracle(|oracle| (oracle.order.dispatched, oracle.order.impatient) = (true, impatient));
    let connection = async { drop(connection.await) }.boxed_local();
    let life = Duration::from_micros(actor.dice.below(200_000) as u64);
    let mut tasks = vec![match actor.quits && actor.one_in(3) {
        true => sim.spawn(connection.or(actor.clock.sleep(life))),
        false => sim.spawn(connection),
    }];
    tasks.push(sim.spawn(R::watch(actor.clone(), peer.clone())));
    for worker in 0..=actor.dice.below(3) {
        let (actor, peer) = (actor.clone(), peer.clone());
        tasks.push(sim.spawn(async move {
            if R::SIDE == Side::Client && worker == 0 {
                let params = actor.plain_params("session/new").unwrap_or_default();
                actor.send(&peer, actor.message("session/new", true, params), true).await;
            } else if !actor.one_in(6) {
                actor.clock.sleep(Duration::from_millis(100)).await;
            }
            while actor.spend() {
                actor.act(&peer, true).await;
                actor.pause().await;
            }
        }));
    }
    Box::new(Dispatched { actor, peer, tasks })
}

impl<R: Handled> Player for Dispatched<R> {
    fn usage(&self) -> Usage {
        self.peer.usage()
    }

    fn send(&self, sim: &mut Sim, message: Message) {
        let (actor, peer) = (self.actor.clone(), self.peer.clone());
        sim.spawn(async move { actor.send(&peer, message, true).await });
    }

    fn forget(&self, session: &str) {
        self.peer.session(session).forget();
    }

    fn give_up(&self, session: &str) {
        R::give_up(self.peer.session(session));
    }

    fn close(&self) {
        self.peer.close();
    }

    fn has_ended(&self) -> bool {
        self.tasks.iter().all(Task::is_finished)
    }
}

/// Starts a builder with the actor's settings and its side's half of the handshake.
macro_rules! start {
    ($sim:ident, $actor:ident, $link:ident, $builder:expr, $side:ident) => {{
        let half = &$actor.handshake[Side::$side.to_string()];
        let builder = $builder.advertise(|it| *it = Deserialize::deserialize(half).unwrap());
        let connection =
            builder.config($actor.config).tap($actor.oracles.tap(Side::$side)).connect($link);
        dispatched::run($sim, $actor, connection)
    }};
}

/// What the client of any version does through a session's handle.
macro_rules! client_session_actions {
    () => {
        impl Handled for ClientRole {
            async fn session_action(
                actor: &Actor,
                peer: &acp_sansio::handlers::Peer<Self>,
            ) -> acp_sansio::Result<()> {
                let session = peer.session(actor.session());
                match actor.dice.below(6) {
                    5 => session.load("/w").each_update(drop).await.map(drop),
                    0 => session.ask("hi").await.map(drop),
                    1 => session.prompt("hi").await.map(drop),
                    2 => session.cancel_and_wait().await,
                    3 => session.give_up(),
                    _ => peer.start_session("/w").with_updates().await?.0.ask("hi").await.map(drop),
                }
            }

            fn give_up(session: acp_sansio::handlers::Session<Self>) {
                drop(session.give_up());
            }

            async fn watch(actor: Actor, peer: acp_sansio::handlers::Peer<Self>) {
                let mut updates = peer.session(actor.session()).updates();
                while updates.next().await.is_some() {
                    actor.pause().await;
                }
            }
        }
    };
}

/// Implements handler traits for [`Actor`]. A handle is a `peer`, or a `session`.
macro_rules! handlers {
    ($role:ident: $($name:path { $($kind:ident $method:ident($params:ty, $scope:ident);)* })*) => {$(
        impl $name for Actor {
            $(handlers!(@method $role $kind $method $params, $scope);)*
        }
    )*};
    (@method $role:ident request $method:ident $params:ty, $scope:ident) => {
        async fn $method(&self, params: $params, handle: handlers!(@type $role $scope))
            -> Result<<$params as acp_sansio::Request>::Response, acp_sansio::RpcError>
        {
            self.serve(<$params as acp_sansio::Request>::METHOD, &params, handlers!(@peer handle $scope)).await
        }
    };
    (@method $role:ident notification $method:ident $params:ty, $scope:ident) => {
        async fn $method(&self, params: $params, handle: handlers!(@type $role $scope)) -> Result<(), acp_sansio::RpcError> {
            self.handle(<$params as acp_sansio::Notification>::METHOD, &params, handlers!(@peer handle $scope)).await
        }
    };
    (@method $role:ident elicitation $method:ident $params:ty, $scope:ident) => {
        async fn $method(&self, params: $params, peer: handlers!(@type $role $scope)) -> Result<CreateElicitationResponse, acp_sansio::RpcError> {
            self.serve("elicitation/create", &json!({ "_meta": params.meta }), &peer).await
        }
    };
    (@method $role:ident turn $method:ident $params:ty, $scope:ident) => {
        async fn accept(&self, params: &$params, session: &handlers!(@type $role $scope)) -> Result<v2::Accepted, acp_sansio::RpcError> {
            let response: PromptResponse = self.serve("session/prompt", params, session.peer()).await?;
            Ok(v2::Accepted::New(if self.one_in(8) { response.message_id } else { session.peer().fresh_message_id() }))
        }

        async fn $method(&self, _: $params, session: handlers!(@type $role $scope)) -> Result<IdleStateUpdate, acp_sansio::RpcError> {
            self.serve(TURN, &(), session.peer()).await
        }
    };
    // What every handler has.
    (@method $role:ident baseline $method:ident $params:ty, $scope:ident) => {
        async fn raw_request(&self, raw: $params, peer: handlers!(@type $role $scope)) -> Result<serde_json::Value, acp_sansio::RpcError> {
            self.serve(&raw.method, &raw.params, &peer).await
        }

        async fn raw_notification(&self, raw: $params, peer: handlers!(@type $role $scope)) -> Result<(), acp_sansio::RpcError> {
            self.handle(&raw.method, &raw.params, &peer).await
        }

        fn diagnostic(&self, diagnostic: acp_sansio::Diagnostic) {
            self.oracle(|oracle| oracle.diagnostic(&diagnostic));
        }
    };
    (@type $role:ident peer) => { acp_sansio::handlers::Peer<$role> };
    (@type $role:ident session) => { acp_sansio::handlers::Session<$role> };
    (@peer $handle:ident peer) => { &$handle };
    (@peer $handle:ident session) => { $handle.peer() };
}

pub(crate) use {client_session_actions, handlers, start};
