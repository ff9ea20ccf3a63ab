// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

strings! {
    /// How the client's instructions combine with the agent's.
    pub enum SystemPromptMode {
        /// They follow the agent's.
        Append = "append";
        /// They replace the agent's. Tools and permissions stay as they are.
        Override = "override";
        ..Unknown open
    }
}
