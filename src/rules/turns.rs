//! Turns, and what cancelling one does to the requests around it.
//!
//! An agent runs a session's turns one at a time. A cancel marks those that came before it, and
//! ends the session's open questions on both sides, so that neither waits for the other to notice.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::seat::MethodOf;
use super::{Effect, Note, Seat, Side, Version};
use crate::rpc::{CallId, Core, OVERHEAD, ReplyId};
use crate::schema::SessionId;
use crate::wire::json::Tape;

/// A permission request or elicitation, as the end that keeps this state knows it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Question {
    Ours(CallId),
    Theirs(ReplyId),
}

impl From<CallId> for Question {
    fn from(id: CallId) -> Self {
        Self::Ours(id)
    }
}

impl From<ReplyId> for Question {
    fn from(id: ReplyId) -> Self {
        Self::Theirs(id)
    }
}

/// An open prompt, with the request itself while it is queued.
type Prompt<R> = (ReplyId, Option<Box<R>>);

pub(crate) struct Turns<S: Seat> {
    /// An agent's open prompts, oldest first.
    pub(crate) prompts: BTreeMap<SessionId, VecDeque<Prompt<S::Request>>>,
    pub(crate) questions: BTreeMap<Option<SessionId>, BTreeSet<Question>>,
}

impl<S: Seat> Turns<S> {
    pub(super) fn new() -> Self {
        Self { prompts: BTreeMap::new(), questions: BTreeMap::new() }
    }

    pub(super) fn len(&self) -> usize {
        self.prompts.len() + self.questions.len()
    }

    fn prompts_of(&self, session: &SessionId) -> Vec<ReplyId> {
        self.prompts.get(session).into_iter().flatten().map(|(id, _)| *id).collect()
    }
}

impl<S: Seat> Core<S> {
    pub(super) fn would_park(&self, effect: &Effect) -> bool {
        matches!(effect, Effect::Prompt(session) if self.rules.turns.prompts.contains_key(session))
            && !self.rules.book.ledger.config.overlapping_prompts
    }

    /// Delivers an admitted request, unless it is a turn that has to wait or a question too late.
    pub(super) fn route_request(&mut self, id: ReplyId, effect: &Effect, request: S::Request) {
        if let Effect::Prompt(session) = effect {
            let parks = self.would_park(effect) && !S::skips_queue(self, &request);
            let prompts = self.rules.turns.prompts.entry(session.clone()).or_default();
            if parks {
                return prompts.push_back((id, Some(Box::new(request))));
            }
            prompts.push_back((id, None));
        } else if self.is_moot(effect) {
            self.mark_cancelled(id);
            return self.rpc.dismiss_in_order(id, Some(request));
        }
        self.start_question(effect, id.into());
        self.rpc.deliver_request(id, request);
    }

    /// Lets the session's next turn start.
    pub(crate) fn end_turn(&mut self, effect: &Effect, id: ReplyId) {
        let Effect::Prompt(session) = effect else { return };
        let Some(prompts) = self.rules.turns.prompts.get_mut(session) else { return };
        if let Some(index) = prompts.iter().position(|(open, _)| *open == id) {
            prompts.remove(index);
        }
        match prompts.front_mut() {
            Some((next, request)) => {
                request.take().map(|request| self.rpc.deliver_request(*next, *request))
            }
            None => self.rules.turns.prompts.remove(session).map(drop),
        };
    }

    /// Answers the turns that are still open as their session closes, so they end before it does.
    pub(crate) fn end_turns_of(&mut self, session: &SessionId) {
        for id in self.rules.turns.prompts_of(session) {
            self.mark_cancelled(id);
            self.dismiss(id);
        }
    }

    /// What a message that has gone or come does beyond the ledger.
    pub(super) fn after_opening(&mut self, effect: &Effect) {
        if !S::opened(self, effect) {
            return;
        }
        match effect {
            Effect::Cancel(session) => self.stop(session),
            Effect::Close(session) => {
                for session in self.rules.book.ledger.sessions.tree(session) {
                    self.stop(&session);
                }
            }
            Effect::Attach { session, .. } => self.release_held(Some(session.clone())),
            Effect::Child(child) => {
                if child.cancelled {
                    for question in self.take_questions(Some(child.id.clone())) {
                        self.cancel_question(question, true);
                    }
                }
                self.release_held(Some(child.id.clone()));
            }
            _ => {}
        }
    }

    fn stop(&mut self, session: &SessionId) {
        self.stop_prompts(session);
        for question in self.take_questions(Some(session.clone())) {
            self.cancel_question(question, false);
        }
    }

    /// Cancels the session's open prompts, and returns those to which that is news, newest first.
    pub(crate) fn stop_prompts(&mut self, session: &SessionId) -> Vec<ReplyId> {
        // An earlier cancel covered all that came before it, so a flood of cancels walks no queue.
        let is_new = |id: &ReplyId| self.rpc.served.get(*id).is_some_and(|it| !it.note.cancelled);
        let prompts = self.rules.turns.prompts.get(session).into_iter().flatten();
        let fresh: Vec<_> = prompts.rev().map(|(id, _)| *id).take_while(is_new).collect();
        for id in fresh.iter().copied().rev() {
            self.mark_cancelled(id);
            self.rpc.withdraw(id);
        }
        fresh
    }

    /// The input has ended. A turn still queued would start after the last event, so it ends here.
    pub(super) fn stop_everything(&mut self) {
        let prompts = self.rules.turns.prompts.values().flatten();
        let mut open: Vec<_> = prompts.map(|(id, queued)| (*id, queued.is_some())).collect();
        open.extend(self.rules.turns.questions.values().flatten().filter_map(|question| {
            match question {
                Question::Theirs(id) => Some((*id, false)),
                Question::Ours(_) => None,
            }
        }));
        for (id, queued) in open {
            self.mark_cancelled(id);
            if queued { self.dismiss(id) } else { self.rpc.withdraw(id) }
        }
    }

    pub(crate) fn mark_cancelled(&mut self, id: ReplyId) {
        if let Some(served) = self.rpc.served.get_mut(id) {
            served.note.cancelled = true;
        }
    }

    /// Whether this is a question for a session whose work has been told to stop.
    fn is_moot(&self, effect: &Effect) -> bool {
        matches!(effect, Effect::Ask { session: Some(session), .. } if S::is_stopping(self, session))
    }

    pub(crate) fn start_question(&mut self, effect: &Effect, question: Question) {
        if let Effect::Ask { session, .. } = effect {
            self.rules.turns.questions.entry(session.clone()).or_default().insert(question);
        }
    }

    pub(super) fn end_question(&mut self, effect: &Effect, question: Question) {
        if let Effect::Ask { session, .. } = effect
            && let Some(open) = self.rules.turns.questions.get_mut(session)
            && open.remove(&question)
            && open.is_empty()
        {
            self.rules.turns.questions.remove(session);
        }
    }

    pub(crate) fn take_questions(&mut self, session: Option<SessionId>) -> BTreeSet<Question> {
        self.rules.turns.questions.remove(&session).unwrap_or_default()
    }

    /// With `in_order` the cause is in the peer's stream, and takes effect at its place there.
    pub(crate) fn cancel_question(&mut self, question: Question, in_order: bool) {
        match question {
            Question::Theirs(id) => {
                self.mark_cancelled(id);
                if in_order { self.rpc.dismiss_in_order(id, None) } else { self.dismiss(id) }
            }
            Question::Ours(id) => {
                if let Some(answer) = self.rpc.calls.get(id).and_then(cancelled_answer::<S>)
                    && self.rpc.calls.abandon(id)
                {
                    self.rpc.inbox.push_response(id, None, Ok(answer), OVERHEAD);
                }
            }
        }
    }

    /// A question that the client would have to answer with `cancelled` is not sent at all.
    pub(super) fn answer_stopped_question(&mut self, note: &Note<MethodOf<S>>) -> Option<CallId> {
        if S::SIDE == Side::Client || !self.is_moot(&note.effect) {
            return None;
        }
        let (answer, id) = (cancelled_answer::<S>(note)?, self.rpc.calls.next_id());
        self.rpc.inbox.push_response(id, None, Ok(answer), OVERHEAD);
        Some(id)
    }
}

/// The answer that the client owes to a cancelled question, as we would receive it.
fn cancelled_answer<S: Seat>(note: &Note<MethodOf<S>>) -> Option<S::Response> {
    let (mut text, mut tape) = (Vec::new(), Tape::default());
    S::Version::amend(&note.effect, true, None)?.write(&mut text).ok()?;
    S::decode_response(note.method, tape.parse(str::from_utf8(&text).ok()?).ok()?.root()).ok()
}
