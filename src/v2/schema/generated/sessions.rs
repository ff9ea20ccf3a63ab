// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

#[cfg(feature = "unstable")]
object! {
    /// Part of the protocol.
    pub struct ForkSessionRequest {
        /// Part of the protocol.
        session_id: SessionId = required("sessionId", strict), new into(SessionId);
        /// Part of the protocol.
        cwd: AbsolutePath = required("cwd", strict), new into(AbsolutePath);
        /// Part of the protocol.
        additional_directories: Vec<AbsolutePath> = optional("additionalDirectories", null_as_empty),
            set list(AbsolutePath);
        /// Part of the protocol.
        config_options: Vec<InitialSessionConfigOption> = optional("configOptions", null_as_empty),
            set list(InitialSessionConfigOption);
        /// Part of the protocol.
        cursor_id: Option<CursorId> = optional("cursorId", strict), set into(CursorId);
        /// Part of the protocol.
        mcp_servers: Vec<McpServer> = optional("mcpServers", null_as_empty), set list(McpServer);
        /// Part of the protocol.
        system_prompt: Option<SystemPrompt> = optional("systemPrompt", strict),
            set into(SystemPrompt);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

#[cfg(feature = "unstable")]
object! {
    /// Part of the protocol.
    pub struct ForkSessionResponse {
        /// Part of the protocol.
        session_id: SessionId = required("sessionId", strict), new into(SessionId);
        /// Part of the protocol.
        available_commands: Vec<AvailableCommand> = optional("availableCommands", lenient_sifted),
            set list(AvailableCommand);
        /// Part of the protocol.
        config_options: Vec<SessionConfigOption> = optional("configOptions", lenient_sifted),
            set list(SessionConfigOption);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    #[derive(Default)]
    pub struct ListSessionsRequest {
        /// Part of the protocol.
        #[cfg(feature = "unstable")]
        archived: Option<SessionArchiveFilter> = optional("archived", strict),
            set into(SessionArchiveFilter);
        /// Part of the protocol.
        cursor: Option<SessionListCursor> = optional("cursor", strict), set into(SessionListCursor);
        /// Part of the protocol.
        cwd: Option<AbsolutePath> = optional("cwd", strict), set into(AbsolutePath);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    pub struct ListSessionsResponse {
        /// Part of the protocol.
        sessions: Vec<SessionInfo> = required("sessions", lenient_sifted), new list(SessionInfo);
        /// Part of the protocol.
        next_cursor: Option<SessionListCursor> = optional("nextCursor", strict),
            set into(SessionListCursor);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    pub struct NewSessionRequest {
        /// Part of the protocol.
        cwd: AbsolutePath = required("cwd", strict), new into(AbsolutePath);
        /// Part of the protocol.
        additional_directories: Vec<AbsolutePath> = optional("additionalDirectories", null_as_empty),
            set list(AbsolutePath);
        /// Part of the protocol.
        #[cfg(feature = "unstable")]
        config_options: Vec<InitialSessionConfigOption> = optional("configOptions", null_as_empty),
            set list(InitialSessionConfigOption);
        /// Part of the protocol.
        mcp_servers: Vec<McpServer> = optional("mcpServers", null_as_empty), set list(McpServer);
        /// Part of the protocol.
        system_prompt: Option<SystemPrompt> = optional("systemPrompt", strict),
            set into(SystemPrompt);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    pub struct NewSessionResponse {
        /// Part of the protocol.
        session_id: SessionId = required("sessionId", strict), new into(SessionId);
        /// Part of the protocol.
        available_commands: Vec<AvailableCommand> = optional("availableCommands", lenient_sifted),
            set list(AvailableCommand);
        /// Part of the protocol.
        config_options: Vec<SessionConfigOption> = optional("configOptions", lenient_sifted),
            set list(SessionConfigOption);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

tagged! {
    /// Part of the protocol.
    pub enum ReplayFrom by "type", Inline => {
        /// Part of the protocol.
        Start(ReplayFromStart) = "start", from ReplayFromStart;
        ..Unknown open []
    }
}

object! {
    /// Part of the protocol.
    #[derive(Default)]
    pub struct ReplayFromStart {
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    pub struct ResumeSessionRequest {
        /// Part of the protocol.
        session_id: SessionId = required("sessionId", strict), new into(SessionId);
        /// Part of the protocol.
        cwd: AbsolutePath = required("cwd", strict), new into(AbsolutePath);
        /// Part of the protocol.
        additional_directories: Vec<AbsolutePath> = optional("additionalDirectories", null_as_empty),
            set list(AbsolutePath);
        /// Part of the protocol.
        #[cfg(feature = "unstable")]
        config_options: Vec<InitialSessionConfigOption> = optional("configOptions", null_as_empty),
            set list(InitialSessionConfigOption);
        /// Part of the protocol.
        mcp_servers: Vec<McpServer> = optional("mcpServers", null_as_empty), set list(McpServer);
        /// Part of the protocol.
        replay_from: Option<ReplayFrom> = optional("replayFrom", strict), set into(ReplayFrom);
        /// Part of the protocol.
        system_prompt: Option<SystemPrompt> = optional("systemPrompt", strict),
            set into(SystemPrompt);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    #[derive(Default)]
    pub struct ResumeSessionResponse {
        /// Part of the protocol.
        available_commands: Vec<AvailableCommand> = optional("availableCommands", lenient_sifted),
            set list(AvailableCommand);
        /// Part of the protocol.
        config_options: Vec<SessionConfigOption> = optional("configOptions", lenient_sifted),
            set list(SessionConfigOption);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    pub struct SessionInfo {
        /// Part of the protocol.
        session_id: SessionId = required("sessionId", strict), new into(SessionId);
        /// Part of the protocol.
        cwd: AbsolutePath = required("cwd", strict), new into(AbsolutePath);
        /// Part of the protocol.
        additional_directories: Vec<AbsolutePath> = optional("additionalDirectories", null_as_empty),
            set list(AbsolutePath);
        /// Part of the protocol.
        #[cfg(feature = "unstable")]
        archived: Option<bool> = optional("archived", lenient), set plain(bool);
        /// Part of the protocol.
        title: Option<String> = optional("title", lenient), set into(String);
        /// Part of the protocol.
        updated_at: Option<String> = optional("updatedAt", lenient), set into(String);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

#[cfg(feature = "unstable")]
object! {
    /// Part of the protocol.
    #[derive(Default)]
    pub struct SessionOptionsResponse {
        /// Part of the protocol.
        available_commands: Vec<AvailableCommand> = optional("availableCommands", lenient_sifted),
            set list(AvailableCommand);
        /// Part of the protocol.
        config_options: Vec<SessionConfigOption> = optional("configOptions", lenient_sifted),
            set list(SessionConfigOption);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

#[cfg(feature = "unstable")]
object! {
    /// Part of the protocol.
    pub struct SessionStatusResponse {
        /// Part of the protocol.
        status: SessionStatus = required("status", strict), new into(SessionStatus);
        /// Part of the protocol.
        state: Option<StateUpdate> = optional("state", lenient), set into(StateUpdate);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}
