// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

tagged! {
    /// Something that the user can invoke by name.
    pub enum AvailableCommand by "type", Inline => {
        /// A command that the user can run by starting a prompt with `/name`.
        Command(Command) = "command", from Command;
        /// A skill that a prompt can refer to. (Feature `unstable`.)
        #[cfg(feature = "unstable")]
        Skill(Skill) = "skill", from Skill;
        ..Unknown open ["name", "description"]
    }
}

tagged! {
    /// What a command takes after its name.
    pub enum AvailableCommandInput by "type", Inline => {
        /// The command takes whatever text follows its name.
        Text(TextCommandInput) = "text", from TextCommandInput;
        ..Unknown open []
    }
}

object! {
    /// The commands that the session offers changed.
    pub struct AvailableCommandsUpdate {
        /// Every command that the session offers now.
        available_commands: Vec<AvailableCommand> = required("availableCommands", sifted),
            new list(AvailableCommand);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// A command that the user can run by starting a prompt with `/name`.
    pub struct Command {
        /// What follows the slash.
        name: String = required("name", strict), new into(String);
        /// A longer explanation for the user.
        description: String = required("description", strict), new into(String);
        /// What a command takes after its name.
        input: Option<AvailableCommandInput> = optional("input", lenient),
            set into(AvailableCommandInput);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

#[cfg(feature = "unstable")]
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

#[cfg(feature = "unstable")]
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

#[cfg(feature = "unstable")]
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

#[cfg(feature = "unstable")]
object! {
    /// Invokes a skill from the session's list of commands. (Feature `unstable`.)
    pub struct SkillReference {
        /// The skill's name in that list.
        name: String = required("name", strict), new into(String);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// The command takes whatever text follows its name.
    pub struct TextCommandInput {
        /// What to show until the user has typed some.
        hint: String = required("hint", strict), new into(String);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}
