// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

object! {
    /// Opens the connection: agrees on a version and tells what each side can do.
    pub struct InitializeRequest {
        /// The newest version that the client speaks.
        protocol_version: ProtocolVersion = required("protocolVersion", strict),
            new into(ProtocolVersion);
        /// What a client offers beyond the baseline. Whatever is absent or false is not offered.
        client_capabilities: ClientCapabilities = defaulted("clientCapabilities", lenient),
            set into(ClientCapabilities);
        /// A program's own account of what it is. Base no security decision on it.
        client_info: Option<Implementation> = optional("clientInfo", lenient),
            set into(Implementation);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// The version that the connection will speak, and what the agent can do.
    pub struct InitializeResponse {
        /// The version asked for if the agent speaks it, or else another that it does.
        protocol_version: ProtocolVersion = required("protocolVersion", strict),
            new into(ProtocolVersion);
        /// What an agent offers beyond the baseline. Whatever is absent or false is not offered.
        agent_capabilities: AgentCapabilities = defaulted("agentCapabilities", lenient),
            set into(AgentCapabilities);
        /// A program's own account of what it is. Base no security decision on it.
        agent_info: Option<Implementation> = optional("agentInfo", lenient),
            set into(Implementation);
        /// The ways to sign in. Listing some does not mean that signing in is needed.
        auth_methods: Vec<AuthMethod> = defaulted("authMethods", lenient_sifted),
            set list(AuthMethod);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}
