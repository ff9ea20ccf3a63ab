// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

#[cfg(feature = "unstable")]
object! {
    /// Part of the protocol.
    pub struct ArchiveSessionRequest {
        /// Part of the protocol.
        session_id: SessionId = required("sessionId", strict), new into(SessionId);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

#[cfg(feature = "unstable")]
object! {
    /// Part of the protocol.
    #[derive(Default)]
    pub struct ArchiveSessionResponse {
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    pub struct CloseSessionRequest {
        /// Part of the protocol.
        session_id: SessionId = required("sessionId", strict), new into(SessionId);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    #[derive(Default)]
    pub struct CloseSessionResponse {
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    pub struct DeleteSessionRequest {
        /// Part of the protocol.
        session_id: SessionId = required("sessionId", strict), new into(SessionId);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    #[derive(Default)]
    pub struct DeleteSessionResponse {
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

#[cfg(feature = "unstable")]
strings! {
    /// Part of the protocol.
    pub enum SessionArchiveFilter {
        /// Part of the protocol.
        Exclude = "exclude";
        /// Part of the protocol.
        Include = "include";
        /// Part of the protocol.
        Only = "only";
        ..Unknown open
    }
}

id! {
    /// Part of the protocol.
    pub struct SessionId;
}

#[cfg(feature = "unstable")]
object! {
    /// Part of the protocol.
    pub struct SessionOptionsRequest {
        /// Part of the protocol.
        cwd: AbsolutePath = required("cwd", strict), new into(AbsolutePath);
        /// Part of the protocol.
        additional_directories: Vec<AbsolutePath> = optional("additionalDirectories", null_as_empty),
            set list(AbsolutePath);
        /// Part of the protocol.
        session_id: Option<SessionId> = optional("sessionId", strict), set into(SessionId);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

#[cfg(feature = "unstable")]
strings! {
    /// Part of the protocol.
    pub enum SessionStatus {
        /// Part of the protocol.
        Open = "open";
        /// Part of the protocol.
        Saved = "saved";
        ..Unknown open
    }
}

#[cfg(feature = "unstable")]
object! {
    /// Part of the protocol.
    pub struct SessionStatusRequest {
        /// Part of the protocol.
        session_id: SessionId = required("sessionId", strict), new into(SessionId);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    pub struct SetSessionTitleRequest {
        /// Part of the protocol.
        session_id: SessionId = required("sessionId", strict), new into(SessionId);
        /// Part of the protocol.
        title: String = required("title", strict), new into(String);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    pub struct SetSessionTitleResponse {
        /// Part of the protocol.
        title: String = required("title", strict), new into(String);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

#[cfg(feature = "unstable")]
object! {
    /// Part of the protocol.
    pub struct UnarchiveSessionRequest {
        /// Part of the protocol.
        session_id: SessionId = required("sessionId", strict), new into(SessionId);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

#[cfg(feature = "unstable")]
object! {
    /// Part of the protocol.
    #[derive(Default)]
    pub struct UnarchiveSessionResponse {
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}
