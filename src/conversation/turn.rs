//! Turns: how they start and end, and what their end leaves unfinished.

use super::echo::Echoes;
use super::{
    Author, Block, Change, Changes, Content, Conversation, Entry, Fold, Input, Message, Subagent,
};
use crate::schema::{IdleReason, MessageId, Patch};
use crate::{Error, ErrorCode};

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
    pub(super) state: State,
    /// Prompts that have not been answered. An agent may queue several. In version 2 there are
    /// none, since the agent reports the state itself.
    open: usize,
    echoes: Echoes,
    /// The answer being applied is known not to be the oldest prompt's.
    overtaking: bool,
}

/// Whether a prompt that failed in this way never started a turn.
fn was_turned_away(error: &Error) -> bool {
    matches!(error, Error::Refused(_) | Error::Blocked)
        || matches!(error.code(), Some(ErrorCode::INVALID_REQUEST | ErrorCode::INVALID_PARAMS))
}

impl Conversation {
    /// What the session is doing.
    pub fn state(&self) -> &State {
        &self.turns.state
    }

    /// Records that you sent `session/cancel`. The turn's unfinished tool calls show as cancelled at
    /// once, though the agent may still report how they really ended.
    pub fn cancel(&mut self) -> Changes {
        if self.state().is_busy() {
            self.set_state(State::Cancelling);
        }
        self.cancel_current_calls();
        self.take_changes()
    }

    /// Records that a prompt failed, which ends its turn and its unfinished tool calls. During a
    /// load, and with no prompt open, it is the load that failed: its replay is dropped.
    pub fn fail(&mut self, error: &Error) -> Changes {
        let is_rejection =
            matches!(error, Error::Peer(_) | Error::Limit(_)) || was_turned_away(error);
        match self.turns.open {
            0 if self.replay.is_some() => self.fail_replay(error),
            // The work that the agent reports is not that of a prompt which it never took.
            0 if self.state().is_busy() && is_rejection => {}
            _ => self.fail_turn(error),
        }
        self.take_changes()
    }

    /// As [`apply`](Self::apply), for the result of a prompt while an earlier one has none yet. The
    /// earlier turn goes on, with its tool calls.
    pub fn apply_out_of_order(&mut self, result: impl Input) -> Changes {
        self.turns.overtaking = true;
        let changes = self.apply(result);
        self.turns.overtaking = false;
        changes
    }

    /// Records that the connection or the session has closed: nothing shows as running after this.
    pub fn close(&mut self) -> Changes {
        self.leave_replay();
        self.changes.set(&mut self.work.background, None, Change::Background);
        self.end_terminals();
        self.turns.open = 0;
        self.turns.echoes.keep_latest(0);
        self.cancel_calls_from(0);
        if self.state().is_busy() {
            self.set_state(State::Stopped(Stop::Cancelled));
        }
        self.cancel_compactions();
        self.forget_subagents();
        self.take_changes()
    }

    /// As `cancel`. Where no response will end the turn, this does.
    pub(super) fn give_up(&mut self) -> Changes {
        if self.turns.open > 0 || !self.state().is_busy() {
            return self.cancel();
        }
        self.set_state(State::Stopped(Stop::Cancelled));
        self.take_changes()
    }

    /// We have sent a prompt.
    pub(crate) fn expect_turn(&mut self) {
        self.prompt_during_replay();
        self.clear_notice();
        self.start_turn_if_idle();
    }

    /// We have sent a prompt that stays open for as long as its turn.
    pub(crate) fn start_turn(&mut self, prompt: Content) {
        self.expect_turn();
        self.add_after_replay(&prompt);
        self.turns.open += 1;
        let entry = self.push(Entry::Message(Message::new(Author::User, None, prompt)));
        self.turns.echoes.expect(entry);
        self.set_state(State::Running);
    }

    /// For a replay that takes the place of `before`, whose prompts will still be answered.
    pub(super) fn take_open_prompts(&mut self, before: &Self) {
        if before.turns.open > 0 {
            (self.turns.open, self.turns.state) = (before.turns.open, before.state().clone());
        }
    }

    /// The agent tells of words of the user's. In a replay, or when another client has prompted,
    /// nothing else shows where a turn starts.
    pub(crate) fn hear_user(&mut self, id: Option<&MessageId>) {
        if self.transcript.continued(Author::User, id).is_none() {
            self.start_turn_if_idle();
        }
    }

    fn start_turn_if_idle(&mut self) {
        if !self.state().is_busy() {
            self.transcript.start_turn();
        }
    }

    /// Sets what has come so far apart from what follows, unless a turn goes on with it.
    pub(crate) fn end_turn_if_idle(&mut self) {
        if !self.state().is_busy() {
            self.transcript.end_turn();
        }
    }

    pub(crate) fn fail_turn(&mut self, error: &Error) {
        self.end_prompt(Stop::Failed(error.to_string()), was_turned_away(error));
    }

    pub(crate) fn end_turn(&mut self, stop: Stop) {
        self.end_prompt(stop, false);
    }

    fn end_prompt(&mut self, stop: Stop, turned_away: bool) {
        self.turns.open = self.turns.open.saturating_sub(1);
        match (turned_away || self.turns.overtaking, stop) {
            (_, stop) if self.turns.open == 0 => self.set_state(State::Stopped(stop)),
            (true, Stop::Failed(_) | Stop::Cancelled | Stop::Refusal) => {
                self.turns.echoes.forget_latest();
            }
            // The oldest turn may still run: some agents turn a second prompt away with `refusal`.
            (true, _) | (false, Stop::Refusal) => self.transcript.renew_ids(),
            (false, stop) => {
                self.settle(&stop);
                self.transcript.start_turn();
            }
        }
        self.turns.echoes.keep_latest(self.turns.open);
    }

    pub(crate) fn set_state(&mut self, state: State) {
        match &state {
            State::Stopped(stop) => self.settle(stop),
            State::Idle => self.transcript.end_turn(),
            State::Unknown => {}
            _ => self.transcript.backdate_turn(),
        }
        self.changes.set(&mut self.turns.state, state, Change::State);
    }

    /// Takes a snapshot of the agent's. One that repeats the last is no new event.
    pub(crate) fn report_state(&mut self, state: State) {
        match (self.state(), &state) {
            (State::Stopped(_), State::Idle | State::Stopped(_)) => self.transcript.end_turn(),
            (State::Cancelling, State::Running | State::RequiresAction) => {}
            (State::Idle, State::Stopped(_)) => {
                self.transcript.end_turn();
                self.changes.set(&mut self.turns.state, state, Change::State)
            }
            _ => self.set_state(state),
        }
    }

    fn settle(&mut self, stop: &Stop) {
        // After any other end, a call may go on in the background and report later.
        if matches!(stop, Stop::Cancelled | Stop::Failed(_)) {
            self.cancel_current_calls();
        }
        self.transcript.end_turn();
        if !matches!(stop, Stop::Failed(_)) {
            self.end_turn_during_replay();
        }
    }

    /// Whether `chunk` is the next part of a prompt that we sent, which some agents repeat.
    pub(crate) fn take_echo(&mut self, chunk: &Block) -> bool {
        let TurnDisplay { echoes, open, .. } = &mut self.turns;
        let is_echo = echoes.take(chunk, self.transcript.entries());
        if !is_echo {
            // The running turn's prompt is not being repeated. Those behind it may yet be.
            echoes.keep_latest(open.saturating_sub(1));
        }
        is_echo
    }
}

impl Fold for &Subagent {
    fn fold(self, conversation: &mut Conversation) {
        conversation.route(self, false, |child, own| {
            if let Some(title) = &child.title {
                own.set_info(Patch::Set(title.clone()), Patch::Keep);
            }
            // A patch to any other field brings the state along, and that is no new event.
            let is_stale = *own.state() == State::Cancelling && child.state.is_busy();
            if *own.state() != child.state && !is_stale {
                own.set_state(child.state.clone());
            }
        });
    }
}
