// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

object! {
    /// Reads a text file as the user sees it, unsaved edits included.
    pub struct ReadTextFileRequest {
        /// The session that this is about.
        session_id: SessionId = required("sessionId", strict), new into(SessionId);
        /// The file.
        path: AbsolutePath = required("path", strict), new into(AbsolutePath);
        /// The most lines to read.
        limit: Option<u32> = optional("limit", strict), set plain(u32);
        /// The first line to read, counting from 1.
        line: Option<u32> = optional("line", strict), set plain(u32);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// The text that was asked for.
    pub struct ReadTextFileResponse {
        /// The lines, with their endings.
        content: String = required("content", strict), new into(String);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Replaces the text of a file, and creates the file if need be.
    pub struct WriteTextFileRequest {
        /// The session that this is about.
        session_id: SessionId = required("sessionId", strict), new into(SessionId);
        /// The file.
        path: AbsolutePath = required("path", strict), new into(AbsolutePath);
        /// Its whole new text.
        content: String = required("content", strict), new into(String);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// The file is written.
    #[derive(Default)]
    pub struct WriteTextFileResponse {
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}
