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

object! {
    /// A skill that a prompt can refer to. (Feature `unstable`.)
    pub struct Skill {
        /// What a reference calls it.
        name: String = required("name", strict), new into(String);
        /// A longer explanation for the user.
        description: String = required("description", strict), new into(String);
        /// The file that defines it.
        path: Option<AbsolutePath> = optional("path", lenient), set into(AbsolutePath);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Invokes a skill from the session's list of commands. (Feature `unstable`.)
    pub struct SkillReference {
        /// The skill's name in that list.
        name: String = required("name", strict), new into(String);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}
