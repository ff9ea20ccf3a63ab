// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

object! {
    /// Part of the protocol.
    pub struct CompactionSummaryChunk {
        /// Part of the protocol.
        compaction_id: CompactionId = required("compactionId", strict), new into(CompactionId);
        /// Part of the protocol.
        content: ContentBlock = required("content", strict), new into(ContentBlock);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    pub struct CompactionUpdate {
        /// Part of the protocol.
        compaction_id: CompactionId = required("compactionId", strict), new into(CompactionId);
        /// Part of the protocol.
        status: CompactionStatus = required("status", strict), new into(CompactionStatus);
        /// Part of the protocol.
        error: Patch<String> = optional("error", lenient), set into(String);
        /// Part of the protocol.
        summary: Patch<Vec<ContentBlock>> = optional("summary", lenient_sifted),
            set list(ContentBlock);
        /// Part of the protocol.
        meta: Patch<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    pub struct ContentChunk {
        /// Part of the protocol.
        content: ContentBlock = required("content", strict), new into(ContentBlock);
        /// Part of the protocol.
        message_id: Option<MessageId> = optional("messageId", lenient), set into(MessageId);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    pub struct CurrentModeUpdate {
        /// Part of the protocol.
        current_mode_id: SessionModeId = required("currentModeId", strict), new into(SessionModeId);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    #[derive(Default)]
    pub struct SessionInfoUpdate {
        /// Part of the protocol.
        title: Patch<String> = optional("title", lenient), set into(String);
        /// Part of the protocol.
        updated_at: Patch<String> = optional("updatedAt", lenient), set into(String);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    pub struct SessionMessage {
        /// Part of the protocol.
        message_id: MessageId = required("messageId", strict), new into(MessageId);
        /// Part of the protocol.
        content: Patch<Vec<ContentBlock>> = optional("content", lenient_sifted),
            set list(ContentBlock);
        /// Part of the protocol.
        recipient_message_id: Patch<MessageId> = optional("recipientMessageId", lenient),
            set into(MessageId);
        /// Part of the protocol.
        recipient_session_id: Patch<SessionId> = optional("recipientSessionId", lenient),
            set into(SessionId);
        /// Part of the protocol.
        sender_message_id: Patch<MessageId> = optional("senderMessageId", lenient),
            set into(MessageId);
        /// Part of the protocol.
        sender_session_id: Patch<SessionId> = optional("senderSessionId", lenient),
            set into(SessionId);
        /// Part of the protocol.
        meta: Patch<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    pub struct SessionMessageChunk {
        /// Part of the protocol.
        message_id: MessageId = required("messageId", strict), new into(MessageId);
        /// Part of the protocol.
        content: ContentBlock = required("content", strict), new into(ContentBlock);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    pub struct SessionNotification {
        /// Part of the protocol.
        session_id: SessionId = required("sessionId", strict), new into(SessionId);
        /// Part of the protocol.
        update: SessionUpdate = required("update", strict), new into(SessionUpdate);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

tagged! {
    /// Part of the protocol.
    pub enum SessionUpdate by "sessionUpdate", Inline => {
        /// Part of the protocol.
        UserMessageChunk(ContentChunk) = "user_message_chunk";
        /// Part of the protocol.
        AgentMessageChunk(ContentChunk) = "agent_message_chunk";
        /// Part of the protocol.
        AgentThoughtChunk(ContentChunk) = "agent_thought_chunk";
        /// Part of the protocol.
        ToolCall(ToolCall) = "tool_call", from ToolCall;
        /// Part of the protocol.
        ToolCallUpdate(ToolCallUpdate) = "tool_call_update", from ToolCallUpdate;
        /// Part of the protocol.
        Plan(Plan) = "plan", from Plan;
        /// Part of the protocol.
        PlanUpdate(PlanUpdate) = "plan_update", from PlanUpdate;
        /// Part of the protocol.
        PlanRemoved(PlanRemoved) = "plan_removed", from PlanRemoved;
        /// Part of the protocol.
        AvailableCommandsUpdate(AvailableCommandsUpdate) = "available_commands_update",
            from AvailableCommandsUpdate;
        /// Part of the protocol.
        CurrentModeUpdate(CurrentModeUpdate) = "current_mode_update", from CurrentModeUpdate;
        /// Part of the protocol.
        ConfigOptionUpdate(ConfigOptionUpdate) = "config_option_update", from ConfigOptionUpdate;
        /// Part of the protocol.
        SessionInfoUpdate(SessionInfoUpdate) = "session_info_update", from SessionInfoUpdate;
        /// Part of the protocol.
        UsageUpdate(UsageUpdate) = "usage_update", from UsageUpdate;
        /// Part of the protocol.
        Notice(Notice) = "notice", from Notice;
        /// Part of the protocol.
        CompactionUpdate(CompactionUpdate) = "compaction_update", from CompactionUpdate;
        /// Part of the protocol.
        CompactionSummaryChunk(CompactionSummaryChunk) = "compaction_summary_chunk",
            from CompactionSummaryChunk;
        /// Part of the protocol.
        #[cfg(feature = "unstable")]
        PromptSuggestionsUpdate(PromptSuggestionsUpdate) = "prompt_suggestions_update",
            from PromptSuggestionsUpdate;
        /// Part of the protocol.
        #[cfg(feature = "unstable")]
        CursorUpdate(CursorUpdate) = "cursor_update", from CursorUpdate;
        /// Part of the protocol.
        SubagentUpdate(Box<SubagentUpdate>) = "subagent_update", from SubagentUpdate;
        /// Part of the protocol.
        SessionMessage(SessionMessage) = "session_message", from SessionMessage;
        /// Part of the protocol.
        SessionMessageChunk(SessionMessageChunk) = "session_message_chunk",
            from SessionMessageChunk;
        ..Unknown
    }
}

object! {
    /// Part of the protocol.
    pub struct UsageUpdate {
        /// Part of the protocol.
        used: u64 = required("used", strict), new plain(u64);
        /// Part of the protocol.
        size: u64 = required("size", strict), new plain(u64);
        /// Part of the protocol.
        cost: Option<Cost> = optional("cost", lenient), set into(Cost);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}
