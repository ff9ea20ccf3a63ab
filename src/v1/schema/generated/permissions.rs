// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

tagged! {
    /// Part of the protocol.
    pub enum RequestPermissionOutcome by "outcome", Inline => {
        /// Part of the protocol.
        Cancelled = "cancelled";
        /// Part of the protocol.
        Selected(SelectedPermissionOutcome) = "selected", from SelectedPermissionOutcome;
        ..Unknown
    }
}

object! {
    /// Part of the protocol.
    pub struct RequestPermissionRequest {
        /// Part of the protocol.
        session_id: SessionId = required("sessionId", strict), new into(SessionId);
        /// Part of the protocol.
        tool_call: ToolCallUpdate = required("toolCall", strict), new into(ToolCallUpdate);
        /// Part of the protocol.
        options: Vec<PermissionOption> = required("options", strict), new list(PermissionOption);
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
