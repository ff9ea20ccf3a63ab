//! The checks that have to look into version 1's own types. The method table names the rest.

use super::schema::*;
use crate::Rule;
use crate::protocol::{
    Announcement, Capability, Check, CheckParams, CheckResult, Effect, Outcome, Settings, Update,
};

impl CheckParams for PromptRequest {
    fn check(&self, check: &mut Check<'_>) -> Effect {
        let effect = check.prompt(&self.session_id, None);
        check.prompt_blocks(self.prompt.iter().map(ContentBlock::kind));
        effect
    }
}

impl CheckResult for PromptResponse {
    fn check(&self, _: &Effect, check: &mut Check<'_>) -> Outcome {
        if let reason @ StopReason::Unknown(_) = &self.stop_reason {
            check.breach(Rule::StopReason, format_args!("`{}` is no stop reason", reason.as_str()));
        }
        Outcome::None
    }

    fn amended(&self, turn_cancelled: bool) -> Option<Box<dyn CheckResult>> {
        turn_cancelled
            .then(|| Box::new(Self { stop_reason: StopReason::Cancelled, ..self.clone() }) as _)
    }
}

impl CheckParams for RequestPermissionRequest {
    fn check(&self, check: &mut Check<'_>) -> Effect {
        tool_content(self.tool_call.content.as_deref().unwrap_or_default(), check);
        check.permission(&self.session_id, &self.options, None)
    }
}

impl CheckResult for NewSessionResponse {
    fn check(&self, _: &Effect, check: &mut Check<'_>) -> Outcome {
        Outcome::Created(
            self.session_id.clone(),
            settings(&self.modes, &self.config_options, check),
        )
    }
}

impl CheckResult for LoadSessionResponse {
    fn check(&self, _: &Effect, check: &mut Check<'_>) -> Outcome {
        Outcome::Attached(settings(&self.modes, &self.config_options, check))
    }
}

impl CheckResult for ResumeSessionResponse {
    fn check(&self, _: &Effect, check: &mut Check<'_>) -> Outcome {
        Outcome::Attached(settings(&self.modes, &self.config_options, check))
    }
}

#[cfg(feature = "unstable")]
impl CheckResult for ForkSessionResponse {
    fn check(&self, _: &Effect, check: &mut Check<'_>) -> Outcome {
        Outcome::Created(
            self.session_id.clone(),
            settings(&self.modes, &self.config_options, check),
        )
    }
}

#[cfg(feature = "unstable")]
impl CheckResult for SessionOptionsResponse {
    fn check(&self, _: &Effect, check: &mut Check<'_>) -> Outcome {
        options(self.config_options.as_deref().unwrap_or_default(), check);
        Outcome::None
    }
}

impl CheckResult for SetSessionConfigOptionResponse {
    fn check(&self, _: &Effect, check: &mut Check<'_>) -> Outcome {
        options(&self.config_options, check);
        Outcome::None
    }
}

impl CheckResult for CreateTerminalResponse {
    fn check(&self, _: &Effect, _: &mut Check<'_>) -> Outcome {
        Outcome::Terminal(self.terminal_id.clone())
    }
}

impl Update for SessionUpdate {
    #[inline]
    fn check(&self, session: &SessionId, check: &mut Check<'_>) -> Effect {
        let is_chunk = matches!(
            self,
            Self::AgentMessageChunk(_) | Self::AgentThoughtChunk(_) | Self::UserMessageChunk(_)
        );
        let may_be_history =
            is_chunk || matches!(self, Self::ToolCall(_) | Self::ToolCallUpdate(_));
        let early = check.session_for_update(session, may_be_history);
        let effect = if is_chunk { Effect::None } else { update(self, session, check) };
        early.unwrap_or(effect)
    }
}

fn update(update: &SessionUpdate, session: &SessionId, check: &mut Check<'_>) -> Effect {
    use SessionUpdate as U;
    let mut gate = |capability| check.gate(Rule::GateOutput, capability);
    match update {
        U::ToolCall(call) => tool_content(&call.content, check),
        U::ToolCallUpdate(call) => tool_content(call.content.as_deref().unwrap_or_default(), check),
        U::PlanUpdate(_) | U::PlanRemoved(_) => gate(Capability::Plans),
        U::Notice(_) => gate(Capability::Notices),
        U::CompactionUpdate(_) | U::CompactionSummaryChunk(_) => gate(Capability::Compaction),
        U::SessionMessage(it) => {
            gate(Capability::Subagents);
            check.session_message(session, &it.sender_session_id, &it.recipient_session_id);
        }
        U::SessionMessageChunk(_) => gate(Capability::Subagents),
        U::SubagentUpdate(child) => return subagent(session, child, check),
        U::ConfigOptionUpdate(it) => {
            options(&it.config_options, check);
            return Effect::Options(session.clone());
        }
        #[cfg(feature = "unstable")]
        U::CursorUpdate(cursor) => return check.cursor(session, cursor),
        #[cfg(feature = "unstable")]
        U::PromptSuggestionsUpdate(it) => {
            check.suggested_blocks(
                it.suggestions.iter().flat_map(|it| &it.prompt).map(ContentBlock::kind),
            );
        }
        U::Unknown(update) => _ = check.takes_unknown(update.tag()),
        _ => {}
    }
    Effect::None
}

fn subagent(parent: &SessionId, child: &SubagentUpdate, check: &mut Check<'_>) -> Effect {
    if !check.has(Capability::Subagents) {
        check.gate(Rule::GateOutput, Capability::Subagents);
        return Effect::None;
    }
    let cancelled = matches!(
        child.state.as_set(),
        Some(StateUpdate::Idle(IdleStateUpdate { reason: Some(IdleReason::Cancelled), .. }))
    );
    let (capabilities, cwd) = (child.capabilities.clone(), child.cwd.clone());
    check.subagent(Announcement {
        parent: parent.clone(),
        id: child.session_id.clone(),
        capabilities,
        cwd,
        cancelled,
    })
}

fn tool_content(content: &[ToolCallContent], check: &mut Check<'_>) {
    for item in content {
        match item {
            // Zed and the Claude adapter agree on that `_meta` key for terminals that the agent runs.
            ToolCallContent::Terminal(_) if !check.has(Capability::TerminalOutput) => {
                check.gate(Rule::GateOutput, Capability::Terminals);
            }
            ToolCallContent::Session(child) => {
                check.gate(Rule::GateOutput, Capability::Subagents);
                check.session_reference(&child.session_id);
            }
            _ => {}
        }
    }
}

fn settings(
    modes: &Option<SessionModeState>,
    offered: &Option<Vec<SessionConfigOption>>,
    check: &mut Check<'_>,
) -> Settings {
    options(offered.as_deref().unwrap_or_default(), check);
    let ids = |modes: &SessionModeState| {
        modes.available_modes.iter().map(|mode| mode.id.as_str().into()).collect()
    };
    Settings::new(modes.as_ref().map(ids), offered.is_some())
}

fn options(options: &[SessionConfigOption], check: &mut Check<'_>) {
    if options.iter().any(|option| matches!(option.kind, SessionConfigKind::Boolean(_))) {
        check.gate(Rule::GateOutput, Capability::BooleanOptions);
    }
}
