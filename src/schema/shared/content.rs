// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

strings! {
    /// Part of the protocol.
    pub enum Role {
        /// Part of the protocol.
        Assistant = "assistant";
        /// Part of the protocol.
        User = "user";
        ..Unknown
    }
}
