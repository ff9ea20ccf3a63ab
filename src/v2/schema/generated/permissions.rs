// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

object! {
    /// The request was withdrawn before the user chose.
    #[derive(Default)]
    pub struct CancelledPermissionOutcome {
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Permission to run a command.
    pub struct CommandPermissionSubject {
        /// The command line.
        command: String = required("command", strict), new into(String);
        /// Where it would run.
        cwd: AbsolutePath = required("cwd", strict), new into(AbsolutePath);
        /// The terminal that this is about.
        terminal_id: Option<TerminalId> = optional("terminalId", lenient), set into(TerminalId);
        /// The tool call that this is about.
        tool_call_id: Option<ToolCallId> = optional("toolCallId", lenient), set into(ToolCallId);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

tagged! {
    /// How a request for permission ended.
    pub enum RequestPermissionOutcome by "outcome", Inline => {
        /// The work was cancelled before the user chose. This is not approval.
        Cancelled(CancelledPermissionOutcome) = "cancelled", from CancelledPermissionOutcome;
        /// One of the offered answers was chosen, which may be a refusal.
        Selected(SelectedPermissionOutcome) = "selected", from SelectedPermissionOutcome;
        ..Unknown open []
    }
}

object! {
    /// Asks the user whether something may go ahead.
    pub struct RequestPermissionRequest {
        /// The session that this is about.
        session_id: SessionId = required("sessionId", strict), new into(SessionId);
        /// The question.
        title: String = required("title", strict), new into(String);
        /// The answers to offer. There is at least one.
        options: Vec<PermissionOption> = required("options", strict).within(1.0, f64::MAX),
            new list(PermissionOption);
        /// A longer explanation for the user.
        description: Option<String> = optional("description", lenient), set into(String);
        /// What permission is asked for.
        subject: Option<RequestPermissionSubject> = optional("subject", strict),
            set into(RequestPermissionSubject);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// The answer to a request for permission.
    pub struct RequestPermissionResponse {
        /// How a request for permission ended.
        outcome: RequestPermissionOutcome = required("outcome", strict),
            new into(RequestPermissionOutcome);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

tagged! {
    /// What permission is asked for.
    pub enum RequestPermissionSubject by "type", Inline => {
        /// Permission for a tool call.
        ToolCall(ToolCallPermissionSubject) = "tool_call", from ToolCallPermissionSubject;
        /// Permission to run a command.
        Command(CommandPermissionSubject) = "command", from CommandPermissionSubject;
        ..Unknown open []
    }
}

object! {
    /// Permission for a tool call.
    pub struct ToolCallPermissionSubject {
        /// The call, which is applied like any other update to it.
        tool_call: ToolCallUpdate = required("toolCall", strict), new into(ToolCallUpdate);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}
