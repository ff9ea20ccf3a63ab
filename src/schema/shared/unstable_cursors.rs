// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

tagged! {
    /// The part of the history that a cursor is next to. (Feature `unstable`.)
    pub enum CursorAnchor by "type", Inline => {
        /// A message from the user.
        UserMessage(CursorMessageAnchor) = "user_message";
        /// A message from the agent.
        AgentMessage(CursorMessageAnchor) = "agent_message";
        /// A passage of reasoning.
        AgentThought(CursorMessageAnchor) = "agent_thought";
        /// A message between sessions.
        SessionMessage(CursorMessageAnchor) = "session_message";
        /// A point next to a tool call.
        ToolCall(CursorToolCallAnchor) = "tool_call", from CursorToolCallAnchor;
        /// A point next to a compaction.
        Compaction(CursorCompactionAnchor) = "compaction", from CursorCompactionAnchor;
        ..Unknown open []
    }
}

strings! {
    /// Which side of its anchor a cursor is on. (Feature `unstable`.)
    pub enum CursorAnchorPosition {
        /// The history up to the cursor leaves the anchor out.
        Before = "before";
        /// The history up to the cursor takes the anchor in.
        After = "after";
        ..Unknown open
    }
}

object! {
    /// A point next to a compaction. (Feature `unstable`.)
    pub struct CursorCompactionAnchor {
        /// Names one compaction within its session.
        compaction_id: CompactionId = required("compactionId", strict), new into(CompactionId);
        /// Which side of its anchor a cursor is on.
        position: CursorAnchorPosition = required("position", strict),
            new into(CursorAnchorPosition);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

id! {
    /// Names a point in a session's history. (Feature `unstable`.)
    pub struct CursorId;
}

object! {
    /// A point next to a message. (Feature `unstable`.)
    pub struct CursorMessageAnchor {
        /// The message that this is about.
        message_id: MessageId = required("messageId", strict), new into(MessageId);
        /// Which side of its anchor a cursor is on.
        position: CursorAnchorPosition = required("position", strict),
            new into(CursorAnchorPosition);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// A point next to a tool call. (Feature `unstable`.)
    pub struct CursorToolCallAnchor {
        /// The tool call that this is about.
        tool_call_id: ToolCallId = required("toolCallId", strict), new into(ToolCallId);
        /// Which side of its anchor a cursor is on.
        position: CursorAnchorPosition = required("position", strict),
            new into(CursorAnchorPosition);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Marks a point in the history, or changes what can be done there. (Feature `unstable`.)
    pub struct CursorUpdate {
        /// Names a point in a session's history.
        cursor_id: CursorId = required("cursorId", strict), new into(CursorId);
        /// Where the point is. The first update has it, and it never changes.
        anchor: Option<CursorAnchor> = optional("anchor", strict), set into(CursorAnchor);
        /// What the client may do with a cursor right now.
        capabilities: Patch<CursorCapabilities> = optional("capabilities", lenient),
            set into(CursorCapabilities);
        /// Custom data, to which the protocol gives no meaning.
        meta: Patch<Meta> = optional("_meta", lenient), set into(Meta);
    }
}
