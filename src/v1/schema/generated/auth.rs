// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

tagged! {
    /// Part of the protocol.
    pub enum AuthMethod by "type", Inline, implied "agent" => {
        /// Part of the protocol.
        Terminal(AuthMethodTerminal) = "terminal", from AuthMethodTerminal;
        /// Part of the protocol.
        Agent(AuthMethodAgent) = "agent" | _, from AuthMethodAgent;
    }
}

object! {
    /// Part of the protocol.
    pub struct AuthMethodAgent {
        /// Part of the protocol.
        id: AuthMethodId = required("id", strict), new into(AuthMethodId);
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
        id: AuthMethodId = required("id", strict), new into(AuthMethodId);
        /// Part of the protocol.
        name: String = required("name", strict), new into(String);
        /// Part of the protocol.
        args: Vec<String> = optional("args", null_as_empty), set list(String);
        /// Part of the protocol.
        description: Option<String> = optional("description", lenient), set into(String);
        /// Part of the protocol.
        env: BTreeMap<String, String> = optional("env", null_as_empty), secret redacted,
            set map(String);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    pub struct AuthenticateRequest {
        /// Part of the protocol.
        method_id: AuthMethodId = required("methodId", strict), new into(AuthMethodId);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    #[derive(Default)]
    pub struct AuthenticateResponse {
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    #[derive(Default)]
    pub struct LogoutRequest {
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    #[derive(Default)]
    pub struct LogoutResponse {
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}
