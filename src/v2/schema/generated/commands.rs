// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

tagged! {
    /// Part of the protocol.
    pub enum AvailableCommand by "type", Inline => {
        /// Part of the protocol.
        Command(Command) = "command", from Command;
        /// Part of the protocol.
        #[cfg(feature = "unstable")]
        Skill(Skill) = "skill", from Skill;
        ..Unknown open ["name", "description"]
    }
}

tagged! {
    /// Part of the protocol.
    pub enum AvailableCommandInput by "type", Inline => {
        /// Part of the protocol.
        Text(TextCommandInput) = "text", from TextCommandInput;
        ..Unknown open []
    }
}

object! {
    /// Part of the protocol.
    pub struct AvailableCommandsUpdate {
        /// Part of the protocol.
        available_commands: Vec<AvailableCommand> = required("availableCommands", sifted),
            new list(AvailableCommand);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    pub struct Command {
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

#[cfg(feature = "unstable")]
object! {
    /// Part of the protocol.
    pub struct Skill {
        /// Part of the protocol.
        name: String = required("name", strict), new into(String);
        /// Part of the protocol.
        description: String = required("description", strict), new into(String);
        /// Part of the protocol.
        path: Option<AbsolutePath> = optional("path", lenient), set into(AbsolutePath);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

#[cfg(feature = "unstable")]
object! {
    /// Part of the protocol.
    pub struct SkillReference {
        /// Part of the protocol.
        name: String = required("name", strict), new into(String);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    pub struct TextCommandInput {
        /// Part of the protocol.
        hint: String = required("hint", strict), new into(String);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}
