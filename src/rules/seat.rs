//! One end of one version, as the JSON-RPC layer's rules.

use std::any::Any;

use super::held::Held;
use super::turns::Turns;
use super::{Book, Conduct, Config, Effect, Method, Note, Side, Version};
use crate::Result;
use crate::rpc::{
    Answer, CallId, Core, Inbound, OpenCall, Outgoing, RpcError, Rules, Served, Ticket,
};
use crate::wire::json::{Invalid, Node};

pub(crate) type MethodOf<S> = <<S as Seat>::Version as Version>::Method;

/// The types that one end takes in, as made by [`method_table`](super::method_table). Where a
/// method is an `Option`, `None` is a raw one.
pub(crate) trait Seat: Inbound<Config = Config> + Conduct {
    type Version: Version;
    const SIDE: Side;

    fn decode_request(
        method: Option<MethodOf<Self>>,
        name: &str,
        params: Node<'_>,
        ticket: Ticket,
    ) -> Result<Self::Request, Invalid>;

    fn decode_notification(
        method: Option<MethodOf<Self>>,
        name: &str,
        params: Node<'_>,
    ) -> Result<Self::Notification, Invalid>;

    fn decode_response(
        method: Option<MethodOf<Self>>,
        result: Node<'_>,
    ) -> Result<Self::Response, Invalid>;

    /// The method's name, if it is a standard one, and the params.
    fn view_request(request: &Self::Request) -> (Option<&'static str>, &dyn Any);
    fn view_notification(notification: &Self::Notification) -> (Option<&'static str>, &dyn Any);
    fn view_response(response: &Self::Response) -> &dyn Any;

    fn ticket(request: &Self::Request) -> &Ticket;

    /// Moves the params into `slot`, if that is an `Option` of their type.
    fn split_request(request: Self::Request, slot: &mut dyn Any) -> Ticket;
    fn split_notification(notification: Self::Notification, slot: &mut dyn Any);
}

pub(crate) struct State<S: Seat> {
    pub(crate) book: Book<S::Version>,
    pub(crate) own: S::Own,
    pub(crate) turns: Turns<S>,
    pub(super) held: Held<S>,
    /// Our open raw calls, any of which may be making a session that we cannot see.
    pub(super) raw_calls: usize,
    /// The latest early update that could not be held: its place in the input, and why.
    pub(crate) last_spill: Option<(u64, crate::Limit)>,
}

impl<S: Seat> Rules for S {
    type State = State<S>;
    type Note = Note<MethodOf<S>>;

    /// An agent has to see a cancel that shares a read with its prompt.
    const PACED: bool = matches!(S::SIDE, Side::Client);

    fn new(config: Config) -> State<S> {
        State {
            book: Book::new(config),
            own: S::Own::default(),
            turns: Turns::new(),
            held: Held::new(),
            raw_calls: 0,
            last_spill: None,
        }
    }

    /// What a client sends on the heels of `initialize` is judged by what the answer advertises.
    /// A proxy has to read on, for the answer of its successor.
    #[inline]
    fn is_paused(state: &State<S>) -> bool {
        let handshake = &state.book.ledger.handshake;
        S::SIDE == Side::Agent && handshake.pending && !handshake.proxied
    }

    #[cfg(feature = "unstable")]
    #[inline]
    fn reads_unstable(state: &State<S>) -> bool {
        state.book.ledger.config.unstable
    }

    fn is_notification(name: &str) -> bool {
        MethodOf::<S>::find(name, S::SIDE.peer(), false).is_some()
    }

    fn on_request(
        core: &mut Core<S>,
        method: &str,
        params: Node<'_>,
        ticket: Ticket,
        size: usize,
    ) -> Result<(), RpcError> {
        core.receive_request(method, params, ticket, size)
    }

    #[inline]
    fn on_notification(core: &mut Core<S>, method: &str, params: Node<'_>, size: usize) {
        core.receive_notification(method, params, size);
    }

    fn on_response(
        core: &mut Core<S>,
        call: OpenCall<Self::Note>,
        result: Result<Node<'_>>,
        size: usize,
    ) {
        if let Some((call, result)) = S::responded(core, (call, result)) {
            core.receive_response(call, result, size);
        }
    }

    fn on_withdrawn(core: &mut Core<S>, id: crate::rpc::ReplyId) {
        S::withdrawn(core, id);
    }

    fn on_end(core: &mut Core<S>) {
        core.stop_everything();
        core.rules.book.ledger.sessions.evict_tenants();
    }

    fn call(core: &mut Core<S>, request: Outgoing<'_>) -> Result<CallId> {
        core.send_request(request)
    }

    fn notify(core: &mut Core<S>, notification: Outgoing<'_>) -> Result<()> {
        core.send_notification(notification)
    }

    fn answer(core: &mut Core<S>, served: Served<Self::Note>, answer: Answer<'_>) -> Result<()> {
        S::answering(core, &served, &answer).unwrap_or_else(|| core.send_answer(served, answer))
    }

    /// Some agents would end the turn, and giving up on a call is not cancelling a turn.
    fn abandon(note: &Self::Note) -> bool {
        !matches!(note.effect, Effect::Prompt(_))
    }

    fn discard(core: &mut Core<S>, note: &Self::Note, response: &S::Response) {
        core.undo(note, response);
    }

    fn entries(state: &State<S>) -> usize {
        state.book.ledger.entries()
            + state.held.len()
            + state.turns.len()
            + <S as Conduct>::entries(&state.own)
    }
}

/// Gives the connections of these roles the methods that every ACP connection has.
macro_rules! session_methods {
    ($($role:ty),*) => {$(
        impl $crate::rpc::Connection<$role> {
            /// Makes a session active that a raw call made, where the rules could not see it.
            pub fn adopt(&mut self, session: &$crate::schema::SessionId) -> $crate::Result<()> {
                self.core.adopt(session)
            }

            /// Drops what is kept about a session and its subagents, and tells the peer nothing.
            /// This is for a session that ended by a raw call, or that the agent cannot close.
            pub fn forget(&mut self, session: &$crate::schema::SessionId) {
                self.core.forget(session);
            }

            /// Whether the session is active: made, loaded or resumed here, and not closed.
            pub fn is_active(&self, session: &$crate::schema::SessionId) -> bool {
                self.core.rules.book.ledger.sessions.has(session)
            }

            /// The directories that bound the session's file access: the `cwd` and then the
            /// `additionalDirectories` that the client gave. A subagent has those of the session at
            /// the top, whatever it reports. One that is not active, or was adopted, has none.
            pub fn roots(&self, session: &$crate::schema::SessionId) -> &[$crate::schema::AbsolutePath] {
                self.core.rules.book.ledger.sessions.roots(session)
            }

            /// The session's working directory. For a subagent it is what the agent reported, which
            /// may lie outside the [`roots`](Self::roots), or else its parent's.
            pub fn cwd<'a>(&'a self, session: &'a $crate::schema::SessionId) -> Option<&'a $crate::schema::AbsolutePath> {
                self.core.rules.book.ledger.sessions.cwd(session)
            }

            /// Whether the session has a turn that has not ended.
            pub fn is_busy(&self, session: &$crate::schema::SessionId) -> bool {
                self.core.rules.book.ledger.is_busy(session)
            }
        }
    )*};
}

pub(crate) use session_methods;
