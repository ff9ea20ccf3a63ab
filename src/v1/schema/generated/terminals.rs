// Generated from `schema/` by `cargo run -p acp-sansio-schema`. Do not edit.

use super::*;

object! {
    /// Starts a command and returns at once. Every terminal has to be released.
    pub struct CreateTerminalRequest {
        /// The session that this is about.
        session_id: SessionId = required("sessionId", strict), new into(SessionId);
        /// The program to run.
        command: String = required("command", strict), new into(String);
        /// Its arguments.
        args: Vec<String> = optional("args", null_as_empty), set list(String);
        /// Where it runs, if not in the session's base directory.
        cwd: Option<AbsolutePath> = optional("cwd", strict), set into(AbsolutePath);
        /// Variables to set for it.
        env: Vec<EnvVariable> = optional("env", null_as_empty), set list(EnvVariable);
        /// The most output to keep. Past it, the oldest is dropped.
        output_byte_limit: Option<u64> = optional("outputByteLimit", strict), set plain(u64);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// The command has started.
    pub struct CreateTerminalResponse {
        /// What to call the terminal until it is released.
        terminal_id: TerminalId = required("terminalId", strict), new into(TerminalId);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Ends a terminal's command. Its output can still be read.
    pub struct KillTerminalRequest {
        /// The session that this is about.
        session_id: SessionId = required("sessionId", strict), new into(SessionId);
        /// The terminal that this is about.
        terminal_id: TerminalId = required("terminalId", strict), new into(TerminalId);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// The command was told to end.
    #[derive(Default)]
    pub struct KillTerminalResponse {
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Ends a terminal's command if it still runs, and frees the terminal.
    pub struct ReleaseTerminalRequest {
        /// The session that this is about.
        session_id: SessionId = required("sessionId", strict), new into(SessionId);
        /// The terminal that this is about.
        terminal_id: TerminalId = required("terminalId", strict), new into(TerminalId);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// The terminal is freed, and its id is no longer valid.
    #[derive(Default)]
    pub struct ReleaseTerminalResponse {
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// How a command ended. Present only once it has.
    #[derive(Default)]
    pub struct TerminalExitStatus {
        /// The status that it exited with, unless a signal ended it.
        exit_code: Option<u32> = optional("exitCode", lenient), set plain(u32);
        /// The name of the signal that ended it, if one did.
        signal: Option<String> = optional("signal", lenient), set into(String);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Asks for a terminal's output so far, without waiting.
    pub struct TerminalOutputRequest {
        /// The session that this is about.
        session_id: SessionId = required("sessionId", strict), new into(SessionId);
        /// The terminal that this is about.
        terminal_id: TerminalId = required("terminalId", strict), new into(TerminalId);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// A terminal's output so far.
    pub struct TerminalOutputResponse {
        /// All that is kept, not only what is new.
        output: String = required("output", strict), new into(String);
        /// Whether the start was dropped to stay within the limit.
        truncated: bool = required("truncated", strict), new plain(bool);
        /// How a command ended. Present only once it has.
        exit_status: Option<TerminalExitStatus> = optional("exitStatus", lenient),
            set into(TerminalExitStatus);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// Waits until a terminal's command ends.
    pub struct WaitForTerminalExitRequest {
        /// The session that this is about.
        session_id: SessionId = required("sessionId", strict), new into(SessionId);
        /// The terminal that this is about.
        terminal_id: TerminalId = required("terminalId", strict), new into(TerminalId);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}

object! {
    /// How the command ended.
    #[derive(Default)]
    pub struct WaitForTerminalExitResponse {
        /// The status that it exited with, unless a signal ended it.
        exit_code: Option<u32> = optional("exitCode", lenient), set plain(u32);
        /// The name of the signal that ended it, if one did.
        signal: Option<String> = optional("signal", lenient), set into(String);
        /// Custom data, to which the protocol gives no meaning.
        meta: Option<Meta> = optional("_meta", lenient), set into(Meta);
    }
}
