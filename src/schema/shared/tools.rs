// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

object! {
    /// Shows a child session in a tool call.
    pub struct SessionReference {
        /// The session that this is about.
        session_id: SessionId = required("sessionId", strict), new into(SessionId);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

id! {
    /// Names a tool call within its session.
    pub struct ToolCallId;
}

strings! {
    /// What sort of thing a tool does, for choosing an icon.
    pub enum ToolKind {
        /// Reads files or data.
        Read = "read";
        /// Changes files.
        Edit = "edit";
        /// Removes files or data.
        Delete = "delete";
        /// Moves or renames files.
        Move = "move";
        /// Looks for something.
        Search = "search";
        /// Runs a command or code.
        Execute = "execute";
        /// Reasons or plans.
        Think = "think";
        /// Gets something from the network.
        Fetch = "fetch";
        /// Changes the session's mode.
        SwitchMode = "switch_mode";
        /// None of these.
        Other = "other";
        ..Unknown
    }
}
