// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

object! {
    /// Opens the connection: agrees on a version and tells what each side can do.
    pub struct InitializeRequest {
        /// The newest version that the client speaks.
        protocol_version: ProtocolVersion = required("protocolVersion", strict),
            new into(ProtocolVersion);
        /// A program's own account of what it is. Base no security decision on it.
        info: Implementation = required("info", strict), new into(Implementation);
        /// What a client offers beyond the baseline. Whatever is absent or false is not offered.
        capabilities: ClientCapabilities = defaulted("capabilities", lenient),
            set into(ClientCapabilities);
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
        /// A program's own account of what it is. Base no security decision on it.
        info: Implementation = required("info", strict), new into(Implementation);
        /// The ways to sign in. Listing some does not mean that signing in is needed.
        auth_methods: Vec<AuthMethod> = optional("authMethods", lenient_sifted),
            set list(AuthMethod);
        /// What an agent offers beyond the baseline. Whatever is absent or false is not offered.
        capabilities: AgentCapabilities = defaulted("capabilities", lenient),
            set into(AgentCapabilities);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}
