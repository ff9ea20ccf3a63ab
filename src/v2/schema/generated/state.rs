// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

object! {
    /// A child session that works in the background.
    pub struct BackgroundSubagent {
        /// The session that this is about.
        session_id: SessionId = required("sessionId", strict), new into(SessionId);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// A command that runs in the background.
    pub struct BackgroundTerminal {
        /// The terminal that this is about.
        terminal_id: TerminalId = required("terminalId", strict), new into(TerminalId);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// A tool call that runs in the background.
    pub struct BackgroundToolCall {
        /// The tool call that this is about.
        tool_call_id: ToolCallId = required("toolCallId", strict), new into(ToolCallId);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

tagged! {
    /// Something that runs on while the session may be idle.
    pub enum BackgroundWork by "type", Inline => {
        /// A command that runs in the background.
        Terminal(BackgroundTerminal) = "terminal", from BackgroundTerminal;
        /// A tool call that runs in the background.
        ToolCall(BackgroundToolCall) = "tool_call", from BackgroundToolCall;
        /// A child session that works in the background.
        Subagent(BackgroundSubagent) = "subagent", from BackgroundSubagent;
        ..Unknown open []
    }
}

object! {
    /// The session has no work in the foreground. It may start again.
    #[derive(Default)]
    pub struct IdleStateUpdate {
        /// Why the work stopped.
        reason: Option<IdleReason> = flat_optional("stopReason", strict), set into(IdleReason);
        /// All the work that goes on in the background. `None` means that it is not reported.
        background: Option<Vec<BackgroundWork>> = optional("background", lenient),
            set list(BackgroundWork);
        /// The tokens that one turn took. (Feature `unstable`.)
        #[cfg(feature = "unstable")]
        usage: Option<Usage> = optional("usage", lenient), set into(Usage);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
        ..reason
    }
}

object! {
    /// The session can do nothing until the user answers.
    #[derive(Default)]
    pub struct RequiresActionStateUpdate {
        /// All the work that goes on in the background. `None` means that it is not reported.
        background: Option<Vec<BackgroundWork>> = optional("background", lenient),
            set list(BackgroundWork);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// The session is working.
    #[derive(Default)]
    pub struct RunningStateUpdate {
        /// All the work that goes on in the background. `None` means that it is not reported.
        background: Option<Vec<BackgroundWork>> = optional("background", lenient),
            set list(BackgroundWork);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

tagged! {
    /// What a session is doing now. A repeat is not a new event.
    pub enum StateUpdate by "state", Inline => {
        /// The session is working.
        Running(RunningStateUpdate) = "running", from RunningStateUpdate;
        /// The session has no work in the foreground. It may start again.
        Idle(IdleStateUpdate) = "idle", from IdleStateUpdate;
        /// The session can do nothing until the user answers.
        RequiresAction(RequiresActionStateUpdate) = "requires_action",
            from RequiresActionStateUpdate;
        /// The agent cannot see what the session is doing. Do not take it for idle.
        Unknown(UnknownStateUpdate) = "unknown", from UnknownStateUpdate;
        ..Other open []
    }
}

object! {
    /// Announces or changes a child of the session that this update is sent on.
    pub struct SubagentUpdate {
        /// The child.
        session_id: SessionId = required("sessionId", strict), new into(SessionId);
        /// Its other directories. Until some are set, it has its parent's.
        additional_directories: Patch<Vec<AbsolutePath>> = optional("additionalDirectories", strict),
            set list(AbsolutePath);
        /// What the client may do to a child session right now.
        capabilities: Patch<SubagentSessionCapabilities> = optional("capabilities", lenient),
            set into(SubagentSessionCapabilities);
        /// Its base directory. Until one is set, it has its parent's.
        cwd: Patch<AbsolutePath> = optional("cwd", strict), set into(AbsolutePath);
        /// A longer explanation for the user.
        description: Patch<String> = optional("description", lenient), set into(String);
        /// What a session is doing now. A repeat is not a new event.
        state: Patch<StateUpdate> = optional("state", lenient), set into(StateUpdate);
        /// A heading for the user.
        title: Patch<String> = optional("title", lenient), set into(String);
        /// Custom data, to which the protocol gives no meaning.
        meta: Patch<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// The agent cannot see what the session is doing. Do not take it for idle.
    #[derive(Default)]
    pub struct UnknownStateUpdate {
        /// All the work that goes on in the background. `None` means that it is not reported.
        background: Option<Vec<BackgroundWork>> = optional("background", lenient),
            set list(BackgroundWork);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}
