// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

#[cfg(feature = "unstable")]
tagged! {
    /// Part of the protocol.
    pub enum CursorAnchor by "type", Inline => {
        /// Part of the protocol.
        UserMessage(CursorMessageAnchor) = "user_message";
        /// Part of the protocol.
        AgentMessage(CursorMessageAnchor) = "agent_message";
        /// Part of the protocol.
        AgentThought(CursorMessageAnchor) = "agent_thought";
        /// Part of the protocol.
        SessionMessage(CursorMessageAnchor) = "session_message";
        /// Part of the protocol.
        ToolCall(CursorToolCallAnchor) = "tool_call", from CursorToolCallAnchor;
        /// Part of the protocol.
        Compaction(CursorCompactionAnchor) = "compaction", from CursorCompactionAnchor;
        ..Unknown open []
    }
}

#[cfg(feature = "unstable")]
strings! {
    /// Part of the protocol.
    pub enum CursorAnchorPosition {
        /// Part of the protocol.
        Before = "before";
        /// Part of the protocol.
        After = "after";
        ..Unknown open
    }
}

#[cfg(feature = "unstable")]
object! {
    /// Part of the protocol.
    pub struct CursorCompactionAnchor {
        /// Part of the protocol.
        compaction_id: CompactionId = required("compactionId", strict), new into(CompactionId);
        /// Part of the protocol.
        position: CursorAnchorPosition = required("position", strict),
            new into(CursorAnchorPosition);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

#[cfg(feature = "unstable")]
id! {
    /// Part of the protocol.
    pub struct CursorId;
}

#[cfg(feature = "unstable")]
object! {
    /// Part of the protocol.
    pub struct CursorMessageAnchor {
        /// Part of the protocol.
        message_id: MessageId = required("messageId", strict), new into(MessageId);
        /// Part of the protocol.
        position: CursorAnchorPosition = required("position", strict),
            new into(CursorAnchorPosition);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

#[cfg(feature = "unstable")]
object! {
    /// Part of the protocol.
    pub struct CursorToolCallAnchor {
        /// Part of the protocol.
        tool_call_id: ToolCallId = required("toolCallId", strict), new into(ToolCallId);
        /// Part of the protocol.
        position: CursorAnchorPosition = required("position", strict),
            new into(CursorAnchorPosition);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

#[cfg(feature = "unstable")]
object! {
    /// Part of the protocol.
    pub struct CursorUpdate {
        /// Part of the protocol.
        cursor_id: CursorId = required("cursorId", strict), new into(CursorId);
        /// Part of the protocol.
        anchor: Option<CursorAnchor> = optional("anchor", strict), set into(CursorAnchor);
        /// Part of the protocol.
        capabilities: Patch<CursorCapabilities> = optional("capabilities", lenient),
            set into(CursorCapabilities);
        /// Part of the protocol.
        meta: Patch<Meta> = optional("_meta", lenient), set into(Meta);
    }
}
