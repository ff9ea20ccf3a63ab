// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

object! {
    /// Part of the protocol.
    pub struct ReadTextFileRequest {
        /// Part of the protocol.
        session_id: SessionId = required("sessionId", strict), new into(SessionId);
        /// Part of the protocol.
        path: AbsolutePath = required("path", strict), new into(AbsolutePath);
        /// Part of the protocol.
        limit: Option<u32> = optional("limit", strict), set plain(u32);
        /// Part of the protocol.
        line: Option<u32> = optional("line", strict), set plain(u32);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    pub struct ReadTextFileResponse {
        /// Part of the protocol.
        content: String = required("content", strict), new into(String);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    pub struct WriteTextFileRequest {
        /// Part of the protocol.
        session_id: SessionId = required("sessionId", strict), new into(SessionId);
        /// Part of the protocol.
        path: AbsolutePath = required("path", strict), new into(AbsolutePath);
        /// Part of the protocol.
        content: String = required("content", strict), new into(String);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    #[derive(Default)]
    pub struct WriteTextFileResponse {
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}
