// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

object! {
    /// Part of the protocol.
    pub struct AvailableCommand {
        /// Part of the protocol.
        name: String = required("name", strict), new into(String);
        /// Part of the protocol.
        description: String = required("description", strict), new into(String);
        /// Part of the protocol.
        input: Option<AvailableCommandInput> = optional("input", lenient),
            set into(AvailableCommandInput);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

untagged! {
    /// Part of the protocol.
    pub enum AvailableCommandInput {
        /// Part of the protocol.
        Unstructured(UnstructuredCommandInput), from UnstructuredCommandInput;
    }
}

object! {
    /// Part of the protocol.
    pub struct AvailableCommandsUpdate {
        /// Part of the protocol.
        available_commands: Vec<AvailableCommand> = required("availableCommands", lenient_sifted),
            new list(AvailableCommand);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

#[cfg(feature = "unstable")]
object! {
    /// Part of the protocol.
    pub struct PromptSuggestion {
        /// Part of the protocol.
        prompt: Vec<ContentBlock> = required("prompt", strict).within(1.0, f64::MAX),
            new list(ContentBlock);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

#[cfg(feature = "unstable")]
object! {
    /// Part of the protocol.
    pub struct PromptSuggestionsUpdate {
        /// Part of the protocol.
        suggestions: Vec<PromptSuggestion> = required("suggestions", sifted),
            new list(PromptSuggestion);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    pub struct UnstructuredCommandInput {
        /// Part of the protocol.
        hint: String = required("hint", strict), new into(String);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}
