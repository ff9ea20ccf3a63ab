//! What each update may hold, and the few that change what the rules know.

use std::sync::Arc;

use super::V2;
use super::common::announcement;
use super::gates::distinct;
use crate::Rule;
use crate::rules::{Check, Effect, Item, Ledger, Progress, Reported};
use crate::v2::schema::*;

impl V2 {
    #[inline]
    pub(super) fn update(
        &self,
        ledger: &Ledger,
        session: &SessionId,
        update: &SessionUpdate,
        check: &mut Check<'_>,
    ) -> Effect {
        use SessionUpdate as U;
        // A session may be at work as it is resumed, so only what the user said is surely history.
        let is_history = matches!(update, U::UserMessage(_) | U::UserMessageChunk(_));
        let early = ledger.check_update(session, is_history && !ledger.is_busy(session), check);
        let effect = match update {
            U::AgentMessageChunk(_) | U::AgentThoughtChunk(_) | U::TerminalOutputChunk(_) => {
                Effect::None
            }
            _ => self.kind(ledger, session, update, check),
        };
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
        let mut progress = None;
        match update {
            // Only the client matches an echo with its prompt.
            U::UserMessage(UserMessage { message_id, .. })
            | U::UserMessageChunk(ContentChunk { message_id, .. })
                if !check.ours =>
            {
                progress = Some(Progress::Inserted(message_id.clone()));
            }
            U::StateUpdate(state) => progress = Some(state_progress(ledger, session, state, check)),
            U::ToolCallUpdate(call) => {
                check_references(ledger, call.content.as_set().map_or(&[], Vec::as_slice), check);
                progress = tool_call_progress(ledger, session, call);
            }
            U::ToolCallContentChunk(chunk) => {
                check_references(ledger, std::slice::from_ref(&chunk.content), check);
            }
            U::TerminalUpdate(terminal) => {
                let offer = offer(&terminal.capabilities, |it| it.cancel.is_some());
                let (item, ended) = (
                    || Item::Terminal(terminal.terminal_id.clone()),
                    terminal.exit_status.as_set().is_some(),
                );
                progress = item_progress(ledger, session, item, offer, ended);
            }
            U::ReplayComplete(_) => {
                if ledger.works.get(session).is_none_or(|work| work.markers_owed == 0) {
                    check.breach(Rule::ResumeMarker, "no replay of the session is unfinished");
                }
                progress = Some(Progress::ReplayComplete);
            }
            U::SessionMessage(it) => {
                let ends = [&it.sender_session_id, &it.recipient_session_id].map(Patch::as_set);
                ledger.check_message(session, ends, check);
            }
            U::SubagentUpdate(child) => {
                return ledger.check_child(announcement(session, child), check);
            }
            U::AvailableCommandsUpdate(update) => {
                check_commands(&update.available_commands, check);
                #[cfg(feature = "unstable")]
                if self.gate_skill_entries(&update.available_commands, check) {
                    ledger.check_switch("a `skill` entry", check);
                }
            }
            U::ConfigOptionUpdate(update) => {
                check_options(&update.config_options, check);
                return Effect::Options(session.clone());
            }
            #[cfg(feature = "unstable")]
            U::CursorUpdate(_) | U::PromptSuggestionsUpdate(_) => {
                return self.unstable_update(ledger, session, update, check);
            }
            U::Unknown(update) => _ = check.takes_unknown(update.tag()),
            _ => {}
        }
        progress.map_or(Effect::None, |progress| Effect::Progress(session.clone(), progress))
    }
}

fn state_progress(
    ledger: &Ledger,
    session: &SessionId,
    state: &StateUpdate,
    check: &mut Check<'_>,
) -> Progress {
    let work = ledger.works.get(session);
    let listed = work.is_some_and(|work| work.lists_background);
    let lists_background =
        state.background().is_some() || (listed && matches!(state, StateUpdate::Other(_)));
    if listed && !lists_background {
        check.breach(Rule::BackgroundList, "the state before this one listed background work");
    }
    // The peer's failure may have crossed our cancel.
    if check.ours
        && work.is_some_and(|work| work.stopping)
        && matches!(
            state,
            StateUpdate::Idle(IdleStateUpdate { reason: Some(StopReason::Error(_)), .. })
        )
    {
        check.breach(Rule::CancelConfirm, "the work was cancelled");
    }
    let busy = !matches!(state, StateUpdate::Idle(_));
    Progress::State(Reported { busy, lists_background, update: Arc::new(state.clone()) })
}

pub(super) fn tool_call_progress(
    ledger: &Ledger,
    session: &SessionId,
    call: &ToolCallUpdate,
) -> Option<Progress> {
    use ToolCallStatus::{Cancelled, Completed, Failed};
    let ended = matches!(call.status, Patch::Set(Completed | Failed | Cancelled));
    let offer = offer(&call.capabilities, |it| it.cancel.is_some());
    item_progress(ledger, session, || Item::ToolCall(call.tool_call_id.clone()), offer, ended)
}

/// Whether an item offers to be cancelled, if its update says.
fn offer<T>(capabilities: &Patch<T>, cancels: impl FnOnce(&T) -> bool) -> Option<bool> {
    (!capabilities.is_keep()).then(|| capabilities.as_set().is_some_and(cancels))
}

fn item_progress(
    ledger: &Ledger,
    session: &SessionId,
    item: impl FnOnce() -> Item,
    offer: Option<bool>,
    ended: bool,
) -> Option<Progress> {
    let (cancellable, item) = (if ended { false } else { offer? }, item());
    (cancellable || ledger.works.is_cancellable(session, &item))
        .then_some(Progress::Cancellable(item, cancellable))
}

fn check_references(ledger: &Ledger, content: &[ToolCallContent], check: &mut Check<'_>) {
    for item in content {
        if let ToolCallContent::Session(child) = item {
            ledger.check_reference(&child.session_id, check);
        }
    }
}

pub(super) fn check_commands(commands: &[AvailableCommand], check: &mut Check<'_>) {
    let mut names = commands.iter().filter_map(|command| match command {
        AvailableCommand::Command(command) => Some(&command.name),
        #[cfg(feature = "unstable")]
        AvailableCommand::Skill(skill) => Some(&skill.name),
        _ => None,
    });
    if !distinct(names.clone()) || names.any(|name| name.contains(char::is_whitespace)) {
        check.breach(Rule::Commands, "a command's name is repeated, or holds whitespace");
    }
}

pub(super) fn check_options(options: &[SessionConfigOption], check: &mut Check<'_>) {
    if !distinct(options.iter().map(|option| &option.config_id)) {
        check.breach(Rule::ConfigOptions, "two options have one id");
    }
    for option in options {
        let SessionConfigKind::Select(select) = &option.kind else { continue };
        let values: Vec<_> = match &select.options {
            SessionConfigSelectOptions::Ungrouped(choices) => {
                choices.iter().map(|it| &it.value).collect()
            }
            SessionConfigSelectOptions::Grouped(groups) => {
                groups.iter().flat_map(|group| &group.options).map(|it| &it.value).collect()
            }
        };
        if !values.contains(&&select.current_value) || !distinct(values) {
            let detail =
                format!("`{}` repeats a value, or lacks its current one", option.config_id);
            check.breach(Rule::ConfigOptions, detail);
        }
    }
}
