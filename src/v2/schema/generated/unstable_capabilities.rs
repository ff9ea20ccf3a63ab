// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

object! {
    /// The optional updates that a client understands. (Feature `unstable`.)
    #[derive(Default)]
    pub struct ClientSessionCapabilities {
        /// The kinds of entry that a client takes in a list of commands.
        commands: Option<CommandsCapabilities> = optional("commands", lenient),
            set into(CommandsCapabilities);
        /// Present if the client shows suggested prompts; holds the richer blocks that they may
        /// have.
        prompt_suggestions: Option<PromptSuggestionsCapabilities> = optional("promptSuggestions", lenient),
            set into(PromptSuggestionsCapabilities);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// The kinds of entry that a client takes in a list of commands. (Feature `unstable`.)
    #[derive(Default)]
    pub struct CommandsCapabilities {
        /// Present if the list of commands may hold skills.
        skill: Option<CommandsSkillCapabilities> = optional("skill", lenient),
            set into(CommandsSkillCapabilities);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Present if the list of commands may hold skills. (Feature `unstable`.)
    #[derive(Default)]
    pub struct CommandsSkillCapabilities {
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Says that the agent reaches MCP servers through `mcp/message`. (Feature `unstable`.)
    #[derive(Default)]
    pub struct McpAcpCapabilities {
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Present if a prompt may refer to a skill. (Feature `unstable`.)
    #[derive(Default)]
    pub struct PromptSkillCapabilities {
        /// Present if a prompt may refer to several skills, anywhere in it.
        inline: Option<PromptSkillInlineCapabilities> = optional("inline", lenient),
            set into(PromptSkillInlineCapabilities);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Present if a prompt may refer to several skills, anywhere in it. (Feature `unstable`.)
    #[derive(Default)]
    pub struct PromptSkillInlineCapabilities {
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}
