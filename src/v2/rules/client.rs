//! The client's end: telling when the work that a prompt started is done.
//!
//! The call of a [`PromptAndWait`](crate::v2::PromptAndWait) stays open past its response, until
//! the first change to idle that follows the insertion of its message. The response and the echo
//! each show the insertion, and either may come first.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use super::screen;
use crate::rpc::{
    CallId, Core, Diagnostic, ErrorCode, OVERHEAD, OpenCall, ReplyId, RequestId, RpcError,
};
use crate::rules::{Answered, Check, Conduct, Effect, LONGEST_ID, Progress, Question, Reported};
use crate::v2::schema::*;
use crate::v2::{AgentResponse, ClientRole, TurnEnd};
use crate::wire::json::Node;
use crate::{Error, Result};

/// How many echoes are remembered beyond one for each prompt that has no response yet.
const SPARE_ECHOES: usize = 64;

/// The sessions in which a turn is being waited for.
#[derive(Default)]
pub(crate) struct Watches(BTreeMap<SessionId, Watch>);

#[derive(Default)]
struct Watch {
    busy: bool,
    /// Prompts without a response, and whether each has been cancelled.
    unanswered: BTreeMap<CallId, bool>,
    inserted: BTreeMap<CallId, MessageId>,
    /// The latest echoes that may be those prompts', each with the idle state that followed it.
    echoes: VecDeque<(MessageId, Option<Arc<IdleStateUpdate>>)>,
}

impl Conduct for ClientRole {
    type Own = Watches;

    fn entries(own: &Watches) -> usize {
        own.0.len()
    }

    fn screen(
        _: &Watches,
        id: &RequestId,
        _: bool,
        _: Node<'_>,
        check: &mut Check<'_>,
    ) -> Result<Option<String>, RpcError> {
        screen::id(id, check).map(|()| None)
    }

    /// Only the agent knows which questions a cancel covers.
    fn is_stopping(core: &Core<Self>, session: &SessionId) -> bool {
        core.rules.book.ledger.sessions.is_closing(session)
    }

    fn called(core: &mut Core<Self>, id: CallId, effect: &Effect) {
        if let Effect::Prompt(session) = effect {
            let busy = core.rules.book.ledger.works.get(session).is_some_and(|work| work.busy);
            let watch = core.rules.own.0.entry(session.clone());
            watch
                .or_insert_with(|| Watch { busy, ..Watch::default() })
                .unanswered
                .insert(id, false);
        }
    }

    fn opened(core: &mut Core<Self>, effect: &Effect) -> bool {
        match effect {
            Effect::Cancel(session) | Effect::Close(session) => core.note_cancel(session),
            Effect::Progress(session, Progress::Inserted(id)) => core.note_echo(session, id),
            Effect::Progress(session, Progress::State(state)) => core.note_state(session, state),
            _ => {}
        }
        !matches!(effect, Effect::Cancel(_))
    }

    fn responded<'a>(
        core: &mut Core<Self>,
        (call, result): Answered<'a, Self>,
    ) -> Option<Answered<'a, Self>> {
        match (&call.note.effect, &result) {
            (Effect::Prompt(session), _) => {
                core.note_response(&session.clone(), (call, result));
                return None;
            }
            (Effect::Close(_), Err(Error::Peer(error))) if !call.note.is_success(error) => {}
            (Effect::Close(session), Ok(_) | Err(Error::Peer(_))) => {
                core.rules.own.0.get_mut(session).into_iter().for_each(|watch| watch.busy = false);
                core.note_cancel(session);
            }
            _ => {}
        }
        Some((call, result))
    }

    fn withdrawn(core: &mut Core<Self>, id: ReplyId) {
        let note = core.rpc.served.get(id).map(|served| &served.note);
        if note.is_some_and(|note| matches!(note.effect, Effect::Ask { .. }) && !note.cancelled) {
            core.cancel_question(Question::Theirs(id), true);
        }
    }
}

impl Core<ClientRole> {
    fn note_echo(&mut self, session: &SessionId, id: &MessageId) {
        if let Some(watch) = self.rules.own.0.get_mut(session)
            && !watch.unanswered.is_empty()
            && id.as_str().len() <= LONGEST_ID
            && watch.echoes.back().is_none_or(|(last, _)| last != id)
        {
            if watch.echoes.len() >= watch.unanswered.len() + SPARE_ECHOES {
                watch.echoes.pop_front();
            }
            watch.echoes.push_back((id.clone(), None));
        }
    }

    fn note_state(&mut self, session: &SessionId, state: &Reported) {
        let Some(watch) = self.rules.own.0.get_mut(session) else { return };
        let was_busy = std::mem::replace(&mut watch.busy, state.busy);
        if let (true, Some(StateUpdate::Idle(idle))) = (was_busy, state.update.downcast_ref()) {
            let shared = Arc::new(idle.clone());
            for (_, end) in watch.echoes.iter_mut().rev().take_while(|(_, end)| end.is_none()) {
                *end = Some(shared.clone());
            }
            self.end_inserted(session, |id| worked(id, idle));
        }
    }

    /// With nothing running the agent owes no idle state, so there is none to wait for.
    fn note_cancel(&mut self, session: &SessionId) {
        let Some(watch) = self.rules.own.0.get_mut(session) else { return };
        let fresh = watch.unanswered.values_mut().rev().take_while(|cancelled| !**cancelled);
        fresh.for_each(|cancelled| *cancelled = true);
        if !watch.busy {
            self.end_inserted(session, |id| Ok(TurnEnd::cancelled(Some(id))));
        }
    }

    fn note_response(&mut self, session: &SessionId, (call, result): Answered<'_, ClientRole>) {
        let response =
            self.read_result(&call.note, result, &mut Check::new(call.note.name(), false));
        let Some(watch) = self.rules.own.0.get_mut(session) else { return };
        let end = match (watch.unanswered.remove(&call.id), response) {
            (
                Some(cancelled),
                Ok((AgentResponse::Prompt(PromptResponse { message_id, .. }), _)),
            ) => match watch.echoes.iter().find(|(id, _)| *id == message_id) {
                Some((_, Some(idle))) => Some(worked(message_id, idle)),
                _ if cancelled && !watch.busy => Some(Ok(TurnEnd::cancelled(Some(message_id)))),
                _ => {
                    watch.inserted.insert(call.id, message_id);
                    None
                }
            },
            (Some(_), Err(error)) if error.code() == Some(ErrorCode::REQUEST_CANCELLED) => {
                Some(Ok(TurnEnd::cancelled(None)))
            }
            (Some(_), Err(error))
            | (None, Err(error @ (Error::Closed(_) | Error::Limit(_) | Error::Breach(_)))) => {
                watch.inserted.remove(&call.id);
                Some(Err(error))
            }
            _ => {
                self.rpc.report(Diagnostic::StrayResponse { id: call.id.into(), error: None });
                None
            }
        };
        if watch_is_answered(&self.rules.own, session) {
            self.rules.own.0.get_mut(session).into_iter().for_each(|watch| watch.echoes.clear());
        }
        let OpenCall { id, note, abandoned } = call;
        self.rpc.calls.open(id, note);
        if abandoned {
            self.rpc.calls.abandon(id);
        }
        if let Some(end) = end {
            self.end_call(session, id, end);
        }
    }

    fn end_inserted(&mut self, session: &SessionId, end: impl Fn(MessageId) -> Result<TurnEnd>) {
        let inserted =
            self.rules.own.0.get_mut(session).map(|watch| std::mem::take(&mut watch.inserted));
        for (call, message) in inserted.unwrap_or_default() {
            self.end_call(session, call, end(message));
        }
    }

    fn end_call(&mut self, session: &SessionId, id: CallId, end: Result<TurnEnd>) {
        let watches = &mut self.rules.own.0;
        if watches.get(session).is_some_and(|it| it.unanswered.is_empty() && it.inserted.is_empty())
        {
            watches.remove(session);
        }
        if let Some(call) = self.rpc.calls.take(id) {
            self.rules.book.settle(&call.note.effect, None);
            self.rpc.settle(call, end.map(AgentResponse::TurnEnd), OVERHEAD);
        }
    }
}

fn watch_is_answered(watches: &Watches, session: &SessionId) -> bool {
    watches.0.get(session).is_some_and(|watch| watch.unanswered.is_empty())
}

fn worked(message: MessageId, idle: &IdleStateUpdate) -> Result<TurnEnd> {
    match &idle.reason {
        Some(StopReason::Error(failure)) => {
            let unexplained = || RpcError::internal("The agent's work failed");
            Err(Error::Peer(failure.error.clone().unwrap_or_else(unexplained)))
        }
        _ => Ok(TurnEnd::new(Some(message), idle.clone())),
    }
}
