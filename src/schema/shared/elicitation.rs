// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

object! {
    /// Part of the protocol.
    pub struct CompleteElicitationNotification {
        /// Part of the protocol.
        elicitation_id: ElicitationId = required("elicitationId", strict), new into(ElicitationId);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

id! {
    /// Part of the protocol.
    pub struct ElicitationId;
}

object! {
    /// Part of the protocol.
    pub struct ElicitationRequestScope {
        /// Part of the protocol.
        request_id: RequestId = required("requestId", strict), new into(RequestId);
    }
}

untagged! {
    /// Part of the protocol.
    pub enum ElicitationScope flat {
        /// Part of the protocol.
        Session(ElicitationSessionScope), from ElicitationSessionScope;
        /// Part of the protocol.
        Request(ElicitationRequestScope), from ElicitationRequestScope;
    }
}

object! {
    /// Part of the protocol.
    pub struct ElicitationSessionScope {
        /// Part of the protocol.
        session_id: SessionId = required("sessionId", strict), new into(SessionId);
        /// Part of the protocol.
        tool_call_id: Option<ToolCallId> = optional("toolCallId", lenient), set into(ToolCallId);
    }
}

object! {
    /// Part of the protocol.
    pub struct ElicitationUrlMode {
        /// Part of the protocol.
        elicitation_id: ElicitationId = required("elicitationId", strict), new into(ElicitationId);
        /// Part of the protocol.
        url: String = required("url", strict), new into(String);
        /// Part of the protocol.
        scope: ElicitationScope = flat("scope", strict), new into(ElicitationScope);
        ..scope
    }
}
