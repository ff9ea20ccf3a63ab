// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

object! {
    /// The tokens that one turn took. (Feature `unstable`.)
    pub struct Usage {
        /// All kinds together.
        total_tokens: u64 = required("totalTokens", strict), new plain(u64);
        /// Those that the model read.
        input_tokens: u64 = required("inputTokens", strict), new plain(u64);
        /// Those that the model wrote.
        output_tokens: u64 = required("outputTokens", strict), new plain(u64);
        /// Those read from a cache.
        cached_read_tokens: Option<u64> = optional("cachedReadTokens", lenient), set plain(u64);
        /// Those written to a cache.
        cached_write_tokens: Option<u64> = optional("cachedWriteTokens", lenient), set plain(u64);
        /// Those spent on reasoning.
        thought_tokens: Option<u64> = optional("thoughtTokens", lenient), set plain(u64);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}
