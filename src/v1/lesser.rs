//! The lesser form of each optional thing that an agent sends in version 1.

use super::schema::*;
use crate::protocol::{BOOLEAN_CHOICES, Capability, Check, Effect, Lessening, Lesser};

pub(super) fn update(
    update: &SessionUpdate,
    session: &SessionId,
    lessening: &mut Lessening<'_>,
) -> Option<Lesser<SessionUpdate>> {
    use SessionUpdate as U;
    let (omitted, check) = (Some(Lesser::Omitted(Effect::None)), &mut lessening.check);
    let form = match update.clone() {
        U::SubagentUpdate(child) => {
            return Some(Lesser::Omitted(super::checks::announce(session, &child, check)));
        }
        _ if check.is_hidden(session) => return omitted,
        U::SessionMessage(_) | U::SessionMessageChunk(_) => return omitted,
        U::ToolCall(call) => ToolCall { content: tool_content(call.content, check), ..call }.into(),
        U::ToolCallUpdate(call) => tool_call(call, check).into(),
        U::PlanUpdate(PlanUpdate { plan, meta, .. }) => match plan {
            PlanUpdateContent::Items(plan) => Plan { meta, ..Plan::new(plan.entries) }.into(),
            PlanUpdateContent::Markdown(plan) => {
                U::AgentMessageChunk(paragraphs([plan.content], meta))
            }
            PlanUpdateContent::Unknown(_) => return omitted,
        },
        U::PlanRemoved(PlanRemoved { meta, .. }) => {
            Plan { meta, ..Plan::new([] as [PlanEntry; 0]) }.into()
        }
        U::Notice(Notice { title, description, meta, .. }) => {
            U::AgentMessageChunk(paragraphs([title].into_iter().chain(description), meta))
        }
        U::CompactionUpdate(it) => {
            let news = match it.status {
                CompactionStatus::InProgress => "Compacting the conversation.",
                CompactionStatus::Completed => "The conversation has been compacted.",
                CompactionStatus::Failed => "The conversation could not be compacted.",
                _ => return omitted,
            };
            let texts = [news.to_owned()].into_iter().chain(it.error.as_set().cloned());
            U::AgentThoughtChunk(paragraphs(texts, it.meta.as_set().cloned()))
        }
        U::CompactionSummaryChunk(CompactionSummaryChunk { content, meta, .. }) => {
            U::AgentThoughtChunk(ContentChunk { meta, ..ContentChunk::new(content) })
        }
        U::ConfigOptionUpdate(mut it) => {
            options(&mut it.config_options, lessening);
            it.into()
        }
        #[cfg(feature = "unstable")]
        U::CursorUpdate(_) => return omitted,
        #[cfg(feature = "unstable")]
        U::PromptSuggestionsUpdate(_) if !check.has(Capability::Suggestions) => return omitted,
        #[cfg(feature = "unstable")]
        U::PromptSuggestionsUpdate(mut it) => {
            it.suggestions
                .retain(|it| it.prompt.iter().all(|block| check.may_suggest(block.kind())));
            it.into()
        }
        _ => return None,
    };
    Some(Lesser::Form(form))
}

pub(super) fn tool_call(call: ToolCallUpdate, check: &Check<'_>) -> ToolCallUpdate {
    ToolCallUpdate { content: call.content.map(|it| tool_content(it, check)), ..call }
}

/// Turns each boolean into a select of two choices.
pub(super) fn options(options: &mut [SessionConfigOption], lessening: &mut Lessening<'_>) {
    for option in options {
        if let SessionConfigKind::Boolean(boolean) = &option.kind {
            let [off, on] = BOOLEAN_CHOICES;
            let choices = [(on, "On"), (off, "Off")]
                .map(|(id, name)| SessionConfigSelectOption::new(id, name));
            let current = if boolean.current_value { on } else { off };
            option.kind = SessionConfigSelect::new(current, Vec::from(choices)).into();
            lessening.booleans.push(option.id.clone());
        }
    }
}

fn tool_content(mut content: Vec<ToolCallContent>, check: &Check<'_>) -> Vec<ToolCallContent> {
    content.retain(|item| super::checks::needed_for(item, check).is_none_or(|it| check.has(it)));
    content
}

/// Text that stands apart from the chunks around it.
fn paragraphs(texts: impl IntoIterator<Item = String>, meta: Option<Meta>) -> ContentChunk {
    let text: String = texts.into_iter().map(|text| format!("\n\n{text}")).collect();
    ContentChunk { meta, ..ContentChunk::new(text + "\n\n") }
}
