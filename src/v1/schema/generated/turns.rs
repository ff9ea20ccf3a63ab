// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

object! {
    /// Stops a session's turn. The turn is open until its response says `cancelled`.
    pub struct CancelNotification {
        /// The session that this is about.
        session_id: SessionId = required("sessionId", strict), new into(SessionId);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Sends the user's message and runs a turn. The response comes when the turn ends.
    pub struct PromptRequest {
        /// The session that this is about.
        session_id: SessionId = required("sessionId", strict), new into(SessionId);
        /// The message. Blocks other than text and links need the agent's capability.
        prompt: Vec<ContentBlock> = required("prompt", strict), new list(ContentBlock);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// The end of a turn.
    pub struct PromptResponse {
        /// Why a turn ended.
        stop_reason: StopReason = required("stopReason", strict), new into(StopReason);
        /// The tokens that one turn took. (Feature `unstable`.)
        #[cfg(feature = "unstable")]
        usage: Option<Usage> = optional("usage", lenient), set into(Usage);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

strings! {
    /// Why a turn ended.
    pub enum StopReason {
        /// The agent is done and waits for the user.
        EndTurn = "end_turn";
        /// The model reached its limit of tokens.
        MaxTokens = "max_tokens";
        /// The agent reached its limit of model calls for one turn.
        MaxTurnRequests = "max_turn_requests";
        /// The agent will not go on. The prompt and what followed it are left out of later context.
        Refusal = "refusal";
        /// Called off before it was done.
        Cancelled = "cancelled";
        ..Unknown
    }
}

object! {
    /// Instructions from the client for the agent's model. Send them again when you reopen the
    /// session.
    pub struct SystemPrompt {
        /// How the client's instructions combine with the agent's.
        mode: SystemPromptMode = required("mode", strict), new into(SystemPromptMode);
        /// The instructions: one or more blocks of text.
        content: Vec<ContentBlock> = required("content", strict), new list(ContentBlock);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}
