// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

object! {
    /// The work failed.
    #[derive(Default)]
    pub struct ErrorStopReason {
        /// What went wrong.
        error: Option<RpcError> = optional("error", lenient), set into(RpcError);
    }
}

tagged! {
    /// Why the work stopped.
    pub enum IdleReason by "stopReason", Inline => {
        /// The agent is done and waits for the user.
        EndTurn = "end_turn";
        /// The model reached its limit of tokens.
        MaxTokens = "max_tokens";
        /// The agent reached its limit of model calls for one turn.
        MaxTurnRequests = "max_turn_requests";
        /// The agent will not go on. The prompt and what followed it are left out of later context.
        Refusal = "refusal";
        /// Called off before it was done.
        Cancelled = "cancelled";
        /// The work failed.
        Error(ErrorStopReason) = "error", from ErrorStopReason;
        ..Unknown open []
    }
}
