// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

object! {
    /// Part of the protocol.
    pub struct Terminal {
        /// Part of the protocol.
        terminal_id: TerminalId = required("terminalId", strict), new into(TerminalId);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

id! {
    /// Part of the protocol.
    pub struct TerminalId;
}
