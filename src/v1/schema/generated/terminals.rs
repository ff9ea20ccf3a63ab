// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

object! {
    /// Part of the protocol.
    pub struct CreateTerminalRequest {
        /// Part of the protocol.
        session_id: SessionId = required("sessionId", strict), new into(SessionId);
        /// Part of the protocol.
        command: String = required("command", strict), new into(String);
        /// Part of the protocol.
        args: Vec<String> = optional("args", null_as_empty), set list(String);
        /// Part of the protocol.
        cwd: Option<AbsolutePath> = optional("cwd", strict), set into(AbsolutePath);
        /// Part of the protocol.
        env: Vec<EnvVariable> = optional("env", null_as_empty), set list(EnvVariable);
        /// Part of the protocol.
        output_byte_limit: Option<u64> = optional("outputByteLimit", strict), set plain(u64);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    pub struct CreateTerminalResponse {
        /// Part of the protocol.
        terminal_id: TerminalId = required("terminalId", strict), new into(TerminalId);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    pub struct KillTerminalRequest {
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
    pub struct KillTerminalResponse {
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    pub struct ReleaseTerminalRequest {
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
    pub struct ReleaseTerminalResponse {
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    #[derive(Default)]
    pub struct TerminalExitStatus {
        /// Part of the protocol.
        exit_code: Option<u32> = optional("exitCode", lenient), set plain(u32);
        /// Part of the protocol.
        signal: Option<String> = optional("signal", lenient), set into(String);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    pub struct TerminalOutputRequest {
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
    pub struct TerminalOutputResponse {
        /// Part of the protocol.
        output: String = required("output", strict), new into(String);
        /// Part of the protocol.
        truncated: bool = required("truncated", strict), new plain(bool);
        /// Part of the protocol.
        exit_status: Option<TerminalExitStatus> = optional("exitStatus", lenient),
            set into(TerminalExitStatus);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Part of the protocol.
    pub struct WaitForTerminalExitRequest {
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
    pub struct WaitForTerminalExitResponse {
        /// Part of the protocol.
        exit_code: Option<u32> = optional("exitCode", lenient), set plain(u32);
        /// Part of the protocol.
        signal: Option<String> = optional("signal", lenient), set into(String);
        /// Part of the protocol.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}
