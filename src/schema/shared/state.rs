// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

object! {
    /// Part of the protocol.
    #[derive(Default)]
    pub struct ErrorStopReason {
        /// Part of the protocol.
        error: Option<RpcError> = optional("error", lenient), set into(RpcError);
    }
}

tagged! {
    /// Part of the protocol.
    pub enum IdleReason by "stopReason", Inline => {
        /// Part of the protocol.
        EndTurn = "end_turn";
        /// Part of the protocol.
        MaxTokens = "max_tokens";
        /// Part of the protocol.
        MaxTurnRequests = "max_turn_requests";
        /// Part of the protocol.
        Refusal = "refusal";
        /// Part of the protocol.
        Cancelled = "cancelled";
        /// Part of the protocol.
        Error(ErrorStopReason) = "error", from ErrorStopReason;
        ..Unknown open []
    }
}
