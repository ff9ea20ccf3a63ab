// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

object! {
    /// Part of the protocol.
    #[derive(Default)]
    pub struct AgentAuthCapabilities {
        /// Part of the protocol.
        logout: Option<LogoutCapabilities> = optional("logout", lenient),
            set into(LogoutCapabilities);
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
        auth: AgentAuthCapabilities = defaulted("auth", lenient), set into(AgentAuthCapabilities);
        /// Part of the protocol.
        load_session: bool = defaulted("loadSession", lenient), set plain(bool);
        /// Part of the protocol.
        mcp_capabilities: McpCapabilities = defaulted("mcpCapabilities", lenient),
            set into(McpCapabilities);
        /// Part of the protocol.
        prompt_capabilities: PromptCapabilities = defaulted("promptCapabilities", lenient),
            set into(PromptCapabilities);
        /// Part of the protocol.
        #[cfg(feature = "unstable")]
        providers: Option<ProvidersCapabilities> = optional("providers", lenient),
            set into(ProvidersCapabilities);
        /// Part of the protocol.
        #[cfg(feature = "unstable")]
        quota: Option<QuotaCapabilities> = optional("quota", lenient), set into(QuotaCapabilities);
        /// Part of the protocol.
        session_capabilities: SessionCapabilities = defaulted("sessionCapabilities", lenient),
            set into(SessionCapabilities);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    #[derive(Default)]
    pub struct AuthCapabilities {
        /// Part of the protocol.
        terminal: bool = defaulted("terminal", lenient), set plain(bool);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    #[derive(Default)]
    pub struct BooleanConfigOptionCapabilities {
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    #[derive(Default)]
    pub struct ClientCapabilities {
        /// Part of the protocol.
        auth: AuthCapabilities = defaulted("auth", lenient), set into(AuthCapabilities);
        /// Part of the protocol.
        elicitation: Option<ElicitationCapabilities> = optional("elicitation", lenient),
            set into(ElicitationCapabilities);
        /// Part of the protocol.
        fs: FileSystemCapabilities = defaulted("fs", lenient), set into(FileSystemCapabilities);
        /// Part of the protocol.
        plan: Option<PlanCapabilities> = optional("plan", lenient), set into(PlanCapabilities);
        /// Part of the protocol.
        session: Option<ClientSessionCapabilities> = optional("session", lenient),
            set into(ClientSessionCapabilities);
        /// Part of the protocol.
        subagents: Option<SubagentCapabilities> = optional("subagents", lenient),
            set into(SubagentCapabilities);
        /// Part of the protocol.
        terminal: bool = defaulted("terminal", lenient), set plain(bool);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    #[derive(Default)]
    pub struct ClientSessionCapabilities {
        /// Part of the protocol.
        compaction: Option<CompactionCapabilities> = optional("compaction", lenient),
            set into(CompactionCapabilities);
        /// Part of the protocol.
        config_options: Option<SessionConfigOptionsCapabilities> = optional("configOptions", lenient),
            set into(SessionConfigOptionsCapabilities);
        /// Part of the protocol.
        #[cfg(feature = "unstable")]
        cursors: Option<SessionCursorsCapabilities> = optional("cursors", lenient),
            set into(SessionCursorsCapabilities);
        /// Part of the protocol.
        notices: Option<NoticeCapabilities> = optional("notices", lenient),
            set into(NoticeCapabilities);
        /// Part of the protocol.
        #[cfg(feature = "unstable")]
        prompt_suggestions: Option<PromptSuggestionsCapabilities> = optional("promptSuggestions", lenient),
            set into(PromptSuggestionsCapabilities);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    #[derive(Default)]
    pub struct CompactionCapabilities {
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    #[derive(Default)]
    pub struct FileSystemCapabilities {
        /// Part of the protocol.
        read_text_file: bool = defaulted("readTextFile", lenient), set plain(bool);
        /// Part of the protocol.
        write_text_file: bool = defaulted("writeTextFile", lenient), set plain(bool);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    #[derive(Default)]
    pub struct LogoutCapabilities {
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
        acp: bool = optional("acp", lenient), set plain(bool);
        /// Part of the protocol.
        http: bool = defaulted("http", lenient), set plain(bool);
        /// Part of the protocol.
        sse: bool = defaulted("sse", lenient), set plain(bool);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    #[derive(Default)]
    pub struct NoticeCapabilities {
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    #[derive(Default)]
    pub struct PlanCapabilities {
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    #[derive(Default)]
    pub struct PromptCapabilities {
        /// Part of the protocol.
        audio: bool = defaulted("audio", lenient), set plain(bool);
        /// Part of the protocol.
        embedded_context: bool = defaulted("embeddedContext", lenient), set plain(bool);
        /// Part of the protocol.
        image: bool = defaulted("image", lenient), set plain(bool);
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
        close: Option<SessionCloseCapabilities> = optional("close", lenient),
            set into(SessionCloseCapabilities);
        /// Part of the protocol.
        delete: Option<SessionDeleteCapabilities> = optional("delete", lenient),
            set into(SessionDeleteCapabilities);
        /// Part of the protocol.
        #[cfg(feature = "unstable")]
        fork: Option<SessionForkCapabilities> = optional("fork", lenient),
            set into(SessionForkCapabilities);
        /// Part of the protocol.
        list: Option<SessionListCapabilities> = optional("list", lenient),
            set into(SessionListCapabilities);
        /// Part of the protocol.
        #[cfg(feature = "unstable")]
        options: Option<SessionOptionsCapabilities> = optional("options", lenient),
            set into(SessionOptionsCapabilities);
        /// Part of the protocol.
        resume: Option<SessionResumeCapabilities> = optional("resume", lenient),
            set into(SessionResumeCapabilities);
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
    pub struct SessionCloseCapabilities {
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    #[derive(Default)]
    pub struct SessionConfigOptionsCapabilities {
        /// Part of the protocol.
        boolean: Option<BooleanConfigOptionCapabilities> = optional("boolean", lenient),
            set into(BooleanConfigOptionCapabilities);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

#[cfg(feature = "unstable")]
object! {
    /// Part of the protocol.
    #[derive(Default)]
    pub struct SessionCursorsCapabilities {
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    #[derive(Default)]
    pub struct SessionListCapabilities {
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    #[derive(Default)]
    pub struct SessionResumeCapabilities {
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    #[derive(Default)]
    pub struct SubagentCapabilities {
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}
