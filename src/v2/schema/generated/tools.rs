// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

object! {
    /// Asks to stop one tool call, and leaves other work running.
    pub struct CancelToolCallRequest {
        /// The session that this is about.
        session_id: SessionId = required("sessionId", strict), new into(SessionId);
        /// The tool call that this is about.
        tool_call_id: ToolCallId = required("toolCallId", strict), new into(ToolCallId);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// The agent will stop the call. Its final status follows as an update.
    #[derive(Default)]
    pub struct CancelToolCallResponse {
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Changes to files.
    pub struct Diff {
        /// What happens to each path. There is at least one.
        changes: Vec<DiffChange> = required("changes", sifted).within(1.0, f64::MAX),
            new list(DiffChange);
        /// The changes line by line, for display.
        patch: Option<DiffPatch> = optional("patch", lenient), set into(DiffPatch);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// What happens to one path.
    pub struct DiffChange {
        /// What is done, and to which path.
        operation: DiffOperation = flat("operation", strict), new into(DiffOperation);
        /// What is at a path.
        file_type: Option<DiffFileType> = optional("fileType", lenient), set into(DiffFileType);
        /// The media type, such as `image/png`.
        mime_type: Option<MediaType> = optional("mimeType", lenient), set into(MediaType);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
        ..operation
    }
}

strings! {
    /// What is at a path.
    pub enum DiffFileType {
        /// A text file.
        Text = "text";
        /// Any other regular file.
        Binary = "binary";
        /// A directory.
        Directory = "directory";
        /// A symbolic link.
        Symlink = "symlink";
        ..Unknown open
    }
}

tagged! {
    /// What is done, and to which path.
    pub enum DiffOperation by "operation", Inline => {
        /// It is created.
        Add(DiffPathChange) = "add";
        /// It is removed.
        Delete(DiffPathChange) = "delete";
        /// Its contents change.
        Modify(DiffPathChange) = "modify";
        /// It gets another path.
        Move(DiffPathPairChange) = "move";
        /// It is copied to another path.
        Copy(DiffPathPairChange) = "copy";
        ..Unknown open []
    }
}

object! {
    /// The changes line by line, for display.
    pub struct DiffPatch {
        /// The syntax of a patch.
        format: DiffPatchFormat = required("format", strict), new into(DiffPatchFormat);
        /// The patch, with absolute paths and no `a/` or `b/` before them.
        text: String = required("text", strict), new into(String);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

strings! {
    /// The syntax of a patch.
    pub enum DiffPatchFormat {
        /// What `git diff` prints.
        GitPatch = "git_patch";
        ..Unknown open
    }
}

object! {
    /// The path that an operation is on.
    pub struct DiffPathChange {
        /// The file or directory.
        path: AbsolutePath = required("path", strict), new into(AbsolutePath);
    }
}

object! {
    /// The two paths of a move or a copy.
    pub struct DiffPathPairChange {
        /// The source.
        old_path: AbsolutePath = required("oldPath", strict), new into(AbsolutePath);
        /// The destination.
        path: AbsolutePath = required("path", strict), new into(AbsolutePath);
    }
}

tagged! {
    /// Something that a tool call shows. A `&str` or `String` converts to text.
    pub enum ToolCallContent by "type", Inline => {
        /// An ordinary block, as the output of a tool.
        Content(Content) = "content", from Content;
        /// Changes to files.
        Diff(Diff) = "diff", from Diff;
        /// Shows the live output of a terminal in a tool call.
        Terminal(Terminal) = "terminal", from Terminal;
        /// Shows a child session in a tool call.
        Session(SessionReference) = "session", from SessionReference;
        ..Unknown open []
    }
}

object! {
    /// Adds one item to what a tool call has to show.
    pub struct ToolCallContentChunk {
        /// The tool call that this is about.
        tool_call_id: ToolCallId = required("toolCallId", strict), new into(ToolCallId);
        /// Something that a tool call shows. A `&str` or `String` converts to text.
        content: ToolCallContent = required("content", strict), new into(ToolCallContent);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// A place in a file that a tool touches, so that an editor can follow along.
    pub struct ToolCallLocation {
        /// The file.
        path: AbsolutePath = required("path", strict), new into(AbsolutePath);
        /// The line, counting from 1.
        line: Option<u32> = optional("line", lenient).within_or_absent(1.0, f64::MAX),
            set plain(u32);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

strings! {
    /// How far a tool call has got.
    pub enum ToolCallStatus {
        /// Not started yet.
        Pending = "pending";
        /// Under way.
        InProgress = "in_progress";
        /// Started, and held up for now.
        Paused = "paused";
        /// Finished successfully.
        Completed = "completed";
        /// Ended in an error.
        Failed = "failed";
        /// Called off before it was done.
        Cancelled = "cancelled";
        ..Unknown open
    }
}

object! {
    /// Makes or changes a tool call.
    pub struct ToolCallUpdate {
        /// The tool call that this is about.
        tool_call_id: ToolCallId = required("toolCallId", strict), new into(ToolCallId);
        /// What the client may do to a tool call right now.
        capabilities: Patch<Box<ToolCallCapabilities>> = optional("capabilities", lenient),
            set into(Box<ToolCallCapabilities>);
        /// Replaces all that it has to show.
        content: Patch<Vec<ToolCallContent>> = optional("content", lenient_sifted),
            set list(ToolCallContent);
        /// What sort of thing a tool does, for choosing an icon.
        kind: Patch<ToolKind> = optional("kind", lenient), set into(ToolKind);
        /// Replaces the list of files that it touches.
        locations: Patch<Vec<ToolCallLocation>> = optional("locations", lenient_sifted),
            set list(ToolCallLocation);
        /// The tool's own name.
        name: Patch<String> = optional("name", lenient), set into(String);
        /// The arguments of the tool, in whatever shape it takes them.
        raw_input: Patch<Lazy<Value>> = optional("rawInput", lenient), set into(Lazy<Value>);
        /// What the tool returned, in whatever shape it has.
        raw_output: Patch<Lazy<Value>> = optional("rawOutput", lenient), set into(Lazy<Value>);
        /// How far a tool call has got.
        status: Patch<ToolCallStatus> = optional("status", lenient), set into(ToolCallStatus);
        /// What the call does, for the user.
        title: Patch<String> = optional("title", lenient), set into(String);
        /// Custom data, merged by key into that of the call.
        meta: Patch<Meta> = optional("_meta", lenient), set into(Meta);
    }
}
