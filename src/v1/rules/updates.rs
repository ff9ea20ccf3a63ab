//! Which updates a client takes, and the few that change what the rules know.

use super::V1;
use super::common::announcement;
use crate::Rule;
use crate::rules::{Check, Child, Effect, Ledger};
use crate::v1::schema::*;

impl V1 {
    #[inline]
    pub(super) fn update(
        &self,
        ledger: &Ledger,
        session: &SessionId,
        update: &SessionUpdate,
        check: &mut Check<'_>,
    ) -> Effect {
        use SessionUpdate as U;
        let is_chunk = matches!(
            update,
            U::AgentMessageChunk(_) | U::AgentThoughtChunk(_) | U::UserMessageChunk(_)
        );
        let is_history = is_chunk || matches!(update, U::ToolCall(_) | U::ToolCallUpdate(_));
        let early = ledger.check_update(session, is_history, check);
        let effect =
            if is_chunk { Effect::None } else { self.kind(ledger, session, update, check) };
        early.unwrap_or(effect)
    }

    fn kind(
        &self,
        ledger: &Ledger,
        session: &SessionId,
        update: &SessionUpdate,
        check: &mut Check<'_>,
    ) -> Effect {
        use SessionUpdate as U;
        let client = &self.client.client_capabilities;
        let mut gate = |advertised, path| check.gate(Rule::GateOutput, advertised, path);
        match update {
            U::ToolCall(call) => self.gate_tool_content(ledger, &call.content, check),
            U::ToolCallUpdate(call) => {
                self.gate_tool_content(ledger, call.content.as_deref().unwrap_or_default(), check);
            }
            U::PlanUpdate(_) | U::PlanRemoved(_) => gate(client.plan.is_some(), "plan"),
            U::Notice(_) => gate(self.client_session(|it| it.notices.is_some()), "session.notices"),
            U::CompactionUpdate(_) | U::CompactionSummaryChunk(_) => {
                gate(self.client_session(|it| it.compaction.is_some()), "session.compaction");
            }
            U::SessionMessage(message) => {
                gate(client.subagents.is_some(), "subagents");
                let ends =
                    [message.sender_session_id.as_set(), message.recipient_session_id.as_set()];
                ledger.check_message(session, ends, check);
            }
            U::SessionMessageChunk(_) => gate(client.subagents.is_some(), "subagents"),
            #[cfg(feature = "unstable")]
            U::CursorUpdate(_) | U::PromptSuggestionsUpdate(_) => {
                return self.unstable_update(ledger, session, update, check);
            }
            U::Unknown(update) => _ = check.takes_unknown(update.tag()),
            U::SubagentUpdate(child) if client.subagents.is_some() => {
                let cancelled = matches!(
                    child.state.as_set(),
                    Some(StateUpdate::Idle(idle)) if matches!(idle.reason, Some(IdleReason::Cancelled))
                );
                return ledger
                    .check_child(Child { cancelled, ..announcement(session, child) }, check);
            }
            U::SubagentUpdate(_) => gate(false, "subagents"),
            U::ConfigOptionUpdate(update) => {
                self.gate_options(&update.config_options, check);
                return Effect::Options(session.clone());
            }
            _ => {}
        }
        Effect::None
    }
}
