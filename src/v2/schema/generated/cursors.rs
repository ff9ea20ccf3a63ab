// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

id! {
    /// Part of the protocol.
    pub struct SessionListCursor;
}
