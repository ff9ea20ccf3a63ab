// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

untagged! {
    /// Part of the protocol.
    pub enum ErrorData {
        /// Part of the protocol.
        UnsupportedProtocolVersion(UnsupportedProtocolVersionErrorData),
            from UnsupportedProtocolVersionErrorData;
        /// Part of the protocol.
        SessionNotFound(SessionNotFoundErrorData), from SessionNotFoundErrorData;
        /// Part of the protocol.
        #[cfg(feature = "unstable")]
        QuotaExceeded(QuotaExceededErrorData), from QuotaExceededErrorData;
        /// Part of the protocol.
        Unknown(Value), from Value;
    }
}

object! {
    /// Part of the protocol.
    pub struct SessionNotFoundErrorData {
        /// Part of the protocol.
        session_id: SessionId = required("sessionId", strict), new into(SessionId);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    pub struct UnsupportedProtocolVersionErrorData {
        /// Part of the protocol.
        requested: ProtocolVersion = required("requested", strict), new into(ProtocolVersion);
        /// Part of the protocol.
        supported: Vec<ProtocolVersion> = required("supported", strict), new list(ProtocolVersion);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}
