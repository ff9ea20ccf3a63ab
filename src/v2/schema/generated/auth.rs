// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

tagged! {
    /// Part of the protocol.
    pub enum AuthMethod by "type", Inline => {
        /// Part of the protocol.
        Terminal(AuthMethodTerminal) = "terminal", from AuthMethodTerminal;
        /// Part of the protocol.
        Agent(AuthMethodAgent) = "agent", from AuthMethodAgent;
        ..Unknown open ["methodId", "name"]
    }
}

object! {
    /// Part of the protocol.
    pub struct AuthMethodAgent {
        /// Part of the protocol.
        method_id: AuthMethodId = required("methodId", strict), new into(AuthMethodId);
        /// Part of the protocol.
        name: String = required("name", strict), new into(String);
        /// Part of the protocol.
        description: Option<String> = optional("description", lenient), set into(String);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    pub struct AuthMethodTerminal {
        /// Part of the protocol.
        method_id: AuthMethodId = required("methodId", strict), new into(AuthMethodId);
        /// Part of the protocol.
        name: String = required("name", strict), new into(String);
        /// Part of the protocol.
        args: Vec<String> = optional("args", null_as_empty), set list(String);
        /// Part of the protocol.
        description: Option<String> = optional("description", lenient), set into(String);
        /// Part of the protocol.
        env: Vec<EnvVariable> = optional("env", null_as_empty), set list(EnvVariable);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    pub struct LoginAuthRequest {
        /// Part of the protocol.
        method_id: AuthMethodId = required("methodId", strict), new into(AuthMethodId);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    #[derive(Default)]
    pub struct LoginAuthResponse {
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    #[derive(Default)]
    pub struct LogoutAuthRequest {
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    #[derive(Default)]
    pub struct LogoutAuthResponse {
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}
