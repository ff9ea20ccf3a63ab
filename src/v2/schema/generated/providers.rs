// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

#[cfg(feature = "unstable")]
object! {
    /// Part of the protocol.
    #[derive(Default)]
    pub struct QuotaExceededErrorData {
        /// Part of the protocol.
        meter_id: Option<QuotaMeterId> = optional("meterId", lenient), set into(QuotaMeterId);
        /// Part of the protocol.
        pool_id: Option<QuotaPoolId> = optional("poolId", lenient), set into(QuotaPoolId);
        /// Part of the protocol.
        resets_at: Option<String> = optional("resetsAt", lenient), set into(String);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}
