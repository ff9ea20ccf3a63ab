// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

object! {
    /// Part of the protocol.
    pub struct CancelNotification {
        /// Part of the protocol.
        session_id: SessionId = required("sessionId", strict), new into(SessionId);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    pub struct PromptRequest {
        /// Part of the protocol.
        session_id: SessionId = required("sessionId", strict), new into(SessionId);
        /// Part of the protocol.
        prompt: Vec<ContentBlock> = required("prompt", strict), new list(ContentBlock);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    pub struct PromptResponse {
        /// Part of the protocol.
        stop_reason: StopReason = required("stopReason", strict), new into(StopReason);
        /// Part of the protocol.
        #[cfg(feature = "unstable")]
        usage: Option<Usage> = optional("usage", lenient), set into(Usage);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

strings! {
    /// Part of the protocol.
    pub enum StopReason {
        /// Part of the protocol.
        EndTurn = "end_turn";
        /// Part of the protocol.
        MaxTokens = "max_tokens";
        /// Part of the protocol.
        MaxTurnRequests = "max_turn_requests";
        /// Part of the protocol.
        Refusal = "refusal";
        /// Part of the protocol.
        Cancelled = "cancelled";
        ..Unknown
    }
}

object! {
    /// Part of the protocol.
    pub struct SystemPrompt {
        /// Part of the protocol.
        mode: SystemPromptMode = required("mode", strict), new into(SystemPromptMode);
        /// Part of the protocol.
        content: Vec<ContentBlock> = required("content", strict), new list(ContentBlock);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}
