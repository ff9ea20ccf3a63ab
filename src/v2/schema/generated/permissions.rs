// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

object! {
    /// Part of the protocol.
    #[derive(Default)]
    pub struct CancelledPermissionOutcome {
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    pub struct CommandPermissionSubject {
        /// Part of the protocol.
        command: String = required("command", strict), new into(String);
        /// Part of the protocol.
        cwd: AbsolutePath = required("cwd", strict), new into(AbsolutePath);
        /// Part of the protocol.
        terminal_id: Option<TerminalId> = optional("terminalId", lenient), set into(TerminalId);
        /// Part of the protocol.
        tool_call_id: Option<ToolCallId> = optional("toolCallId", lenient), set into(ToolCallId);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

tagged! {
    /// Part of the protocol.
    pub enum RequestPermissionOutcome by "outcome", Inline => {
        /// Part of the protocol.
        Cancelled(CancelledPermissionOutcome) = "cancelled", from CancelledPermissionOutcome;
        /// Part of the protocol.
        Selected(SelectedPermissionOutcome) = "selected", from SelectedPermissionOutcome;
        ..Unknown open []
    }
}

object! {
    /// Part of the protocol.
    pub struct RequestPermissionRequest {
        /// Part of the protocol.
        session_id: SessionId = required("sessionId", strict), new into(SessionId);
        /// Part of the protocol.
        title: String = required("title", strict), new into(String);
        /// Part of the protocol.
        options: Vec<PermissionOption> = required("options", strict).within(1.0, f64::MAX),
            new list(PermissionOption);
        /// Part of the protocol.
        description: Option<String> = optional("description", lenient), set into(String);
        /// Part of the protocol.
        subject: Option<RequestPermissionSubject> = optional("subject", strict),
            set into(RequestPermissionSubject);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    pub struct RequestPermissionResponse {
        /// Part of the protocol.
        outcome: RequestPermissionOutcome = required("outcome", strict),
            new into(RequestPermissionOutcome);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

tagged! {
    /// Part of the protocol.
    pub enum RequestPermissionSubject by "type", Inline => {
        /// Part of the protocol.
        ToolCall(ToolCallPermissionSubject) = "tool_call", from ToolCallPermissionSubject;
        /// Part of the protocol.
        Command(CommandPermissionSubject) = "command", from CommandPermissionSubject;
        ..Unknown open []
    }
}

object! {
    /// Part of the protocol.
    pub struct ToolCallPermissionSubject {
        /// Part of the protocol.
        tool_call: ToolCallUpdate = required("toolCall", strict), new into(ToolCallUpdate);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}
