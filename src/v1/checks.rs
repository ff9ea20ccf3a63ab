//! The checks that have to look into version 1's own types. The method table names the rest.

use super::lesser;
use super::schema::*;
use crate::Rule;
use crate::protocol::{
    Announcement, Capability, Check, CheckParams, CheckResult, Effect, Lessening, Lesser, Outcome,
    Settings, Update,
};

impl CheckParams for PromptRequest {
    fn check(&self, check: &mut Check<'_>) -> Effect {
        let effect = check.prompt(&self.session_id, None);
        check.prompt_blocks(Rule::GateValue, self.prompt.iter().map(ContentBlock::kind));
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

    fn lessen(&self, lessening: &mut Lessening<'_>) -> Option<Lesser<Box<dyn CheckParams>>> {
        let tool_call = lesser::tool_call(self.tool_call.clone(), &lessening.check);
        Some(Lesser::Form(Box::new(Self { tool_call, ..self.clone() })))
    }
}

/// Implements [`CheckResult`] for the results that list config options.
macro_rules! listing_options {
    ($($(#[$cfg:meta])? $result:ident: |$it:ident, $check:ident| $outcome:expr;)*) => {$(
        $(#[$cfg])?
        impl CheckResult for $result {
            fn check(&self, _: &Effect, $check: &mut Check<'_>) -> Outcome {
                let $it = self;
                $outcome
            }

            fn lessen(&self, lessening: &mut Lessening<'_>) -> Option<Box<dyn CheckResult>> {
                let mut result = self.clone();
                // It is an `Option` in all but one.
                let listed: Option<&mut Vec<_>> = (&mut result.config_options).into();
                lesser::options(listed?, lessening);
                Some(Box::new(result))
            }
        }
    )*};
}

listing_options! {
    NewSessionResponse: |it, check| {
        Outcome::Created(it.session_id.clone(), settings(&it.modes, &it.config_options, check))
    };
    LoadSessionResponse: |it, check| Outcome::Attached(settings(&it.modes, &it.config_options, check));
    ResumeSessionResponse: |it, check| Outcome::Attached(settings(&it.modes, &it.config_options, check));
    SetSessionConfigOptionResponse: |it, check| {
        options(&it.config_options, check);
        Outcome::None
    };
    #[cfg(feature = "unstable")]
    ForkSessionResponse: |it, check| {
        Outcome::Created(it.session_id.clone(), settings(&it.modes, &it.config_options, check))
    };
    #[cfg(feature = "unstable")]
    SessionOptionsResponse: |it, check| {
        options(it.config_options.as_deref().unwrap_or_default(), check);
        Outcome::None
    };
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

    fn lessen(&self, session: &SessionId, lessening: &mut Lessening<'_>) -> Option<Lesser<Self>> {
        lesser::update(self, session, lessening)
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
    announce(parent, child, check)
}

pub(super) fn announce(
    parent: &SessionId,
    child: &SubagentUpdate,
    check: &mut Check<'_>,
) -> Effect {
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

/// The capability that the client needs to be shown `item`.
pub(super) fn needed_for(item: &ToolCallContent, check: &Check<'_>) -> Option<Capability> {
    match item {
        // Zed and the Claude adapter agree on that `_meta` key for terminals that the agent runs.
        ToolCallContent::Terminal(_) if !check.has(Capability::TerminalOutput) => {
            Some(Capability::Terminals)
        }
        ToolCallContent::Session(_) => Some(Capability::Subagents),
        _ => None,
    }
}

fn tool_content(content: &[ToolCallContent], check: &mut Check<'_>) {
    for item in content {
        if let Some(capability) = needed_for(item, check) {
            check.gate(Rule::GateOutput, capability);
        }
        if let ToolCallContent::Session(child) = item {
            check.session_reference(&child.session_id);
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
