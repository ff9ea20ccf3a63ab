// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

object! {
    /// Part of the protocol.
    pub struct BackgroundSubagent {
        /// Part of the protocol.
        session_id: SessionId = required("sessionId", strict), new into(SessionId);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    pub struct BackgroundTerminal {
        /// Part of the protocol.
        terminal_id: TerminalId = required("terminalId", strict), new into(TerminalId);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    pub struct BackgroundToolCall {
        /// Part of the protocol.
        tool_call_id: ToolCallId = required("toolCallId", strict), new into(ToolCallId);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

tagged! {
    /// Part of the protocol.
    pub enum BackgroundWork by "type", Inline => {
        /// Part of the protocol.
        Terminal(BackgroundTerminal) = "terminal", from BackgroundTerminal;
        /// Part of the protocol.
        ToolCall(BackgroundToolCall) = "tool_call", from BackgroundToolCall;
        /// Part of the protocol.
        Subagent(BackgroundSubagent) = "subagent", from BackgroundSubagent;
        ..Unknown open []
    }
}

object! {
    /// Part of the protocol.
    #[derive(Default)]
    pub struct IdleStateUpdate {
        /// Part of the protocol.
        reason: Option<IdleReason> = flat_optional("stopReason", strict), set into(IdleReason);
        /// Part of the protocol.
        background: Option<Vec<BackgroundWork>> = optional("background", lenient),
            set list(BackgroundWork);
        /// Part of the protocol.
        #[cfg(feature = "unstable")]
        usage: Option<Usage> = optional("usage", lenient), set into(Usage);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
        ..reason
    }
}

object! {
    /// Part of the protocol.
    #[derive(Default)]
    pub struct RequiresActionStateUpdate {
        /// Part of the protocol.
        background: Option<Vec<BackgroundWork>> = optional("background", lenient),
            set list(BackgroundWork);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    #[derive(Default)]
    pub struct RunningStateUpdate {
        /// Part of the protocol.
        background: Option<Vec<BackgroundWork>> = optional("background", lenient),
            set list(BackgroundWork);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

tagged! {
    /// Part of the protocol.
    pub enum StateUpdate by "state", Inline => {
        /// Part of the protocol.
        Running(RunningStateUpdate) = "running", from RunningStateUpdate;
        /// Part of the protocol.
        Idle(IdleStateUpdate) = "idle", from IdleStateUpdate;
        /// Part of the protocol.
        RequiresAction(RequiresActionStateUpdate) = "requires_action",
            from RequiresActionStateUpdate;
        /// Part of the protocol.
        Unknown(UnknownStateUpdate) = "unknown", from UnknownStateUpdate;
        ..Other open []
    }
}

object! {
    /// Part of the protocol.
    pub struct SubagentUpdate {
        /// Part of the protocol.
        session_id: SessionId = required("sessionId", strict), new into(SessionId);
        /// Part of the protocol.
        additional_directories: Patch<Vec<AbsolutePath>> = optional("additionalDirectories", strict),
            set list(AbsolutePath);
        /// Part of the protocol.
        capabilities: Patch<SubagentSessionCapabilities> = optional("capabilities", lenient),
            set into(SubagentSessionCapabilities);
        /// Part of the protocol.
        cwd: Patch<AbsolutePath> = optional("cwd", strict), set into(AbsolutePath);
        /// Part of the protocol.
        description: Patch<String> = optional("description", lenient), set into(String);
        /// Part of the protocol.
        state: Patch<StateUpdate> = optional("state", lenient), set into(StateUpdate);
        /// Part of the protocol.
        title: Patch<String> = optional("title", lenient), set into(String);
        /// Part of the protocol.
        meta: Patch<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    #[derive(Default)]
    pub struct UnknownStateUpdate {
        /// Part of the protocol.
        background: Option<Vec<BackgroundWork>> = optional("background", lenient),
            set list(BackgroundWork);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}
