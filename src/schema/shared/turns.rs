// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

strings! {
    /// Part of the protocol.
    pub enum SystemPromptMode {
        /// Part of the protocol.
        Append = "append";
        /// Part of the protocol.
        Override = "override";
        ..Unknown open
    }
}

#[cfg(feature = "unstable")]
object! {
    /// Part of the protocol.
    pub struct Usage {
        /// Part of the protocol.
        total_tokens: u64 = required("totalTokens", strict), new plain(u64);
        /// Part of the protocol.
        input_tokens: u64 = required("inputTokens", strict), new plain(u64);
        /// Part of the protocol.
        output_tokens: u64 = required("outputTokens", strict), new plain(u64);
        /// Part of the protocol.
        cached_read_tokens: Option<u64> = optional("cachedReadTokens", lenient), set plain(u64);
        /// Part of the protocol.
        cached_write_tokens: Option<u64> = optional("cachedWriteTokens", lenient), set plain(u64);
        /// Part of the protocol.
        thought_tokens: Option<u64> = optional("thoughtTokens", lenient), set plain(u64);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}
