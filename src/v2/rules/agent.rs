//! The agent's end: what a cancel, a resume and a close make it send.

use super::desk::Desk;
use super::{NUMBER, screen};
use crate::Result;
use crate::rpc::{Answer, CallId, Core, ReplyId, RequestId, RpcError, Served};
use crate::rules::{Answered, Check, Conduct, Effect, MethodOf, Note, Progress, Question};
use crate::v2::schema::*;
use crate::v2::{AgentRole, ClientRequest};
use crate::wire::json::Node;

impl Conduct for AgentRole {
    type Own = Desk;

    fn entries(desk: &Desk) -> usize {
        desk.keys + desk.replays.len() + desk.spared.len() + desk.sessions.len()
    }

    fn screen(
        desk: &Desk,
        id: &RequestId,
        is_initialize: bool,
        params: Node<'_>,
        check: &mut Check<'_>,
    ) -> Result<Option<String>, RpcError> {
        screen::id(id, check)?;
        let lowest = if desk.beside_v1 { ProtocolVersion::V1 } else { NUMBER };
        if is_initialize { screen::initialize(params, lowest, check) } else { Ok(None) }
    }

    /// A retry must not wait for the very turn that it started.
    fn skips_queue(core: &Core<Self>, request: &ClientRequest) -> bool {
        matches!(request, ClientRequest::Prompt(it, _) if core.rules.own.known_key(it).is_some())
    }

    fn is_stopping(core: &Core<Self>, session: &SessionId) -> bool {
        let ledger = &core.rules.book.ledger;
        if core.rules.own.in_background {
            return ledger.sessions.is_closing(session);
        }
        ledger.sessions.is_stopping(session)
            || ledger.works.get(session).is_some_and(|it| it.stopping)
    }

    fn called(core: &mut Core<Self>, id: CallId, _: &Effect) {
        if core.rules.own.in_background {
            core.rules.own.spared.insert(id);
        }
    }

    fn admitted(core: &mut Core<Self>, id: ReplyId, effect: &Effect) {
        if let Effect::Attach { session, replay: true, .. } = effect {
            core.rules.own.replays.entry(session.clone()).or_default().insert(id);
        }
    }

    fn opened(core: &mut Core<Self>, effect: &Effect) -> bool {
        match effect {
            Effect::Cancel(session) => core.stop_work(session, false),
            Effect::Close(root) => {
                for session in core.rules.book.ledger.sessions.tree(root) {
                    core.stop_work(&session, true);
                }
            }
            Effect::Progress(session, Progress::State(state)) => {
                let kept = core.rules.own.sessions.entry(session.clone()).or_default();
                kept.state = state.update.downcast_ref().cloned();
            }
            _ => return true,
        }
        false
    }

    fn swept(core: &mut Core<Self>) {
        let forgotten = core.rules.book.ledger.works.forgotten.get_or_insert_default();
        forgotten.drain(..).for_each(|session| core.rules.own.forget(&session));
    }

    fn responded<'a>(
        core: &mut Core<Self>,
        answered: Answered<'a, Self>,
    ) -> Option<Answered<'a, Self>> {
        core.rules.own.spared.remove(&answered.0.id);
        Some(answered)
    }

    fn answering(
        core: &mut Core<Self>,
        served: &Served<Note<MethodOf<Self>>>,
        answer: &Answer<'_>,
    ) -> Option<Result<()>> {
        let succeeds = match answer {
            Answer::Result(_) => true,
            Answer::Error(error) => served.note.is_success(error),
            Answer::Dropped => false,
        };
        match &served.note.effect {
            Effect::Prompt(session) => return core.finish_turn(session, served, answer),
            Effect::Attach { session, replay, .. } => {
                core.finish_resume(session, served.status.reply_id(), *replay, succeeds);
            }
            Effect::Close(session) if succeeds => core.finish_close(session),
            _ => {}
        }
        None
    }

    fn withdrawn(core: &mut Core<Self>, id: ReplyId) {
        if let Some(Effect::Prompt(session)) =
            core.rpc.served.get(id).map(|it| it.note.effect.clone())
        {
            core.drop_held_prompts(&session, &[id]);
        }
    }
}

impl Core<AgentRole> {
    /// Cancels the session's turns and prompts, and withdraws its questions.
    fn stop_work(&mut self, session: &SessionId, background_too: bool) {
        let mut prompts = self.stop_prompts(session);
        prompts.sort_unstable();
        self.drop_held_prompts(session, &prompts);
        let running = self.rules.own.sessions.get(session).map(|it| it.running.clone());
        for turn in running.unwrap_or_default() {
            self.mark_cancelled(turn);
            self.rpc.withdraw(turn);
        }
        let scope = Some(session.clone());
        for question in self.take_questions(scope.clone()) {
            let Question::Ours(id) = question else { continue };
            if self.rules.own.spared.contains(&id) && !background_too {
                self.rules.turns.questions.entry(scope.clone()).or_default().insert(question);
            } else {
                // With the output gone there is nobody to tell.
                drop(self.rpc.cancel_call(id));
                self.cancel_question(question, false);
            }
        }
    }

    /// Answers those of the prompts, given in order, that are still waiting for their turn.
    fn drop_held_prompts(&mut self, session: &SessionId, prompts: &[ReplyId]) {
        let queue = self.rules.turns.prompts.get_mut(session).into_iter().flatten();
        let named =
            queue.rev().filter(|(id, _)| prompts.binary_search(id).is_ok()).take(prompts.len());
        let held: Vec<_> = named.filter_map(|(id, request)| Some((*id, request.take()?))).collect();
        for (id, request) in held.into_iter().rev() {
            self.rpc.dismiss_in_order(id, Some(*request));
        }
    }

    fn finish_resume(&mut self, session: &SessionId, id: ReplyId, replay: bool, succeeds: bool) {
        let replays = &mut self.rules.own.replays;
        if replays.get_mut(session).is_some_and(|open| open.remove(&id) && open.is_empty()) {
            replays.remove(session);
            for turn in self.rules.own.ended.remove(session).unwrap_or_default() {
                self.end_turn(&Effect::Prompt(session.clone()), turn);
            }
        }
        if succeeds && replay && self.rules.book.ledger.owes_marker(session) {
            self.send_unasked(&SessionNotification::new(session, ReplayComplete::new()));
        }
        if succeeds && self.rules.book.ledger.works.get(session).is_some_and(|it| it.state_owed) {
            let last = self.rules.own.sessions.get(session).and_then(|it| it.state.clone());
            let state = last.unwrap_or_else(|| IdleStateUpdate::new().into());
            self.send_unasked(&SessionNotification::new(session, state));
        }
    }

    fn finish_close(&mut self, session: &SessionId) {
        self.end_turns_of(session);
        if self.rules.book.ledger.works.get(session).is_some_and(|work| work.busy) {
            let idle = IdleStateUpdate {
                background: self.background(session),
                ..StopReason::Cancelled.into()
            };
            self.send_unasked(&SessionNotification::new(session, StateUpdate::from(idle)));
        }
    }
}
