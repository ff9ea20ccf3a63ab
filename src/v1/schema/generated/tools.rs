// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

object! {
    /// A change to a file, as its whole text before and after.
    pub struct Diff {
        /// The file.
        path: AbsolutePath = required("path", strict), new into(AbsolutePath);
        /// The text after.
        new_text: String = required("newText", strict), new into(String);
        /// The text before. `None` for a new file.
        old_text: Option<String> = optional("oldText", lenient), set into(String);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Announces that the agent is using a tool.
    pub struct ToolCall {
        /// The tool call that this is about.
        tool_call_id: ToolCallId = required("toolCallId", strict), new into(ToolCallId);
        /// What the call does, for the user.
        title: String = required("title", strict), new into(String);
        /// What it has to show so far.
        content: Vec<ToolCallContent> = optional("content", lenient_sifted),
            set list(ToolCallContent);
        /// What sort of tool it is. Absent means `Other`.
        kind: Option<ToolKind> = optional("kind", lenient), set into(ToolKind);
        /// The files that it touches.
        locations: Vec<ToolCallLocation> = optional("locations", lenient_sifted),
            set list(ToolCallLocation);
        /// The tool's own name.
        name: Option<String> = optional("name", lenient), set into(String);
        /// The arguments of the tool, in whatever shape it takes them.
        raw_input: Option<Lazy<Value>> = optional("rawInput", lenient), set into(Lazy<Value>);
        /// What the tool returned, in whatever shape it has.
        raw_output: Option<Lazy<Value>> = optional("rawOutput", lenient), set into(Lazy<Value>);
        /// How far it has got. Absent means `Pending`.
        status: Option<ToolCallStatus> = optional("status", lenient), set into(ToolCallStatus);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

tagged! {
    /// Something that a tool call shows. A `&str` or `String` converts to text.
    pub enum ToolCallContent by "type", Inline => {
        /// An ordinary block, as the output of a tool.
        Content(Content) = "content", from Content;
        /// A change to a file, as its whole text before and after.
        Diff(Diff) = "diff", from Diff;
        /// Shows the live output of a terminal in a tool call.
        Terminal(Terminal) = "terminal", from Terminal;
        /// Shows a child session in a tool call.
        Session(SessionReference) = "session", from SessionReference;
        ..Unknown
    }
}

object! {
    /// A place in a file that a tool touches, so that an editor can follow along.
    pub struct ToolCallLocation {
        /// The file.
        path: AbsolutePath = required("path", strict), new into(AbsolutePath);
        /// The line, counting from 1.
        line: Option<u32> = optional("line", lenient), set plain(u32);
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
        /// Finished successfully.
        Completed = "completed";
        /// Ended in an error.
        Failed = "failed";
        ..Unknown
    }
}

object! {
    /// Changes a tool call. A field that is `None` stays as it was.
    pub struct ToolCallUpdate {
        /// The tool call that this is about.
        tool_call_id: ToolCallId = required("toolCallId", strict), new into(ToolCallId);
        /// Replaces all that it has to show.
        content: Option<Vec<ToolCallContent>> = optional("content", lenient_sifted),
            set list(ToolCallContent);
        /// What sort of thing a tool does, for choosing an icon.
        kind: Option<ToolKind> = optional("kind", lenient), set into(ToolKind);
        /// Replaces the list of files that it touches.
        locations: Option<Vec<ToolCallLocation>> = optional("locations", lenient_sifted),
            set list(ToolCallLocation);
        /// The tool's own name.
        name: Option<String> = optional("name", lenient), set into(String);
        /// The arguments of the tool, in whatever shape it takes them.
        raw_input: Option<Lazy<Value>> = optional("rawInput", lenient), set into(Lazy<Value>);
        /// What the tool returned, in whatever shape it has.
        raw_output: Option<Lazy<Value>> = optional("rawOutput", lenient), set into(Lazy<Value>);
        /// How far a tool call has got.
        status: Option<ToolCallStatus> = optional("status", lenient), set into(ToolCallStatus);
        /// What the call does, for the user.
        title: Option<String> = optional("title", lenient), set into(String);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}
