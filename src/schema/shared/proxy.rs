// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

#[cfg(feature = "unstable")]
object! {
    /// Part of the protocol.
    pub struct ProxySuccessorNotification {
        /// Part of the protocol.
        method: String = required("method", strict), new into(String);
        /// Part of the protocol.
        params: Option<Value> = optional("params", strict), set into(Value);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

#[cfg(feature = "unstable")]
object! {
    /// Part of the protocol.
    pub struct ProxySuccessorRequest {
        /// Part of the protocol.
        method: String = required("method", strict), new into(String);
        /// Part of the protocol.
        params: Option<Value> = optional("params", strict), set into(Value);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

#[cfg(feature = "unstable")]
newtype! {
    /// Part of the protocol.
    pub struct ProxySuccessorResponse(pub Value);
}
