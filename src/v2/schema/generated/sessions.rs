// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

object! {
    /// Asks for one page of the saved sessions.
    #[derive(Default)]
    pub struct ListSessionsRequest {
        /// Whether a list has archived sessions. (Feature `unstable`.)
        #[cfg(feature = "unstable")]
        archived: Option<SessionArchiveFilter> = optional("archived", strict),
            set into(SessionArchiveFilter);
        /// The `next_cursor` of the page before.
        cursor: Option<SessionListCursor> = optional("cursor", strict), set into(SessionListCursor);
        /// List only the sessions that have this base directory.
        cwd: Option<AbsolutePath> = optional("cwd", strict), set into(AbsolutePath);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// One page of the saved sessions.
    pub struct ListSessionsResponse {
        /// The sessions on this page.
        sessions: Vec<SessionInfo> = required("sessions", lenient_sifted), new list(SessionInfo);
        /// What to ask with for the next page. `None` on the last.
        next_cursor: Option<SessionListCursor> = optional("nextCursor", strict),
            set into(SessionListCursor);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Starts a conversation.
    pub struct NewSessionRequest {
        /// The base directory of the session, wherever the agent was started.
        cwd: AbsolutePath = required("cwd", strict), new into(AbsolutePath);
        /// Directories beside `cwd` that the session may use. The list is complete.
        additional_directories: Vec<AbsolutePath> = optional("additionalDirectories", null_as_empty),
            set list(AbsolutePath);
        /// Values to start with, applied in order. The agent skips those that do not fit. (Feature
        /// `unstable`.)
        #[cfg(feature = "unstable")]
        config_options: Vec<InitialSessionConfigOption> = optional("configOptions", null_as_empty),
            set list(InitialSessionConfigOption);
        /// The MCP servers that the agent should connect to for this session.
        mcp_servers: Vec<McpServer> = optional("mcpServers", null_as_empty), set list(McpServer);
        /// Instructions from the client for the agent's model. Send them again when you reopen the
        /// session.
        system_prompt: Option<SystemPrompt> = optional("systemPrompt", strict),
            set into(SystemPrompt);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// The session that was made, and its settings.
    pub struct NewSessionResponse {
        /// What to call it from now on.
        session_id: SessionId = required("sessionId", strict), new into(SessionId);
        /// Every command that the session offers now.
        available_commands: Vec<AvailableCommand> = optional("availableCommands", lenient_sifted),
            set list(AvailableCommand);
        /// Every option of the session with its current value, the most important first.
        config_options: Vec<SessionConfigOption> = optional("configOptions", lenient_sifted),
            set list(SessionConfigOption);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

tagged! {
    /// Where the history that is sent on resuming begins.
    pub enum ReplayFrom by "type", Inline => {
        /// Send the whole history.
        Start(ReplayFromStart) = "start", from ReplayFromStart;
        ..Unknown open []
    }
}

object! {
    /// Send the whole history.
    #[derive(Default)]
    pub struct ReplayFromStart {
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Opens a saved session, and sends its history if asked to.
    pub struct ResumeSessionRequest {
        /// The session that this is about.
        session_id: SessionId = required("sessionId", strict), new into(SessionId);
        /// The base directory of the session, wherever the agent was started.
        cwd: AbsolutePath = required("cwd", strict), new into(AbsolutePath);
        /// Directories beside `cwd` that the session may use. The list is complete.
        additional_directories: Vec<AbsolutePath> = optional("additionalDirectories", null_as_empty),
            set list(AbsolutePath);
        /// Values to set once it is open, in order. (Feature `unstable`.)
        #[cfg(feature = "unstable")]
        config_options: Vec<InitialSessionConfigOption> = optional("configOptions", null_as_empty),
            set list(InitialSessionConfigOption);
        /// The MCP servers that the agent should connect to for this session.
        mcp_servers: Vec<McpServer> = optional("mcpServers", null_as_empty), set list(McpServer);
        /// Where the history that is sent on resuming begins.
        replay_from: Option<ReplayFrom> = optional("replayFrom", strict), set into(ReplayFrom);
        /// Instructions from the client for the agent's model. Send them again when you reopen the
        /// session.
        system_prompt: Option<SystemPrompt> = optional("systemPrompt", strict),
            set into(SystemPrompt);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// The session is ready, with these settings.
    #[derive(Default)]
    pub struct ResumeSessionResponse {
        /// Every command that the session offers now.
        available_commands: Vec<AvailableCommand> = optional("availableCommands", lenient_sifted),
            set list(AvailableCommand);
        /// Every option of the session with its current value, the most important first.
        config_options: Vec<SessionConfigOption> = optional("configOptions", lenient_sifted),
            set list(SessionConfigOption);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// A saved session, as a list shows it.
    pub struct SessionInfo {
        /// The session that this is about.
        session_id: SessionId = required("sessionId", strict), new into(SessionId);
        /// The base directory of the session, wherever the agent was started.
        cwd: AbsolutePath = required("cwd", strict), new into(AbsolutePath);
        /// Directories beside `cwd` that the session may use. The list is complete.
        additional_directories: Vec<AbsolutePath> = optional("additionalDirectories", null_as_empty),
            set list(AbsolutePath);
        /// Whether it is archived, if the agent archives sessions. (Feature `unstable`.)
        #[cfg(feature = "unstable")]
        archived: Option<bool> = optional("archived", lenient), set plain(bool);
        /// A heading for the user.
        title: Option<String> = optional("title", lenient), set into(String);
        /// When it was last active, as an RFC 3339 timestamp.
        updated_at: Option<String> = optional("updatedAt", lenient), set into(String);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

id! {
    /// Marks a place in the list of sessions. Pass it back soon; do not store it.
    pub struct SessionListCursor;
}
