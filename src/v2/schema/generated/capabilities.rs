// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

object! {
    /// Part of the protocol.
    #[derive(Default)]
    pub struct AgentAuthCapabilities {
        /// Part of the protocol.
        status: Option<AuthStatusCapabilities> = optional("status", lenient),
            set into(AuthStatusCapabilities);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    #[derive(Default)]
    pub struct AgentCapabilities {
        /// Part of the protocol.
        auth: Option<AgentAuthCapabilities> = optional("auth", lenient),
            set into(AgentAuthCapabilities);
        /// Part of the protocol.
        #[cfg(feature = "unstable")]
        providers: Option<ProvidersCapabilities> = optional("providers", lenient),
            set into(ProvidersCapabilities);
        /// Part of the protocol.
        #[cfg(feature = "unstable")]
        quota: Option<QuotaCapabilities> = optional("quota", lenient), set into(QuotaCapabilities);
        /// Part of the protocol.
        session: Option<SessionCapabilities> = optional("session", lenient),
            set into(SessionCapabilities);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    #[derive(Default)]
    pub struct ClientAuthCapabilities {
        /// Part of the protocol.
        terminal: Option<TerminalAuthCapabilities> = optional("terminal", lenient),
            set into(TerminalAuthCapabilities);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    #[derive(Default)]
    pub struct ClientCapabilities {
        /// Part of the protocol.
        auth: Option<ClientAuthCapabilities> = optional("auth", lenient),
            set into(ClientAuthCapabilities);
        /// Part of the protocol.
        elicitation: Option<ElicitationCapabilities> = optional("elicitation", lenient),
            set into(ElicitationCapabilities);
        /// Part of the protocol.
        #[cfg(feature = "unstable")]
        session: Option<ClientSessionCapabilities> = optional("session", lenient),
            set into(ClientSessionCapabilities);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

#[cfg(feature = "unstable")]
object! {
    /// Part of the protocol.
    #[derive(Default)]
    pub struct ClientSessionCapabilities {
        /// Part of the protocol.
        commands: Option<CommandsCapabilities> = optional("commands", lenient),
            set into(CommandsCapabilities);
        /// Part of the protocol.
        prompt_suggestions: Option<PromptSuggestionsCapabilities> = optional("promptSuggestions", lenient),
            set into(PromptSuggestionsCapabilities);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

#[cfg(feature = "unstable")]
object! {
    /// Part of the protocol.
    #[derive(Default)]
    pub struct CommandsCapabilities {
        /// Part of the protocol.
        skill: Option<CommandsSkillCapabilities> = optional("skill", lenient),
            set into(CommandsSkillCapabilities);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

#[cfg(feature = "unstable")]
object! {
    /// Part of the protocol.
    #[derive(Default)]
    pub struct CommandsSkillCapabilities {
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

#[cfg(feature = "unstable")]
object! {
    /// Part of the protocol.
    #[derive(Default)]
    pub struct McpAcpCapabilities {
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    #[derive(Default)]
    pub struct McpCapabilities {
        /// Part of the protocol.
        #[cfg(feature = "unstable")]
        acp: Option<McpAcpCapabilities> = optional("acp", lenient), set into(McpAcpCapabilities);
        /// Part of the protocol.
        http: Option<McpHttpCapabilities> = optional("http", lenient),
            set into(McpHttpCapabilities);
        /// Part of the protocol.
        stdio: Option<McpStdioCapabilities> = optional("stdio", lenient),
            set into(McpStdioCapabilities);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    #[derive(Default)]
    pub struct McpHttpCapabilities {
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    #[derive(Default)]
    pub struct McpStdioCapabilities {
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    #[derive(Default)]
    pub struct PromptAudioCapabilities {
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    #[derive(Default)]
    pub struct PromptCapabilities {
        /// Part of the protocol.
        audio: Option<PromptAudioCapabilities> = optional("audio", lenient),
            set into(PromptAudioCapabilities);
        /// Part of the protocol.
        embedded_context: Option<PromptEmbeddedContextCapabilities> = optional("embeddedContext", lenient),
            set into(PromptEmbeddedContextCapabilities);
        /// Part of the protocol.
        image: Option<PromptImageCapabilities> = optional("image", lenient),
            set into(PromptImageCapabilities);
        /// Part of the protocol.
        #[cfg(feature = "unstable")]
        skill: Option<PromptSkillCapabilities> = optional("skill", lenient),
            set into(PromptSkillCapabilities);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    #[derive(Default)]
    pub struct PromptEmbeddedContextCapabilities {
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    #[derive(Default)]
    pub struct PromptImageCapabilities {
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

#[cfg(feature = "unstable")]
object! {
    /// Part of the protocol.
    #[derive(Default)]
    pub struct PromptSkillCapabilities {
        /// Part of the protocol.
        inline: Option<PromptSkillInlineCapabilities> = optional("inline", lenient),
            set into(PromptSkillInlineCapabilities);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

#[cfg(feature = "unstable")]
object! {
    /// Part of the protocol.
    #[derive(Default)]
    pub struct PromptSkillInlineCapabilities {
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    #[derive(Default)]
    pub struct SessionCapabilities {
        /// Part of the protocol.
        additional_directories: Option<SessionAdditionalDirectoriesCapabilities> = optional("additionalDirectories", lenient),
            set into(SessionAdditionalDirectoriesCapabilities);
        /// Part of the protocol.
        #[cfg(feature = "unstable")]
        archive: Option<SessionArchiveCapabilities> = optional("archive", lenient),
            set into(SessionArchiveCapabilities);
        /// Part of the protocol.
        delete: Option<SessionDeleteCapabilities> = optional("delete", lenient),
            set into(SessionDeleteCapabilities);
        /// Part of the protocol.
        #[cfg(feature = "unstable")]
        fork: Option<SessionForkCapabilities> = optional("fork", lenient),
            set into(SessionForkCapabilities);
        /// Part of the protocol.
        mcp: Option<McpCapabilities> = optional("mcp", lenient), set into(McpCapabilities);
        /// Part of the protocol.
        #[cfg(feature = "unstable")]
        options: Option<SessionOptionsCapabilities> = optional("options", lenient),
            set into(SessionOptionsCapabilities);
        /// Part of the protocol.
        prompt: Option<PromptCapabilities> = optional("prompt", lenient),
            set into(PromptCapabilities);
        /// Part of the protocol.
        #[cfg(feature = "unstable")]
        status: Option<SessionStatusCapabilities> = optional("status", lenient),
            set into(SessionStatusCapabilities);
        /// Part of the protocol.
        system_prompt: Option<SessionSystemPromptCapabilities> = optional("systemPrompt", lenient),
            set into(SessionSystemPromptCapabilities);
        /// Part of the protocol.
        title: Option<SessionTitleCapabilities> = optional("title", lenient),
            set into(SessionTitleCapabilities);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    #[derive(Default)]
    pub struct TerminalAuthCapabilities {
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    #[derive(Default)]
    pub struct TerminalCancelCapabilities {
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    #[derive(Default)]
    pub struct TerminalCapabilities {
        /// Part of the protocol.
        cancel: Option<TerminalCancelCapabilities> = optional("cancel", lenient),
            set into(TerminalCancelCapabilities);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    #[derive(Default)]
    pub struct ToolCallCancelCapabilities {
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    #[derive(Default)]
    pub struct ToolCallCapabilities {
        /// Part of the protocol.
        cancel: Option<ToolCallCancelCapabilities> = optional("cancel", lenient),
            set into(ToolCallCancelCapabilities);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}
