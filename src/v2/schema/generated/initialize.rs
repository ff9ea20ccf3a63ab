// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

object! {
    /// Part of the protocol.
    pub struct InitializeRequest {
        /// Part of the protocol.
        protocol_version: ProtocolVersion = required("protocolVersion", strict),
            new into(ProtocolVersion);
        /// Part of the protocol.
        info: Implementation = required("info", strict), new into(Implementation);
        /// Part of the protocol.
        capabilities: ClientCapabilities = defaulted("capabilities", lenient),
            set into(ClientCapabilities);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    pub struct InitializeResponse {
        /// Part of the protocol.
        protocol_version: ProtocolVersion = required("protocolVersion", strict),
            new into(ProtocolVersion);
        /// Part of the protocol.
        info: Implementation = required("info", strict), new into(Implementation);
        /// Part of the protocol.
        auth_methods: Vec<AuthMethod> = optional("authMethods", lenient_sifted),
            set list(AuthMethod);
        /// Part of the protocol.
        capabilities: AgentCapabilities = defaulted("capabilities", lenient),
            set into(AgentCapabilities);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}
