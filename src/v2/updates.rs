//! What version 2's updates mean to the rules, and how it spells the reports that the rules make.

use super::checks;
use super::schema::*;
use crate::protocol::{
    ActivityChange, Announcement, Check, Effect, Item, StateKind, Update, WorkReport,
};
#[cfg(feature = "unstable")]
use crate::protocol::{Lessening, Lesser};
use crate::wire::Encoded;

impl Update for SessionUpdate {
    #[inline]
    fn check(&self, session: &SessionId, check: &mut Check<'_>) -> Effect {
        // A session may be at work as it is resumed, so only what the user said is surely history.
        let early = check.session_for_update(
            session,
            matches!(self, Self::UserMessage(_) | Self::UserMessageChunk(_)),
        );
        let effect = match self {
            Self::AgentMessageChunk(_)
            | Self::AgentThoughtChunk(_)
            | Self::TerminalOutputChunk(_) => Effect::None,
            _ => update(self, session, check),
        };
        early.unwrap_or(effect)
    }

    /// Every client takes all that is stable in this version.
    #[cfg(feature = "unstable")]
    fn lessen(&self, _: &SessionId, lessening: &mut Lessening<'_>) -> Option<Lesser<Self>> {
        let check = &mut lessening.check;
        Some(match self.clone() {
            Self::AvailableCommandsUpdate(mut it) => {
                checks::without_skills(&mut it.available_commands);
                Lesser::Form(it.into())
            }
            Self::PromptSuggestionsUpdate(mut it) if check.has(crate::Capability::Suggestions) => {
                it.suggestions
                    .retain(|it| it.prompt.iter().all(|block| check.may_suggest(block.kind())));
                Lesser::Form(it.into())
            }
            Self::PromptSuggestionsUpdate(_) | Self::CursorUpdate(_) => {
                Lesser::Omitted(Effect::None)
            }
            _ => return None,
        })
    }

    #[inline]
    fn ends_message(&self) -> bool {
        matches!(self, Self::ToolCallUpdate(_) | Self::UserMessage(_) | Self::UserMessageChunk(_))
    }

    /// A state repeats the background work that was last reported, unless it lists its own.
    fn of_work(report: WorkReport<'_>, last: Option<&Encoded>) -> Option<Self> {
        let last = last.and_then(Encoded::decode::<StateUpdate>);
        let background = last.as_ref().and_then(StateUpdate::background).map(<[_]>::to_vec);
        let state: StateUpdate = match report {
            WorkReport::ReplayComplete => return Some(ReplayComplete::new().into()),
            WorkReport::Current => last.unwrap_or_else(|| IdleStateUpdate::new().into()),
            WorkReport::Running => RunningStateUpdate { background, ..Default::default() }.into(),
            WorkReport::RequiresAction => {
                RequiresActionStateUpdate { background, ..Default::default() }.into()
            }
            WorkReport::Idle { given, reason } => {
                let idle: IdleStateUpdate = given.and_then(Encoded::decode).unwrap_or_default();
                let (reason, background) = (reason.or(idle.reason), idle.background.or(background));
                IdleStateUpdate { reason, background, ..idle }.into()
            }
        };
        Some(state.into())
    }
}

fn update(update: &SessionUpdate, session: &SessionId, check: &mut Check<'_>) -> Effect {
    use SessionUpdate as U;
    let mut change = None;
    match update {
        // Only the client matches an echo with its prompt.
        U::UserMessage(UserMessage { message_id, .. })
        | U::UserMessageChunk(ContentChunk { message_id, .. })
            if !check.is_ours() =>
        {
            change = Some(ActivityChange::Inserted(message_id.clone()));
        }
        U::StateUpdate(state) => {
            change = Some(check.work_state(
                session,
                state_kind(state),
                state.background().is_some(),
                state,
            ));
        }
        U::ToolCallUpdate(call) => {
            session_references(call.content.as_set().map_or(&[], Vec::as_slice), check);
            change = tool_call_change(session, call, check);
        }
        U::ToolCallContentChunk(chunk) => {
            session_references(std::slice::from_ref(&chunk.content), check)
        }
        U::TerminalUpdate(it) => {
            let (item, ended) =
                (|| Item::Terminal(it.terminal_id.clone()), it.exit_status.as_set().is_some());
            change = check.item(
                session,
                item,
                offers_cancel(&it.capabilities, |it| it.cancel.is_some()),
                ended,
            );
        }
        U::ReplayComplete(_) => change = Some(check.replay_complete(session)),
        U::SessionMessage(it) => {
            check.session_message(session, &it.sender_session_id, &it.recipient_session_id)
        }
        U::SubagentUpdate(it) => {
            let (id, capabilities, cwd) =
                (it.session_id.clone(), it.capabilities.clone(), it.cwd.clone());
            return check.subagent(Announcement {
                parent: session.clone(),
                id,
                capabilities,
                cwd,
                cancelled: false,
            });
        }
        U::AvailableCommandsUpdate(it) => checks::commands(&it.available_commands, check),
        U::ConfigOptionUpdate(it) => {
            checks::options(&it.config_options, check);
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
    change.map_or(Effect::None, |change| Effect::Activity(session.clone(), change))
}

fn state_kind(state: &StateUpdate) -> StateKind {
    match state {
        StateUpdate::Idle(IdleStateUpdate { reason: Some(StopReason::Error(_)), .. }) => {
            StateKind::Failed
        }
        StateUpdate::Idle(_) => StateKind::Idle,
        StateUpdate::Other(_) => StateKind::Unknown,
        _ => StateKind::Busy,
    }
}

pub(super) fn tool_call_change(
    session: &SessionId,
    call: &ToolCallUpdate,
    check: &Check<'_>,
) -> Option<ActivityChange> {
    use ToolCallStatus::{Cancelled, Completed, Failed};
    let ended = matches!(call.status, Patch::Set(Completed | Failed | Cancelled));
    let offer = offers_cancel(&call.capabilities, |it| it.cancel.is_some());
    check.item(session, || Item::ToolCall(call.tool_call_id.clone()), offer, ended)
}

/// Whether an item offers to be cancelled, if its update says.
fn offers_cancel<T>(capabilities: &Patch<T>, cancels: impl FnOnce(&T) -> bool) -> Option<bool> {
    (!capabilities.is_keep()).then(|| capabilities.as_set().is_some_and(cancels))
}

fn session_references(content: &[ToolCallContent], check: &mut Check<'_>) {
    for item in content {
        if let ToolCallContent::Session(child) = item {
            check.session_reference(&child.session_id);
        }
    }
}
