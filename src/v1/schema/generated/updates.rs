// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

object! {
    /// The next piece of a compaction's summary.
    pub struct CompactionSummaryChunk {
        /// Names one compaction within its session.
        compaction_id: CompactionId = required("compactionId", strict), new into(CompactionId);
        /// One piece of a message. A `&str` or `String` converts to a text block.
        content: ContentBlock = required("content", strict), new into(ContentBlock);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Reports on the agent's shortening of its context.
    pub struct CompactionUpdate {
        /// Names one compaction within its session.
        compaction_id: CompactionId = required("compactionId", strict), new into(CompactionId);
        /// How far a compaction has got.
        status: CompactionStatus = required("status", strict), new into(CompactionStatus);
        /// Why it failed.
        error: Patch<String> = optional("error", lenient), set into(String);
        /// Replaces the summary that stands in for the history.
        summary: Patch<Vec<ContentBlock>> = optional("summary", lenient_sifted),
            set list(ContentBlock);
        /// Custom data, to which the protocol gives no meaning.
        meta: Patch<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// A piece of a message that is being streamed.
    pub struct ContentChunk {
        /// One piece of a message. A `&str` or `String` converts to a text block.
        content: ContentBlock = required("content", strict), new into(ContentBlock);
        /// The message that it belongs to. Another id starts another message.
        message_id: Option<MessageId> = optional("messageId", lenient), set into(MessageId);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// The agent switched the session's mode.
    pub struct CurrentModeUpdate {
        /// Names one of a session's modes.
        current_mode_id: SessionModeId = required("currentModeId", strict, or "modeId"),
            new into(SessionModeId);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// The session's title or time of last activity changed.
    #[derive(Default)]
    pub struct SessionInfoUpdate {
        /// A heading for the user.
        title: Patch<String> = optional("title", lenient), set into(String);
        /// When it was last active, as an RFC 3339 timestamp.
        updated_at: Patch<String> = optional("updatedAt", lenient), set into(String);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Makes or changes a message between this session and another.
    pub struct SessionMessage {
        /// The message that this is about.
        message_id: MessageId = required("messageId", strict), new into(MessageId);
        /// Replaces all of its blocks.
        content: Patch<Vec<ContentBlock>> = optional("content", lenient_sifted),
            set list(ContentBlock);
        /// Its id in the recipient's history.
        recipient_message_id: Patch<MessageId> = optional("recipientMessageId", lenient),
            set into(MessageId);
        /// The session that it is for.
        recipient_session_id: Patch<SessionId> = optional("recipientSessionId", lenient),
            set into(SessionId);
        /// Its id in the sender's history.
        sender_message_id: Patch<MessageId> = optional("senderMessageId", lenient),
            set into(MessageId);
        /// The session that sent it.
        sender_session_id: Patch<SessionId> = optional("senderSessionId", lenient),
            set into(SessionId);
        /// Custom data, to which the protocol gives no meaning.
        meta: Patch<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// The next piece of a message between sessions.
    pub struct SessionMessageChunk {
        /// The message that this is about.
        message_id: MessageId = required("messageId", strict), new into(MessageId);
        /// One piece of a message. A `&str` or `String` converts to a text block.
        content: ContentBlock = required("content", strict), new into(ContentBlock);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Reports something that happened in a session, during a turn or outside one.
    pub struct SessionNotification {
        /// The session that this is about.
        session_id: SessionId = required("sessionId", strict), new into(SessionId);
        /// Something that happened in a session.
        update: SessionUpdate = required("update", strict), new into(SessionUpdate);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

tagged! {
    /// Something that happened in a session.
    pub enum SessionUpdate by "sessionUpdate", Inline => {
        /// The next piece of what the user said.
        UserMessageChunk(ContentChunk) = "user_message_chunk";
        /// The next piece of the agent's reply.
        AgentMessageChunk(ContentChunk) = "agent_message_chunk";
        /// The next piece of the agent's reasoning.
        AgentThoughtChunk(ContentChunk) = "agent_thought_chunk";
        /// Announces that the agent is using a tool.
        ToolCall(ToolCall) = "tool_call", from ToolCall;
        /// Changes a tool call. A field that is `None` stays as it was.
        ToolCallUpdate(ToolCallUpdate) = "tool_call_update", from ToolCallUpdate;
        /// The agent's plan, whole. It replaces the one before.
        Plan(Plan) = "plan", from Plan;
        /// Makes a plan, or replaces the one that has its id.
        PlanUpdate(PlanUpdate) = "plan_update", from PlanUpdate;
        /// A plan no longer applies. Ignore an id that you do not know.
        PlanRemoved(PlanRemoved) = "plan_removed", from PlanRemoved;
        /// The commands that the session offers changed.
        AvailableCommandsUpdate(AvailableCommandsUpdate) = "available_commands_update",
            from AvailableCommandsUpdate;
        /// The agent switched the session's mode.
        CurrentModeUpdate(CurrentModeUpdate) = "current_mode_update", from CurrentModeUpdate;
        /// The session's options changed.
        ConfigOptionUpdate(ConfigOptionUpdate) = "config_option_update", from ConfigOptionUpdate;
        /// The session's title or time of last activity changed.
        SessionInfoUpdate(SessionInfoUpdate) = "session_info_update", from SessionInfoUpdate;
        /// How full the model's context is, and what the session has cost.
        UsageUpdate(UsageUpdate) = "usage_update", from UsageUpdate;
        /// A passing remark for the user. It changes nothing and is not replayed.
        Notice(Notice) = "notice", from Notice;
        /// Reports on the agent's shortening of its context.
        CompactionUpdate(CompactionUpdate) = "compaction_update", from CompactionUpdate;
        /// The next piece of a compaction's summary.
        CompactionSummaryChunk(CompactionSummaryChunk) = "compaction_summary_chunk",
            from CompactionSummaryChunk;
        /// Prompts that the user might send next. Send one only if the user picks it. (Feature
        /// `unstable`.)
        #[cfg(feature = "unstable")]
        PromptSuggestionsUpdate(PromptSuggestionsUpdate) = "prompt_suggestions_update",
            from PromptSuggestionsUpdate;
        /// Marks a point in the history, or changes what can be done there. (Feature `unstable`.)
        #[cfg(feature = "unstable")]
        CursorUpdate(CursorUpdate) = "cursor_update", from CursorUpdate;
        /// Announces or changes a child of the session that this update is sent on.
        SubagentUpdate(Box<SubagentUpdate>) = "subagent_update", from SubagentUpdate;
        /// Makes or changes a message between this session and another.
        SessionMessage(SessionMessage) = "session_message", from SessionMessage;
        /// The next piece of a message between sessions.
        SessionMessageChunk(SessionMessageChunk) = "session_message_chunk",
            from SessionMessageChunk;
        ..Unknown
    }
}

object! {
    /// How full the model's context is, and what the session has cost.
    pub struct UsageUpdate {
        /// The tokens in the context now.
        used: u64 = required("used", strict), new plain(u64);
        /// The tokens that the context can hold.
        size: u64 = required("size", strict), new plain(u64);
        /// What a session and its children have cost so far.
        cost: Option<Cost> = optional("cost", lenient), set into(Cost);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}
