// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

object! {
    /// Part of the protocol.
    pub struct InitializeRequest {
        /// Part of the protocol.
        protocol_version: ProtocolVersion = required("protocolVersion", strict),
            new into(ProtocolVersion);
        /// Part of the protocol.
        client_capabilities: ClientCapabilities = defaulted("clientCapabilities", lenient),
            set into(ClientCapabilities);
        /// Part of the protocol.
        client_info: Option<Implementation> = optional("clientInfo", lenient),
            set into(Implementation);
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
        agent_capabilities: AgentCapabilities = defaulted("agentCapabilities", lenient),
            set into(AgentCapabilities);
        /// Part of the protocol.
        agent_info: Option<Implementation> = optional("agentInfo", lenient),
            set into(Implementation);
        /// Part of the protocol.
        auth_methods: Vec<AuthMethod> = defaulted("authMethods", lenient_sifted),
            set list(AuthMethod);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}
