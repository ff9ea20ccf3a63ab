//! The state that both ends agree on. It grows with sessions and ids, never with traffic.

use super::elicitation::Elicitations;
use super::handshake::Handshake;
use super::sessions::Sessions;
use super::terminals::Terminals;
use super::{Ask, Check, Config, Effect, Outcome};
use crate::schema::SessionId;

#[derive(Debug, Default)]
pub(crate) struct Ledger {
    pub(crate) config: Config,
    pub(crate) handshake: Handshake,
    pub(crate) sessions: Sessions,
    pub(super) terminals: Terminals,
    pub(super) elicitations: Elicitations,
    #[cfg(feature = "v2")]
    pub(crate) works: super::Works,
    #[cfg(feature = "unstable")]
    pub(super) unstable: super::unstable::State,
}

impl Ledger {
    /// A request or notification has gone, or has come and been admitted.
    pub(crate) fn open(&mut self, effect: &Effect) {
        #[cfg(feature = "v2")]
        self.open_work(effect);
        #[cfg(feature = "unstable")]
        self.open_unstable(effect);
        match effect {
            Effect::Initialize => self.handshake.pending = true,
            Effect::Create(_) => self.sessions.creating += 1,
            Effect::Attach { session, replay, directories } => {
                self.sessions.start_attach(session, *replay, directories)
            }
            Effect::Close(id) => self.sessions.change(id, |session| {
                session.cancelled_turns = session.turns;
                session.closing += 1;
            }),
            Effect::Prompt(id) => self.sessions.change(id, |session| session.turns += 1),
            Effect::Cancel(id) => {
                self.sessions.change(id, |session| session.cancelled_turns = session.turns);
            }
            Effect::Options(id) => self.sessions.change(id, |session| session.setup.options = true),
            Effect::Child(child) => self.sessions.announce(child),
            Effect::Ask { session, ask: Ask::Url(id) } => self.elicitations.open(id, session),
            Effect::CompleteElicitation(id) => self.elicitations.close(id),
            Effect::CreateTerminal(_) => self.terminals.creating += 1,
            Effect::ReleaseTerminal(session, id) => self.terminals.release(session, id),
            _ => {}
        }
    }

    /// Checks the ids that a result hands out.
    pub(super) fn check_outcome(&self, effect: &Effect, outcome: &Outcome, check: &mut Check<'_>) {
        #[cfg(feature = "unstable")]
        self.check_forwarded(outcome, check);
        match (effect, outcome) {
            #[cfg(feature = "v2")]
            (Effect::Attach { session, replay, .. }, _) => {
                self.check_resumed(session, *replay, check)
            }
            (_, Outcome::Created(id, _)) => self.check_new_session_id(id, check),
            (Effect::CreateTerminal(session), Outcome::Terminal(id)) => {
                self.check_new_terminal_id(session, id, check);
            }
            _ => {}
        }
    }

    /// A request has ended, with an outcome if it succeeded.
    pub(super) fn settle(&mut self, effect: &Effect, outcome: Option<Outcome>) {
        #[cfg(feature = "unstable")]
        self.settle_unstable(effect, outcome.as_ref());
        match (effect, outcome) {
            (Effect::Initialize, outcome) => self.handshake.settle(outcome),
            (Effect::Create(directories), outcome) => {
                self.sessions.creating -= 1;
                if let Some(Outcome::Created(id, setup)) = outcome {
                    self.sessions.establish(&id, setup);
                    self.sessions.locate(&id, directories);
                }
            }
            (Effect::Attach { session, replay, directories }, outcome) => {
                if let Some(Outcome::Attached(setup)) = outcome {
                    self.sessions.establish(session, setup);
                    self.sessions.locate(session, directories);
                }
                if !self.sessions.end_attach(session, *replay) {
                    self.forget(session);
                }
                #[cfg(feature = "v2")]
                self.end_resume(session);
            }
            (Effect::Close(id), outcome) => {
                self.sessions
                    .change(id, |session| session.closing = session.closing.saturating_sub(1));
                if outcome.is_some() {
                    self.forget(id);
                }
            }
            (Effect::Prompt(id), _) => self.sessions.change(id, |session| {
                session.turns = session.turns.saturating_sub(1);
                session.cancelled_turns = session.cancelled_turns.saturating_sub(1);
            }),
            (Effect::Ask { .. }, Some(Outcome::Accepted)) => {}
            (Effect::Ask { ask: Ask::Url(id), .. }, _) => self.elicitations.close(id),
            (Effect::CreateTerminal(session), outcome) => {
                self.terminals.creating -= 1;
                if let (Some(Outcome::Terminal(id)), true) = (outcome, self.sessions.has(session)) {
                    self.terminals.add(session, id);
                }
            }
            _ => {}
        }
    }

    /// Drops a session with its subagents, terminals and elicitations.
    pub(crate) fn forget(&mut self, session: &SessionId) {
        for id in self.sessions.remove_tree(session) {
            self.terminals.release_all(&id);
            self.elicitations.close_all(&id);
            #[cfg(feature = "v2")]
            self.works.forget(&id);
            #[cfg(feature = "unstable")]
            self.unstable.forget(&id);
        }
    }

    /// Whether a turn is open in the session, or the agent has reported work in it.
    pub(crate) fn is_busy(&self, session: &SessionId) -> bool {
        #[cfg(feature = "v2")]
        if self.works.get(session).is_some_and(|work| work.busy) {
            return true;
        }
        self.sessions.is_busy(session)
    }

    pub(super) fn entries(&self) -> usize {
        let entries = self.sessions.len() + self.terminals.len() + self.elicitations.len();
        #[cfg(feature = "v2")]
        let entries = entries + self.works.len();
        #[cfg(feature = "unstable")]
        let entries = entries + self.unstable.len();
        entries
    }
}
