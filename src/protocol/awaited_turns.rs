//! A client's turns, in a version where the agent reports its work.
//!
//! The call stays open past its response, until the first change to idle that follows the insertion
//! of its message. The response and the echo each show the insertion, and either may come first.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use super::activity::ReportedState;
use super::check::LONGEST_ID;
use super::end::End;
use super::turns::Stage;
use super::{Outcome, RequestKey, Role};
use crate::jsonrpc::{CallId, Diagnostic, OVERHEAD};
use crate::schema::{MessageId, SessionId};
use crate::wire::json::{Decode, Node};
use crate::wire::{Encoded, ErrorCode};
use crate::{Error, Result};

/// How many echoes are remembered beyond one for each prompt that has no response yet.
const SPARE_ECHOES: usize = 64;

/// What the agent has reported in the sessions where a turn is awaited.
#[derive(Debug, Default)]
pub(super) struct Echoes(BTreeMap<SessionId, SessionEchoes>);

#[derive(Debug)]
struct SessionEchoes {
    /// Kept apart from the session's activity, since a turn may outlast its session.
    busy: bool,
    /// The latest user messages that may be those of unanswered prompts.
    messages: VecDeque<Echo>,
}

#[derive(Debug)]
struct Echo {
    id: MessageId,
    /// The place in the input that came just before it.
    after: u64,
    /// The idle state that has followed it.
    idle: Option<Arc<Encoded>>,
}

impl Echoes {
    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    fn is_busy(&self, session: &SessionId) -> bool {
        self.0.get(session).is_some_and(|it| it.busy)
    }

    fn find(&self, session: &SessionId, message: &MessageId) -> Option<&Echo> {
        self.0.get(session)?.messages.iter().find(|echo| echo.id == *message)
    }
}

impl<R: Role> End<R> {
    /// Our prompt has gone.
    pub(super) fn await_turn(&mut self, session: &SessionId) {
        if self.state.reports_work() {
            let fresh = SessionEchoes {
                busy: self.state.activities.is_busy(session),
                messages: VecDeque::new(),
            };
            self.echoes.0.entry(session.clone()).or_insert(fresh);
        }
    }

    pub(super) fn note_echo(&mut self, session: &SessionId, message: &MessageId) {
        let unanswered = self.state.turns.unanswered(session);
        if let Some(SessionEchoes { messages, .. }) = self.echoes.0.get_mut(session)
            && unanswered > 0
            && message.as_str().len() <= LONGEST_ID
            && messages.back().is_none_or(|last| last.id != *message)
        {
            if messages.len() >= unanswered + SPARE_ECHOES {
                messages.pop_front();
            }
            let after = self.rpc.last_place().saturating_sub(1);
            messages.push_back(Echo { id: message.clone(), after, idle: None });
        }
    }

    pub(super) fn note_state(&mut self, session: &SessionId, state: &ReportedState) {
        let Some(echoes) = self.echoes.0.get_mut(session) else { return };
        if std::mem::replace(&mut echoes.busy, state.busy) && !state.busy {
            for echo in echoes.messages.iter_mut().rev().take_while(|echo| echo.idle.is_none()) {
                echo.idle.clone_from(&state.update);
            }
            self.end_inserted_turns(session, state.update.as_deref());
        }
    }

    /// The turns were cancelled. With nothing running the agent owes no idle state to wait for.
    pub(super) fn end_awaited_turns_if_idle(&mut self, session: &SessionId) {
        if !self.echoes.is_busy(session) {
            self.end_inserted_turns(session, None);
        }
    }

    /// The call `close` has been answered. If the session is closed, no idle state can follow.
    pub(super) fn end_awaited_turns_if_closed(
        &mut self,
        session: &SessionId,
        close: CallId,
        result: &Result<Node<'_>>,
    ) {
        let is_closed = match result {
            Ok(_) => true,
            Err(Error::Peer(error)) => {
                self.rpc.call_state(close).is_some_and(|it| it.counts_as_success(error))
            }
            Err(_) => false,
        };
        if let Some(echoes) = self.echoes.0.get_mut(session).filter(|_| is_closed) {
            echoes.busy = false;
            self.cancel_turns(session);
        }
    }

    /// The prompt of an awaited turn has been answered, or has failed.
    pub(super) fn receive_acknowledgement(
        &mut self,
        session: &SessionId,
        id: CallId,
        result: Result<Node<'_>>,
    ) {
        let Some(call) = self.rpc.call_state(id) else { return };
        let message =
            result.as_ref().ok().and_then(|it| MessageId::decode(it.get("messageId")?).ok());
        let result = self.read_result(call, result).0.map(|_| message);
        let turns = &mut self.state.turns;
        let is_first_answer = turns.stage(session, id.into()) == Some(&Stage::Open);
        match result {
            Ok(Some(message)) if is_first_answer => {
                let echo = self.echoes.find(session, &message);
                turns.set_start(
                    session,
                    id.into(),
                    echo.map_or(self.rpc.last_place(), |it| it.after),
                );
                let idle = echo.and_then(|it| it.idle.clone());
                if idle.is_some()
                    || (turns.is_cancelled(session, id.into()) && !self.echoes.is_busy(session))
                {
                    self.end_awaited_turn(session, id, Some(message), idle.as_deref());
                } else {
                    turns.set_stage(session, id.into(), Stage::Inserted(message));
                }
            }
            Err(error) if is_first_answer && error.code() == Some(ErrorCode::REQUEST_CANCELLED) => {
                self.end_awaited_turn(session, id, None, None);
            }
            Err(error) if is_first_answer || !matches!(error, Error::Peer(_)) => {
                self.finish_awaited_turn(session, id, Err(error));
            }
            _ => self.rpc.report(Diagnostic::StrayResponse { id: id.into(), error: None }),
        }
        if let Some(echoes) =
            self.echoes.0.get_mut(session).filter(|_| self.state.turns.unanswered(session) == 0)
        {
            echoes.messages.clear();
        }
    }

    fn end_inserted_turns(&mut self, session: &SessionId, idle: Option<&Encoded>) {
        for (key, message) in self.state.turns.inserted(session) {
            if let RequestKey::Ours(id) = key {
                self.end_awaited_turn(session, id, Some(message), idle);
            }
        }
    }

    /// Ends a turn with the state update `idle`, or as cancelled if there is none.
    pub(super) fn end_awaited_turn(
        &mut self,
        session: &SessionId,
        id: CallId,
        message: Option<MessageId>,
        idle: Option<&Encoded>,
    ) {
        if let Some(result) = R::turn_end(message, idle) {
            self.finish_awaited_turn(session, id, result);
        }
    }

    fn finish_awaited_turn(
        &mut self,
        session: &SessionId,
        id: CallId,
        result: Result<R::Response>,
    ) {
        self.end_call(id, result.map(|response| (response, Outcome::None)), OVERHEAD);
        if !self.state.turns.is_awaited(session) {
            self.echoes.0.remove(session);
        }
    }
}
