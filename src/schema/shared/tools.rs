// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

object! {
    /// Part of the protocol.
    pub struct SessionReference {
        /// Part of the protocol.
        session_id: SessionId = required("sessionId", strict), new into(SessionId);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

id! {
    /// Part of the protocol.
    pub struct ToolCallId;
}

strings! {
    /// Part of the protocol.
    pub enum ToolKind {
        /// Part of the protocol.
        Read = "read";
        /// Part of the protocol.
        Edit = "edit";
        /// Part of the protocol.
        Delete = "delete";
        /// Part of the protocol.
        Move = "move";
        /// Part of the protocol.
        Search = "search";
        /// Part of the protocol.
        Execute = "execute";
        /// Part of the protocol.
        Think = "think";
        /// Part of the protocol.
        Fetch = "fetch";
        /// Part of the protocol.
        SwitchMode = "switch_mode";
        /// Part of the protocol.
        Other = "other";
        ..Unknown
    }
}
