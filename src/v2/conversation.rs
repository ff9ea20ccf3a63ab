//! What version 2's messages mean for a [`Conversation`].

use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT as BASE64;

use super::schema::{self as wire, Meta, Patch, SessionUpdate};
use super::{AgentResponse, PromptAndWait, TurnEnd};
use crate::Result;
use crate::conversation::{self as view, Author, Conversation, Fold, State, Status, Stop};

view::common_views!(config_id, #[cfg(feature = "unstable")] wire::ContentBlock::Skill(skill) => view::Block::Text(format!("/{}", skill.name)));

impl Fold for SessionUpdate {
    fn fold(self, conversation: &mut Conversation) {
        if let Self::ReplayComplete(_) = self {
            return conversation.finish_replay();
        }
        let is_users = user_message(&self).is_some();
        conversation.route(self, is_users, fold_update);
    }
}

fn user_message(update: &SessionUpdate) -> Option<&wire::MessageId> {
    match update {
        SessionUpdate::UserMessage(it) => Some(&it.message_id),
        SessionUpdate::UserMessageChunk(it) => Some(&it.message_id),
        _ => None,
    }
}

/// Ids name their entities for the whole session here, so unlike in version 1 none is released.
fn fold_update(update: SessionUpdate, conversation: &mut Conversation) {
    if let Some(id) = user_message(&update) {
        conversation.hear_user(Some(id));
    }
    let mut chunk = |author, chunk: wire::ContentChunk| {
        conversation.append_message(author, Some(chunk.message_id), chunk.content.into());
    };
    match update {
        SessionUpdate::UserMessageChunk(it) => chunk(Author::User, it),
        SessionUpdate::AgentMessageChunk(it) => chunk(Author::Agent, it),
        SessionUpdate::AgentThoughtChunk(it) => chunk(Author::Thought, it),
        SessionUpdate::UserMessage(it) => {
            fold_message(conversation, Author::User, it.message_id, it.content, it.meta)
        }
        SessionUpdate::AgentMessage(it) => {
            fold_message(conversation, Author::Agent, it.message_id, it.content, it.meta)
        }
        SessionUpdate::AgentThought(it) => {
            fold_message(conversation, Author::Thought, it.message_id, it.content, it.meta)
        }
        SessionUpdate::SessionMessage(it) => {
            conversation.edit_message(Author::Session, it.message_id.clone(), |message| {
                merge(patch_session_message(message, it), &mut message.meta);
            })
        }
        SessionUpdate::SessionMessageChunk(it) => {
            chunk(Author::Session, wire::ContentChunk::new(it.message_id, it.content));
        }
        SessionUpdate::StateUpdate(state) => {
            conversation.set_background(
                state.background().map(|list| list.iter().map(background).collect()),
            );
            conversation.report_state(state.into());
        }
        SessionUpdate::ToolCallUpdate(update) => fold_tool_call(conversation, update),
        SessionUpdate::ToolCallContentChunk(it) => {
            conversation
                .edit_tool_call(it.tool_call_id, |call| call.content.push(it.content.into()));
        }
        SessionUpdate::TerminalUpdate(update) => fold_terminal(conversation, *update),
        SessionUpdate::TerminalOutputChunk(it) => {
            conversation.append_output(it.terminal_id, |terminal| append(terminal, &it.data));
        }
        SessionUpdate::PlanUpdate(plan) => fold_plan(conversation, plan),
        SessionUpdate::PlanRemoved(it) => conversation.remove_plan(it.plan_id),
        SessionUpdate::AvailableCommandsUpdate(it) => {
            conversation.set_commands(commands(&it.available_commands))
        }
        SessionUpdate::ConfigOptionUpdate(it) => {
            conversation.set_settings(settings(&it.config_options))
        }
        SessionUpdate::SessionInfoUpdate(info) => {
            conversation.set_info(info.title, info.updated_at);
            if !info.meta.is_keep() {
                conversation.edit_meta(|meta| merge(info.meta, meta));
            }
        }
        SessionUpdate::UsageUpdate(update) => {
            let mut usage = conversation.usage().clone();
            update.used.apply(&mut usage.used);
            update.size.apply(&mut usage.size);
            update.cost.apply(&mut usage.cost);
            merge(update.meta, &mut usage.meta);
            conversation.set_usage(usage);
        }
        SessionUpdate::Notice(it) => conversation.set_notice(it),
        SessionUpdate::CompactionUpdate(it) => {
            conversation.edit_compaction(it.compaction_id, |compaction| {
                or_default(
                    it.status,
                    &mut compaction.status,
                    wire::CompactionStatus::InProgress,
                    |it| it,
                );
                patch_content(&mut compaction.summary, it.summary);
                it.error.apply(&mut compaction.error);
                merge(it.meta, &mut compaction.meta);
            })
        }
        SessionUpdate::CompactionSummaryChunk(it) => {
            conversation.append_summary(it.compaction_id, it.content.into())
        }
        SessionUpdate::SubagentUpdate(it) => {
            conversation.edit_subagent(it.session_id.clone(), |child| {
                merge(patch_subagent(child, *it), &mut child.meta);
            })
        }
        _ => {}
    }
}

/// Patches `_meta` key by key.
fn merge(patch: Patch<Meta>, held: &mut Option<Meta>) {
    let Patch::Set(changes) = patch else { return patch.apply(held) };
    let meta = held.get_or_insert_default();
    for (key, value) in changes {
        if value.is_null() {
            meta.remove(&key)
        } else {
            meta.insert(key, value)
        };
    }
}

/// Patches a field that null puts back to its default.
fn or_default<W, V>(patch: Patch<W>, held: &mut V, default: V, view: impl FnOnce(W) -> V) {
    match patch {
        Patch::Keep => {}
        Patch::Clear => *held = default,
        Patch::Set(value) => *held = view(value),
    }
}

fn fold_message(
    conversation: &mut Conversation,
    author: Author,
    id: wire::MessageId,
    content: Patch<Vec<wire::ContentBlock>>,
    meta: Patch<Meta>,
) {
    conversation.edit_message(author, id, |message| {
        patch_content(&mut message.content, content);
        merge(meta, &mut message.meta);
    });
}

fn fold_tool_call(conversation: &mut Conversation, update: wire::ToolCallUpdate) {
    fn all<W, V: From<W>>(items: Vec<W>) -> Vec<V> {
        items.into_iter().map(V::from).collect()
    }
    conversation.edit_tool_call(update.tool_call_id, |call| {
        or_default(update.title, &mut call.title, String::new(), |it| it);
        or_default(update.kind, &mut call.kind, wire::ToolKind::Other, |it| it);
        or_default(update.status, &mut call.status, Status::Pending, |it| {
            Status::from_wire(it.as_str())
        });
        or_default(update.content, &mut call.content, Vec::new(), all);
        or_default(update.locations, &mut call.locations, Vec::new(), all);
        or_default(update.capabilities, &mut call.can_cancel, false, |it| it.cancel.is_some());
        call.can_cancel &= !call.status.is_finished();
        update.name.apply(&mut call.name);
        update.raw_input.apply(&mut call.raw_input);
        update.raw_output.apply(&mut call.raw_output);
        merge(update.meta, &mut call.meta);
    });
}

fn fold_terminal(conversation: &mut Conversation, update: wire::TerminalUpdate) {
    conversation.edit_terminal(update.terminal_id, |terminal| {
        update.command.apply(&mut terminal.command);
        update.cwd.apply(&mut terminal.cwd);
        if !update.output.is_keep() {
            (terminal.output, terminal.incomplete) = Default::default();
            update.output.as_set().map(|output| append(terminal, &output.data));
        }
        let exit = |it: wire::TerminalExitStatus| {
            Some(view::Exit { code: it.exit_code, signal: it.signal })
        };
        or_default(update.exit_status, &mut terminal.exit, None, exit);
        or_default(update.size, &mut terminal.size, None, |it| Some((it.cols, it.rows)));
        or_default(update.capabilities, &mut terminal.can_cancel, false, |it| it.cancel.is_some());
        terminal.can_cancel &= terminal.exit.is_none();
        merge(update.meta, &mut terminal.meta);
    });
}

/// Each piece is encoded on its own. Returns whether this one could be decoded.
fn append(terminal: &mut view::Terminal, data: &str) -> bool {
    let length = terminal.output.len();
    let decoded = BASE64.decode_vec(data, &mut terminal.output).is_ok();
    if !decoded {
        terminal.output.truncate(length);
        terminal.incomplete = true;
    }
    decoded
}

fn background(work: &wire::BackgroundWork) -> view::Background {
    match work {
        wire::BackgroundWork::Terminal(it) => view::Background::Terminal(it.terminal_id.clone()),
        wire::BackgroundWork::ToolCall(it) => view::Background::ToolCall(it.tool_call_id.clone()),
        wire::BackgroundWork::Subagent(it) => view::Background::Subagent(it.session_id.clone()),
        wire::BackgroundWork::Unknown(it) => view::Background::Other(it.tag().into()),
    }
}

/// Those of a kind that is not run by typing its name are left out.
fn commands(commands: &[wire::AvailableCommand]) -> Vec<view::Command> {
    let command = |command: &wire::AvailableCommand| {
        let wire::AvailableCommand::Command(it) = command else { return None };
        let hint = match &it.input {
            Some(wire::AvailableCommandInput::Text(input)) => Some(input.hint.clone()),
            _ => None,
        };
        Some(view::Command { name: it.name.clone(), description: it.description.clone(), hint })
    };
    commands.iter().filter_map(command).collect()
}

impl From<wire::ToolCallContent> for view::ToolContent {
    fn from(content: wire::ToolCallContent) -> Self {
        use wire::ToolCallContent as Wire;
        match content {
            Wire::Content(it) => Self::Block(it.content.into()),
            Wire::Diff(diff) => {
                let patch = diff.patch.filter(|it| it.format == wire::DiffPatchFormat::GitPatch);
                let files = diff.changes.into_iter().map(|it| it.operation.into()).collect();
                Self::Patch(view::Patch { files, text: patch.map(|it| it.text) })
            }
            Wire::Terminal(it) => Self::Terminal(it.terminal_id),
            Wire::Session(it) => Self::Session(it.session_id),
            Wire::Unknown(it) => Self::Unknown(it),
        }
    }
}

impl From<wire::DiffOperation> for view::FileChange {
    fn from(operation: wire::DiffOperation) -> Self {
        use wire::DiffOperation as Wire;
        match operation {
            Wire::Add(it) => Self::Added(it.path),
            Wire::Delete(it) => Self::Deleted(it.path),
            Wire::Modify(it) => Self::Modified(it.path),
            Wire::Move(it) => Self::Moved { from: it.old_path, to: it.path },
            Wire::Copy(it) => Self::Copied { from: it.old_path, to: it.path },
            Wire::Unknown(it) => Self::Unknown(it),
        }
    }
}

/// The agent's echo adds the message, and its state updates tell of the work.
impl Fold for &wire::PromptRequest {
    fn fold(self, conversation: &mut Conversation) {
        conversation.expect_turn();
    }
}

impl Fold for &PromptAndWait {
    fn fold(self, conversation: &mut Conversation) {
        self.0.fold(conversation);
    }
}

/// This shows what no state update does: a prompt that was rejected, or cancelled before any work.
impl Fold for &Result<TurnEnd> {
    fn fold(self, conversation: &mut Conversation) {
        let stop = match (self, conversation.state()) {
            (Err(error @ crate::Error::Closed(_)), _) => Stop::Failed(error.to_string()),
            (_, state) if state.is_busy() => return,
            (Err(crate::Error::Peer(error)), _) => Stop::Failed(error.message.clone()),
            (Err(error), _) => Stop::Failed(error.to_string()),
            (Ok(end), _) if end.stop_reason == wire::StopReason::Cancelled => Stop::Cancelled,
            (Ok(_), _) => return,
        };
        conversation.set_state(State::Stopped(stop));
    }
}

impl Fold for &wire::RequestPermissionRequest {
    fn fold(self, conversation: &mut Conversation) {
        if let Some(wire::RequestPermissionSubject::ToolCall(subject)) = &self.subject {
            conversation.fold_live(|it| fold_tool_call(it, subject.tool_call.clone()));
        }
    }
}

impl Fold for &wire::ResumeSessionRequest {
    fn fold(self, conversation: &mut Conversation) {
        // The agent's messages may come back under other ids, so nothing can be merged.
        if self.replay_from.is_some() {
            conversation.start_replay();
        } else {
            conversation.leave_replay();
            conversation.forget_subagents();
        }
    }
}

impl Fold for &Result<wire::ResumeSessionResponse> {
    fn fold(self, conversation: &mut Conversation) {
        match self {
            Ok(response) => response.fold(conversation),
            Err(error) => conversation.fail_replay(error),
        }
    }
}

macro_rules! setup_responses {
    ($($(#[$cfg:meta])? $variant:ident $response:ident after $step:ident,)*) => {
        $($(#[$cfg])? impl Fold for &wire::$response {
            // An empty list cannot be told from none, and an update may have brought one already.
            fn fold(self, conversation: &mut Conversation) {
                conversation.$step();
                if !self.config_options.is_empty() {
                    conversation.set_settings(settings(&self.config_options));
                }
                if !self.available_commands.is_empty() {
                    conversation.set_commands(commands(&self.available_commands));
                }
            }
        })*

        impl Fold for &AgentResponse {
            fn fold(self, conversation: &mut Conversation) {
                match self {
                    $($(#[$cfg])? AgentResponse::$variant(it) => it.fold(conversation),)*
                    AgentResponse::TurnEnd(it) => Ok(it.clone()).fold(conversation),
                    AgentResponse::SetSessionConfigOption(it) => it.fold(conversation),
                    AgentResponse::SetSessionTitle(it) => it.fold(conversation),
                    _ => {}
                }
            }
        }
    };
}

setup_responses! {
    NewSession NewSessionResponse after leave_replay,
    // An agent may have left out `replay_complete`.
    ResumeSession ResumeSessionResponse after finish_unmarked_replay,
    #[cfg(feature = "unstable")]
    ForkSession ForkSessionResponse after leave_replay,
}
