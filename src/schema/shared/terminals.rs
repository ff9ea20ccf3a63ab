// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

object! {
    /// Shows the live output of a terminal in a tool call.
    pub struct Terminal {
        /// The terminal that this is about.
        terminal_id: TerminalId = required("terminalId", strict), new into(TerminalId);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

id! {
    /// Names a terminal.
    pub struct TerminalId;
}
