//! What a client may handle besides the baseline, and how each is advertised.

use crate::handlers::{Builder, capabilities, flags};
use crate::v1::ClientRole;
use crate::v1::schema::*;

impl<H, L> Builder<ClientRole, H, L> {
    pub(super) fn offers(&mut self) -> &mut ClientCapabilities {
        &mut self.handshake.client_capabilities
    }

    pub(super) fn sessions(&mut self) -> &mut ClientSessionCapabilities {
        self.offers().session.get_or_insert_default()
    }
}

capabilities! { ClientRole:
    /// A client that lets the agent read files. Keep it within `session.roots()`.
    trait ReadTextFile for ReadTextFileRequest {
        /// Gives the text as the editor has it, from `line` on and at most `limit` lines.
        request read_text_file(ReadTextFileRequest, session) -> ReadTextFileResponse;
    }
    switch read_text_file() |it| it.offers().fs.read_text_file = true;

    /// A client that lets the agent write files. Keep it within `session.roots()`.
    trait WriteTextFile for WriteTextFileRequest {
        /// Replaces the file's text, making the file if there is none.
        request write_text_file(WriteTextFileRequest, session) -> WriteTextFileResponse;
    }
    switch write_text_file() |it| it.offers().fs.write_text_file = true;

    /// A client that runs commands for the agent. Only ids that it gave out, and that have not been
    /// released, reach these methods.
    trait Terminals for CreateTerminalRequest {
        /// Starts the command, and answers without waiting for it.
        request create_terminal(CreateTerminalRequest, session) -> CreateTerminalResponse;
        /// Gives all the output kept so far, without waiting.
        request terminal_output(TerminalOutputRequest, session) -> TerminalOutputResponse;
        /// Answers when the command has ended.
        request wait_for_terminal_exit(WaitForTerminalExitRequest, session) -> WaitForTerminalExitResponse;
        /// Ends the command, and keeps its output.
        request kill_terminal(KillTerminalRequest, session) -> KillTerminalResponse;
        /// Ends the command if it runs, and frees the terminal.
        request release_terminal(ReleaseTerminalRequest, session) -> ReleaseTerminalResponse;
    }
    switch terminals() |it| it.offers().terminal = true;
}

flags! { ClientRole:
    /// Shows plans that have ids: the updates `plan_update` and `plan_removed`.
    plans |it| it.offers().plan = Some(Default::default());
    /// Shows notices.
    notices |it| it.sessions().notices = Some(Default::default());
    /// Shows the compaction of a session's context.
    compaction |it| it.sessions().compaction = Some(Default::default());
    /// Shows subagents, each of which is a session of its own.
    subagents |it| it.offers().subagents = Some(Default::default());
    /// Shows config options that are booleans.
    boolean_options |it| it.sessions().config_options.get_or_insert_default().boolean = Some(Default::default());
    /// Can run the agent again in a terminal for the user to sign in.
    terminal_auth |it| it.offers().auth.terminal = true;
}

/// Starts building a client that calls itself `info`.
///
/// ```no_run
/// # use acp_sansio::{transport::Transport, v1::{self, schema::*}};
/// # async fn ask(transport: impl Transport) -> acp_sansio::Result<()> {
/// let client = v1::client(Implementation::new("asker", "1.0"), ());
/// let answer = client.run(transport, async |agent| {
///     agent.start_session("/home").await?.ask("What is in this folder?").await
/// });
/// println!("{}", answer.await?.text);
/// # Ok(()) }
/// ```
pub fn client<H: super::Client>(info: Implementation, handler: H) -> Builder<ClientRole, H> {
    Builder::new(handler, InitializeRequest::new(ProtocolVersion::V1).client_info(info))
}
