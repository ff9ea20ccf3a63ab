//! From a version's types to the view's, where the versions have the same shape.

/// Implements those conversions for the version whose schema is in scope as `wire`, with this
/// module as `view`. `$id` is what that version calls a config option's id. A match arm may
/// follow, for a content block that only it has.
macro_rules! common_views {
    ($id:ident $(, #[$cfg:meta] $other:pat => $view:expr)?) => {
        impl From<wire::ContentBlock> for view::Block {
            fn from(block: wire::ContentBlock) -> Self {
                use wire::{ContentBlock as Wire, EmbeddedResourceResource as Resource};
                fn media(
                    data: String,
                    mime_type: Option<impl ToString>,
                    uri: Option<String>,
                ) -> view::Media {
                    view::Media { data, mime_type: mime_type.map(|name| name.to_string()), uri }
                }
                match block {
                    Wire::Text(block) => Self::Text(block.text),
                    Wire::Image(it) => Self::Image(media(it.data, Some(it.mime_type), it.uri)),
                    Wire::Audio(it) => Self::Audio(media(it.data, Some(it.mime_type), None)),
                    Wire::ResourceLink(link) => {
                        Self::Link { label: link.title.unwrap_or(link.name), uri: link.uri }
                    }
                    Wire::Resource(embedded) => match embedded.resource {
                        Resource::Text(it) => Self::Document { uri: it.uri, text: it.text },
                        Resource::Blob(it) => {
                            Self::Blob(media(it.blob, it.mime_type, Some(it.uri)))
                        }
                    },
                    Wire::Unknown(unknown) => Self::Unknown(unknown),
                    $(#[$cfg] $other => $view,)?
                }
            }
        }

        impl From<wire::ToolCallLocation> for view::Location {
            fn from(location: wire::ToolCallLocation) -> Self {
                Self { path: location.path, line: location.line.map(|line| line.max(1)) }
            }
        }

        impl From<wire::StateUpdate> for view::State {
            fn from(state: wire::StateUpdate) -> Self {
                match state {
                    wire::StateUpdate::Running(_) => Self::Running,
                    wire::StateUpdate::RequiresAction(_) => Self::RequiresAction,
                    wire::StateUpdate::Idle(idle) => Self::idle(idle.reason),
                    wire::StateUpdate::Unknown(_) | wire::StateUpdate::Other(_) => Self::Unknown,
                }
            }
        }

        fn steps(entries: Vec<wire::PlanEntry>) -> view::PlanBody {
            let step = |entry: wire::PlanEntry| view::Step {
                status: view::Status::from_wire(entry.status.as_str()),
                text: entry.content,
                priority: entry.priority,
            };
            view::PlanBody::Steps(entries.into_iter().map(step).collect())
        }

        fn fold_plan(conversation: &mut view::Conversation, update: wire::PlanUpdate) {
            match update.plan {
                wire::PlanUpdateContent::Items(plan) => {
                    conversation.set_plan(Some(plan.plan_id), steps(plan.entries));
                }
                wire::PlanUpdateContent::Markdown(plan) => {
                    let body = view::PlanBody::Markdown { text: plan.content, path: plan.path };
                    conversation.set_plan(Some(plan.plan_id), body);
                }
                // It replaces the plan with that id, so what we hold is out of date.
                wire::PlanUpdateContent::Unknown(plan) => {
                    if let Some(id) = plan.payload().get("planId").and_then(|id| id.as_str()) {
                        conversation.remove_plan(id.into());
                    }
                }
            }
        }

        fn choices(options: &wire::SessionConfigSelectOptions) -> Vec<view::Choice> {
            let choice = |option: &wire::SessionConfigSelectOption, group| view::Choice {
                value: option.value.clone(),
                name: option.name.clone(),
                description: option.description.clone(),
                group,
            };
            match options {
                wire::SessionConfigSelectOptions::Ungrouped(options) => {
                    options.iter().map(|option| choice(option, None)).collect()
                }
                wire::SessionConfigSelectOptions::Grouped(groups) => groups
                    .iter()
                    .flat_map(|group| {
                        let name: std::sync::Arc<str> = group.name.as_str().into();
                        group.options.iter().map(move |option| choice(option, Some(name.clone())))
                    })
                    .collect(),
            }
        }

        fn settings(options: &[wire::SessionConfigOption]) -> Vec<view::Setting> {
            let setting = |option: &wire::SessionConfigOption| {
                let value = match &option.kind {
                    wire::SessionConfigKind::Boolean(switch) => {
                        view::SettingValue::Boolean(switch.current_value)
                    }
                    wire::SessionConfigKind::Select(select) => view::SettingValue::Select {
                        current: select.current_value.clone(),
                        choices: choices(&select.options),
                    },
                    wire::SessionConfigKind::Unknown(_) => return None,
                };
                Some(view::Setting {
                    id: option.$id.clone(),
                    name: option.name.clone(),
                    description: option.description.clone(),
                    category: option.category.clone(),
                    value,
                })
            };
            options.iter().filter_map(setting).collect()
        }

        fn patch_content(held: &mut view::Content, patch: wire::Patch<Vec<wire::ContentBlock>>) {
            match patch {
                wire::Patch::Keep => {}
                wire::Patch::Clear => *held = view::Content::default(),
                wire::Patch::Set(blocks) => *held = blocks.into_iter().collect(),
            }
        }

        /// Applies everything but `_meta`, which versions patch differently, and returns that.
        fn patch_session_message(
            message: &mut view::Message,
            patch: wire::SessionMessage,
        ) -> wire::Patch<wire::Meta> {
            patch_content(&mut message.content, patch.content);
            patch.sender_session_id.apply(&mut message.route.sender);
            patch.sender_message_id.apply(&mut message.route.sender_message);
            patch.recipient_session_id.apply(&mut message.route.recipient);
            patch.recipient_message_id.apply(&mut message.route.recipient_message);
            patch.meta
        }

        /// Applies everything but `_meta`, and returns that.
        fn patch_subagent(
            child: &mut view::Subagent,
            patch: wire::SubagentUpdate,
        ) -> wire::Patch<wire::Meta> {
            patch.title.apply(&mut child.title);
            patch.description.apply(&mut child.description);
            patch.cwd.apply(&mut child.cwd);
            patch.additional_directories.apply(&mut child.additional_directories);
            if !patch.capabilities.is_keep() {
                child.can_cancel =
                    patch.capabilities.as_set().is_some_and(|it| it.cancel.is_some());
            }
            match patch.state {
                wire::Patch::Keep => {}
                wire::Patch::Clear => child.state = view::State::Unknown,
                wire::Patch::Set(state) => child.state = state.into(),
            }
            patch.meta
        }

        impl view::Fold for &wire::SetSessionConfigOptionResponse {
            fn fold(self, conversation: &mut view::Conversation) {
                conversation.set_settings(settings(&self.config_options));
            }
        }

    };
}
pub(crate) use common_views;

impl super::Fold for &crate::schema::SetSessionTitleResponse {
    fn fold(self, conversation: &mut super::Conversation) {
        conversation.set_info(self.title.clone().into(), crate::schema::Patch::Keep);
    }
}
