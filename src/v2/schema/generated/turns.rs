// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

object! {
    /// Stops a session's foreground work. An idle state update confirms it.
    pub struct CancelSessionNotification {
        /// The session that this is about.
        session_id: SessionId = required("sessionId", strict), new into(SessionId);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

id! {
    /// Makes a prompt safe to send again: the same key is inserted once. From 1 to 255 characters.
    pub struct IdempotencyKey.within(1.0, 255.0);
}

object! {
    /// Sends the user's message. The response only says that it was taken; state updates report the
    /// work.
    pub struct PromptRequest {
        /// The session that this is about.
        session_id: SessionId = required("sessionId", strict), new into(SessionId);
        /// The message. Blocks other than text and links need the agent's capability.
        prompt: Vec<ContentBlock> = required("prompt", strict).within(1.0, f64::MAX),
            new list(ContentBlock);
        /// Makes a prompt safe to send again: the same key is inserted once. From 1 to 255
        /// characters.
        idempotency_key: Option<IdempotencyKey> = optional("idempotencyKey", strict),
            set into(IdempotencyKey);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// The prompt is now part of the conversation.
    pub struct PromptResponse {
        /// The id under which the agent reports the user's message.
        message_id: MessageId = required("messageId", strict), new into(MessageId);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Instructions from the client for the agent's model. Send them again when you reopen the
    /// session.
    pub struct SystemPrompt {
        /// How the client's instructions combine with the agent's.
        mode: SystemPromptMode = required("mode", strict), new into(SystemPromptMode);
        /// The instructions: one or more blocks of text.
        content: Vec<ContentBlock> = required("content", strict).within(1.0, f64::MAX),
            new list(ContentBlock);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}
