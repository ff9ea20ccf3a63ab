// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

object! {
    /// An account, for display only. Keep the name, email and organization out of logs.
    pub struct AuthAccount {
        /// A short name for the user, in plain text.
        label: String = required("label", strict), new into(String);
        /// Whether this is the account in use.
        active: Option<bool> = optional("active", lenient), set plain(bool);
        /// A longer explanation for the user.
        description: Option<String> = optional("description", lenient), set into(String);
        /// The address that it is registered to.
        email: Option<String> = optional("email", lenient), set into(String);
        /// What the user is called in it.
        name: Option<String> = optional("name", lenient), set into(String);
        /// The team or company that it belongs to.
        organization: Option<String> = optional("organization", lenient), set into(String);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

id! {
    /// Names one of the ways to sign in that the agent listed.
    pub struct AuthMethodId;
}

strings! {
    /// Whether the user is signed in. Treat a value that you do not know as `Unknown`.
    pub enum AuthState {
        /// The agent has credentials.
        Authenticated = "authenticated";
        /// The agent needs credentials and has none.
        Unauthenticated = "unauthenticated";
        /// The agent works without credentials.
        NotRequired = "not_required";
        /// The agent cannot tell.
        Unknown = "unknown";
        ..Other open
    }
}

object! {
    /// Asks whether the user is signed in, and changes nothing.
    #[derive(Default)]
    pub struct AuthStatusRequest {
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Whether the user is signed in, and as whom.
    pub struct AuthStatusResponse {
        /// Whether the user is signed in. Treat a value that you do not know as `Unknown`.
        state: AuthState = required("state", strict), new into(AuthState);
        /// The accounts that the agent knows of, for display.
        accounts: Vec<AuthAccount> = optional("accounts", lenient_sifted), set list(AuthAccount);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Tells that the sign-in status changed, and replaces it whole.
    pub struct AuthStatusUpdateNotification {
        /// Whether the user is signed in. Treat a value that you do not know as `Unknown`.
        state: AuthState = required("state", strict), new into(AuthState);
        /// The accounts that the agent knows of, for display.
        accounts: Vec<AuthAccount> = optional("accounts", lenient_sifted), set list(AuthAccount);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}
