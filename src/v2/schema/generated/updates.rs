// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

object! {
    /// Makes or changes a message from the agent.
    pub struct AgentMessage {
        /// The message that this is about.
        message_id: MessageId = required("messageId", strict), new into(MessageId);
        /// Replaces all of its blocks.
        content: Patch<Vec<ContentBlock>> = optional("content", lenient_sifted),
            set list(ContentBlock);
        /// Custom data, merged by key into that of the message.
        meta: Patch<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Makes or changes a passage of the agent's reasoning.
    pub struct AgentThought {
        /// The message that this is about.
        message_id: MessageId = required("messageId", strict), new into(MessageId);
        /// Replaces all of its blocks.
        content: Patch<Vec<ContentBlock>> = optional("content", lenient_sifted),
            set list(ContentBlock);
        /// Custom data, merged by key into that of the thought.
        meta: Patch<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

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
        /// Why it failed.
        error: Patch<String> = optional("error", lenient), set into(String);
        /// How far a compaction has got.
        status: Patch<CompactionStatus> = optional("status", lenient), set into(CompactionStatus);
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
        /// The message that it belongs to. Another id starts another message.
        message_id: MessageId = required("messageId", strict), new into(MessageId);
        /// One piece of a message. A `&str` or `String` converts to a text block.
        content: ContentBlock = required("content", strict), new into(ContentBlock);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// The history that was asked for has all been sent. What follows is live.
    #[derive(Default)]
    pub struct ReplayComplete {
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
        meta: Patch<Meta> = optional("_meta", lenient), set into(Meta);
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

tagged! {
    /// Something that happened in a session.
    pub enum SessionUpdate by "sessionUpdate", Inline => {
        /// The next piece of what the user said.
        UserMessageChunk(ContentChunk) = "user_message_chunk";
        /// Makes or changes a message from the user.
        UserMessage(UserMessage) = "user_message", from UserMessage;
        /// The next piece of the agent's reply.
        AgentMessageChunk(ContentChunk) = "agent_message_chunk";
        /// Makes or changes a message from the agent.
        AgentMessage(AgentMessage) = "agent_message", from AgentMessage;
        /// The next piece of the agent's reasoning.
        AgentThoughtChunk(ContentChunk) = "agent_thought_chunk";
        /// Makes or changes a passage of the agent's reasoning.
        AgentThought(AgentThought) = "agent_thought", from AgentThought;
        /// What a session is doing now. A repeat is not a new event.
        StateUpdate(StateUpdate) = "state_update", from StateUpdate;
        /// Adds one item to what a tool call has to show.
        ToolCallContentChunk(ToolCallContentChunk) = "tool_call_content_chunk",
            from ToolCallContentChunk;
        /// Makes or changes a tool call.
        ToolCallUpdate(ToolCallUpdate) = "tool_call_update", from ToolCallUpdate;
        /// Makes or changes a terminal that the agent runs.
        TerminalUpdate(Box<TerminalUpdate>) = "terminal_update", from TerminalUpdate;
        /// More output of a terminal. Decode each chunk by itself, then join the bytes.
        TerminalOutputChunk(TerminalOutputChunk) = "terminal_output_chunk",
            from TerminalOutputChunk;
        /// Makes a plan, or replaces the one that has its id.
        PlanUpdate(PlanUpdate) = "plan_update", from PlanUpdate;
        /// A plan no longer applies. Ignore an id that you do not know.
        PlanRemoved(PlanRemoved) = "plan_removed", from PlanRemoved;
        /// The commands that the session offers changed.
        AvailableCommandsUpdate(AvailableCommandsUpdate) = "available_commands_update",
            from AvailableCommandsUpdate;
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
        /// The history that was asked for has all been sent. What follows is live.
        ReplayComplete(ReplayComplete) = "replay_complete", from ReplayComplete;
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
        ..Unknown open []
    }
}

object! {
    /// Reports something that happened in a session.
    pub struct UpdateSessionNotification {
        /// The session that this is about.
        session_id: SessionId = required("sessionId", strict), new into(SessionId);
        /// Something that happened in a session.
        update: SessionUpdate = required("update", strict), new into(SessionUpdate);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// How full the model's context is, and what the session has cost.
    #[derive(Default)]
    pub struct UsageUpdate {
        /// What a session and its children have cost so far.
        cost: Patch<Cost> = optional("cost", lenient), set into(Cost);
        /// The tokens that the context can hold.
        size: Patch<u64> = optional("size", strict), set plain(u64);
        /// The tokens in the context now.
        used: Patch<u64> = optional("used", strict), set plain(u64);
        /// Custom data, to which the protocol gives no meaning.
        meta: Patch<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Makes or changes a message from the user.
    pub struct UserMessage {
        /// The message that this is about.
        message_id: MessageId = required("messageId", strict), new into(MessageId);
        /// Replaces all of its blocks.
        content: Patch<Vec<ContentBlock>> = optional("content", lenient_sifted),
            set list(ContentBlock);
        /// Custom data, merged by key into that of the message.
        meta: Patch<Meta> = optional("_meta", lenient), set into(Meta);
    }
}
