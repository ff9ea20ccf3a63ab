//! One end of a connection, above the bytes.

use super::awaited_turns::Echoes;
use super::check::Told;
use super::ending::Ending;
use super::held_updates::HeldUpdates;
use super::questions::Questions;
use super::replays::Replays;
use super::session_close::WaitingCloses;
use super::{CallEnd, Config, Effect, ProtocolState, RequestState, Role};
use crate::Closed;
use crate::jsonrpc::Endpoint;

/// The JSON-RPC state, the protocol's state on top of it, and what only an end keeps: an observer
/// holds nothing back, and answers nothing.
pub(super) struct End<R: Role> {
    pub(super) rpc: Endpoint<R, RequestState, CallEnd>,
    pub(super) state: ProtocolState,
    pub(super) questions: Questions,
    pub(super) held: HeldUpdates<R>,
    pub(super) replays: Replays,
    pub(super) echoes: Echoes,
    pub(super) closes: WaitingCloses,
    pub(super) ending: Ending,
    pub(super) told: Told,
    /// The peer's half of the `initialize` that succeeded.
    pub(super) peer_handshake: Option<Box<R::PeerHandshake>>,
    /// The client's half of the one that an agent has yet to answer.
    pub(super) offered_handshake: Option<Box<R::PeerHandshake>>,
    /// Our open raw calls, any of which may be making a session that we cannot see.
    pub(super) raw_calls: usize,
    /// Set to end the connection once the message in hand is dealt with.
    pub(super) fatal: Option<Closed>,
}

impl<R: Role> End<R> {
    pub(super) fn new(config: Config) -> Self {
        Self {
            rpc: Endpoint::new(config.limits),
            state: ProtocolState::new(R::PROTOCOL, Some(R::OWN_SIDE.peer()), config),
            questions: Questions::default(),
            held: HeldUpdates::default(),
            replays: Replays::default(),
            echoes: Echoes::default(),
            closes: WaitingCloses::default(),
            ending: Ending::default(),
            told: Told::default(),
            peer_handshake: None,
            offered_handshake: None,
            raw_calls: 0,
            fatal: None,
        }
    }

    /// How many sessions, ids and held messages are kept.
    pub(super) fn entries(&self) -> usize {
        self.state.entries()
            + self.questions.len()
            + self.held.len()
            + self.replays.len()
            + self.echoes.len()
            + self.closes.len()
    }

    /// What this end does about a message that has been opened, whichever way that went.
    pub(super) fn react(&mut self, effect: &Effect) {
        match effect {
            Effect::Cancel(session) => {
                self.cancel_turns(session);
                self.cancel_questions_of_turn(session);
            }
            Effect::Close(root) => {
                for session in self.state.sessions.tree(root) {
                    self.cancel_turns(&session);
                    self.cancel_every_question(&session);
                }
                self.cancel_unannounced_questions();
            }
            Effect::Attach { session, .. } => self.release_held(Some(session.clone())),
            Effect::Subagent(child) => {
                if child.cancelled {
                    self.cancel_questions_of_subagent(&child.id);
                }
                self.release_held(Some(child.id.clone()));
            }
            Effect::Activity(session, change) => self.follow_activity(session, change),
            _ => {}
        }
    }
}
