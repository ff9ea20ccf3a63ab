// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

object! {
    /// What an agent offers around signing in.
    #[derive(Default)]
    pub struct AgentAuthCapabilities {
        /// Present if the agent serves `auth/status`, and may push changes to it.
        status: Option<AuthStatusCapabilities> = optional("status", lenient),
            set into(AuthStatusCapabilities);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// What an agent offers beyond the baseline. Whatever is absent or false is not offered.
    #[derive(Default)]
    pub struct AgentCapabilities {
        /// What an agent offers around signing in.
        auth: Option<AgentAuthCapabilities> = optional("auth", lenient),
            set into(AgentAuthCapabilities);
        /// Present if the agent serves the `providers/*` methods. (Feature `unstable`.)
        #[cfg(feature = "unstable")]
        providers: Option<ProvidersCapabilities> = optional("providers", lenient),
            set into(ProvidersCapabilities);
        /// Present if the agent serves `quota/status`, and may push changes to it. (Feature
        /// `unstable`.)
        #[cfg(feature = "unstable")]
        quota: Option<QuotaCapabilities> = optional("quota", lenient), set into(QuotaCapabilities);
        /// Present if the agent has sessions at all; holds what more it can do with them.
        session: Option<SessionCapabilities> = optional("session", lenient),
            set into(SessionCapabilities);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// The ways to sign in that a client can help with.
    #[derive(Default)]
    pub struct ClientAuthCapabilities {
        /// Present if the client can run the agent's command again in a real terminal.
        terminal: Option<TerminalAuthCapabilities> = optional("terminal", lenient),
            set into(TerminalAuthCapabilities);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// What a client offers beyond the baseline. Whatever is absent or false is not offered.
    #[derive(Default)]
    pub struct ClientCapabilities {
        /// The ways to sign in that a client can help with.
        auth: Option<ClientAuthCapabilities> = optional("auth", lenient),
            set into(ClientAuthCapabilities);
        /// The ways in which a client can ask the user. With neither set, it offers none.
        elicitation: Option<ElicitationCapabilities> = optional("elicitation", lenient),
            set into(ElicitationCapabilities);
        /// The optional updates that a client understands. (Feature `unstable`.)
        #[cfg(feature = "unstable")]
        session: Option<ClientSessionCapabilities> = optional("session", lenient),
            set into(ClientSessionCapabilities);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// The transports over which an agent can reach MCP servers.
    #[derive(Default)]
    pub struct McpCapabilities {
        /// Present if it takes servers that the client serves over this connection. (Feature
        /// `unstable`.)
        #[cfg(feature = "unstable")]
        acp: Option<McpAcpCapabilities> = optional("acp", lenient), set into(McpAcpCapabilities);
        /// Present if it takes HTTP servers.
        http: Option<McpHttpCapabilities> = optional("http", lenient),
            set into(McpHttpCapabilities);
        /// Present if the agent launches MCP servers that speak over stdio.
        stdio: Option<McpStdioCapabilities> = optional("stdio", lenient),
            set into(McpStdioCapabilities);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Says that the agent reaches MCP servers over HTTP.
    #[derive(Default)]
    pub struct McpHttpCapabilities {
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Present if the agent launches MCP servers that speak over stdio.
    #[derive(Default)]
    pub struct McpStdioCapabilities {
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Says that prompts may hold audio.
    #[derive(Default)]
    pub struct PromptAudioCapabilities {
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// The blocks that an agent takes in a prompt, besides text and resource links.
    #[derive(Default)]
    pub struct PromptCapabilities {
        /// Present if it takes audio.
        audio: Option<PromptAudioCapabilities> = optional("audio", lenient),
            set into(PromptAudioCapabilities);
        /// Present if it takes embedded resources.
        embedded_context: Option<PromptEmbeddedContextCapabilities> = optional("embeddedContext", lenient),
            set into(PromptEmbeddedContextCapabilities);
        /// Present if it takes images.
        image: Option<PromptImageCapabilities> = optional("image", lenient),
            set into(PromptImageCapabilities);
        /// Present if a prompt may refer to a skill. (Feature `unstable`.)
        #[cfg(feature = "unstable")]
        skill: Option<PromptSkillCapabilities> = optional("skill", lenient),
            set into(PromptSkillCapabilities);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Says that prompts may hold embedded resources.
    #[derive(Default)]
    pub struct PromptEmbeddedContextCapabilities {
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Says that prompts may hold images.
    #[derive(Default)]
    pub struct PromptImageCapabilities {
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Present if the agent has sessions at all; holds what more it can do with them.
    #[derive(Default)]
    pub struct SessionCapabilities {
        /// Directories beside `cwd` that the session may use. The list is complete.
        additional_directories: Option<SessionAdditionalDirectoriesCapabilities> = optional("additionalDirectories", lenient),
            set into(SessionAdditionalDirectoriesCapabilities);
        /// Present if the agent archives and unarchives sessions. (Feature `unstable`.)
        #[cfg(feature = "unstable")]
        archive: Option<SessionArchiveCapabilities> = optional("archive", lenient),
            set into(SessionArchiveCapabilities);
        /// Present if the agent serves `session/delete`.
        delete: Option<SessionDeleteCapabilities> = optional("delete", lenient),
            set into(SessionDeleteCapabilities);
        /// Present if the agent serves `session/fork`. (Feature `unstable`.)
        #[cfg(feature = "unstable")]
        fork: Option<SessionForkCapabilities> = optional("fork", lenient),
            set into(SessionForkCapabilities);
        /// The transports over which an agent can reach MCP servers.
        mcp: Option<McpCapabilities> = optional("mcp", lenient), set into(McpCapabilities);
        /// Present if the agent serves `session/options`, and takes options when a session opens.
        /// (Feature `unstable`.)
        #[cfg(feature = "unstable")]
        options: Option<SessionOptionsCapabilities> = optional("options", lenient),
            set into(SessionOptionsCapabilities);
        /// The blocks that an agent takes in a prompt, besides text and resource links.
        prompt: Option<PromptCapabilities> = optional("prompt", lenient),
            set into(PromptCapabilities);
        /// Present if the agent serves `session/status`. (Feature `unstable`.)
        #[cfg(feature = "unstable")]
        status: Option<SessionStatusCapabilities> = optional("status", lenient),
            set into(SessionStatusCapabilities);
        /// Present if the client may append text to the agent's system prompt.
        system_prompt: Option<SessionSystemPromptCapabilities> = optional("systemPrompt", lenient),
            set into(SessionSystemPromptCapabilities);
        /// A heading for the user.
        title: Option<SessionTitleCapabilities> = optional("title", lenient),
            set into(SessionTitleCapabilities);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Present if the client can run the agent's command again in a real terminal.
    #[derive(Default)]
    pub struct TerminalAuthCapabilities {
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Present while `terminal/cancel` may name the terminal.
    #[derive(Default)]
    pub struct TerminalCancelCapabilities {
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// What the client may do to a terminal right now.
    #[derive(Default)]
    pub struct TerminalCapabilities {
        /// Present while `terminal/cancel` may name the terminal.
        cancel: Option<TerminalCancelCapabilities> = optional("cancel", lenient),
            set into(TerminalCancelCapabilities);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Present while `tool_call/cancel` may name the call.
    #[derive(Default)]
    pub struct ToolCallCancelCapabilities {
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// What the client may do to a tool call right now.
    #[derive(Default)]
    pub struct ToolCallCapabilities {
        /// Present while `tool_call/cancel` may name the call.
        cancel: Option<ToolCallCancelCapabilities> = optional("cancel", lenient),
            set into(ToolCallCancelCapabilities);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}
