// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

object! {
    /// Closes a session and hides it from the usual list. (Feature `unstable`.)
    pub struct ArchiveSessionRequest {
        /// The session that this is about.
        session_id: SessionId = required("sessionId", strict), new into(SessionId);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// The session is archived. (Feature `unstable`.)
    #[derive(Default)]
    pub struct ArchiveSessionResponse {
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

strings! {
    /// Whether a list has archived sessions. (Feature `unstable`.)
    pub enum SessionArchiveFilter {
        /// Leave them out. This is the default.
        Exclude = "exclude";
        /// List them with the rest.
        Include = "include";
        /// List nothing else.
        Only = "only";
        ..Unknown open
    }
}

strings! {
    /// Whether a session is in memory. Treat a value that you do not know as `Saved`. (Feature
    /// `unstable`.)
    pub enum SessionStatus {
        /// Some connection has it open, perhaps not this one.
        Open = "open";
        /// It is stored and can be resumed.
        Saved = "saved";
        ..Unknown open
    }
}

object! {
    /// Puts an archived session back in the usual list, without opening it. (Feature `unstable`.)
    pub struct UnarchiveSessionRequest {
        /// The session that this is about.
        session_id: SessionId = required("sessionId", strict), new into(SessionId);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// The session is no longer archived. (Feature `unstable`.)
    #[derive(Default)]
    pub struct UnarchiveSessionResponse {
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}
