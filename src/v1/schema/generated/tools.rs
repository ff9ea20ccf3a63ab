// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

object! {
    /// Part of the protocol.
    pub struct Diff {
        /// Part of the protocol.
        path: AbsolutePath = required("path", strict), new into(AbsolutePath);
        /// Part of the protocol.
        new_text: String = required("newText", strict), new into(String);
        /// Part of the protocol.
        old_text: Option<String> = optional("oldText", lenient), set into(String);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    pub struct ToolCall {
        /// Part of the protocol.
        tool_call_id: ToolCallId = required("toolCallId", strict), new into(ToolCallId);
        /// Part of the protocol.
        title: String = required("title", strict), new into(String);
        /// Part of the protocol.
        content: Vec<ToolCallContent> = optional("content", lenient_sifted),
            set list(ToolCallContent);
        /// Part of the protocol.
        kind: Option<ToolKind> = optional("kind", lenient), set into(ToolKind);
        /// Part of the protocol.
        locations: Vec<ToolCallLocation> = optional("locations", lenient_sifted),
            set list(ToolCallLocation);
        /// Part of the protocol.
        name: Option<String> = optional("name", lenient), set into(String);
        /// Part of the protocol.
        raw_input: Option<Value> = optional("rawInput", lenient), set into(Value);
        /// Part of the protocol.
        raw_output: Option<Value> = optional("rawOutput", lenient), set into(Value);
        /// Part of the protocol.
        status: Option<ToolCallStatus> = optional("status", lenient), set into(ToolCallStatus);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

tagged! {
    /// Part of the protocol.
    pub enum ToolCallContent by "type", Inline => {
        /// Part of the protocol.
        Content(Content) = "content", from Content;
        /// Part of the protocol.
        Diff(Diff) = "diff", from Diff;
        /// Part of the protocol.
        Terminal(Terminal) = "terminal", from Terminal;
        /// Part of the protocol.
        Session(SessionReference) = "session", from SessionReference;
        ..Unknown
    }
}

object! {
    /// Part of the protocol.
    pub struct ToolCallLocation {
        /// Part of the protocol.
        path: AbsolutePath = required("path", strict), new into(AbsolutePath);
        /// Part of the protocol.
        line: Option<u32> = optional("line", lenient), set plain(u32);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

strings! {
    /// Part of the protocol.
    pub enum ToolCallStatus {
        /// Part of the protocol.
        Pending = "pending";
        /// Part of the protocol.
        InProgress = "in_progress";
        /// Part of the protocol.
        Completed = "completed";
        /// Part of the protocol.
        Failed = "failed";
        ..Unknown
    }
}

object! {
    /// Part of the protocol.
    pub struct ToolCallUpdate {
        /// Part of the protocol.
        tool_call_id: ToolCallId = required("toolCallId", strict), new into(ToolCallId);
        /// Part of the protocol.
        content: Option<Vec<ToolCallContent>> = optional("content", lenient_sifted),
            set list(ToolCallContent);
        /// Part of the protocol.
        kind: Option<ToolKind> = optional("kind", lenient), set into(ToolKind);
        /// Part of the protocol.
        locations: Option<Vec<ToolCallLocation>> = optional("locations", lenient_sifted),
            set list(ToolCallLocation);
        /// Part of the protocol.
        name: Option<String> = optional("name", lenient), set into(String);
        /// Part of the protocol.
        raw_input: Option<Value> = optional("rawInput", lenient), set into(Value);
        /// Part of the protocol.
        raw_output: Option<Value> = optional("rawOutput", lenient), set into(Value);
        /// Part of the protocol.
        status: Option<ToolCallStatus> = optional("status", lenient), set into(ToolCallStatus);
        /// Part of the protocol.
        title: Option<String> = optional("title", lenient), set into(String);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}
