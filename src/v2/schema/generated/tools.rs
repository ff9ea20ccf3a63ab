// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

object! {
    /// Part of the protocol.
    pub struct CancelToolCallRequest {
        /// Part of the protocol.
        session_id: SessionId = required("sessionId", strict), new into(SessionId);
        /// Part of the protocol.
        tool_call_id: ToolCallId = required("toolCallId", strict), new into(ToolCallId);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    #[derive(Default)]
    pub struct CancelToolCallResponse {
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    pub struct Diff {
        /// Part of the protocol.
        changes: Vec<DiffChange> = required("changes", sifted).within(1.0, f64::MAX),
            new list(DiffChange);
        /// Part of the protocol.
        patch: Option<DiffPatch> = optional("patch", lenient), set into(DiffPatch);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    pub struct DiffChange {
        /// Part of the protocol.
        operation: DiffOperation = flat("operation", strict), new into(DiffOperation);
        /// Part of the protocol.
        file_type: Option<DiffFileType> = optional("fileType", lenient), set into(DiffFileType);
        /// Part of the protocol.
        mime_type: Option<MediaType> = optional("mimeType", lenient), set into(MediaType);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
        ..operation
    }
}

strings! {
    /// Part of the protocol.
    pub enum DiffFileType {
        /// Part of the protocol.
        Text = "text";
        /// Part of the protocol.
        Binary = "binary";
        /// Part of the protocol.
        Directory = "directory";
        /// Part of the protocol.
        Symlink = "symlink";
        ..Unknown open
    }
}

tagged! {
    /// Part of the protocol.
    pub enum DiffOperation by "operation", Inline => {
        /// Part of the protocol.
        Add(DiffPathChange) = "add";
        /// Part of the protocol.
        Delete(DiffPathChange) = "delete";
        /// Part of the protocol.
        Modify(DiffPathChange) = "modify";
        /// Part of the protocol.
        Move(DiffPathPairChange) = "move";
        /// Part of the protocol.
        Copy(DiffPathPairChange) = "copy";
        ..Unknown open []
    }
}

object! {
    /// Part of the protocol.
    pub struct DiffPatch {
        /// Part of the protocol.
        format: DiffPatchFormat = required("format", strict), new into(DiffPatchFormat);
        /// Part of the protocol.
        text: String = required("text", strict), new into(String);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

strings! {
    /// Part of the protocol.
    pub enum DiffPatchFormat {
        /// Part of the protocol.
        GitPatch = "git_patch";
        ..Unknown open
    }
}

object! {
    /// Part of the protocol.
    pub struct DiffPathChange {
        /// Part of the protocol.
        path: AbsolutePath = required("path", strict), new into(AbsolutePath);
    }
}

object! {
    /// Part of the protocol.
    pub struct DiffPathPairChange {
        /// Part of the protocol.
        old_path: AbsolutePath = required("oldPath", strict), new into(AbsolutePath);
        /// Part of the protocol.
        path: AbsolutePath = required("path", strict), new into(AbsolutePath);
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
        ..Unknown open []
    }
}

object! {
    /// Part of the protocol.
    pub struct ToolCallContentChunk {
        /// Part of the protocol.
        tool_call_id: ToolCallId = required("toolCallId", strict), new into(ToolCallId);
        /// Part of the protocol.
        content: ToolCallContent = required("content", strict), new into(ToolCallContent);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    pub struct ToolCallLocation {
        /// Part of the protocol.
        path: AbsolutePath = required("path", strict), new into(AbsolutePath);
        /// Part of the protocol.
        line: Option<u32> = optional("line", lenient).within_or_absent(1.0, f64::MAX),
            set plain(u32);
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
        Paused = "paused";
        /// Part of the protocol.
        Completed = "completed";
        /// Part of the protocol.
        Failed = "failed";
        /// Part of the protocol.
        Cancelled = "cancelled";
        ..Unknown open
    }
}

object! {
    /// Part of the protocol.
    pub struct ToolCallUpdate {
        /// Part of the protocol.
        tool_call_id: ToolCallId = required("toolCallId", strict), new into(ToolCallId);
        /// Part of the protocol.
        capabilities: Patch<ToolCallCapabilities> = optional("capabilities", lenient),
            set into(ToolCallCapabilities);
        /// Part of the protocol.
        content: Patch<Vec<ToolCallContent>> = optional("content", lenient_sifted),
            set list(ToolCallContent);
        /// Part of the protocol.
        kind: Patch<ToolKind> = optional("kind", lenient), set into(ToolKind);
        /// Part of the protocol.
        locations: Patch<Vec<ToolCallLocation>> = optional("locations", lenient_sifted),
            set list(ToolCallLocation);
        /// Part of the protocol.
        name: Patch<String> = optional("name", lenient), set into(String);
        /// Part of the protocol.
        raw_input: Patch<Value> = optional("rawInput", lenient), set into(Value);
        /// Part of the protocol.
        raw_output: Patch<Value> = optional("rawOutput", lenient), set into(Value);
        /// Part of the protocol.
        status: Patch<ToolCallStatus> = optional("status", lenient), set into(ToolCallStatus);
        /// Part of the protocol.
        title: Patch<String> = optional("title", lenient), set into(String);
        /// Part of the protocol.
        meta: Patch<Meta> = optional("_meta", lenient), set into(Meta);
    }
}
