//! Shorter ways to build and read common values.

/// The conveniences that read the same in every version, for that version's own types.
macro_rules! common_conveniences {
    () => {
        from_text!(ContentBlock, |text| TextContent::new(text).into());
        from_text!(ToolCallContent, |text| Content::new(text).into());
        from_text!(SessionConfigValue, |text| Self::Id(text.into()));

        impl From<ContentBlock> for ToolCallContent {
            fn from(block: ContentBlock) -> Self {
                Content::new(block).into()
            }
        }

        impl From<&str> for ElicitationContentValue {
            fn from(text: &str) -> Self {
                Self::String(text.into())
            }
        }

        impl ContentBlock {
            /// The text, if this is a text block.
            pub fn as_text(&self) -> Option<&str> {
                if let Self::Text(block) = self { Some(&block.text) } else { None }
            }
        }

        impl PromptRequest {
            /// The text blocks, joined by newlines. Links, images and the like are left out.
            pub fn text(&self) -> String {
                self.prompt.iter().filter_map(ContentBlock::as_text).collect::<Vec<_>>().join("\n")
            }
        }

        impl SessionUpdate {
            /// The text, if this is a piece of the agent's reply and holds text.
            pub fn agent_text(&self) -> Option<&str> {
                if let Self::AgentMessageChunk(chunk) = self {
                    chunk.content.as_text()
                } else {
                    None
                }
            }
        }

        impl ElicitationSchema {
            /// Adds a field, which is optional unless `required` names it.
            #[must_use]
            pub fn field(
                mut self,
                name: impl Into<String>,
                schema: impl Into<ElicitationPropertySchema>,
            ) -> Self {
                self.properties.insert(name.into(), schema.into());
                self
            }
        }

        impl CreateElicitationResponse {
            /// The user agreed to open the URL, or sent a form with nothing filled in.
            pub fn accept() -> Self {
                Self::new(ElicitationAcceptAction::new())
            }

            /// The user sent the form with these answers, by the name of the field.
            pub fn submit(
                answers: impl IntoIterator<
                    Item = (impl Into<String>, impl Into<ElicitationContentValue>),
                >,
            ) -> Self {
                Self::new(ElicitationAcceptAction::new().content(answers))
            }

            /// The user said no.
            pub fn decline() -> Self {
                Self::new(ElicitationAction::Decline)
            }

            /// Whether the user sent the form, or agreed to open the URL.
            pub fn is_accepted(&self) -> bool {
                matches!(self.action, ElicitationAction::Accept(_))
            }

            /// The answer to one field, if the form was sent with it. It need not fit the form.
            pub fn get(&self, field: &str) -> Option<&ElicitationContentValue> {
                let ElicitationAction::Accept(form) = &self.action else { return None };
                form.content.as_ref()?.get(field)
            }
        }

        impl RequestPermissionRequest {
            /// The answer that picks the first option of this kind, or `cancelled` if there is none.
            pub fn select(&self, kind: PermissionOptionKind) -> RequestPermissionResponse {
                match self.options.iter().find(|option| option.kind == kind) {
                    Some(option) => RequestPermissionResponse::selected(&option.option_id),
                    None => RequestPermissionResponse::cancelled(),
                }
            }
        }

        impl RequestPermissionResponse {
            /// The answer that picks the option `id`, which may allow or reject.
            pub fn selected(id: impl Into<PermissionOptionId>) -> Self {
                Self::new(SelectedPermissionOutcome::new(id))
            }
        }
    };
}
pub(crate) use common_conveniences;

macro_rules! from_text {
    ($name:ident, |$text:ident| $convert:expr) => {
        impl From<&str> for $name {
            fn from($text: &str) -> Self {
                $convert
            }
        }

        impl From<String> for $name {
            fn from($text: String) -> Self {
                $convert
            }
        }
    };
}
pub(crate) use from_text;
