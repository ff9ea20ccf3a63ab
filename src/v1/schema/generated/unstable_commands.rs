// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

object! {
    /// A prompt that the user might send next. (Feature `unstable`.)
    pub struct PromptSuggestion {
        /// Its blocks. There is at least one.
        prompt: Vec<ContentBlock> = required("prompt", strict).within(1.0, f64::MAX),
            new list(ContentBlock);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Prompts that the user might send next. Send one only if the user picks it. (Feature
    /// `unstable`.)
    pub struct PromptSuggestionsUpdate {
        /// All of them, replacing those before.
        suggestions: Vec<PromptSuggestion> = required("suggestions", sifted),
            new list(PromptSuggestion);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}
