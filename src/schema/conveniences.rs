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
