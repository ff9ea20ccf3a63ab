// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

object! {
    /// Asks to stop a terminal's command, and leaves other work running.
    pub struct CancelTerminalRequest {
        /// The session that this is about.
        session_id: SessionId = required("sessionId", strict), new into(SessionId);
        /// The terminal that this is about.
        terminal_id: TerminalId = required("terminalId", strict), new into(TerminalId);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// The agent will stop the command. Its exit status follows as an update.
    #[derive(Default)]
    pub struct CancelTerminalResponse {
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// How a command ended. Present only once it has.
    #[derive(Default)]
    pub struct TerminalExitStatus {
        /// The status that it exited with, unless a signal ended it.
        exit_code: Option<i64> = optional("exitCode", lenient), set plain(i64);
        /// The name of the signal that ended it, if one did.
        signal: Option<String> = optional("signal", lenient), set into(String);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// All of a terminal's output, replacing what came before.
    pub struct TerminalOutput {
        /// The bytes, in base64.
        data: String = required("data", strict), new into(String);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// More output of a terminal. Decode each chunk by itself, then join the bytes.
    pub struct TerminalOutputChunk {
        /// The terminal that this is about.
        terminal_id: TerminalId = required("terminalId", strict), new into(TerminalId);
        /// The bytes, in base64.
        data: String = required("data", strict), new into(String);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// The size of a terminal's screen.
    pub struct TerminalSize {
        /// Its width in characters, from 1.
        cols: u16 = required("cols", strict).within(1.0, f64::MAX), new plain(u16);
        /// Its height in lines, from 1.
        rows: u16 = required("rows", strict).within(1.0, f64::MAX), new plain(u16);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Makes or changes a terminal that the agent runs.
    pub struct TerminalUpdate {
        /// The terminal that this is about.
        terminal_id: TerminalId = required("terminalId", strict), new into(TerminalId);
        /// What the client may do to a terminal right now.
        capabilities: Patch<TerminalCapabilities> = optional("capabilities", lenient),
            set into(TerminalCapabilities);
        /// The command line, for display.
        command: Patch<String> = optional("command", lenient), set into(String);
        /// Where it runs.
        cwd: Patch<AbsolutePath> = optional("cwd", lenient), set into(AbsolutePath);
        /// How a command ended. Present only once it has.
        exit_status: Patch<TerminalExitStatus> = optional("exitStatus", lenient),
            set into(TerminalExitStatus);
        /// All of a terminal's output, replacing what came before.
        output: Patch<TerminalOutput> = optional("output", lenient), set into(TerminalOutput);
        /// The size of a terminal's screen.
        size: Patch<TerminalSize> = optional("size", lenient), set into(TerminalSize);
        /// Custom data, merged by key into that of the terminal.
        meta: Patch<Meta> = optional("_meta", lenient), set into(Meta);
    }
}
