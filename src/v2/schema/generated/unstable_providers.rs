// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

object! {
    /// Says, with an error of code -32003, which allowance is spent. (Feature `unstable`.)
    #[derive(Default)]
    pub struct QuotaExceededErrorData {
        /// Names a meter within its pool.
        meter_id: Option<QuotaMeterId> = optional("meterId", lenient), set into(QuotaMeterId);
        /// Names a pool of quota.
        pool_id: Option<QuotaPoolId> = optional("poolId", lenient), set into(QuotaPoolId);
        /// When the allowance is renewed, as an RFC 3339 timestamp.
        resets_at: Option<String> = optional("resetsAt", lenient), set into(String);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}
