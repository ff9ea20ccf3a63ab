// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

tagged! {
    /// How a request for permission ended.
    pub enum RequestPermissionOutcome by "outcome", Inline => {
        /// The work was cancelled before the user chose. This is not approval.
        Cancelled = "cancelled";
        /// One of the offered answers was chosen, which may be a refusal.
        Selected(SelectedPermissionOutcome) = "selected", from SelectedPermissionOutcome;
        ..Unknown
    }
}

object! {
    /// Asks the user whether a tool call may go ahead.
    pub struct RequestPermissionRequest {
        /// The session that this is about.
        session_id: SessionId = required("sessionId", strict), new into(SessionId);
        /// The call in question, which may not have been announced.
        tool_call: ToolCallUpdate = required("toolCall", strict), new into(ToolCallUpdate);
        /// The answers to offer.
        options: Vec<PermissionOption> = required("options", strict), new list(PermissionOption);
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
