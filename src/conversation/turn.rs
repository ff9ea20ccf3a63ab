//! TurnDisplay: how they start and end, and what their end leaves unfinished.

use super::{
    Author, Block, Change, Changes, Content, Conversation, Entry, Fold, Message, Subagent,
};
use crate::Error;
use crate::schema::{IdleReason, Patch};

/// What a session is doing.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub enum State {
    /// Nothing, and no turn is known to have ended.
    #[default]
    Idle,
    /// A turn is under way.
    Running,
    /// The agent says that it is waiting for the user.
    RequiresAction,
    /// The user has asked the turn to stop, and it has not ended yet.
    Cancelling,
    /// Nothing, since the last turn ended.
    Stopped(Stop),
    /// There is no telling: a subagent has not reported, or can no longer be observed.
    Unknown,
}

/// Why a turn ended.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Stop {
    /// The agent finished.
    EndTurn,
    /// The model ran out of tokens.
    MaxTokens,
    /// The turn used up its requests to the model.
    MaxTurnRequests,
    /// The agent declined, and leaves this turn out of later context.
    Refusal,
    /// The turn was cancelled.
    Cancelled,
    /// The turn failed, with this message for the user.
    Failed(String),
    /// A reason that this crate does not know, as it arrived.
    Other(String),
}

impl State {
    /// Whether a turn is open.
    pub fn is_busy(&self) -> bool {
        matches!(self, Self::Running | Self::RequiresAction | Self::Cancelling)
    }

    pub(crate) fn idle(reason: Option<IdleReason>) -> Self {
        reason.map_or(Self::Idle, |reason| {
            Self::Stopped(match reason {
                IdleReason::Error(failure) => Stop::Failed(
                    failure.error.map_or_else(|| "the turn failed".into(), |error| error.message),
                ),
                other => Stop::from_wire(other.tag()),
            })
        })
    }
}

impl Stop {
    pub(crate) fn from_wire(reason: &str) -> Self {
        match reason {
            "end_turn" => Self::EndTurn,
            "max_tokens" => Self::MaxTokens,
            "max_turn_requests" => Self::MaxTurnRequests,
            "refusal" => Self::Refusal,
            "cancelled" => Self::Cancelled,
            other => Self::Other(other.into()),
        }
    }
}

#[derive(Debug, Clone, Default)]
pub(super) struct TurnDisplay {
    state: State,
    /// Prompts that have not been answered. An agent may queue several.
    open: usize,
    /// How much of our last prompt the agent has repeated.
    echo: Option<Echo>,
}

#[derive(Debug, Clone, Copy)]
struct Echo {
    entry: usize,
    block: usize,
    offset: usize,
}

impl Conversation {
    /// What the session is doing.
    pub fn state(&self) -> &State {
        &self.turns.state
    }

    /// Records that you sent `session/cancel`. Unfinished tool calls show as cancelled at once,
    /// though the agent may still report how they really ended.
    pub fn cancel(&mut self) -> Changes {
        if self.state().is_busy() {
            self.set_state(State::Cancelling);
        }
        self.cancel_unfinished();
        self.take_changes()
    }

    /// Records that a prompt failed, which ends its turn and its unfinished tool calls.
    pub fn fail(&mut self, error: &Error) -> Changes {
        self.end_turn(Stop::Failed(error.to_string()));
        self.take_changes()
    }

    /// Records that the connection or the session has closed: nothing shows as running after this.
    pub fn close(&mut self) -> Changes {
        self.changes.set(&mut self.work.background, None, Change::Background);
        self.turns.open = 0;
        if self.state().is_busy() {
            self.set_state(State::Stopped(Stop::Cancelled));
        }
        self.cancel_unfinished();
        self.cancel_compactions();
        self.forget_subagents();
        self.take_changes()
    }

    pub(crate) fn start_turn(&mut self, prompt: Content) {
        if self.turns.open == 0 {
            self.transcript.start_turn();
        }
        self.turns.open += 1;
        self.clear_notice();
        let entry = self.push(Entry::Message(Message::new(Author::User, None, prompt)));
        self.turns.echo = Some(Echo { entry, block: 0, offset: 0 });
        self.set_state(State::Running);
    }

    pub(crate) fn end_turn(&mut self, stop: Stop) {
        self.turns.open = self.turns.open.saturating_sub(1);
        if self.turns.open == 0 {
            self.turns.echo = None;
            self.set_state(State::Stopped(stop));
        } else {
            self.settle(&stop);
        }
    }

    pub(crate) fn set_state(&mut self, state: State) {
        if let State::Stopped(stop) = &state {
            self.settle(stop);
        }
        self.changes.set(&mut self.turns.state, state, Change::State);
    }

    /// Takes a snapshot of the agent's. One that repeats the last is no new event.
    pub(crate) fn report_state(&mut self, state: State) {
        match (self.state(), &state) {
            (State::Stopped(_), State::Idle | State::Stopped(_)) => {}
            (State::Cancelling, State::Running | State::RequiresAction) => {}
            (State::Idle, State::Stopped(_)) => {
                self.changes.set(&mut self.turns.state, state, Change::State)
            }
            _ => self.set_state(state),
        }
    }

    fn settle(&mut self, stop: &Stop) {
        self.transcript.end_message();
        // After any other end, a call may go on in the background and report later.
        if matches!(stop, Stop::Cancelled | Stop::Failed(_)) {
            self.cancel_unfinished();
        }
    }

    /// Whether `chunk` is the next part of the prompt that we sent, which some agents repeat.
    pub(crate) fn take_echo(&mut self, chunk: &Block) -> bool {
        let Some(echo) = self.turns.echo.take() else { return false };
        let Some(Entry::Message(prompt)) = self.entries().get(echo.entry) else { return false };
        let next_block = Echo { block: echo.block + 1, offset: 0, ..echo };
        self.turns.echo = match (prompt.content.get(echo.block), chunk) {
            (Some(Block::Text(sent)), Block::Text(part)) => {
                let rest = sent.get(echo.offset..).and_then(|rest| rest.strip_prefix(part));
                rest.map(|rest| match rest {
                    "" => next_block,
                    _ => Echo { offset: echo.offset + part.len(), ..echo },
                })
            }
            (sent, _) => (sent == Some(chunk)).then_some(next_block),
        };
        self.turns.echo.is_some()
    }
}

impl Fold for &Subagent {
    fn fold(self, conversation: &mut Conversation) {
        if let Some(title) = &self.title {
            conversation.set_info(Patch::Set(title.clone()), Patch::Keep);
        }
        conversation.set_state(self.state.clone());
    }
}
