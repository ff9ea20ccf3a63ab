// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

tagged! {
    /// A way to sign in.
    pub enum AuthMethod by "type", Inline => {
        /// A sign-in for which the client runs the agent's command again in a terminal. Exit status
        /// 0 means success.
        Terminal(AuthMethodTerminal) = "terminal", from AuthMethodTerminal;
        /// A sign-in that the agent carries out itself when the client asks.
        Agent(AuthMethodAgent) = "agent", from AuthMethodAgent;
        ..Unknown open ["methodId", "name"]
    }
}

object! {
    /// A sign-in that the agent carries out itself when the client asks.
    pub struct AuthMethodAgent {
        /// Names one of the ways to sign in that the agent listed.
        method_id: AuthMethodId = required("methodId", strict), new into(AuthMethodId);
        /// What to call it in a user interface.
        name: String = required("name", strict), new into(String);
        /// A longer explanation for the user.
        description: Option<String> = optional("description", lenient), set into(String);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// A sign-in for which the client runs the agent's command again in a terminal. Exit status 0
    /// means success.
    pub struct AuthMethodTerminal {
        /// Names one of the ways to sign in that the agent listed.
        method_id: AuthMethodId = required("methodId", strict), new into(AuthMethodId);
        /// What to call it in a user interface.
        name: String = required("name", strict), new into(String);
        /// Arguments to append to the agent's command.
        args: Vec<String> = optional("args", null_as_empty), set list(String);
        /// A longer explanation for the user.
        description: Option<String> = optional("description", lenient), set into(String);
        /// Variables to set over the agent's usual environment.
        env: Vec<EnvVariable> = optional("env", null_as_empty), set list(EnvVariable);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Signs in by one of the listed methods, other than a terminal one.
    pub struct LoginAuthRequest {
        /// Names one of the ways to sign in that the agent listed.
        method_id: AuthMethodId = required("methodId", strict), new into(AuthMethodId);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// The user is signed in.
    #[derive(Default)]
    pub struct LoginAuthResponse {
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Signs out. Open sessions may go on, end, or start to fail.
    #[derive(Default)]
    pub struct LogoutAuthRequest {
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// The user is signed out.
    #[derive(Default)]
    pub struct LogoutAuthResponse {
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}
