// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

object! {
    /// Says which session an error of code -32002 is about.
    pub struct SessionNotFoundErrorData {
        /// The session that this is about.
        session_id: SessionId = required("sessionId", strict), new into(SessionId);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Says, with an error of code -32022, which versions would work.
    pub struct UnsupportedProtocolVersionErrorData {
        /// What the client asked for.
        requested: ProtocolVersion = required("requested", strict), new into(ProtocolVersion);
        /// What the agent speaks.
        supported: Vec<ProtocolVersion> = required("supported", strict), new list(ProtocolVersion);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}
