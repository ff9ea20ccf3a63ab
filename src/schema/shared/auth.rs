// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

object! {
    /// Part of the protocol.
    pub struct AuthAccount {
        /// Part of the protocol.
        label: String = required("label", strict), new into(String);
        /// Part of the protocol.
        active: Option<bool> = optional("active", lenient), set plain(bool);
        /// Part of the protocol.
        description: Option<String> = optional("description", lenient), set into(String);
        /// Part of the protocol.
        email: Option<String> = optional("email", lenient), set into(String);
        /// Part of the protocol.
        name: Option<String> = optional("name", lenient), set into(String);
        /// Part of the protocol.
        organization: Option<String> = optional("organization", lenient), set into(String);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

id! {
    /// Part of the protocol.
    pub struct AuthMethodId;
}

strings! {
    /// Part of the protocol.
    pub enum AuthState {
        /// Part of the protocol.
        Authenticated = "authenticated";
        /// Part of the protocol.
        Unauthenticated = "unauthenticated";
        /// Part of the protocol.
        NotRequired = "not_required";
        /// Part of the protocol.
        Unknown = "unknown";
        ..Other open
    }
}

object! {
    /// Part of the protocol.
    #[derive(Default)]
    pub struct AuthStatusRequest {
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    pub struct AuthStatusResponse {
        /// Part of the protocol.
        state: AuthState = required("state", strict), new into(AuthState);
        /// Part of the protocol.
        accounts: Vec<AuthAccount> = optional("accounts", lenient_sifted), set list(AuthAccount);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    pub struct AuthStatusUpdateNotification {
        /// Part of the protocol.
        state: AuthState = required("state", strict), new into(AuthState);
        /// Part of the protocol.
        accounts: Vec<AuthAccount> = optional("accounts", lenient_sifted), set list(AuthAccount);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}
