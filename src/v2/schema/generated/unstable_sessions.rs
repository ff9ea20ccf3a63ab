// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

object! {
    /// Starts a session from a copy of another's history. (Feature `unstable`.)
    pub struct ForkSessionRequest {
        /// The session to copy, which is left as it is.
        session_id: SessionId = required("sessionId", strict), new into(SessionId);
        /// The base directory of the session, wherever the agent was started.
        cwd: AbsolutePath = required("cwd", strict), new into(AbsolutePath);
        /// Directories beside `cwd` that the session may use. The list is complete.
        additional_directories: Vec<AbsolutePath> = optional("additionalDirectories", null_as_empty),
            set list(AbsolutePath);
        /// Values to start with, applied in order.
        config_options: Vec<InitialSessionConfigOption> = optional("configOptions", null_as_empty),
            set list(InitialSessionConfigOption);
        /// The point up to which to copy, if not the end.
        cursor_id: Option<CursorId> = optional("cursorId", strict), set into(CursorId);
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
    /// The session that was made from the copy, and its settings. (Feature `unstable`.)
    pub struct ForkSessionResponse {
        /// What to call the copy.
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

object! {
    /// Asks what settings a session would have, without making or opening one. (Feature
    /// `unstable`.)
    pub struct SessionOptionsRequest {
        /// The base directory of the session, wherever the agent was started.
        cwd: AbsolutePath = required("cwd", strict), new into(AbsolutePath);
        /// Directories beside `cwd` that the session may use. The list is complete.
        additional_directories: Vec<AbsolutePath> = optional("additionalDirectories", null_as_empty),
            set list(AbsolutePath);
        /// A saved session to ask about, in place of a new one.
        session_id: Option<SessionId> = optional("sessionId", strict), set into(SessionId);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// The settings that the session would have. (Feature `unstable`.)
    #[derive(Default)]
    pub struct SessionOptionsResponse {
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
    /// Asks whether a session is open anywhere, and changes nothing. (Feature `unstable`.)
    pub struct SessionStatusRequest {
        /// The session that this is about.
        session_id: SessionId = required("sessionId", strict), new into(SessionId);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Where a session stands. (Feature `unstable`.)
    pub struct SessionStatusResponse {
        /// Whether a session is in memory. Treat a value that you do not know as `Saved`.
        status: SessionStatus = required("status", strict), new into(SessionStatus);
        /// What a session is doing now. A repeat is not a new event.
        state: Option<StateUpdate> = optional("state", lenient), set into(StateUpdate);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}
