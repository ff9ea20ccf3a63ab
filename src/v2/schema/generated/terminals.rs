// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

object! {
    /// Part of the protocol.
    pub struct CancelTerminalRequest {
        /// Part of the protocol.
        session_id: SessionId = required("sessionId", strict), new into(SessionId);
        /// Part of the protocol.
        terminal_id: TerminalId = required("terminalId", strict), new into(TerminalId);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    #[derive(Default)]
    pub struct CancelTerminalResponse {
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    #[derive(Default)]
    pub struct TerminalExitStatus {
        /// Part of the protocol.
        exit_code: Option<i64> = optional("exitCode", lenient), set plain(i64);
        /// Part of the protocol.
        signal: Option<String> = optional("signal", lenient), set into(String);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    pub struct TerminalOutput {
        /// Part of the protocol.
        data: String = required("data", strict), new into(String);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    pub struct TerminalOutputChunk {
        /// Part of the protocol.
        terminal_id: TerminalId = required("terminalId", strict), new into(TerminalId);
        /// Part of the protocol.
        data: String = required("data", strict), new into(String);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    pub struct TerminalSize {
        /// Part of the protocol.
        cols: u16 = required("cols", strict).within(1.0, f64::MAX), new plain(u16);
        /// Part of the protocol.
        rows: u16 = required("rows", strict).within(1.0, f64::MAX), new plain(u16);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    pub struct TerminalUpdate {
        /// Part of the protocol.
        terminal_id: TerminalId = required("terminalId", strict), new into(TerminalId);
        /// Part of the protocol.
        capabilities: Patch<TerminalCapabilities> = optional("capabilities", lenient),
            set into(TerminalCapabilities);
        /// Part of the protocol.
        command: Patch<String> = optional("command", lenient), set into(String);
        /// Part of the protocol.
        cwd: Patch<AbsolutePath> = optional("cwd", lenient), set into(AbsolutePath);
        /// Part of the protocol.
        exit_status: Patch<TerminalExitStatus> = optional("exitStatus", lenient),
            set into(TerminalExitStatus);
        /// Part of the protocol.
        output: Patch<TerminalOutput> = optional("output", lenient), set into(TerminalOutput);
        /// Part of the protocol.
        size: Patch<TerminalSize> = optional("size", lenient), set into(TerminalSize);
        /// Part of the protocol.
        meta: Patch<Meta> = optional("_meta", lenient), set into(Meta);
    }
}
