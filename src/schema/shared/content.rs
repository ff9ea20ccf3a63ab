// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

strings! {
    /// A party to the conversation.
    pub enum Role {
        /// The model.
        Assistant = "assistant";
        /// The person.
        User = "user";
        ..Unknown
    }
}
