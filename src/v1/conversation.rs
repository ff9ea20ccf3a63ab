//! What version 1's messages mean for a [`Conversation`].

use super::schema::{self as wire, SessionUpdate};
use super::{AgentResponse, reused_ids};
use crate::Result;
use crate::conversation::{self as view, Author, Block, Conversation, Fold, Status, Stop};

view::common_views!(id);

impl Fold for SessionUpdate {
    fn fold(self, conversation: &mut Conversation) {
        let is_users = matches!(self, Self::UserMessageChunk(_));
        conversation.route(self, is_users, fold_update);
    }
}

fn fold_update(update: SessionUpdate, conversation: &mut Conversation) {
    match update {
        SessionUpdate::UserMessageChunk(chunk) => fold_chunk(conversation, Author::User, chunk),
        SessionUpdate::AgentMessageChunk(chunk) => fold_chunk(conversation, Author::Agent, chunk),
        SessionUpdate::AgentThoughtChunk(chunk) => fold_chunk(conversation, Author::Thought, chunk),
        SessionUpdate::ToolCall(call) => announce_tool_call(conversation, as_update(call)),
        SessionUpdate::ToolCallUpdate(update) => {
            reused_ids::before_call_update(conversation, &update);
            fold_tool_call(conversation, update);
        }
        SessionUpdate::Plan(plan) => conversation.set_plan(None, steps(plan.entries)),
        SessionUpdate::PlanUpdate(update) => fold_plan(conversation, update),
        SessionUpdate::PlanRemoved(removed) => conversation.remove_plan(removed.plan_id),
        SessionUpdate::AvailableCommandsUpdate(update) => {
            conversation.set_commands(convert(update.available_commands));
        }
        SessionUpdate::CurrentModeUpdate(update) => {
            conversation.set_mode(update.current_mode_id.as_str())
        }
        SessionUpdate::ConfigOptionUpdate(update) => {
            conversation.set_settings(settings(&update.config_options));
        }
        SessionUpdate::SessionInfoUpdate(info) => {
            conversation.set_info(info.title, info.updated_at)
        }
        SessionUpdate::UsageUpdate(usage) => {
            // The cost is a running total, which agents leave out of most updates.
            let cost = usage.cost.or_else(|| conversation.usage().cost.clone());
            let (used, size) = (Some(usage.used), Some(usage.size));
            conversation.set_usage(view::Usage { used, size, cost, meta: None });
        }
        SessionUpdate::Notice(notice) => conversation.set_notice(notice),
        SessionUpdate::CompactionUpdate(update) => {
            if update.status == wire::CompactionStatus::InProgress {
                reused_ids::before_compacting(conversation, &update.compaction_id);
            }
            conversation.edit_compaction(update.compaction_id, |compaction| {
                compaction.status = update.status;
                patch_content(&mut compaction.summary, update.summary);
                update.error.apply(&mut compaction.error);
                update.meta.apply(&mut compaction.meta);
            });
        }
        SessionUpdate::CompactionSummaryChunk(chunk) => {
            reused_ids::before_compacting(conversation, &chunk.compaction_id);
            conversation.append_summary(chunk.compaction_id, chunk.content.into());
        }
        SessionUpdate::SubagentUpdate(update) => {
            conversation.edit_subagent(update.session_id.clone(), |child| {
                patch_subagent(child, *update).apply(&mut child.meta);
            });
        }
        SessionUpdate::SessionMessage(update) => {
            reused_ids::before_session_message(conversation, &update);
            conversation.edit_message(Author::Session, update.message_id.clone(), |message| {
                patch_session_message(message, update).apply(&mut message.meta);
            });
        }
        SessionUpdate::SessionMessageChunk(chunk) => {
            reused_ids::before_chunk(conversation, Author::Session, &chunk.message_id);
            let id = Some(chunk.message_id);
            conversation.append_message(Author::Session, id, chunk.content.into());
        }
        #[cfg(feature = "unstable")]
        SessionUpdate::PromptSuggestionsUpdate(_) | SessionUpdate::CursorUpdate(_) => {}
        SessionUpdate::Unknown(_) => {}
    }
}

fn fold_chunk(conversation: &mut Conversation, author: Author, chunk: wire::ContentChunk) {
    let block = Block::from(chunk.content);
    // Qwen Code sends empty chunks, only to carry `_meta`.
    if block.as_text() == Some("") || author == Author::User && conversation.take_echo(&block) {
        return;
    }
    if author == Author::User {
        conversation.hear_user(chunk.message_id.as_ref());
    }
    if let Some(id) = &chunk.message_id {
        reused_ids::before_chunk(conversation, author, id);
    }
    conversation.append_message(author, chunk.message_id, block);
}

/// An announcement may follow the permission request that made its call, so it patches too.
fn as_update(call: wire::ToolCall) -> wire::ToolCallUpdate {
    wire::ToolCallUpdate {
        tool_call_id: call.tool_call_id,
        title: Some(call.title),
        name: call.name,
        kind: call.kind,
        status: call.status,
        content: Some(call.content).filter(|content| !content.is_empty()),
        locations: Some(call.locations).filter(|locations| !locations.is_empty()),
        raw_input: call.raw_input,
        raw_output: call.raw_output,
        meta: call.meta,
        unknown: call.unknown,
    }
}

fn announce_tool_call(conversation: &mut Conversation, call: wire::ToolCallUpdate) {
    reused_ids::before_call(conversation, &call);
    fold_tool_call(conversation, call);
}

fn fold_tool_call(conversation: &mut Conversation, update: wire::ToolCallUpdate) {
    fn replace<T>(held: &mut T, value: Option<T>) {
        if let Some(value) = value {
            *held = value;
        }
    }
    conversation.edit_tool_call(update.tool_call_id, |call| {
        replace(&mut call.title, update.title);
        replace(&mut call.name, update.name.map(Some));
        replace(&mut call.kind, update.kind);
        replace(&mut call.status, update.status.map(|status| Status::from_wire(status.as_str())));
        replace(&mut call.content, update.content.map(convert));
        replace(&mut call.locations, update.locations.map(convert));
        replace(&mut call.raw_input, update.raw_input.map(Some));
        replace(&mut call.raw_output, update.raw_output.map(Some));
        replace(&mut call.meta, update.meta.map(Some));
    });
}

fn convert<T, V: From<T>>(items: Vec<T>) -> Vec<V> {
    items.into_iter().map(V::from).collect()
}

impl From<wire::ToolCallContent> for view::ToolContent {
    fn from(content: wire::ToolCallContent) -> Self {
        match content {
            wire::ToolCallContent::Content(content) => Self::Block(content.content.into()),
            wire::ToolCallContent::Diff(wire::Diff { path, old_text, new_text, .. }) => {
                Self::Diff(view::Diff { path, old_text, new_text })
            }
            wire::ToolCallContent::Terminal(terminal) => Self::Terminal(terminal.terminal_id),
            wire::ToolCallContent::Session(session) => Self::Session(session.session_id),
            wire::ToolCallContent::Unknown(unknown) => Self::Unknown(unknown),
        }
    }
}

impl From<wire::AvailableCommand> for view::Command {
    fn from(command: wire::AvailableCommand) -> Self {
        let hint = command.input.map(|wire::AvailableCommandInput::Unstructured(input)| input.hint);
        Self { name: command.name, description: command.description, hint }
    }
}

impl Fold for &wire::PromptRequest {
    fn fold(self, conversation: &mut Conversation) {
        conversation.start_turn(self.prompt.iter().cloned().collect());
    }
}

impl Fold for &wire::PromptResponse {
    fn fold(self, conversation: &mut Conversation) {
        conversation.end_turn(Stop::from_wire(self.stop_reason.as_str()));
    }
}

impl Fold for &Result<wire::PromptResponse> {
    fn fold(self, conversation: &mut Conversation) {
        match self {
            Ok(response) => response.fold(conversation),
            Err(error) => conversation.fail_turn(error),
        }
    }
}

impl Fold for &wire::RequestPermissionRequest {
    fn fold(self, conversation: &mut Conversation) {
        conversation.fold_live(|it| announce_tool_call(it, self.tool_call.clone()));
    }
}

impl Fold for &wire::LoadSessionRequest {
    fn fold(self, conversation: &mut Conversation) {
        conversation.start_replay();
    }
}

impl Fold for &Result<wire::LoadSessionResponse> {
    fn fold(self, conversation: &mut Conversation) {
        match self {
            Ok(response) => response.fold(conversation),
            Err(error) => conversation.fail_replay(error),
        }
    }
}

impl Fold for &wire::ResumeSessionRequest {
    fn fold(self, conversation: &mut Conversation) {
        conversation.leave_replay();
        conversation.forget_subagents();
    }
}

impl Fold for &wire::SetSessionModeRequest {
    fn fold(self, conversation: &mut Conversation) {
        conversation.set_mode(self.mode_id.as_str());
    }
}

fn fold_setup(
    conversation: &mut Conversation,
    modes: Option<&wire::SessionModeState>,
    options: Option<&[wire::SessionConfigOption]>,
) {
    if let Some(modes) = modes {
        let mode = |mode: &wire::SessionMode| view::Mode {
            id: mode.id.to_string(),
            name: mode.name.clone(),
            description: mode.description.clone(),
        };
        conversation.set_modes(modes.available_modes.iter().map(mode).collect());
        conversation.set_mode(modes.current_mode_id.as_str());
    }
    if let Some(options) = options {
        conversation.set_settings(settings(options));
    }
}

macro_rules! setup_responses {
    ($($(#[$cfg:meta])? $response:ident after $($step:ident)and*,)*) => {$(
        $(#[$cfg])?
        impl Fold for &wire::$response {
            fn fold(self, conversation: &mut Conversation) {
                $(conversation.$step();)*
                fold_setup(conversation, self.modes.as_ref(), self.config_options.as_deref());
            }
        }
    )*};
}

setup_responses! {
    NewSessionResponse after leave_replay,
    LoadSessionResponse after finish_replay and end_turn_if_idle,
    ResumeSessionResponse after leave_replay,
    #[cfg(feature = "unstable")]
    ForkSessionResponse after leave_replay,
}

impl Fold for &AgentResponse {
    fn fold(self, conversation: &mut Conversation) {
        match self {
            AgentResponse::NewSession(response) => response.fold(conversation),
            AgentResponse::LoadSession(response) => response.fold(conversation),
            AgentResponse::ResumeSession(response) => response.fold(conversation),
            #[cfg(feature = "unstable")]
            AgentResponse::ForkSession(response) => response.fold(conversation),
            AgentResponse::Prompt(response) => response.fold(conversation),
            AgentResponse::SetSessionConfigOption(response) => response.fold(conversation),
            AgentResponse::SetSessionTitle(response) => response.fold(conversation),
            _ => {}
        }
    }
}
