// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

object! {
    /// The params of `$/cancel_request`, which gives up a request. That is still answered.
    pub struct CancelRequestNotification {
        /// The id of a request that the same side sent.
        request_id: RequestId = required("requestId", strict), new into(RequestId);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}
