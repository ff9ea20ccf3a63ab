// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

object! {
    /// A command that the user can run by starting a prompt with `/name`.
    pub struct AvailableCommand {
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

untagged! {
    /// What a command takes after its name.
    pub enum AvailableCommandInput {
        /// The command takes whatever text follows its name.
        Unstructured(UnstructuredCommandInput), from UnstructuredCommandInput;
    }
}

object! {
    /// The commands that the session offers changed.
    pub struct AvailableCommandsUpdate {
        /// Every command that the session offers now.
        available_commands: Vec<AvailableCommand> = required("availableCommands", lenient_sifted),
            new list(AvailableCommand);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// The command takes whatever text follows its name.
    pub struct UnstructuredCommandInput {
        /// What to show until the user has typed some.
        hint: String = required("hint", strict), new into(String);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}
