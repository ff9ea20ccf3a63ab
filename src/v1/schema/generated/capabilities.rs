// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

object! {
    /// What an agent offers around signing in.
    #[derive(Default)]
    pub struct AgentAuthCapabilities {
        /// Present if the agent serves `logout`.
        logout: Option<LogoutCapabilities> = optional("logout", lenient),
            set into(LogoutCapabilities);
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
        auth: AgentAuthCapabilities = defaulted("auth", lenient), set into(AgentAuthCapabilities);
        /// Whether it serves `session/load`.
        load_session: bool = defaulted("loadSession", lenient), set plain(bool);
        /// The transports over which an agent can reach MCP servers, besides stdio.
        mcp_capabilities: McpCapabilities = defaulted("mcpCapabilities", lenient),
            set into(McpCapabilities);
        /// The blocks that an agent takes in a prompt, besides text and resource links.
        prompt_capabilities: PromptCapabilities = defaulted("promptCapabilities", lenient),
            set into(PromptCapabilities);
        /// Present if the agent serves the `providers/*` methods. (Feature `unstable`.)
        #[cfg(feature = "unstable")]
        providers: Option<ProvidersCapabilities> = optional("providers", lenient),
            set into(ProvidersCapabilities);
        /// Present if the agent serves `quota/status`, and may push changes to it. (Feature
        /// `unstable`.)
        #[cfg(feature = "unstable")]
        quota: Option<QuotaCapabilities> = optional("quota", lenient), set into(QuotaCapabilities);
        /// What an agent can do with sessions, besides making and prompting them.
        session_capabilities: SessionCapabilities = defaulted("sessionCapabilities", lenient),
            set into(SessionCapabilities);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// The ways to sign in that a client can help with.
    #[derive(Default)]
    pub struct AuthCapabilities {
        /// Whether it can run the agent's command again in a real terminal.
        terminal: bool = defaulted("terminal", lenient), set plain(bool);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Present if the client shows options that are on or off.
    #[derive(Default)]
    pub struct BooleanConfigOptionCapabilities {
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// What a client offers beyond the baseline. Whatever is absent or false is not offered.
    #[derive(Default)]
    pub struct ClientCapabilities {
        /// The ways to sign in that a client can help with.
        auth: AuthCapabilities = defaulted("auth", lenient), set into(AuthCapabilities);
        /// The ways in which a client can ask the user. With neither set, it offers none.
        elicitation: Option<ElicitationCapabilities> = optional("elicitation", lenient),
            set into(ElicitationCapabilities);
        /// The access to files that a client gives.
        fs: FileSystemCapabilities = defaulted("fs", lenient), set into(FileSystemCapabilities);
        /// Present if the client takes plans by id: `plan_update` and `plan_removed`.
        plan: Option<PlanCapabilities> = optional("plan", lenient), set into(PlanCapabilities);
        /// The optional updates that a client understands.
        session: Option<ClientSessionCapabilities> = optional("session", lenient),
            set into(ClientSessionCapabilities);
        /// Present if the client takes child sessions, and messages between sessions.
        subagents: Option<SubagentCapabilities> = optional("subagents", lenient),
            set into(SubagentCapabilities);
        /// Whether it serves all five `terminal/*` methods.
        terminal: bool = defaulted("terminal", lenient), set plain(bool);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// The optional updates that a client understands.
    #[derive(Default)]
    pub struct ClientSessionCapabilities {
        /// Present if the client takes reports of compaction.
        compaction: Option<CompactionCapabilities> = optional("compaction", lenient),
            set into(CompactionCapabilities);
        /// Every option of the session with its current value, the most important first.
        config_options: Option<SessionConfigOptionsCapabilities> = optional("configOptions", lenient),
            set into(SessionConfigOptionsCapabilities);
        /// Present if the client takes cursors. (Feature `unstable`.)
        #[cfg(feature = "unstable")]
        cursors: Option<SessionCursorsCapabilities> = optional("cursors", lenient),
            set into(SessionCursorsCapabilities);
        /// Present if the client takes notices.
        notices: Option<NoticeCapabilities> = optional("notices", lenient),
            set into(NoticeCapabilities);
        /// Present if the client shows suggested prompts; holds the richer blocks that they may
        /// have. (Feature `unstable`.)
        #[cfg(feature = "unstable")]
        prompt_suggestions: Option<PromptSuggestionsCapabilities> = optional("promptSuggestions", lenient),
            set into(PromptSuggestionsCapabilities);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Present if the client takes reports of compaction.
    #[derive(Default)]
    pub struct CompactionCapabilities {
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// The access to files that a client gives.
    #[derive(Default)]
    pub struct FileSystemCapabilities {
        /// Whether it serves `fs/read_text_file`.
        read_text_file: bool = defaulted("readTextFile", lenient), set plain(bool);
        /// Whether it serves `fs/write_text_file`.
        write_text_file: bool = defaulted("writeTextFile", lenient), set plain(bool);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Present if the agent serves `logout`.
    #[derive(Default)]
    pub struct LogoutCapabilities {
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// The transports over which an agent can reach MCP servers, besides stdio.
    #[derive(Default)]
    pub struct McpCapabilities {
        /// Whether it takes servers that the client serves over this connection. (Feature
        /// `unstable`.)
        #[cfg(feature = "unstable")]
        acp: bool = optional("acp", lenient), set plain(bool);
        /// Whether it takes HTTP servers.
        http: bool = defaulted("http", lenient), set plain(bool);
        /// Whether it takes servers that use server-sent events.
        sse: bool = defaulted("sse", lenient), set plain(bool);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Present if the client takes notices.
    #[derive(Default)]
    pub struct NoticeCapabilities {
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Present if the client takes plans by id: `plan_update` and `plan_removed`.
    #[derive(Default)]
    pub struct PlanCapabilities {
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// The blocks that an agent takes in a prompt, besides text and resource links.
    #[derive(Default)]
    pub struct PromptCapabilities {
        /// Whether it takes audio.
        audio: bool = defaulted("audio", lenient), set plain(bool);
        /// Whether it takes embedded resources.
        embedded_context: bool = defaulted("embeddedContext", lenient), set plain(bool);
        /// Whether it takes images.
        image: bool = defaulted("image", lenient), set plain(bool);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// What an agent can do with sessions, besides making and prompting them.
    #[derive(Default)]
    pub struct SessionCapabilities {
        /// Directories beside `cwd` that the session may use. The list is complete.
        additional_directories: Option<SessionAdditionalDirectoriesCapabilities> = optional("additionalDirectories", lenient),
            set into(SessionAdditionalDirectoriesCapabilities);
        /// Present if the agent archives and unarchives sessions. (Feature `unstable`.)
        #[cfg(feature = "unstable")]
        archive: Option<SessionArchiveCapabilities> = optional("archive", lenient),
            set into(SessionArchiveCapabilities);
        /// Present if the agent serves `session/close`.
        close: Option<SessionCloseCapabilities> = optional("close", lenient),
            set into(SessionCloseCapabilities);
        /// Present if the agent serves `session/delete`.
        delete: Option<SessionDeleteCapabilities> = optional("delete", lenient),
            set into(SessionDeleteCapabilities);
        /// Present if the agent serves `session/fork`. (Feature `unstable`.)
        #[cfg(feature = "unstable")]
        fork: Option<SessionForkCapabilities> = optional("fork", lenient),
            set into(SessionForkCapabilities);
        /// Present if the agent serves `session/list`.
        list: Option<SessionListCapabilities> = optional("list", lenient),
            set into(SessionListCapabilities);
        /// Present if the agent serves `session/options`, and takes options when a session opens.
        /// (Feature `unstable`.)
        #[cfg(feature = "unstable")]
        options: Option<SessionOptionsCapabilities> = optional("options", lenient),
            set into(SessionOptionsCapabilities);
        /// Present if the agent serves `session/resume`.
        resume: Option<SessionResumeCapabilities> = optional("resume", lenient),
            set into(SessionResumeCapabilities);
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
    /// Present if the agent serves `session/close`.
    #[derive(Default)]
    pub struct SessionCloseCapabilities {
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// The kinds of option that a client can show, besides selects.
    #[derive(Default)]
    pub struct SessionConfigOptionsCapabilities {
        /// Present if the client shows options that are on or off.
        boolean: Option<BooleanConfigOptionCapabilities> = optional("boolean", lenient),
            set into(BooleanConfigOptionCapabilities);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Present if the agent serves `session/list`.
    #[derive(Default)]
    pub struct SessionListCapabilities {
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Present if the agent serves `session/resume`.
    #[derive(Default)]
    pub struct SessionResumeCapabilities {
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Present if the client takes child sessions, and messages between sessions.
    #[derive(Default)]
    pub struct SubagentCapabilities {
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}
