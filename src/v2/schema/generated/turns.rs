// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

id! {
    /// Part of the protocol.
    pub struct IdempotencyKey.within(1.0, 255.0);
}

object! {
    /// Part of the protocol.
    pub struct PromptRequest {
        /// Part of the protocol.
        session_id: SessionId = required("sessionId", strict), new into(SessionId);
        /// Part of the protocol.
        prompt: Vec<ContentBlock> = required("prompt", strict).within(1.0, f64::MAX),
            new list(ContentBlock);
        /// Part of the protocol.
        idempotency_key: Option<IdempotencyKey> = optional("idempotencyKey", strict),
            set into(IdempotencyKey);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    pub struct PromptResponse {
        /// Part of the protocol.
        message_id: MessageId = required("messageId", strict), new into(MessageId);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    pub struct SystemPrompt {
        /// Part of the protocol.
        mode: SystemPromptMode = required("mode", strict), new into(SystemPromptMode);
        /// Part of the protocol.
        content: Vec<ContentBlock> = required("content", strict).within(1.0, f64::MAX),
            new list(ContentBlock);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}
